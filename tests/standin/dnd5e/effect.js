/** Active effects: statuses, changes, riders and dependents. */
import { Document } from "../core/document.js";
import { V14 } from "../core/target.js";
import { getProperty, mergeObject, setProperty } from "../core/utils.js";
import { statusEffectId, statusEffects } from "./config.js";
import { simplify } from "./derive.js";

const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

function changed(current, type, text, actor) {
  if (current instanceof Set && type === "add") return new Set([...current, text]);
  if (Array.isArray(current) && type === "add") return [...current, text];
  if (typeof current === "boolean") return text === "true";
  const isFormula = typeof current === "string";
  if (isFormula && type === "add") return current ? `${current} + ${text}` : text;
  if (isFormula && type === "override") return text;
  const [old, value] = [Number(current), simplify(text, actor.system)];
  const results = { add: old + value, multiply: old * value, override: value };
  return { ...results, upgrade: Math.max(old, value), downgrade: Math.min(old, value) }[type];
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static sets = ["statuses"];
  static schema = {
    name: null,
    img: null,
    type: "base",
    description: "",
    disabled: false,
    origin: null,
    statuses: [],
    transfer: true,
    tint: "#ffffff",
    sort: 0,
    _stats: {},
    ...(V14 && { showIcon: 1 }),
    ...(V14
      ? { system: { changes: [] }, duration: { value: null, units: "seconds", expiry: null, expired: false } }
      : { system: {}, changes: [], duration: { seconds: null, rounds: null, turns: null, startTime: null } }),
  };

  /** v14 moves changes written the old way; v13 drops those written the new way. */
  static migrate(source) {
    if (!V14 && source.system) delete source.system.changes;
    if (!V14 || !source.changes) return;
    const changes = source.changes.map(({ mode = 2, ...change }) => ({
      type: CHANGE_TYPES[mode],
      ...change,
    }));
    source.system = { changes, ...source.system };
    delete source.changes;
  }

  static async fromStatusEffect(statusId) {
    const status = statusEffects.find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to ActiveEffect.fromStatusEffect`);
    return new this({ ...status, statuses: [statusId, ...(status.statuses ?? [])] });
  }

  static createConcentrationEffectData(activity, data = {}) {
    const item = activity?.item;
    if (!item?.isEmbedded || !activity.duration.concentration) {
      throw new Error("You may not begin concentrating on this item!");
    }
    const { activity: used, item: source } = activity.messageFlags;
    const dnd5e = {
      activity: used,
      item: source,
      ...(item.type === "spell" && { spellLevel: item.system.level }),
    };
    const { img } = statusEffects.find(({ id }) => id === "concentrating");
    const base = {
      _id: statusEffectId("concentrating"),
      name: `Concentrating: ${item.name}`,
      img,
      duration: {},
    };
    return mergeObject({ ...base, origin: item.uuid, statuses: ["concentrating"], flags: { dnd5e } }, data);
  }

  prepareData() {
    if (V14) this.changes = this.system.changes;
  }
  get active() {
    return !this.disabled && !this.isSuppressed;
  }
  /** An item's effects need it to be equipped, if it can be. */
  get isSuppressed() {
    return this.parent?.documentName === "Item" && this.parent.system.equipped === false;
  }
  get target() {
    return this.parent.documentName === "Item" && this.transfer ? this.parent.parent : this.parent;
  }

  applyTo(actor) {
    for (const status of this.statuses) actor.statuses.add(status);
    for (const { key, value, mode = 2, type = CHANGE_TYPES[mode] } of this.changes) {
      const current = getProperty(actor, key);
      if (key.startsWith("flags.")) setProperty(actor, key, value === "true" || value);
      else if (current !== undefined && type !== "custom")
        setProperty(actor, key, changed(current, type, String(value), actor));
    }
  }

  /** Tokens are never dependents, and actors are. */
  getDependents() {
    const actors = [
      ...game.actors,
      ...game.scenes.contents.flatMap((scene) => scene.tokens.map((t) => t.actor)),
    ];
    const candidates = actors.filter(Boolean).flatMap((actor) => [actor, ...actor.items, ...actor.effects]);
    return [...new Set(candidates)].filter(({ flags }) => flags.dnd5e?.dependentOn === this.uuid);
  }

  async _preDelete() {
    if (game.users.activeGM || !this.getDependents().length) return true;
    ui.notifications.warn("A GM must be online to end this concentration.");
    return false;
  }

  _onCreate(_data, _options, userId) {
    if (userId !== game.userId || !this.active || this.parent.documentName !== "Actor") return;
    const riders = statusEffects
      .filter(({ id }) => this.statuses.has(id))
      .flatMap((status) => status.riders ?? []);
    for (const rider of riders) this.parent.toggleStatusEffect(rider, { active: true });
  }

  _onDelete() {
    if (game.user.isActiveGM) this.getDependents().forEach((dependent) => dependent.delete());
  }
}

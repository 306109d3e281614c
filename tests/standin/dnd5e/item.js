/** Items, with their uses, reach and activities. */
import { fill } from "../core/changes.js";
import { Collection } from "../core/collection.js";
import { Document } from "../core/document.js";
import { Hooks } from "../core/hooks.js";
import { unmodelled } from "../core/strict.js";
import { randomID } from "../core/utils.js";
import { Activity, activityClasses, prepareUses } from "./activity.js";
import { convertLength, DND5E } from "./config.js";
import { ACTIVITIES, guardData, ITEMS, moveSpeedsAndSenses } from "./templates.js";

class Activities extends Collection {
  getByType(type) {
    return this.filter((activity) => activity.type === type);
  }
}

function prepareWeapon(system) {
  const { range, properties } = system;
  const attackType = DND5E.weaponTypeMap[system.type.value] ?? null;
  if (attackType === "ranged") range.reach = null;
  else range.reach ??= convertLength(properties.has("rch") ? 10 : 5, "ft", range.units, { strict: false });
  const shoots =
    attackType === "ranged" || properties.has("thr") || (!attackType && range.value > range.reach);
  const modes = [properties.has("two") ? "twoHanded" : "oneHanded"];
  if (attackType !== "ranged" && shoots) modes.push(properties.has("thr") ? "thrown" : "ranged");
  const validAttackTypes = new Set([attackType !== "ranged" && "melee", shoots && "ranged"].filter(Boolean));
  Object.assign(system, { attackType, validAttackTypes, attackModes: modes.map((value) => ({ value })) });
  system.damage.base.types = new Set(system.damage.base.types);
}

export class Item extends Document {
  static documentName = "Item";
  static embedded = { ActiveEffect: "effects" };
  static schema = {
    name: null,
    type: "",
    img: "icons/svg/item-bag.svg",
    system: {},
    folder: null,
    sort: 0,
    ownership: { default: 0 },
    _stats: {},
  };

  static migrate(source) {
    const system = (source.system ??= {});
    if (system.hitDice) system.hd ??= { denomination: system.hitDice, spent: system.hitDiceUsed ?? 0 };
    if (system.preparation) system.method ??= system.preparation.mode.replace(/prepared|always/, "spell");
    moveSpeedsAndSenses(system);
    fill(system, ITEMS[source.type] ?? unmodelled(`items of type ${source.type}`));
    for (const [id, activity] of Object.entries(system.activities ?? {})) {
      if (!/^[a-zA-Z0-9]{16}$/.test(id))
        throw new Error(`Activity ${id}: must be a 16-character alphanumeric ID`);
      fill(activity, {
        ...(ACTIVITIES[activity.type] ?? unmodelled(`activities of type ${activity.type}`)),
        _id: id,
      });
    }
  }

  static coerce({ system }) {
    if (system?.uses && "max" in system.uses) system.uses.max = String(system.uses.max ?? "");
    if (system?.uses?.spent < 0) system.uses.spent = 0;
  }

  get actor() {
    return this.parent;
  }
  get isOwned() {
    return this.parent !== null;
  }
  get identifier() {
    return this.system.identifier || this.name.toLowerCase().replace(/\W+/g, "-");
  }
  get requiresConcentration() {
    return this.system.activities?.contents[0]?.requiresConcentration ?? false;
  }
  get sheet() {
    return new foundry.applications.sheets.ItemSheetV2({ document: this });
  }
  getUserLevel(user) {
    return this.parent ? this.parent.getUserLevel(user) : super.getUserLevel(user);
  }
  getRollData() {
    const level = this.type === "spell" ? this.system.level + (this.flags.dnd5e?.scaling ?? 0) : undefined;
    return { ...this.actor?.getRollData(), item: { ...this.system, level } };
  }

  getEmbeddedDocument(name, id) {
    return name === "Activity" ? this.system.activities?.get(id) : super.getEmbeddedDocument(name, id);
  }

  prepareData() {
    const { system } = this;
    if (system.properties) system.properties = new Set(system.properties);
    if (this.type === "weapon") prepareWeapon(system);
    if (this.type === "spell") system.duration.concentration = system.properties.has("concentration");
    if (this.type === "class") system.hd.value = system.levels - system.hd.spent;
    if (system.activities) {
      const bySort = ([, a], [, b]) => (a.sort ?? 0) - (b.sort ?? 0);
      const activities = Object.entries(this._source.system.activities).sort(bySort);
      const live = (source) => new (activityClasses[source.type] ?? Activity)(source, this);
      system.activities = new Activities(activities.map(([id, source]) => [id, live(source)]));
    }
    if (!this.isOwned) this.prepareFinalAttributes();
  }

  /** An owned item is finished by its actor, or here. `updateSource` alone leaves it unfinished. */
  clone(changes, options) {
    const item = super.clone(changes, options);
    if (item.isOwned) item.prepareFinalAttributes();
    return item;
  }

  /** What needs the actor's own numbers first. */
  prepareFinalAttributes() {
    for (const holder of [this.system, ...(this.system.activities ?? [])]) {
      if (holder.uses) prepareUses(holder.uses, this);
      if (holder instanceof Activity && holder.type === "save" && this.actor) holder.prepareSave();
    }
    guardData("Item#system", this.system, Object.values(ITEMS), 1);
  }

  async use(config, dialog, message) {
    return this.system.activities?.contents[0]?.use(config, dialog, message) ?? this.displayCard();
  }

  displayCard({ rollMode, data } = {}) {
    if (Hooks.call("dnd5e.preDisplayCard", this, { rollMode, data }) === false) return undefined;
    const content = `<div class="chat-card item-card">${this.system.description.value}</div>`;
    const whisper = ["gmroll", "gm"].includes(rollMode) ? game.users.filter((user) => user.isGM) : [];
    const speaker = ChatMessage.getSpeaker({ actor: this.actor });
    return ChatMessage.create({ content, speaker, whisper: whisper.map(({ id }) => id), ...data });
  }

  async createActivity(type, data = {}) {
    const _id = data._id ?? randomID();
    await this.update({ [`system.activities.${_id}`]: { ...data, type, _id } });
  }

  updateActivity(id, changes) {
    return this.update({ [`system.activities.${id}`]: changes });
  }
}

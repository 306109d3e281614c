/** `activity.use()`: the dialog, consumption, concentration, the card, and what follows it. */
import { Hooks } from "../core/hooks.js";
import { unmodelled } from "../core/strict.js";
import { DND6, SINCE_5_3 } from "../core/target.js";
import { deepClone, escapeHTML, getProperty, isEmpty, mergeObject, setProperty } from "../core/utils.js";
import { DialogV2 } from "../ui/dialog.js";
import { el, formGroup } from "../ui/dom.js";
import { simplify } from "./derive.js";

/** Where the card records what was spent, and the concentration that began. */
const CONSUMED = SINCE_5_3 ? "data.system.deltas" : "data.flags.dnd5e.use.consumed";
const CONCENTRATION = SINCE_5_3 ? "data.system.concentration" : "data.flags.dnd5e.use.concentrationId";

function spendUses(activity, { type, target, value }, updates) {
  if (!["itemUses", "activityUses"].includes(type)) unmodelled(`consumption of ${type}`);
  const item = target ? activity.actor.items.get(target) : activity.item;
  const [uses, cost] = [type === "itemUses" ? item.system.uses : activity.uses, simplify(value || "1")];
  if (uses.value < cost) return `${item.name} has no uses left.`;
  const path = type === "itemUses" ? "system.uses.spent" : `system.activities.${activity.id}.uses.spent`;
  if (type === "activityUses" || !uses.autoDestroy || uses.value > cost) {
    updates.item.push({ _id: item.id, [path]: uses.spent + cost });
  } else if (item.system.quantity > 1) {
    updates.item.push({ _id: item.id, [path]: 0, "system.quantity": item.system.quantity - 1 });
  } else updates.delete.push(item.id);
  return null;
}

function spendSlot({ actor, item }, config, updates) {
  const key = config.spell?.slot ?? `spell${item.system.level}`;
  const { value, level } = actor.system.spells[key];
  setProperty(updates.actor, `system.spells.${key}.value`, value - 1);
  return value ? null : `You have no available level ${level} spell slots with which to cast ${item.name}`;
}

function deltas(document, changes) {
  const flat = Object.entries(foundry.utils.flattenObject(changes)).filter(
    ([, value]) => typeof value === "number",
  );
  return flat.map(([keyPath, value]) => ({ keyPath, delta: value - getProperty(document._source, keyPath) }));
}

async function applyUpdates(actor, updates) {
  const consumed = {
    actor: deltas(actor, updates.actor),
    item: Object.fromEntries(
      updates.item.map((update) => [update._id, deltas(actor.items.get(update._id), update)]),
    ),
    deleted: updates.delete.map((id) => actor.items.get(id).toObject()),
  };
  if (!isEmpty(updates.actor)) await actor.update(updates.actor);
  await actor.createEmbeddedDocuments("Item", updates.create, { keepId: true });
  await actor.deleteEmbeddedDocuments("Item", updates.delete);
  await actor.updateEmbeddedDocuments("Item", updates.item);
  return Object.fromEntries(Object.entries(consumed).filter(([, value]) => !isEmpty(value)));
}

async function postCard(activity, message) {
  const { item, actor } = activity;
  const content = `<div class="chat-card activation-card"><h3>${escapeHTML(item.name)}</h3>
    ${item.system.description.value}</div>`;
  const data = { content, speaker: ChatMessage.getSpeaker({ actor }), type: SINCE_5_3 ? "usage" : "base" };
  const config = mergeObject({ data, rollMode: "roll" }, message);
  Hooks.callAll("dnd5e.preCreateUsageMessage", activity, config);
  ChatMessage.applyRollMode(config.data, config.rollMode);
  const card = config.create === false ? config.data : await ChatMessage.create(config.data);
  Hooks.callAll("dnd5e.postCreateUsageMessage", activity, card);
  return card;
}

/** An empty slot cannot be chosen, and the first that is not empty stands in for it. */
function slotField({ actor, item }, config) {
  const fits = ([, { max, level }]) => max && level >= item.system.level;
  const slots = Object.entries(actor.system.spells).filter(fits);
  const options = slots.map(([value, { level, value: left }]) => {
    const disabled = !left && Boolean(config.consume?.spellSlot);
    const defaultSelected = !disabled && value === config.spell.slot;
    return el("option", { value, disabled, defaultSelected }, `Level ${level}`);
  });
  return formGroup("Cast at Level", el("select", { name: "slot" }, options));
}

async function confirmUse(activity, config) {
  const { item } = activity;
  const asks =
    config.concentration?.begin ||
    config.create?.summons ||
    config.scaling !== false ||
    (config.hasConsumption && config.consume);
  if (!asks) return true;
  const answer = await DialogV2.input({
    window: { title: item.name },
    classes: ["activity-usage"],
    content: activity.requiresSpellSlot ? slotField(activity, config).outerHTML : "",
    ok: { label: item.type === "spell" ? "Cast Spell" : "Use Ability" },
  });
  if (answer?.slot) config.spell.slot = answer.slot;
  return Boolean(answer);
}

export const usageMethods = {
  get requiresSpellSlot() {
    return this.isSpell && this.item.system.level > 0 && ["spell", "pact"].includes(this.item.system.method);
  },

  _prepareUsageConfig(given) {
    const config = deepClone(given);
    const spellSlot = this.requiresSpellSlot && this.consumption.spellSlot;
    if (config.create !== false) config.create = { measuredTemplate: false, ...config.create };
    if (config.consume !== false) {
      const resources = [...this.consumption.targets.keys()];
      config.consume = { action: false, resources, spellSlot, ...config.consume };
      config.hasConsumption = spellSlot || resources.length > 0;
    }
    config.scaling = this.requiresSpellSlot && (config.scaling ?? 0);
    if (this.requiresSpellSlot) config.spell = { slot: `spell${this.item.system.level}`, ...config.spell };
    if (this.requiresConcentration && !game.settings.get("dnd5e", "disableConcentration")) {
      const { effects } = this.actor.concentration;
      config.concentration = { begin: true, ...config.concentration };
      if (effects.size >= this.actor.system.attributes.concentration.limit) {
        config.concentration.end ??= effects.first()?.id;
      }
    }
    return this.type === "summon" ? this._prepareSummons(config) : config;
  },

  /** Works on a clone of the item, so hooks must compare ids and not objects. */
  async use(usage = {}, dialog = {}, message = {}) {
    if (!this.item.isEmbedded) return undefined;
    if (!this.item.isOwner) return void ui.notifications.error("You may not use what you do not own.");
    const item = this.item.clone({}, { keepId: true });
    let activity = item.system.activities.get(this.id);
    const config = activity._prepareUsageConfig(usage);
    const asking = { configure: true, ...dialog };
    const data = DND6 ? { system: this.messageFlags } : { flags: { dnd5e: this.messageFlags } };
    if (!SINCE_5_3) data.flags.dnd5e.messageType = "usage";
    const card = mergeObject({ create: true, data, hasConsumption: config.hasConsumption }, message);
    if (!Hooks.call("dnd5e.preUseActivity", activity, config, asking, card)) return undefined;
    if (asking.configure && !(await confirmUse(activity, config))) return undefined;
    const level = activity.actor.system.spells[config.spell?.slot ?? "pact"].level;
    if (level) config.scaling = level - this.item.system.level;
    activity = item.system.activities.get(this.id);
    const updates = await activity.consume(config, card);
    if (!updates) return undefined;
    const results = { effects: await activity._concentrate(config, card), templates: [], updates };
    results.message = await postCard(activity, card);
    if (config.create?.summons) results.summoned = await activity.placeSummons(config.summons);
    if (
      Hooks.call("dnd5e.postUseActivity", activity, config, results) &&
      config.subsequentActions !== false
    ) {
      activity._triggerSubsequentActions(results.message?.id);
    }
    return results;
  },

  /** The new effect is made before the old one ends. */
  async _concentrate({ concentration, scaling }, card) {
    if (!concentration?.begin) return [];
    const effect = await this.actor.beginConcentrating(this, { "flags.dnd5e.scaling": scaling });
    if (effect) setProperty(card, CONCENTRATION, effect.id);
    const ended = concentration.end ? await this.actor.endConcentration(concentration.end) : [];
    return [effect, ...ended].filter(Boolean);
  },

  _triggerSubsequentActions(origin) {
    const message = { data: { [DND6 ? "system.origin" : "flags.dnd5e.originatingMessage"]: origin } };
    if (this.type === "attack") this.rollAttack({}, {}, message);
    else if (["heal", "damage"].includes(this.type)) this.rollDamage({}, {}, message);
  },

  _usageProblems(config, updates) {
    if (config.consume === false) return [];
    const { resources, spellSlot } =
      config.consume === true ? { resources: true, spellSlot: true } : config.consume;
    const targets = this.consumption.targets.filter((_, n) => resources === true || resources?.includes?.(n));
    const { begin, end } = config.concentration ?? {};
    const full = this.actor.concentration.effects.size >= this.actor.system.attributes.concentration.limit;
    return [
      ...targets.map((target) => spendUses(this, target, updates)),
      spellSlot && this.requiresSpellSlot && this.consumption.spellSlot && spendSlot(this, config, updates),
      begin && !end && full && "You cannot concentrate on another effect.",
    ].filter(Boolean);
  },

  async _prepareUsageUpdates(config, { returnErrors = false } = {}) {
    const updates = { activity: {}, actor: {}, create: [], delete: [], item: [], rolls: [] };
    const errors = this._usageProblems(config, updates).map((problem) => new Error(problem));
    if (!errors.length) return updates;
    if (!returnErrors) errors.forEach(({ message }) => ui.notifications.error(message));
    return returnErrors && errors;
  },

  async consume(config, card) {
    if (!Hooks.call("dnd5e.preActivityConsumption", this, config, card)) return false;
    const updates = await this._prepareUsageUpdates(config);
    if (!updates || !Hooks.call("dnd5e.activityConsumption", this, config, card, updates)) return false;
    const consumed = await applyUpdates(this.actor, updates);
    if (!isEmpty(consumed)) setProperty(card, CONSUMED, consumed);
    return Hooks.call("dnd5e.postActivityConsumption", this, config, card, updates) && updates;
  },

  async refund({ actor = [], item = {}, deleted = [] }) {
    const undo = (document, changes) =>
      Object.fromEntries(
        changes.map(({ keyPath, delta }) => [keyPath, getProperty(document._source, keyPath) - delta]),
      );
    const items = this.actor.items
      .filter(({ id }) => id in item)
      .map((it) => ({ _id: it.id, ...undo(it, item[it.id]) }));
    const create = deleted.filter(({ _id }) => !this.actor.items.has(_id));
    await applyUpdates(this.actor, { actor: undo(this.actor, actor), item: items, create, delete: [] });
  },
};

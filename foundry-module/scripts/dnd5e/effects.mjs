/** Conditions, concentration, and what abilities and summons put on a creature. */

import { isObject } from "../core/conform.mjs";
import { embed, flagOf, flagPath, pack, remove, unpack } from "../foundry/documents.mjs";
import { say, warnGmOnce } from "../foundry/text.mjs";
import { concentratingActivity } from "./readers.mjs";
import { as5e, isVersion6, warnAboutSetup } from "./system.mjs";

const CONCENTRATING = "concentrating";
const EXHAUSTION_ID = "dnd5eexhaustion0";
const ARMOR_BONUS = "system.attributes.ac.bonus";
const V13_ADD_MODE = 2;
const V14_ALWAYS = 2;
const ICONS = { advantage: "icons/svg/upgrade.svg", disadvantage: "icons/svg/downgrade.svg" };

/** It means nothing. Before dnd5e 5.3.2, only an effect with a status or a duration has an icon. */
export const ICON_STATUS = "wildbond";

/**
 * Shows an effect on the token although it has no duration: the server counts its time.
 * @param {Changes} data
 */
function alwaysShown(data) {
  const shown = { ...data, "flags.dnd5e.isTemporary": true };
  if (game.release.generation >= 14) return { ...shown, showIcon: V14_ALWAYS };
  const hasStatus = Array.isArray(data.statuses) && data.statuses.length > 0;
  return hasStatus ? shown : { ...shown, statuses: [ICON_STATUS] };
}

/**
 * @param {Actor} actor
 * @returns {Send.ActiveEffect[]}
 */
export function effectsOf(actor) {
  return as5e(actor).effects.contents.flatMap(
    /** @returns {Send.ActiveEffect[]} */ (effect) => {
      const { id, name, statuses, flags } = effect;
      const amount = flagOf(effect, "armor");
      if (typeof amount === "number") return [{ id, name, kind: "armor", amount }];
      const given = unpack(effect, "given");
      // One that is switched off counts as removed.
      if (isObject(given))
        return effect.disabled ? [] : [/** @type {Send.ActiveEffect} */ ({ ...given, id })];
      if (!statuses.has(CONCENTRATING)) return [];
      return [{ id, name, kind: "concentration", item: flags.dnd5e?.item?.id ?? null }];
    },
  );
}

/**
 * @param {Actor} actor
 * @param {Wire.ActiveEffect} effect
 */
function armorData(actor, { name, amount }) {
  const ac = as5e(actor).system.attributes?.ac;
  const fixed = isVersion6() ? Number.isFinite(ac?.override) : ac?.calc === "flat";
  if (fixed) warnGmOnce("Warning.FixedArmor", { name: actor.name });
  const change = { key: ARMOR_BONUS, value: String(amount) };
  return alwaysShown({
    name: name || say("Item.Armor"),
    img: "icons/svg/shield.svg",
    [flagPath("armor")]: amount,
    ...(game.release.generation < 14
      ? { changes: [{ ...change, mode: V13_ADD_MODE }] }
      : { system: { changes: [{ ...change, type: "add" }] } }),
  });
}

/**
 * `beginConcentrating` would make the same effect, but not under an id of our choosing.
 * @param {Actor} actor
 * @param {Wire.ActiveEffect} effect
 */
function concentrationData(actor, { name, item }) {
  warnAboutSetup();
  const spell = as5e(actor).items.get(item ?? "");
  const activity = spell && concentratingActivity(spell);
  const named = name ? { name } : {};
  if (activity) return dnd5e.documents.ActiveEffect5e.createConcentrationEffectData(activity, named);
  return {
    name: name || say("Item.Concentration"),
    img: "icons/svg/aura.svg",
    statuses: [CONCENTRATING],
    ...(item ? { "flags.dnd5e.item.id": item } : {}),
  };
}

/**
 * A copy of an item's effect, or else dnd5e's own for the condition.
 * @param {Wire.ActiveEffect} effect
 * @returns {Promise<Changes>}
 */
async function imposedData({ name: source, item, conditions }) {
  const [first] = conditions;
  const isKnown = Object.values(CONFIG.statusEffects).some(({ id }) => id === first);
  const own = item ? await fromUuid(item) : null;
  const model = own ?? (isKnown ? await ActiveEffect.implementation.fromStatusEffect(first) : null);
  const { name, img, description, changes, system, statuses } = /** @type {Changes} */ (
    model?.toObject() ?? {}
  );
  return {
    ...(game.release.generation < 14 ? { changes: changes ?? [] } : { system: system ?? {} }),
    name: name && name !== source ? say("Item.Given", { name: String(name), source }) : source,
    img: img ?? "icons/svg/aura.svg",
    description: description ?? "",
    // dnd5e's own lists the conditions that this one includes.
    statuses: own ? conditions : (statuses ?? conditions),
  };
}

/**
 * @param {Actor} actor
 * @param {Wire.ActiveEffect} effect
 * @returns {Promise<Changes>}
 */
async function dataFor(actor, effect) {
  const { kind, name: source, origin } = effect;
  if (kind === "armor") return armorData(actor, effect);
  if (kind === "concentration") return concentrationData(actor, effect);
  const look =
    kind === "imposed"
      ? await imposedData(effect)
      : { name: say(`Item.Edge.${kind}`, { source }), img: ICONS[kind] };
  return alwaysShown({ ...look, origin, transfer: false, [flagPath("given")]: pack(effect) });
}

/**
 * @param {Actor} actor
 * @param {Wire.ActiveEffect} effect
 */
export async function addEffect(actor, effect) {
  if (actor.effects.has(effect.id)) return;
  const data = await dataFor(actor, effect);
  await embed(actor, "ActiveEffect", { ...foundry.utils.expandObject(data), _id: effect.id });
}

/**
 * dnd5e 6 and midi-qol set statuses at 0 hit points too, and Foundry refuses the second such write.
 * @param {Actor} actor
 * @param {string} status
 * @param {boolean} active
 */
export async function setStatus(actor, status, active) {
  // In dnd5e 6, any toggle of exhaustion adds a level.
  const exhaustion = actor.effects.get(EXHAUSTION_ID);
  if (status === "exhaustion" && (exhaustion || !active)) return remove(active ? undefined : exhaustion);
  await actor.toggleStatusEffect(status, { active }).catch((error) => {
    if (actor.statuses.has(status) !== active) throw error;
  });
}

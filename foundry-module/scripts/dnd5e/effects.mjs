/** Conditions, concentration, and our AC bonuses. */

import { embed, flagOf, flagPath, remove } from "../foundry/documents.mjs";
import { say, warnGmOnce } from "../foundry/text.mjs";
import { concentratingActivity } from "./readers.mjs";
import { as5e, isVersion6, warnAboutSetup } from "./system.mjs";

const CONCENTRATING = "concentrating";
const EXHAUSTION_ID = "dnd5eexhaustion0";
const ARMOR_BONUS = "system.attributes.ac.bonus";
const V13_ADD_MODE = 2;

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
  return {
    name: name || say("Item.Armor"),
    img: "icons/svg/shield.svg",
    [flagPath("armor")]: amount,
    ...(game.release.generation < 14
      ? { changes: [{ ...change, mode: V13_ADD_MODE }] }
      : { system: { changes: [{ ...change, type: "add" }] } }),
  };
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
 * @param {Actor} actor
 * @param {Wire.ActiveEffect} effect
 */
export async function addEffect(actor, effect) {
  if (actor.effects.has(effect.id)) return;
  const data = effect.kind === "armor" ? armorData(actor, effect) : concentrationData(actor, effect);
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

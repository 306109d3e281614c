/** Concentration, and our AC bonuses. */

import { embed, flagOf, flagPath } from "../documents.mjs";
import { text } from "../text.mjs";
import { activitiesOf } from "./readers.mjs";
import { as5e, warnAboutSetup } from "./system.mjs";

const CONCENTRATING = "concentrating";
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

/** @param {Wire.ActiveEffect} effect */
function armorData({ name, amount }) {
  const change = { key: ARMOR_BONUS, value: String(amount) };
  return {
    name: name || text({ key: "Item.Armor" }),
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
  const activity = spell && activitiesOf(spell).find((each) => each.duration.concentration);
  const named = name ? { name } : {};
  if (activity) return dnd5e.documents.ActiveEffect5e.createConcentrationEffectData(activity, named);
  return {
    name: name || text({ key: "Item.Concentration" }),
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
  const data = effect.kind === "armor" ? armorData(effect) : concentrationData(actor, effect);
  await embed(actor, "ActiveEffect", { ...foundry.utils.expandObject(data), _id: effect.id });
}

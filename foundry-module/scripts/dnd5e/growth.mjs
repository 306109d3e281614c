/** The active effect that lays a growing companion's numbers over its sheet. */

import { embed, flagPath, pack, remove, unpack, write } from "../foundry/documents.mjs";
import { say } from "../foundry/text.mjs";
import { as5e, isVersion6 } from "./system.mjs";

const EFFECT_ID = "wildbondGrowth00";
const V13_MODES = { add: 2, override: 5 };

/** @param {Actor} actor */
export function grownOf(actor) {
  const effect = actor.effects.get(EFFECT_ID);
  return /** @type {Wire.Grown | undefined} */ (effect && unpack(effect, "grown")) ?? null;
}

/**
 * @param {Actor} actor
 * @param {Wire.Grown} numbers
 */
function changesFor(actor, { proficiency, max_hp, ac }) {
  const isFixed = isVersion6() && Number.isFinite(as5e(actor)._source.system.attributes?.ac?.override);
  /** @type {[string, keyof V13_MODES, number | string | null][]} */
  const all = [
    ["prof", "override", proficiency],
    ["hp.max", "override", max_hp],
    [isFixed ? "ac.override" : "ac.flat", "override", ac],
    // Natural armor still takes cover and spells that add to it.
    isVersion6() ? ["ac.calcs", "add", ac && "natural"] : ["ac.calc", "override", ac && "natural"],
  ];
  return all
    .filter(([, , value]) => value !== null)
    .map(([field, type, value]) => ({
      key: `system.attributes.${field}`,
      value: String(value),
      // First, so that a spell such as Barkskin works on top of it.
      priority: 1,
      ...(game.release.generation < 14 ? { mode: V13_MODES[type] } : { type }),
    }));
}

/**
 * @param {Actor} actor
 * @param {Wire.Grown | null} numbers
 */
export async function grow(actor, numbers) {
  const effect = actor.effects.get(EFFECT_ID);
  if (!numbers) return remove(effect);
  const data = foundry.utils.expandObject({
    [game.release.generation < 14 ? "changes" : "system.changes"]: changesFor(actor, numbers),
    [flagPath("grown")]: pack(numbers),
  });
  const looks = { _id: EFFECT_ID, name: say("Growth.effect"), img: "icons/svg/upgrade.svg" };
  await (effect ? write(effect, { ...data }) : embed(actor, "ActiveEffect", { ...looks, ...data }));
}

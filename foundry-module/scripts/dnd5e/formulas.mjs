/** Checks a typed formula against the data that it will be rolled with. */

import { say } from "../foundry/text.mjs";
import { ENUMS } from "../generated/vocabulary.mjs";
import { NPC } from "./companion.mjs";

const REFERENCE = /@([a-z.0-9_-]+)/gi;
/** An actor has each of these only at times, and it rightly counts as 0 in between. */
const OCCASIONAL = /^(flags|statuses)\../;
/** What dnd5e adds to an actor's roll data for one of its items' activities. */
const OF_ACTIVITY = /^(mod$|scaling(\.|$)|(item|activity|consumed|labels)\.)/;

/**
 * Why a formula would not roll as it reads, or "" if it would. Foundry counts an unknown reference as 0.
 * @param {string} formula
 * @param {Actor | null | undefined} actor  Whose roll data it uses. Without one, references are not judged.
 * @param {{inActivity?: boolean}} [options]
 */
export function formulaProblem(formula, actor, { inActivity = false } = {}) {
  if (!formula.trim()) return "";
  if (!Roll.validate(formula)) return say("UI.Effect.badFormula");
  const data = actor?.getRollData();
  /** @type {string[]} */
  const unknown = [];
  const resolved = formula.replace(REFERENCE, (reference, path) => {
    if (!data || OCCASIONAL.test(path) || (inActivity && OF_ACTIVITY.test(path))) return "1";
    const value = foundry.utils.getProperty(data, path);
    if (value === undefined || String(value).startsWith("[object")) unknown.push(reference);
    return value === null || value === "" ? "0" : String(value);
  });
  if (unknown.length === 0) return totalProblem(resolved);
  return say("UI.Effect.unknownReference", { name: actor?.name ?? "", reference: unknown[0] });
}

/** @param {string} formula  With no references left. */
function totalProblem(formula) {
  try {
    const ends = [{ minimize: true }, { maximize: true }].map((end) => new Roll(formula).evaluateSync(end));
    return ends.every(({ total }) => Number.isFinite(total)) ? "" : say("UI.Effect.dividesByZero");
  } catch {
    return say("UI.Effect.badFormula");
  }
}

/**
 * An unsaved actor with the roll data of a commanded companion that is yet to be built.
 * @param {string} name
 * @param {number[]} scores
 */
export function unbuiltCompanion(name, scores) {
  const abilities = Object.fromEntries(ENUMS.Score.map((score, index) => [score, { value: scores[index] }]));
  const data = { ...NPC, name, system: { abilities } };
  return new Actor.implementation(/** @type {Actor.CreateData} */ (data));
}

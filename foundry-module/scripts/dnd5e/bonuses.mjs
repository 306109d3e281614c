/** What an actor adds to a skill check, for the forecast. */

import { ENUMS } from "../vocabulary.mjs";
import { edition } from "./system.mjs";

/**
 * The least and the most that a formula gives. One that dnd5e could not roll either gives nothing.
 * @param {Dnd.Term} term
 * @param {Dnd.Actor} actor
 */
function boundsOf(term, actor) {
  if (Number.isFinite(Number(term ?? 0))) return [Number(term ?? 0), Number(term ?? 0)];
  try {
    const data = actor.getRollData();
    return [{ minimize: true }, { maximize: true }].map(
      (end) => new Roll(String(term), data).evaluateSync(end).total ?? 0,
    );
  } catch {
    return [0, 0];
  }
}

/**
 * @param {Dnd.Actor} actor
 * @param {Dnd.Term[]} terms
 * @param {number | undefined} mode
 * @returns {Wire.Bonus}
 */
function bonus(actor, terms, mode) {
  const bounds = terms.map((term) => boundsOf(term, actor));
  return {
    flat: Math.round(bounds.reduce((sum, [least, most]) => sum + (least + most) / 2, 0)),
    edge: /** @type {-1 | 0 | 1} */ (Math.sign(mode ?? 0)),
    approximate: bounds.some(([least, most]) => least !== most),
  };
}

/** @param {Dnd.Actor} actor */
function exhaustionPenalty({ system, statuses }) {
  if (edition() !== 2024 || !statuses.has("exhaustion")) return 0;
  return (
    -(system.attributes?.exhaustion ?? 0) * (CONFIG.DND5E.conditionTypes.exhaustion.reduction?.rolls ?? 0)
  );
}

/**
 * @param {Dnd.Actor} actor
 * @returns {Pick<Send.Details, "skills" | "checks">}
 */
export function readBonuses(actor) {
  const { abilities, skills = {}, bonuses } = actor.system;
  const checks = ENUMS.Score.flatMap((score) => {
    const ability = abilities?.[score];
    if (!ability) return [];
    const terms = [ability.mod, ability.bonuses?.check, bonuses?.abilities?.check, exhaustionPenalty(actor)];
    return [[score, bonus(actor, terms, ability.check?.roll?.mode)]];
  });
  const trained = Object.entries(skills).map(([id, skill]) => [
    id,
    bonus(actor, [skill.prof?.term, skill.bonuses?.check, bonuses?.abilities?.skill], skill.roll?.mode),
  ]);
  return { checks: Object.fromEntries(checks), skills: Object.fromEntries(trained) };
}

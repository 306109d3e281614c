/** What an actor adds to a skill check, for the forecast. */

import { ENUMS } from "../generated/vocabulary.mjs";
import { edition, isVersion6 } from "./system.mjs";

/**
 * The least and the most that a formula gives. An invalid formula gives 0.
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
 * @param {Dnd.RollSettings[]} settings
 * @returns {Wire.Bonus}
 */
function bonus(actor, terms, settings) {
  const bounds = [...terms, ...settings.map((each) => each.bonus)].map((term) => boundsOf(term, actor));
  const mode = settings.reduce((sum, each) => sum + (each.mode ?? 0), 0);
  return {
    flat: Math.round(bounds.reduce((sum, [least, most]) => sum + (least + most) / 2, 0)),
    edge: /** @type {-1 | 0 | 1} */ (Math.sign(mode)),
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
 * @param {{bonuses?: {check: Dnd.Term}}} holder  An ability or a skill.
 * @param {Dnd.RollSettings} [roll]
 * @returns {Dnd.RollSettings}
 */
function ownSettings(holder, roll = {}) {
  return isVersion6() ? roll : { mode: roll.mode, bonus: holder.bonuses?.check };
}

/**
 * What an actor adds to every check, or to every skill.
 * @param {Dnd.ActorData} system
 * @param {"check" | "skill"} kind
 * @returns {Dnd.RollSettings}
 */
function general(system, kind) {
  return (isVersion6() ? system.rolls?.ability?.[kind] : { bonus: system.bonuses?.abilities?.[kind] }) ?? {};
}

/**
 * @param {Dnd.Actor} actor
 * @returns {Pick<Send.Details, "skills" | "checks">}
 */
export function readBonuses(actor) {
  const { abilities, skills = {} } = actor.system;
  const [anyCheck, anySkill] = [general(actor.system, "check"), general(actor.system, "skill")];
  const checks = ENUMS.Score.flatMap((score) => {
    const ability = abilities?.[score];
    if (!ability) return [];
    const own = ownSettings(ability, ability.check?.roll);
    return [[score, bonus(actor, [ability.mod, exhaustionPenalty(actor)], [own, anyCheck])]];
  });
  const trained = Object.entries(skills).map(([id, skill]) => [
    id,
    bonus(actor, [skill.prof?.term], [ownSettings(skill, skill.roll), anySkill]),
  ]);
  return { checks: Object.fromEntries(checks), skills: Object.fromEntries(trained) };
}

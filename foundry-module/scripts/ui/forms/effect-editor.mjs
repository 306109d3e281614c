/** The fields of one effect, for a summon or for a commanded companion's invented ability. */

import { lists, say } from "../../client/index.mjs";
import { formulaProblem } from "../../dnd5e/formulas.mjs";
import { DEFAULTS, ENUMS } from "../../generated/vocabulary.mjs";
import { h, iconButton } from "../dom.mjs";
import { controlsFor, field, optionsOf, orNone, rowKey, withOnly } from "../fields.mjs";

/** @import { Child } from "../dom.mjs" */

/** @type {Partial<Record<Wire.Outcome, (keyof Wire.Effect)[]>>} */
const OUTCOME_FIELDS = {
  damage: ["formula", "damage_type", "attack_roll"],
  healing: ["formula"],
  "temp-hp": ["formula"],
  armor: ["amount"],
  condition: ["condition", "save"],
  reminder: ["text"],
};
const STARTING_AC_BONUS = 2;

/**
 * Whether an effect on its own character came with a distance, as one saved by 1.0.0 or a macro can. That
 * distance counts, so it is shown.
 * @type {WeakMap<Wire.Effect, boolean>}
 */
const cameWithDistance = new WeakMap();

/**
 * @param {Pick<Wire.Effect, "target" | "outcome"> & Partial<Wire.Effect>} fields
 * @returns {Wire.Effect}
 */
export function newEffect(fields) {
  return { ...DEFAULTS.Effect, ...fields };
}

/**
 * Dice, checked as they are typed. The form cannot be sent with a bad formula.
 * @param {Wire.Effect | Wire.Ability} subject
 * @param {"Effect" | "Ability"} shape
 * @param {Actor | null | undefined} roller  Whose roll data the formula uses.
 */
export function formulaField(subject, shape, roller) {
  const problem = formulaProblem(subject.formula, roller, { inActivity: shape === "Ability" });
  // Nothing matches the pattern, which unlike a custom validity survives the form being drawn again.
  const refusal = problem ? { pattern: "(?!)", title: problem, "data-problem": problem } : {};
  return field(
    "UI.Effect.formula",
    controlsFor(subject, shape).text("formula", { required: true, ...refusal }),
  );
}

/** @param {Wire.Effect | Wire.Ability} subject */
export function damageTypeField(subject) {
  const types = Object.entries(lists().damageTypes);
  return field("UI.Effect.damageType", controlsFor(subject).choice("damage_type", types));
}

/**
 * The fields that apply to an effect, in order. These alone are drawn, and these alone are sent.
 * @param {Wire.Effect} effect
 */
function fieldsThatApply(effect) {
  const onCharacter = effect.target === "character";
  if (!cameWithDistance.has(effect)) cameWithDistance.set(effect, onCharacter && effect.within !== null);
  const within = !onCharacter || cameWithDistance.get(effect) ? ["within"] : [];
  const dc = effect.outcome === "condition" && effect.save ? ["dc"] : [];
  const names = ["target", ...within, "outcome", ...(OUTCOME_FIELDS[effect.outcome] ?? []), ...dc];
  return /** @type {(keyof Wire.Effect)[]} */ (names);
}

/** @param {Wire.Effect} effect */
export function shownEffect(effect) {
  return withOnly(effect, DEFAULTS.Effect, fieldsThatApply(effect));
}

/**
 * @param {Wire.Effect} effect
 * @param {Actor | null | undefined} character  Its caster or handler.
 * @param {"target" | "attacker"} [other]  Who is at the other end of the attack or the ability.
 */
export function effectFields(effect, character, other) {
  const { choice, number, prose, tick } = controlsFor(effect, "Effect");
  const targets = new Map(optionsOf("UI.Target", ENUMS.Target));
  if (other) targets.set("other", say(`UI.Effect.Other.${other}`));
  const startBonus = () => effect.outcome === "armor" && (effect.amount ||= STARTING_AC_BONUS);
  /** @type {Record<keyof Wire.Effect, () => Child>} */
  const draw = {
    target: () => field("UI.Effect.target", choice("target", [...targets])),
    within: () => field("UI.Effect.within", number("within", { placeholder: say("UI.Effect.anywhere") })),
    outcome: () =>
      field("UI.Effect.outcome", choice("outcome", optionsOf("UI.Outcome", ENUMS.Outcome), startBonus)),
    formula: () => formulaField(effect, "Effect", character),
    damage_type: () => damageTypeField(effect),
    attack_roll: () => field("UI.Effect.attackRoll", tick("attack_roll")),
    amount: () => field("UI.Effect.amount", number("amount")),
    condition: () => field("UI.Effect.condition", choice("condition", Object.entries(lists().conditions))),
    save: () => field("UI.Effect.save", choice("save", orNone("UI.Effect.noSave", scoreOptions()))),
    dc: () => field("UI.Effect.dc", number("dc", { placeholder: say("UI.Effect.spellDc") })),
    text: () => field("UI.Effect.text", prose("text", { required: true })),
  };
  return fieldsThatApply(effect).map((name) => draw[name]());
}

/**
 * The six scores, without any that a world adds.
 * @returns {import("../fields.mjs").Options}
 */
export function scoreOptions() {
  const { abilities } = lists();
  return ENUMS.Score.map((score) => [score, abilities[score]]);
}

/**
 * One entry of a list of effects or abilities.
 * @param {object} entry
 * @param {string} name
 * @param {() => unknown} remove
 * @param {Child[]} fields
 */
export function listEntry(entry, name, remove, fields) {
  return h(
    "div.wildbond-entry",
    { "data-key": rowKey(entry), role: "group", "aria-label": name },
    h("header", {}, h("strong", {}, name), iconButton("trash", say("UI.Form.remove", { name }), remove)),
    fields,
  );
}

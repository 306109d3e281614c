/** The fields of one effect, for a summon or for a commanded companion's invented ability. */

import { lists, say } from "../../client/index.mjs";
import { DEFAULTS, ENUMS } from "../../generated/vocabulary.mjs";
import { h, iconButton } from "../dom.mjs";
import { controlsFor, field, optionsOf, orNone, rowKey } from "../fields.mjs";

/** @import { Child } from "../dom.mjs" */

/**
 * @param {Pick<Wire.Effect, "target" | "outcome"> & Partial<Wire.Effect>} fields
 * @returns {Wire.Effect}
 */
export function newEffect(fields) {
  return { ...DEFAULTS.Effect, ...fields };
}

/**
 * Dice, checked by Foundry as they are typed. The form cannot be sent with a bad formula.
 * @param {Wire.Effect | Wire.Ability} subject
 * @param {"Effect" | "Ability"} shape
 */
export function formulaField(subject, shape) {
  const bad = subject.formula !== "" && !Roll.validate(subject.formula);
  // Nothing matches the pattern, which unlike a custom validity survives the form being drawn again.
  const refusal = bad && { pattern: "(?!)", title: say("UI.Effect.badFormula"), "aria-invalid": "true" };
  const input = controlsFor(subject, shape).text("formula", { required: true, ...refusal });
  return field("UI.Effect.formula", input, bad ? say("UI.Effect.badFormula") : "");
}

/** @param {Wire.Effect | Wire.Ability} subject */
export function damageTypeField(subject) {
  const types = Object.entries(lists().damageTypes);
  return field("UI.Effect.damageType", controlsFor(subject).choice("damage_type", types));
}

/** @param {Wire.Effect} effect */
export function effectFields(effect) {
  const { choice, number } = controlsFor(effect, "Effect");
  const within = number("within", { placeholder: say("UI.Effect.anywhere") });
  return [
    field("UI.Effect.target", choice("target", optionsOf("UI.Target", ENUMS.Target))),
    effect.target !== "character" && field("UI.Effect.within", within),
    field("UI.Effect.outcome", choice("outcome", optionsOf("UI.Outcome", ENUMS.Outcome))),
    ...outcomeFields(effect),
  ];
}

/**
 * @param {Wire.Effect} effect
 * @returns {Child[]}
 */
function outcomeFields(effect) {
  const { number, prose, tick } = controlsFor(effect, "Effect");
  switch (effect.outcome) {
    case "damage":
      return [
        formulaField(effect, "Effect"),
        damageTypeField(effect),
        field("UI.Effect.attackRoll", tick("attack_roll")),
      ];
    case "healing":
    case "temp-hp":
      return [formulaField(effect, "Effect")];
    case "armor":
      return [field("UI.Effect.amount", number("amount"))];
    case "condition":
      return conditionFields(effect);
    case "reminder":
      return [field("UI.Effect.text", prose("text", { required: true }))];
    default:
      return [];
  }
}

/** @param {Wire.Effect} effect */
function conditionFields(effect) {
  const { choice, number } = controlsFor(effect, "Effect");
  return [
    field("UI.Effect.condition", choice("condition", Object.entries(lists().conditions))),
    field("UI.Effect.save", choice("save", orNone("UI.Effect.noSave", scoreOptions()))),
    effect.save && field("UI.Effect.dc", number("dc", { placeholder: say("UI.Effect.spellDc") })),
  ];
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

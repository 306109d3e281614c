/** The fields of one effect, for a summon or for a commanded companion's invented ability. */

import { lists, say } from "../../client/index.mjs";
import { formulaProblem } from "../../dnd5e/formulas.mjs";
import { DEFAULTS, ENUMS } from "../../generated/vocabulary.mjs";
import { h, iconButton } from "../dom.mjs";
import { controlsFor, field, optionsOf, orNone, rowKey, select, withOnly } from "../fields.mjs";
import { itemRow } from "./item-finder.mjs";

/** @import { Child } from "../dom.mjs" */

/** @type {Partial<Record<Wire.Outcome, (keyof Wire.Effect)[]>>} */
const OUTCOME_FIELDS = {
  damage: ["formula", "damage_type", "upcast", "attack_roll"],
  healing: ["formula", "upcast"],
  "temp-hp": ["formula", "upcast"],
  armor: ["amount"],
  condition: ["condition", "rounds", "save"],
  reminder: ["text"],
  item: ["item"],
};
const STARTING_AC_BONUS = 2;
const STARTING_ROUNDS = 1;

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
  return { ...DEFAULTS.Effect, rounds: STARTING_ROUNDS, ...fields };
}

/**
 * What keeps the form from being sent with a formula that would not roll as it reads.
 * @param {Parameters<typeof formulaProblem>} formula
 */
function checked(...formula) {
  const problem = formulaProblem(...formula);
  // Nothing matches the pattern, which unlike a custom validity survives the form being drawn again.
  return problem ? { pattern: "(?!)", title: problem, "data-problem": problem } : {};
}

/**
 * Dice, checked as they are typed.
 * @param {Wire.Effect | Wire.Ability} subject
 * @param {"Effect" | "Ability"} shape
 * @param {Actor | null | undefined} roller  Whose roll data the formula uses.
 */
export function formulaField(subject, shape, roller, required = true) {
  const refusal = checked(subject.formula, roller, { inActivity: shape === "Ability" });
  const placeholder = say(required ? "UI.Effect.example" : "UI.Effect.noDamage");
  const dice = controlsFor(subject, shape).text("formula", { required, placeholder, ...refusal });
  return field("UI.Effect.formula", dice);
}

/**
 * A condition that is about to be chosen lasts a round. One that is there keeps its duration.
 * @param {Wire.Effect | Wire.Ability} subject
 */
export function startDuration(subject) {
  if (!subject.condition) subject.rounds ??= STARTING_ROUNDS;
}

/**
 * @param {Wire.Effect | Wire.Ability} subject
 * @param {"Effect" | "Ability"} shape
 */
export function durationFields(subject, shape) {
  const isTimed = subject.rounds !== null;
  /** @param {string} chosen */
  const pick = (chosen) => (subject.rounds = chosen === "rounds" ? STARTING_ROUNDS : null);
  const durations = optionsOf("UI.Duration", ["rounds", "removed"]);
  return [
    field("UI.Effect.duration", select(isTimed ? "rounds" : "removed", durations, pick)),
    isTimed && field("UI.Effect.rounds", controlsFor(subject, shape).number("rounds", { required: true })),
  ];
}

export function conditionOptions() {
  return Object.entries(lists().conditions);
}

/** @param {Wire.Effect | Wire.Ability} subject */
export function damageTypeField(subject) {
  const types = Object.entries(lists().damageTypes);
  return field("UI.Effect.damageType", controlsFor(subject).choice("damage_type", types));
}

/**
 * The fields that apply to an effect, in order. These alone are drawn, and these alone are sent.
 * @param {Wire.Effect} effect
 * @param {Wire.Trigger} [trigger]  A summon's. Only a spell can be cast with a higher slot.
 */
function fieldsThatApply(effect, trigger) {
  const onCharacter = effect.target === "character";
  if (!cameWithDistance.has(effect)) cameWithDistance.set(effect, onCharacter && effect.within !== null);
  const within = !onCharacter || cameWithDistance.get(effect) ? ["within"] : [];
  const dc = effect.outcome === "condition" && effect.save ? ["dc"] : [];
  const isFollowUp = trigger === "hits" && effect.target === "other" && effect.outcome === "damage";
  const joins = isFollowUp && !effect.attack_roll ? ["joins_saves"] : [];
  const own = (OUTCOME_FIELDS[effect.outcome] ?? []).filter((name) => trigger || name !== "upcast");
  const names = ["target", ...within, "outcome", ...own, ...dc, ...joins];
  return /** @type {(keyof Wire.Effect)[]} */ (names);
}

/**
 * @param {Wire.Effect} effect
 * @param {Wire.Trigger} [trigger]
 */
export function shownEffect(effect, trigger) {
  const names = fieldsThatApply(effect, trigger);
  return withOnly(effect, DEFAULTS.Effect, effect.outcome === "item" ? [...names, "text"] : names);
}

/**
 * @param {Wire.Effect} effect
 * @param {Actor | null | undefined} character  Its caster or handler.
 * @param {object} setting
 * @param {"target" | "attacker"} [setting.other]  Who is at the other end of the attack or the ability.
 * @param {Wire.Trigger} [setting.trigger]  A summon's.
 * @param {string} [setting.copy]  The UUID of its item on the caster's sheet, once that is there.
 */
export function effectFields(effect, character, { other, trigger, copy }) {
  const { choice, number, prose, text, tick } = controlsFor(effect, "Effect");
  const targets = new Map(optionsOf("UI.Target", ENUMS.Target));
  if (other) targets.set("other", say(`UI.Effect.Other.${other}`));
  targets.set("character", say(trigger ? "UI.Effect.caster" : "UI.Effect.handler"));
  const start = () => {
    if (effect.outcome === "armor") effect.amount ||= STARTING_AC_BONUS;
    startDuration(effect);
  };
  const outcomes = optionsOf("UI.Outcome", ENUMS.Outcome).filter(([outcome]) => outcome !== "item");
  const upcast = { placeholder: say("UI.Effect.noMore"), ...checked(effect.upcast, character) };
  /** @type {Record<keyof Wire.Effect, () => Child | Child[]>} */
  const draw = {
    target: () => field("UI.Effect.target", choice("target", [...targets])),
    within: () => field("UI.Effect.within", number("within", { placeholder: say("UI.Effect.anywhere") })),
    outcome: () =>
      effect.outcome !== "item" && field("UI.Effect.outcome", choice("outcome", outcomes, start)),
    formula: () => formulaField(effect, "Effect", character),
    damage_type: () => damageTypeField(effect),
    attack_roll: () => field("UI.Effect.attackRoll", tick("attack_roll")),
    joins_saves: () => field("UI.Effect.joinsSaves", tick("joins_saves")),
    amount: () => field("UI.Effect.amount", number("amount")),
    condition: () => field("UI.Effect.condition", choice("condition", conditionOptions())),
    rounds: () => durationFields(effect, "Effect"),
    upcast: () => field("UI.Effect.upcast", text("upcast", upcast)),
    item: () => itemRow(copy ?? effect.item ?? ""),
    save: () => field("UI.Effect.save", choice("save", orNone("UI.Effect.none", scoreOptions()))),
    dc: () => field("UI.Effect.dc", number("dc", { placeholder: say("UI.Effect.spellDc") })),
    text: () => field("UI.Effect.text", prose("text", { required: true })),
  };
  return fieldsThatApply(effect, trigger).flatMap((name) => draw[name]());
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
    h("div.wildbond-pairs", {}, fields),
  );
}

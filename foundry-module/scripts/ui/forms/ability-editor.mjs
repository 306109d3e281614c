/** The fields of one ability of a commanded companion. */

import { say } from "../../client/index.mjs";
import { CHOICES, DEFAULTS, ENUMS } from "../../generated/vocabulary.mjs";
import { controlsFor, field, optionsOf, orNone, select, withOnly } from "../fields.mjs";
import { conditionOptions, damageTypeField, durationFields, effectFields } from "./effect-editor.mjs";
import { formulaField, newEffect, scoreOptions, shownEffect, startDuration } from "./effect-editor.mjs";
import { itemRow } from "./item-finder.mjs";

/** @import { Child } from "../dom.mjs" */
/** @typedef {Exclude<keyof Wire.Ability, "id" | "name" | "kind" | "description">} Field */

/** The protocol's default is the AC that it has with no armor at all. */
const STARTING_ARMOR = 13;
const STARTING_AREA_FEET = 15;
const STARTING_USES = 3;
const STARTING_RECHARGE = 5;
const RECHARGES = [2, 3, 4, 5, 6];
/** The other shapes start at the companion. */
const PLACED_SHAPES = ["sphere", "cube"];

/** @type {Field[]} */
const LIMIT = ["uses", "rest", "recharge"];

/** @type {Record<Exclude<Wire.AbilityKind, "save">, Field[]>} */
const KIND_FIELDS = {
  attack: ["formula", "damage_type", "range", ...LIMIT],
  heal: ["formula", "range", ...LIMIT],
  aid: ["range", ...LIMIT],
  advantage: ["range", ...LIMIT],
  disadvantage: ["range", ...LIMIT],
  invented: ["range", "effect", ...LIMIT],
  item: ["item"],
  armor: ["ac"],
  ride: [],
  fly: ["speed"],
  swim: ["speed"],
  climb: ["speed"],
};

/**
 * The fields that apply to an ability, in order. These alone are drawn, and these alone are sent.
 * @param {Wire.Ability} ability
 * @returns {Field[]}
 */
function fieldsThatApply({ kind, area, formula, condition }) {
  if (kind !== "save") return KIND_FIELDS[kind];
  const range = !area || PLACED_SHAPES.includes(area.shape) ? ["range"] : [];
  const [damage, rounds] = [formula.trim() ? ["damage_type", "on_save"] : [], condition ? ["rounds"] : []];
  const names = ["save", "dc", "area", ...range, "formula", ...damage, "condition", ...rounds, ...LIMIT];
  return /** @type {Field[]} */ (names);
}

/**
 * @param {Partial<Wire.Ability>} [fields]
 * @returns {Wire.Ability}
 */
export function newAbility(fields) {
  return { ...DEFAULTS.Ability, id: foundry.utils.randomID(), name: "", kind: "attack", ...fields };
}

/** @param {Wire.Ability} ability */
export function shownAbility(ability) {
  const shown = withOnly(ability, DEFAULTS.Ability, ["description", ...fieldsThatApply(ability)]);
  const { area, effect } = shown;
  return {
    ...shown,
    area: area && (area.shape === "line" ? area : { ...area, ...DEFAULTS.Area }),
    effect: effect && shownEffect(effect),
  };
}

/** @param {Wire.Ability} ability */
function areaFields(ability) {
  const { area } = ability;
  /** @param {string} chosen */
  const pick = (chosen) => {
    const shape = CHOICES.Area.shape.find((each) => each === chosen);
    ability.area = shape ? { ...DEFAULTS.Area, feet: STARTING_AREA_FEET, ...area, shape } : null;
  };
  const shapes = orNone("UI.Ability.oneTarget", optionsOf("UI.Shape", CHOICES.Area.shape));
  const number = area && controlsFor(area, "Area").number;
  return [
    field("UI.Ability.area", select(area?.shape ?? "", shapes, pick)),
    number && field(`UI.ShapeSize.${area.shape}`, number("feet", { min: 1 })),
    number && area.shape === "line" && field("UI.Ability.width", number("width", { min: 1 })),
  ];
}

/** @param {Wire.Ability} ability */
function limitFields(ability) {
  const { uses, rest, recharge } = ability;
  const limit = recharge ? "recharge" : uses ? rest : "none";
  /** @param {string} chosen */
  const pick = (chosen) => {
    const byRest = CHOICES.Ability.rest.find((each) => each === chosen);
    ability.rest = byRest ?? DEFAULTS.Ability.rest;
    ability.recharge = chosen === "recharge" ? STARTING_RECHARGE : null;
    if (byRest) ability.uses = (!recharge && uses) || STARTING_USES;
    else ability.uses = ability.recharge && 1;
  };
  /** @type {import("../fields.mjs").Options} */
  const faces = RECHARGES.map((face) => [`${face}`, face === 6 ? "6" : `${face}–6`]);
  const limits = optionsOf("UI.Limit", ["none", "long", "short", "recharge"]);
  const roll = select(`${recharge}`, faces, (face) => (ability.recharge = Number(face)));
  const count = controlsFor(ability, "Ability").number("uses", { required: true });
  return [
    field("UI.Ability.limit", select(limit, limits, pick)),
    limit !== "none" && (recharge ? field("UI.Ability.recharge", roll) : field("UI.Ability.uses", count)),
  ];
}

/**
 * @param {Wire.Ability} ability
 * @param {Record<"handler" | "companion", Actor | null | undefined>} rollers
 * @param {string | undefined} copy  The UUID of its item on the companion's sheet, once that is there.
 */
export function abilityFields(ability, { handler, companion }, copy) {
  const { choice, number, prose, text } = controlsFor(ability, "Ability");
  const start = () => {
    if (ability.kind === "invented") ability.effect ??= newEffect({ target: "other", outcome: "damage" });
    if (ability.kind === "armor" && ability.ac === DEFAULTS.Ability.ac) ability.ac = STARTING_ARMOR;
  };
  /** @param {string} condition */
  const impose = (condition) => {
    startDuration(ability);
    ability.condition = condition;
  };
  const conditions = orNone("UI.Effect.none", conditionOptions());
  /** @type {Partial<Record<Field, () => Child | Child[]>>} */
  const draw = {
    range: () => field("UI.Ability.range", number("range")),
    formula: () => formulaField(ability, "Ability", companion, ability.kind !== "save" || !ability.condition),
    damage_type: () => damageTypeField(ability),
    ac: () => field("UI.Ability.ac", number("ac")),
    effect: () => ability.effect && effectFields(ability.effect, handler, { other: "target" }),
    save: () => field("UI.Effect.save", choice("save", scoreOptions())),
    dc: () => field("UI.Effect.dc", number("dc", { placeholder: say("UI.Effect.spellDc") })),
    on_save: () =>
      field("UI.Ability.onSave", choice("on_save", optionsOf("UI.OnSave", CHOICES.Ability.on_save))),
    condition: () => field("UI.Effect.condition", select(ability.condition, conditions, impose)),
    rounds: () => durationFields(ability, "Ability"),
    area: () => areaFields(ability),
    uses: () => limitFields(ability),
    speed: () => field("UI.Ability.speed", number("speed", { placeholder: say("UI.Ability.asWalking") })),
    item: () => itemRow(copy ?? ability.item ?? ""),
  };
  const kinds = optionsOf("UI.AbilityKind", ENUMS.AbilityKind).filter(([kind]) => kind !== "item");
  return [
    field("UI.Form.name", text("name", { required: true })),
    ability.kind !== "item" && field("UI.Ability.kind", choice("kind", kinds, start)),
    ...fieldsThatApply(ability).flatMap((name) => draw[name]?.()),
    field("UI.Ability.description", prose("description", { placeholder: say("UI.Ability.describe") })),
  ];
}

/** Fills in the fields that a file, a macro or an earlier release left out of a design. */

import { isObject } from "../../core/conform.mjs";
import { SHAPES } from "../../generated/shapes.mjs";
import { DEFAULTS } from "../../generated/vocabulary.mjs";

const STRUCTS = {
  "wild-design": "WildDesign",
  "summon-design": "SummonDesign",
  "commanded-design": "CommandedDesign",
};

/**
 * @param {any} shape  A struct's name, or an optional one, or a list of them.
 * @param {unknown} value
 * @returns {unknown}
 */
function filled(shape, value) {
  if (Array.isArray(value)) return value.map((each) => filled(shape.of[0], each));
  if (!isObject(value)) return value;
  /** @type {keyof DEFAULTS} */
  const struct = shape.of?.[0] ?? shape;
  const parts = Object.entries({ ...DEFAULTS[struct], ...value });
  const { fields = {} } = /** @type {import("../../core/conform.mjs").Bounds} */ (SHAPES[struct]);
  return Object.fromEntries(parts.map(([name, part]) => [name, filled(fields[name], part)]));
}

/**
 * A copy with every field, however deep.
 * @param {Send.Design} design
 */
export function withDefaults(design) {
  return /** @type {Wire.Design} */ (filled(STRUCTS[design.type], design));
}

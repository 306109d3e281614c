/** Fits values to any of the protocol's types. Their table is large, so a player loads it only for a form. */

import { SHAPES } from "../generated/shapes.mjs";
import { fit, fitsAmong } from "./conform.mjs";

/**
 * @template T
 * @param {string} shape  The name of a struct or union.
 * @param {T} value
 * @param {import("./conform.mjs").OnCut} [onCut]  Told when a list loses items to its limit.
 */
export function conform(shape, value, onCut) {
  return /** @type {T | undefined} */ (fit(shape, value, { named: SHAPES, onCut }));
}

/**
 * @param {string} shape
 * @param {unknown} value
 */
export function fits(shape, value) {
  return fitsAmong(SHAPES, shape, value);
}

/** Makes values fit the protocol's bounds, so that whatever the module sends decodes. */

import { SHAPES } from "../generated/shapes.mjs";

/**
 * A type with its bounds, or the name of one in `SHAPES`.
 * @typedef {string | Bounds} Shape
 * @typedef {object} Bounds
 * @property {string} is
 * @property {Shape[]} [of]
 * @property {Record<string, Shape>} [fields]
 * @property {string[]} [required]
 * @property {string | null} [tag]
 * @property {unknown[]} [values]
 * @property {string} [pattern]
 * @property {number} [gt]
 * @property {number} [ge]
 * @property {number} [le]
 * @property {number} [min_length]
 * @property {number} [max_length]
 * @typedef {(limit: number) => void} OnCut
 * @typedef {(shape: Bounds, value: unknown, onCut: OnCut) => unknown} Fitter
 */

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @type {(shape: Bounds, value: unknown) => number | undefined} */
function fitNumber({ gt = -Infinity, ge = -Infinity, le = Infinity }, value) {
  return typeof value === "number" && value > gt ? Math.min(le, Math.max(ge, value)) : undefined;
}

/**
 * @template T
 * @param {Bounds} shape
 * @param {T[]} items
 * @param {OnCut} onCut
 */
function cut({ max_length = Infinity }, items, onCut) {
  if (items.length > max_length) onCut(max_length);
  return items.slice(0, max_length);
}

/** @type {Record<string, Fitter>} */
const FITTERS = {
  none: (_shape, value) => (value === null ? null : undefined),
  bool: (_shape, value) => (typeof value === "boolean" ? value : undefined),
  literal: ({ values }, value) => (values?.includes(value) ? value : undefined),
  float: fitNumber,
  int: (shape, value) => (typeof value === "number" ? fitNumber(shape, Math.round(value)) : undefined),
  str({ min_length = 0, max_length, pattern }, value) {
    if (typeof value !== "string" || value.length < min_length) return undefined;
    return pattern && !new RegExp(pattern).test(value)
      ? undefined
      : value.slice(0, max_length).toWellFormed();
  },
  union({ of = [] }, value, onCut) {
    for (const member of of) {
      const fitted = fit(member, value, onCut);
      if (fitted !== undefined) return fitted;
    }
  },
  tuple({ of = [] }, value, onCut) {
    if (!Array.isArray(value)) return undefined;
    const items = of.map((member, index) => fit(member, value[index], onCut));
    return items.includes(undefined) ? undefined : items;
  },
  vartuple(shape, value, onCut) {
    if (!Array.isArray(value)) return undefined;
    const [member] = shape.of ?? [];
    const items = cut(shape, value, onCut).map((item) => fit(member, item, onCut));
    const kept = items.filter((item) => item !== undefined);
    return kept.length < (shape.min_length ?? 0) ? undefined : kept;
  },
  dict(shape, value, onCut) {
    if (!isObject(value)) return undefined;
    const pairs = cut(shape, Object.entries(value), onCut).map((pair) =>
      FITTERS.tuple({ is: "tuple", of: shape.of }, pair, onCut),
    );
    return Object.fromEntries(pairs.filter(Array.isArray));
  },
  struct({ tag, fields = {}, required = [] }, value, onCut) {
    if (!isObject(value) || (tag && value.type !== tag)) return undefined;
    /** @type {Record<string, unknown>} */
    const fitted = {};
    for (const [name, field] of Object.entries(value)) {
      const kept = Object.hasOwn(fields, name) ? fit(fields[name], field, onCut) : undefined;
      if (kept !== undefined) fitted[name] = kept;
      else if (tag && name === "type") fitted.type = tag;
    }
    return required.every((name) => name in fitted) ? fitted : undefined;
  },
};

/**
 * @param {Shape} shape
 * @param {unknown} value
 * @param {OnCut} onCut
 * @returns {unknown}
 */
function fit(shape, value, onCut) {
  return typeof shape === "string"
    ? fit(SHAPES[shape], value, onCut)
    : FITTERS[shape.is](shape, value, onCut);
}

/**
 * A copy with numbers clamped, text and lists cut short, and whatever still does not fit left out.
 * @template T
 * @param {string} shape  The name of a struct or union.
 * @param {T} value
 * @param {OnCut} [onCut]  Told when a list loses items to its limit.
 * @returns {T | undefined}
 */
export function conform(shape, value, onCut = () => {}) {
  return /** @type {T | undefined} */ (fit(shape, value, onCut));
}

/**
 * Whether a value decodes as it is.
 * @param {string} shape
 * @param {unknown} value
 */
export function fits(shape, value) {
  const fitted = conform(shape, value);
  return fitted !== undefined && JSON.stringify(fitted) === JSON.stringify(value);
}

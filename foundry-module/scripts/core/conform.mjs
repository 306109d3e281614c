/** Makes values fit the protocol's bounds, so that whatever the module sends decodes. */

/**
 * A type with its bounds, or the name of a struct or union.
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
 * @typedef {{named: Record<string, Shape>, onCut?: OnCut}} Terms
 * @typedef {(shape: Bounds, value: unknown, terms: Terms) => unknown} Fitter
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
 * @param {Terms} terms
 */
function cut({ max_length = Infinity }, items, { onCut }) {
  if (items.length > max_length) onCut?.(max_length);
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
  union({ of = [] }, value, terms) {
    for (const member of of) {
      const fitted = fit(member, value, terms);
      if (fitted !== undefined) return fitted;
    }
  },
  tuple({ of = [] }, value, terms) {
    if (!Array.isArray(value)) return undefined;
    const items = of.map((member, index) => fit(member, value[index], terms));
    return items.includes(undefined) ? undefined : items;
  },
  vartuple(shape, value, terms) {
    if (!Array.isArray(value)) return undefined;
    const [member] = shape.of ?? [];
    const items = cut(shape, value, terms).map((item) => fit(member, item, terms));
    const kept = items.filter((item) => item !== undefined);
    return kept.length < (shape.min_length ?? 0) ? undefined : kept;
  },
  dict(shape, value, terms) {
    if (!isObject(value)) return undefined;
    const pairs = cut(shape, Object.entries(value), terms).map((pair) =>
      FITTERS.tuple({ is: "tuple", of: shape.of }, pair, terms),
    );
    return Object.fromEntries(pairs.filter(Array.isArray));
  },
  struct({ tag, fields = {}, required = [] }, value, terms) {
    if (!isObject(value) || (tag && value.type !== tag)) return undefined;
    /** @type {Record<string, unknown>} */
    const fitted = {};
    for (const [name, field] of Object.entries(value)) {
      const kept = Object.hasOwn(fields, name) ? fit(fields[name], field, terms) : undefined;
      if (kept !== undefined) fitted[name] = kept;
      else if (tag && name === "type") fitted.type = tag;
    }
    return required.every((name) => name in fitted) ? fitted : undefined;
  },
};

/**
 * A copy with numbers clamped, text and lists cut short, and whatever still does not fit left out.
 * @param {Shape} shape
 * @param {unknown} value
 * @param {Terms} terms
 * @returns {unknown}
 */
export function fit(shape, value, terms) {
  return typeof shape === "string"
    ? fit(terms.named[shape], value, terms)
    : FITTERS[shape.is](shape, value, terms);
}

/**
 * Whether a value decodes as it is.
 * @param {Record<string, Shape>} named
 * @param {string} shape
 * @param {unknown} value
 */
export function fitsAmong(named, shape, value) {
  const fitted = fit(shape, value, { named });
  return fitted !== undefined && JSON.stringify(fitted) === JSON.stringify(value);
}

/** The file in which a creature is shared, and in which the ready-made ones are kept: docs/creatures.md. */

import { say } from "../../client/index.mjs";
import { fitsAmong, isObject } from "../../core/conform.mjs";
import { SHAPES } from "../../generated/shapes.mjs";

/** @import { Bounds, Shape } from "../../core/conform.mjs" */

/**
 * @typedef {object} DesignFile
 * @property {"creature"} wildbond
 * @property {number} format
 * @property {string} [about]
 * @property {Send.Design} design  Without its `LOCAL` fields.
 * @property {Record<string, Reference>} [references]  By UUID.
 * @typedef {{name: string, source?: string}} Reference  `source` is where in a compendium it came from.
 */

export const FORMAT = 1;
const MAX_MEGABYTES = 1;
const LONGEST_PLACE = 80;

/** What ties a design to one world and one character. A file has none of these. */
export const LOCAL = [
  "id",
  "companion",
  "caregiver",
  "caster",
  "handler",
  "from_token",
  "spell",
  "adopted",
].concat(["side", "shown", "bring_in_item"]);

const WORDS = { is: "str", max_length: 256 };
const REFERENCE = { is: "struct", required: ["name"], fields: { name: WORDS, source: WORDS } };
const ENVELOPE = {
  is: "struct",
  required: ["design"],
  fields: {
    about: { is: "str", max_length: 400 },
    design: "Design",
    references: { is: "dict", of: [REFERENCE] },
  },
};

/** Its message is for the user. */
export class Unreadable extends Error {}

/**
 * The path of the first part of a value that does not fit its shape.
 * @param {Shape} shape
 * @param {unknown} value
 * @param {string[]} path
 * @returns {string[] | undefined}
 */
function faultIn(shape, value, path) {
  if (typeof shape === "string") return faultIn(SHAPES[shape], value, path);
  const { is, of = [], fields = {}, required = [], min_length = 0, max_length = Infinity } = shape;
  /** @type {(parts: object, shapeOf: (name: string) => Shape | false) => string[] | undefined} */
  const inParts = (parts, shapeOf) =>
    Object.entries(parts)
      .map(([name, part]) => {
        const own = shapeOf(name);
        return own ? faultIn(own, part, [...path, name]) : [...path, name];
      })
      .find(Boolean);
  if (is === "union" && isObject(value) && of.length > 2) {
    const kind = of.find((each) => /** @type {Bounds} */ (SHAPES[String(each)]).tag === value.type);
    const { type: _, ...rest } = value;
    return kind ? faultIn(kind, rest, path) : [...path, "type"];
  }
  if (is === "union" && isObject(value)) return faultIn(of[0], value, path);
  if (is === "struct" && isObject(value)) {
    const missing = required.find((name) => !LOCAL.includes(name) && !Object.hasOwn(value, name));
    if (missing) return [...path, missing];
    return inParts(value, (name) => Object.hasOwn(fields, name) && !LOCAL.includes(name) && fields[name]);
  }
  if (is === "dict") return isObject(value) ? inParts(value, () => of[0]) : path;
  if (is === "vartuple" && Array.isArray(value)) {
    return value.length < min_length || value.length > max_length ? path : inParts(value, () => of[0]);
  }
  return fitsAmong({ ...SHAPES, leaf: shape }, "leaf", value) ? undefined : path;
}

/**
 * @param {Blob} blob
 * @param {string} name  The file's.
 * @returns {Promise<DesignFile>}
 * @throws {Unreadable}
 */
export async function readDesignFile(blob, name) {
  /** @type {(key: string, args?: Record<string, string | number>) => Unreadable} */
  const refusal = (key, args) => new Unreadable(say(`UI.File.${key}`, { file: name, ...args }));
  if (blob.size > MAX_MEGABYTES * 1e6) throw refusal("huge", { limit: MAX_MEGABYTES });
  const bytes = await blob.arrayBuffer();
  let parsed;
  try {
    parsed = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw error instanceof SyntaxError ? refusal("notJson", { error: error.message }) : refusal("notUtf8");
  }
  if (parsed?.wildbond !== "creature") throw refusal("foreign");
  const { wildbond: _, format, ...rest } = parsed;
  if (Number.isInteger(format) && format > FORMAT) throw refusal("newer");
  const lacksOrigin = rest.design?.type === "wild-design" && !rest.design.origin;
  const fault =
    format !== FORMAT ? ["format"] : lacksOrigin ? ["design", "origin"] : faultIn(ENVELOPE, rest, []);
  if (fault) throw refusal("faulty", { place: fault.join(".").slice(0, LONGEST_PLACE) });
  return parsed;
}

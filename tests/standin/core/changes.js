/** How changes to source data are written down and applied. */
import { V14 } from "./target.js";
import { deepClone, getType, mergeObject } from "./utils.js";

export class ForcedDeletion {}

export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }

  static create(value) {
    return new ForcedReplacement(value);
  }
}

export const isPlain = (value) => getType(value) === "Object";

/** Changes as they travel: operators become `-=key` and `==key`, and Sets arrays, except in flags. */
export function toWire(value, inFlags = false) {
  if (value instanceof Set) return inFlags ? {} : [...value];
  if (Array.isArray(value)) return value.map((inner) => toWire(inner, inFlags));
  if (!isPlain(value)) return value?.toJSON ? value.toJSON() : value;
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return Object.fromEntries(
    entries.map(([key, inner]) => {
      if (inner instanceof ForcedDeletion) return [`-=${key}`, null];
      if (inner instanceof ForcedReplacement) return [`==${key}`, toWire(inner.value, inFlags)];
      if (key.startsWith("-=") && inner !== null) throw new Error(`Removing ${key} needs the value null`);
      if (V14 && /^[-=]=/.test(key)) console.warn(`The key "${key}" is deprecated since version 14`);
      return [key, toWire(inner, inFlags || key === "flags")];
    }),
  );
}

/** Changes as hooks see them: v14 shows a deletion as an operator under the plain key. */
export function fromWire(value, { recursive = true } = {}) {
  if ((!V14 && recursive) || !isPlain(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => {
      if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
      return key.startsWith("==") ? [key.slice(2), inner] : [key, fromWire(inner)];
    }),
  );
}

export const applyChanges = (source, changes) => mergeObject(source, changes, { performDeletions: true });

/** Adds whatever `source` lacks, in place. */
export function fill(source, defaults) {
  for (const [key, value] of Object.entries(defaults)) {
    if (!Object.hasOwn(source, key) || source[key] === undefined) source[key] = deepClone(value);
    else if (isPlain(value) && isPlain(source[key])) fill(source[key], value);
  }
  return source;
}

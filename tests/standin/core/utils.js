/** The helpers behind `foundry.utils`. */

const ID_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export function randomID(length = 16) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join("");
}

export function getType(value) {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  if (!value.constructor || value.constructor === Object) return "Object";
  return (
    [Array, Set, Map, Promise, Error, HTMLElement].find((cls) => value instanceof cls)?.name ?? "Unknown"
  );
}

const isPlain = (value) => getType(value) === "Object";
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));

/** Sets, Maps and class instances are shared, not copied. */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  return isPlain(value) ? mapValues(value, deepClone) : value;
}

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (value instanceof Set || value instanceof Map) return !value.size;
  return (Array.isArray(value) || isPlain(value)) && !Object.keys(value).length;
}

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  const step = (at, key) => (at && typeof at === "object" && key in at ? at[key] : undefined);
  return path.split(".").reduce(step, object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  const owner = keys.reduce((at, key) => (Object.hasOwn(at, key) ? at[key] : (at[key] = {})), object);
  if (last in owner && owner[last] === value) return false;
  owner[last] = value;
  return true;
}

export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) setProperty(expanded, path, expandObject(inner));
  return expanded;
}

export function flattenObject(object) {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) => {
      if (!isPlain(value) || isEmpty(value)) return [[key, value]];
      return Object.entries(flattenObject(value)).map(([path, inner]) => [`${key}.${path}`, inner]);
    }),
  );
}

function mergeInto(target, other, options, insert) {
  for (const [key, value] of Object.entries(other)) {
    if (options.performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
    else if (options.performDeletions && key.startsWith("==")) target[key.slice(2)] = value;
    else if (options.recursive && isPlain(value) && Object.hasOwn(target, key) && isPlain(target[key])) {
      mergeInto(target[key], value, options, options.insertValues);
    } else if (Object.hasOwn(target, key) ? options.overwrite : insert) {
      target[key] = isPlain(value) ? mergeInto({}, value, { ...options, insertValues: true }, true) : value;
    }
  }
  return target;
}

export function mergeObject(original, other = {}, given = {}) {
  const options = { insertKeys: true, insertValues: true, overwrite: true, recursive: true, ...given };
  if (!isPlain(original) || !isPlain(other)) throw new Error("One of original or other are not Objects!");
  const target = options.inplace === false ? deepClone(original) : original;
  if (Object.keys(target).some((key) => key.includes("."))) {
    const expanded = expandObject(target);
    for (const key of Object.keys(target)) delete target[key];
    Object.assign(target, expanded);
  }
  return mergeInto(target, expandObject(other), options, options.insertKeys);
}

export function objectsEqual(a, b) {
  const comparable = (Array.isArray(a) && Array.isArray(b)) || (isPlain(a) && isPlain(b));
  if (!comparable) return a === b;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => key in b && objectsEqual(a[key], b[key]))
  );
}

export function diffObject(original, other, { deletionKeys = false } = {}) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    if (deletionKeys && key.startsWith("-=")) {
      if (key.slice(2) in original) diff[key] = value;
    } else if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value, { deletionKeys });
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (!objectsEqual(original[key], value)) diff[key] = value;
  }
  return diff;
}

export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

/** Runs at most `max` tasks at once, in the order given. One that fails rejects only its own promise. */
export class Semaphore {
  #waiting = [];

  #active = 0;

  constructor(max = 1) {
    this.max = max;
  }

  async add(task, ...args) {
    if (this.#active < this.max) this.#active += 1;
    else await new Promise((resolve) => this.#waiting.push(resolve));
    try {
      return await task(...args);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#active -= 1;
    }
  }
}

export const escapeHTML = (value) => String(value).replace(/[&<>"']/g, (character) => ENTITIES[character]);

export function isNewerVersion(newer, older) {
  return String(newer).localeCompare(String(older), "en", { numeric: true }) > 0;
}

/** Has the browser download the text as a file. */
export function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

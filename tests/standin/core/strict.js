/** Makes whatever the stand-in does not model fail loudly, where JavaScript would read `undefined`. */

// The language, the test driver and `await` probe any object for these.
const PROBES = new Set(["then", "toJSON", "nodeType", "__proto__"]);

/** Logs as well as throws, so that a `catch` in the module cannot hide it from the test. */
export function unmodelled(what) {
  const error = new Error(`The stand-in does not model ${what}`);
  console.error(error.stack);
  throw error;
}

function guard(describe, isAbsent) {
  return new Proxy(
    {},
    {
      get(target, key, receiver) {
        if (typeof key === "symbol" || key in target) return Reflect.get(target, key, receiver);
        if (PROBES.has(key) || isAbsent(key, receiver)) return undefined;
        return unmodelled(`${describe(receiver)}.${key}`);
      },
    },
  );
}

/** Guards a plain object. `absent` names what the real one lacks too, so that feature detection works. */
export function strict(name, object, absent = []) {
  return Object.setPrototypeOf(
    object,
    guard(
      () => name,
      (key) => absent.includes(key),
    ),
  );
}

/** Guards every instance of a subclass, which lists what really is missing in `static absent`. */
export class Strict {
  static absent = [];
}
Object.setPrototypeOf(
  Strict.prototype,
  guard(
    (object) => object.constructor.name,
    (key, object) => object.constructor.absent.includes(key),
  ),
);

/** Copies methods and getters onto a class. */
export function mixIn(cls, ...parts) {
  for (const part of parts) Object.defineProperties(cls.prototype, Object.getOwnPropertyDescriptors(part));
}

/** Makes a dotted path from the global object, such as `Actor.prototype.applyDamage`, read undefined. */
export function takeAway(path) {
  const keys = path.split(".");
  const last = keys.pop();
  const owner = keys.reduce((object, key) => object[key], globalThis);
  if (!(last in owner)) throw new Error(`There is no ${path} to take away`);
  Object.defineProperty(owner, last, { value: undefined, writable: true, configurable: true });
}

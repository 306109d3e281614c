/** Makes the checks of a method, a data path and a hook. */

/** @import {Check, Stage, Untrusted} from "./check.mjs" */
import { faultsIn } from "../client/hook-log.mjs";
import { Verdict, demand, until } from "./check.mjs";

const HOOK_SECONDS = 5;

/**
 * @param {Untrusted} owner
 * @param {string} path
 */
function valueAt(owner, path) {
  return path.split(".").reduce((value, key) => value?.[key], owner);
}

/**
 * @param {string} label  What the report calls their owner, with its dot or `#`.
 * @param {(stage: Stage) => Untrusted} owner
 * @param {string} paths  Parted by spaces.
 * @returns {Check[]}
 */
export function methods(label, owner, paths) {
  return paths.split(/\s+/).map((path) => ({
    name: `${label}${path}`,
    run(stage) {
      if (typeof valueAt(owner(stage), path) !== "function") throw new Verdict("failed", "Check.Why.missing");
    },
  }));
}

/**
 * @param {string} label
 * @param {(stage: Stage) => Untrusted} owner
 * @param {Record<string, string | number | boolean | null | ((value: Untrusted) => unknown)>} expected
 *   Each path's value, or a test of it. `new|old` is for a field that has moved between versions.
 * @returns {Check[]}
 */
export function fields(label, owner, expected) {
  return Object.entries(expected).map(([paths, wanted]) => ({
    name: `${label}${paths.replace("|", " / ")}`,
    run(stage) {
      const value = paths
        .split("|")
        .map((path) => valueAt(owner(stage), path))
        .find((each) => each !== undefined);
      if (typeof wanted === "function" ? wanted(value) : value === wanted) return;
      if (value === undefined) throw new Verdict("failed", "Check.Why.missing");
      throw new Verdict("failed", "Check.Why.wrongValue", { value: String(value) });
    },
  }));
}

/** Tests of a field whose value is not known beforehand. */
export const is = {
  /** @param {unknown} value */
  there: (value) => value !== undefined,
  /** @param {unknown} value */
  text: (value) => typeof value === "string",
  /** @param {unknown} value */
  flag: (value) => typeof value === "boolean",
  /** @param {unknown} value */
  set: (value) => value instanceof Set,
  number: Number.isFinite,
  list: Array.isArray,
};

/**
 * @typedef {object} HookTrial
 * @property {(stage: Stage) => unknown} cause  Makes it fire.
 * @property {(stage: Stage, ...args: Untrusted[]) => Record<string, unknown>} reads  What must hold of its
 *   arguments. One fact names the scratch document, since the hook may fire for the table's own meanwhile.
 * @property {(...args: Untrusted[]) => unknown} [answer]  Changes the arguments or cancels, as in play.
 * @property {(stage: Stage, result: Untrusted) => Record<string, unknown>} [leaves]  What must come of that.
 */

/**
 * @param {string} name
 * @param {HookTrial} trial
 * @returns {Check}
 */
export function hook(name, { cause, reads, answer, leaves }) {
  const hooks = /** @type {Untrusted} */ (Hooks);
  return {
    name,
    async run(stage) {
      /** @type {string[][]} */
      const firings = [];
      const id = hooks.on(name, (/** @type {unknown[]} */ ...args) => {
        const faults = faultsIn(() => reads(stage, ...args));
        firings.push(faults);
        return faults.length ? undefined : answer?.(...args);
      });
      try {
        const result = await cause(stage);
        await until(HOOK_SECONDS, () => firings.some((faults) => !faults.length));
        judgeFiring(firings.sort((a, b) => a.length - b.length)[0]);
        demand(leaves?.(stage, result) ?? {});
      } finally {
        hooks.off(name, id);
      }
    },
  };
}

/** @param {string[] | undefined} faults  Undefined if the hook did not fire. */
export function judgeFiring(faults) {
  if (!faults) throw new Verdict("failed", "Check.Why.silent");
  if (faults.length) throw new Verdict("failed", "Check.Why.arguments", { names: faults.join(", ") });
}

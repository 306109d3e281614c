/** Makes the checks of a method, a data path and a hook. */

/** @import {Check, Stage} from "./check.mjs" */
import { faultsIn } from "../client/hook-log.mjs";
import { until } from "../core/waiting.mjs";
import { Verdict, demand } from "./check.mjs";

const HOOK_SECONDS = 5;

/**
 * Tests of a field whose value is not known beforehand.
 * @satisfies {Record<string, (value: unknown) => boolean>}
 */
export const is = {
  there: (value) => value !== undefined,
  text: (value) => typeof value === "string",
  flag: (value) => typeof value === "boolean",
  set: (value) => value instanceof Set,
  method: (value) => typeof value === "function",
  number: Number.isFinite,
  list: Array.isArray,
};

/**
 * @param {string} label  What the report calls their owner, with its dot or `#`.
 * @param {(stage: Stage) => any} owner
 * @param {string} paths  Separated by spaces.
 * @returns {Check[]}
 */
export function methods(label, owner, paths) {
  return paths.split(/\s+/).flatMap((path) => fields(label, owner, { [path]: is.method }));
}

/**
 * @param {string} label
 * @param {(stage: Stage) => any} owner
 * @param {Record<string, string | number | boolean | null | ((value: any) => unknown)>} expected
 *   Each path's value, or a test of it. `new|old` is for a field that has moved between versions.
 * @returns {Check[]}
 */
export function fields(label, owner, expected) {
  return Object.entries(expected).map(([paths, wanted]) => ({
    name: `${label}${paths.replace("|", " / ")}`,
    run(stage) {
      const value = paths
        .split("|")
        .map((path) => path.split(".").reduce((holder, key) => holder?.[key], owner(stage)))
        .find((each) => each !== undefined);
      if (typeof wanted === "function" ? wanted(value) : value === wanted) return;
      if (value === undefined) throw new Verdict("failed", "Check.Why.missing");
      throw new Verdict("failed", "Check.Why.wrongValue", { value: String(value) });
    },
  }));
}

/**
 * @typedef {object} HookTrial
 * @property {(stage: Stage) => unknown} cause  Makes it fire.
 * @property {(stage: Stage, ...args: any[]) => Record<string, unknown>} reads  What must hold of its
 *   arguments. One fact names the scratch document, since the hook may fire for a real one meanwhile.
 * @property {(...args: any[]) => unknown} [answer]  Changes the arguments or cancels, as in play.
 * @property {(stage: Stage, result: any) => Record<string, unknown>} [leaves]  What must come of that.
 */

/**
 * @param {string} name
 * @param {HookTrial} trial
 * @returns {Check}
 */
export function hook(name, { cause, reads, answer, leaves }) {
  const hooks = /** @type {any} */ (Hooks);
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

/** What a check is, and how it gives its verdict. */

import { untrue } from "../client/hook-log.mjs";
import { say } from "../client/index.mjs";

/**
 * Checks take nothing on trust, so what they get from Foundry has no type.
 * @typedef {any} Untrusted
 * @typedef {import("./scratch.mjs").Stage} Stage
 * @typedef {"passed" | "warning" | "failed" | "skipped"} Outcome
 * @typedef {{name: string, outcome: Outcome, detail: string}} Result
 */

/**
 * It passes by returning, perhaps with a remark, and ends in any other way by throwing.
 * @typedef {object} Check
 * @property {string} name
 * @property {(stage: Stage) => Promise<string | void> | string | void} run
 */

const POLL_MS = 25;

export class Verdict extends Error {
  /**
   * @param {Exclude<Outcome, "passed">} outcome
   * @param {string} key  Of the words that explain it.
   * @param {Record<string, string | number>} [args]
   */
  constructor(outcome, key, args) {
    super(say(key, args));
    this.outcome = outcome;
  }
}

/**
 * Fails, naming those of the facts that do not hold.
 * @param {Record<string, unknown>} facts
 */
export function demand(facts) {
  const names = untrue(facts).join(", ");
  if (names) throw new Verdict("failed", "Check.Why.unexpected", { names });
}

/**
 * Waits until the condition holds, or the time is up.
 * @template T
 * @param {number} seconds
 * @param {() => T} condition
 * @returns {Promise<T>}  Its last value.
 */
export async function until(seconds, condition) {
  const deadline = performance.now() + seconds * 1000;
  while (!condition() && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return condition();
}

/** Foundry would ask for each roll of a GM who has it set to real dice. */
export function needAutomaticDice() {
  const [settings, dice] = /** @type {Untrusted[]} */ ([game.settings, CONFIG.Dice]);
  if (!settings.settings.has("core.diceConfiguration")) return;
  const methods = Object.values(settings.get("core", "diceConfiguration"));
  if (methods.some((method) => dice.fulfillment.methods[method]?.interactive)) {
    throw new Verdict("skipped", "Check.Why.manualDice");
  }
}

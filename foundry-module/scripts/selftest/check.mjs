/**
 * What a check is, and how it gives its verdict. Checks test what the typings only claim, so what they get
 * from Foundry is typed `any`.
 */

import { falseNames } from "../client/hook-log.mjs";
import { say } from "../client/index.mjs";

/**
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
  const names = falseNames(facts).join(", ");
  if (names) throw new Verdict("failed", "Check.Why.unexpected", { names });
}

/** Foundry would ask for each roll of a GM who has it set to real dice. */
export function needAutomaticDice() {
  const [settings, dice] = /** @type {any[]} */ ([game.settings, CONFIG.Dice]);
  if (!settings.settings.has("core.diceConfiguration")) return;
  const methods = Object.values(settings.get("core", "diceConfiguration"));
  if (methods.some((method) => dice.fulfillment.methods[method]?.interactive)) {
    throw new Verdict("skipped", "Check.Why.manualDice");
  }
}

/** How any client's intents, reports and previews reach the server: by way of the leading tab. */

import { Refusal } from "../core/module.mjs";
import { announce } from "../core/topics.mjs";
import { keepDraft } from "../foundry/stored-events.mjs";
import { tellLeader } from "./relay.mjs";
import { isLive } from "./state.mjs";

/** @import {Call, Result} from "./relay.mjs" */

const USER_TIMEOUT_SECONDS = 15;
const REPORT_TIMEOUT_SECONDS = 120;

/** @type {Map<string, {send(): void, settle(result: Result): void}>} */
const pending = new Map();

/** Runs at each heartbeat, as another tab may lead by now. The leader ignores an id that it has seen. */
export function resendCalls() {
  pending.forEach(({ send }) => send());
}

/**
 * @param {string} id
 * @param {Result} result
 */
export function settleCall(id, result) {
  pending.get(id)?.settle(result);
}

/**
 * @param {Call} call
 * @param {number} [seconds]
 * @returns {Promise<Result>}
 */
export function callLeader(call, seconds = USER_TIMEOUT_SECONDS) {
  if (!isLive()) {
    return Promise.resolve({ refusal: game.users.activeGM ? "NoServer" : "NoGm" });
  }
  return new Promise((resolve) => {
    const timer = setTimeout(() => settleCall(call.id, { refusal: "NoAnswer" }), seconds * 1000);
    /** @param {Result} result */
    const settle = (result) => {
      clearTimeout(timer);
      pending.delete(call.id);
      resolve(result);
    };
    const since = Date.now();
    const send = () => tellLeader({ ...call, age: (Date.now() - since) / 1000 });
    pending.set(call.id, { send, settle });
    send();
  });
}

/** @param {NonNullable<Result["refusal"]>} reason */
export function refusal(reason) {
  return new Refusal(`WILDBOND.Refusal.${reason}`);
}

/**
 * The leader checks all that it is sent. A design is checked here too, as it may be kept while nobody leads.
 * @param {string} shape
 * @param {unknown} value
 */
async function needFit(shape, value) {
  const { fits } = await import("../core/shapes.mjs");
  if (!fits(shape, value)) throw refusal("Malformed");
}

/**
 * Asks the rules for something. It resolves when the server has it: the ruling, or the rules' own refusal,
 * then comes as a card. A design proposed while the server is away is `kept` until it is back.
 * @param {Send.Intent} intent
 * @param {string} [id]  Which its card will have.
 * @returns {Promise<"sent" | "kept">}
 * @throws {Refusal}
 */
export async function submit(intent, id = foundry.utils.randomID()) {
  if (intent.type === "propose") await needFit("Propose", intent);
  const result = await callLeader({ kind: "event", id, event: intent });
  if (!result.refusal) return "sent";
  if (intent.type !== "propose" || result.refusal === "Malformed") throw refusal(result.refusal);
  if (!(await keepDraft(id, intent))) throw refusal("NotYours");
  announce("panel");
  return "kept";
}

/** @param {Send.Report} event */
export function report(event) {
  void callLeader({ kind: "event", id: foundry.utils.randomID(), event }, REPORT_TIMEOUT_SECONDS);
}

/**
 * A design's numbers with their working, and why it cannot be saved.
 * @param {Send.Design} design
 * @returns {Promise<Wire.Preview>}
 * @throws {Refusal}
 */
export async function preview(design) {
  await needFit("Design", design);
  const result = await callLeader({ kind: "inquiry", id: foundry.utils.randomID(), design });
  if (!result.preview) throw refusal(result.refusal ?? "NoAnswer");
  return result.preview;
}

/**
 * What a command would do. Nothing changes.
 * @param {Send.Direct} order
 * @returns {Promise<Wire.Rehearsal>}
 * @throws {Refusal}
 */
export async function rehearse(order) {
  const result = await callLeader({ kind: "rehearse", id: foundry.utils.randomID(), order });
  if (!result.rehearsal) throw refusal(result.refusal ?? "NoAnswer");
  return result.rehearsal;
}

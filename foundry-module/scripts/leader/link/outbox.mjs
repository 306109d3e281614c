/** All that the leading tab sends to the server. An event waits here until the server has it. */

/** @import {Result} from "../../client/relay.mjs" */
import { conform } from "../../core/conform.mjs";
import { warnGmOnce } from "../../foundry/text.mjs";
import { readFacts } from "../facts/facts.mjs";
import { forgetScenes, sceneUpdates } from "../facts/scene-updates.mjs";

/**
 * @typedef {object} Letter
 * @property {string} id
 * @property {Send.Event} event
 * @property {Send.Sender} sender
 * @property {number} since  When it happened, by this tab's clock.
 * @property {(result: Result) => void} [settle]
 */

const DEBOUNCE_MS = 60;
const REMEMBERED_EVENTS = 100;

/** @type {Map<string, Letter>} */
const letters = new Map();
/** @type {Map<string, (result: Result) => void>} */
const inquiries = new Map();
/**
 * The latest events that the server has taken: a sender's repeat can cross with its receipt.
 * @type {string[]}
 */
let taken = [];
/** @type {((frame: string) => void) | null} */
let transmit = null;
let debounce = 0;

/** @param {Send.TableMessage} message */
export function send(message) {
  const fitted = conform("TableMessage", message, (limit) => warnGmOnce("Warning.OverLimit", { limit }));
  if (fitted) transmit?.(JSON.stringify(fitted));
  else warnGmOnce("Warning.Unsendable", { type: message.type });
}

/**
 * Sends a frame with the facts as they are now, after the scenes that they need.
 * @param {unknown} subject  Whatever names the actors that the frame is about.
 * @param {(facts: Send.Facts) => Send.TableMessage} frame
 */
export function sendWithFacts(subject, frame) {
  if (!transmit) return;
  const { facts, scenes } = readFacts(subject);
  sceneUpdates(scenes).forEach(send);
  send(frame(facts));
}

/** @param {Letter} letter */
function sendLetter({ id, event, sender, since }) {
  const age = Math.max(0, Date.now() - since) / 1000;
  sendWithFacts(event, (facts) => ({ type: "happened", id, event, sender, facts, age }));
}

/** @param {(frame: string) => void} wire */
export function openOutbox(wire) {
  transmit = wire;
  forgetScenes();
  sendWithFacts(null, (facts) => ({ type: "sync", facts }));
  letters.forEach(sendLetter);
}

export function closeOutbox() {
  transmit = null;
  inquiries.clear();
}

/**
 * @param {User} user
 * @returns {Send.Sender}
 */
export function senderOf(user) {
  return { user: user.id ?? "", name: user.name, gm: user.isGM };
}

/** @param {Letter} letter */
export function post(letter) {
  if (letters.has(letter.id)) return;
  // An event's id becomes its card's, so one that a message has was ruled on, or would overwrite another.
  if (taken.includes(letter.id) || game.messages.has(letter.id)) return letter.settle?.({});
  letters.set(letter.id, letter);
  sendLetter(letter);
}

/**
 * @param {string} id
 * @param {Send.Design} design
 * @param {(result: Result) => void} settle
 */
export function inquire(id, design, settle) {
  if (inquiries.has(id)) return;
  inquiries.set(id, settle);
  sendWithFacts(design, (facts) => ({ type: "inquiry", id, design, facts }));
}

/**
 * The server has taken, answered or refused an event or an inquiry.
 * @param {string} id
 * @param {Result} result
 */
export function settle(id, result) {
  const listener = letters.get(id)?.settle ?? inquiries.get(id);
  if (letters.delete(id) && !result.refusal) taken = [...taken, id].slice(-REMEMBERED_EVENTS);
  inquiries.delete(id);
  listener?.(result);
}

/** Some fact has changed. Events are sent at once, so they come before the `changed` that they explain. */
export function noteChange() {
  if (transmit) debounce ||= window.setTimeout(flushChange, DEBOUNCE_MS);
}

export function flushChange() {
  if (!debounce) return;
  clearTimeout(debounce);
  debounce = 0;
  sendWithFacts(null, (facts) => ({ type: "changed", id: foundry.utils.randomID(), facts }));
}

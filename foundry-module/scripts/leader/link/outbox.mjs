/** All that the leading tab sends to the server. An event waits here until the server has it. */

/** @import {Result} from "../../client/relay.mjs" */
import { conform } from "../../core/shapes.mjs";
import { warnGmOnce } from "../../foundry/text.mjs";
import { readFacts } from "../facts/facts.mjs";
import { forgetScenes, sceneUpdates } from "../facts/scene-updates.mjs";

/**
 * @typedef {object} QueuedEvent
 * @property {string} id
 * @property {Send.Event} event
 * @property {Send.Sender} sender
 * @property {number} since  When it happened, by this tab's clock.
 * @property {(result: Result) => void} [settle]
 */

/**
 * @template T
 * @typedef {T extends {facts: unknown} ? Omit<T, "facts"> : never} WithoutFacts
 */

const DEBOUNCE_MS = 60;
const REMEMBERED_EVENTS = 100;

/** @type {Map<string, QueuedEvent>} */
const queue = new Map();
/** @type {Map<string, (result: Result) => void>} */
const inquiries = new Map();
/**
 * The latest events that the server has confirmed. A sender may repeat one before it hears that.
 * @type {string[]}
 */
let received = [];
/** @type {((frame: string) => void) | null} */
let transmit = null;
let debounce = 0;

/** @param {Send.TableMessage} message */
export function send(message) {
  const fitted = conform("TableMessage", message, (limit) => warnGmOnce("Warning.OverLimit", { limit }));
  if (fitted) transmit?.(JSON.stringify(fitted));
  else warnGmOnce("Warning.Unsendable");
}

/**
 * Sends a frame with the facts as they are now, after the scenes that they need.
 * @param {unknown} subject  Whatever names the actors that the frame is about.
 * @param {WithoutFacts<Send.TableMessage>} frame
 */
export function sendWithFacts(subject, frame) {
  if (!transmit) return;
  const { facts, scenes } = readFacts(subject);
  sceneUpdates(scenes).forEach(send);
  send({ ...frame, facts });
}

/** @param {QueuedEvent} entry */
function sendEvent({ id, event, sender, since }) {
  const age = Math.max(0, Date.now() - since) / 1000;
  sendWithFacts(event, { type: "happened", id, event, sender, age });
}

/** @param {(frame: string) => void} sendFrame */
export function openOutbox(sendFrame) {
  transmit = sendFrame;
  forgetScenes();
  sendWithFacts(null, { type: "sync" });
  // Rules with another journal may have led meanwhile, and then only the card shows that they have ruled.
  queue.forEach((entry) => (game.messages.has(entry.id) ? settle(entry.id, {}) : sendEvent(entry)));
}

/** The tab that leads now is sent these again, and this tab's journal would not know that it has ruled. */
export function forgetQueuedEvents() {
  queue.clear();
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

/** @param {QueuedEvent} entry */
export function queueEvent(entry) {
  if (queue.has(entry.id)) return;
  // An event's id becomes its card's. If a message has it, this is a repeat or would overwrite that.
  if (received.includes(entry.id) || game.messages.has(entry.id)) return entry.settle?.({});
  queue.set(entry.id, entry);
  sendEvent(entry);
}

/**
 * @param {WithoutFacts<Send.Inquiry | Send.Rehearse>} frame
 * @param {(result: Result) => void} settle
 */
export function inquire(frame, settle) {
  if (inquiries.has(frame.id)) return;
  inquiries.set(frame.id, settle);
  sendWithFacts(frame, frame);
}

/**
 * The server has accepted, answered or refused an event or an inquiry.
 * @param {string} id
 * @param {Result} result
 */
export function settle(id, result) {
  const listener = queue.get(id)?.settle ?? inquiries.get(id);
  if (queue.delete(id) && !result.refusal) received = [...received, id].slice(-REMEMBERED_EVENTS);
  inquiries.delete(id);
  listener?.(result);
}

/** Some fact has changed. Events are sent at once, so each comes before the `changed` that it caused. */
export function noteChange() {
  if (transmit) debounce ||= window.setTimeout(flushChange, DEBOUNCE_MS);
}

export function flushChange() {
  if (!debounce) return;
  clearTimeout(debounce);
  debounce = 0;
  sendWithFacts(null, { type: "changed", id: foundry.utils.randomID() });
}

/** What this client knows of the rules server, first hand or through the leading tab. */

/** @import {Cause, OpenQuestion, Status, Topic} from "./client.mjs" */
import { logError } from "./module.mjs";
import { BEAT_SECONDS } from "./vocabulary.mjs";

/**
 * What the leading tab shows one user.
 * @typedef {object} View
 * @property {Record<string, Wire.ActorOrders>} orders
 * @property {Wire.Outlook} outlook
 * @property {OpenQuestion[]} questions
 * @typedef {"off" | "connecting" | "leading" | "standby"} LinkState
 */

const HEARTBEAT_MS = 3.5 * BEAT_SECONDS * 1000;

/** @type {View} */
export const EMPTY_VIEW = {
  orders: {},
  outlook: { type: "outlook", creatures: [], drafts: [], notices: [], paused: false },
  questions: [],
};

/** @type {Set<(topic: Topic) => void>} */
const listeners = new Set();
/** @type {{state: LinkState, cause: Cause | null}} */
let link = { state: "off", cause: null };
let view = EMPTY_VIEW;
let heardAt = -Infinity;
let silence = 0;
/** @type {Partial<Record<Topic, string>>} */
const announced = {};

/**
 * Calls the listener whenever `status()`, `outlook()`, `questions()` or `ledger()` has changed.
 * @param {(topic: Topic) => void} listener
 * @returns {() => void}  Unsubscribes.
 */
export function subscribe(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** @param {Topic} topic */
export function announce(topic) {
  for (const listener of listeners) {
    try {
      listener(topic);
    } catch (error) {
      logError(error);
    }
  }
}

function announceChanges() {
  const current = { status: status(), outlook: outlook(), questions: currentView().questions };
  for (const topic of /** @type {const} */ (["status", "outlook", "questions"])) {
    const now = JSON.stringify(current[topic]);
    if (announced[topic] === now) continue;
    announced[topic] = now;
    announce(topic);
  }
}

export function isLeading() {
  return link.state === "leading";
}

export function isLive() {
  return isLeading() || Date.now() - heardAt < HEARTBEAT_MS;
}

/** @returns {Status} */
export function status() {
  const live = isLive();
  if (link.state === "leading" || link.state === "standby") return { ...link, live };
  return { state: live ? "relayed" : game.user.isGM ? link.state : "no-gm", cause: link.cause, live };
}

/** Empty while the rules are not running. */
export function currentView() {
  return isLive() ? view : EMPTY_VIEW;
}

/** The part of the outlook that this user may see. */
export function outlook() {
  return currentView().outlook;
}

/**
 * @param {string | undefined} actorUuid
 * @returns {Wire.ActorOrders | undefined}
 */
export function ordersFor(actorUuid) {
  return actorUuid ? currentView().orders[actorUuid] : undefined;
}

/**
 * @param {LinkState} state
 * @param {Cause | null} [cause]
 */
export function setLink(state, cause = null) {
  link = { state, cause };
  announceChanges();
}

/** @param {View} next */
export function setView(next) {
  view = next;
  announceChanges();
}

/** @param {boolean} heard  False when the leading tab says that it has stopped. */
export function setHeartbeat(heard) {
  heardAt = heard ? Date.now() : -Infinity;
  clearTimeout(silence);
  if (heard) silence = window.setTimeout(() => setHeartbeat(false), HEARTBEAT_MS);
  announceChanges();
}

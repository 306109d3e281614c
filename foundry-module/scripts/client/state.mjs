/** What this client knows of the rules server, first hand or through the leading tab. */

/** @import {Topic} from "../core/topics.mjs" */
import { announce } from "../core/topics.mjs";
import { BEAT_SECONDS } from "../generated/vocabulary.mjs";

/**
 * `off`: a GM with no link and no other GM who has one. `standby`: paired, while another tab leads.
 * `relayed`: no link of its own, but it hears the leading tab. `no-gm`: a player who hears none.
 * `cause` says why a GM's own link is down, and `WILDBOND.Cause.<cause>` gives the cure.
 * @typedef {object} Status
 * @property {"off" | "connecting" | "leading" | "standby" | "relayed" | "no-gm"} state
 * @property {Cause | null} cause
 * @property {boolean} live  Whether the rules are running, here or through the leading tab.
 */

/**
 * @typedef {"no-code" | "not-running" | "wrong-code" | "update-module" | "update-server" | "busy"
 *   | "mixed-content" | "local-network" | "bad-address" | "no-greeting" | "newer-ledger"
 *   | "not-loaded" | "insecure-page" | "no-start" | "keeps-stopping" | "no-write"} Cause
 */

/**
 * @typedef {object} OpenQuestion
 * @property {string} id  The request's id, for `decide`.
 * @property {string} ruling  The id of its card.
 * @property {Wire.RollCheck | Wire.RollSave | Wire.RollDeathSave | Wire.Choose} body
 * @property {boolean} mine  This user is the one asked. Otherwise they may still answer, as a GM or an owner.
 * @property {string | null} asked  The id of the player who is asked, or null for the GM.
 * @property {number | null} secondsLeft  Until the default is used, as of the latest heartbeat.
 */

/**
 * A roll that needs no click. `tab` is the one of this user's that is to make it, once one has claimed it.
 * @typedef {{id: string, body: Wire.RollDice | Wire.RollAttack | Wire.RollDamage, tab: string | null}}
 *   OfferedRoll
 */

/**
 * What the leading tab shows one user.
 * @typedef {object} View
 * @property {Record<string, Wire.ActorOrders>} orders
 * @property {Wire.Outlook} outlook  The panel view.
 * @property {OpenQuestion[]} questions
 * @property {OfferedRoll[]} [rolls]
 * @property {(Pick<Wire.CreatureView, "actor" | "mark"> & {token: string})[]} [signs]  For the map, which
 *   also shows other players' creatures.
 * @typedef {"off" | "connecting" | "leading" | "standby"} LinkState
 */

const HEARTBEAT_MS = 3.5 * BEAT_SECONDS * 1000;

/** @type {View} */
export const EMPTY_VIEW = {
  orders: {},
  outlook: { type: "outlook", creatures: [], drafts: [], notices: [], paused: false },
  questions: [],
};

/** @type {{state: LinkState, cause: Cause | null}} */
let link = { state: "off", cause: null };
let view = EMPTY_VIEW;
let heardAt = -Infinity;
let silence = 0;
/** @type {Partial<Record<Topic, string>>} */
const announced = {};

function announceChanges() {
  const { questions, rolls, signs } = currentView();
  const current = { status: status(), panel: [panelView(), signs], questions: [questions, rolls ?? []] };
  for (const topic of /** @type {const} */ (["status", "panel", "questions"])) {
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

/** The creatures, drafts and notices that this user may see. */
export function panelView() {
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

/**
 * What the server says of a companion.
 * @param {string | undefined} uuid  Its actor's.
 */
export function viewOf(uuid) {
  return panelView().creatures.find(({ actor }) => actor === uuid);
}

/** A GM's link to the rules, over a `Transport`: the greeting, the tab's role, and reconnecting. */

/** @import {Cause} from "../../client/state.mjs" */
import { TAB } from "../../client/relay.mjs";
import { browserJournal, moveRules, placeIsGuessed, rulesPlace } from "../../client/rules-place.mjs";
import { setStartPercent } from "../../client/rules-place.mjs";
import { isLeading, isLive, setLink, status } from "../../client/state.mjs";
import { conform } from "../../core/shapes.mjs";
import { MODULE_ID, logError, logQuietly } from "../../core/module.mjs";
import { subscribe } from "../../core/topics.mjs";
import { amendLedger, ledger, ledgerIsReadable } from "../../foundry/ledger.mjs";
import { warnGmOnce } from "../../foundry/text.mjs";
import { BEAT_SECONDS, PROTOCOL_VERSION } from "../../generated/vocabulary.mjs";
import { exportRulings, leaveBrowser, openInBrowser } from "./browser/transport.mjs";
import { giveUpLead, handleMessage, takeLead } from "./leading.mjs";
import { forgetQueuedEvents } from "./outbox.mjs";
import { openWebSocket, splitPairingLink } from "./websocket.mjs";

/**
 * All frames go out through a `Transport` and come in through its `Listener`, as JSON text. A transport calls
 * its listener only after it has been returned, and never after `close`.
 * @typedef {object} Transport
 * @property {(frame: string) => void} send  Drops the frame if the connection is not open.
 * @property {() => void} close
 * @property {Cause} whyUnreachable  What to tell the GM if it never opens.
 * @property {boolean} [watchesItself]  It notices its own silence, and knows who else leads.
 */

/**
 * @typedef {object} Listener
 * @property {() => void} opened  It is ready for a hello. After `starting` or `standsBy` this comes again.
 * @property {(frame: string) => void} received
 * @property {() => void} closed
 * @property {(cause: Cause) => void} refused  It is closed, and trying again at once would not help.
 * @property {(percent: number) => void} starting
 * @property {() => void} standsBy  Another tab leads.
 */

const GREETING_SECONDS = 8;
const SILENCE_SECONDS = 8 * BEAT_SECONDS;
const RETRY_SECONDS = [0.5, 1, 2, 2, 2, 5];
const REFUSED_RETRY_SECONDS = 30;
/** Longer than the server takes to notice that a leading tab has silently died. */
const BEATS_BEFORE_NEW_LINEAGE = 16;

/** @type {Partial<Record<Wire.Problem["code"], Cause>>} */
const REFUSALS = {
  unpaired: "wrong-code",
  "update-module": "update-module",
  "update-server": "update-server",
  busy: "busy",
};

/** @type {Transport | null} */
let transport = null;
/**
 * What to tell the GM if the link closes or falls silent at its present stage.
 * @type {Cause}
 */
let causeIfLost = "not-running";
let timer = 0;
let failures = 0;
let beatsWithoutLeader = 0;
/** @type {string | null} */
let knownLineage = null;

export function startLink() {
  browserJournal.exportRulings = exportRulings;
  subscribe((topic) => {
    if (topic === "settings" || (topic === "ledger" && lineage() !== knownLineage)) restart();
  });
  restart();
}

function restart() {
  hangUp();
  failures = 0;
  setLink("connecting");
  // A form saves the address and the code one after the other: wait for both.
  after(0, connect);
}

function hangUp() {
  if (isLeading()) giveUpLead();
  transport?.close();
  transport = null;
  clearTimeout(timer);
  setStartPercent(null);
}

function lineage() {
  return ledgerIsReadable() ? ledger().lineage : null;
}

/**
 * The link waits for one thing at a time: a greeting, the next frame, or the next try.
 * @param {number} seconds
 * @param {() => void} action
 */
function after(seconds, action) {
  clearTimeout(timer);
  timer = window.setTimeout(action, seconds * 1000);
}

/**
 * @param {Cause} cause
 * @param {number} [seconds]  Until the next try.
 */
function fail(cause, seconds = RETRY_SECONDS[Math.min(failures, RETRY_SECONDS.length - 1)]) {
  hangUp();
  failures += 1;
  setLink("off", cause);
  after(seconds, connect);
}

function lost() {
  fail(causeIfLost);
}

/** @param {number} seconds */
function expectFrameWithin(seconds) {
  if (!transport?.watchesItself) after(seconds, lost);
}

/** @type {Listener} */
const LISTENER = {
  opened: greet,
  received,
  closed: lost,
  refused: (cause) => fail(cause, REFUSED_RETRY_SECONDS),
  standsBy() {
    setRole(false);
    forgetQueuedEvents();
  },
  starting(percent) {
    if (isLeading()) giveUpLead();
    setLink("connecting");
    setStartPercent(percent);
  },
};

/** Storing the world's choice restarts the link. */
function storePlace() {
  moveRules(rulesPlace()).catch((error) => {
    logQuietly(error);
    LISTENER.refused("no-write");
  });
}

function connect() {
  if (splitPairingLink()) return;
  knownLineage = lineage();
  const inBrowser = rulesPlace() === "browser";
  if (!inBrowser || knownLineage === null || game.socket.disconnected) leaveBrowser();
  if (knownLineage === null) {
    warnGmOnce("Cause.newer-ledger");
    return setLink("off", "newer-ledger");
  }
  if (game.socket.disconnected) return after(1, connect);
  // Enabling the module reloads every GM at once, and only one of them should create the setting.
  if (placeIsGuessed()) return game.users.activeGM === game.user ? storePlace() : after(3, storePlace);
  const opening = inBrowser ? openInBrowser(LISTENER) : openWebSocket(LISTENER);
  if (typeof opening === "string") return setLink("off", opening);
  transport = opening;
  causeIfLost = opening.whyUnreachable;
  expectFrameWithin(SILENCE_SECONDS);
}

function greet() {
  causeIfLost = "no-greeting";
  expectFrameWithin(GREETING_SECONDS);
  /** @type {Send.Hello} */
  const hello = {
    type: "hello",
    protocol: PROTOCOL_VERSION,
    version: game.modules.get(MODULE_ID)?.version ?? "",
    code: game.settings.get(MODULE_ID, "code").trim(),
    world: game.world.id,
    tab: TAB,
    lineage: ledger().lineage,
    title: game.world.title,
    user: game.user.name,
  };
  transport?.send(JSON.stringify(conform("Hello", hello)));
}

/** @param {string} frame */
function received(frame) {
  try {
    /** @type {Wire.ServerMessage} */
    const message = JSON.parse(frame);
    const refused = message.type === "problem" && REFUSALS[message.code];
    if (refused) return fail(refused, refused === "busy" ? undefined : REFUSED_RETRY_SECONDS);
    if (message.type === "role") setRole(message.lead);
    // A tab that has lost Foundry holds stale facts and can write nothing: let another lead.
    if (game.socket.disconnected) return restart();
    if (!isLeading() && status().state !== "standby") return;
    expectFrameWithin(SILENCE_SECONDS);
    if (isLeading()) handleMessage(message);
    else if (message.type === "beat" && !transport?.watchesItself) noticeCopiedWorld();
  } catch (error) {
    logError(error);
  }
}

/** @param {boolean} lead */
function setRole(lead) {
  if (!transport) return;
  causeIfLost = "not-running";
  failures = beatsWithoutLeader = 0;
  if (isLeading()) giveUpLead();
  setLink(lead ? "leading" : "standby");
  setStartPercent(null);
  if (lead) takeLead(transport.send);
}

/**
 * The server says that another tab leads. If that tab is never heard, it is in a copy of this world, so this
 * one takes a new `lineage`: the id by which the server tells copies apart.
 */
function noticeCopiedWorld() {
  beatsWithoutLeader = isLive() ? 0 : beatsWithoutLeader + 1;
  if (beatsWithoutLeader !== BEATS_BEFORE_NEW_LINEAGE) return;
  amendLedger(() => ({ lineage: foundry.utils.randomID() })).catch(logError);
}

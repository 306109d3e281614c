/** A GM's websocket to the rules server: pairing, the role that it is given, and reconnecting. */

/** @import {Cause} from "../client.mjs" */
import { amendLedger, ledger, ledgerIsReadable } from "../ledger.mjs";
import { MODULE_ID, logError } from "../module.mjs";
import { isLeading, isLive, setLink, status, subscribe } from "../state.mjs";
import { warnGmOnce } from "../text.mjs";
import { BEAT_SECONDS, PROTOCOL_VERSION } from "../vocabulary.mjs";
import { isSocketAddress, whyUnreachable } from "./causes.mjs";
import { giveUpLead, hearServer, takeLead } from "./leading.mjs";
import { TAB } from "./relay.mjs";

const DEFAULT_ADDRESS = "ws://127.0.0.1:30017";
const GREETING_SECONDS = 8;
const SILENCE_SECONDS = 8 * BEAT_SECONDS;
const RETRY_SECONDS = [0.5, 1, 2, 2, 2, 5];
const REFUSED_RETRY_SECONDS = 30;
/** Longer than the server takes to notice that a leading tab has died without a word. */
const BEATS_BEFORE_FORKING = 16;

/** @type {Partial<Record<Wire.Problem["code"], Cause>>} */
const REFUSALS = {
  unpaired: "wrong-code",
  "update-module": "update-module",
  "update-server": "update-server",
  busy: "busy",
};

/** @type {WebSocket | null} */
let socket = null;
let started = false;
let timer = 0;
let failures = 0;
let lonelyBeats = 0;
/** @type {string | null} */
let knownLineage = null;

export function registerLinkSettings() {
  for (const [key, label, initial] of /** @type {const} */ ([
    ["address", "Address", DEFAULT_ADDRESS],
    ["code", "Code", ""],
  ])) {
    game.settings.register(MODULE_ID, key, {
      name: `WILDBOND.Setting.${label}.Name`,
      hint: `WILDBOND.Setting.${label}.Hint`,
      scope: "client",
      config: true,
      type: String,
      default: initial,
      onChange: reconnect,
    });
  }
}

export function startLink() {
  started = true;
  subscribe((topic) => topic === "ledger" && lineage() !== knownLineage && reconnect());
  reconnect();
}

function lineage() {
  return ledgerIsReadable() ? ledger().lineage : null;
}

/** Drops this GM's link, and tries the settings afresh. It does nothing for a player. */
export function reconnect() {
  if (!started) return;
  hangUp();
  failures = 0;
  setLink("connecting");
  // A form saves the address and the code one after the other: wait for both.
  after(0, connect);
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

function hangUp() {
  if (isLeading()) giveUpLead();
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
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

/**
 * A whole pairing link, pasted as the address, fills in both settings.
 * @param {string} link
 */
async function takePairingLink(link) {
  const [address, code] = link.trim().split("#");
  await game.settings.set(MODULE_ID, "code", code);
  await game.settings.set(MODULE_ID, "address", address);
}

function connect() {
  const address = game.settings.get(MODULE_ID, "address");
  if (address.includes("#")) return void takePairingLink(address).catch(logError);
  knownLineage = lineage();
  if (knownLineage === null) {
    warnGmOnce("Cause.newer-ledger");
    return setLink("off", "newer-ledger");
  }
  if (!game.settings.get(MODULE_ID, "code").trim()) return setLink("off", "no-code");
  if (!isSocketAddress(address)) return setLink("off", "bad-address");
  if (game.socket.disconnected) return after(1, connect);
  try {
    socket = new WebSocket(address);
  } catch (error) {
    const insecure = error instanceof DOMException && error.name === "SecurityError";
    return setLink("off", insecure ? "mixed-content" : "bad-address");
  }
  socket.onopen = greet;
  socket.onmessage = hear;
  socket.onclose = () => fail(whyUnreachable(address, location));
  after(SILENCE_SECONDS, () => fail(whyUnreachable(address, location)));
}

function greet() {
  if (socket) socket.onclose = () => fail("no-greeting");
  after(GREETING_SECONDS, () => fail("no-greeting"));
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
  socket?.send(JSON.stringify(hello, (_key, value) => (typeof value === "string" ? clip(value) : value)));
}

/** @param {string} name */
function clip(name) {
  return name.slice(0, 256).toWellFormed();
}

/** @param {MessageEvent<string>} event */
function hear({ data }) {
  try {
    /** @type {Wire.ServerMessage} */
    const message = JSON.parse(data);
    const refused = message.type === "problem" && REFUSALS[message.code];
    if (refused) return fail(refused, refused === "busy" ? undefined : REFUSED_RETRY_SECONDS);
    if (message.type === "role") takeRole(message.lead);
    if (!isLeading() && status().state !== "standby") return;
    // A tab that has lost Foundry holds stale facts and can write nothing: let another lead.
    if (game.socket.disconnected) return reconnect();
    after(SILENCE_SECONDS, () => fail("not-running"));
    if (isLeading()) hearServer(message);
    else if (message.type === "beat") noticeCopiedWorld();
  } catch (error) {
    logError(error);
  }
}

/** @param {boolean} lead */
function takeRole(lead) {
  const paired = socket;
  if (!paired) return;
  paired.onclose = () => fail("not-running");
  failures = lonelyBeats = 0;
  if (isLeading()) giveUpLead();
  setLink(lead ? "leading" : "standby");
  if (lead) takeLead((frame) => paired.readyState === WebSocket.OPEN && paired.send(frame));
}

/** The server says that another tab leads. If that tab is never heard, it is in a copy of this world. */
function noticeCopiedWorld() {
  lonelyBeats = isLive() ? 0 : lonelyBeats + 1;
  if (lonelyBeats !== BEATS_BEFORE_FORKING) return;
  amendLedger(() => ({ lineage: foundry.utils.randomID() })).catch(logError);
}

/** The transport to the rules in this tab's own worker. It does what the server does besides ruling. */

/** @import {Cause} from "../../../client/state.mjs" */
/** @import {FromWorker} from "../../../worker/rules.mjs" */
/** @import {StorageNews} from "../../../worker/journal-storage.mjs" */
/** @import {Listener, Transport} from "../link.mjs" */
import { MODULE_ID, logError, logQuietly } from "../../../core/module.mjs";
import { ledger } from "../../../foundry/ledger.mjs";
import { notify, warnGmOnce } from "../../../foundry/text.mjs";
import { BEAT_SECONDS } from "../../../generated/vocabulary.mjs";
import { electionBeat, resign, stand, standing, watchElection } from "./election.mjs";
import { RulesWorker } from "./rules-worker.mjs";
import { pause } from "./workers.mjs";

const BEAT = JSON.stringify({ type: "beat" });
/** This many failures, with no calm minute between them, are more than a restart can mend. */
const MOST_FAILURES = 3;
const CALM_BEATS = 30;

/** @type {Listener | null} */
let listener = null;
/**
 * It outlives a link that is only being made again, as Python is slow to start.
 * @type {RulesWorker | null}
 */
let worker = null;
let connected = false;
let watching = false;
let failures = 0;
let calmBeats = 0;

/**
 * @param {Listener} next
 * @returns {Transport}
 */
export function openInBrowser(next) {
  if (!watching) void watch();
  listener = next;
  queueMicrotask(() => {
    if (listener !== next) return;
    stand({ changed: update, refused: (error) => giveUp("no-write", error) });
    update();
  });
  return {
    send: (frame) => void (connected && worker?.post({ kind: "frame", frame })),
    close() {
      listener = null;
      connected = false;
    },
    whyUnreachable: "no-start",
    watchesItself: true,
  };
}

/** Stops the rules here, and leaves the lead to any other tab. */
export function leaveBrowser() {
  stopWorker();
  resign();
  failures = 0;
}

function stopWorker() {
  worker?.stop();
  worker = null;
  connected = false;
}

async function watch() {
  watching = true;
  watchElection();
  window.addEventListener("pagehide", leaveBrowser);
  for (;;) {
    await pause(BEAT_SECONDS);
    try {
      beat();
    } catch (error) {
      logError(error);
    }
  }
}

function beat() {
  if (!listener) return;
  if (worker?.isAnswering && ++calmBeats === CALM_BEATS) failures = 0;
  electionBeat();
  worker?.beat();
  listener?.received(BEAT);
}

/** Brings the worker and the link into line with the election. Python starts while that is undecided. */
function update() {
  if (!listener) return;
  const role = standing();
  if (role === "standby") {
    stopWorker();
    return listener.standsBy();
  }
  worker ??= new RulesWorker(hear);
  if (role === "undecided" || !worker.ready) {
    connected = false;
    return listener.starting(worker.percent);
  }
  if (connected) return;
  connected = true;
  worker.post({ kind: "connect" });
  listener.opened();
}

/**
 * @param {Cause} cause
 * @param {unknown} error
 */
function giveUp(cause, error) {
  logQuietly(error);
  leaveBrowser();
  warnGmOnce(`Cause.${cause}`);
  listener?.refused(cause);
}

/** @param {string} detail */
function restartWorker(detail) {
  if (!worker?.ready) return giveUp("no-start", detail);
  calmBeats = 0;
  if (++failures === MOST_FAILURES) return giveUp("keeps-stopping", detail);
  console.warn(`${MODULE_ID} |`, detail);
  warnGmOnce("Browser.restarted");
  stopWorker();
  update();
}

/** @param {StorageNews} news */
function tellStorageNews(news) {
  // A world with no ruling yet has lost nothing.
  if (news === "empty" && !ledger().last_write) return;
  notify(news === "saved" ? "info" : "warn", { key: `Browser.Storage.${news}` });
}

/** @param {FromWorker} message */
function hear(message) {
  switch (message.kind) {
    case "frame":
      return void (connected && listener?.received(message.frame));
    case "storage":
      return tellStorageNews(message.news);
    case "failed":
      return restartWorker(message.detail);
    case "outdated":
      connected = false;
      return update();
    case "progress":
    case "ready":
      return update();
  }
}

/** Where the rules are not running, a worker is started just to read the journal. */
export function exportRulings() {
  if (connected && worker) return worker.exportRulings();
  const reader = new RulesWorker((message) => void (message.kind === "failed" && logQuietly(message.detail)));
  return reader.exportRulings().finally(() => reader.stop());
}

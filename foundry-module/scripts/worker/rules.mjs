/** The worker that runs the Python rules. It passes frames to and fro, and holds no rule itself. */

/** @import {StorageNews} from "./journal-storage.mjs" */
import { FOLDER, JournalFile } from "./journal-file.mjs";
import { JournalStorage } from "./journal-storage.mjs";
import { startPython } from "./python.mjs";

/**
 * `start` comes first. `connect` begins a time in the lead, and comes before its hello.
 * @typedef {{kind: "start", runtimeBytes: number, journal: string} | {kind: "connect"} | {kind: "ping"}
 *   | {kind: "frame", frame: string} | {kind: "export"}} ToWorker
 */

/**
 * After `outdated` the worker hears no frame until the next `connect`.
 * @typedef {{kind: "progress", percent: number} | {kind: "ready"} | {kind: "pong"} | {kind: "outdated"}
 *   | {kind: "frame", frame: string} | {kind: "storage", news: StorageNews}
 *   | {kind: "export", text: string | null, error?: string} | {kind: "failed", detail: string}} FromWorker
 */

/** @type {PythonRules} */
let rules;
/** @type {JournalFile} */
let file;
/** @type {JournalStorage | undefined} */
let storage;
/** @type {PythonConnection | undefined} */
let connection;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let drawing = 0;

/** @param {FromWorker} message */
function post(message) {
  self.postMessage(message);
}

/**
 * @param {number} runtimeBytes
 * @param {string} journal
 */
async function start(runtimeBytes, journal) {
  const python = await startPython(runtimeBytes, (percent) => post({ kind: "progress", percent }));
  // For the browser's console, and for the benchmarks.
  Object.assign(self, { pyodide: python.pyodide });
  rules = python.rules;
  file = new JournalFile(python.pyodide.FS);
  storage = new JournalStorage(journal, file, (news) => post({ kind: "storage", news }));
  post({ kind: "ready" });
}

function disconnect() {
  connection?.close();
  connection?.destroy();
  connection = undefined;
}

async function connect() {
  disconnect();
  await storage?.load();
  connection = rules.connect(FOLDER);
  if (connection) return;
  storage?.giveUp("newer");
  connection = rules.connect(FOLDER);
}

/**
 * As on the server, a ruling is journalled before it is acted on.
 * @param {string} frame
 */
async function receive(frame) {
  if (!connection) return;
  const answers = taken(connection.receive(frame));
  if (await storage?.save()) return send(answers);
  disconnect();
  post({ kind: "outdated" });
}

/** @param {Iterable<string> & PythonObject} list */
function taken(list) {
  const frames = [...list];
  list.destroy();
  return frames;
}

/**
 * The panel is drawn a creature at a time, from a timer, so that a frame which has arrived goes first.
 * @param {string[]} frames
 */
function send(frames) {
  for (const frame of frames) post({ kind: "frame", frame });
  clearTimeout(drawing);
  if (connection?.is_drawing) drawing = self.setTimeout(enqueue, 0, draw);
}

function draw() {
  if (connection) send(taken(connection.draw()));
}

/** @param {() => unknown} job */
function enqueue(job) {
  queue = queue.then(job).catch((error) => post({ kind: "failed", detail: String(error) }));
}

async function exportRulings() {
  if (!connection) await storage?.load();
  try {
    post({ kind: "export", text: file.pageCount > 0 ? rules.export_rulings(FOLDER) : null });
  } catch (error) {
    post({ kind: "export", text: null, error: String(error) });
  }
}

/** @param {ToWorker} message */
function handle(message) {
  switch (message.kind) {
    case "start":
      return start(message.runtimeBytes, message.journal);
    case "connect":
      return connect();
    case "frame":
      return receive(message.frame);
    case "export":
      return exportRulings();
  }
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = ({ data }) => {
  if (data.kind === "ping") {
    void storage?.retry();
    return post({ kind: "pong" });
  }
  enqueue(() => handle(data));
};

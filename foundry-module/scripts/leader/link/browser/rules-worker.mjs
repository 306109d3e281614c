/** The page's hold on the rules' worker: how far it has started, and whether it still answers. */

/** @import {FromWorker, ToWorker} from "../../../worker/rules.mjs" */
import { runtimeBytes } from "../../../client/rules-place.mjs";
import { startWorker } from "./workers.mjs";

/** Silence is counted in heartbeats that this page has handled, so a frozen or sleeping page adds none. */
const STARTING_BEATS = 90;
const LEAST_BEATS = 15;
const MOST_BEATS = 60;
/** The slowest frame, which loads the largest allowed map, takes about as long as a few starts. */
const STARTS_TO_WAIT = 6;

/** A computer too slow for even that gets twice as long after the first alarm. */
let allowance = 1;

export class RulesWorker {
  percent = 0;

  ready = false;

  #beats = 0;

  #silentBeats = 0;

  #patience = STARTING_BEATS;

  /** @type {Worker | undefined} */
  #worker;

  #hear;

  /** @type {PromiseWithResolvers<string | null> | undefined} */
  #export;

  /** @param {(message: FromWorker) => void} hear  If the worker dies or hangs, this hears `failed`. */
  constructor(hear) {
    this.#hear = hear;
    try {
      this.#worker = startWorker("rules");
    } catch (error) {
      queueMicrotask(() => this.#fail(String(error)));
      return;
    }
    this.#worker.onmessage = ({ data }) => this.#take(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(event.message || "The worker's script could not be loaded.");
    };
    // Two Foundry servers can share an origin under different route prefixes.
    const journal = `wildbond ${new URL(".", location.href).pathname}${game.world.id}`;
    this.post({ kind: "start", runtimeBytes: runtimeBytes(), journal });
  }

  /** @param {ToWorker} message */
  post(message) {
    this.#worker?.postMessage(message);
  }

  get isAnswering() {
    return this.ready && this.#silentBeats === 0;
  }

  beat() {
    this.#beats += 1;
    this.#silentBeats += 1;
    if (this.#silentBeats > this.#patience) {
      allowance = 2;
      this.#fail("The worker stopped answering.");
    } else if (this.ready) this.post({ kind: "ping" });
  }

  /** The rulings in this browser's journal, or null if it has none. */
  exportRulings() {
    this.#export = Promise.withResolvers();
    this.post({ kind: "export" });
    return this.#export.promise;
  }

  stop() {
    this.#export?.reject(new Error("The worker stopped."));
    this.#hear = () => {};
    this.#worker?.terminate();
  }

  /** @param {string} detail */
  #fail(detail) {
    const hear = this.#hear;
    this.stop();
    hear({ kind: "failed", detail });
  }

  /** @param {FromWorker} message */
  #take(message) {
    this.#silentBeats = 0;
    if (message.kind === "failed") return this.#fail(message.detail);
    if (message.kind === "export" && message.error) this.#export?.reject(new Error(message.error));
    if (message.kind === "export") this.#export?.resolve(message.text);
    if (message.kind === "progress") this.percent = Math.max(this.percent, Math.floor(message.percent));
    if (message.kind === "ready") {
      this.ready = true;
      this.percent = 99;
      this.#patience = Math.min(Math.max(STARTS_TO_WAIT * this.#beats, LEAST_BEATS), MOST_BEATS) * allowance;
    }
    this.#hear(message);
  }
}

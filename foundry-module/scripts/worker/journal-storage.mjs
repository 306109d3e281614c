/**
 * Keeps the journal's file in IndexedDB, a record for each page, so a frame costs only what it changed.
 * The record `head` names the last save, by which a tab sees that another has written since it read.
 */

/** @import {JournalFile} from "./journal-file.mjs" */
import { within } from "../core/waiting.mjs";

/**
 * @typedef {"blocked" | "full" | "cleared" | "empty" | "newer" | "saved"} StorageNews
 * @typedef {{writer: string, save: number}} Head
 */

const FORMAT = 1;
const STORE = "journal";
const PATIENCE_SECONDS = 20;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * A browser's storage can also fail by never answering.
 * @template {{}} T
 * @param {Promise<T>} work
 */
async function inTime(work) {
  const result = await within(PATIENCE_SECONDS, work);
  if (result === undefined) throw new Error("The browser's storage does not answer.");
  return result;
}

/** @param {unknown} error */
function nameOf(error) {
  return error instanceof DOMException ? error.name : "";
}

export class JournalStorage {
  #name;

  #file;

  #tell;

  #writer = crypto.getRandomValues(new Uint32Array(4)).join("-");

  #saves = 0;

  /** @type {IDBDatabase | null} */
  #database = null;

  /**
   * What was stored when the file was last read or saved. Null if nothing was.
   * @type {Head | null}
   */
  #head = null;

  /**
   * `failing` is tried again on each heartbeat. `off` never is, or it would overwrite what it never read.
   * @type {"unread" | "working" | "failing" | "retrying" | "off"}
   */
  #state = "unread";

  /**
   * @param {string} name
   * @param {JournalFile} file
   * @param {(news: StorageNews) => void} tell
   */
  constructor(name, file, tell) {
    this.#name = name;
    this.#file = file;
    this.#tell = tell;
  }

  /** Fills the file with what is stored, unless the file is as new already. */
  async load() {
    if (this.#state === "off") return;
    try {
      const { head, pages } = await inTime(this.#read());
      if (pages) this.#file.replace(pages);
      if (head) this.#head = head;
      else if (this.#state === "unread") this.#tell("empty");
      if (this.#state === "unread") this.#state = "working";
    } catch (error) {
      if (this.#state === "unread") this.giveUp(nameOf(error) === "VersionError" ? "newer" : "blocked");
    }
  }

  /**
   * Leaves what is stored alone, and goes on with an empty journal in memory.
   * @param {StorageNews} why
   */
  giveUp(why) {
    this.#state = "off";
    this.#file.replace([]);
    this.#tell(why);
  }

  /** @returns {Promise<boolean>}  False if another tab has saved meanwhile, so the file is out of date. */
  async save() {
    if (this.#state !== "working" || this.#file.changed.size === 0) return true;
    try {
      // A connection can break without a word when the site's data is cleared, so a new one is tried at once.
      return await inTime(this.#write().catch(() => this.#writeAfresh()));
    } catch (error) {
      this.#state = "failing";
      this.#tell(nameOf(error) === "QuotaExceededError" ? "full" : "blocked");
      return true;
    }
  }

  /** For the heartbeat. No frame waits for this. */
  async retry() {
    if (this.#state !== "failing") return;
    this.#state = "retrying";
    try {
      if (await inTime(this.#writeAfresh())) this.#tell("saved");
      this.#state = "working";
    } catch {
      this.#state = "failing";
    }
  }

  /** @param {IDBTransactionMode} mode */
  async #open(mode) {
    if (!this.#database) {
      const opening = indexedDB.open(this.#name, FORMAT);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      const database = (this.#database = await resultOf(opening));
      // Clearing the site's data does the first, and deleting the database asks for the second.
      database.onclose = database.onversionchange = () => {
        database.close();
        if (this.#database === database) this.#database = null;
      };
    }
    // Like the server's: a commit survives a crash, and after a power cut Foundry's facts win anyway.
    return this.#database.transaction(STORE, mode, { durability: "relaxed" }).objectStore(STORE);
  }

  /** @param {Head} head */
  #isOurs({ writer, save }) {
    return writer === this.#writer || (writer === this.#head?.writer && save === this.#head.save);
  }

  async #read() {
    const store = await this.#open("readonly");
    /** @type {Head | undefined} */
    const head = await resultOf(store.get("head"));
    if (!head || this.#isOurs(head)) return { head };
    /** @type {Uint8Array[]} */
    const pages = await resultOf(store.getAll(IDBKeyRange.bound(0, Infinity)));
    return { head, pages };
  }

  #writeAfresh() {
    this.#database?.close();
    this.#database = null;
    return this.#write();
  }

  async #write() {
    const store = await this.#open("readwrite");
    /** @type {Head | undefined} */
    const found = await resultOf(store.get("head"));
    if (found && !this.#isOurs(found)) return false;
    const wasCleared = !found && this.#head !== null;
    if (!found) this.#file.markAll();
    const head = { writer: this.#writer, save: ++this.#saves };
    const pages = this.#file.takeChanged();
    try {
      await new Promise((resolve, reject) => {
        const { transaction } = store;
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        try {
          pages.forEach((page, number) => store.put(page, number));
          store.delete(IDBKeyRange.bound(this.#file.pageCount, Infinity));
          store.put(head, "head");
          transaction.commit();
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      });
    } catch (error) {
      for (const number of pages.keys()) this.#file.changed.add(number);
      throw error;
    }
    this.#head = head;
    if (wasCleared) this.#tell("cleared");
    return true;
  }
}

/** The module's name, and how it fails. */

export const MODULE_ID = "wildbond";

/** The format of what is stored in flags. The ledger has its own. */
export const FLAG_FORMAT = 1;

/** A failure that a user should read. */
export class Refusal extends Error {
  /** @param {string} key  A whole language key. */
  constructor(key) {
    super(key);
    this.key = key;
  }
}

/** Why a command or question could not be done, for its `failed` answer. */
export class Failure extends Error {
  /**
   * @param {"gone" | "refused"} reason
   * @param {string} subject  The UUID or data path at fault.
   */
  constructor(reason, subject) {
    super(subject);
    this.reason = reason;
  }
}

/** @param {unknown} error */
export function logError(error) {
  console.error(`${MODULE_ID} |`, error);
}

/**
 * Runs tasks one after another for each key. One that fails does not stop the next.
 * @returns {<T>(key: string, task: () => Promise<T>) => Promise<T>}
 */
export function queues() {
  /** @type {Map<string, Promise<unknown>>} */
  const tails = new Map();
  return (key, task) => {
    const result = (tails.get(key) ?? Promise.resolve()).then(task);
    const forget = () => {
      if (tails.get(key) === tail) tails.delete(key);
    };
    const tail = result.then(forget, forget);
    tails.set(key, tail);
    return result;
  };
}

/**
 * Waits for a promise, but no longer than this.
 * @template T
 * @param {number} seconds
 * @param {Promise<T>} promise
 * @returns {Promise<T | undefined>}
 */
export function within(seconds, promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), seconds * 1000);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

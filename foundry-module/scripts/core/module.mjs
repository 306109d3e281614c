/** The module's name, and how it fails. */

export const MODULE_ID = "wildbond";

/** A failure that a user should read. Its `message` is its `key`. */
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

/** @type {(error: unknown) => void} */
let showError = () => {};

/** @param {(error: unknown) => void} show  Tells the user. */
export function onLoggedError(show) {
  showError = show;
}

/**
 * For a failure of which the caller tells the user in words of its own.
 * @param {unknown} error
 */
export function logQuietly(error) {
  console.error(`${MODULE_ID} |`, error);
}

/**
 * Logs a failure, and shows it to the user.
 * @param {unknown} error
 */
export function logError(error) {
  logQuietly(error);
  showError(error);
}

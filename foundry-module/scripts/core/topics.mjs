/** Tells whoever has subscribed that something has changed. */

import { logError } from "./module.mjs";

/** @typedef {"status" | "panel" | "questions" | "ledger" | "settings" | "leader"} Topic */

/** @type {Set<(topic: Topic) => void>} */
const listeners = new Set();

/**
 * Calls the listener with the topic of each change.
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

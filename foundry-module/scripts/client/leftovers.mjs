/** What "Check my setup" has made and not yet removed. A GM's tab looks for it as the page loads. */

import { ledger } from "../foundry/ledger.mjs";
import { isScratch, isScratchMessage } from "./scratch-messages.mjs";

/**
 * @template {{id: string | null}} T
 * @param {Iterable<T>} collection
 */
export function scratchIn(collection) {
  return [...collection].filter(({ id }) => isScratch(id));
}

/** @param {string} [type]  How their keys' types end. */
export function scratchKeys(type = "") {
  return Object.keys(ledger().entries).filter((key) => isScratch(key) && key.includes(`${type}:`));
}

/** In the order in which they can be deleted. */
export function scratchDocuments() {
  const messages = game.messages.filter(isScratchMessage);
  return [...scratchIn(game.combats), ...scratchIn(game.scenes), ...scratchIn(game.actors), ...messages];
}

export function hasLeftovers() {
  return scratchDocuments().length + scratchKeys().length > 0;
}

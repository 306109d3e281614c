/** A command that adds or subtracts stores its answer in the same update, so a repeat is not run again. */

import { flagPath, pack, unpack } from "./documents.mjs";

const KEPT_RECEIPTS = 30;

/**
 * @param {object} actor
 * @returns {[string, Send.Answer][]}
 */
function receiptsOn(actor) {
  const receipts = unpack(actor, "receipts");
  return Array.isArray(receipts) ? receipts.filter(Array.isArray).map(([id, answer]) => [id, answer]) : [];
}

/**
 * @param {object} actor
 * @param {string} requestId
 */
export function earlierAnswer(actor, requestId) {
  return receiptsOn(actor).find(([id]) => id === requestId)?.[1];
}

/**
 * @param {object} actor
 * @param {string} requestId
 * @param {Send.Answer} answer
 * @returns {Changes}
 */
export function receipt(actor, requestId, answer) {
  return { [flagPath("receipts")]: pack([...receiptsOn(actor), [requestId, answer]].slice(-KEPT_RECEIPTS)) };
}

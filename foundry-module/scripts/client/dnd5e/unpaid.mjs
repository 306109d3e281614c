/**
 * The Ferocity that this browser has spent and the rules have not yet taken. The standing orders lag by that
 * much, so without it a double click would use an item twice on one payment.
 */

import { ferocityOf } from "../../dnd5e/ferocity.mjs";
import { actorFor, uuidOf } from "../../dnd5e/identity.mjs";
import { findActor, flagOf } from "../../foundry/documents.mjs";
import { entriesOf, entryOf, isPaused } from "../../foundry/ledger.mjs";

/** By then the rules have taken it, or never will. */
const PAYMENT_SECONDS = 15;

/** @type {Set<{item: string, companion: string, ferocity: number}>} */
const unpaid = new Set();

/**
 * What an item costs, and whose Ferocity pays.
 * @param {string} item  A UUID.
 */
export function priceOf(item) {
  const running = entriesOf("wild-design").filter((design) => !isPaused(design));
  const prices = running.flatMap(({ companion, costs }) => costs.map((cost) => ({ ...cost, companion })));
  return prices.find((price) => price.item === item && (price.ferocity > 0 || price.most));
}

/**
 * Its Ferocity once the unpaid uses are paid.
 * @param {string} companion  A UUID.
 */
export function ferocityLeft(companion) {
  const actor = findActor(companion);
  const owed = [...unpaid].reduce((sum, use) => sum + (use.companion === companion ? use.ferocity : 0), 0);
  return Math.max(0, (actor ? ferocityOf(actor) : 0) - owed);
}

/**
 * Notes a use, unless what is left after the unpaid ones would not cover it.
 * @param {string} item  A UUID.
 * @param {number} [chosen]  Its cost, where that is variable.
 * @returns {Pick<Wire.Line, "key" | "args"> | null}  Why it cannot be used.
 */
export function reserveFerocity(item, chosen) {
  const price = priceOf(item);
  const companion = actorFor(price?.companion);
  if (!price || !companion) return null;
  const use = { item, companion: price.companion, ferocity: chosen ?? price.ferocity };
  // What the GM allows is one use, whatever it costs.
  const isFree = entryOf("leave", item) && ![...unpaid].some((earlier) => earlier.item === item);
  if (ferocityLeft(price.companion) < use.ferocity && !isFree) {
    return { key: "Warning.FerocitySpent", args: { name: companion.name, cost: use.ferocity } };
  }
  if (use.ferocity > 0) unpaid.add(use);
  setTimeout(() => unpaid.delete(use), PAYMENT_SECONDS * 1000);
  return null;
}

export function watchPayments() {
  Hooks.on("updateActor", (actor, changed) => {
    const oldest = [...unpaid].find((use) => use.companion === uuidOf(actor));
    if (oldest && flagOf(changed, "ferocity") !== undefined) unpaid.delete(oldest);
  });
}

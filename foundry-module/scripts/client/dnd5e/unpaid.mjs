/**
 * The Ferocity that this browser has spent and the rules have not yet taken. The standing orders lag by that
 * much, so without it a double click would use an item twice on one payment.
 */

import { ferocityOf } from "../../dnd5e/ferocity.mjs";
import { actorFor, uuidOf } from "../../dnd5e/identity.mjs";
import { flagOf } from "../../foundry/documents.mjs";
import { entriesOf, entryOf, isPaused } from "../../foundry/ledger.mjs";

/** By then the rules have taken it, or never will. */
const PAYMENT_SECONDS = 15;

/** @type {Set<{item: string, companion: string, ferocity: number}>} */
const unpaid = new Set();

/** @param {string} item  A UUID. */
function priceOf(item) {
  const running = entriesOf("wild-design").filter((design) => !isPaused(design));
  const prices = running.flatMap(({ companion, costs }) => costs.map((cost) => ({ ...cost, companion })));
  return prices.find((price) => price.item === item && price.ferocity > 0);
}

/**
 * Notes a use, unless what is left after the unpaid ones would not cover it.
 * @param {string} item  A UUID.
 * @returns {Pick<Wire.Line, "key" | "args"> | null}  Why it cannot be used.
 */
export function reserveFerocity(item) {
  const price = priceOf(item);
  const companion = actorFor(price?.companion);
  if (!price || !companion) return null;
  const earlier = [...unpaid].filter((use) => use.companion === price.companion);
  const left = earlier.reduce((rest, use) => rest - use.ferocity, ferocityOf(companion));
  // What the GM allows is one use, whatever it costs.
  const isFree = entryOf("leave", item) && !earlier.some((use) => use.item === item);
  if (left < price.ferocity && !isFree) {
    return { key: "Warning.FerocitySpent", args: { name: companion.name, cost: price.ferocity } };
  }
  unpaid.add(price);
  setTimeout(() => unpaid.delete(price), PAYMENT_SECONDS * 1000);
  return null;
}

export function watchPayments() {
  Hooks.on("updateActor", (actor, changed) => {
    const oldest = [...unpaid].find((use) => use.companion === uuidOf(actor));
    if (oldest && flagOf(changed, "ferocity") !== undefined) unpaid.delete(oldest);
  });
}

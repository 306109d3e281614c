/**
 * A ruling lives in the journal of whoever began it. When the lead passes to rules with another journal, a
 * card that is still open would wait for ever, so it is closed and left to the GM.
 */

import { cardOf } from "../../foundry/cards.mjs";
import { amendLedger } from "../../foundry/ledger.mjs";
import { notify } from "../../foundry/text.mjs";
import { showCard } from "../cards.mjs";

/** An open card is never far up the log. */
const MESSAGES_SEARCHED = 200;

/**
 * The cards that were open on taking the lead, and that the rules have not spoken of since.
 * @type {Set<string>}
 */
let unclaimed = new Set();
let resumed = false;

export function openCards() {
  const cards = game.messages.contents.slice(-MESSAGES_SEARCHED).flatMap((message) => cardOf(message) ?? []);
  return cards.filter(({ state }) => state === "open");
}

export function noteOpenRulings() {
  unclaimed = new Set(openCards().map(({ id }) => id));
  resumed = false;
}

/** @param {Wire.ServerMessage} message */
export async function noticeLostRulings(message) {
  if (unclaimed.size === 0) return;
  if (message.type === "show-card") unclaimed.delete(message.card.id);
  // The rules send all that was left open before they acknowledge anything new.
  if (message.type === "received") resumed = true;
  if (message.type !== "beat" || !resumed) return;
  const lost = openCards().filter(({ id }) => unclaimed.has(id));
  unclaimed.clear();
  if (lost.length === 0) return;
  // The other journal now finds a write that it does not know, so it will never take these rulings up again.
  await amendLedger(() => ({ last_write: foundry.utils.randomID() }));
  notify("warn", { key: "Browser.lostRulings" });
  /** @type {Wire.Line} */
  const line = { key: "Browser.lostRuling", args: {}, terms: {}, audience: "all" };
  for (const card of lost) {
    await showCard({ ...card, state: "failed", lines: [...card.lines, line], buttons: [], more: [] });
  }
}

/** What a card's chat message stores: shown in exports, and in a world where the module is off. */

import { escapeHtml, linesFor, text } from "../text.mjs";
import { say } from "./words.mjs";

/**
 * A card's state in a word. The usual one, done, needs none.
 * @param {Wire.Card} card
 */
export function stateWord({ state }) {
  return state === "done" ? "" : say(`UI.Card.State.${state}`);
}

/**
 * HTML with only what players may read.
 * @param {Wire.Card} card
 */
export function cardContent(card) {
  const heading = [text(card.title), stateWord(card)].filter(Boolean).join(" · ");
  const lines = linesFor(card.lines, false).map((line) => `<p>${escapeHtml(text(line))}</p>`);
  return `<p><strong>${escapeHtml(heading)}</strong></p>${lines.join("")}`;
}

/** A ruling's card, as its chat message stores it. */

import { unpack } from "./documents.mjs";
import { escapeHtml, linesFor, paragraph, say, text } from "./text.mjs";

/**
 * A card's state in a word. The usual one, done, needs none.
 * @param {Wire.Card} card
 */
export function stateWord({ state }) {
  return state === "done" ? "" : say(`UI.Card.State.${state}`);
}

/**
 * The message's content, which shows in exports and when the module is off. Only what players may read.
 * @param {Wire.Card} card
 */
export function cardContent(card) {
  const heading = [text(card.title), stateWord(card)].filter(Boolean).join(" · ");
  const lines = linesFor(card.lines, false).map((line) => paragraph(text(line)));
  return `<p><strong>${escapeHtml(heading)}</strong></p>${lines.join("")}`;
}

/**
 * A message's card. Players can write any flag on their own messages, so only a GM's counts.
 * @param {ChatMessage} message
 * @returns {Wire.Card | null}
 */
export function cardOf(message) {
  const card = message.author?.isGM ? unpack(message, "card") : undefined;
  return /** @type {Wire.Card | undefined} */ (card) ?? null;
}

/**
 * What makes a roll for this ruling the GM's alone, if its card is. A player's own roll stays in the open.
 * @param {string} ruling
 * @returns {Changes}
 */
export function secrecyOf(ruling) {
  const whisper = game.messages.get(ruling)?.whisper ?? [];
  return game.user.isGM && whisper.length ? { whisper: [...whisper] } : {};
}

/**
 * A message's card, if this user may read it.
 * @param {ChatMessage | undefined} message
 */
export function visibleCardOf(message) {
  return message?.isContentVisible ? cardOf(message) : null;
}

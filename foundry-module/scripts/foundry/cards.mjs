/** A ruling's card, as its chat message stores it. */

import { unpack } from "./documents.mjs";
import { escapeHtml, linesFor, paragraph, say, text } from "./text.mjs";

/**
 * Which of a card's `rolls` answered a request, and who rolled them.
 * @typedef {{id: string, user: string, from: number, count: number}} Kept
 */

/**
 * A card's state in a word. The usual one, done, needs none.
 * @param {Wire.Card} card
 */
export function stateWord({ state }) {
  return state === "done" ? "" : say(`UI.Card.State.${state}`);
}

/**
 * What a card says first: the deed, and then any result. It is empty where the title leads.
 * @param {Wire.Card} card
 * @param {boolean} gm
 */
export function headlineOf({ look }, gm) {
  const lines = (!gm && look?.players_headline) || look?.headline || [];
  return lines.map((line) => text(line).replace(/\.$/, ""));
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
 * Players can write any flag on their own messages, so only a GM's counts.
 * @param {ChatMessage | undefined} message
 * @param {string} key
 */
function trustedFlag(message, key) {
  return message?.author?.isGM ? unpack(message, key) : undefined;
}

/**
 * @param {ChatMessage} message
 * @returns {Wire.Card | null}
 */
export function cardOf(message) {
  return /** @type {Wire.Card | undefined} */ (trustedFlag(message, "card")) ?? null;
}

/**
 * The throws on a card's message, oldest first.
 * @param {ChatMessage | undefined} message
 */
export function throwsOn(message) {
  return /** @type {Kept[] | undefined} */ (trustedFlag(message, "dice")) ?? [];
}

/**
 * A message's card, if this user may read it.
 * @param {ChatMessage | undefined} message
 */
export function visibleCardOf(message) {
  return message?.isContentVisible ? cardOf(message) : null;
}

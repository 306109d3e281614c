/** A ruling's card, drawn for this user in place of what its chat message stores. */

import { actorFor, linesFor, questions, say, stateWord, text, visibleCardOf } from "../client/index.mjs";
import { buttonRow, rowsByStep } from "./buttons.mjs";
import { fold, h, icon } from "./dom.mjs";
import { approvalAmong, decision } from "./drafts.mjs";
import { livePart } from "./live.mjs";
import { questionBlock } from "./question.mjs";

/**
 * The lines that are meant for this user. Those that players do not get are marked.
 * @param {Wire.Line[]} lines
 */
export function lineList(lines) {
  const marked = {
    role: "img",
    "aria-label": say("UI.Card.gmOnly"),
    "data-tooltip-text": say("UI.Card.gmOnly"),
  };
  const items = linesFor(lines, game.user.isGM).map((line) =>
    h(
      "li",
      { "data-line": line.key },
      line.audience === "gm" && h("span.wildbond-secret", marked, icon("eye-slash")),
      text(line),
    ),
  );
  return items.length > 0 && h("ul.wildbond-lines", {}, items);
}

/**
 * A question away from its card. A choice brings the card's lines along, as they say what it is about.
 * @param {import("../client/state.mjs").OpenQuestion} question
 */
export function questionInContext(question) {
  const block = questionBlock(question);
  const card = question.body.type === "choose" && visibleCardOf(game.messages.get(question.ruling));
  const lines = card && lineList(card.lines);
  if (lines) block.prepend(lines);
  return block;
}

/** @param {Wire.Card} card */
export function cardHeading(card) {
  const state = stateWord(card);
  return [
    h("strong", {}, text(card.title)),
    state && h("span.wildbond-tag", { "data-state": card.state }, state),
  ];
}

/** @param {Wire.Card} card */
export function concernsUser(card) {
  return game.user.isGM || Boolean(actorFor(card.actor)?.isOwner);
}

/** @param {Wire.Card} card */
export function cardButtons(card) {
  if (!concernsUser(card)) return [];
  if (approvalAmong(card.buttons)) return decision(card.buttons);
  const more = rowsByStep(card.more);
  return [buttonRow(card.buttons), more && fold(say("UI.Card.more"), more)];
}

/** @param {Wire.Card} card */
function liveCard(card) {
  const open = () => questions().filter(({ ruling }) => ruling === card.id);
  let asking = false;
  const draw = () => {
    asking = open().length > 0;
    return [
      h("header", { "data-state": card.state }, cardHeading(card)),
      lineList(card.lines),
      ...open().map(questionBlock),
      ...cardButtons(card),
    ];
  };
  // Any other change to a card updates its message, which Foundry then renders again.
  const isStale = () => {
    const stale = asking || open().length > 0;
    if (stale) stayAtBottom(part);
    return stale || Boolean(approvalAmong(card.buttons));
  };
  const shown = () => stayAtBottom(part);
  const part = livePart("wildbond-card", draw, { isStale, shown });
  part.dataset.key = card.id;
  return part;
}

/**
 * Foundry scrolls for a new message only, so a card that grows would push its buttons out of view.
 * @param {HTMLElement} part
 */
function stayAtBottom(part) {
  const chat = /** @type {ScrollingLog | undefined} */ (/** @type {unknown} */ (ui.chat));
  const log = [chat, chat?.popout].find((each) => each?.element?.contains(part));
  if (log?.isAtBottom) queueMicrotask(() => log.scrollBottom());
}

export function registerChat() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const card = visibleCardOf(message);
    if (card) html.querySelector(".message-content")?.replaceChildren(liveCard(card));
  });
}

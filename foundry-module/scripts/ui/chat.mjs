/** A ruling's card, drawn for this user in place of what its chat message stores. */

import { actorFor, linesFor, questions, say, text, viewOf } from "../client/index.mjs";
import { headlineOf, stateWord, visibleCardOf } from "../foundry/cards.mjs";
import { ferocityActions } from "./actions.mjs";
import { buttonRow, iconOffer, rowsByStep } from "./buttons.mjs";
import { diceRow } from "./card-dice.mjs";
import { fold, h, icon } from "./dom.mjs";
import { approvalAmong, decision } from "./drafts.mjs";
import { livePart } from "./live.mjs";
import { ferocityMeter } from "./meter.mjs";
import { questionBlock } from "./question.mjs";

/** @import { Child } from "./dom.mjs" */

/** A headline with more letters than this is set smaller. */
const LONG_HEADLINE = 60;

/** Each mood has a sign of its own, so that none is told by colour alone. */
const SIGNS = {
  plain: "",
  calm: "leaf",
  edge: "triangle-exclamation",
  rampage: "fire",
  good: "star",
  harm: "heart-crack",
  refused: "ban",
  failed: "circle-xmark",
  undone: "rotate-left",
  overruled: "rotate-left",
};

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

/**
 * The buttons that stand in view, and those under the menu.
 * @param {Wire.Card} card
 */
function sortedButtons(card) {
  if (!concernsUser(card)) return { inView: [], more: [] };
  const spare = card.buttons.filter(({ label }) => card.look?.spare.includes(label.key));
  // One that changes a roll joins that roll's row, so the rows stay in the order of play.
  const ofSteps = spare.filter(({ intent }) => "step" in intent);
  const more = [...spare.filter((offer) => !ofSteps.includes(offer)), ...card.more, ...ofSteps];
  return { inView: card.buttons.filter((offer) => !spare.includes(offer)), more };
}

/**
 * @param {string} name
 * @param {...Child} children
 */
function menu(name, ...children) {
  const opener = h("summary", { "data-tooltip-text": name }, icon("ellipsis"), name);
  return h("details.wildbond-menu", {}, opener, children);
}

/** @param {Wire.Card} card */
export function cardButtons(card) {
  const { inView, more } = sortedButtons(card);
  if (approvalAmong(inView)) return decision(inView);
  const [row, rows] = [buttonRow(inView), rowsByStep(more)];
  return [(row || rows) && h("div.wildbond-overrides", {}, row, rows && menu(say("UI.Card.more"), rows))];
}

/** @param {Wire.Card} card */
function moodOf({ state, look }) {
  return state === "open" || state === "done" ? (look?.tone ?? "plain") : state;
}

/**
 * @param {Wire.Card} card
 * @param {keyof typeof SIGNS} mood
 */
function moodWord(card, mood) {
  if (mood === "calm" || mood === "edge" || mood === "rampage") return say(`UI.Card.Tone.${mood}`);
  return card.state === "open" ? "" : stateWord(card);
}

/**
 * The mood, the title and the headline. A title that only repeats the speaker is left out.
 * @param {Wire.Card} card
 * @param {string} speaker
 */
function banner(card, speaker) {
  const [mood, title] = [moodOf(card), text(card.title)];
  const [deed, result] = headlineOf(card, game.user.isGM);
  const small = [
    moodWord(card, mood) && h("b", {}, icon(SIGNS[mood]), moodWord(card, mood)),
    deed && title !== speaker && h("span", {}, title),
    card.state === "open" && h("span", {}, stateWord(card)),
  ].filter(Boolean);
  const sign = !moodWord(card, mood) && SIGNS[mood] && icon(SIGNS[mood]);
  const outcome = result ? [`${deed}: `, h("strong", {}, result)] : [deed ?? title];
  return h(
    "div.wildbond-banner",
    {},
    small.length > 0 && h("p.wildbond-mood", {}, small),
    h("p.wildbond-deed", { "data-long": (deed ?? title).length > LONG_HEADLINE }, sign, outcome),
  );
}

/**
 * @param {Wire.Card} card
 * @param {null} [field]  Null leaves the number out.
 */
function meterOn({ look, state }, field) {
  if (!look?.meter || state === "undone" || state === "overruled") return false;
  return ferocityMeter(look.meter.value, { ...look.meter, name: look.speaker?.name, field });
}

/**
 * Whether this is a companion's turn in the round that is being played.
 * @param {Wire.Card} card
 */
function isThisRound({ look, state }) {
  const { combat, round } = look?.meter ?? {};
  return state === "done" && Boolean(combat) && game.combats.get(combat ?? "")?.round === round;
}

/** @param {Wire.Card} card */
function spending(card) {
  return isThisRound(card) && moodOf(card) !== "rampage" && ferocityActions(viewOf(card.actor ?? undefined));
}

/**
 * @param {Wire.Card} card
 * @param {ChatMessage} message
 * @returns {Child[]}
 */
function fullCard(card, message) {
  const { look, state } = card;
  const isVoid = state === "undone" || state === "overruled";
  const leading = headlineOf(card, game.user.isGM);
  const readable = linesFor(card.lines, game.user.isGM);
  const repeats = leading.map((part) => readable.find((line) => text(line).replace(/[.:]$/, "") === part));
  const lines = readable.filter((line) => !repeats.includes(line));
  const folded = lines.filter(({ key }) => isVoid || look?.folded.includes(key));
  const working = [lineList(folded), isVoid && diceRow(card, message)].filter(Boolean);
  return [
    banner(card, message.alias),
    meterOn(card),
    lineList(lines.filter((line) => !folded.includes(line))),
    !isVoid && diceRow(card, message),
    working.length > 0 && fold(say("UI.Card.working"), working),
    ...questions()
      .filter(({ ruling }) => ruling === card.id)
      .map(questionBlock),
    spending(card),
    ...cardButtons(card),
  ];
}

/**
 * One line, in place of the message's header. All else is under its menu.
 * @param {Wire.Card} card
 * @param {ChatMessage} message
 * @returns {Child[]}
 */
function slimCard(card, message) {
  const { inView, more } = sortedButtons(card);
  const [mood, portrait] = [moodOf(card), message.speakerActor?.img];
  const word = moodWord(card, mood);
  const sign = { role: "img", "aria-label": word, "data-tooltip-text": word };
  const [said = say("UI.Card.rolling")] = headlineOf(card, game.user.isGM);
  const rows = rowsByStep(more);
  return [
    h(
      "div.wildbond-slim",
      {},
      portrait && h("img", { src: portrait, alt: "" }),
      !said.includes(message.alias) && h("strong", { "data-tooltip-text": message.alias }, message.alias),
      h("span.wildbond-said", {}, said),
      word && h("span.wildbond-sign", sign, icon(SIGNS[mood])),
      meterOn(card, null),
      inView.map((offer) => iconOffer(offer, "rotate-left")),
    ),
    menu(
      rows ? say("UI.Card.more") : say("UI.Card.working"),
      h("p.wildbond-mood", {}, cardHeading(card)),
      lineList(card.lines),
      diceRow(card, message),
      rows,
    ),
    spending(card),
  ];
}

/**
 * Any change to the card itself updates its message, which Foundry then renders again.
 * @param {Wire.Card} card
 * @param {ChatMessage} message
 */
function liveCard(card, message) {
  const draw = () => (card.look?.slim ? slimCard : fullCard)(card, message);
  const isLive = () => card.state === "open" || isThisRound(card) || Boolean(approvalAmong(card.buttons));
  const wasLive = isLive();
  const isStale = () => {
    if (wasLive) stayAtBottom(part);
    return wasLive;
  };
  const part = livePart("wildbond-card", draw, { isLive, isStale, shown: () => stayAtBottom(part) });
  part.addEventListener("toggle", showUnfolded, { capture: true });
  Object.assign(part.dataset, { key: card.id, mood: moodOf(card) });
  return part;
}

/** @param {Event} event */
function showUnfolded({ target }) {
  const folder = /** @type {HTMLDetailsElement} */ (target);
  if (folder.open) folder.scrollIntoView({ block: "nearest" });
}

/**
 * Foundry scrolls for a new message only, so a card that grows would push its buttons out of view.
 * Scrolling at once would force a layout of the whole log. A new ResizeObserver is called when the browser
 * has done its own.
 * @param {HTMLElement} part
 */
function stayAtBottom(part) {
  const chat = /** @type {ScrollingLog | undefined} */ (/** @type {unknown} */ (ui.chat));
  const log = [chat, chat?.popout].find((each) => each?.element?.contains(part));
  if (!log?.element || !log.isAtBottom) return;
  new ResizeObserver((_, observer) => {
    observer.disconnect();
    log.scrollBottom();
  }).observe(log.element);
}

export function registerChat() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const card = visibleCardOf(message);
    if (!card) return;
    html.classList.toggle("wildbond-slim-message", Boolean(card.look?.slim));
    html.querySelector(".message-content")?.replaceChildren(liveCard(card, message));
  });
}

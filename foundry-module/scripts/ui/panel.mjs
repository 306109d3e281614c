/** The main window: open questions, every creature, and the latest rulings. */

import { ownActorFor, panelView, questions, say, status, text, visibleCardOf } from "../client/index.mjs";
import { headlineOf } from "../foundry/cards.mjs";
import { idOf } from "../foundry/documents.mjs";
import { cardButtons, cardHeading, concernsUser, lineList, questionInContext } from "./chat.mjs";
import { CreatureScreen, creatureRow, draftBlocks, editStored, pauseSwitch } from "./creature.mjs";
import { button, fold, h } from "./dom.mjs";
import { editHouseRules, openGallery } from "./forms/open.mjs";
import { linkCure, linkLight } from "./link-status.mjs";
import { PANEL_ID, openSetup } from "./windows.mjs";

const RECENT_RULINGS = 8;

export class Panel extends CreatureScreen {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: PANEL_ID,
    window: { title: "WILDBOND.UI.Panel.title", resizable: true },
    position: { width: 500, top: 40, left: 110 },
  };

  /** @override */
  body() {
    const { creatures, notices, paused } = panelView();
    const { live } = status();
    const { isGM } = game.user;
    const inPlayFirst = creatures.toSorted((a, b) => Number(b.present) - Number(a.present));
    const rulings = recentCards().map(rulingRow);
    return [
      h("div.wildbond-bar", {}, linkLight(), isGM && live && pauseSwitch("UI.Panel.pause", paused, null)),
      !live && linkCure(),
      part("UI.Panel.questions", questions().map(questionInContext)),
      part("UI.Panel.notices", [...notices, ...creatures.flatMap(lostActions)].map(noticeRow)),
      part("UI.Panel.drafts", draftBlocks()),
      creatures.length > 0 && h("div.wildbond-creatures", {}, inPlayFirst.map((view) => creatureRow(view))),
      live && creatures.length === 0 && h("p.hint", {}, say("UI.Panel.empty")),
      rulings.length > 0 && fold(say("UI.Panel.rulings"), h("div.wildbond-rulings", {}, rulings)),
    ];
  }

  /** @override */
  footer() {
    const { isGM } = game.user;
    return [
      button(say("UI.Gallery.open"), () => openGallery()),
      isGM && button(say("UI.HouseRules.title"), editHouseRules),
      isGM && button(say("UI.Panel.setup"), openSetup),
    ];
  }
}

/**
 * @param {string} key
 * @param {HTMLElement[]} rows
 */
function part(key, rows) {
  return rows.length > 0 && h("fieldset", { "data-key": key }, h("legend", {}, say(key)), rows);
}

/**
 * The facts hold no list of items, so the rules cannot see that one is gone.
 * @param {Wire.CreatureView} view
 * @returns {Wire.Notice[]}
 */
function lostActions({ key, name, actions }) {
  const lost = actions.filter(({ user, item }) => ownActorFor(user)?.items.has(idOf(item)) === false);
  return lost.map(({ user, cost }) => {
    const args = { name, cost, user: ownActorFor(user)?.name ?? "" };
    return { text: { key: "UI.Action.lost", args, terms: {}, audience: "all" }, scene: null, design: key };
  });
}

/** @param {Wire.Notice} notice */
function noticeRow({ text: line, scene, design }) {
  const openScene = () => game.scenes.get(scene ?? "")?.sheet?.render(true);
  return h(
    "div.wildbond-entry",
    {},
    h("p", {}, text(line)),
    h(
      "div.wildbond-buttons",
      {},
      design && button(say("UI.Panel.mendDesign"), () => editStored(design)),
      scene && button(say("UI.Panel.mendScene"), openScene),
    ),
  );
}

function recentCards() {
  const cards = [];
  for (const message of game.messages.contents.toReversed()) {
    const card = visibleCardOf(message);
    if (card && concernsUser(card)) cards.push(card);
    if (cards.length === RECENT_RULINGS) break;
  }
  return cards;
}

/** @param {Wire.Card} card */
function rulingRow(card) {
  const gist = headlineOf(card, game.user.isGM).filter(Boolean).join(": ");
  const heading = [...cardHeading(card), h("span.wildbond-gist", {}, gist)];
  const row = fold(heading, h("div.wildbond-card", {}, lineList(card.lines), cardButtons(card)));
  row.dataset.key = card.id;
  return row;
}

function refresh() {
  void foundry.applications.instances.get(PANEL_ID)?.render();
}

Hooks.on("createChatMessage", refresh);
Hooks.on("updateChatMessage", refresh);
Hooks.on("deleteChatMessage", refresh);

/** What the leading tab shows each user: the orders, and their part of the outlook and the questions. */

import { tellAll, tellUser } from "../client/relay.mjs";
import { EMPTY_VIEW, isLeading } from "../client/state.mjs";
import { linesFor } from "../foundry/text.mjs";
import { clocks, questionsFor } from "./open-questions.mjs";

let { orders, outlook } = EMPTY_VIEW;
let edition = "";

/**
 * @template {Wire.CreatureView | Wire.DraftView} T
 * @param {T[]} rows
 * @param {string} userId
 * @returns {T[]}
 */
function ownRows(rows, userId) {
  return rows
    .filter((row) => row.owners.includes(userId))
    .map((row) => ({
      ...row,
      lines: linesFor(row.lines, false),
      buttons: row.buttons.filter((button) => !button.gm_only),
    }));
}

/**
 * @param {string} userId
 * @returns {Wire.Outlook}
 */
function playerOutlook(userId) {
  const creatures = ownRows(outlook.creatures, userId).map((row) =>
    row.forecast?.prey?.secret ? { ...row, forecast: { ...row.forecast, prey: null } } : row,
  );
  return { ...outlook, creatures, drafts: ownRows(outlook.drafts, userId), notices: [] };
}

/** @param {User} user */
export function showViewTo(user) {
  const userId = user.id ?? "";
  const view = {
    orders,
    outlook: user.isGM ? outlook : playerOutlook(userId),
    questions: questionsFor(user),
  };
  tellUser(userId, { kind: "view", edition, view });
}

/** @param {{orders?: typeof orders, outlook?: Wire.Outlook}} [news] */
export function publish(news = {}) {
  if (!isLeading()) return;
  orders = news.orders ?? orders;
  outlook = news.outlook ?? outlook;
  edition = foundry.utils.randomID();
  game.users.filter((user) => user.active).forEach(showViewTo);
}

export function passOnBeat() {
  tellAll({ kind: "beat", edition, clocks: clocks() });
}

export function stopBeat() {
  tellAll({ kind: "stopped", edition });
}

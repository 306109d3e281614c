/** What the leading tab shows each user: the orders, and their part of the panel view and the questions. */

/** @import {OfferedRoll, OpenQuestion} from "../client/state.mjs" */
import { tellAll, tellUser } from "../client/relay.mjs";
import { EMPTY_VIEW, isLeading } from "../client/state.mjs";
import { mayActFor } from "../dnd5e/identity.mjs";
import { linesFor } from "../foundry/text.mjs";

let { orders, outlook: panel } = EMPTY_VIEW;
let edition = "";

/**
 * A question that waits for a person.
 * @typedef {object} Waiting
 * @property {Wire.Request} request
 * @property {OpenQuestion["body"]} body
 * @property {string | null} asked
 * @property {number | null} secondsLeft
 * @property {(answer: Send.Answer | null | Promise<Send.Answer>) => void} resolve
 */

/** @type {Map<string, Waiting>} */
export const waiting = new Map();

/**
 * The rolls that a player's tab is to make. `end` takes whether the question still stands.
 * @typedef {{roll: OfferedRoll, player: User, claim(tab: string): void, end(stands: boolean): void}} Offer
 * @type {Map<string, Offer>}
 */
export const offers = new Map();

/** @param {Waiting} question */
function wholeSecondsLeft({ secondsLeft }) {
  return secondsLeft === null ? null : Math.ceil(secondsLeft);
}

/**
 * @param {User} user
 * @returns {OpenQuestion[]}
 */
function questionsFor(user) {
  const theirs = [...waiting.values()].filter(({ body }) => mayActFor(user, body.actor));
  return theirs.map((question) => {
    const { request, body, asked } = question;
    const mine = asked ? asked === user.id : user.isGM;
    const secondsLeft = wholeSecondsLeft(question);
    return { id: request.id, ruling: request.ruling, body, asked, mine, secondsLeft };
  });
}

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
function panelViewFor(userId) {
  const creatures = ownRows(panel.creatures, userId).map((row) =>
    row.forecast?.prey?.secret ? { ...row, forecast: { ...row.forecast, prey: null } } : row,
  );
  return { ...panel, creatures, drafts: ownRows(panel.drafts, userId), notices: [] };
}

/** @param {User} user */
function signsFor(user) {
  const known = panel.creatures.filter(({ secret }) => user.isGM || !secret);
  return known.flatMap(({ actor, token, mark }) => (token ? [{ actor, token, mark }] : []));
}

/** @param {User} user */
export function showViewTo(user) {
  const userId = user.id ?? "";
  const view = { orders, outlook: user.isGM ? panel : panelViewFor(userId), questions: questionsFor(user) };
  const rolls = [...offers.values()].filter(({ player }) => player === user).map(({ roll }) => roll);
  tellUser(userId, { kind: "view", edition, view: { ...view, rolls, signs: signsFor(user) } });
}

/** @param {{orders?: typeof orders, outlook?: Wire.Outlook}} [news] */
export function publish(news = {}) {
  if (!isLeading()) return;
  orders = news.orders ?? orders;
  panel = news.outlook ?? panel;
  edition = foundry.utils.randomID();
  game.users.filter((user) => user.active).forEach(showViewTo);
}

export function passOnBeat() {
  const clocks = Object.fromEntries([...waiting].map(([id, question]) => [id, wholeSecondsLeft(question)]));
  tellAll({ kind: "beat", edition, clocks });
}

export function stopBeat() {
  tellAll({ kind: "stopped", edition });
}

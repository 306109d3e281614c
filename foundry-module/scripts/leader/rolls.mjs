/** The leading tab has a creature's player make its rolls that need no click, or makes them itself. */

/** @import {OfferedRoll} from "../client/state.mjs" */
import { postRolls, rollInChat, throwDice } from "../client/dice.mjs";
import { answerInChat, rollAsked } from "../client/questions.mjs";
import { needActorFor } from "../dnd5e/identity.mjs";
import { secrecyOf } from "../foundry/cards.mjs";
import { confirmWrite } from "../foundry/documents.mjs";
import { answerOnCard, isWhispered, keepRoll } from "./cards.mjs";
import { offers, showViewTo } from "./views.mjs";

/** A tab that is asleep must not hold up the fight. One that has claimed a roll may throw real dice. */
const SECONDS_TO_CLAIM = 3;

/**
 * Resolves once the player's tab has rolled, or it is clear that it will not.
 * @param {string} id
 * @param {OfferedRoll["body"]} body
 * @param {User} player
 * @param {number} seconds  How long a tab has, once it has claimed the roll.
 * @returns {Promise<boolean>}  False if the question was withdrawn.
 */
export function offerRoll(id, body, player, seconds) {
  return new Promise((resolve) => {
    let timer = setTimeout(() => end(true), SECONDS_TO_CLAIM * 1000);
    /** @param {boolean} stands */
    function end(stands) {
      clearTimeout(timer);
      offers.delete(id);
      if (player.active) showViewTo(player);
      resolve(stands);
    }
    /** @param {string} tab */
    function claim(tab) {
      if (roll.tab !== null) return;
      roll.tab = tab;
      clearTimeout(timer);
      timer = setTimeout(() => end(true), seconds * 1000);
      showViewTo(player);
    }
    /** @type {OfferedRoll} */
    const roll = { id, body, tab: null };
    offers.set(id, { roll, player, claim, end });
    showViewTo(player);
  });
}

/**
 * @param {Wire.Request} request
 * @param {Wire.RollDice} dice
 */
async function rollOnCard(request, dice) {
  const actor = needActorFor(dice.actor);
  const thrown = await throwDice(actor, dice);
  if (!isWhispered(request.ruling)) return keepRoll(request, thrown.rolls[0], thrown.answer);
  await postRolls(request.id, actor, thrown, secrecyOf(request.ruling));
}

/**
 * @param {Wire.Request} request
 * @param {Exclude<Wire.Question, Wire.Choose>} body
 * @returns {Promise<Send.Answer>}
 */
export async function rollUnasked(request, body) {
  const secrecy = secrecyOf(request.ruling);
  if ("prompt" in body) await rollAsked(request.id, body, { secrecy });
  else if (body.type === "roll-dice") await rollOnCard(request, body);
  else await rollInChat(request.id, body, secrecy);
  const answer = answerOnCard(request) ?? answerInChat(request.id, body);
  confirmWrite(answer, body.type);
  return answer;
}

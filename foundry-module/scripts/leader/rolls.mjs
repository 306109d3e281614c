/** The leading tab has a player make a roll, or makes it itself, and puts the dice on the ruling's card. */

/** @import {RollQuestion} from "../client/rolling.mjs" */
/** @import {OfferedRoll} from "../client/state.mjs" */
import { receiptFor, roll } from "../client/rolling.mjs";
import { isObject } from "../core/conform.mjs";
import { Failure } from "../core/module.mjs";
import { fits } from "../core/shapes.mjs";
import { within } from "../core/waiting.mjs";
import { mayActFor } from "../dnd5e/identity.mjs";
import { attackResult, d20Result } from "../dnd5e/rollers.mjs";
import { confirmWrite } from "../foundry/documents.mjs";
import { houseRules } from "../foundry/ledger.mjs";
import { answerOnCard, keepRolls } from "./cards.mjs";
import { offers, showViewTo } from "./views.mjs";

/** @typedef {{rolls: AnyRoll[], answer: Send.Rolled, user: User}} Counted */

/** A tab that is asleep must not hold up the fight. One that has claimed a roll may throw real dice. */
const SECONDS_TO_CLAIM = 3;
/** Dice So Nice throws nothing while its tab is hidden, so it may never say that the dice have landed. */
const SECONDS_TO_LAND = 5;

/**
 * Whether a roll that needs no click is made by the actor's player, should one be online.
 * @param {OfferedRoll["body"]} body
 */
export function isForItsPlayer(body) {
  return !houseRules().gm_rolls && !(body.type === "roll-dice" && body.purpose === "direction");
}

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
      if (offered.tab !== null) return;
      offered.tab = tab;
      clearTimeout(timer);
      timer = setTimeout(() => end(true), seconds * 1000);
      showViewTo(player);
    }
    /** @type {OfferedRoll} */
    const offered = { id, body, tab: null };
    offers.set(id, { roll: offered, player, claim, end });
    showViewTo(player);
  });
}

/**
 * What of the answer everyone can read off the dice.
 * @param {AnyRoll} first
 * @param {RollQuestion} body
 */
function shownOn(first, body) {
  if (body.type === "roll-damage") return {};
  if (body.type === "roll-dice") return { total: Math.floor(first.total ?? NaN) };
  return body.type === "roll-attack" ? attackResult(first) : d20Result(first);
}

/**
 * @param {Record<string, unknown> | undefined} thrown
 * @param {RollQuestion} body
 * @param {User} user
 * @returns {Counted | undefined}  Undefined unless it holds dice that have been rolled.
 */
function read(thrown, body, user) {
  if (!Array.isArray(thrown?.rolls) || !isObject(thrown.known)) return undefined;
  try {
    const rolls = thrown.rolls.map((json) => Roll.fromJSON(json));
    const shown = shownOn(rolls[0], body);
    const answer = /** @type {Send.Rolled} */ ({ ...thrown.known, ...shown, type: "rolled" });
    const isRolled = rolls.length > 0 && rolls.every(({ total }) => Number.isFinite(total));
    return isRolled && fits("Rolled", answer) ? { rolls, answer, user } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The roll that a user has handed in for this request, if it was theirs to make.
 * @param {string} id
 * @param {Wire.Question} body
 */
export function handedIn(id, body) {
  if (body.type === "choose") return undefined;
  const actor = "prompt" in body || isForItsPlayer(body) ? body.actor : null;
  const rollers = game.users.filter((user) => mayActFor(user, actor));
  return rollers.map((user) => read(receiptFor(user, id), body, user)).find(Boolean);
}

/**
 * Puts dice on the card. The rules hear of them once they have landed, so nothing gives the result away.
 * @param {Wire.Request} request
 * @param {Counted} counted
 * @returns {Promise<Send.Answer>}
 */
export async function land(request, counted) {
  await keepRolls(request, counted);
  const answer = answerOnCard(request);
  confirmWrite(answer, request.body.type);
  // Its settings may have it throw nothing, and then it would never say that the dice have landed.
  if (game.dice3d && "_dice3danimating" in (game.messages.get(request.ruling) ?? {})) {
    await within(SECONDS_TO_LAND, game.dice3d.waitFor3DAnimationByMessageID(request.ruling));
  }
  return answer;
}

/**
 * @param {Wire.Request} request
 * @param {RollQuestion} body
 */
export async function rollUnasked(request, body) {
  const thrown = await roll(body);
  const counted = handedIn(request.id, body) ?? read(thrown, body, game.user);
  if (thrown && !counted) throw new Failure("refused", "The roll's result is not one that Wildbond can use.");
  confirmWrite(counted, body.type);
  return land(request, counted);
}

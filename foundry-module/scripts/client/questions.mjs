/**
 * How a user, in any tab, answers a question. A roll is kept in chat under its request's id, and the first
 * one there counts.
 */

/** @import {OpenQuestion} from "./state.mjs" */
import { fitsAmong, isObject } from "../core/conform.mjs";
import { mayActFor, needActorFor } from "../dnd5e/identity.mjs";
import { attackResult, d20Result, rollTest } from "../dnd5e/rollers.mjs";
import { secrecyOf } from "../foundry/cards.mjs";
import { flagPath, pack, unpack } from "../foundry/documents.mjs";
import { houseRules } from "../foundry/ledger.mjs";
import { ROLL_SHAPES } from "../generated/vocabulary.mjs";
import { callLeader, refusal } from "./intents.mjs";
import { currentView } from "./state.mjs";

/**
 * The flag for a roll's message: the request that it answers, and what of the answer its dice do not show.
 * @param {string} request
 * @param {Partial<Send.Rolled>} [known]
 * @returns {Changes}
 */
export function rollMark(request, known = {}) {
  return { [flagPath("roll")]: pack({ request, known }) };
}

/** @param {ChatMessage} message */
function markOn(message) {
  const mark = unpack(message, "roll");
  return isObject(mark) && isObject(mark.known) ? { request: String(mark.request), known: mark.known } : null;
}

/** @param {ChatMessage} message */
export function requestOf(message) {
  return markOn(message)?.request;
}

/**
 * Whether a roll that needs no click is made by the actor's player, should one be online.
 * @param {Wire.RollDice | Wire.RollAttack | Wire.RollDamage} body
 */
export function isForItsPlayer(body) {
  return !houseRules().gm_rolls && !(body.type === "roll-dice" && body.purpose === "direction");
}

/**
 * What of the answer everyone can read off the dice.
 * @param {ChatMessage} message
 * @param {Wire.Question} body
 */
function shownOn({ rolls: [roll] }, body) {
  if (body.type === "roll-damage") return {};
  if (body.type === "roll-dice") return { total: Math.floor(roll.total ?? NaN) };
  return body.type === "roll-attack" ? attackResult(roll) : d20Result(roll);
}

/**
 * @param {string} id
 * @param {Wire.Question} body
 * @returns {Send.Rolled | undefined}
 */
export function answerInChat(id, body) {
  if (body.type === "choose") return undefined;
  for (const message of game.messages) {
    const mark = markOn(message);
    if (mark?.request !== id || !message.author || !message.rolls.length) continue;
    if (!mayActFor(message.author, "prompt" in body || isForItsPlayer(body) ? body.actor : null)) continue;
    const answer = /** @type {Send.Rolled} */ ({ ...mark.known, ...shownOn(message, body), type: "rolled" });
    if (fitsAmong(ROLL_SHAPES, "Rolled", answer)) return answer;
  }
}

/**
 * Rolls a check or a save on this client.
 * @param {string} id
 * @param {Wire.RollCheck | Wire.RollSave | Wire.RollDeathSave} body
 * @param {{ability?: Wire.Score, configure?: boolean, secrecy?: Changes}} [choices]
 */
export function rollAsked(id, body, { ability, configure = false, secrecy } = {}) {
  const offered = body.type === "roll-check" ? body.abilities : [];
  const chosen = offered.find((each) => each === ability) ?? offered[0];
  const mark = { ...rollMark(id, chosen ? { ability: chosen } : {}), ...secrecy };
  return rollTest(needActorFor(body.actor), body, { ability: chosen, configure, mark });
}

/**
 * `roll` rolls on this client, at once, or with `configure` through dnd5e's dialog; closing that leaves the
 * question open. `decline` is for a check.
 * @typedef {{type: "roll", ability?: Wire.Score, configure?: boolean}
 *   | {type: "decline"} | {type: "choose", option: string}} Decision
 */

/** @type {Set<string>} */
const rolling = new Set();

/**
 * The open questions that this user may answer, oldest first.
 * @returns {OpenQuestion[]}
 */
export function questions() {
  return currentView().questions;
}

/**
 * Answers a question. One that is no longer open is left alone, so a second click does no harm.
 * @param {string} requestId
 * @param {Decision} decision
 * @returns {Promise<void>}
 * @throws {import("../core/module.mjs").Refusal}
 */
export async function decide(requestId, decision) {
  const { body, ruling = "" } = questions().find((question) => question.id === requestId) ?? {};
  if (!body || rolling.has(requestId) || answerInChat(requestId, body)) return;
  if (decision.type === "roll") {
    if (body.type === "choose") throw refusal("Malformed");
    rolling.add(requestId);
    const choices = { ...decision, secrecy: secrecyOf(ruling) };
    return rollAsked(requestId, body, choices).finally(() => rolling.delete(requestId));
  }
  /** @type {Send.Chosen | Send.Declined} */
  const answer =
    decision.type === "choose" ? { type: "chosen", option: decision.option } : { type: "declined" };
  const result = await callLeader({ kind: "answer", id: requestId, answer });
  if (result.refusal) throw refusal(result.refusal);
}

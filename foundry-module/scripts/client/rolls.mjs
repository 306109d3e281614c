/** Rolls for the server. Each is kept in chat under its request's id, and the first counts. */

import { fits, isObject } from "../core/conform.mjs";
import { d20Result, rollTest } from "../dnd5e/rollers.mjs";
import { flagPath, mayActFor, needActor, pack, unpack } from "../foundry/documents.mjs";

/**
 * What a roll's message says of itself: its request, and the parts of its answer that its dice do not show.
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
 * @param {string} id
 * @param {Wire.Question} body
 * @returns {Send.Rolled | undefined}
 */
export function answerInChat(id, body) {
  if (body.type === "choose") return undefined;
  for (const message of game.messages) {
    const mark = markOn(message);
    if (mark?.request !== id || !message.author || !message.rolls.length) continue;
    const isTest = "prompt" in body;
    if (!mayActFor(message.author, isTest ? body.actor : null)) continue;
    const shown = isTest || body.type === "roll-attack" ? d20Result(message.rolls[0]) : {};
    const answer = /** @type {Send.Rolled} */ ({ ...mark.known, ...shown, type: "rolled" });
    if (fits("Rolled", answer)) return answer;
  }
}

/**
 * Rolls a check or a save on this client.
 * @param {string} id
 * @param {Wire.RollCheck | Wire.RollSave | Wire.RollDeathSave} body
 * @param {{ability?: Wire.Score, edge?: number, configure?: boolean}} [choices]
 */
export function rollAsked(id, body, { ability, edge = 0, configure = false } = {}) {
  const offered = body.type === "roll-check" ? body.abilities : [];
  const chosen = offered.find((each) => each === ability) ?? offered[0];
  const mark = rollMark(id, chosen ? { ability: chosen } : {});
  return rollTest(needActor(body.actor), body, { ability: chosen, edge, configure, mark });
}

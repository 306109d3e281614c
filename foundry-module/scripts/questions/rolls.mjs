/** Rolls for the server. Each is kept in chat under its request's id, and the first counts. */

import { answerOnCard, isWhispered, keepRoll } from "../cards.mjs";
import { createMessage } from "../chat.mjs";
import { fits, isObject } from "../conform.mjs";
import { d20Result, rollAttack, rollDamage, rollTest } from "../dnd5e/rollers.mjs";
import { confirmWrite, flagPath, mayActFor, needActor, pack, unpack } from "../documents.mjs";
import { escapeHtml } from "../text.mjs";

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
 * @param {string} id
 * @param {Actor} actor
 * @param {{rolls: AnyRoll[], flavor?: string, answer: Send.Rolled}} rolled
 */
function postRolls(id, actor, { rolls, flavor = "", answer }) {
  return createMessage({
    speaker: ChatMessage.implementation.getSpeaker({ actor }),
    flavor: escapeHtml(flavor),
    rolls: rolls.map((roll) => JSON.stringify(roll)),
    ...rollMark(id, answer),
  });
}

/**
 * @param {Wire.Request} request
 * @param {Actor} actor
 * @param {Wire.RollDice} dice
 */
async function rollDice(request, actor, { formula, critical }) {
  confirmWrite(Roll.validate(formula), formula);
  const unrolled = new Roll(formula, actor.getRollData());
  if (critical) unrolled.alter(2, 0);
  const roll = await unrolled.evaluate();
  /** @type {Send.Rolled} */
  const answer = { type: "rolled", total: Math.floor(roll.total) };
  const [die] = roll.dice;
  if (die?.faces === 20) answer.face = die.total;
  if (isWhispered(request.ruling)) await postRolls(request.id, actor, { rolls: [roll], answer });
  else await keepRoll(request, roll, answer);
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

/**
 * @param {Wire.Request} request
 * @param {Exclude<Wire.Question, Wire.Choose>} body
 * @returns {Promise<Send.Answer>}
 */
export async function rollUnasked(request, body) {
  const actor = needActor(body.actor);
  switch (body.type) {
    case "roll-dice":
      await rollDice(request, actor, body);
      break;
    case "roll-attack":
      await rollAttack(actor, body.activity, needActor(body.target), rollMark(request.id));
      break;
    case "roll-damage":
      await postRolls(request.id, actor, await rollDamage(actor, body));
      break;
    default:
      await rollAsked(request.id, body);
  }
  const answer = answerOnCard(request) ?? answerInChat(request.id, body);
  confirmWrite(answer, body.type);
  return answer;
}

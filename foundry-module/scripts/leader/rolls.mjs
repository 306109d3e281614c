/** The rolls that the leading tab makes without asking anyone. */

import { answerInChat, rollAsked, rollMark } from "../client/questions.mjs";
import { Failure } from "../core/module.mjs";
import { needActorFor } from "../dnd5e/identity.mjs";
import { createMessage } from "../dnd5e/messages.mjs";
import { rollAttack, rollDamage } from "../dnd5e/rollers.mjs";
import { confirmWrite } from "../foundry/documents.mjs";
import { escapeHtml } from "../foundry/text.mjs";
import { answerOnCard, isWhispered, keepRoll } from "./cards.mjs";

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

/** @param {{formula: string, total?: number}} roll */
function needFiniteTotal({ formula, total }) {
  if (!Number.isFinite(total)) throw new Failure("refused", `${formula} does not come to a number.`);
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
  needFiniteTotal(roll);
  /** @type {Send.Rolled} */
  const answer = { type: "rolled", total: Math.floor(roll.total) };
  const [die] = roll.dice;
  if (die?.faces === 20) answer.face = die.total;
  if (isWhispered(request.ruling)) await postRolls(request.id, actor, { rolls: [roll], answer });
  else await keepRoll(request, roll, answer);
}

/**
 * @param {Wire.Request} request
 * @param {Exclude<Wire.Question, Wire.Choose>} body
 * @returns {Promise<Send.Answer>}
 */
export async function rollUnasked(request, body) {
  const actor = needActorFor(body.actor);
  switch (body.type) {
    case "roll-dice":
      await rollDice(request, actor, body);
      break;
    case "roll-attack":
      await rollAttack(actor, body.activity, needActorFor(body.target), rollMark(request.id));
      break;
    case "roll-damage": {
      const rolled = await rollDamage(actor, body);
      rolled.rolls.forEach(needFiniteTotal);
      await postRolls(request.id, actor, rolled);
      break;
    }
    default:
      await rollAsked(request.id, body);
  }
  const answer = answerOnCard(request) ?? answerInChat(request.id, body);
  confirmWrite(answer, body.type);
  return answer;
}

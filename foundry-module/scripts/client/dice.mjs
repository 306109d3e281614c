/** The rolls that need no click. A player's tab makes those of their own creatures, and the GM's the rest. */

/** @import {OfferedRoll} from "./state.mjs" */
import { Failure } from "../core/module.mjs";
import { subscribe } from "../core/topics.mjs";
import { needActorFor } from "../dnd5e/identity.mjs";
import { createMessage } from "../dnd5e/messages.mjs";
import { rollAttack, rollDamage } from "../dnd5e/rollers.mjs";
import { confirmWrite, flagOf, flagPath } from "../foundry/documents.mjs";
import { escapeHtml, paragraph, say } from "../foundry/text.mjs";
import { answerInChat, rollMark } from "./questions.mjs";
import { TAB, tellLeader } from "./relay.mjs";
import { currentView } from "./state.mjs";

/** @typedef {{rolls: AnyRoll[], flavor?: string, answer: Send.Rolled}} Thrown */

/**
 * How far this tab has got with each roll that its user is offered.
 * @type {Map<string, "claimed" | "rolled">}
 */
const progress = new Map();

/** @param {{formula: string, total?: number}} roll */
function needFiniteTotal({ formula, total }) {
  if (!Number.isFinite(total)) throw new Failure("refused", `${formula} does not come to a number.`);
}

/**
 * @param {string} id
 * @param {Actor} actor
 * @param {Thrown} thrown
 * @param {Changes} [more]
 */
export function postRolls(id, actor, { rolls, flavor = "", answer }, more = {}) {
  return createMessage({
    speaker: ChatMessage.implementation.getSpeaker({ actor }),
    flavor: escapeHtml(flavor),
    rolls: rolls.map((roll) => JSON.stringify(roll)),
    ...more,
    ...rollMark(id, answer),
  });
}

/**
 * @param {Actor} actor
 * @param {Wire.RollDice} dice
 * @returns {Promise<Thrown>}
 */
export async function throwDice(actor, { purpose, formula, critical }) {
  confirmWrite(Roll.validate(formula), formula);
  const unrolled = new Roll(formula, actor.getRollData());
  if (critical) unrolled.alter(2, 0);
  const roll = await unrolled.evaluate();
  needFiniteTotal(roll);
  /** @type {Send.Rolled} */
  const answer = { type: "rolled", total: Math.floor(roll.total) };
  const [die] = roll.dice;
  if (die?.faces === 20) answer.face = die.total;
  return { rolls: [roll], flavor: say(`Roll.Dice.${purpose}`), answer };
}

/**
 * @param {string} id
 * @param {OfferedRoll["body"]} body
 * @param {Changes} [secrecy]
 */
export async function rollInChat(id, body, secrecy = {}) {
  const actor = needActorFor(body.actor);
  if (body.type === "roll-attack") {
    return rollAttack(actor, body, needActorFor(body.target), { ...rollMark(id), ...secrecy });
  }
  const thrown = await (body.type === "roll-dice" ? throwDice(actor, body) : rollDamage(actor, body));
  thrown.rolls.forEach(needFiniteTotal);
  // The card gives the number. The message is there for the leader, and for modules that show dice.
  const quiet = { content: paragraph(thrown.flavor ?? ""), [flagPath("quiet")]: true };
  await postRolls(id, actor, thrown, body.type === "roll-dice" ? quiet : secrecy);
}

/**
 * Where this tab cannot roll it, the leader tries, and it is the leader who reports a failure.
 * @param {string} id
 * @param {OfferedRoll["body"]} body
 */
async function rollOrHandBack(id, body) {
  await rollInChat(id, body).catch(() => {});
  if (!answerInChat(id, body)) tellLeader({ kind: "answer", id, answer: { type: "declined" } });
}

/** A user may have several tabs. Each claims the roll, and only the one that the leader names makes it. */
function takeOfferedRolls() {
  const offered = currentView().rolls ?? [];
  for (const id of progress.keys()) if (!offered.some((roll) => roll.id === id)) progress.delete(id);
  for (const { id, body, tab } of offered) {
    if (tab === null && !progress.has(id)) {
      progress.set(id, "claimed");
      tellLeader({ kind: "answer", id, answer: { type: "chosen", option: TAB } });
    } else if (tab === TAB && progress.get(id) !== "rolled") {
      progress.set(id, "rolled");
      void rollOrHandBack(id, body);
    }
  }
}

export function watchOfferedRolls() {
  subscribe(takeOfferedRolls);
  Hooks.on("renderChatMessageHTML", (message, html) => {
    // Foundry tells everyone of a whispered roll.
    const isSecret = flagOf(message, "roll") && !message.isContentVisible;
    if (flagOf(message, "quiet") || isSecret) html.style.display = "none";
  });
}

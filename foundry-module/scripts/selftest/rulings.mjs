/** How the checks talk to the rules server, and answer what it asks about their creatures. */

import { cardOf, decide, questions, status, subscribe, text } from "../client/index.mjs";
import { callLeader } from "../client/intents.mjs";
import { isScratchMessage } from "../client/scratch-messages.mjs";
import { logError } from "../core/module.mjs";
import { until } from "../core/waiting.mjs";
import { Verdict } from "./check.mjs";
import { scratchId } from "./scratch.mjs";

const RULING_SECONDS = 20;

function scratchCards() {
  return game.messages.filter(isScratchMessage).flatMap((message) => cardOf(message) ?? []);
}

/**
 * Waits for the card of a finished ruling that is not in the log yet.
 * @param {() => unknown} cause
 * @param {(card: Wire.Card) => boolean} isWanted
 */
export async function ruling(cause, isWanted) {
  const known = new Set(scratchCards().map(({ id }) => id));
  const find = () => scratchCards().find((it) => !known.has(it.id) && it.state !== "open" && isWanted(it));
  await cause();
  await until(RULING_SECONDS, () => find() || !status().live);
  const card = find();
  if (!card) throw new Verdict("failed", status().live ? "Check.Why.noRuling" : "Check.Why.linkLost");
  if (card.state === "done") return card;
  throw new Verdict("failed", "Check.Why.ruled", { lines: card.lines.map(text).join(" ") });
}

/**
 * Asks the rules for something, and waits until it is done. Its card gets the event's id, a scratch one.
 * @param {Send.Intent} event
 */
export function order(event) {
  const id = scratchId();
  const send = async () => {
    const { refusal } = await callLeader({ kind: "event", id, event });
    if (refusal) throw new Verdict("failed", `Refusal.${refusal}`);
  };
  return ruling(send, (card) => card.id === id);
}

function answerQuestions() {
  for (const { id, ruling: cardId, body } of questions()) {
    const message = game.messages.get(cardId);
    if (body.type !== "choose" || !message || !isScratchMessage(message)) continue;
    decide(id, { type: "choose", option: body.options[0].id }).catch(logError);
  }
}

/**
 * Where the house rules ask the GM first, tells the scratch creatures' rulings to go on.
 * @returns {() => void}  Stops.
 */
export function answerForTheGm() {
  answerQuestions();
  return subscribe(() => queueMicrotask(answerQuestions));
}

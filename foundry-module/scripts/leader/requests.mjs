/** Runs the server's cards, commands and questions, each once however often it is sent. */

import { isLeading } from "../client/state.mjs";
import { conform, fits } from "../core/shapes.mjs";
import { Failure, logError } from "../core/module.mjs";
import { ask, expectQuestion } from "./asking.mjs";
import { showCard } from "./cards.mjs";
import { isCommand, runCommand } from "./commands/commands.mjs";
import { send, sendWithFacts } from "./link/outbox.mjs";

const REMEMBERED_ANSWERS = 500;

/** Cards and commands are written in the order sent, as each reads what the last one left. */
export const writes = new foundry.utils.Semaphore(1);
/** @type {Map<string, Promise<Send.Answer | null>>} */
const answers = new Map();

/** @param {Wire.Card} card */
export function handleCard(card) {
  writes.add(async () => {
    if (!isLeading()) return;
    await showCard(card);
    if (card.state !== "open") send({ type: "shown", id: card.id });
  }).catch(logError);
}

/**
 * @param {Wire.Request} request
 * @returns {Promise<Send.Answer | null>}  Null if it was withdrawn, or this tab lost the lead first.
 */
async function perform(request) {
  const { id, body } = request;
  if (isCommand(body) && body.type !== "move") {
    return writes.add(async () => (isLeading() ? runCommand(id, body) : null));
  }
  // These take a while, so they wait for earlier writes and hold up no later ones.
  await writes.add(async () => {});
  if (!isLeading()) return null;
  return isCommand(body) ? runCommand(id, body) : ask(request, body);
}

/**
 * @param {unknown} error
 * @returns {Send.Failed}
 */
function failed(error) {
  if (error instanceof Failure) return { type: "failed", reason: error.reason, detail: error.message };
  logError(error);
  return { type: "failed", reason: "error", detail: String(error) };
}

/**
 * An answer that does not decode would never arrive, and its ruling would wait for ever. A roll must fit as
 * it is, since one that was cut down to fit would be another roll.
 * @param {Send.Answer | null} answer
 * @returns {Send.Answer | null}
 */
function sendable(answer) {
  if (!answer || (answer.type === "rolled" ? fits : conform)("Answer", answer)) return answer;
  const detail = `The result is not one that Wildbond can use: ${JSON.stringify(answer)}`;
  return { type: "failed", reason: "error", detail };
}

/** @param {Wire.Request} request */
export function handleRequest(request) {
  const { id, body } = request;
  if (!isCommand(body)) expectQuestion(id);
  const answering = answers.get(id) ?? perform(request).then(sendable).catch(failed);
  answers.set(id, answering);
  if (answers.size > REMEMBERED_ANSWERS) answers.delete(answers.keys().next().value ?? id);
  answering
    .then((answer) => {
      if (!answer) answers.delete(id);
      else sendWithFacts(body.type === "record" ? null : body, { type: "reply", id, answer });
    })
    .catch(logError);
}

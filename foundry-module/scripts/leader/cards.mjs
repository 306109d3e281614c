/** Writes a ruling's chat card, and the answers that are kept on it. */

import { queues } from "../core/module.mjs";
import { createMessage } from "../dnd5e/messages.mjs";
import { cardContent } from "../foundry/cards.mjs";
import { flagPath, pack, remove, unpack, write } from "../foundry/documents.mjs";
import { escapeHtml, text } from "../foundry/text.mjs";

const inTurn = queues();

/** @param {string} ruling */
function messageOf(ruling) {
  const message = game.messages.get(ruling);
  return message?.author?.isGM ? message : undefined;
}

/**
 * @param {string} ruling
 * @param {Changes} changes
 */
async function writeMessage(ruling, changes) {
  const message = messageOf(ruling);
  if (message) return void (await write(message, changes));
  await remove(game.messages.get(ruling));
  await createMessage({
    _id: ruling,
    speaker: { alias: text({ key: "Link.Speaker" }) },
    content: `<p>${escapeHtml(text({ key: "Roll.Rolling" }))}</p>`,
    ...changes,
  });
}

/** @param {Wire.Card} card */
export function showCard(card) {
  return inTurn(card.id, () =>
    writeMessage(card.id, {
      content: cardContent(card),
      whisper: card.private ? game.users.filter((user) => user.isGM).map((user) => user.id) : [],
      [flagPath("card")]: pack(card),
    }),
  );
}

/** @param {Wire.Request} request */
export function answerOnCard({ id, ruling }) {
  const message = messageOf(ruling);
  return /** @type {Send.Answer | undefined} */ (message && unpack(message, `answers.${id}`));
}

/**
 * Keeps a choice on its ruling's card, if that is in the log.
 * @param {Wire.Request} request
 * @param {Send.Answer} answer
 */
export function keepChoice({ id, ruling }, answer) {
  return inTurn(ruling, async () => {
    if (messageOf(ruling)) await writeMessage(ruling, { [flagPath(`answers.${id}`)]: pack(answer) });
  });
}

/** @param {string} ruling */
export function isWhispered(ruling) {
  return Boolean(messageOf(ruling)?.whisper.length);
}

/**
 * Adds dice to the ruling's card, which begins with them if it is not there yet.
 * @param {Wire.Request} request
 * @param {AnyRoll} roll
 * @param {Send.Answer} answer
 */
export function keepRoll(request, roll, answer) {
  return inTurn(request.ruling, async () => {
    if (answerOnCard(request)) return;
    const rolls = [...(messageOf(request.ruling)?.rolls ?? []), roll].map((each) => JSON.stringify(each));
    await writeMessage(request.ruling, { rolls, [flagPath(`answers.${request.id}`)]: pack(answer) });
  });
}

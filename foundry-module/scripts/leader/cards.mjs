/** Writes a ruling's chat card, and the answers that are kept on it. */

import { createMessage } from "../dnd5e/messages.mjs";
import { cardContent } from "../foundry/cards.mjs";
import { flagPath, pack, remove, unpack, write } from "../foundry/documents.mjs";
import { paragraph, say } from "../foundry/text.mjs";

/** One at a time, since each write reads what the last one left on the message. */
const writes = new foundry.utils.Semaphore(1);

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
    speaker: { alias: say("Link.Speaker") },
    content: paragraph(say("Roll.Rolling")),
    ...changes,
  });
}

/** @param {Wire.Card} card */
export function showCard(card) {
  return writes.add(() =>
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
  return writes.add(async () => {
    if (messageOf(ruling)) await writeMessage(ruling, { [flagPath(`answers.${id}`)]: pack(answer) });
  });
}

/** @param {string} ruling */
export function isWhispered(ruling) {
  return Boolean(messageOf(ruling)?.whisper.length);
}

/**
 * Adds dice to the ruling's card, creating its message if need be.
 * @param {Wire.Request} request
 * @param {AnyRoll} roll
 * @param {Send.Answer} answer
 */
export function keepRoll(request, roll, answer) {
  return writes.add(async () => {
    if (answerOnCard(request)) return;
    const rolls = [...(messageOf(request.ruling)?.rolls ?? []), roll].map((each) => JSON.stringify(each));
    await writeMessage(request.ruling, { rolls, [flagPath(`answers.${request.id}`)]: pack(answer) });
  });
}

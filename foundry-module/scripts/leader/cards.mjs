/** Writes a ruling's chat card, and the answers that are kept on it. */

import { actorFor, tokenFor } from "../dnd5e/identity.mjs";
import { createMessage } from "../dnd5e/messages.mjs";
import { cardContent, throwsOn } from "../foundry/cards.mjs";
import { flagPath, pack, remove, unpack, write } from "../foundry/documents.mjs";
import { paragraph, say } from "../foundry/text.mjs";

/** One at a time, since each write reads what the last one left on the message. */
const writes = new foundry.utils.Semaphore(1);

/**
 * The open rulings that are for the GM alone. Their dice stay so, even if the GM deletes the card.
 * @type {Set<string>}
 */
const secret = new Set();

/** @param {boolean} isPrivate */
function whisperList(isPrivate) {
  return isPrivate ? game.users.filter((user) => user.isGM).map((user) => user.id) : [];
}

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
    whisper: whisperList(secret.has(ruling)),
    ...changes,
  });
}

/**
 * dnd5e heads a message with its speaker's portrait.
 * @param {Wire.Speaker | null | undefined} speaker
 * @returns {Changes}
 */
function spokenBy(speaker) {
  const actor = actorFor(speaker?.actor);
  if (!speaker || !actor) return {};
  const token = tokenFor(speaker.actor);
  const place = { scene: token?.parent?.id ?? null, token: token?.id ?? null };
  return { speaker: { ...place, actor: actor.id, alias: speaker.name } };
}

/** @param {Wire.Card} card */
export function showCard(card) {
  if (card.private && card.state === "open") secret.add(card.id);
  else secret.delete(card.id);
  return writes.add(() =>
    writeMessage(card.id, {
      ...spokenBy(card.look?.speaker),
      content: cardContent(card),
      whisper: whisperList(card.private),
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
  return secret.has(ruling) || Boolean(messageOf(ruling)?.whisper.length);
}

/**
 * Adds dice to the ruling's card, creating its message if need be. The first that are kept for a request
 * count. They go as plain rolls, for which neither dnd5e nor another module offers to apply anything.
 * @param {Wire.Request} request
 * @param {{rolls: AnyRoll[], answer: Send.Rolled, user: User}} thrown
 */
export function keepRolls(request, { rolls, answer, user }) {
  return writes.add(async () => {
    if (answerOnCard(request)) return;
    const message = messageOf(request.ruling);
    const earlier = message?.rolls ?? [];
    const plain = rolls.map((roll) => ({ ...roll.toJSON(), class: "Roll", options: {} }));
    const kept = { id: request.id, user: user.id, from: earlier.length, count: rolls.length };
    await writeMessage(request.ruling, {
      rolls: [...earlier, ...plain].map((each) => JSON.stringify(each)),
      [flagPath("dice")]: pack([...throwsOn(message), kept]),
      [flagPath(`answers.${request.id}`)]: pack(answer),
    });
  });
}

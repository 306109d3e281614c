/** Writing to the chat log. */

import { NOTHING_TO_APPLY } from "./dnd5e/messages.mjs";
import { confirmWrite } from "./documents.mjs";

/** The name that this Foundry gives to the mode in which everyone sees a roll. */
export function publicMode() {
  return game.release.generation < 14 ? "publicroll" : "public";
}

/**
 * Creates a message that is public unless it lists whom to `whisper` to, whatever the user's chat mode.
 * @param {Changes} changes
 */
export async function createMessage(changes) {
  const data = /** @type {ChatMessage.CreateData} */ (
    foundry.utils.expandObject({ ...NOTHING_TO_APPLY, ...changes })
  );
  const mode = { [game.release.generation < 14 ? "rollMode" : "messageMode"]: publicMode() };
  const message = await ChatMessage.implementation.create(data, {
    keepId: "_id" in data,
    ...(Array.isArray(data.whisper) && data.whisper.length ? {} : mode),
  });
  confirmWrite(message, "ChatMessage");
}

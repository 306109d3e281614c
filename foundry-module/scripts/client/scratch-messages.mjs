/** Hides the self-test's chat messages from the players. Any tab may write or show them. */

import { cardOf } from "../foundry/cards.mjs";

export const SCRATCH_PREFIX = "wbCheck";

/** @param {string | null | undefined} name  An id, a UUID or a ledger key. */
export function isScratch(name) {
  return Boolean(name?.split(/[.:]/).some((id) => id.startsWith(SCRATCH_PREFIX)));
}

/** @param {ChatMessage} message */
export function isScratchMessage(message) {
  const card = cardOf(message);
  return [message.id, message.speaker.actor, card?.root, card?.actor].some(isScratch);
}

export function hideScratchMessages() {
  Hooks.on("preCreateChatMessage", (/** @type {any} */ message) => {
    if (!game.user.isGM || !isScratchMessage(message)) return;
    const whisper = game.users.filter((user) => user.isGM).map((user) => user.id);
    message.updateSource({ whisper, sound: null, flags: { "dice-so-nice": { skip: true } } });
  });
  Hooks.on("preUpdateChatMessage", (message, changed) => {
    if (isScratchMessage(message)) delete changed.whisper;
  });
  // Foundry tells everyone of a whispered roll.
  Hooks.on("renderChatMessageHTML", (message, html) => {
    if (!game.user.isGM && isScratchMessage(message)) html.style.display = "none";
  });
}

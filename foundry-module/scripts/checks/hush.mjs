/** Keeps the checks' chat messages from the players. Any GM's tab may be the one that writes them. */

/** @import {Untrusted} from "./check.mjs" */
import { isScratchMessage } from "./scratch.mjs";

export function hushScratchMessages() {
  Hooks.on("preCreateChatMessage", (/** @type {Untrusted} */ message) => {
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

/** Every tab makes the rolls that its user is offered, and keeps secret ones out of sight. */

/** @import {OfferedRoll} from "./state.mjs" */
import { subscribe } from "../core/topics.mjs";
import { throwsOn } from "../foundry/cards.mjs";
import { flagOf } from "../foundry/documents.mjs";
import { TAB, tellLeader } from "./relay.mjs";
import { isScratchMessage } from "./scratch-messages.mjs";
import { currentView } from "./state.mjs";

/**
 * How far this tab has got with each roll that its user is offered.
 * @type {Map<string, "claimed" | "rolled">}
 */
const progress = new Map();

/**
 * Where this tab cannot roll it, the leader tries, and it is the leader who reports a failure.
 * @param {string} id
 * @param {OfferedRoll["body"]} body
 */
async function rollOrHandBack(id, body) {
  const { receiptFor, rollAndHandIn } = await import("./rolling.mjs");
  await rollAndHandIn(id, body).catch(() => {});
  if (!receiptFor(game.user, id)) tellLeader({ kind: "answer", id, answer: { type: "declined" } });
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
    // Foundry tells everyone of a whispered roll. Version 1.0.0 left `roll` and `quiet` messages.
    const isSecret = !message.isContentVisible && (flagOf(message, "dice") || flagOf(message, "roll"));
    if (isSecret || flagOf(message, "quiet")) html.style.display = "none";
  });
  // Foundry rattles the dice only for a new message, and Dice So Nice has sounds of its own.
  Hooks.on("updateChatMessage", (message, changed) => {
    const isHeard = flagOf(changed, "dice") && message.isContentVisible && !isScratchMessage(message);
    if (isHeard && !game.dice3d) void foundry.audio.AudioHelper.play({ src: CONFIG.sounds.dice });
  });
  // Dice So Nice would throw the dice of the card's author, who is always a GM.
  Hooks.on("diceSoNiceRollStart", (messageId, context) => {
    const newest = throwsOn(game.messages.get(messageId ?? "")).at(-1);
    context.user = game.users.get(newest?.user ?? "") ?? context.user;
  });
}

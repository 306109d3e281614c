/** The frames that clients exchange over Foundry's socket, which names each frame's sender. */

import { isObject } from "../core/conform.mjs";
import { MODULE_ID, logError } from "../core/module.mjs";
import { isLeading } from "./state.mjs";

/**
 * What a client asks of the leading tab. Each gets a `Result` under its id.
 * @typedef {{id: string, age?: number} & ({kind: "event", event: Send.Event}
 *   | {kind: "inquiry", design: Send.Design} | {kind: "rehearse", order: Send.Direct}
 *   | {kind: "answer", answer: Send.Chosen | Send.Declined})} Call
 * @typedef {{refusal?: "NoGm" | "NoServer" | "NoAnswer" | "Malformed" | "NotYours", preview?: Wire.Preview,
 *   rehearsal?: Wire.Rehearsal}} Result
 * @typedef {Call | {kind: "hello"}} ToLeader
 */

/**
 * `edition` changes with each new set of views, so a client can tell that it missed one, and ask for it.
 * @typedef {{kind: "beat", edition: string, clocks: Record<string, number | null>}
 *   | {kind: "view", edition: string, view: import("./state.mjs").View}
 *   | {kind: "result", id: string, result: Result}
 *   | {kind: "stopped", edition: string}} FromLeader
 */

const CHANNEL = `module.${MODULE_ID}`;

/** One user can have several tabs. */
export const TAB = foundry.utils.randomID();

/**
 * What this tab does with the frames for each role. Only a GM's tab fills in `atLeader`.
 * @type {{atLeader(frame: ToLeader, sender: User): void, atClient(frame: FromLeader): void}}
 */
export const handlers = { atLeader() {}, atClient() {} };

export function openRelay() {
  game.socket.on(CHANNEL, (/** @type {unknown} */ packet, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (!sender || !isObject(packet) || !isObject(packet.frame) || packet.tab === TAB) return;
    try {
      if (packet.to === "leader") {
        if (isLeading()) handlers.atLeader(/** @type {ToLeader} */ (packet.frame), sender);
      } else if (sender.isGM && (packet.to === "all" || packet.to === game.user.id)) {
        handlers.atClient(/** @type {FromLeader} */ (packet.frame));
      }
    } catch (error) {
      logError(error);
    }
  });
}

/** @param {ToLeader} frame */
export function tellLeader(frame) {
  if (isLeading()) return handlers.atLeader(frame, game.user);
  const recipients = game.users.filter((user) => user.isGM && user.active).map((user) => user.id);
  if (recipients.length) game.socket.emit(CHANNEL, { tab: TAB, to: "leader", frame }, { recipients });
}

/**
 * @param {string} userId
 * @param {FromLeader} frame
 */
export function tellUser(userId, frame) {
  game.socket.emit(CHANNEL, { tab: TAB, to: userId, frame }, { recipients: [userId] });
  if (userId === game.user.id) handlers.atClient(frame);
}

/** @param {FromLeader} frame */
export function tellAll(frame) {
  game.socket.emit(CHANNEL, { tab: TAB, to: "all", frame });
  handlers.atClient(frame);
}

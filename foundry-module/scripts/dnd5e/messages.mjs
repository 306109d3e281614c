/** Creating chat messages, and where dnd5e keeps its data on one. */

import { confirmWrite, findActor, publicMode } from "../foundry/documents.mjs";
import { uuidOf } from "./identity.mjs";
import { isVersion6 } from "./system.mjs";

/** dnd5e's menu offers to apply any roll as damage, unless told not to. 5.x reads the flag, 6 the data. */
const NOTHING_TO_APPLY = { "flags.dnd5e.roll.type": "generic", "system.canApplyDamage": false };

function targetsPath() {
  return isVersion6() ? "system.targets" : "flags.dnd5e.targets";
}

/**
 * The targets that a roll's card will list: the UUIDs by which the rules know them, with their AC.
 * @param {Dnd.MessageConfig} message
 */
export function recordedTargets(message) {
  const targets = /** @type {Dnd.Target[] | undefined} */ (
    foundry.utils.getProperty(message.data ?? {}, targetsPath())
  );
  return (targets ?? []).flatMap(({ uuid, actor = uuid, ac }) =>
    actor ? [{ uuid: uuidOf(findActor(actor)) ?? actor, ac: ac ?? null }] : [],
  );
}

/**
 * Message data that lists one target, whatever the rolling user has targeted.
 * @param {Actor} actor
 * @param {TokenDocument | undefined} token
 * @param {number | null} ac
 * @returns {Changes}
 */
export function targeting({ uuid, name, img }, token, ac) {
  const identity = isVersion6() ? { actor: uuid, token: token?.uuid } : { uuid };
  return { [targetsPath()]: [{ ...identity, name: token?.name ?? name, img, ac }] };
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

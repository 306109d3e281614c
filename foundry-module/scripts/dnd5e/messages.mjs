/** Where dnd5e keeps its data on a chat message. */

import { isVersion6 } from "./system.mjs";

/** dnd5e's menu offers to apply any roll as damage, unless the roll is of another type. */
export const NOTHING_TO_APPLY = { "flags.dnd5e.roll.type": "generic" };

function targetsPath() {
  return isVersion6() ? "system.targets" : "flags.dnd5e.targets";
}

/**
 * The targets that a roll's card will list: actors' UUIDs, with their AC.
 * @param {Dnd.MessageConfig} message
 */
export function recordedTargets(message) {
  const targets = /** @type {Dnd.Target[] | undefined} */ (
    foundry.utils.getProperty(message.data ?? {}, targetsPath())
  );
  return (targets ?? []).flatMap(({ uuid, actor = uuid, ac }) =>
    actor ? [{ uuid: actor, ac: ac ?? null }] : [],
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

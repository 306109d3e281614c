/** What the screens look up in Foundry, and how they tell of what the table would not take. */

import { isCreature, outlook, submit } from "../client.mjs";
import { notify, warnOf } from "../text.mjs";

/**
 * A world actor or a token's, or a compendium's index entry for one.
 * @param {string | null} uuid
 */
export function actorAt(uuid) {
  return /** @type {Actor.Implementation | null} */ (uuid ? fromUuidSync(uuid, { strict: false }) : null);
}

/**
 * What the server says of a companion.
 * @param {string | undefined} uuid  Its actor's.
 */
export function viewOf(uuid) {
  return outlook().creatures.find(({ actor }) => actor === uuid);
}

/**
 * The world's creatures that pass a test, by name.
 * @param {(actor: Actor.Implementation) => boolean} test
 * @returns {import("./fields.mjs").Options}
 */
export function actorOptions(test) {
  return game.actors
    .filter((actor) => isCreature(actor) && test(actor))
    .sort((a, b) => a.name.localeCompare(b.name))
    .map((actor) => [actor.uuid, actor.name]);
}

/**
 * Sends an intent, and tells the user if it has to wait or cannot go.
 * @param {Send.Intent} intent
 * @returns {Promise<"sent" | "kept" | null>}
 */
export async function send(intent) {
  try {
    const fate = await submit(intent);
    if (fate === "kept") notify("info", { key: "UI.Form.kept" });
    return fate;
  } catch (error) {
    warnOf(error);
    return null;
  }
}

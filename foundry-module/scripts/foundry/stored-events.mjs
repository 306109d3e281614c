/**
 * Events that must outlive a reload or an outage. The tab that causes one stores it in the `stamps` flag,
 * and the leading tab forwards and clears it.
 */

import { isObject } from "../core/conform.mjs";
import { DOCUMENT_ID, findActor, flagOf, flagPath, pack, unpack, write } from "./documents.mjs";
import { characterOf } from "./ledger.mjs";

/** @typedef {Send.Damaged | Send.Healed | Send.Rested | Send.Propose} StoredEvent */

/**
 * The change that stores an event, for an update of the actor that it is about.
 * @param {StoredEvent} event
 * @param {string} [id]
 * @returns {Changes}
 */
export function storedEvent(event, id = foundry.utils.randomID()) {
  return { [flagPath(`stamps.${id}`)]: pack({ event, user: game.user.id, at: Date.now() }) };
}

/** @param {object} holder  A document, or an update of one. */
export function storedIds(holder) {
  const stored = flagOf(holder, "stamps");
  return isObject(stored) ? Object.keys(stored).filter((id) => DOCUMENT_ID.test(id)) : [];
}

/**
 * Tells the rests that wait on a handler what hit points one companion has rested to by itself.
 * @param {Actor} handler
 * @param {Record<string, number>} hitPoints  By the companion's UUID.
 */
export async function amendStoredRests(handler, hitPoints) {
  for (const id of storedIds(handler)) {
    const data = unpack(handler, `stamps.${id}`);
    if (!isObject(data) || !isObject(data.event) || !isObject(data.event.hit_points)) continue;
    const event = { ...data.event, hit_points: { ...data.event.hit_points, ...hitPoints } };
    await write(handler, { [flagPath(`stamps.${id}`)]: pack({ ...data, event }) });
  }
}

/**
 * Keeps a design until the server is back. A GM's is saved without approval, so it goes on their own user,
 * where no player can write.
 * @param {string} id
 * @param {Send.Propose} proposal
 * @returns {Promise<boolean>}  False if this user does not own the design's character.
 */
export async function keepDraft(id, proposal) {
  const character = findActor(characterOf(proposal.design));
  if (!character?.isOwner) return false;
  await write(game.user.isGM ? game.user : character, storedEvent(proposal, id));
  return true;
}

/** The designs that this user has kept, oldest first. */
export function keptDesigns() {
  const holders = game.user.isGM ? [game.user] : game.actors.filter((actor) => actor.isOwner);
  return holders
    .flatMap((holder) => storedIds(holder).map((id) => unpack(holder, `stamps.${id}`)))
    .filter(isObject)
    .filter(({ user, event }) => user === game.user.id && isObject(event) && isObject(event.design))
    .sort((a, b) => Number(a.at) - Number(b.at))
    .map(({ event }) => /** @type {Wire.Propose} */ (event).design);
}

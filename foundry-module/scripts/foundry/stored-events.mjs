/**
 * Events that must outlive a reload or an outage. The tab that causes one stores it in the `stamps` flag,
 * and the leading tab forwards and clears it.
 */

import { findActor, flagPath, pack, write } from "./documents.mjs";
import { characterOf } from "./ledger.mjs";

/** @typedef {Send.Damaged | Send.Rested | Send.Propose} StoredEvent */

/**
 * The change that stores an event, for an update of the actor that it is about.
 * @param {StoredEvent} event
 * @param {string} [id]
 * @returns {Changes}
 */
export function storedEvent(event, id = foundry.utils.randomID()) {
  return { [flagPath(`stamps.${id}`)]: pack({ event, user: game.user.id, at: Date.now() }) };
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

/** Gives a creature to its character's players. */

import { playersOf, write } from "./documents.mjs";

/**
 * @param {Actor} actor
 * @param {Changes} ownership  Replaces what it had, as Foundry's own ownership form does. No hook may add to
 *   such an update, since any field in it is replaced whole.
 */
export function setOwnership(actor, ownership) {
  return write(actor, { ownership }, { diff: false, recursive: false, noHook: true });
}

/**
 * @param {Actor} character
 * @returns {Changes}
 */
export function ownershipOf(character) {
  const { OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  return Object.fromEntries(playersOf(character).map((player) => [player.id, OWNER]));
}

/** Where tokens stand. */

import { playersOf, tokensOf } from "./documents.mjs";

const FIRST_HEX_GRID = 2;

/**
 * A token's stored position: the live one lags while it is animated.
 * @param {TokenDocument} token
 * @param {Partial<Position>} [moved]  To ask about a position that it is not at.
 * @returns {Wire.Place}
 */
export function placeOf(token, moved = {}) {
  const source = { .../** @type {Position} */ (token._source), ...moved };
  const { x, y, width, height, elevation, level = null } = source;
  const onHexes = (token.parent?.grid.type ?? 0) >= FIRST_HEX_GRID;
  const offsets = onHexes ? token.getOccupiedGridSpaceOffsets(source) : [];
  return { x, y, width, height, elevation, level, spaces: offsets.map(({ i, j }) => [j, i]) };
}

/**
 * The fields that put a token at a place.
 * @param {Wire.Place} place
 */
export function positionAt({ x, y, elevation, level }) {
  return { x: Math.round(x), y: Math.round(y), elevation, ...(level ? { level } : {}) };
}

export function startedCombats() {
  return game.combats.filter((combat) => combat.round > 0);
}

/**
 * Of an actor's tokens, the one in play: in a combat, or else on a scene that someone is viewing.
 * @param {Actor} actor
 * @returns {TokenDocument | undefined}
 */
export function standingToken(actor) {
  if (actor.token) return actor.token;
  const rows = startedCombats().flatMap((combat) => combat.turns);
  const fighting = rows.find((row) => row.token && row.actor === actor)?.token;
  if (fighting) return fighting;
  const viewedByPlayers = playersOf(actor).map((player) => (player.active ? player.viewedScene : null));
  const sceneIds = [...viewedByPlayers, game.scenes.active?.id, game.user.viewedScene];
  return tokensOf(
    actor,
    sceneIds.flatMap((id) => game.scenes.get(id ?? "") ?? []),
  )[0];
}

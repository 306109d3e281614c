/** Where tokens stand. */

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

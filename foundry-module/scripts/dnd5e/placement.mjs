/** dnd5e's own way of pointing at a place for a token. */

/**
 * @param {foundry.data.PrototypeToken} token
 * @param {TokenDocument | undefined} origin
 * @returns {Promise<{x: number, y: number} | undefined>}  Undefined after a right-click.
 */
export async function pointAt(token, origin) {
  const [placement] = await dnd5e.canvas.TokenPlacement.place({ tokens: [token], origin });
  return placement;
}

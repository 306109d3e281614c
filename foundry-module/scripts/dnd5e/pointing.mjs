/**
 * Showing a token under the mouse. v13 has only dnd5e's way. On v14 that fails: in 5.3 on any level but the
 * first, and in 6.0 for a player who does not own the token's actor. So there we use Foundry's own.
 */

import { flagOf, flagPath } from "../foundry/documents.mjs";

function layer() {
  return /** @type {PlacingLayer} */ (/** @type {unknown} */ (canvas.tokens));
}

function isV14() {
  return game.release.generation >= 14;
}

/**
 * The preview of an owned token would show its user whatever it passes over. Turning its sight off is not
 * enough: dnd5e 6 turns it on again for an actor with darkvision.
 * @param {Token} token
 */
function blindPreview(token) {
  if (!flagOf(token.document, "pointer")) return;
  Object.assign(token, { _isVisionSource: () => false });
  token.initializeSources();
}

/**
 * Creates nothing.
 * @param {Actor} model  Whose token is shown.
 * @param {Actor | undefined} owned  Any actor that this user owns, which is what lets a player point.
 * @param {TokenDocument | undefined} origin  Whose elevation it takes.
 * @returns {Promise<{x: number, y: number} | undefined>}  Undefined if it was cancelled.
 */
export async function pointAt({ prototypeToken: token, img }, owned, origin) {
  if (!isV14()) return (await dnd5e.canvas.TokenPlacement.place({ tokens: [token], origin }))[0];
  const source = /** @type {Changes} */ (token.toObject());
  const data = foundry.utils.mergeObject(source, {
    actorId: owned?.id ?? null,
    actorLink: true,
    elevation: origin?._source.elevation ?? 0,
    level: /** @type {{level?: {id: string}}} */ (canvas).level?.id,
    [flagPath("pointer")]: true,
    sight: { enabled: false },
    ...(source.randomImg ? { texture: { src: img } } : {}),
  });
  const hook = Hooks.on("drawToken", blindPreview);
  try {
    return (await layer().placeTokens([data], { create: false, allowRotation: false }))[0];
  } finally {
    Hooks.off("drawToken", hook);
  }
}

export function isPointing() {
  return layer().preview.children.length > 0;
}

/** As a right-click does. */
export function stopPointing() {
  if (isV14()) layer()._cancelPlacement();
  else canvas.app?.view.oncontextmenu?.(new PointerEvent("contextmenu"));
}

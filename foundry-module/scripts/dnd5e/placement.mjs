/** Letting a user point at a place on the map. */

import { usableArt } from "../foundry/art.mjs";
import { findActor, tokensOf } from "../foundry/documents.mjs";
import { placeOf } from "../foundry/places.mjs";
import { notify } from "../foundry/text.mjs";

/** One click ends all of dnd5e's placements that are under way, so only the latest may count. */
let placements = 0;

/**
 * Shows a token under the mouse until the user clicks.
 * @param {object} creature
 * @param {string | null} [creature.actor]  The UUID of an actor, in the world or a compendium, for its token.
 * @param {string} [creature.img]  Its art, where there is no actor.
 * @param {string | null} [creature.near]  The actor whose elevation and level it takes.
 * @returns {Promise<Send.Place | null>}  Null if the user cancels, or has no map open.
 */
export async function pickPlace({ actor, img, near }) {
  const scene = canvas.scene;
  if (!scene) {
    notify("warn", { key: "Refusal.NoMap" });
    return null;
  }
  const found = actor ? await fromUuid(actor) : null;
  const model = found instanceof Actor ? found : placeholder(usableArt(img));
  const beside = findActor(near ?? actor ?? "");
  const [origin] = beside ? tokensOf(beside, [scene]) : [];
  const hint = notify("info", { key: "Link.PointAtPlace" });
  const placement = ++placements;
  const placing = dnd5e.canvas.TokenPlacement.place({ tokens: [model.prototypeToken], origin });
  // A right-click gives no spot.
  const [spot] = await placing.finally(() => ui.notifications.remove(hint));
  if (!spot || placement !== placements || canvas.scene !== scene) return null;
  const { elevation = 0, level = null } = origin ? placeOf(origin) : {};
  const { width, height } = model.prototypeToken;
  return { x: Math.round(spot.x), y: Math.round(spot.y), width, height, elevation, level };
}

/** @param {string} img */
function placeholder(img) {
  const data = { name: "?", type: "npc", prototypeToken: img ? { texture: { src: img } } : {} };
  return new Actor.implementation(/** @type {Actor.CreateData} */ (data));
}

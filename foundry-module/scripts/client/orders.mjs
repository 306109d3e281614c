/** A hook cannot wait for the server, so the server sends standing orders ahead, and every tab obeys them. */

import { uuidOf } from "../dnd5e/identity.mjs";
import { placeOf } from "../foundry/places.mjs";
import { notify } from "../foundry/text.mjs";
import { watchAttacks } from "./dnd5e/attack-hooks.mjs";
import { watchHitPoints } from "./dnd5e/damage-hooks.mjs";
import { watchRests } from "./dnd5e/rest-hooks.mjs";
import { watchUses } from "./dnd5e/use-hooks.mjs";
import { report } from "./intents.mjs";
import { ordersFor } from "./state.mjs";

const POSITION = /** @type {const} */ (["x", "y", "elevation"]);

/**
 * @param {TokenDocument} token
 * @param {TokenDocument.UpdateData} changed
 */
function refuseMove(token, changed) {
  const reason = ordersFor(uuidOf(token.actor))?.no_moves;
  const moved = POSITION.filter((key) => key in changed && changed[key] !== token._source[key]);
  if (!reason || !token.actor || game.user.isGM || !moved.length) return true;
  const destination = placeOf(token, Object.fromEntries(moved.map((key) => [key, changed[key]])));
  notify("warn", reason);
  report({ type: "attempted", actor: uuidOf(token.actor), destination });
  return false;
}

export function registerOrders() {
  watchHitPoints();
  watchAttacks();
  watchUses();
  watchRests();
  Hooks.on("preUpdateToken", refuseMove);
}

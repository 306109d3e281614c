/** A hook cannot wait for the server, so the server sends standing orders ahead, and every tab obeys them. */

import { uuidOf } from "../dnd5e/identity.mjs";
import { placeOf } from "../foundry/places.mjs";
import { notify, warnOf } from "../foundry/text.mjs";
import { watchAttacks } from "./dnd5e/attack-hooks.mjs";
import { watchHitPoints } from "./dnd5e/damage-hooks.mjs";
import { watchRests } from "./dnd5e/rest-hooks.mjs";
import { watchUses } from "./dnd5e/use-hooks.mjs";
import { report, submit } from "./intents.mjs";
import { ordersFor } from "./state.mjs";

const POSITION = /** @type {const} */ (["x", "y", "elevation"]);

/**
 * @param {TokenDocument} token
 * @param {TokenDocument.UpdateData} changed
 */
function beforeMove(token, changed) {
  const { no_moves: reason, moves_as: summon } = ordersFor(uuidOf(token.actor)) ?? {};
  const moved = POSITION.filter((key) => key in changed && changed[key] !== token._source[key]);
  if (!(reason || summon) || !token.actor || game.user.isGM || !moved.length) return true;
  const destination = placeOf(token, Object.fromEntries(moved.map((key) => [key, changed[key]])));
  if (reason) {
    notify("warn", reason);
    report({ type: "attempted", actor: uuidOf(token.actor), destination });
  } else if (summon) submit({ type: "move-summon", summon, place: destination }).catch(warnOf);
  return false;
}

export function registerOrders() {
  watchHitPoints();
  watchAttacks();
  watchUses();
  watchRests();
  Hooks.on("preUpdateToken", beforeMove);
}

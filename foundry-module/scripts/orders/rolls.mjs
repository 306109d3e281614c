/** Which roll orders join an attack. */

import { ordersFor } from "../state.mjs";

/**
 * @param {string} holder
 * @param {Wire.RollOrder["role"]} role
 * @param {string[]} otherParties
 */
function ordersAs(holder, role, otherParties) {
  return (ordersFor(holder)?.rolls ?? []).filter(
    (order) => order.role === role && (order.others?.some((uuid) => otherParties.includes(uuid)) ?? true),
  );
}

/**
 * @param {string} attacker
 * @param {string[]} targets
 */
export function rollOrders(attacker, targets) {
  return [
    ...ordersAs(attacker, "attacker", targets),
    ...targets.flatMap((target) => ordersAs(target, "target", [attacker])),
  ];
}

/** Reads the combats. */

/** @import { WhoIsWho } from "../../dnd5e/identity.mjs" */
import { lastMoved, wasLeftRunning } from "../../foundry/in-play.mjs";

/**
 * @param {Combat} combat
 * @returns {Wire.Turn}
 */
export function turnOf(combat) {
  return { combat: combat.id ?? "", round: combat.round, row: combat.combatant?.id ?? null };
}

/**
 * @param {Combat} combat
 * @param {WhoIsWho} who
 * @returns {Send.Combat}
 */
export function readCombat(combat, who) {
  const { combat: id, round, row } = turnOf(combat);
  return {
    id,
    round,
    row,
    rows: combat.turns.map((combatant) => ({
      id: combatant.id ?? "",
      actor: combatant.actor && who.uuidOf(combatant.actor),
      token: combatant.token?.uuid ?? null,
      defeated: combatant.isDefeated,
      hidden: combatant.hidden,
    })),
    skips_defeated: Boolean(combat.settings.skipDefeated),
    age: Math.max(0, Date.now() - lastMoved(combat)) / 1000,
    left_running: wasLeftRunning(combat),
  };
}

/** Reads the combats. */

/** @type {Map<string, number>} */
const movedAt = new Map();

/** @param {Combat} combat */
export function noteTrackerMoved(combat) {
  movedAt.set(combat.uuid, Date.now());
}

/**
 * @param {Combat} combat
 * @returns {Wire.Turn}
 */
export function turnOf(combat) {
  return { combat: combat.id ?? "", round: combat.round, row: combat.combatant?.id ?? null };
}

/**
 * @param {Combat} combat
 * @returns {Send.Combat}
 */
export function readCombat(combat) {
  const { combat: id, round, row } = turnOf(combat);
  const since = movedAt.get(combat.uuid) ?? combat._stats.modifiedTime ?? 0;
  return {
    id,
    round,
    row,
    rows: combat.turns.map((combatant) => ({
      id: combatant.id ?? "",
      actor: combatant.actor?.uuid ?? null,
      token: combatant.token?.uuid ?? null,
      defeated: combatant.isDefeated,
      hidden: combatant.hidden,
    })),
    skips_defeated: Boolean(combat.settings.skipDefeated),
    age: Math.max(0, Date.now() - since) / 1000,
  };
}

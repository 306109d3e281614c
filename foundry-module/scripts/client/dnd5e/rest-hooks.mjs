/** Stores an event for a handler's rest in the update that finishes it, even with the server off. */

import { vitalsOf } from "../../dnd5e/hit-points.mjs";
import { findActor } from "../../foundry/documents.mjs";
import { entriesOf } from "../../foundry/ledger.mjs";
import { storedEvent } from "../../foundry/stored-events.mjs";

/**
 * What each actor's Hit Dice have rolled since its short rest began.
 * @type {Map<string, number>}
 */
const rolled = new Map();

export function watchRests() {
  Hooks.on("dnd5e.preShortRest", (actor) => void rolled.set(actor.uuid, 0));
  Hooks.on("dnd5e.rollHitDie", (rolls, { subject }) => {
    const total = rolls.reduce((sum, roll) => sum + Math.max(0, roll.total), 0);
    rolled.set(subject.uuid, (rolled.get(subject.uuid) ?? 0) + total);
  });
  Hooks.on("dnd5e.preRestCompleted", ({ uuid }, { type: kind, updateData }) => {
    const regained = kind === "short" ? (rolled.get(uuid) ?? 0) : 0;
    rolled.delete(uuid);
    const own = entriesOf("commanded-design").filter((design) => design.handler === uuid);
    if (own.length === 0 || (kind !== "short" && kind !== "long")) return;
    const companions = own.flatMap((design) => findActor(design.companion) ?? []);
    const hit_points = Object.fromEntries(companions.map((actor) => [actor.uuid, vitalsOf(actor).hp]));
    Object.assign(updateData, storedEvent({ type: "rested", actor: uuid, kind, regained, hit_points }));
  });
}

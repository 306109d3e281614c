/** Stores an event for a character's rest in the update that finishes it, even with the server off. */

import { logError } from "../../core/module.mjs";
import { vitalsOf } from "../../dnd5e/hit-points.mjs";
import { actorFor, uuidOf } from "../../dnd5e/identity.mjs";
import { entriesOf, entryOf } from "../../foundry/ledger.mjs";
import { amendStoredRests, storedEvent } from "../../foundry/stored-events.mjs";
import { isLive } from "../state.mjs";

/**
 * What each actor's Hit Dice have rolled since its short rest began.
 * @type {Map<string, number>}
 */
const rolled = new Map();

/**
 * In a party's long rest a companion can rest after its handler. With the server off, the handler's rest
 * would later be taken to heal the wounds that came after both.
 * @param {Dnd.Actor} actor
 */
function noteOwnLongRest(actor) {
  const design = entryOf("commanded-design", uuidOf(actor));
  const handler = design && actorFor(design.handler);
  if (isLive() || !handler?.isOwner) return;
  const most = actor.system.attributes?.hp?.effectiveMax ?? 0;
  amendStoredRests(handler, { [uuidOf(actor)]: most }).catch(logError);
}

export function watchRests() {
  Hooks.on("dnd5e.preShortRest", (actor) => void rolled.set(uuidOf(actor), 0));
  Hooks.on("dnd5e.rollHitDie", (rolls, { subject }) => {
    const total = rolls.reduce((sum, roll) => sum + Math.max(0, roll.total), 0);
    rolled.set(uuidOf(subject), (rolled.get(uuidOf(subject)) ?? 0) + total);
  });
  Hooks.on("dnd5e.preRestCompleted", (resting, { type: kind, updateData }) => {
    const uuid = uuidOf(resting);
    if (kind === "long") noteOwnLongRest(resting);
    const regained = kind === "short" ? (rolled.get(uuid) ?? 0) : 0;
    rolled.delete(uuid);
    const own = entriesOf("commanded-design").filter((design) => design.handler === uuid);
    const hasSummon = entriesOf("active-summon").some(({ caster }) => caster === uuid);
    if (!(own.length || hasSummon) || (kind !== "short" && kind !== "long")) return;
    const companions = own.flatMap((design) => actorFor(design.companion) ?? []);
    const hit_points = Object.fromEntries(companions.map((actor) => [uuidOf(actor), vitalsOf(actor).hp]));
    Object.assign(updateData, storedEvent({ type: "rested", actor: uuid, kind, regained, hit_points }));
  });
}

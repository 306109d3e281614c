/** What an actor can do about an attack, and who has put it under a condition. */

import { findActor, playersOf } from "../foundry/documents.mjs";
import { uuidOf } from "./identity.mjs";
import { activitiesOf } from "./readers.mjs";
import { as5e } from "./system.mjs";

const IMPOSED = ["frightened", "grappled"];

/**
 * dnd5e 5.0 keeps a spell's method and whether it is prepared in `preparation`.
 * @param {Dnd.Item} spell
 */
function castingOf({ system }) {
  if ("method" in system || !system.preparation) return system;
  const { mode, prepared } = system.preparation;
  return { method: mode.replace(/prepared|always/, "spell"), prepared: prepared || mode === "always" };
}

/**
 * @param {Dnd.Actor} actor
 * @param {Dnd.Item} item
 */
function canCast({ type, system }, item) {
  if (item.type !== "spell") return true;
  const [{ level }, { method, prepared }] = [item.system, castingOf(item)];
  if (!level || (method !== "spell" && method !== "pact")) return true;
  const hasSlot = Object.values(system.spells ?? {}).some((slots) => slots.value > 0 && slots.level >= level);
  return hasSlot && (method === "pact" || type === "npc" || Boolean(prepared));
}

/**
 * An opportunity attack is a reaction too, but none to being hit.
 * @param {Dnd.Activity} activity
 */
function isReaction({ activation, type, canUse, uses, item }) {
  if (activation?.type !== "reaction" || type === "attack" || !canUse) return false;
  return [uses, item.system.uses].every((left) => !left?.max || left.value > 0);
}

/** @param {Dnd.Actor} actor */
function reactionsOf(actor) {
  const reactions = actor.items.contents.filter((item) => activitiesOf(item).some(isReaction));
  return [...new Set(reactions.filter((item) => canCast(actor, item)).map(({ name }) => name))];
}

/**
 * @param {Dnd.Actor} actor
 * @param {string} status
 * @returns {[string, string[]][]}  Nothing unless each such effect names an actor, or an item of one.
 */
function imposers(actor, status) {
  const effects = actor.appliedEffects.filter(({ statuses }) => statuses.has(status));
  const found = effects.flatMap(
    ({ origin }) => uuidOf(findActor((origin ?? "").split(/\.(?:Item|ActiveEffect)\./)[0])) ?? [],
  );
  return found.length && found.length === effects.length ? [[status, found]] : [];
}

/**
 * @param {Actor} actor
 * @returns {Pick<Send.Actor, "reactions" | "immunities" | "imposed_by">}
 */
export function readDefences(actor) {
  const sheet = as5e(actor);
  const imposed = IMPOSED.filter((status) => sheet.statuses.has(status));
  return {
    reactions: playersOf(actor).some((player) => player.active) ? reactionsOf(sheet) : [],
    immunities: [...(sheet.system.traits?.ci?.value ?? [])],
    imposed_by: Object.fromEntries(imposed.flatMap((status) => imposers(sheet, status))),
  };
}

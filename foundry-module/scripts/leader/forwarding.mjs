/** The leading tab finds stored events, sends them, and clears them once the server has them. */

/** @import {StoredEvent} from "../foundry/stored-events.mjs" */
import { currentView, isLeading } from "../client/state.mjs";
import { isObject } from "../core/conform.mjs";
import { fits } from "../core/shapes.mjs";
import { logError } from "../core/module.mjs";
import { uuidOf } from "../dnd5e/identity.mjs";
import { dropFlag, findActor, findToken, flagOf, unpack } from "../foundry/documents.mjs";
import { characterOf, entriesOf, ledger } from "../foundry/ledger.mjs";
import { storedIds } from "../foundry/stored-events.mjs";
import { actorsNamedIn } from "./facts/facts.mjs";
import { queueEvent, senderOf } from "./link/outbox.mjs";

/** Per actor, so that a long outage does not flood the server. The rest go as these are cleared. */
const MAX_EVENTS_AT_ONCE = 20;

/**
 * Who stored each event, as Foundry told this tab, and when.
 * @type {Map<string, {user: User, since: number}>}
 */
const writers = new Map();
/** @type {Set<string>} */
const clearing = new Set();

/**
 * An event must be about the actor that stores it. Only a GM's proposal is stored on a user.
 * @param {unknown} event
 * @param {Actor | User} holder
 * @returns {event is StoredEvent}
 */
function belongsOn(event, holder) {
  const isProposal = fits("Propose", event);
  if (!(holder instanceof Actor)) return isProposal;
  /** @type {unknown[]} */
  const names = [holder.uuid, uuidOf(holder)];
  if (isProposal) return names.includes(characterOf(/** @type {Send.Propose} */ (event).design));
  const isStorable = ["Damaged", "Healed", "Rested"].some((shape) => fits(shape, event));
  return isStorable && isObject(event) && names.includes(event.actor);
}

/**
 * Any owner can write any event on an actor, so its sender never counts as a GM.
 * @param {string} id
 * @param {unknown} claimed
 * @param {Actor | User} holder
 * @returns {Send.Sender}
 */
function writerOf(id, claimed, holder) {
  if (!(holder instanceof Actor)) return senderOf(holder);
  const seen = writers.get(id)?.user;
  // A GM's update can carry a player's event along, as when an actor is imported, so it approves nothing.
  const user = seen ?? game.users.get(String(claimed)) ?? game.user;
  return { ...senderOf(user), gm: false };
}

/**
 * @param {Actor | User} holder
 * @param {string} id
 */
async function clear(holder, id) {
  clearing.add(id);
  writers.delete(id);
  const gone = holder instanceof Actor && !findActor(holder.uuid);
  if (!gone) await dropFlag(holder, `stamps.${id}`);
  clearing.delete(id);
}

/** @param {Actor | User} holder */
function oldestOn(holder) {
  const events = storedIds(holder).flatMap((id) => {
    const data = unpack(holder, `stamps.${id}`);
    if (clearing.has(id) || !isObject(data) || !belongsOn(data.event, holder)) return [];
    const since = writers.get(id)?.since ?? (Number(data.at) || 0);
    return [{ id, event: data.event, since, sender: writerOf(id, data.user, holder) }];
  });
  return events
    .sort((a, b) => a.since - b.since)
    .slice(0, MAX_EVENTS_AT_ONCE)
    .map((entry) => ({ ...entry, settle: () => void clear(holder, entry.id).catch(logError) }));
}

/**
 * Sends their events in the order in which they happened, whoever holds them.
 * @param {(Actor | User)[]} holders
 */
function forwardFrom(...holders) {
  if (!isLeading()) return;
  const events = [...new Set(holders)].flatMap(oldestOn);
  for (const entry of events.sort((a, b) => a.since - b.since)) queueEvent(entry);
}

/** Looks wherever an event can be stored. */
export function forwardStoredEvents() {
  const unlinkedToo = actorsNamedIn([ledger().entries, Object.keys(currentView().orders)]);
  const summons = entriesOf("active-summon").flatMap(({ token }) => findToken(token)?.actor ?? []);
  const gms = game.users.filter((user) => user.isGM);
  forwardFrom(...game.actors, ...unlinkedToo, ...summons, ...gms);
}

export function watchStoredEvents() {
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    const user = game.users.get(userId);
    for (const id of storedIds(changed)) {
      if (user && typeof flagOf(actor, `stamps.${id}`) === "string")
        writers.set(id, { user, since: Date.now() });
    }
    forwardFrom(actor);
  });
  Hooks.on("updateUser", (user) => void (user.isGM && forwardFrom(user)));
}

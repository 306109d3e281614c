/** The leading tab finds stamps, sends them as events, and clears them once the server has them. */

/** @import {Stamped} from "../foundry/stored-events.mjs" */
import { currentView, isLeading } from "../client/state.mjs";
import { fits, isObject } from "../core/conform.mjs";
import { logError } from "../core/module.mjs";
import { DOCUMENT_ID, dropFlag, findActor, flagOf, unpack } from "../foundry/documents.mjs";
import { characterOf, ledger } from "../foundry/ledger.mjs";
import { actorsNamedIn } from "./facts/facts.mjs";
import { post, senderOf } from "./link/outbox.mjs";

/** More than a party's worth of fireballs, and too few to flood the server. The rest follow. */
const MAX_STAMPS_AT_ONCE = 20;

/**
 * Who wrote a stamp, as Foundry told this tab, and when.
 * @type {Map<string, {user: User, since: number}>}
 */
const witnessed = new Map();
/** @type {Set<string>} */
const clearing = new Set();

/** @param {object} holder */
function stampIds(holder) {
  const stamps = flagOf(holder, "stamps");
  return isObject(stamps) ? Object.keys(stamps).filter((id) => DOCUMENT_ID.test(id)) : [];
}

/**
 * A stamp is about the actor that holds it. Only a GM's proposal is held by a user.
 * @param {unknown} event
 * @param {Actor | User} holder
 * @returns {event is Stamped}
 */
function belongsOn(event, holder) {
  if (fits("Propose", event)) {
    return (
      !(holder instanceof Actor) || characterOf(/** @type {Send.Propose} */ (event).design) === holder.uuid
    );
  }
  return (fits("Damaged", event) || fits("Rested", event)) && isObject(event) && event.actor === holder.uuid;
}

/**
 * Any owner can write any stamp, so the user that it names is never taken for a GM.
 * @param {string} id
 * @param {unknown} claimed
 * @param {Actor | User} holder
 * @returns {Send.Sender}
 */
function writerOf(id, claimed, holder) {
  if (!(holder instanceof Actor)) return senderOf(holder);
  const seen = witnessed.get(id)?.user;
  // A GM's update can carry a player's stamp along, as when an actor is imported, so it approves nothing.
  const user = seen ?? game.users.get(String(claimed)) ?? game.user;
  return { ...senderOf(user), gm: false };
}

/**
 * @param {Actor | User} holder
 * @param {string} id
 */
async function clear(holder, id) {
  clearing.add(id);
  witnessed.delete(id);
  const gone = holder instanceof Actor && !findActor(holder.uuid);
  if (!gone) await dropFlag(holder, `stamps.${id}`);
  clearing.delete(id);
}

/** @param {Actor | User} holder */
function forwardFrom(holder) {
  if (!isLeading()) return;
  const stamps = stampIds(holder).flatMap((id) => {
    const data = unpack(holder, `stamps.${id}`);
    if (clearing.has(id) || !isObject(data) || !belongsOn(data.event, holder)) return [];
    const since = witnessed.get(id)?.since ?? (Number(data.at) || 0);
    return [{ id, event: data.event, since, sender: writerOf(id, data.user, holder) }];
  });
  for (const letter of stamps.sort((a, b) => a.since - b.since).slice(0, MAX_STAMPS_AT_ONCE)) {
    post({ ...letter, settle: () => void clear(holder, letter.id).catch(logError) });
  }
}

/** Looks wherever a stamp can be waiting. */
export function forwardStamps() {
  const unlinkedToo = actorsNamedIn([ledger().entries, Object.keys(currentView().orders)]);
  new Set([...game.actors, ...unlinkedToo, ...game.users.filter((user) => user.isGM)]).forEach(forwardFrom);
}

export function watchStamps() {
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    const user = game.users.get(userId);
    for (const id of stampIds(changed)) {
      if (user && typeof flagOf(actor, `stamps.${id}`) === "string")
        witnessed.set(id, { user, since: Date.now() });
    }
    forwardFrom(actor);
  });
  Hooks.on("updateUser", (user) => void (user.isGM && forwardFrom(user)));
}

/** Finding Foundry's documents, writing to them, and keeping our data in their flags. */

import { isObject } from "../core/conform.mjs";
import { Failure, MODULE_ID } from "../core/module.mjs";

/** The format of what is stored in flags. The ledger has its own. */
const FLAG_FORMAT = 1;
export const ACTOR_UUID = /^(Scene\.\w+\.Token\.\w+\.)?Actor\.\w+$/;
export const TOKEN_UUID = /^Scene\.(\w+)\.Token\.(\w+)$/;
export const DOCUMENT_ID = /^[A-Za-z0-9]{16}$/;

/** @param {string} uuid */
export function idOf(uuid) {
  return uuid.slice(uuid.lastIndexOf(".") + 1);
}

/**
 * @param {string | null | undefined} uuid
 * @returns {TokenDocument | undefined}
 */
export function findToken(uuid) {
  const [, scene, token] = TOKEN_UUID.exec(uuid ?? "") ?? [];
  return scene ? game.scenes.get(scene)?.tokens.get(token) : undefined;
}

/**
 * A world actor, or an unlinked token's. For whoever plays a character now, ask `dnd5e/identity.mjs`.
 * @param {string} uuid
 * @returns {Actor | undefined}
 */
export function findActor(uuid) {
  if (!ACTOR_UUID.test(uuid)) return undefined;
  const [token, synthetic] = uuid.split(".Actor.");
  const actor = synthetic ? findToken(token)?.actor : game.actors.get(idOf(uuid));
  return actor?.uuid === uuid ? actor : undefined;
}

/**
 * @template T
 * @param {T | null | undefined} found
 * @param {string} subject
 * @returns {T}
 */
export function need(found, subject) {
  if (!found) throw new Failure("gone", subject);
  return found;
}

/** @param {string} uuid */
export function needActor(uuid) {
  return need(findActor(uuid), uuid);
}

/**
 * Foundry silently drops a write when a hook or a data model objects, so writes are read back.
 * @param {unknown} landed
 * @param {string} subject
 * @returns {asserts landed}
 */
export function confirmWrite(landed, subject) {
  if (!landed) throw new Failure("refused", subject);
}

/**
 * The players who own an actor. A GM owns everything, and is not listed.
 * @param {Actor} actor
 */
export function playersOf(actor) {
  return game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
}

/**
 * Updates a document, marked so that our hooks know it as ours.
 * @param {object} document
 * @param {Changes} changes
 * @param {Changes} [options]
 */
export function write(document, changes, options = {}) {
  return /** @type {Writable} */ (document).update(changes, { ...options, [MODULE_ID]: true });
}

/** @param {object} options  Of an update. */
export function isOurs(options) {
  return MODULE_ID in options;
}

/**
 * Creates an embedded document under the id in its data.
 * @param {object} parent
 * @param {"ActiveEffect" | "Item" | "Token"} type
 * @param {Changes} data
 * @param {Changes} [options]
 */
export async function embed(parent, type, data, options = {}) {
  const made = await /** @type {Writable} */ (parent).createEmbeddedDocuments(type, [data], {
    ...options,
    keepId: true,
  });
  confirmWrite(made.length, `${type}.${data._id}`);
}

/**
 * Deletes a document, if it is there. Foundry throws if someone else deleted it first: that is fine.
 * @param {{uuid: string, delete(): Promise<unknown>} | undefined} document
 */
export async function remove(document) {
  if (!document) return;
  const deleted = await document.delete().catch((error) => {
    if (fromUuidSync(document.uuid)) throw error;
    return true;
  });
  confirmWrite(deleted, document.uuid);
}

/**
 * Creates a world actor under this UUID.
 * @param {string} uuid
 * @param {Changes} data
 */
export async function createActor(uuid, data) {
  const source = /** @type {Actor.CreateData} */ (/** @type {unknown} */ ({ ...data, _id: idOf(uuid) }));
  await Actor.implementation.create(source, { keepId: true });
  const actor = findActor(uuid);
  confirmWrite(actor, uuid);
  return actor;
}

/** @param {string} key */
export function flagPath(key) {
  return `flags.${MODULE_ID}.${key}`;
}

/**
 * One of our flags, on a document or in its changes. Users can write flags, so check what it holds.
 * @param {object} holder
 * @param {string} key
 * @returns {unknown}
 */
export function flagOf(holder, key) {
  return foundry.utils.getProperty(holder, flagPath(key));
}

/**
 * @param {object} document
 * @param {string} key
 */
export async function dropFlag(document, key) {
  if (flagOf(document, key) !== undefined) await /** @type {Writable} */ (document).unsetFlag(MODULE_ID, key);
}

/**
 * Data for a flag. As text, it is replaced whole, and Foundry does not expand the dots in its keys.
 * @param {unknown} data
 */
export function pack(data) {
  return JSON.stringify({ format: FLAG_FORMAT, data });
}

/**
 * @param {unknown} source
 * @returns {Record<string, unknown> | undefined}  Undefined for anything but the JSON of an object.
 */
export function parseObject(source) {
  try {
    const parsed = JSON.parse(String(source));
    return isObject(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/**
 * What `pack` put in a flag.
 * @param {object} holder
 * @param {string} key
 */
export function unpack(holder, key) {
  const packed = flagOf(holder, key);
  const parsed = typeof packed === "string" ? parseObject(packed) : undefined;
  return parsed?.format === FLAG_FORMAT ? parsed.data : undefined;
}

/** The name that this Foundry gives to the mode in which everyone sees a roll. */
export function publicMode() {
  return game.release.generation < 14 ? "publicroll" : "public";
}

/** For its author and the GMs. */
export function gmMode() {
  return game.release.generation < 14 ? "gmroll" : "gm";
}

/**
 * A world actor or a token's, or a compendium's index entry for one.
 * @param {string | null} uuid
 */
export function actorAt(uuid) {
  return /** @type {Actor | null} */ (uuid ? fromUuidSync(uuid, { strict: false }) : null);
}

/** @param {string | null} uuid  An actor's. */
export function nameAt(uuid) {
  return actorAt(uuid)?.name ?? "";
}

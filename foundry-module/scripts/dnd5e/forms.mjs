/**
 * What Wild Shape and Polymorph leave in the documents. A linked actor's form is a new world actor that names
 * its original. An unlinked token changes in place, and when it reverts it is replaced by a new token.
 */

import { TOKEN_UUID, findToken, flagOf, flagPath, write } from "../foundry/documents.mjs";
import { HP, vitalsOf } from "./hit-points.mjs";

const SAVED_EFFECTS = "previousActorData.effects";

/**
 * @param {object} holder  A document, or changes to one.
 * @param {string} key
 */
function systemFlag(holder, key) {
  return foundry.utils.getProperty(holder, `flags.dnd5e.${key}`);
}

/** @param {Actor} actor */
export function isTransformed(actor) {
  return Boolean(systemFlag(actor, "isPolymorphed"));
}

/**
 * The world actor of which this one is a form, or else itself.
 * @param {Actor} actor
 * @returns {Actor}
 */
export function originalOf(actor) {
  const isForm = !actor.isToken && isTransformed(actor);
  return (isForm && game.actors.get(String(systemFlag(actor, "originalActor")))) || actor;
}

/**
 * Where an actor's own numbers can be read while it has another form.
 * @param {Actor} actor
 * @returns {Actor}
 */
export function ownFormOf(actor) {
  return (isTransformed(actor) && actor.token?.baseActor) || originalOf(actor);
}

/**
 * Whether an actor took something of its own into its form.
 * @param {Actor} actor
 * @param {"hp" | "self"} what  With "self" only its looks have changed.
 */
export function keepsInForm(actor, what) {
  const kept = systemFlag(actor, "transformOptions.keep");
  return isTransformed(actor) && Array.isArray(kept) && kept.includes(what);
}

/**
 * The hit points that an actor gets back when it reverts. None if it took its own into the form.
 * @param {Actor} actor
 */
export function spareHitPointsOf(actor) {
  if (ownFormOf(actor) === actor || keepsInForm(actor, "hp")) return 0;
  const onToken = actor.token && systemFlag(actor.token, `previousActorData.${HP}.value`);
  return typeof onToken === "number" ? onToken : vitalsOf(ownFormOf(actor)).hp;
}

/**
 * Whether an update of hit points belongs to a change of form. An unlinked token takes its form's with the
 * list of its earlier forms, and dnd5e writes an original's back with the concentration check turned off.
 * @param {object} changed
 * @param {object} options
 */
export function changesForm(changed, options) {
  const unchecked = foundry.utils.getProperty(options, "dnd5e.concentrationCheck") === false;
  return unchecked || systemFlag(changed, "previousActorIds") !== undefined;
}

/**
 * The UUIDs of the tokens that this one has replaced, or was copied from while it had another form.
 * @param {TokenDocument} token
 * @returns {unknown[]}
 */
export function formerUuidsOf(token) {
  const former = flagOf(token, "formerly");
  return Array.isArray(former) ? former : [];
}

/**
 * The token that took the place of one that has gone. A copy that was made of its form did not.
 * @param {string} uuid
 */
export function replacementOf(uuid) {
  const [, sceneId] = TOKEN_UUID.exec(uuid) ?? [];
  if (!sceneId || findToken(uuid)) return undefined;
  return game.scenes.get(sceneId)?.tokens.find((token) => {
    const former = formerUuidsOf(token);
    if (!former.includes(uuid) || !token.actor) return false;
    return !isTransformed(token.actor) || former.includes(token.uuid);
  });
}

/**
 * The UUIDs of the tokens whose place this one took.
 * @param {TokenDocument} token
 */
export function replacedBy(token) {
  const former = formerUuidsOf(token).map(String);
  return former.filter((uuid) => replacementOf(uuid) === token);
}

/**
 * An unlinked token reverts to the data that dnd5e saved as it transformed. This makes one effect there what
 * it is on the actor now: present or gone.
 * @param {Actor} actor
 * @param {string} id
 */
export async function keepThroughRevert({ token, effects }, id) {
  if (!token || !systemFlag(token, "previousActorData")) return;
  const saved = /** @type {{_id: string}[]} */ (systemFlag(token, SAVED_EFFECTS) ?? []);
  const [others, effect] = [saved.filter(({ _id }) => _id !== id), effects.get(id)];
  if (!effect && others.length === saved.length) return;
  await write(token, { [`flags.dnd5e.${SAVED_EFFECTS}`]: effect ? [...others, effect.toObject()] : others });
}

/** The token that replaces an unlinked one gets its flags, so the old UUID is put there as it transforms. */
export function watchForms() {
  Hooks.on("preUpdateToken", (token, changed) => {
    if (!systemFlag(changed, "previousActorData") || formerUuidsOf(token).includes(token.uuid)) return;
    foundry.utils.setProperty(changed, flagPath("formerly"), [...formerUuidsOf(token), token.uuid]);
  });
}

/**
 * What Wild Shape and Polymorph leave in the documents. A linked actor's form is a new world actor that names
 * its original. An unlinked token changes in place, and when it reverts it is replaced by a new token.
 */

import { flagOf, flagPath } from "../foundry/documents.mjs";
import { HP, vitalsOf } from "./hit-points.mjs";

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
 * The hit points that an actor gets back when it reverts. None if it took its own into the form.
 * @param {Actor} actor
 */
export function spareHitPointsOf(actor) {
  const kept = systemFlag(actor, "transformOptions.keep");
  if (ownFormOf(actor) === actor || (Array.isArray(kept) && kept.includes("hp"))) return 0;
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

/** The token that replaces an unlinked one gets its flags, so the old UUID is put there as it transforms. */
export function watchForms() {
  Hooks.on("preUpdateToken", (token, changed) => {
    if (!systemFlag(changed, "previousActorData")) return;
    foundry.utils.setProperty(changed, flagPath("formerly"), [...formerUuidsOf(token), token.uuid]);
  });
}

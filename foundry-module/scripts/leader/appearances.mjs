/**
 * Keeps what the table sees in step with the ledger: a summon shows its caster's hit points, a rider sits
 * on top of the mount, and a Ferocity bar is full at the threshold. The GM hears of a caster's token that
 * lacks its spell. No rule reads any of this, so nothing here is a ruling or needs undoing.
 */

import { isLeading, ordersFor } from "../client/state.mjs";
import { logError } from "../core/module.mjs";
import { subscribe } from "../core/topics.mjs";
import { fitFerocityBar } from "../dnd5e/ferocity.mjs";
import { isTransformed } from "../dnd5e/forms.mjs";
import { showPool } from "../dnd5e/hit-points.mjs";
import { actorFor, tokenFor } from "../dnd5e/identity.mjs";
import { setRiding } from "../dnd5e/riding.mjs";
import { findToken, write } from "../foundry/documents.mjs";
import { entriesOf, entryOf } from "../foundry/ledger.mjs";
import { warnGmOnce } from "../foundry/text.mjs";
import { writes } from "./requests.mjs";

let isDue = false;

/**
 * Each spell is looked for once on each token, as it also goes while its summon is being deleted.
 * @type {Set<string>}
 */
const lookedFor = new Set();

async function showPools() {
  for (const active of entriesOf("active-summon")) {
    const [summon, caster] = [findToken(active.token)?.actor, actorFor(active.caster)];
    if (summon && caster && ordersFor(summon.uuid)?.shares_hp) await showPool(summon, caster);
  }
}

async function fitFerocityBars() {
  const companions = entriesOf("wild-design").flatMap(({ companion }) => actorFor(companion) ?? []);
  for (const companion of companions) await fitFerocityBar(companion);
}

async function seatRiders() {
  /** @type {Map<Actor, string>} */
  const riders = new Map();
  for (const { companion, token, ridden_at: ridden } of entriesOf("fielded")) {
    const [design, mount] = [entryOf("commanded-design", companion), findToken(token)];
    const handler = actorFor(design?.handler);
    if (!ridden || !handler || !mount?.parent) continue;
    riders.set(handler, mount.name);
    // Foundry stacks tokens of one elevation by `sort`. The mount is ours, so it is the one to give way.
    const rider = tokenFor(design?.handler, mount.parent);
    if (rider && mount.sort >= rider.sort) await write(mount, { sort: rider.sort - 1 });
  }
  const handlers = entriesOf("commanded-design").flatMap((design) => actorFor(design.handler) ?? []);
  for (const actor of new Set([...game.actors, ...handlers])) await setRiding(actor, riders.get(actor));
}

/** A spell that was written on one unlinked token is not on its actor's others. */
function warnOfMissingSpells() {
  for (const { caster, spell, name } of entriesOf("summon-design")) {
    const actor = actorFor(caster);
    const [scene, key] = [actor?.token?.parent?.name, `${actor?.uuid}.${spell}`];
    if (!actor || !scene || actor.uuid === caster || isTransformed(actor) || lookedFor.has(key)) continue;
    lookedFor.add(key);
    if (!actor.items.has(spell)) warnGmOnce("Warning.MissingSpell", { caster: actor.name, scene, name });
  }
}

async function catchUp() {
  isDue = false;
  warnOfMissingSpells();
  await showPools();
  await seatRiders();
  await fitFerocityBars();
}

/** It waits its turn among the commands, one of which may be about to remove the token. */
function refresh() {
  if (isDue || !isLeading()) return;
  isDue = true;
  writes.add(catchUp).catch(logError);
}

export function keepAppearances() {
  subscribe(refresh);
  Hooks.on("updateActor", refresh);
  // Another token may now play a caster.
  Hooks.on("createToken", refresh);
  Hooks.on("canvasReady", refresh);
  // An effect can change a maximum.
  Hooks.on("createActiveEffect", refresh);
  Hooks.on("updateActiveEffect", refresh);
  Hooks.on("deleteActiveEffect", refresh);
}

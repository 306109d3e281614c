/** The standing orders on using items: refusing, reporting, and handing a summon's spell to the server. */

import { ALREADY_PAID, usageText } from "../../dnd5e/consumption.mjs";
import { itemUuidOf, tokenFor, uuidOf } from "../../dnd5e/identity.mjs";
import { pickPlace } from "../../dnd5e/placement.mjs";
import { entryOf } from "../../foundry/ledger.mjs";
import { notify, warnOf } from "../../foundry/text.mjs";
import { report, submit } from "../intents.mjs";
import { ordersFor } from "../state.mjs";

/**
 * The uses that began on the sheet. A chat card's button can spend a slot too, but must not cast.
 * @type {WeakSet<Dnd.Usage>}
 */
const begun = new WeakSet();

/** @type {Dnd.Hooks["preUseActivity"]} */
function beforeUse({ actor, item }, usage) {
  const orders = ordersFor(uuidOf(actor));
  if (!actor || !orders) return;
  const exempt = game.user.isGM || orders.leave.includes(itemUuidOf(actor, item));
  const reason = orders.gates[itemUuidOf(actor, item)] ?? (exempt ? null : orders.no_items);
  if (!reason) return void begun.add(usage);
  notify("warn", reason);
  report({ type: "attempted", actor: uuidOf(actor), item: itemUuidOf(actor, item), name: item.name });
  return false;
}

/**
 * The player points at a place, and the server does the rest.
 * @param {Omit<Send.Cast, "type" | "place">} cast
 * @param {string} casterUuid
 */
async function castSummon(cast, casterUuid) {
  const design = entryOf("summon-design", cast.summon);
  // With no token of the caster in view there is nowhere to point.
  const inView = canvas.scene && tokenFor(casterUuid, canvas.scene);
  const place = inView ? await pickPlace({ actor: design?.actor, img: design?.img, near: casterUuid }) : null;
  if (place || !inView) await submit({ type: "cast", ...cast, place });
}

/**
 * @param {Dnd.Activity} activity
 * @param {Omit<Send.Cast, "type" | "summon">} cast
 * @returns {boolean}  Whether dnd5e may go on.
 */
function takeOver({ actor, item }, cast) {
  const summon = ordersFor(uuidOf(actor))?.spells[item.id];
  if (!actor || !summon) return true;
  castSummon({ summon, ...cast }, uuidOf(actor)).catch(warnOf);
  return false;
}

export function watchUses() {
  Hooks.on("dnd5e.preUseActivity", beforeUse);
  // This is the first hook after the usage dialog, and nothing has been spent yet.
  Hooks.on("dnd5e.preActivityConsumption", (activity, usage) => {
    if (!begun.has(usage) || !activity.duration?.concentration) return true;
    return takeOver(activity, { usage: usageText(activity, usage), drop: usage.concentration?.end || null });
  });
  Hooks.on("dnd5e.preSummon", (activity) => takeOver(activity, { usage: ALREADY_PAID }));
  Hooks.on("dnd5e.postUseActivity", ({ actor, item, activation }) => {
    if (!actor || !ordersFor(uuidOf(actor))) return;
    const [uuid, { name }] = [itemUuidOf(actor, item), item];
    report({ type: "used", actor: uuidOf(actor), item: uuid, name, activation: activation?.type ?? "" });
  });
}

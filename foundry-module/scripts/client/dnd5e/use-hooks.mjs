/** The standing orders on using items: refusing, reporting, and handing a summon's spell to the server. */

import { ALREADY_PAID, usageText } from "../../dnd5e/consumption.mjs";
import { pickPlace } from "../../dnd5e/placement.mjs";
import { findActor, tokensOf } from "../../foundry/documents.mjs";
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
  const orders = ordersFor(actor?.uuid);
  if (!actor || !orders) return;
  const exempt = game.user.isGM || orders.leave.includes(item.uuid);
  const reason = orders.gates[item.uuid] ?? (exempt ? null : orders.no_items);
  if (!reason) return void begun.add(usage);
  notify("warn", reason);
  report({ type: "attempted", actor: actor.uuid, item: item.uuid, name: item.name });
  return false;
}

/**
 * The player points at a place, and the server does the rest.
 * @param {Omit<Send.Cast, "type" | "place">} cast
 * @param {string} casterUuid
 */
async function castSummon(cast, casterUuid) {
  const design = entryOf("summon-design", cast.summon);
  const caster = findActor(casterUuid);
  // With no token of the caster in view there is nowhere to point.
  const inView = caster && canvas.scene && tokensOf(caster, [canvas.scene]).length > 0;
  const place = inView ? await pickPlace({ actor: design?.actor, img: design?.img, near: casterUuid }) : null;
  if (place || !inView) await submit({ type: "cast", ...cast, place });
}

/**
 * @param {Dnd.Activity} activity
 * @param {Omit<Send.Cast, "type" | "summon">} cast
 * @returns {boolean}  Whether dnd5e may go on.
 */
function takeOver({ actor, item }, cast) {
  const summon = ordersFor(actor?.uuid)?.spells[item.id];
  if (!actor || !summon) return true;
  castSummon({ summon, ...cast }, actor.uuid).catch(warnOf);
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
    if (!actor || !ordersFor(actor.uuid)) return;
    const { uuid, name } = item;
    report({ type: "used", actor: actor.uuid, item: uuid, name, activation: activation?.type ?? "" });
  });
}

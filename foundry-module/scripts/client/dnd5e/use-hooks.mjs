/** The standing orders on using items: refusing, reporting, and handing a summon's spell to the server. */

import { ALREADY_PAID, usageText } from "../../dnd5e/consumption.mjs";
import { notify } from "../../foundry/text.mjs";
import { report } from "../intents.mjs";
import { ordersFor } from "../state.mjs";
import { castSummon } from "./casting.mjs";

/**
 * A card's own button can consume too. Only a use that began on the sheet casts.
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
 * @param {Dnd.Activity} activity
 * @param {Omit<Send.Cast, "type" | "summon">} cast
 * @returns {boolean}  Whether dnd5e may go on.
 */
function takeOver({ actor, item }, cast) {
  const summon = ordersFor(actor?.uuid)?.spells[item.id];
  if (!actor || !summon) return true;
  void castSummon({ summon, ...cast }, actor.uuid);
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

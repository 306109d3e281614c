/** The standing orders on using items: refusing, reporting, and handing arrivals to the server. */

import { ALREADY_PAID, usageText, whyUnpayable } from "../../dnd5e/consumption.mjs";
import { itemUuidOf, needActorFor, uuidOf } from "../../dnd5e/identity.mjs";
import { castingActivity, templateOf } from "../../dnd5e/spell.mjs";
import { entriesOf, entryOf, isPaused } from "../../foundry/ledger.mjs";
import { notify, warnOf } from "../../foundry/text.mjs";
import { report, submit } from "../intents.mjs";
import { isLive, ordersFor } from "../state.mjs";
import { bringsIn } from "./arrivals.mjs";
import { keepCost, lastUseOf, settleCost } from "./spending.mjs";
import { reserveFerocity, watchPayments } from "./unpaid.mjs";

/**
 * A card's own button can consume too. Only a use that began on the sheet casts, or costs Ferocity.
 * @type {WeakSet<Dnd.Usage>}
 */
const begun = new WeakSet();

/**
 * The summon whose spell this is an activity of. The ledger knows it even while the rules are not running.
 * @param {Dnd.Activity} activity
 */
function summonOf({ actor, item }) {
  const ofSpell = entriesOf("summon-design").filter(({ spell }) => spell === item.id);
  return ofSpell.find(({ caster }) => caster === uuidOf(actor));
}

/**
 * The summon that using this activity casts.
 * @param {Dnd.Activity} activity
 */
function summonCastBy(activity) {
  const design = summonOf(activity);
  return design && castingActivity(activity.item, design.actor)?.id === activity.id ? design : undefined;
}

/**
 * Says why, if the use may not go ahead. It is asked again after the dialog, which can stay open for long.
 * @param {Dnd.Activity} activity
 */
function refuses(activity) {
  const { actor, item } = activity;
  const summon = summonCastBy(activity);
  if (summon && !isLive() && !isPaused(summon)) {
    notify("warn", { key: "Warning.NotRunning", args: { name: summon.name } });
    return true;
  }
  const orders = ordersFor(uuidOf(actor));
  if (!actor || !orders) return false;
  const uuid = itemUuidOf(actor, item);
  const exempt = game.user.isGM || orders.leave.includes(uuid);
  const reason = orders.gates[uuid] ?? (exempt ? null : orders.no_items);
  if (!reason) return false;
  notify("warn", reason);
  report({ type: "attempted", actor: uuidOf(actor), item: uuid, name: item.name });
  return true;
}

/**
 * Every activity takes its spell's concentration, so dnd5e would begin that afresh and end the summon's.
 * @param {Dnd.Activity} activity
 * @param {Dnd.Usage} usage
 */
function keepConcentration(activity, usage) {
  const design = summonOf(activity);
  const isHere = design && entryOf("active-summon", design.id);
  if (!isHere || !usage.concentration || summonCastBy(activity)) return;
  usage.concentration = { begin: false, end: null };
}

/** @type {Dnd.Hooks["preUseActivity"]} */
function beforeUse(activity, usage, dialog, message) {
  if (refuses(activity) || !settleCost(activity, usage, dialog, message)) return false;
  keepConcentration(activity, usage);
  begun.add(usage);
}

/**
 * The player points at a place, and the server does the rest.
 * @param {Omit<Send.Cast, "type" | "place">} cast
 * @param {string} caster  A UUID.
 * @param {Dnd.Item} spell
 */
async function castSummon(cast, caster, spell) {
  const reason = await whyUnpayable(needActorFor(caster), spell.id, cast.usage ?? "");
  if (reason) return void notify("warn", { key: "Warning.CannotPay", args: { reason } });
  const design = entryOf("summon-design", cast.summon);
  const creature = { actor: design && templateOf(design), img: design?.img, near: caster };
  const { pickArrival } = await import("../../dnd5e/placement.mjs");
  const arrival = await pickArrival(creature, design?.name ?? spell.name);
  if (arrival) await submit({ type: "cast", ...cast, ...arrival }).catch(warnOf);
}

/**
 * @param {Dnd.Activity} activity
 * @param {Omit<Send.Cast, "type" | "summon">} cast
 * @returns {boolean}  Whether dnd5e may go on.
 */
function takeOver(activity, cast) {
  const { actor, item } = activity;
  const summon = ordersFor(uuidOf(actor))?.spells[item.id];
  if (!actor || !summon || castingActivity(item, summonOf(activity)?.actor)?.id !== activity.id) return true;
  void castSummon({ summon, ...cast }, uuidOf(actor), item);
  return false;
}

/**
 * The first hook after the usage dialog. Nothing has been spent yet.
 * @type {Dnd.Hooks["preActivityConsumption"]}
 */
function beforePaying(activity, usage) {
  if (!begun.has(usage)) return true;
  if (refuses(activity) || bringsIn(activity.item, activity, usageText(activity, usage))) return false;
  return takeOver(activity, { usage: usageText(activity, usage), drop: usage.concentration?.end || null });
}

/**
 * The last hook that can stop a use: dnd5e has found that its own costs can be paid.
 * @type {Dnd.Hooks["preActivityConsumption"]}
 */
function beforeSpending({ actor, item }, usage) {
  if (!actor || !begun.has(usage) || !ordersFor(uuidOf(actor))) return true;
  const reason = reserveFerocity(itemUuidOf(actor, item), lastUseOf(item)?.spent);
  if (reason) notify("warn", reason);
  return !reason;
}

/** @param {Dnd.Activity} activity */
function afterUse(activity) {
  const { actor, item, activation } = activity;
  const paused = summonCastBy(activity);
  if (paused) notify("info", { key: "Warning.SummonPaused", args: { name: paused.name } });
  const ferocity = keepCost(activity);
  if (!actor || !ordersFor(uuidOf(actor))) return;
  const used = { actor: uuidOf(actor), item: itemUuidOf(actor, item), name: item.name };
  report({ type: "used", ...used, activation: activation?.type ?? "", ...(ferocity && { ferocity }) });
}

export function watchUses() {
  watchPayments();
  Hooks.on("dnd5e.preUseActivity", beforeUse);
  Hooks.on("dnd5e.preActivityConsumption", beforePaying);
  Hooks.on("dnd5e.activityConsumption", beforeSpending);
  Hooks.on("dnd5e.preSummon", (activity) => takeOver(activity, { usage: ALREADY_PAID }));
  Hooks.on("dnd5e.postUseActivity", afterUse);
  // Using an item that has no activity only shows its card.
  Hooks.on("dnd5e.preDisplayCard", (item) => !bringsIn(item));
}

/** Paying for a summon's spell as the player chose in dnd5e's usage dialog, and giving it back. */

import { Failure } from "../core/module.mjs";
import { confirmWrite, need, parseObject, write } from "../foundry/documents.mjs";
import { earlierAnswer, receipt } from "../foundry/receipts.mjs";
import { activitiesOf } from "./readers.mjs";
import { castingActivity } from "./spell.mjs";
import { as5e } from "./system.mjs";

/**
 * What was added to each number: an item's id, or null for the actor; the path; the amount.
 * @typedef {[string | null, string, number]} Delta
 */

export const ALREADY_PAID = JSON.stringify({ consume: false });

/**
 * @param {Dnd.Activity} activity
 * @param {Dnd.Usage} usage
 */
export function usageText({ id }, { consume, spell, scaling, cause }) {
  return JSON.stringify({ activity: id, consume, spell, scaling, cause });
}

/**
 * @param {Dnd.Actor} actor
 * @param {string | null} itemId
 * @param {string} path
 */
function stored(actor, itemId, path) {
  const holder = itemId ? actor.items.get(itemId) : actor;
  return Number(foundry.utils.getProperty(holder?._source ?? {}, path));
}

/**
 * @param {Dnd.Activity} activity
 * @param {Dnd.Actor} actor
 * @param {Dnd.UsageUpdates} updates
 * @returns {Delta[]}
 */
function deltasOf(activity, actor, updates) {
  const ofActivity = { _id: activity.item.id, system: { activities: { [activity.id]: updates.activity } } };
  return [{ _id: null, ...updates.actor }, ...updates.item, ofActivity].flatMap(({ _id, ...changes }) =>
    Object.entries(foundry.utils.flattenObject(changes)).flatMap(([path, value]) => {
      const delta = typeof value === "number" ? value - stored(actor, _id, path) : 0;
      return delta ? [/** @type {Delta} */ ([_id, path, delta])] : [];
    }),
  );
}

/**
 * @param {Actor} actor
 * @param {string} itemId
 * @param {string} usage
 */
function paymentFor(actor, itemId, usage) {
  const item = as5e(actor).items.get(itemId);
  const { activity: activityId, consume = true, spell, scaling = 0, cause } = parseObject(usage) ?? {};
  const activity = item && (activitiesOf(item).find(({ id }) => id === activityId) ?? castingActivity(item));
  return { activity, config: { consume, spell, scaling, cause } };
}

/**
 * Why a spell cannot be paid for, in dnd5e's own words. Empty if it can. Nothing is spent.
 * @param {Actor} actor
 * @param {string} itemId
 * @param {string} usage
 */
export async function whyUnpayable(actor, itemId, usage) {
  const { activity, config } = paymentFor(actor, itemId, usage);
  // The method is dnd5e's own business. Without it, paying still fails, with no reason given.
  const errors = await activity?._prepareUsageUpdates?.(config, { returnErrors: true });
  return Array.isArray(errors) ? errors.map(({ message }) => message.replace(/[.!]$/, "")).join(". ") : "";
}

/**
 * @param {Actor} actor
 * @param {string} itemId
 * @param {string} usage  With none, the spell's usual cost.
 * @param {string} request
 * @returns {Promise<Send.Answer>}
 */
export async function consume(actor, itemId, usage, request) {
  const earlier = earlierAnswer(actor, request);
  if (earlier) return earlier;
  const { activity: found, config } = paymentFor(actor, itemId, usage);
  const activity = need(found, itemId);
  const reason = await whyUnpayable(actor, itemId, usage);
  if (reason) throw new Failure("refused", reason);
  const upcast = Number(config.scaling) || 0;
  const hook = Hooks.on("dnd5e.activityConsumption", (_activity, given, _message, updates) => {
    if (given !== config) return;
    const paid = JSON.stringify(deltasOf(activity, as5e(actor), updates));
    Object.assign(updates.actor, receipt(actor, request, { type: "paid", receipt: paid, upcast }));
  });
  await activity.consume(config, {}).finally(() => Hooks.off("dnd5e.activityConsumption", hook));
  const answer = earlierAnswer(actor, request);
  confirmWrite(answer, activity.item.uuid);
  return answer;
}

/**
 * @param {Actor} actor
 * @param {string} paid
 * @param {string} request
 */
export async function refund(actor, paid, request) {
  if (earlierAnswer(actor, request)) return;
  /** @type {Delta[]} */
  const deltas = JSON.parse(paid || "[]");
  /** @param {string | null} holder */
  const restored = (holder) =>
    Object.fromEntries(
      deltas
        .filter(([itemId]) => itemId === holder)
        .map(([itemId, path, delta]) => [path, Math.max(0, stored(as5e(actor), itemId, path) - delta)]),
    );
  await write(actor, { ...restored(null), ...receipt(actor, request, { type: "done" }) });
  confirmWrite(earlierAnswer(actor, request), actor.uuid);
  for (const item of actor.items.filter(({ id }) => deltas.some(([itemId]) => itemId === id))) {
    await write(item, restored(item.id));
  }
}

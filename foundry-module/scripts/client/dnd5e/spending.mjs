/** Using an item that costs Ferocity (W12): the choice of a cost, and what its formulas can read. */

import { announce } from "../../core/topics.mjs";
import { ferocityOf } from "../../dnd5e/ferocity.mjs";
import { itemUuidOf, uuidOf } from "../../dnd5e/identity.mjs";
import { findActor, flagOf, flagPath, write } from "../../foundry/documents.mjs";
import { entriesOf, entryOf } from "../../foundry/ledger.mjs";
import { escapeHtml, notify, say } from "../../foundry/text.mjs";
import { ferocityLeft, priceOf } from "./unpaid.mjs";

/**
 * What an item's latest use had and spent. Its damage may be rolled long after the Ferocity is gone.
 * @param {Dnd.Item} item
 */
export function lastUseOf(item) {
  const use = /** @type {{had?: unknown, spent?: unknown} | undefined} */ (flagOf(item, "lastUse"));
  return use && { had: Number(use.had) || 0, spent: Number(use.spent) || 0 };
}

/** @param {Dnd.Item} item */
function priceOfItem(item) {
  return item.actor?.uuid ? priceOf(itemUuidOf(item.actor, item)) : undefined;
}

/**
 * Uses an item as its sheet does, so that every refusal and every other module applies.
 * @param {Item} item
 * @param {number} [cost]  Where it can be chosen. Without one, the user is asked.
 */
export function spendFerocity(item, cost) {
  return /** @type {Dnd.Item} */ (/** @type {unknown} */ (item)).use({ wildbondCost: cost });
}

/**
 * @param {string} name  The item's.
 * @param {number} least
 * @param {number} most
 * @returns {Promise<number | undefined>}
 */
async function askCost(name, least, most) {
  const label = escapeHtml(say("UI.Action.howMuch", { least, most }));
  const answer = await foundry.applications.api.DialogV2.input({
    window: { title: name, icon: "fa-solid fa-fire" },
    classes: ["wildbond-cost"],
    content: `<div class="form-group"><label for="wildbond-cost">${label}</label><div class="form-fields">
      <input id="wildbond-cost" name="cost" type="number" min="${least}" max="${most}" step="1"
        value="${least}" required autofocus></div></div>`,
    ok: { label: "WILDBOND.UI.Action.spend" },
  });
  return /** @type {{cost: number} | null} */ (answer)?.cost;
}

/**
 * Notes the cost on the copy of the item that dnd5e is using. A hook cannot wait for a choice, so a use that
 * needs one is stopped, and begun again with the answer.
 * @type {(...use: Parameters<Dnd.Hooks["preUseActivity"]>) => boolean}  Whether dnd5e may go on.
 */
export const settleCost = (activity, usage, dialog, message) => {
  const { item, actor } = activity;
  const price = priceOfItem(item);
  if (!price) return true;
  const [least, had] = [price.ferocity, ferocityLeft(price.companion)];
  const most = Math.max(least, Math.min(price.most ?? 0, had));
  if (usage.wildbondCost === undefined && most > least) {
    const activities = actor?.items.get(item.id)?.system.activities ?? [];
    const own = [...activities].find(({ id }) => id === activity.id);
    void askCost(item.name, least, most).then(
      (wildbondCost) => wildbondCost === undefined || own?.use({ ...usage, wildbondCost }, dialog, message),
    );
    return false;
  }
  const spent = usage.wildbondCost ?? least;
  if (!Number.isInteger(spent) || spent < least || spent > most) {
    const key = most > least ? "UI.Action.outOfRange" : "UI.Action.onlyCost";
    notify("warn", { key, args: { item: item.name, least, most } });
    return false;
  }
  changeCopy(item, { [flagPath("lastUse")]: { had, spent } });
  return true;
};

/**
 * As dnd5e does it for an upcast. `updateSource` alone would strip the item of its enchantments, its DC, its
 * uses and its proficiency.
 * @param {Dnd.Item} item  The copy that is being used.
 * @param {Changes} changes
 */
function changeCopy(item, changes) {
  const { actor } = item;
  if (actor) actor._embeddedPreparation = true;
  item.updateSource(changes);
  delete actor?._embeddedPreparation;
  item.prepareFinalAttributes();
}

/**
 * Keeps the note for the rolls that are made later, from the item's card.
 * @param {Dnd.Activity} activity
 * @returns {number | undefined}  What was spent.
 */
export function keepCost({ item, actor }) {
  const [use, own] = [priceOfItem(item) && lastUseOf(item), actor?.items.get(item.id)];
  if (use && own) void write(own, { [flagPath("lastUse")]: use });
  return use?.spent;
}

/**
 * This runs while dnd5e prepares an actor, which may be an unsaved one, so it must build no token's actor.
 * @param {Dnd.Actor} actor  A wild companion, or a caregiver, for whom the first companion counts.
 */
function actorData(actor) {
  if (!actor.uuid) return undefined;
  const uuid = uuidOf(actor);
  const design = entryOf("wild-design", uuid) ?? entriesOf("wild-design").find((it) => it.caregiver === uuid);
  const companion = design && findActor(design.companion);
  return companion && { ferocity: ferocityOf(companion), ferocitySpent: 0 };
}

/** @param {Dnd.Item} item */
function itemData(item) {
  const price = priceOfItem(item);
  const use = price && (lastUseOf(item) ?? { had: ferocityLeft(price.companion), spent: price.ferocity });
  return use && { ferocity: use.had, ferocitySpent: use.spent };
}

/**
 * @param {{prototype: {getRollData(...options: any[]): object}}} documentClass
 * @param {(document: any) => object | undefined} more
 */
function addRollData({ prototype }, more) {
  const own = prototype.getRollData;
  prototype.getRollData = function (...options) {
    return Object.assign(own.apply(this, options), more(this));
  };
}

/**
 * The rules know only an action's UUID, so their view stays the same when its item is renamed or deleted.
 * @param {Item} item
 */
function redrawButtons(item) {
  if (item.actor && priceOf(itemUuidOf(item.actor, item))) announce("panel");
}

export function watchSpending() {
  Hooks.on("updateItem", redrawButtons);
  Hooks.on("deleteItem", redrawButtons);
  // dnd5e has no hook for roll data, and a roll's hooks come too late for a DC or a range.
  addRollData(CONFIG.Actor.documentClass, actorData);
  addRollData(CONFIG.Item.documentClass, itemData);
}

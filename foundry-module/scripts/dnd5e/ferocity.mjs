/**
 * Ferocity lives in an actor's flag. A token's bar cannot show a flag, but in dnd5e it can show an item's
 * uses, so a feature mirrors it. In another form the flag stays on the original, and both have a mirror.
 */

import { logError } from "../core/module.mjs";
import { confirmWrite, dropFlag, embed, flagOf, flagPath, isOurs, remove } from "../foundry/documents.mjs";
import { write } from "../foundry/documents.mjs";
import { houseRules } from "../foundry/ledger.mjs";
import { paragraph, say } from "../foundry/text.mjs";
import { originalOf } from "./forms.mjs";
import { as5e } from "./system.mjs";

const ITEM_ID = "wildbondFerocity";
export const FEROCITY_BAR = `.Item.${ITEM_ID}`;

/** @param {Actor} actor */
export function ferocityOf(actor) {
  return Math.max(0, Math.floor(Number(flagOf(originalOf(actor), "ferocity")) || 0));
}

/**
 * The bar is full at the threshold, and grows with anything over it.
 * @param {number} ferocity
 */
function usesFor(ferocity) {
  const max = Math.max(1, houseRules().threshold, ferocity);
  return { max: String(max), spent: max - ferocity };
}

/**
 * @param {Actor} actor
 * @param {number} value
 */
export async function setFerocity(actor, value) {
  const original = originalOf(actor);
  await write(original, { [flagPath("ferocity")]: value });
  confirmWrite(ferocityOf(actor) === value, actor.uuid);
  if (!original.items.has(ITEM_ID)) return;
  // Polymorph leaves a creature's features behind.
  await addFerocityBar(actor);
  await fitFerocityBar(actor);
}

/**
 * Makes the bar show the Ferocity and the threshold as they are now.
 * @param {Actor} actor
 */
export async function fitFerocityBar(actor) {
  const uses = usesFor(ferocityOf(actor));
  const mirrors = [...new Set([originalOf(actor), actor])].flatMap(({ items }) => items.get(ITEM_ID) ?? []);
  for (const mirror of mirrors) {
    const { max, spent } = /** @type {Changes} */ (foundry.utils.getProperty(mirror._source, "system.uses"));
    if (max !== uses.max || spent !== uses.spent) await write(mirror, { system: { uses } });
  }
}

/** @param {Actor} actor */
export async function addFerocityBar(actor) {
  if (actor.items.has(ITEM_ID)) return;
  const description = { value: paragraph(say("Item.FerocityHint")) };
  await embed(actor, "Item", {
    _id: ITEM_ID,
    type: "feat",
    name: say("Item.Ferocity"),
    img: "icons/svg/pawprint.svg",
    system: { description, uses: usesFor(ferocityOf(actor)) },
  });
}

/** @param {Actor} actor */
export async function removeFerocity(actor) {
  await remove(actor.items.get(ITEM_ID));
  await dropFlag(actor, "ferocity");
}

/**
 * An edit of the mirror, on the bar or the sheet, becomes an edit of the flag. A sheet sends every field
 * with each edit, so only `uses` is dropped.
 * @param {Item} item
 * @param {object} changed
 * @param {object} options
 */
function beforeMirrorEdit(item, changed, options) {
  const spent = foundry.utils.getProperty(changed, "system.uses.spent");
  if (item.id !== ITEM_ID || !item.actor || isOurs(options) || typeof spent !== "number") return;
  const max = as5e(item.actor).items.get(ITEM_ID)?.system.uses?.max ?? 0;
  setFerocity(item.actor, Math.max(0, Math.floor(max - spent))).catch(logError);
  delete (/** @type {{system: Changes}} */ (changed).system.uses);
}

/**
 * A number over the bar's maximum would be written as a negative `spent`, which Foundry may clean to 0 before
 * any hook sees it. So the maximum is raised, in this tab alone, as the number is typed.
 * @param {{document: TokenDocument}} hud
 * @param {HTMLElement} html
 */
function makeRoomOnBar({ document: token }, html) {
  const input = html.querySelector("input[name=bar2]");
  if (token.bar2.attribute !== FEROCITY_BAR || !(input instanceof HTMLInputElement)) return;
  input.addEventListener("input", () => {
    const uses = token.actor && as5e(token.actor).items.get(ITEM_ID)?.system.uses;
    if (uses) uses.max = Math.max(uses.max, uses.value + Math.abs(parseInt(input.value) || 0));
  });
}

export function registerFerocityBar() {
  Hooks.on("preUpdateItem", beforeMirrorEdit);
  Hooks.on("renderTokenHUD", makeRoomOnBar);
}

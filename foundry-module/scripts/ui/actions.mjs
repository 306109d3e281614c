/** What a wild companion and its caregiver can spend Ferocity on (W12). */

import { spendFerocity } from "../client/dnd5e/spending.mjs";
import { actorFor, say, text } from "../client/index.mjs";
import { idOf } from "../foundry/documents.mjs";
import { h, icon, onePress, refusalNote } from "./dom.mjs";

/**
 * A button for each action that this user may use. It reads the view as it is now, so draw it in a live part.
 * @param {Wire.CreatureView | undefined} view
 * @param {{reasons?: boolean}} [options]  Without `reasons`, they are left to the tooltips.
 */
export function ferocityActions(view, { reasons = false } = {}) {
  const usable = (view?.actions ?? []).flatMap((action) => {
    // A form may lack the item. One that was deleted has its notice in the panel.
    const item = actorFor(action.user)?.items.get(idOf(action.item));
    return item?.isOwner ? [{ action, item }] : [];
  });
  if (!view || usable.length === 0) return false;
  return h(
    "div.wildbond-buttons.wildbond-actions",
    { role: "group", "aria-label": say("UI.Action.group", { name: view.name }) },
    usable.map(({ action, item }) => actionButton(action, item, action.user !== view.actor)),
    reasons && refusalNotes(usable.map(({ action }) => action)),
  );
}

/**
 * The first reason of each sort, as the dearer actions' would only repeat it.
 * @param {{refusal: Wire.Line | null}[]} offers
 */
export function refusalNotes(offers) {
  const sorts = Map.groupBy(offers.flatMap(({ refusal }) => refusal ?? []), ({ key }) => key);
  return [...sorts.values()].map(([first]) => refusalNote(text(first)));
}

/**
 * A refused one can still be pressed: the use is stopped as it is on the sheet, and the GM can allow it.
 * @param {Wire.Action} action
 * @param {Item} item
 * @param {boolean} caregivers
 */
function actionButton({ cost: least, most, refusal }, item, caregivers) {
  const cost = most && most > least ? say("UI.Action.range", { least, most }) : String(least);
  const words = { item: item.name, user: item.actor?.name ?? "", cost };
  const label = say(caregivers ? "UI.Action.labelOf" : "UI.Action.label", words);
  const reason = refusal && text(refusal);
  return h(
    "button",
    {
      type: "button",
      "data-key": item.uuid,
      "data-refused": Boolean(refusal),
      "aria-label": label,
      "aria-description": reason,
      "data-tooltip-text": reason ? `${label}. ${reason}` : label,
      onclick: onePress(() => spendFerocity(item)),
    },
    refusal ? icon("ban") : caregivers && icon("user"),
    h("span", {}, item.name),
    h("b", {}, cost),
  );
}

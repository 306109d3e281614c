/** Bringing a commanded companion in from a macro, or by an item of its handler's (C1). */

import { whyUnpayable } from "../../dnd5e/consumption.mjs";
import { needActorFor, uuidOf } from "../../dnd5e/identity.mjs";
import { activitiesOf } from "../../dnd5e/readers.mjs";
import { entryOf } from "../../foundry/ledger.mjs";
import { notify, say, warnOf } from "../../foundry/text.mjs";
import { submit } from "../intents.mjs";
import { ordersFor, viewOf } from "../state.mjs";

/**
 * The player points at a place, and the server does the rest.
 * @param {string} companion  Its actor's UUID.
 * @param {string} [usage]  What its handler's item is to pay.
 */
export async function bringIn(companion, usage = "") {
  const [design, view] = [entryOf("commanded-design", companion), viewOf(companion)];
  const name = design?.name ?? say("UI.Command.gone");
  if (!design || !view) return void notify("warn", { key: "UI.Command.unheard", args: { name } });
  const item = design.bring_in_item ?? "";
  const reason = usage && (await whyUnpayable(needActorFor(design.handler), item, usage));
  if (reason) return void notify("warn", { key: "Warning.CannotPay", args: { reason } });
  const { pickArrival } = await import("../../dnd5e/placement.mjs");
  // One that is here already is refused, so there is nothing to point at.
  const arrival = view.present ? {} : await pickArrival({ actor: companion, near: design.handler }, name);
  if (arrival) await submit({ type: "bring-in", companion, usage, ...arrival }).catch(warnOf);
}

/**
 * Brings a companion in, if this use of the item is the one that does. A weapon keeps its attacks.
 * @param {Dnd.Item} item
 * @param {Dnd.Activity} [activity]  With none, dnd5e is about to show the item's card.
 * @param {string} [usage]
 */
export function bringsIn(item, activity, usage) {
  const companion = ordersFor(uuidOf(item.actor))?.brings[item.id];
  if (!companion) return false;
  const choices = activitiesOf(item).filter(({ type }) => type !== "attack");
  const bringing = choices.find(({ type }) => type === "summon") ?? choices.at(0);
  if (bringing?.id !== activity?.id) return false;
  void bringIn(companion, usage);
  return true;
}

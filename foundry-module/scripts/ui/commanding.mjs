/** What starts a command from Foundry's own screens: the ability buttons, and their macros on the hotbar. */

import { MODULE_ID, actorFor, notify, say, text, viewOf } from "../client/index.mjs";
import { logError } from "../core/module.mjs";
import { h, icon, onePress } from "./dom.mjs";

/** @import { Props } from "./dom.mjs" */

const DROP_TYPE = "WildbondMacro";

/**
 * Opens the command window. With an ability, the next click on the map gives the command.
 * @param {string} companion  Its actor's UUID.
 * @param {string} [ability]  Its id or name.
 */
export async function startCommand(companion, ability) {
  const view = viewOf(companion);
  if (!view?.present) {
    const name = actorFor(companion)?.name ?? say("UI.Command.gone");
    return void notify("warn", { key: view ? "UI.Command.notHere" : "UI.Command.unheard", args: { name } });
  }
  const { openCommandWindow } = await import("./command-window.mjs");
  await openCommandWindow(companion, ability);
}

/**
 * Why a companion cannot be commanded now, to use this ability if one is given.
 * @param {Wire.CreatureView} view
 * @param {Wire.Offer} [offer]
 */
export function obstacleTo({ buttons }, offer) {
  return offer?.refusal ?? buttons.find(({ needs }) => needs === "command")?.refusal ?? null;
}

/**
 * A greyed one can still be pressed, so that its range can be seen and the GM can allow it.
 * @param {Wire.CreatureView} view
 * @param {Wire.Offer} offer
 * @param {Props} [props]
 */
export function abilityButton(view, offer, props = {}) {
  const [companion, refusal] = [view.actor ?? "", obstacleTo(view, offer)];
  const [reason, [left, most] = []] = [refusal && text(refusal), offer.uses ?? undefined];
  const uses = most !== undefined && say("UI.Command.uses", { left: left ?? 0, most });
  const img = actorFor(companion)?.items.get(offer.id)?.img;
  return h(
    "button.wildbond-ability",
    {
      type: "button",
      "data-key": offer.id,
      "data-refused": Boolean(reason),
      "aria-description": reason,
      "data-tooltip-text": reason || offer.description || null,
      onclick: onePress(() => startCommand(companion, offer.id)),
      ...dragsMacro(`${view.name}: ${offer.name}`, img, "aim", companion, offer.id),
      ...props,
    },
    h("span", {}, reason && icon("ban"), offer.name),
    uses && h("small", {}, uses),
  );
}

/**
 * A button for each of a companion's abilities. It reads the view as it is now, so draw it in a live part.
 * @param {Wire.CreatureView | undefined} view
 */
export function abilityButtons(view) {
  if (!view?.present || view.offers.length === 0) return null;
  const group = { role: "group", "aria-label": say("UI.Command.abilities", { name: view.name }) };
  const buttons = view.offers.map((offer) => abilityButton(view, offer));
  return h("div.wildbond-buttons", group, buttons);
}

/**
 * Props that let *Bring in* or *Command* be dragged to the hotbar. Any other button gets none.
 * @param {Wire.Button} button
 * @returns {Props}
 */
export function hotbarDrag({ intent, label }) {
  if (intent.type !== "bring-in" && intent.type !== "direct") return {};
  const actor = actorFor(intent.companion);
  const call = intent.type === "direct" ? "aim" : "bringIn";
  return dragsMacro(`${actor?.name}: ${text(label)}`, actor?.img, call, intent.companion);
}

/**
 * @param {string} name
 * @param {string | null | undefined} img
 * @param {string} call  A function of the macro API.
 * @param {...string} args
 * @returns {Props}
 */
function dragsMacro(name, img, call, ...args) {
  const command = `game.modules.get("${MODULE_ID}").api.${call}(${JSON.stringify(args).slice(1, -1)});`;
  /** @param {DragEvent} event */
  const ondragstart = (event) => {
    // The tracker would take it for a drag of its row.
    event.stopPropagation();
    event.dataTransfer?.setData("text/plain", JSON.stringify({ type: DROP_TYPE, name, img, command }));
  };
  return { draggable: "true", ondragstart };
}

/**
 * @param {{name: string, img?: string, command: string}} dropped
 * @param {number} slot
 */
async function putOnHotbar({ name, img, command }, slot) {
  if (!game.user.can("MACRO_SCRIPT")) return void notify("warn", { key: "UI.Command.noMacros" });
  const made = game.macros.find((macro) => macro.command === command && macro.isAuthor);
  const macro = made ?? (await Macro.implementation.create({ name, img, command, type: "script" }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

Hooks.on("hotbarDrop", (hotbar, /** @type {any} */ dropped, slot) => {
  if (dropped.type !== DROP_TYPE) return true;
  // Foundry calls the hook before it looks at the lock.
  if (!hotbar.locked) putOnHotbar(dropped, slot).catch(logError);
  return false;
});

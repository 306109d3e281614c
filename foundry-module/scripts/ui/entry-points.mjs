/** What opens our windows from Foundry's own screens: sheets, the token HUD, controls, keys, settings. */

import { MODULE_ID, isCreature, say } from "../client/index.mjs";
import { iconButton } from "./dom.mjs";
import { editHouseRules } from "./forms/open.mjs";
import { hudPart } from "./tracker.mjs";
import { PANEL_ID, launcher, openHub, openPanel, openSetup } from "./windows.mjs";

const PAW = "fa-solid fa-paw";

/** @param {Actor} actor */
function hasHub(actor) {
  return actor.isOwner && isCreature(actor) && !actor.pack;
}

/**
 * @param {Actor} actor
 * @param {string} classes
 */
function hubButton(actor, classes) {
  return iconButton("paw", say("UI.Hub.open"), () => openHub(actor), `wildbond-open.${classes}`);
}

export function registerSheets() {
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    const onClick = () => openHub(actor);
    const control = { icon: PAW, label: "WILDBOND.UI.Hub.open", action: "wildbondHub", onClick };
    // The typings call the list a single entry.
    if (hasHub(actor)) /** @type {object[]} */ (/** @type {unknown} */ (controls)).push(control);
  });
  // A header control is hidden in a menu, so the header also gets a button. Tidy 5e Sheets lets a GM move
  // the control itself there.
  Hooks.on("renderActorSheetV2", ({ document: actor }, html) => {
    const hasPaw = html.querySelector(".wildbond-open, .header-control[data-action=wildbondHub]");
    if (!hasHub(actor) || hasPaw) return;
    html.querySelector(".window-header [data-action=close]")?.before(hubButton(actor, "header-control"));
  });
}

export function registerHud() {
  Hooks.on("renderTokenHUD", (hud, html) => {
    for (const stale of html.querySelectorAll(".wildbond-hud, .wildbond-open")) stale.remove();
    const actor = hud.object?.actor;
    if (!actor || !hasHub(actor)) return;
    html.querySelector(".col.left")?.append(hubButton(actor, "control-icon"));
    html.append(hudPart(actor));
  });
}

export function registerPanelControls() {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    tokens.tools.wildbond = {
      name: "wildbond",
      title: "WILDBOND.UI.Panel.open",
      icon: PAW,
      order: Object.keys(tokens.tools).length + 1,
      button: true,
      onChange: () => void openPanel(),
    };
  });
  game.keybindings.register(MODULE_ID, "panel", {
    name: "WILDBOND.UI.Panel.toggle",
    editable: [
      {
        key: "KeyB",
        modifiers: [/** @type {foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS} */ ("Shift")],
      },
    ],
    onDown: () => {
      void (foundry.applications.instances.get(PANEL_ID)?.close() ?? openPanel());
      return true;
    },
  });
}

export function registerMenus() {
  game.settings.registerMenu(MODULE_ID, "setup", {
    name: "WILDBOND.UI.Setup.title",
    label: "WILDBOND.UI.Setup.open",
    hint: "WILDBOND.UI.Setup.about",
    icon: "fa-solid fa-plug",
    type: launcher(openSetup),
    restricted: true,
  });
  game.settings.registerMenu(MODULE_ID, "houseRules", {
    name: "WILDBOND.UI.HouseRules.title",
    label: "WILDBOND.UI.HouseRules.open",
    hint: "WILDBOND.UI.HouseRules.about",
    icon: "fa-solid fa-scale-balanced",
    type: launcher(editHouseRules),
    restricted: true,
  });
}

/** "Check my setup": tries, inside the real Foundry, all that the module takes for granted. */

import { MODULE_ID } from "../module.mjs";
import { hushScratchMessages } from "./hush.mjs";
import { overhearHooks } from "./overheard.mjs";
import { ChecksWindow } from "./window.mjs";

/** Called in `init`, after the screens are registered. */
export function registerChecks() {
  hushScratchMessages();
  overhearHooks();
  game.settings.registerMenu(MODULE_ID, "checks", {
    name: "WILDBOND.Check.title",
    label: "WILDBOND.Check.title",
    hint: "WILDBOND.Check.about",
    icon: "fa-solid fa-stethoscope",
    type: ChecksWindow,
    restricted: true,
  });
}

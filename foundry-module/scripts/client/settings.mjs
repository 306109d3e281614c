/** This browser's settings: where the rules server is, and the code that pairs with it. */

import { MODULE_ID } from "../core/module.mjs";
import { announce } from "../core/topics.mjs";
import { registerRulesPlace } from "./rules-place.mjs";

const DEFAULT_ADDRESS = "ws://127.0.0.1:30017";

export function registerLinkSettings() {
  registerRulesPlace();
  for (const [key, label, initial] of /** @type {const} */ ([
    ["address", "Address", DEFAULT_ADDRESS],
    ["code", "Code", ""],
  ])) {
    game.settings.register(MODULE_ID, key, {
      name: `WILDBOND.Setting.${label}.Name`,
      hint: `WILDBOND.Setting.${label}.Hint`,
      scope: "client",
      config: true,
      type: String,
      default: initial,
      onChange: reconnect,
    });
  }
}

/** Has a GM's tab drop its link and try the settings again. It does nothing for a player. */
export function reconnect() {
  announce("settings");
}

/**
 * @param {string} address
 * @param {string} code
 */
export async function pair(address, code) {
  await game.settings.set(MODULE_ID, "code", code);
  await game.settings.set(MODULE_ID, "address", address);
}

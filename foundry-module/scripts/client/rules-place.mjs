/** Where the rules run: on a server or in a GM's browser. The world chooses, so the two never both rule. */

import { MODULE_ID } from "../core/module.mjs";
import { announce } from "../core/topics.mjs";

/** @typedef {"browser" | "server"} RulesPlace */

/** @type {number | null} */
let percent = null;

/** A GM's tab fills this in. */
export const browserJournal = { exportRulings: async () => /** @type {string | null} */ (null) };

export function registerRulesPlace() {
  for (const [key, topic] of /** @type {const} */ ([
    ["rulesPlace", "settings"],
    ["leader", "leader"],
  ])) {
    game.settings.register(MODULE_ID, key, {
      scope: "world",
      config: false,
      type: String,
      default: "",
      onChange: () => announce(topic),
    });
  }
}

/** The size of Python for the browser. It is 0 in a copy of the module that was installed without it. */
export function runtimeBytes() {
  const module = /** @type {{flags?: {wildbond?: {runtimeBytes?: number}}}} */ (game.modules.get(MODULE_ID));
  return module.flags?.wildbond?.runtimeBytes ?? 0;
}

export function hasRuntime() {
  return runtimeBytes() > 0;
}

/** Whether the world has yet to store its choice. Until it has, two GMs could each guess differently. */
export function placeIsGuessed() {
  return hasRuntime() && game.settings.get(MODULE_ID, "rulesPlace") === "";
}

/** @returns {RulesPlace} */
export function rulesPlace() {
  if (!hasRuntime()) return "server";
  const chosen = game.settings.get(MODULE_ID, "rulesPlace");
  if (chosen) return chosen === "browser" ? "browser" : "server";
  // A ledger or a pairing code from before there was a choice means a table that has a server.
  const hasServer = game.settings.get(MODULE_ID, "ledger") || game.settings.get(MODULE_ID, "code");
  return hasServer ? "server" : "browser";
}

/** @param {RulesPlace} place */
export async function moveRules(place) {
  // A copy with no runtime makes no choice for the world, but it does correct one.
  if (!hasRuntime() && !game.settings.get(MODULE_ID, "rulesPlace")) return;
  await game.settings.set(MODULE_ID, "rulesPlace", place);
}

/** How far the rules have started in this tab, or null if they are not starting here. */
export function startPercent() {
  return percent;
}

/** @param {number | null} next */
export function setStartPercent(next) {
  if (next === percent) return;
  percent = next;
  announce("status");
}

/** The way into the panel, an actor's window and set-up. Each loads when it is first asked for. */

import { notify } from "../client/index.mjs";
import { logQuietly } from "../core/module.mjs";

export const PANEL_ID = "wildbond-panel";

/** @param {unknown} error */
export function notLoaded(error) {
  logQuietly(error);
  notify("error", { key: "Cause.not-loaded" });
}

export function openPanel() {
  return import("./panel.mjs").then(({ Panel }) => new Panel().show(), notLoaded);
}

/** @param {Actor} actor */
export function openHub(actor) {
  return import("./hub.mjs").then(({ Hub }) => new Hub(actor).show(), notLoaded);
}

export function openSetup() {
  return import("./setup.mjs").then(({ Setup }) => new Setup().show(), notLoaded);
}

/**
 * Foundry wants a menu's window class at `init`. This one only opens the real window.
 * @param {() => Promise<unknown>} open
 */
export function launcher(open) {
  return class extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await open();
      return this;
    }
  };
}

/**
 * Hooks that only a change to the GM's own world or view would fire. They are listened for from the time
 * that the page loads, and one that has not fired since is skipped.
 */

/** @import {Check, Untrusted} from "./check.mjs" */
import { MODULE_ID } from "../module.mjs";
import { Verdict } from "./check.mjs";
import { faultsIn, judgeFiring } from "./probes.mjs";

const always = () => true;

/**
 * @type {Record<string, {isDue?: () => unknown, reads?: (...args: Untrusted[]) => Changes, hint?: string}>}
 *   `isDue` says whether it must have fired by now.
 */
const OVERHEARD = {
  init: { isDue: always },
  ready: { isDue: always },
  canvasReady: { isDue: () => canvas.ready, reads: () => ({ controls: canvas.controls?.addChild }) },
  getSceneControlButtons: {
    isDue: () => canvas.ready,
    reads: ({ tokens }) => ({ "tokens.tools": tokens.tools[MODULE_ID] }),
  },
  renderTokenHUD: {
    hint: "Check.Why.openHud",
    reads: (hud, html) => ({
      document: hud.document === hud.object.document,
      ".col.left": html.querySelector(".col.left"),
    }),
  },
  createSetting: {},
  updateSetting: {},
  deleteSetting: {},
  createUser: {},
  updateUser: { reads: (user) => ({ user: game.users.has(user.id) }) },
  deleteUser: {},
  userConnected: {},
  updateWorldTime: {},
};

/** @type {Map<string, string[]>} */
const firings = new Map();

/** Called in `init`, after the module's own listeners are in place. */
export function overhearHooks() {
  firings.set("init", []);
  for (const [name, { reads = () => ({}) }] of Object.entries(OVERHEARD)) {
    /** @param {unknown[]} args */
    const note = (...args) => {
      const faults = faultsIn(() => reads(...args));
      firings.set(name, faults);
    };
    /** @type {Untrusted} */ (Hooks).on(name, note);
  }
}

/** @returns {Check[]} */
export function overheardChecks() {
  return Object.entries(OVERHEARD).map(([name, { isDue, hint = "Check.Why.unheard" }]) => ({
    name,
    run() {
      if (!firings.has(name) && !isDue?.()) throw new Verdict("skipped", hint);
      judgeFiring(firings.get(name));
    },
  }));
}

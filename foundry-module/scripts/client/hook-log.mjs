/**
 * Notes, for the self-test, the hooks that it cannot cause without changing the GM's own world or view.
 * They are listened for from the time that the page loads.
 */

import { MODULE_ID } from "../core/module.mjs";

const always = () => true;

/**
 * @type {Record<string, {isDue?: () => unknown, reads?: (...args: any[]) => Changes, hint?: string}>}
 *   `isDue` says whether it must have fired by now.
 */
export const LOGGED_HOOKS = {
  init: { isDue: always },
  ready: { isDue: always },
  canvasReady: { isDue: () => canvas.ready, reads: () => ({ controls: canvas.controls?.addChild }) },
  canvasTearDown: {},
  drawToken: { reads: (token) => ({ document: token.document }) },
  refreshToken: { reads: (token) => ({ center: token.center, addChild: token.addChild }) },
  error: { reads: (_location, error) => ({ error: error instanceof Error }) },
  renderCombatDock: { hint: "Check.Why.noCarousel", reads: (dock) => ({ combat: "combat" in dock }) },
  diceSoNiceRollStart: { hint: "Check.Why.noDiceSoNice", reads: (_id, { user }) => ({ user }) },
  hotbarDrop: { reads: (hotbar) => ({ locked: "locked" in hotbar }) },
  "dnd5e.preDisplayCard": { reads: (item) => ({ id: item.id }) },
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
export const firings = new Map();

/** Called in `init`, after the module's own listeners are in place. */
export function logHooks() {
  firings.set("init", []);
  for (const [name, { reads = () => ({}) }] of Object.entries(LOGGED_HOOKS)) {
    /** @param {unknown[]} args */
    const note = (...args) => {
      const faults = faultsIn(() => reads(...args));
      firings.set(name, faults);
    };
    /** @type {any} */ (Hooks).on(name, note);
  }
}

/** @param {Record<string, unknown>} facts */
export function falseNames(facts) {
  return Object.keys(facts).filter((name) => !facts[name]);
}

/**
 * What is wrong with one firing of a hook.
 * @param {() => Record<string, unknown>} read
 */
export function faultsIn(read) {
  try {
    return falseNames(read());
  } catch (error) {
    return [String(error)];
  }
}

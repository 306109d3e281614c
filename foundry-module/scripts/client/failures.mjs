/**
 * Shows the user every failure of the module's that nothing else handled. Hooks, buttons, timers and promises
 * need no wrapping: whatever escapes them ends up at Foundry's `error` hook or at the window.
 */

import { Refusal, onLoggedError } from "../core/module.mjs";
import { notify, warnOf } from "../foundry/text.mjs";

const OUR_SCRIPTS = new URL("..", import.meta.url).href;
/** Chrome keeps ten frames, which can all be Foundry's when one of our calls fails deep inside it. */
const STACK_FRAMES = 50;
/** A fault in something that is redrawn would otherwise fill the screen. */
const QUIET_SECONDS = 30;

/** @type {Set<string>} */
const justTold = new Set();

/** @param {unknown} error */
function tell(error) {
  if (error instanceof Refusal) return warnOf(error);
  const detail = error instanceof Error ? error.message : String(error);
  if (justTold.has(detail)) return;
  justTold.add(detail);
  setTimeout(() => justTold.delete(detail), QUIET_SECONDS * 1000);
  const show = () => notify("error", { key: "Warning.Failure", args: { detail } });
  // Before `ready` there are neither words nor notifications.
  if (game.ready) show();
  else Hooks.once("ready", show);
}

/**
 * Foundry wraps a hook's error in one of its own, so the cause is looked at first.
 * @param {unknown} error
 * @returns {Error | undefined}
 */
function ourPartOf(error) {
  if (!(error instanceof Error)) return undefined;
  return ourPartOf(error.cause) ?? (error.stack?.includes(OUR_SCRIPTS) ? error : undefined);
}

/** @param {unknown} error */
function tellIfOurs(error) {
  const ours = ourPartOf(error);
  if (ours) tell(ours);
}

/** Called as the module loads, so that it covers `init`. */
export function showFailures() {
  const { stackTraceLimit = 0 } = /** @type {{stackTraceLimit?: number}} */ (Error);
  Object.assign(Error, { stackTraceLimit: Math.max(stackTraceLimit, STACK_FRAMES) });
  onLoggedError(tell);
  Hooks.on("error", (...[, error]) => tellIfOurs(error));
  window.addEventListener("error", ({ error }) => tellIfOurs(error));
  window.addEventListener("unhandledrejection", ({ reason }) => tellIfOurs(reason));
}

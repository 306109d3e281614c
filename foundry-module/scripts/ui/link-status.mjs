/** The state of the link to the rules, in a light and in words. */

import { panelView, say, status } from "../client/index.mjs";
import { hasRuntime, moveRules, rulesPlace, startPercent } from "../client/rules-place.mjs";
import { button, h, icon, problem } from "./dom.mjs";

/** Each has its own shape as well as its own colour. */
const LIGHTS = { on: "circle-check", paused: "circle-pause", waiting: "hourglass-half", off: "circle-xmark" };

/** @returns {[keyof typeof LIGHTS, string]} */
function lightNow() {
  const { state, live } = status();
  const percent = startPercent();
  if (live && panelView().paused) return ["paused", say("UI.Link.paused")];
  if (live) return ["on", say(`UI.Link.${state}`)];
  if (percent !== null) return ["waiting", say("Browser.starting", { percent })];
  if (state === "standby") return ["waiting", say("Browser.startingElsewhere")];
  if (state === "off" && rulesPlace() === "browser") return ["off", say("Browser.notRunning")];
  if (state === "no-gm" && game.users.activeGM) return ["off", say("Browser.notRunning")];
  return [state === "connecting" ? "waiting" : "off", say(`UI.Link.${state}`)];
}

/** @param {string | null} [role]  None inside a button, which would otherwise have no name. */
export function linkLight(role = "status") {
  const [light, words] = lightNow();
  return h("span.wildbond-light", { "data-light": light, role }, icon(LIGHTS[light]), words);
}

/** Whether the server is out of this GM's reach, and the browser could take its place. */
export function canCarryOn() {
  const { cause, live } = status();
  return hasRuntime() && rulesPlace() === "server" && !live && cause !== null && cause !== "newer-ledger";
}

/** @param {string} label */
export function moveToBrowser(label) {
  return [button(label, () => moveRules("browser")), h("p.hint", {}, say("Browser.Setup.moving"))];
}

/** Why this GM's own link is down, with the cure. */
export function linkCure() {
  const { cause } = status();
  if (!cause) return null;
  const carryOn = canCarryOn() && moveToBrowser(say("Browser.Setup.carryOn"));
  return h("div.wildbond-cure", {}, problem(say(`Cause.${cause}`)), carryOn);
}

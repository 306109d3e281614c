/** The state of the link to the rules server, in a light and in words. */

import { panelView, say, status } from "../client/index.mjs";
import { h, icon, problem } from "./dom.mjs";

/** Each has its own shape as well as its own colour. */
const LIGHTS = { on: "circle-check", paused: "circle-pause", waiting: "hourglass-half", off: "circle-xmark" };

function lightNow() {
  const { state, live } = status();
  if (live) return panelView().paused ? "paused" : "on";
  return state === "connecting" ? "waiting" : "off";
}

/** @param {string | null} [role]  None inside a button, which would otherwise have no name. */
export function linkLight(role = "status") {
  const light = lightNow();
  const words = say(`UI.Link.${light === "paused" ? light : status().state}`);
  return h("span.wildbond-light", { "data-light": light, role }, icon(LIGHTS[light]), words);
}

/** Why this GM's own link is down, with the cure. */
export function linkCure() {
  const { cause } = status();
  return cause && problem(say(`Cause.${cause}`));
}

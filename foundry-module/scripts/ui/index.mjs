/** Every screen of the module. */

import { registerApi } from "../api.mjs";
import { registerChat } from "./chat.mjs";
import { registerMapMarks } from "./map-marks.mjs";
import { registerPanel } from "./panel.mjs";
import { registerQuestionWindows } from "./question-window.mjs";
import { welcomeNewGm } from "./setup.mjs";
import { registerSketches } from "./sketches.mjs";
import { registerTracker } from "./tracker.mjs";
import { registerWaysIn } from "./ways-in.mjs";

/** Called in `init`. */
export function registerUi() {
  registerChat();
  registerQuestionWindows();
  registerSketches();
  registerTracker();
  registerPanel();
  registerWaysIn();
  registerMapMarks();
  registerApi();
  Hooks.once("ready", welcomeNewGm);
}

/** Every screen of the module. */

import { registerChat } from "./chat.mjs";
import { registerWaysIn } from "./entry-points.mjs";
import { registerMapMarks } from "./map-marks.mjs";
import { registerPanel } from "./panel.mjs";
import { registerQuestionWindows } from "./question-window.mjs";
import { welcomeNewGm } from "./setup.mjs";
import { registerSketches } from "./sketches.mjs";
import { registerTracker } from "./tracker.mjs";

/** Called in `init`. */
export function registerUi() {
  registerChat();
  registerQuestionWindows();
  registerSketches();
  registerTracker();
  registerPanel();
  registerWaysIn();
  registerMapMarks();
  Hooks.once("ready", welcomeNewGm);
}

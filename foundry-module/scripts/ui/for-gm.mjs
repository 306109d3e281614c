/** The screens that only a GM's tab loads. */

import { registerMapMarks } from "./map-marks.mjs";
import { welcomeNewGm } from "./setup.mjs";
import { registerTokenMark } from "./token-mark.mjs";

export function startGmScreens() {
  registerMapMarks();
  registerTokenMark();
  welcomeNewGm();
}

/** dnd5e's settings that change what Wildbond does. */

import { Verdict, demand } from "../../checks/check.mjs";
import { say } from "../../ui/words.mjs";
import { concentrationIsOff, edition } from "../system.mjs";

function checkConcentration() {
  if (concentrationIsOff()) throw new Verdict("warning", "Warning.ConcentrationOff");
}

function checkEdition() {
  demand({ rulesVersion: ["legacy", "modern"].includes(game.settings.get("dnd5e", "rulesVersion")) });
  return String(edition());
}

/** @returns {import("../../checks/check.mjs").Check[]} */
export function systemSettingChecks() {
  return [
    { name: say("Check.Name.concentration"), run: checkConcentration },
    { name: say("Check.Name.edition"), run: checkEdition },
  ];
}

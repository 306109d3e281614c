/** dnd5e's settings, and the other modules, that change what Wildbond does. */

import { concentrationIsOff, say } from "../../client/index.mjs";
import { mcdmTitles, midiRollsSaves } from "../../dnd5e/other-modules.mjs";
import { edition } from "../../dnd5e/system.mjs";
import { Verdict, demand } from "../check.mjs";

function checkConcentration() {
  if (concentrationIsOff()) throw new Verdict("warning", "Warning.ConcentrationOff");
}

function checkEdition() {
  demand({ rulesVersion: ["legacy", "modern"].includes(game.settings.get("dnd5e", "rulesVersion")) });
  return String(edition());
}

function checkMidi() {
  if (midiRollsSaves()) throw new Verdict("warning", "Warning.MidiSaves");
}

function checkMcdm() {
  const modules = mcdmTitles();
  if (modules) throw new Verdict("warning", "Warning.OtherFerocity", { modules });
}

/** @returns {import("../check.mjs").Check[]} */
export function systemSettingChecks() {
  return [
    { name: say("Check.Name.concentration"), run: checkConcentration },
    { name: say("Check.Name.edition"), run: checkEdition },
    { name: say("Check.Name.midi"), run: checkMidi },
    { name: say("Check.Name.mcdm"), run: checkMcdm },
  ];
}

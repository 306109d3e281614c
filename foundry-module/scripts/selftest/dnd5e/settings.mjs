/** dnd5e's settings, and the other modules, that change what Wildbond does. */

import { concentrationIsOff, say } from "../../client/index.mjs";
import { mcdmTitles, midiRollsSaves } from "../../dnd5e/other-modules.mjs";
import { edition } from "../../dnd5e/system.mjs";
import { Verdict, demand } from "../check.mjs";

/** @type {(isAmiss: () => unknown, key: string) => () => void} */
const warnIf = (isAmiss, key) => () => {
  if (isAmiss()) throw new Verdict("warning", key);
};

function checkEdition() {
  demand({ rulesVersion: ["legacy", "modern"].includes(game.settings.get("dnd5e", "rulesVersion")) });
  return String(edition());
}

function checkMcdm() {
  const modules = mcdmTitles();
  if (modules) throw new Verdict("warning", "Warning.OtherFerocity", { modules });
}

export const SYSTEM_SETTING_CHECKS = [
  { name: say("Check.Name.concentration"), run: warnIf(concentrationIsOff, "Warning.ConcentrationOff") },
  { name: say("Check.Name.edition"), run: checkEdition },
  { name: say("Check.Name.midi"), run: warnIf(midiRollsSaves, "Warning.MidiSaves") },
  { name: say("Check.Name.mcdm"), run: checkMcdm },
];

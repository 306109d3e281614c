/** The part of the set-up that saves this browser's rulings for a bug report. */

import { say } from "../client/index.mjs";
import { browserJournal } from "../client/rules-place.mjs";
import { logQuietly } from "../core/module.mjs";
import { announce } from "../core/topics.mjs";
import { notify } from "../foundry/text.mjs";
import { button, fold, h } from "./dom.mjs";

let exporting = false;

async function saveRulings() {
  exporting = true;
  announce("status");
  try {
    const rulings = await browserJournal.exportRulings();
    if (rulings) foundry.utils.saveDataToFile(rulings, "application/json", `wildbond-${game.world.id}.json`);
    else notify("warn", { key: "Browser.Setup.nothingToExport" });
  } catch (error) {
    logQuietly(error);
    notify("error", { key: "Browser.Setup.exportFailed" });
  }
  exporting = false;
  announce("status");
}

export function bugReport() {
  const label = say(exporting ? "Browser.Setup.exporting" : "Browser.Setup.export");
  return fold(
    say("Browser.Setup.report"),
    h("p.hint", {}, say("Browser.Setup.exportHint")),
    button(label, saveRulings, { disabled: exporting }),
  );
}

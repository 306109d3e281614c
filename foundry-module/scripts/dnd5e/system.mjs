/** dnd5e's version, settings and units, and the type of its actors. */

import { entriesOf } from "../foundry/ledger.mjs";
import { warnGmOnce } from "../foundry/text.mjs";
import { midiRollsSaves, warnAboutMcdm } from "./other-modules.mjs";

/**
 * An actor, with what dnd5e adds to it.
 * @param {Actor} actor
 */
export function as5e(actor) {
  return /** @type {Dnd.Actor} */ (/** @type {unknown} */ (actor));
}

/** 6.0 moved speeds, AC, bonuses and chat messages' data. */
export function isVersion6() {
  return parseInt(game.system.version) >= 6;
}

/** @returns {Wire.Facts["edition"]} */
export function edition() {
  return game.settings.get("dnd5e", "rulesVersion") === "legacy" ? 2014 : 2024;
}

export function concentrationIsOff() {
  return game.settings.get("dnd5e", "disableConcentration");
}

export function warnAboutSetup() {
  if (concentrationIsOff()) warnGmOnce("Warning.ConcentrationOff");
  if (midiRollsSaves()) warnGmOnce("Warning.MidiSaves");
  if (entriesOf("wild-design").length) warnAboutMcdm();
}

/**
 * @param {number | null | undefined} length
 * @param {string | null | undefined} units
 */
export function inFeet(length, units) {
  if (!length || !units || units === "ft") return Number(length) || 0;
  return dnd5e.utils.convertLength(length, units, "ft", { strict: false });
}

/**
 * @param {Behavior[]} behaviors  A region's enabled ones.
 * @returns {Pick<Send.Region, "difficult" | "ignored_by">}
 */
export function difficultTerrain(behaviors) {
  const ignoring = behaviors
    .filter((behavior) => behavior.type === "dnd5e.difficultTerrain")
    .map(({ system }) => [...(system.ignoredDispositions ?? [])]);
  const ignoredByAll = (ignoring[0] ?? []).filter((side) => ignoring.every((each) => each.includes(side)));
  return { difficult: ignoring.length > 0, ignored_by: ignoredByAll };
}

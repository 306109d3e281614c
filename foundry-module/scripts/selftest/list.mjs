/** The one list of all that the module takes for granted. */

/** @import {Check} from "./check.mjs" */
import { commandChecks } from "./commands.mjs";
import { coreFieldChecks, coreMethodChecks } from "./core-api.mjs";
import { coreHookChecks } from "./core-hooks.mjs";
import { systemFieldChecks, systemMethodChecks } from "./dnd5e/api.mjs";
import { systemHookChecks } from "./dnd5e/hooks.mjs";
import { surroundingChecks } from "./environment.mjs";
import { fightChecks, needRules } from "./fight.mjs";
import { overheardChecks } from "./hook-log.mjs";

/**
 * @typedef {object} Group
 * @property {string} id
 * @property {Check[]} checks
 * @property {boolean} [staged]  It gets scratch documents of its own.
 * @property {boolean} [chained]  Each check builds on the last, so a failure skips the rest.
 * @property {() => void} [needs]  Throws the verdict for all of them, if they cannot run.
 */

/** @returns {Group[]} */
export function checkList() {
  const methods = [...coreMethodChecks(), ...systemMethodChecks()];
  return [
    { id: "surroundings", checks: surroundingChecks() },
    { id: "api", checks: [...methods, ...coreFieldChecks(), ...systemFieldChecks()], staged: true },
    { id: "hooks", checks: [...coreHookChecks(), ...systemHookChecks()], staged: true },
    { id: "commands", checks: commandChecks(), staged: true },
    { id: "fight", checks: fightChecks(), staged: true, chained: true, needs: needRules },
    { id: "overheard", checks: overheardChecks() },
  ];
}

/** The one list of all that the module takes for granted. */

/** @import {Check} from "./check.mjs" */
import { COMMAND_CHECKS } from "./commands.mjs";
import { CORE_API_CHECKS } from "./core-api.mjs";
import { CORE_HOOK_CHECKS, loggedHookChecks } from "./core-hooks.mjs";
import { SYSTEM_API_CHECKS } from "./dnd5e/api.mjs";
import { SYSTEM_HOOK_CHECKS } from "./dnd5e/hooks.mjs";
import { environmentChecks } from "./environment.mjs";
import { fightChecks, needRules } from "./fight.mjs";
import { pointingCheck } from "./pointing.mjs";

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
  return [
    { id: "surroundings", checks: environmentChecks() },
    { id: "api", checks: [...CORE_API_CHECKS, ...SYSTEM_API_CHECKS], staged: true },
    { id: "hooks", checks: [...CORE_HOOK_CHECKS, ...SYSTEM_HOOK_CHECKS], staged: true },
    { id: "commands", checks: [...COMMAND_CHECKS, pointingCheck()], staged: true },
    { id: "fight", checks: fightChecks(), staged: true, chained: true, needs: needRules },
    { id: "overheard", checks: loggedHookChecks() },
  ];
}

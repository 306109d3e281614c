/** The versions, the link to the rules server, and the settings that matter. */

/** @import {Check} from "./check.mjs" */
import { MODULE_ID, say, status } from "../client/index.mjs";
import { until } from "../core/waiting.mjs";
import { Verdict } from "./check.mjs";
import { SYSTEM_SETTING_CHECKS } from "./dnd5e/settings.mjs";

const CONNECTING_SECONDS = 20;

/**
 * @param {string} name
 * @param {string} version
 * @param {number} oldest  The first major version that Wildbond is written for.
 * @param {number} newest
 * @returns {Check}
 */
function versionCheck(name, version, oldest, newest) {
  return {
    name,
    run() {
      const major = parseInt(version);
      if (major > newest) throw new Verdict("warning", "Check.Why.newer", { version, newest });
      if (major >= oldest) return version;
      throw new Verdict("failed", "Check.Why.older", { version, oldest });
    },
  };
}

/** The server refuses a module that it cannot work with, so the link vouches for those two versions. */
async function checkLink() {
  await until(CONNECTING_SECONDS, () => status().state !== "connecting");
  const { cause, live } = status();
  if (cause) throw new Verdict(live ? "warning" : "failed", `Cause.${cause}`);
  if (await until(CONNECTING_SECONDS, () => status().live)) return say(`UI.Link.${status().state}`);
  throw new Verdict("failed", "Refusal.NoServer");
}

function checkCanvas() {
  if (game.settings.get("core", "noCanvas")) throw new Verdict("warning", "Check.Why.noCanvas");
}

export function moduleVersion() {
  return game.modules.get(MODULE_ID)?.version ?? "";
}

/** @returns {Check[]} */
export function environmentChecks() {
  return [
    versionCheck(say("Check.Name.foundry"), game.version, 13, 14),
    versionCheck(say("Check.Name.system"), game.system.version, 5, 6),
    { name: say("Check.Name.link"), run: checkLink },
    { name: say("Check.Name.canvas"), run: checkCanvas },
    ...SYSTEM_SETTING_CHECKS,
  ];
}

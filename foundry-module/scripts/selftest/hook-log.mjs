/** Checks the hooks that have been logged since the page loaded. One that has not fired is skipped. */

/** @import {Check} from "./check.mjs" */
import { OVERHEARD, firings } from "../client/hook-log.mjs";
import { Verdict } from "./check.mjs";
import { judgeFiring } from "./probes.mjs";

/** @returns {Check[]} */
export function overheardChecks() {
  return Object.entries(OVERHEARD).map(([name, { isDue, hint = "Check.Why.unheard" }]) => ({
    name,
    run() {
      if (!firings.has(name) && !isDue?.()) throw new Verdict("skipped", hint);
      judgeFiring(firings.get(name));
    },
  }));
}

/** What only a GM's tab loads. One such tab leads: it alone talks to the rules and writes for them. */

import { handlers } from "../client/relay.mjs";
import { watchRolls } from "./asking.mjs";
import { takeCall } from "./calls.mjs";
import { watchChanges } from "./changes.mjs";
import { watchStamps } from "./forwarding.mjs";
import { startLink } from "./link/link.mjs";

export function startLeader() {
  handlers.atLeader = takeCall;
  watchStamps();
  watchChanges();
  watchRolls();
  startLink();
}

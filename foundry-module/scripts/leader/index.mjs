/** What only a GM's tab loads. One such tab leads: it alone talks to the rules and writes for them. */

import { handlers } from "../client/relay.mjs";
import { keepAppearances } from "./appearances.mjs";
import { watchRolls } from "./asking.mjs";
import { handleCall } from "./calls.mjs";
import { watchChanges } from "./changes.mjs";
import { watchStoredEvents } from "./forwarding.mjs";
import { startLink } from "./link/link.mjs";

export function startLeader() {
  handlers.atLeader = handleCall;
  watchStoredEvents();
  watchChanges();
  watchRolls();
  keepAppearances();
  startLink();
}

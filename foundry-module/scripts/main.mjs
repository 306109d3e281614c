/** The module's entry point. */

import { registerChecks } from "./checks/index.mjs";
import { registerFerocityBar } from "./dnd5e/ferocity.mjs";
import { registerLedger } from "./ledger.mjs";
import { registerLinkSettings, startLink } from "./link/link.mjs";
import { startListening } from "./link/listening.mjs";
import { registerOrders } from "./orders/orders.mjs";
import { watchRolls } from "./questions/asking.mjs";
import { watchChanges } from "./reports/changes.mjs";
import { watchStamps } from "./reports/forwarding.mjs";
import { registerUi } from "./ui/index.mjs";

Hooks.once("init", () => {
  registerLedger();
  registerLinkSettings();
  // Before the chat log is drawn, and before the hooks that other modules add at `ready`.
  registerOrders();
  registerUi();
  registerChecks();
});

Hooks.once("ready", () => {
  registerFerocityBar();
  startListening();
  if (!game.user.isGM) return;
  watchStamps();
  watchChanges();
  watchRolls();
  startLink();
});

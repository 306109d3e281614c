/** The module's entry point. */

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
  registerUi();
});

Hooks.once("ready", () => {
  registerOrders();
  registerFerocityBar();
  startListening();
  if (!game.user.isGM) return;
  watchStamps();
  watchChanges();
  watchRolls();
  startLink();
});

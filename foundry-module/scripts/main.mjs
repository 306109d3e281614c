/** The module's entry point. It alone loads `leader/` and `selftest/`, and only where they are needed. */

import { registerApi } from "./api.mjs";
import { overhearHooks } from "./client/hook-log.mjs";
import { MODULE_ID } from "./client/index.mjs";
import { startListening } from "./client/listening.mjs";
import { registerOrders } from "./client/orders.mjs";
import { hushScratchMessages } from "./client/scratch-messages.mjs";
import { registerLinkSettings } from "./client/settings.mjs";
import { setLink } from "./client/state.mjs";
import { registerFerocityBar } from "./dnd5e/ferocity.mjs";
import { registerLedger } from "./foundry/ledger.mjs";
import { registerUi } from "./ui/index.mjs";

/** Foundry wants a menu's window class at `init`. This one loads the real window when the GM asks for it. */
class SelfTestLauncher extends foundry.applications.api.ApplicationV2 {
  /** @override */
  async render() {
    const { ChecksWindow } = await import("./selftest/window.mjs");
    await new ChecksWindow().render({ force: true });
    return this;
  }
}

Hooks.once("init", () => {
  registerLedger();
  registerLinkSettings();
  // Before the chat log is drawn, and before the hooks that other modules add at `ready`.
  registerOrders();
  registerUi();
  registerApi();
  hushScratchMessages();
  overhearHooks();
  game.settings.registerMenu(MODULE_ID, "checks", {
    name: "WILDBOND.Check.title",
    label: "WILDBOND.Check.title",
    hint: "WILDBOND.Check.about",
    icon: "fa-solid fa-stethoscope",
    type: SelfTestLauncher,
    restricted: true,
  });
});

Hooks.once("ready", async () => {
  registerFerocityBar();
  startListening();
  if (!game.user.isGM) return;
  setLink("connecting");
  const { startLeader } = await import("./leader/index.mjs");
  startLeader();
});

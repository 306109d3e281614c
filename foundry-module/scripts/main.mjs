/** The module's entry point. It alone loads `leader/` and `selftest/`, and only where they are needed. */

import { registerApi } from "./api.mjs";
import { showFailures } from "./client/failures.mjs";
import { logHooks } from "./client/hook-log.mjs";
import { MODULE_ID, notify } from "./client/index.mjs";
import { hasLeftovers } from "./client/leftovers.mjs";
import { startListening } from "./client/listening.mjs";
import { registerOrders } from "./client/orders.mjs";
import { hideScratchMessages } from "./client/scratch-messages.mjs";
import { registerLinkSettings } from "./client/settings.mjs";
import { setLink } from "./client/state.mjs";
import { logQuietly } from "./core/module.mjs";
import { registerFerocityBar } from "./dnd5e/ferocity.mjs";
import { watchForms } from "./dnd5e/forms.mjs";
import { watchPlay } from "./foundry/in-play.mjs";
import { registerLedger } from "./foundry/ledger.mjs";
import { registerChat } from "./ui/chat.mjs";
import { registerHud, registerMenus, registerPanelControls, registerSheets } from "./ui/entry-points.mjs";
import { registerMapMarks } from "./ui/map-marks.mjs";
import { registerPanel } from "./ui/panel.mjs";
import { registerQuestionWindows } from "./ui/question-window.mjs";
import { welcomeNewGm } from "./ui/setup.mjs";
import { registerSketches } from "./ui/sketches.mjs";
import { registerTokenMark } from "./ui/token-mark.mjs";
import { registerTracker } from "./ui/tracker.mjs";

/** @param {unknown} error */
function notLoaded(error) {
  logQuietly(error);
  notify("error", { key: "Cause.not-loaded" });
}

function loadSelfTest() {
  return import("./selftest/window.mjs").catch(notLoaded);
}

/** Foundry wants a menu's window class at `init`. This one loads the real window when the GM asks for it. */
class SelfTestLauncher extends foundry.applications.api.ApplicationV2 {
  /** @override */
  async render() {
    const selfTest = await loadSelfTest();
    if (selfTest) await new selfTest.ChecksWindow().render({ force: true });
    return this;
  }
}

showFailures();

Hooks.once("init", () => {
  registerLedger();
  registerLinkSettings();
  // Before the chat log is drawn, and before the hooks that other modules add at `ready`.
  registerOrders();
  watchPlay();
  watchForms();
  registerChat();
  registerQuestionWindows();
  registerSketches();
  registerTracker();
  registerPanel();
  registerSheets();
  registerHud();
  registerPanelControls();
  registerMenus();
  registerMapMarks();
  registerTokenMark();
  Hooks.once("ready", welcomeNewGm);
  registerApi();
  // After the screens, whose hooks the self-test looks at.
  hideScratchMessages();
  logHooks();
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
  const leader = await import("./leader/index.mjs").catch(notLoaded);
  if (leader) leader.startLeader();
  else setLink("off", "not-loaded");
  if (hasLeftovers()) await (await loadSelfTest())?.cleanUpInterrupted();
});

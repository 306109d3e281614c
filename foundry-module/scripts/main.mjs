/** The module's entry point. It alone loads `leader/` and `selftest/`, and only where they are needed. */

import { registerApi } from "./api.mjs";
import { watchSpending } from "./client/dnd5e/spending.mjs";
import { showFailures } from "./client/failures.mjs";
import { logHooks } from "./client/hook-log.mjs";
import { MODULE_ID } from "./client/index.mjs";
import { hasLeftovers } from "./client/leftovers.mjs";
import { startListening } from "./client/listening.mjs";
import { registerOrders } from "./client/orders.mjs";
import { hideScratchMessages } from "./client/scratch-messages.mjs";
import { registerLinkSettings } from "./client/settings.mjs";
import { setLink } from "./client/state.mjs";
import { registerFerocityBar } from "./dnd5e/ferocity.mjs";
import { watchForms } from "./dnd5e/forms.mjs";
import { watchPlay } from "./foundry/in-play.mjs";
import { registerLedger } from "./foundry/ledger.mjs";
import { registerChat } from "./ui/chat.mjs";
import { registerHud, registerMenus, registerPanelControls, registerSheets } from "./ui/entry-points.mjs";
import { reopenReturnedDrafts } from "./ui/forms/open.mjs";
import { registerQuestionWindows } from "./ui/question-window.mjs";
import { registerSigns } from "./ui/signs.mjs";
import { registerSketches } from "./ui/sketches.mjs";
import { registerTracker } from "./ui/tracker.mjs";
import { launcher, notLoaded } from "./ui/windows.mjs";

function loadSelfTest() {
  return import("./selftest/window.mjs").catch(notLoaded);
}

async function openSelfTest() {
  const selfTest = await loadSelfTest();
  if (selfTest) await new selfTest.ChecksWindow().render({ force: true });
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
  registerSheets();
  registerHud();
  registerPanelControls();
  registerMenus();
  registerApi();
  // After the screens, whose hooks the self-test looks at.
  hideScratchMessages();
  logHooks();
  game.settings.registerMenu(MODULE_ID, "checks", {
    name: "WILDBOND.Check.title",
    label: "WILDBOND.Check.title",
    hint: "WILDBOND.Check.about",
    icon: "fa-solid fa-stethoscope",
    type: launcher(openSelfTest),
    restricted: true,
  });
});

Hooks.once("ready", async () => {
  registerFerocityBar();
  watchSpending();
  registerSigns();
  startListening();
  reopenReturnedDrafts();
  if (!game.user.isGM) return;
  setLink("connecting");
  void import("./ui/for-gm.mjs").then(({ startGmScreens }) => startGmScreens(), notLoaded);
  const leader = await import("./leader/index.mjs").catch(notLoaded);
  if (leader) leader.startLeader();
  else setLink("off", "not-loaded");
  if (hasLeftovers()) await (await loadSelfTest())?.cleanUpInterrupted();
});

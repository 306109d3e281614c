/** What every client does with the leading tab's frames. */

import { announce } from "../core/topics.mjs";
import { resendCalls, settleCall } from "./intents.mjs";
import { handlers, openRelay, tellLeader } from "./relay.mjs";
import { currentView, setHeartbeat, setView } from "./state.mjs";

let edition = "";

/** @param {Record<string, number | null>} clocks */
function setClocks(clocks) {
  const view = currentView();
  const questions = view.questions.map((open) => ({ ...open, secondsLeft: clocks[open.id] ?? null }));
  setView({ ...view, questions });
}

/** @param {import("./relay.mjs").FromLeader} frame */
function atClient(frame) {
  switch (frame.kind) {
    case "view":
      edition = frame.edition;
      setView(frame.view);
      return setHeartbeat(true);
    case "beat":
      if (frame.edition !== edition) return tellLeader({ kind: "hello" });
      setHeartbeat(true);
      setClocks(frame.clocks);
      return resendCalls();
    case "result":
      return settleCall(frame.id, frame.result);
    case "stopped":
      // The next leader's view can arrive before the last one's goodbye.
      if (frame.edition === edition) setHeartbeat(false);
  }
}

export function startListening() {
  handlers.atClient = atClient;
  openRelay();
  // With the rules off, what a player is told depends on whether a GM is here.
  Hooks.on("userConnected", () => announce("status"));
  tellLeader({ kind: "hello" });
}

/** What the leading tab does with each frame from the server. */

import { currentView } from "../../client/state.mjs";
import { logError } from "../../core/module.mjs";
import { warnAboutSetup } from "../../dnd5e/system.mjs";
import { notify } from "../../foundry/text.mjs";
import { setAnswerSeconds, tickQuestions, withdraw, withdrawAll } from "../asking.mjs";
import { noticeViewedScenes } from "../changes.mjs";
import { forwardStamps } from "../forwarding.mjs";
import { takeCard, takeRequest } from "../requests.mjs";
import { passOnBeat, publish, stopBeat } from "../views.mjs";
import { closeOutbox, flushChange, noteChange, openOutbox, settle } from "./outbox.mjs";

/** @param {(frame: string) => void} wire */
export function takeLead(wire) {
  warnAboutSetup();
  openOutbox(wire);
  forwardStamps();
  noteChange();
  flushChange();
  // Until the server sends new orders, those of the tab that led before still stand.
  publish(currentView());
}

export function giveUpLead() {
  closeOutbox();
  withdrawAll();
  stopBeat();
}

/** Timers crawl in a hidden tab, so the server's beat drives all that is regular. */
function beat() {
  noticeViewedScenes();
  flushChange();
  tickQuestions();
  passOnBeat();
}

/** @param {Wire.Problem} problem */
function tellProblem({ code, detail, about }) {
  logError(`${code}: ${detail}`);
  notify("error", { key: `Link.Problem.${code}`, args: { detail } });
  if (about) settle(about, { refusal: "Malformed" });
}

/** @param {Wire.ServerMessage} message */
export function hearServer(message) {
  switch (message.type) {
    case "beat":
      return beat();
    case "received":
      return settle(message.id, {});
    case "preview":
      return settle(message.id, { preview: message });
    case "request":
      return takeRequest(message);
    case "withdraw":
      return withdraw(message.id);
    case "show-card":
      return takeCard(message.card);
    case "orders":
      setAnswerSeconds(message.answer_seconds);
      publish({ orders: message.actors });
      return forwardStamps();
    case "outlook":
      return publish({ outlook: message });
    case "problem":
      return tellProblem(message);
  }
}

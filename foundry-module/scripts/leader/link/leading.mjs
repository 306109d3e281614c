/** What the leading tab does with each frame from the server. */

import { currentView } from "../../client/state.mjs";
import { logError, logQuietly } from "../../core/module.mjs";
import { warnAboutSetup } from "../../dnd5e/system.mjs";
import { notify } from "../../foundry/text.mjs";
import { setAnswerSeconds, tickQuestions, withdraw, withdrawAll } from "../asking.mjs";
import { noticeViewedScenes } from "../changes.mjs";
import { forwardStoredEvents } from "../forwarding.mjs";
import { handleCard, handleRequest } from "../requests.mjs";
import { passOnBeat, publish, stopBeat } from "../views.mjs";
import { noteOpenRulings, noticeLostRulings } from "./lost-rulings.mjs";
import { closeOutbox, flushChange, noteChange, openOutbox, settle } from "./outbox.mjs";

/** @param {(frame: string) => void} sendFrame */
export function takeLead(sendFrame) {
  warnAboutSetup();
  noteOpenRulings();
  openOutbox(sendFrame);
  forwardStoredEvents();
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

/** Browsers slow a hidden tab's timers, so all periodic work runs on the server's beat. */
function beat() {
  noticeViewedScenes();
  flushChange();
  tickQuestions();
  passOnBeat();
}

/** @param {Wire.Problem} problem */
function showProblem({ code, detail, about }) {
  logQuietly(`${code}: ${detail}`);
  notify("error", { key: `Link.Problem.${code}`, args: { detail } });
  if (about) settle(about, { refusal: "Malformed" });
}

/** @param {Wire.ServerMessage} message */
export function handleMessage(message) {
  noticeLostRulings(message).catch(logError);
  switch (message.type) {
    case "beat":
      return beat();
    case "received":
      return settle(message.id, {});
    case "preview":
      return settle(message.id, { preview: message });
    case "rehearsal":
      return settle(message.id, { rehearsal: message });
    case "request":
      return handleRequest(message);
    case "withdraw":
      return withdraw(message.id);
    case "show-card":
      return handleCard(message.card);
    case "orders":
      setAnswerSeconds(message.answer_seconds);
      publish({ orders: message.actors });
      return forwardStoredEvents();
    case "outlook":
      return publish({ outlook: message });
    case "problem":
      return showProblem(message);
  }
}

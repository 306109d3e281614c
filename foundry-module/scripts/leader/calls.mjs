/** The leading tab checks each call from another tab before it goes to the server. */

/** @import {Result, ToLeader} from "../client/relay.mjs" */
import { tellUser } from "../client/relay.mjs";
import { fits } from "../core/shapes.mjs";
import { mayActFor, noteActed } from "../dnd5e/identity.mjs";
import { DOCUMENT_ID } from "../foundry/documents.mjs";
import { characterOf, entryOf } from "../foundry/ledger.mjs";
import { acceptAnswer } from "./asking.mjs";
import { inquire, queueEvent, senderOf } from "./link/outbox.mjs";
import { showViewTo } from "./views.mjs";

/** Well under the server's own limits, so that no player can make it close the link. */
const MAX_CALL_LENGTH = 400_000;
const MAX_CALLS_A_SECOND = 20;

/** @type {Map<string, number>} */
const callsThisSecond = new Map();
let second = 0;

/** @param {User} sender */
function isFlooding(sender) {
  const now = Math.floor(Date.now() / 1000);
  if (now !== second) callsThisSecond.clear();
  second = now;
  const calls = (callsThisSecond.get(sender.uuid) ?? 0) + 1;
  callsThisSecond.set(sender.uuid, calls);
  return !sender.isGM && calls > MAX_CALLS_A_SECOND;
}

/**
 * The server judges intents by their sender. A report is only believed from an owner of its actor.
 * @param {Send.Event} event
 * @param {User} sender
 */
function maySend(event, sender) {
  switch (event.type) {
    case "attacked":
      return mayActFor(sender, event.attacker);
    case "attempted":
    case "healed":
    case "used":
      return mayActFor(sender, event.actor);
    default:
      return fits("Intent", event);
  }
}

/**
 * The character that an event shows to be at work on its sender's scene (T8).
 * @param {Send.Event} event
 */
function actingIn(event) {
  if (event.type === "cast") return entryOf("summon-design", event.summon)?.caster;
  if (event.type === "bring-in") return entryOf("commanded-design", event.companion)?.handler;
  if (event.type === "attacked") return event.attacker;
  return event.type === "used" ? event.actor : undefined;
}

/**
 * @param {ToLeader} frame  Unchecked.
 * @param {User} sender
 */
export function handleCall(frame, sender) {
  const userId = sender.id ?? "";
  if (isFlooding(sender)) return;
  if (frame.kind === "hello") return showViewTo(sender);
  const { id } = frame;
  if (typeof id !== "string") return;
  /** @param {Result} result */
  const settle = (result) => tellUser(userId, { kind: "result", id, result });
  if (JSON.stringify(frame).length > MAX_CALL_LENGTH) return settle({ refusal: "Malformed" });

  if (frame.kind === "answer" && fits("Answer", frame.answer)) {
    settle(acceptAnswer(id, frame.answer, sender) ? {} : { refusal: "NotYours" });
  } else if (frame.kind === "inquiry" && DOCUMENT_ID.test(id) && fits("Design", frame.design)) {
    const { design } = frame;
    if (mayActFor(sender, characterOf(design))) inquire({ type: "inquiry", id, design }, settle);
    else settle({ refusal: "NotYours" });
  } else if (frame.kind === "rehearse" && DOCUMENT_ID.test(id) && fits("Direct", frame.order)) {
    const handler = entryOf("commanded-design", frame.order.companion)?.handler ?? null;
    if (mayActFor(sender, handler)) inquire({ type: "rehearse", id, order: frame.order }, settle);
    else settle({ refusal: "NotYours" });
  } else if (frame.kind === "event" && DOCUMENT_ID.test(id) && fits("Event", frame.event)) {
    const since = Date.now() - 1000 * (typeof frame.age === "number" ? Math.max(0, frame.age) : 0);
    const acting = actingIn(frame.event);
    if (acting && mayActFor(sender, acting)) noteActed(acting, sender);
    if (maySend(frame.event, sender))
      queueEvent({ id, event: frame.event, sender: senderOf(sender), since, settle });
    else settle({ refusal: "NotYours" });
  } else settle({ refusal: "Malformed" });
}

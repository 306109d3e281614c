/** The leading tab gets each question answered: by dice, by a person, or by the clock. */

/** @import {Waiting} from "./views.mjs" */
import { logError } from "../core/module.mjs";
import { actorFor, mayActFor, needActorFor } from "../dnd5e/identity.mjs";
import { playersOf } from "../foundry/documents.mjs";
import { BEAT_SECONDS, DEFAULTS } from "../generated/vocabulary.mjs";
import { answerOnCard, isWhispered, keepChoice } from "./cards.mjs";
import { handedIn, isForItsPlayer, land, offerRoll, rollUnasked } from "./rolls.mjs";
import { offers, publish, waiting } from "./views.mjs";

/**
 * Questions that wait for their card to be written. One that is withdrawn meanwhile is never asked.
 * @type {Set<string>}
 */
const expected = new Set();
let answerSeconds = DEFAULTS.HouseRules.answer_seconds;
let tickedAt = Date.now();

/** @param {number} seconds */
export function setAnswerSeconds(seconds) {
  answerSeconds = seconds;
}

/** @param {string} id */
export function expectQuestion(id) {
  expected.add(id);
}

/**
 * The id of the connected player to ask: the one who plays the actor, before any other owner.
 * @param {string | null} actorUuid
 */
function playerFor(actorUuid) {
  const actor = actorFor(actorUuid);
  const online = actor ? playersOf(actor).filter((player) => player.active) : [];
  return (online.find((player) => player.character === actor) ?? online[0])?.id ?? null;
}

/**
 * @param {Wire.Request} request
 * @param {Wire.Question} body
 * @returns {Promise<Send.Answer | null>}  Null if it is withdrawn.
 */
export async function ask(request, body) {
  if (!expected.delete(request.id)) return null;
  const kept = answerOnCard(request);
  if (kept) return kept;
  const counted = handedIn(request.id, body);
  if (counted) return land(request, counted);
  if (body.actor) needActorFor(body.actor);
  const asked = playerFor(body.actor);
  if (!("prompt" in body)) return rollWithNoClick(request, body, game.users.get(asked ?? ""));
  const isForGm = body.type === "choose" || (body.type === "roll-check" && body.for_gm);
  if (!asked && !isForGm) return rollUnasked(request, body);
  const seconds = (body.type === "choose" && body.seconds) || answerSeconds;
  const secondsLeft = body.type === "choose" && body.default === null ? null : seconds;
  return new Promise((resolve) => {
    if (!waiting.size) tickedAt = Date.now();
    waiting.set(request.id, { request, body, asked, secondsLeft, resolve });
    publish();
  });
}

/**
 * @param {Wire.Request} request
 * @param {Wire.RollDice | Wire.RollAttack | Wire.RollDamage} body
 * @param {User | undefined} player
 */
async function rollWithNoClick(request, body, player) {
  const isTheirs = player && isForItsPlayer(body) && !isWhispered(request.ruling);
  if (isTheirs && !(await offerRoll(request.id, body, player, answerSeconds))) return null;
  const counted = handedIn(request.id, body);
  return counted ? land(request, counted) : rollUnasked(request, body);
}

/** @param {string} id */
function close(id) {
  const question = waiting.get(id);
  if (waiting.delete(id)) publish();
  return question;
}

/** @param {string} id */
export function withdraw(id) {
  expected.delete(id);
  offers.get(id)?.end(false);
  close(id)?.resolve(null);
}

/** The server sends them again to whichever tab leads next. */
export function withdrawAll() {
  expected.clear();
  offers.forEach((offer) => offer.end(false));
  waiting.forEach((question) => question.resolve(null));
  waiting.clear();
}

/**
 * @param {Wire.Request} request
 * @param {Send.Answer} answer
 */
function choose(request, answer) {
  close(request.id)?.resolve(
    keepChoice(request, answer)
      .catch(logError)
      .then(() => answer),
  );
}

/**
 * A person's choice, or their refusal to make a check. For an offered roll, a tab's claim or its giving up.
 * @param {string} id
 * @param {Send.Answer} answer
 * @param {User} sender
 * @returns {boolean}  False if the sender may not give it. A late answer is ignored.
 */
export function acceptAnswer(id, answer, sender) {
  const offer = offers.get(id);
  if (offer?.player === sender) {
    if (answer.type === "chosen") offer.claim(answer.option);
    else offer.end(true);
  }
  const question = waiting.get(id);
  if (!question) return true;
  const { request, body } = question;
  const offered =
    body.type === "choose"
      ? answer.type === "chosen" && body.options.some((option) => option.id === answer.option)
      : body.type === "roll-check" && answer.type === "declined";
  if (!offered || !mayActFor(sender, body.actor)) return false;
  choose(request, answer);
  return true;
}

/** A person answers a check or a save by rolling it: the receipt on their user is the answer. */
export function watchRolls() {
  Hooks.on("updateUser", () => {
    for (const { request, body } of [...waiting.values()]) {
      const counted = handedIn(request.id, body);
      if (counted) close(request.id)?.resolve(land(request, counted));
    }
    for (const { roll, end } of [...offers.values()]) if (handedIn(roll.id, roll.body)) end(true);
  });
}

/**
 * A player who drops out while asked may only be reloading, so they keep their time, and the GM is asked too.
 * @param {Waiting} question
 * @param {number} seconds
 */
function tick(question, seconds) {
  const { request, body } = question;
  const asked = playerFor(body.actor);
  if (question.secondsLeft !== null) question.secondsLeft -= seconds;
  const timeIsUp = question.secondsLeft !== null && question.secondsLeft <= 0;
  if (body.type !== "choose" && timeIsUp) {
    close(request.id)?.resolve(rollUnasked(request, body));
  } else if (body.type === "choose" && body.default !== null && timeIsUp) {
    choose(request, { type: "chosen", option: body.default });
  } else if (asked !== question.asked) {
    question.asked = asked;
    publish();
  }
}

export function tickQuestions() {
  // A laptop that slept must not use up a player's time.
  const seconds = game.paused ? 0 : Math.min((Date.now() - tickedAt) / 1000, 2 * BEAT_SECONDS);
  tickedAt = Date.now();
  for (const question of [...waiting.values()]) tick(question, seconds);
  for (const offer of [...offers.values()]) if (!offer.player.active) offer.end(true);
}

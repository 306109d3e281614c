/** How a user, in any tab, answers a question. */

/** @import {OpenQuestion} from "./state.mjs" */
import { callLeader, refusal } from "./intents.mjs";
import { currentView } from "./state.mjs";

/**
 * `roll` rolls on this client, at once, or with `configure` through dnd5e's dialog; closing that leaves the
 * question open. `decline` is for a check.
 * @typedef {{type: "roll", ability?: Wire.Score, configure?: boolean}
 *   | {type: "decline"} | {type: "choose", option: string}} Decision
 */

/** @type {Set<string>} */
const rolling = new Set();

/**
 * The open questions that this user may answer, oldest first.
 * @returns {OpenQuestion[]}
 */
export function questions() {
  return currentView().questions;
}

/**
 * Answers a question. One that is no longer open is left alone, so a second click does no harm.
 * @param {string} requestId
 * @param {Decision} decision
 * @returns {Promise<void>}
 * @throws {import("../core/module.mjs").Refusal}
 */
export async function decide(requestId, decision) {
  const { body, ruling = "" } = questions().find((question) => question.id === requestId) ?? {};
  if (!body || rolling.has(requestId)) return;
  if (decision.type === "roll") {
    if (body.type === "choose") throw refusal("Malformed");
    rolling.add(requestId);
    // A player who cannot read the card still sees their own roll.
    const posted = game.messages.get(ruling)?.isContentVisible === false;
    return import("./rolling.mjs")
      .then(({ rollAndHandIn }) => rollAndHandIn(requestId, body, { ...decision, posted }))
      .finally(() => rolling.delete(requestId));
  }
  /** @type {Send.Chosen | Send.Declined} */
  const answer =
    decision.type === "choose" ? { type: "chosen", option: decision.option } : { type: "declined" };
  const result = await callLeader({ kind: "answer", id: requestId, answer });
  if (result.refusal) throw refusal(result.refusal);
}

/** The questions that wait for a person, as the leading tab holds them. */

/** @import {OpenQuestion} from "../client/state.mjs" */
import { mayActFor } from "../foundry/documents.mjs";

/**
 * @typedef {object} Waiting
 * @property {Wire.Request} request
 * @property {OpenQuestion["body"]} body
 * @property {string | null} asked
 * @property {number | null} secondsLeft
 * @property {(answer: Send.Answer | null | Promise<Send.Answer>) => void} resolve
 */

/** @type {Map<string, Waiting>} */
export const waiting = new Map();

/** @param {Waiting} question */
function wholeSecondsLeft({ secondsLeft }) {
  return secondsLeft === null ? null : Math.ceil(secondsLeft);
}

/**
 * @param {User} user
 * @returns {OpenQuestion[]}
 */
export function questionsFor(user) {
  const theirs = [...waiting.values()].filter(({ body }) => mayActFor(user, body.actor));
  return theirs.map((question) => {
    const { request, body, asked } = question;
    const mine = asked ? asked === user.id : user.isGM;
    return {
      id: request.id,
      ruling: request.ruling,
      body,
      asked,
      mine,
      secondsLeft: wholeSecondsLeft(question),
    };
  });
}

export function clocks() {
  return Object.fromEntries([...waiting].map(([id, question]) => [id, wholeSecondsLeft(question)]));
}

/** An open question with its answers, as shown on its card, in the panel and in a window of its own. */

import { decide, lists, say, text, warnOf } from "../client/index.mjs";
import { standsFor } from "./creature-choice.mjs";
import { button, h, icon, iconButton, onePress } from "./dom.mjs";

/** @import { Decision } from "../client/questions.mjs" */
/** @import { OpenQuestion } from "../client/state.mjs" */

/**
 * The ability picked for each check, so that the pick is the same wherever the question shows.
 * @type {Map<string, Wire.Score>}
 */
const abilityPicks = new Map();

/** @param {OpenQuestion} question */
export function questionBlock(question) {
  const prompt = text(question.body.prompt);
  const status = waitingWords(question);
  return h(
    "div.wildbond-question",
    { "data-key": question.id, role: "group", "aria-label": prompt },
    h("p", {}, prompt),
    h("div.wildbond-buttons", {}, answersTo(question)),
    status && h("p.wildbond-aside", { role: "timer" }, icon("hourglass-half"), status),
  );
}

/** @param {OpenQuestion} question */
function waitingWords({ mine, asked, secondsLeft }) {
  const name = game.users.get(asked ?? "")?.name;
  const who = name ? say("UI.Question.waitingFor", { name }) : say("UI.Question.waitingForGm");
  const left = secondsLeft !== null && say("UI.Question.timeLeft", { seconds: Math.ceil(secondsLeft) });
  return [!mine && who, left].filter(Boolean).join(" ");
}

/** @param {OpenQuestion} question */
function answersTo({ id, body, mine }) {
  /** @param {Decision} decision */
  const answer = (decision) =>
    onePress(() => {
      const ability = decision.type === "roll" && body.type === "roll-check" && abilityFor(id, body);
      decide(id, ability ? { ...decision, ability } : decision).catch(warnOf);
    });
  if (body.type === "choose") {
    return body.options.map(({ id: option, label, where }) => {
      // A GM who selects a token must not thereby answer for a player.
      const creature = body.purpose === "target" ? standsFor(option, { picks: mine }) : {};
      const props = { type: "button", onclick: answer({ type: "choose", option }), ...creature };
      return h("button", props, h("span", {}, text(label)), where && h("small", {}, text(where)));
    });
  }
  const check = body.type === "roll-check";
  const decline = check && body.for_gm ? "UI.Question.letLoose" : "UI.Question.decline";
  return [
    check && abilitySelect(id, body),
    button(say("UI.Question.roll"), answer({ type: "roll" })),
    check && button(say(decline), answer({ type: "decline" })),
    iconButton("sliders", say("UI.Question.configure"), answer({ type: "roll", configure: true })),
  ];
}

/**
 * @param {string} id
 * @param {Wire.RollCheck} check
 */
function abilityFor(id, check) {
  return abilityPicks.get(id) ?? check.abilities[0];
}

/**
 * @param {string} id
 * @param {Wire.RollCheck} check
 */
function abilitySelect(id, check) {
  const { abilities } = lists();
  const picked = abilityFor(id, check);
  /** @param {{currentTarget: {value: Wire.Score}}} event */
  const oninput = ({ currentTarget }) => void abilityPicks.set(id, currentTarget.value);
  return h(
    "select",
    { oninput, "aria-label": say("UI.Question.ability") },
    check.abilities.map((value) => h("option", { value, selected: value === picked }, abilities[value])),
  );
}

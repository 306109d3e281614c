/** A card's dice: a chip for each throw, which opens on Foundry's own drawing of the roll. */

import { say, text } from "../client/index.mjs";
import { throwsOn } from "../foundry/cards.mjs";
import { h, icon } from "./dom.mjs";

/** Drawn when first opened, as most never are. `patch` leaves what is inside it alone. */
const BREAKDOWN = "wildbond-rolls";

/**
 * @param {HTMLElement} opener
 * @param {AnyRoll[]} rolls
 */
async function toggleRolls(opener, rolls) {
  const holder = /** @type {Element} */ (opener.nextElementSibling);
  opener.ariaExpanded = String(opener.ariaExpanded !== "true");
  if (!holder.childElementCount) {
    holder.innerHTML = (await Promise.all(rolls.map((roll) => roll.render()))).join("");
    for (const roll of holder.querySelectorAll(".dice-roll")) roll.classList.add("expanded");
  }
  holder.scrollIntoView({ block: "nearest" });
}

/**
 * A second run of a ruling keeps the first one's dice, which stay on that card. Here they do not open.
 * @param {Wire.Throw} thrown
 * @param {AnyRoll[]} rolls
 */
function chip({ id, label, total }, rolls) {
  const face = [h("span", {}, text(label)), " ", h("b", {}, String(total))];
  if (rolls.length === 0) return [h("span.wildbond-die", { "data-key": id }, face)];
  /** @param {{currentTarget: HTMLElement}} event */
  const onclick = ({ currentTarget }) => toggleRolls(currentTarget, rolls);
  const props = { type: "button", "data-key": id, "aria-expanded": "false", onclick };
  return [h("button.wildbond-die", props, face), h(BREAKDOWN, { "data-key": id })];
}

/**
 * The rules list a throw once it has landed. Until then its total stays out of sight.
 * @param {Wire.Card} card
 * @param {ChatMessage} message
 */
export function diceRow({ look, state }, message) {
  const [landed, kept] = [look?.dice ?? [], throwsOn(message)];
  const chips = landed.flatMap((thrown) => {
    const { from = 0, count = 0 } = kept.find(({ id }) => id === thrown.id) ?? {};
    return chip(thrown, message.rolls.slice(from, from + count));
  });
  const rolling = state === "open" && kept.some(({ id }) => !landed.some((thrown) => thrown.id === id));
  if (rolling) chips.push(h("span.wildbond-die", {}, say("UI.Card.rolling")));
  return chips.length > 0 && h("div.wildbond-dice", { "data-rolling": rolling }, icon("dice-d20"), chips);
}

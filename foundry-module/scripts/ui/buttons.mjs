/** The buttons that the server offers, wherever they are shown. */

import { say, text, viewOf, warnOf } from "../client/index.mjs";
import { hotbarDrag, startCommand } from "./commanding.mjs";
import { button, h, icon, iconButton, onePress, refusalNote } from "./dom.mjs";
import { send } from "./send.mjs";

/** @import { Props } from "./dom.mjs" */

/** The order of a step's buttons, so that each stands in the same place in every row. */
const ACTIONS = ["reroll", "type", "pass", "fail", "advantage", "normal", "disadvantage"];

/** @param {Wire.Button} offer */
function isForUser({ gm_only: gmOnly }) {
  return game.user.isGM || !gmOnly;
}

/**
 * The buttons that this user may press, and below them the reasons why any would be refused.
 * @param {Wire.Button[]} buttons
 * @param {{reasons?: boolean}} [options]  Without `reasons`, they are left to the tooltips.
 */
export function buttonRow(buttons, { reasons = true } = {}) {
  const offered = buttons.filter(isForUser);
  const refusals = new Set(offered.flatMap(({ refusal }) => (reasons && refusal ? [text(refusal)] : [])));
  return (
    offered.length > 0 &&
    h(
      "div.wildbond-buttons",
      {},
      offered.flatMap((offer) => control(offer, text(offer.label))),
      [...refusals].map(refusalNote),
    )
  );
}

/**
 * An offer as a button that shows only an icon, if this user may press it.
 * @param {Wire.Button} offer
 * @param {string} name  The icon's.
 */
export function iconOffer(offer, name) {
  const onclick = onePress(() => press(offer).catch(warnOf));
  return isForUser(offer) && iconButton(name, text(offer.label), onclick);
}

/**
 * One row for each step of a ruling that these buttons change.
 * @param {Wire.Button[]} buttons
 */
export function rowsByStep(buttons) {
  const steps = Map.groupBy(buttons.filter(isForUser), ({ intent }) => ("step" in intent ? intent.step : ""));
  const rows = [...steps].map(([step, offers]) => h("div", { "data-key": step }, stepRow(offers)));
  return rows.length > 0 && h("div.wildbond-steps", {}, rows);
}

/**
 * The row names its roll once, so each button shows only a verb.
 * @param {Wire.Button[]} offers
 */
function stepRow(offers) {
  const roll = offers.find(({ label }) => label.terms.what)?.label;
  if (!roll) return [buttonRow(offers)];
  /** @param {Wire.Button} offer */
  const rank = ({ intent }) => ("action" in intent ? ACTIONS.indexOf(intent.action) : 0);
  const controls = offers
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((offer) => {
      const verb = `UI.Card.Verb.${offer.label.key.split(".").at(-1)}`;
      const words = game.i18n.has(`WILDBOND.${verb}`) ? say(verb) : text(offer.label);
      return control(offer, words, { "aria-label": text(offer.label) });
    });
  const name = text({ key: "UI.Card.step", terms: roll.terms });
  return [h("span.wildbond-aside", {}, name), h("div.wildbond-buttons", {}, controls)];
}

/**
 * @param {Wire.Button} offer
 * @param {string} words
 * @param {Props} [props]
 */
function control(offer, words, props = {}) {
  if (offer.needs !== "number") {
    return [offerButton(offer, words, { ...props, onclick: onePress(() => press(offer).catch(warnOf)) })];
  }
  const unfolding = { ...props, onclick: toggleField, "aria-expanded": "false" };
  return [offerButton(offer, words, unfolding), numberField(offer)];
}

/**
 * @param {Wire.Button} offer
 * @param {string} words
 * @param {Props} props
 */
function offerButton(offer, words, props) {
  const { label, cost, refusal } = offer;
  const reason = refusal && text(refusal);
  const described = { "data-tooltip-text": reason, "aria-description": reason };
  return h(
    "button",
    { type: "button", "data-key": text(label), ...described, ...hotbarDrag(offer), ...props },
    h("span", {}, refusal && icon("ban"), words),
    cost && h("small", {}, text(cost)),
  );
}

/** @param {Wire.Button} offer */
async function press({ intent, needs }) {
  if (needs === "command" && intent.type === "direct") return startCommand(intent.companion);
  if (needs !== "place") return send(intent);
  const actor = "companion" in intent ? intent.companion : undefined;
  const { pickArrival } = await import("../dnd5e/placement.mjs");
  const arrival = await pickArrival({ actor, near: viewOf(actor)?.character }, viewOf(actor)?.name ?? "");
  return arrival && send(/** @type {Send.Intent} */ ({ ...intent, ...arrival }));
}

/** @param {{currentTarget: HTMLElement}} event */
function toggleField({ currentTarget: opener }) {
  opener.ariaExpanded = String(opener.ariaExpanded !== "true");
  opener.nextElementSibling?.querySelector("input")?.select();
}

/**
 * The field that the button before it unfolds. It is no form, as it may stand inside one.
 * @param {Wire.Button} offer
 */
function numberField({ label, intent }) {
  /** @type {(event: UIEvent, accepted: boolean) => void} */
  const finish = (event, accepted) => {
    event.preventDefault();
    event.stopPropagation();
    const ask = /** @type {HTMLElement} */ (/** @type {Element} */ (event.currentTarget).parentElement);
    const input = /** @type {HTMLInputElement} */ (ask.firstElementChild);
    const opener = /** @type {HTMLElement} */ (ask.previousElementSibling);
    if (accepted && !input.reportValidity()) return;
    if (accepted) send(/** @type {Send.Intent} */ ({ ...intent, value: input.valueAsNumber }));
    input.value = input.defaultValue;
    opener.ariaExpanded = "false";
    const clicked = event.detail > 0;
    if (!clicked) opener.focus();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Enter" || event.key === "Escape") finish(event, event.key === "Enter");
  };
  const current = intent.type === "override-ferocity" && { value: intent.value, min: 0 };
  return h(
    "span.wildbond-ask",
    { "data-key": text(label) },
    h("input", { type: "number", step: 1, required: true, "aria-label": text(label), onkeydown, ...current }),
    button(say("UI.Card.apply"), (event) => finish(event, true)),
  );
}

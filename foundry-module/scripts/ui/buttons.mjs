/** The buttons that the server offers, wherever they are shown. */

import { entryOf, outlook, pickPlace, text } from "../client.mjs";
import { CommandWindow } from "./command-window.mjs";
import { button, h, icon } from "./dom.mjs";
import { send, warnOf } from "./table.mjs";
import { say } from "./words.mjs";

/**
 * The buttons that this user may press, and below them the reasons why any would be refused.
 * @param {Wire.Button[]} buttons
 * @param {{reasons?: boolean}} [options]  Without `reasons`, they are left to the tooltips.
 */
export function buttonRow(buttons, { reasons = true } = {}) {
  const offered = buttons.filter(({ gm_only: gmOnly }) => game.user.isGM || !gmOnly);
  const refusals = new Set(offered.flatMap(({ refusal }) => (reasons && refusal ? [text(refusal)] : [])));
  return (
    offered.length > 0 &&
    h(
      "div.wildbond-buttons",
      {},
      offered.flatMap((offer) => (offer.needs === "number" ? numberButton(offer) : [plainButton(offer)])),
      [...refusals].map((reason) => h("p.wildbond-aside", {}, icon("ban"), reason)),
    )
  );
}

/**
 * @param {Wire.Button} offer
 * @param {(event: any) => unknown} onclick
 * @param {import("./dom.mjs").Props} [props]
 */
function face({ label, cost, refusal }, onclick, props = {}) {
  const reason = refusal && text(refusal);
  const described = { "data-tooltip-text": reason, "aria-description": reason };
  return h(
    "button",
    { type: "button", "data-key": text(label), onclick, ...described, ...props },
    h("span", {}, refusal && icon("ban"), text(label)),
    cost && h("small", {}, text(cost)),
  );
}

/** @param {Wire.Button} offer */
function plainButton(offer) {
  // The second half of a double click would spend a second action, or undo twice.
  return face(offer, (event) => event.detail < 2 && press(offer).catch(warnOf));
}

/** @param {Wire.Button} offer */
async function press({ intent, needs }) {
  if (needs === "command" && intent.type === "direct") return new CommandWindow(intent.companion).show();
  if (needs !== "place") return send(intent);
  const place = await pickPlace(whatToPlace(intent));
  return place && send(/** @type {Send.Intent} */ ({ ...intent, place }));
}

/** @param {Wire.Intent} intent */
function whatToPlace(intent) {
  if ("summon" in intent) {
    const design = entryOf("summon-design", intent.summon);
    return { actor: design?.actor ?? undefined, img: design?.img, near: design?.caster };
  }
  const actor = "companion" in intent ? intent.companion : undefined;
  return { actor, near: outlook().creatures.find((view) => view.actor === actor)?.character };
}

/**
 * A button that unfolds a field beside itself. It is no form, as it may stand inside one.
 * @param {Wire.Button} offer
 */
function numberButton(offer) {
  /** @param {Element} within */
  const partsOf = (within) => {
    const ask = /** @type {HTMLElement} */ (within.closest(".wildbond-ask"));
    const input = /** @type {HTMLInputElement} */ (ask.querySelector("input"));
    return { input, opener: /** @type {HTMLElement} */ (ask.previousElementSibling) };
  };
  /** @param {{currentTarget: HTMLElement}} event */
  const toggle = ({ currentTarget: opener }) => {
    opener.ariaExpanded = String(opener.ariaExpanded !== "true");
    opener.nextElementSibling?.querySelector("input")?.select();
  };
  /** @type {(event: Event, accepted: boolean) => void} */
  const finish = (event, accepted) => {
    event.preventDefault();
    event.stopPropagation();
    const { input, opener } = partsOf(/** @type {Element} */ (event.currentTarget));
    if (accepted && !input.reportValidity()) return;
    if (accepted) send(/** @type {Send.Intent} */ ({ ...offer.intent, value: input.valueAsNumber }));
    input.value = input.defaultValue;
    opener.ariaExpanded = "false";
    opener.focus();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Enter" || event.key === "Escape") finish(event, event.key === "Enter");
  };
  const label = text(offer.label);
  const value = offer.intent.type === "override-ferocity" ? offer.intent.value : "";
  return [
    face(offer, toggle, { "aria-expanded": "false" }),
    h(
      "span.wildbond-ask",
      { "data-key": label },
      h("input", { type: "number", step: 1, required: true, value, "aria-label": label, onkeydown }),
      button(say("UI.Card.apply"), (event) => finish(event, true)),
    ),
  ];
}

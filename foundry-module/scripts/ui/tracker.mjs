/** Our parts of the combat tracker and the token HUD: the connection light, and each creature. */

import { panelView, say, status, text, uuidOf } from "../client/index.mjs";
import { announce } from "../core/topics.mjs";
import { ferocityActions } from "./actions.mjs";
import { buttonRow } from "./buttons.mjs";
import { abilityButtons } from "./commanding.mjs";
import { h, patch } from "./dom.mjs";
import { linkLight } from "./link-status.mjs";
import { afterLeaving, livePart } from "./live.mjs";
import { ferocityMeter } from "./meter.mjs";
import { send } from "./send.mjs";
import { openPanel, openSetup } from "./windows.mjs";

/**
 * Each tracker's parts, by combatant id. Foundry throws its rows away at every render; putting the same parts
 * back keeps what the GM was typing.
 * @type {WeakMap<object, Map<string | null, HTMLElement>>}
 */
const rowParts = new WeakMap();

let redrawCarousel = () => {};

/**
 * The creatures that an actor has, or is.
 * @param {Actor} actor
 */
export function creaturesOf(actor) {
  const uuid = uuidOf(actor);
  return panelView().creatures.filter((view) => view.character === uuid || view.actor === uuid);
}

function lightButton() {
  const needsSetup = game.user.isGM && !status().live;
  const onclick = needsSetup ? openSetup : openPanel;
  const tip = say(needsSetup ? "UI.Link.openSetup" : "UI.Panel.open");
  return [h("button", { type: "button", onclick, "data-tooltip-text": tip }, linkLight(null))];
}

/** @param {Combatant.Implementation} combatant */
function creaturesOnRow(combatant) {
  const { actor, parent: combat } = combatant;
  if (!actor) return [];
  /** @param {string} uuid */
  const hasRow = (uuid) => combat?.combatants.some((other) => uuidOf(other.actor) === uuid);
  return creaturesOf(actor)
    .filter(({ character }) => character === uuidOf(actor) || !hasRow(character))
    .filter(({ kind, present }) => kind !== "summon" || present)
    .map((view) => trackerRow(view, combat?.combatant === combatant));
}

/**
 * @param {Wire.CreatureView} view
 * @param {boolean} isUp  Only then are its abilities worth their room.
 */
function trackerRow(view, isUp) {
  const handlersOwn = view.kind === "commanded" ? view.buttons.filter(({ gm_only: gmOnly }) => !gmOnly) : [];
  const editable = game.user.isGM && view.ferocity !== null;
  const badge = view.badge ? text(view.badge) : view.name;
  return h(
    "div.wildbond-row",
    { "data-key": view.key },
    h("span.wildbond-badge", {}, editable ? say("UI.Creature.ferocityOf", { name: view.name }) : badge),
    view.paused && h("span.wildbond-tag", {}, say("UI.Creature.paused")),
    view.ferocity !== null &&
      ferocityMeter(view.ferocity, { name: view.name, field: editable ? ferocityInput(view) : null }),
    isUp && abilityButtons(view),
    buttonRow(handlersOwn, { reasons: false }),
  );
}

/**
 * A wild companion's Ferocity for the GM to type over. It shows the new number once the server has set it.
 * @param {Wire.CreatureView} view
 */
function ferocityInput({ name, actor, ferocity }) {
  /** @param {HTMLInputElement} input */
  const commit = (input) => {
    if (input.value === input.defaultValue || !actor) return;
    if (input.validity.valid)
      send({ type: "override-ferocity", companion: actor, value: input.valueAsNumber });
    input.value = input.defaultValue;
  };
  const label = say("UI.Creature.ferocityOf", { name });
  return h("input.wildbond-ferocity", {
    type: "number",
    min: 0,
    step: 1,
    required: true,
    value: ferocity,
    "aria-label": label,
    "data-tooltip-text": label,
    onblur: ({ currentTarget: input }) => afterLeaving(input, () => commit(input)),
    onkeydown: ({ key, currentTarget: input }) => {
      if (key === "Enter" && input.reportValidity()) commit(input);
    },
  });
}

/** @param {Actor} actor */
function hudButtons(actor) {
  return creaturesOf(actor).map((view) => {
    const { key, name, ferocity, buttons } = view;
    /** @type {import("./dom.mjs").Child[]} */
    const parts = [
      ferocity !== null && ferocityMeter(ferocity, { name }),
      ferocityActions(view, { reasons: true }),
      abilityButtons(view),
      buttonRow(buttons.filter((offer) => offer.on_hud)),
    ];
    return parts.some(Boolean) && h("div.wildbond-entry", { "data-key": key }, h("strong", {}, name), parts);
  });
}

/**
 * What goes beneath an actor's token while its HUD is open.
 * @param {Actor} actor
 */
export function hudPart(actor) {
  return livePart("wildbond-hud", () => hudButtons(actor));
}

/**
 * Carousel Combat Tracker takes the tracker's place on the screen. Its portraits are too small for our rows,
 * and are redrawn with no hook, so the light and the creatures of whoever is up go beneath them.
 * @type {Dnd.HookConfig["renderCombatDock"]}
 */
function addToCarousel({ combat }, html) {
  const draw = () => {
    const up = combat?.started ? combat.combatant : undefined;
    return [h("div.wildbond-link", {}, lightButton()), ...(up ? creaturesOnRow(up) : [])];
  };
  html.querySelector(".wildbond-dock")?.remove();
  const part = livePart("wildbond-dock", draw);
  html.querySelector(".combat-dock")?.after(part);
  redrawCarousel = () => patch(part, draw());
}

export function registerTracker() {
  // While the rules are stopped, the light says whether a GM is there.
  Hooks.on("userConnected", () => announce("status"));
  Hooks.on("renderCombatDock", addToCarousel);
  Hooks.on("renderCombatTracker", (tracker, html) => {
    if (!html.querySelector(".wildbond-link")) {
      html.querySelector(".combat-tracker-header")?.append(livePart("wildbond-link", lightButton));
    }
    const [before, now] = [rowParts.get(tracker), new Map()];
    for (const combatant of tracker.viewed?.combatants ?? []) {
      const part = before?.get(combatant.id) ?? livePart("wildbond-rows", () => creaturesOnRow(combatant));
      now.set(combatant.id, part);
      const row = html.querySelector(`[data-combatant-id="${combatant.id}"]`);
      if (row && part.parentElement !== row) row.append(part);
    }
    rowParts.set(tracker, now);
    redrawCarousel();
  });
}

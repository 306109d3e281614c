/** The combat tracker: the connection light, and each creature on its character's row. */

import { say, status, text, uuidOf } from "../client/index.mjs";
import { buttonRow } from "./buttons.mjs";
import { creaturesOf, ferocityInput } from "./creature.mjs";
import { h, patch } from "./dom.mjs";
import { linkLight } from "./link-status.mjs";
import { livePart } from "./live.mjs";
import { Panel } from "./panel.mjs";
import { Setup } from "./setup.mjs";

/**
 * Each tracker's parts, by combatant id. Foundry throws its rows away at every render; putting the same parts
 * back keeps what the GM was typing.
 * @type {WeakMap<object, Map<string | null, HTMLElement>>}
 */
const rowParts = new WeakMap();

let redrawCarousel = () => {};

function lightButton() {
  const needsSetup = game.user.isGM && !status().live;
  const onclick = () => (needsSetup ? new Setup() : new Panel()).show();
  const tip = say(needsSetup ? "UI.Link.openSetup" : "UI.Panel.open");
  return [h("button", { type: "button", onclick, "data-tooltip-text": tip }, linkLight(null))];
}

/** @param {Combatant.Implementation} combatant */
function creaturesOnRow({ actor, parent: combat }) {
  if (!actor) return [];
  /** @param {string} uuid */
  const hasRow = (uuid) => combat?.combatants.some((other) => uuidOf(other.actor) === uuid);
  return creaturesOf(actor)
    .filter(({ character }) => character === uuidOf(actor) || !hasRow(character))
    .filter(({ kind, present }) => kind !== "summon" || present)
    .map(creatureRow);
}

/** @param {Wire.CreatureView} view */
function creatureRow(view) {
  const handlersOwn = view.kind === "commanded" ? view.buttons.filter(({ gm_only: gmOnly }) => !gmOnly) : [];
  const editable = game.user.isGM && view.ferocity !== null;
  const badge = view.badge ? text(view.badge) : view.name;
  return h(
    "div.wildbond-row",
    { "data-key": view.key },
    h("span.wildbond-badge", {}, editable ? say("UI.Creature.ferocityOf", { name: view.name }) : badge),
    view.paused && h("span.wildbond-tag", {}, say("UI.Creature.paused")),
    editable && ferocityInput(view),
    buttonRow(handlersOwn, { reasons: false }),
  );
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

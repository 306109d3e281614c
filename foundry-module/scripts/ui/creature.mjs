/** One creature, or one draft of a creature, as the panel and an actor's window list it. */

import { actorAt, ledger, ownActorFor, panelView, say, status, text } from "../client/index.mjs";
import { keyOf, ownDrafts } from "../foundry/own-drafts.mjs";
import { buttonRow } from "./buttons.mjs";
import { lineList } from "./chat.mjs";
import { h, icon, iconButton } from "./dom.mjs";
import { decision, standing } from "./drafts.mjs";
import { checkbox } from "./fields.mjs";
import { editDesign, editLatest } from "./forms/open.mjs";
import { Screen } from "./screen.mjs";
import { send } from "./send.mjs";
import { showForecast } from "./sketches.mjs";

export { creaturesOf } from "./tracker.mjs";

/** A window that lists creatures. */
export class CreatureScreen extends Screen {
  /** A pause switch shows the server's state, so there is nothing to draw until the server answers. */
  edited() {}

  /** @override */
  _onClose() {
    super._onClose();
    showForecast(null);
  }
}

/**
 * @param {string} name
 * @param {string} kind
 * @param {string | false} state
 * @param {() => unknown} edit
 */
function heading(name, kind, state, edit) {
  return h(
    "header",
    {},
    h("strong", {}, name),
    h("span.wildbond-aside", {}, kind),
    state && h("span.wildbond-tag", {}, state),
    iconButton("pen-to-square", say("UI.Creature.edit", { name }), edit),
  );
}

/** @param {Wire.CreatureView} view */
export function creatureBlock(view) {
  const kind = say(`UI.Creature.Kind.${view.kind}`, { character: ownActorFor(view.character)?.name ?? "" });
  return h(
    "section.wildbond-entry",
    { "data-key": view.key, "aria-label": view.name },
    heading(view.name, kind, view.paused && say("UI.Creature.paused"), () => editStored(view.key)),
    view.ferocity !== null &&
      h("p", {}, h("strong", {}, say("UI.Creature.ferocity", { value: view.ferocity }))),
    lineList(view.lines),
    view.forecast && forecastLine(view.key, view.forecast),
    buttonRow(view.buttons),
    game.user.isGM && pauseSwitch("UI.Creature.pause", view.paused, view.key),
  );
}

/** @param {Wire.Design} design */
export function nameOf(design) {
  const placed = design.type === "wild-design" ? design.from_token : null;
  return "name" in design ? design.name : ((actorAt(design.companion) ?? actorAt(placed))?.name ?? "");
}

/** @param {Wire.DraftView} draft */
function draftBlock({ key, design, lines, buttons }) {
  const edit = game.user.isGM ? editDesign : editLatest;
  const [name, kind] = [nameOf(design), say(`UI.Creature.Draft.${design.type}`)];
  return h(
    "section.wildbond-entry",
    { "data-key": `draft ${key}`, "aria-label": name },
    heading(name, kind, say("UI.Draft.State.waiting"), () => edit(design)),
    lineList(lines),
    decision(buttons),
  );
}

/**
 * The drafts that this user may see: those that wait for the GM, and their own that have not got so far.
 * @param {(design: Wire.Design) => boolean} [test]
 */
export function draftBlocks(test = () => true) {
  const waiting = status().live ? panelView().drafts : [];
  const own = [...ownDrafts().values()].filter(({ state }) => state !== "waiting" || !status().live);
  return [
    ...own.filter(({ design }) => test(design)).map(ownDraftBlock),
    ...waiting.filter(({ design }) => test(design)).map(draftBlock),
  ];
}

/** @param {import("../foundry/own-drafts.mjs").OwnDraft} draft */
function ownDraftBlock(draft) {
  const { design, state } = draft;
  const [name, kind] = [nameOf(design), say(`UI.Creature.Draft.${design.type}`)];
  return h(
    "section.wildbond-entry",
    { "data-key": `own ${keyOf(design)}`, "aria-label": name },
    heading(name, kind, say(`UI.Draft.State.${state}`), () => editDesign(design)),
    standing(draft),
  );
}

/** @param {string} key  A design's key in the ledger. */
export function editStored(key) {
  const design = /** @type {Wire.Design | undefined} */ (ledger().entries[key]);
  if (design) editLatest(design);
}

/**
 * @param {string} key
 * @param {Wire.Forecast} forecast
 */
function forecastLine(key, { chance, approximate, prey }) {
  const percent = new Intl.NumberFormat(game.i18n.lang, { style: "percent", maximumFractionDigits: 1 });
  const odds = say(approximate ? "UI.Creature.roughChance" : "UI.Creature.chance", {
    chance: percent.format(chance),
  });
  const [show, hide] = [() => showForecast(key), () => showForecast(null)];
  const pointing = { onpointerenter: show, onpointerleave: hide, onfocus: show, onblur: hide };
  return h(
    "div.wildbond-forecast",
    { tabindex: 0, ...pointing },
    h("p", {}, h("meter", { value: chance, "aria-hidden": "true" }), odds),
    prey && h("p", {}, prey.sketch && icon("route"), text(prey.text)),
  );
}

/**
 * @param {string} label  A language key.
 * @param {boolean} paused
 * @param {string | null} design  A design's key, or null for everything.
 */
export function pauseSwitch(label, paused, design) {
  const box = checkbox(paused, (ticked) => send({ type: "pause", paused: ticked, design }));
  return h("label.checkbox.wildbond-switch", {}, box, say(label));
}

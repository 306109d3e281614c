/** One creature, or one draft of a creature, as the panel and an actor's window list it. */

import { actorAt, actorFor, findToken, ledger, linesFor, ownActorFor, panelView } from "../client/index.mjs";
import { say, status, text } from "../client/index.mjs";
import { keyOf, ownDrafts } from "../foundry/own-drafts.mjs";
import { ferocityActions, refusalNotes } from "./actions.mjs";
import { buttonRow } from "./buttons.mjs";
import { lineList } from "./chat.mjs";
import { abilityButtons } from "./commanding.mjs";
import { standsFor } from "./creature-choice.mjs";
import { button, h, icon, iconButton, onePress } from "./dom.mjs";
import { decision, standing } from "./drafts.mjs";
import { duplicateDesign, editDesign, editLatest, exportDesign } from "./forms/open.mjs";
import { ferocityMeter, hitPointMeter } from "./meter.mjs";
import { Screen } from "./screen.mjs";
import { send } from "./send.mjs";
import { showForecast } from "./sketches.mjs";

/** @import { Child } from "./dom.mjs" */

const NO_PORTRAIT = "icons/svg/mystery-man.svg";

/** As many as fit on one line. The rest are among the details. */
const ACTIONS_IN_ROW = 4;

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

/**
 * A creature's row: who it is, how it stands and what it can do next. The rest unfolds.
 * @param {Wire.CreatureView} view
 * @param {boolean} [unfolded]  At first.
 */
export function creatureRow(view, unfolded = false) {
  const { key, name } = view;
  const kind = say(`UI.Creature.Kind.${view.kind}`, { character: ownActorFor(view.character)?.name ?? "" });
  const state = view.rampaging ? "rampaging" : view.paused && "paused";
  const toggle = iconButton("chevron-down", say("UI.Creature.details", { name }), ({ currentTarget: it }) => {
    it.ariaExpanded = String(it.ariaExpanded !== "true");
  });
  toggle.ariaExpanded = String(unfolded);
  return h(
    "section.wildbond-creature",
    { "data-key": key, "aria-label": name, "data-state": state, "data-absent": !view.present },
    h("img", { src: portraitOf(view), alt: "", ...standsFor(view.token) }),
    h(
      "header",
      {},
      h(
        "span.wildbond-who",
        { "data-tooltip-text": `${name}: ${kind}`, ...standsFor(view.token) },
        h("strong", {}, name),
        h("small", {}, kind),
      ),
      state && h("span.wildbond-tag", {}, say(`UI.Creature.${state}`)),
      gauge(view),
      iconButton("pen-to-square", say("UI.Creature.edit", { name }), () => editStored(key)),
      toggle,
    ),
    h("div.wildbond-next", {}, isTroubled(view) ? cures(view) : nextActions(view)),
    h("div.wildbond-details", {}, details(view)),
  );
}

/** @param {Wire.CreatureView} view */
function portraitOf({ key, actor, token }) {
  const design = designAt(key);
  const summons = design?.type === "summon-design" && (design.img || actorAt(design.actor)?.img);
  return summons || (actorFor(actor) ?? findToken(token)?.actor)?.img || NO_PORTRAIT;
}

/** @param {Wire.CreatureView} view */
function gauge({ name, ferocity, hit_points: hitPoints, mark }) {
  if (ferocity !== null) return ferocityMeter(ferocity, { name });
  if (hitPoints) return hitPointMeter(hitPoints, name);
  return mark && h("span.wildbond-time", {}, icon("hourglass-half"), text(mark));
}

/** @param {Wire.CreatureView} view */
function isTroubled({ troubles }) {
  return linesFor(troubles, game.user.isGM).length > 0;
}

/** @type {(view: Wire.CreatureView) => Child[]} */
function cures(view) {
  return [lineList(view.troubles), buttonRow(view.cures)];
}

/** @type {(view: Wire.CreatureView) => Child[]} */
function nextActions(view) {
  return [
    view.forecast && forecastLine(view.key, view.forecast),
    ferocityActions({ ...view, actions: view.actions.slice(0, ACTIONS_IN_ROW) }),
    abilityButtons(view),
    buttonRow(view.buttons.filter(isOwners), { reasons: false }),
    !view.present && castButton(view),
  ];
}

/** @param {Wire.Button} offer */
function isOwners({ gm_only: gmOnly }) {
  return !gmOnly;
}

/** @param {Wire.CreatureView} view */
function castButton({ key, character }) {
  const design = designAt(key);
  const spell = design?.type === "summon-design" && actorFor(character)?.items.get(design.spell);
  if (!spell || !spell.isOwner) return null;
  const cast = onePress(() => /** @type {Item & {use(): Promise<unknown>}} */ (spell).use());
  return h("div.wildbond-buttons", {}, button(say("UI.Creature.cast"), cast));
}

/**
 * All that the row leaves out, and the reasons why its own buttons would be refused.
 * @param {Wire.CreatureView} view
 * @returns {Child[]}
 */
function details(view) {
  const troubled = isTroubled(view);
  const shown = troubled ? view.cures : view.buttons.filter(isOwners);
  const lines = view.lines.filter(({ key }) => !view.troubles.some((trouble) => trouble.key === key));
  const buttons = view.buttons.filter(({ label }) => !shown.some((it) => text(it.label) === text(label)));
  const refused = [...view.actions, ...(troubled ? [] : shown)];
  const [prey, design] = [view.forecast?.prey, designAt(view.key)];
  return [
    lineList(lines),
    prey && h("p", {}, text(prey.text)),
    ...refusalNotes(refused),
    ferocityActions({ ...view, actions: view.actions.slice(troubled ? 0 : ACTIONS_IN_ROW) }),
    buttonRow(buttons),
    h(
      "div.wildbond-bar",
      {},
      h("div", {}, game.user.isGM && pauseSwitch("UI.Creature.pause", view.paused, view.key)),
      design && iconButton("copy", say("UI.Form.duplicate"), () => duplicateDesign(design)),
      design && iconButton("file-export", say("UI.Form.export"), () => exportDesign(design)),
    ),
  ];
}

/** @param {Wire.Design} design */
export function nameOf(design) {
  const placed = design.type === "wild-design" ? design.from_token : null;
  if ("name" in design) return design.name;
  return (actorAt(design.companion) ?? actorAt(placed) ?? design.origin)?.name ?? "";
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
function designAt(key) {
  return /** @type {Wire.Design | undefined} */ (ledger().entries[key]);
}

/** @param {string} key  A design's key in the ledger. */
export function editStored(key) {
  const design = designAt(key);
  if (design) editLatest(design);
}

/**
 * @param {string} key
 * @param {Wire.Forecast} forecast
 */
function forecastLine(key, { chance, approximate, prey }) {
  // Rounding must not make a long shot look impossible, or a near one certain.
  const maximumFractionDigits = Math.abs(chance - 0.5) > 0.49 ? 2 : 0;
  const percent = new Intl.NumberFormat(game.i18n.lang, { style: "percent", maximumFractionDigits });
  const words = approximate ? "UI.Creature.roughChance" : "UI.Creature.chance";
  const odds = chance === 0 ? say("UI.Creature.noChance") : say(words, { chance: percent.format(chance) });
  const [show, hide] = [() => showForecast(key), () => showForecast(null)];
  const pointing = { onpointerenter: show, onpointerleave: hide, onfocus: show, onblur: hide };
  return h("p.wildbond-odds", { tabindex: 0, ...pointing }, prey?.sketch && icon("route"), odds);
}

/**
 * @param {string} label  A language key.
 * @param {boolean} paused
 * @param {string | null} design  A design's key, or null for everything.
 */
export function pauseSwitch(label, paused, design) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const oninput = ({ currentTarget: { checked } }) => send({ type: "pause", paused: checked, design });
  const box = h("input", { type: "checkbox", checked: paused, oninput });
  return h("label.checkbox.wildbond-switch", {}, box, say(label));
}

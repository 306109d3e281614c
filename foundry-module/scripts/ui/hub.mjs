/** One actor's window: its creatures, and the ways to make more. */

import { characterOf, designs, hintFor, say, status, uuidOf } from "../client/index.mjs";
import { CreatureScreen, creatureRow, draftBlocks, nameOf } from "./creature.mjs";
import { button, h } from "./dom.mjs";
import { fieldset } from "./fields.mjs";
import { bindWild, editLatest, newCommanded, newSummon, openGallery } from "./forms/open.mjs";
import { linkLight } from "./link-status.mjs";
import { windowId } from "./screen.mjs";
import { creaturesOf } from "./tracker.mjs";

export class Hub extends CreatureScreen {
  /** @override */
  static DEFAULT_OPTIONS = { position: { width: 500 } };

  #actor;

  /** @param {Actor} actor */
  constructor(actor) {
    super({ id: windowId("hub", uuidOf(actor)) });
    this.#actor = actor;
  }

  /** @override */
  get title() {
    return say("UI.Hub.title", { name: this.#actor.name });
  }

  /** @override */
  body() {
    const actor = this.#actor;
    const stored = designs().filter((design) => involves(design, actor));
    const entries = status().live
      ? creaturesOf(actor).map((view) => creatureRow(view, true))
      : [linkLight(), ...stored.map(storedRow)];
    const bound =
      stored.some((design) => characterOf(design) !== uuidOf(actor)) ||
      creaturesOf(actor).some(({ character }) => character !== uuidOf(actor));
    return [
      ...entries,
      ...draftBlocks((design) => involves(design, actor)),
      !bound &&
        fieldset(
          "UI.Hub.add",
          maker("UI.Hub.gallery", () => openGallery(actor)),
          maker("UI.Hub.bindWild", () => bindWild(actor)),
          maker("UI.Hub.newSummon", () => newSummon(actor)),
          maker("UI.Hub.newCommanded", () => newCommanded(actor)),
        ),
    ];
  }
}

/**
 * @param {Wire.Design} design
 * @param {Actor} actor
 */
function involves(design, actor) {
  return (
    characterOf(design) === uuidOf(actor) || ("companion" in design && design.companion === uuidOf(actor))
  );
}

/**
 * With the server off there is no panel view, but a design can still be edited.
 * @param {Wire.Design} design
 */
function storedRow(design) {
  return button(say("UI.Creature.edit", { name: nameOf(design) }), () => editLatest(design));
}

/**
 * @param {string} key
 * @param {() => unknown} make
 */
function maker(key, make) {
  return h("div.wildbond-maker", {}, button(say(key), make), h("p.hint", {}, hintFor(key)));
}

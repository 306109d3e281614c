/** One actor's window: its creatures, and the ways to make more. */

import { entryOf, outlook, status } from "../client.mjs";
import { characterOf, designs } from "../ledger.mjs";
import { creatureBlock, creaturesOf, draftBlock, nameOf } from "./creature.mjs";
import { button, h } from "./dom.mjs";
import { fieldset } from "./fields.mjs";
import { bindWild, editDesign, newCommanded, newSummon } from "./forms/open.mjs";
import { linkLight } from "./link-status.mjs";
import { Screen, windowId } from "./screen.mjs";
import { showForecast } from "./sketches.mjs";
import { hintFor, say } from "./words.mjs";

export class Hub extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = { position: { width: 420 } };

  #actor;

  /** @param {Actor.Implementation} actor */
  constructor(actor) {
    super({ id: windowId("hub", actor.uuid) });
    this.#actor = actor;
  }

  /** @override */
  get title() {
    return say("UI.Hub.title", { name: this.#actor.name });
  }

  /** @override */
  body() {
    const actor = this.#actor;
    const drafts = outlook().drafts.filter(({ design }) => names(design, actor));
    const stored = designs().filter((design) => names(design, actor));
    const entries = status().live
      ? [...creaturesOf(actor).map(creatureBlock), ...drafts.map(draftBlock)]
      : [linkLight(), ...stored.map(storedRow)];
    const bound = entryOf("wild-design", actor.uuid) ?? entryOf("commanded-design", actor.uuid);
    return [
      ...entries,
      !bound &&
        fieldset(
          say("UI.Hub.add"),
          maker("UI.Hub.bindWild", () => bindWild(actor)),
          maker("UI.Hub.newSummon", () => newSummon(actor)),
          maker("UI.Hub.newCommanded", () => newCommanded(actor)),
        ),
    ];
  }

  /** A pause switch shows what the rules have taken, so there is nothing to draw until they answer. */
  edited() {}

  /** @override */
  _onClose() {
    super._onClose();
    showForecast(null);
  }
}

/**
 * @param {Wire.Design} design
 * @param {Actor.Implementation} actor
 */
function names(design, actor) {
  return characterOf(design) === actor.uuid || ("companion" in design && design.companion === actor.uuid);
}

/**
 * With the server off there is no outlook, but a design can still be edited.
 * @param {Wire.Design} design
 */
function storedRow(design) {
  return button(say("UI.Creature.edit", { name: nameOf(design) }), () => editDesign(design));
}

/**
 * @param {string} key
 * @param {() => unknown} make
 */
function maker(key, make) {
  return h("div.wildbond-maker", {}, button(say(key), make), h("p.hint", {}, hintFor(key)));
}

/** One actor's window: its creatures, and the ways to make more. */

import { entryOf, ledger, outlook, status } from "../client.mjs";
import { creatureBlock, creaturesOf, draftBlock } from "./creature.mjs";
import { button, h } from "./dom.mjs";
import { fieldset } from "./fields.mjs";
import { bindWild, editDesign, newCommanded, newSummon } from "./forms/open.mjs";
import { linkLight } from "./link-status.mjs";
import { Screen, windowId } from "./screen.mjs";
import { showForecast } from "./sketches.mjs";
import { actorAt } from "./table.mjs";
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
    const entries = status().live
      ? [...creaturesOf(actor).map(creatureBlock), ...drafts.map(draftBlock)]
      : [linkLight(), ...storedDesigns(actor).map(storedRow)];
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
  if (design.type === "summon-design") return design.caster === actor.uuid;
  const character = design.type === "wild-design" ? design.caregiver : design.handler;
  return [character, design.companion].includes(actor.uuid);
}

/**
 * With the server off there is no outlook, but the designs can still be edited.
 * @param {Actor.Implementation} actor
 */
function storedDesigns(actor) {
  const entries = Object.values(ledger().entries);
  const designs = /** @type {Wire.Design[]} */ (entries.filter(({ type }) => type.endsWith("-design")));
  return designs.filter((design) => names(design, actor));
}

/** @param {Wire.Design} design */
function storedRow(design) {
  const name = "name" in design ? design.name : (actorAt(design.companion)?.name ?? "");
  return button(say("UI.Creature.edit", { name }), () => editDesign(design));
}

/**
 * @param {string} key
 * @param {() => unknown} make
 */
function maker(key, make) {
  return h("div.wildbond-maker", {}, button(say(key), make), h("p.hint", {}, hintFor(key)));
}

/** Binds a beast to its caregiver. */

import { actorAt, attacksOf, findToken, hintFor, isCreature, ownActorFor, say } from "../../client/index.mjs";
import { uuidOf } from "../../client/index.mjs";
import { NPC } from "../../dnd5e/companion.mjs";
import { CHOICES, DEFAULTS } from "../../generated/vocabulary.mjs";
import { button, fold, h } from "../dom.mjs";
import { actorOptions, controlsFor, field, optionsOf } from "../fields.mjs";
import { DesignForm } from "./design-form.mjs";
import { listEntry } from "./effect-editor.mjs";

/** @import { Options } from "../fields.mjs" */

/** @extends {DesignForm<Wire.WildDesign>} */
export class WildForm extends DesignForm {
  /** An unlinked token's beast has no actor of its own until it is bound. */
  get #beast() {
    const { companion, from_token: token } = this.design;
    return actorAt(companion) ?? findToken(token)?.actor;
  }

  /** @override */
  get title() {
    return say("UI.Wild.title", { name: this.#beast?.name ?? "" });
  }

  /** @override */
  get complete() {
    return Boolean(this.design.caregiver) && this.design.costs.every(({ item }) => item);
  }

  get #hasNpcCaregiver() {
    return ownActorFor(this.design.caregiver)?.type === NPC.type;
  }

  /** @override */
  shownDesign() {
    return { ...this.design, shown: this.#hasNpcCaregiver && this.design.shown };
  }

  /** @override */
  fields() {
    const [beast, { choice, tick }] = [this.#beast, controlsFor(this.design)];
    /** @type {Options} */
    const attacks = (beast ? attacksOf(beast) : []).map(({ id, name, melee }) => [
      id,
      melee ? name : say("UI.Wild.ranged", { name }),
    ]);
    return [
      field("UI.Wild.caregiver", choice("caregiver", this.#caregivers())),
      attacks.length > 0
        ? field("UI.Wild.attack", choice("attack", attacks))
        : h("p.wildbond-problem", {}, say("UI.Wild.noAttack")),
      this.sideField(),
      this.#hasNpcCaregiver && field("UI.Wild.shown", tick("shown")),
      fold(say("UI.Wild.traits"), this.#traitFields()),
      fold(say("UI.Wild.costs", { count: this.design.costs.length }), this.#costFields()),
    ];
  }

  /**
   * The world's actors, and the unlinked tokens in view, for a villain who is one of several. Neither the
   * beast's own actor nor that actor's tokens are somebody else.
   */
  #caregivers() {
    const [{ caregiver }, beast] = [this.design, this.#beast];
    const placed = canvas.scene?.tokens.contents.map(({ actor }) => actor) ?? [];
    /** @type {Map<string, string>} */
    const tokens = new Map();
    for (const actor of [ownActorFor(caregiver), ...placed]) {
      const isBeast = beast?.isToken ? actor === beast : actor?.id === beast?.id;
      if (!actor?.token || !actor.isOwner || !isCreature(actor) || isBeast) continue;
      tokens.set(uuidOf(actor), say("UI.Wild.token", { name: actor.token.name }));
    }
    const offered = actorOptions(
      ({ id, uuid, isOwner }) => id !== beast?.id && (isOwner || uuid === caregiver),
    );
    return [...offered, ...[...tokens].filter(([uuid]) => !offered.some(([listed]) => listed === uuid))];
  }

  #traitFields() {
    const { choice, number, tick } = controlsFor(this.design.traits, "Traits");
    return [
      field("UI.Wild.preset", choice("preset", optionsOf("UI.Preset", CHOICES.Traits.preset))),
      field("UI.Wild.gainBonus", number("gain_bonus")),
      field("UI.Wild.leftAfterRampage", number("left_after_rampage")),
      field("UI.Wild.allyShare", number("ally_share")),
      field("UI.Wild.enemyShare", number("enemy_share")),
      field("UI.Wild.alwaysCalmed", tick("always_calmed")),
      field("UI.Wild.picksTarget", tick("picks_target")),
    ];
  }

  #costFields() {
    const { costs, companion, caregiver } = this.design;
    const items = [...itemsOf(this.#beast, companion), ...itemsOf(ownActorFor(caregiver), caregiver)];
    const rows = costs.map((cost, index) => {
      const { choice, number } = controlsFor(cost, "Cost");
      const remove = this.editing(() => costs.splice(index, 1));
      const name = new Map(items).get(cost.item) ?? say("UI.Wild.newCost");
      return listEntry(cost, name, remove, [
        field("UI.Wild.item", choice("item", items)),
        field("UI.Wild.ferocity", number("ferocity")),
        field("UI.Wild.level", number("level")),
      ]);
    });
    const add = this.editing(() => costs.push({ ...DEFAULTS.Cost, item: "", ferocity: 1 }));
    return [h("p.hint", {}, hintFor("UI.Wild.costs")), ...rows, button(say("UI.Wild.addCost"), add)];
  }
}

/**
 * @param {Actor | null | undefined} actor
 * @param {string} uuid  The UUID that the actor has once it is bound.
 * @returns {Options}
 */
function itemsOf(actor, uuid) {
  return (actor?.items.contents ?? [])
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map(({ id, name }) => [`${uuid}.Item.${id}`, say("UI.Wild.itemOf", { name, owner: actor?.name ?? "" })]);
}

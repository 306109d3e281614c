/** Binds a beast to its caregiver. */

import { actorAt, attacksOf, findToken, hintFor, isCreature, ownActorFor, say } from "../../client/index.mjs";
import { nameAt, notify, uuidOf } from "../../client/index.mjs";
import { NPC } from "../../dnd5e/companion.mjs";
import { idOf } from "../../foundry/documents.mjs";
import { CHOICES, DEFAULTS } from "../../generated/vocabulary.mjs";
import { button, fold, h } from "../dom.mjs";
import { actorOptions, checkbox, controlsFor, field, fieldset, optionsOf } from "../fields.mjs";
import { DesignForm } from "./design-form.mjs";
import { listEntry } from "./effect-editor.mjs";

/** @import { Options } from "../fields.mjs" */

/** @extends {DesignForm<Wire.WildDesign>} */
export class WildForm extends DesignForm {
  /**
   * The actor that a companion with an `origin` will be copied from.
   * @type {Actor | null}
   */
  #model = null;

  /** Kept while growth is unticked, for a user who changes their mind. */
  #growth = this.design.growth ?? { ...DEFAULTS.Growth };

  /** An unlinked token's beast has no actor of its own until it is bound, and nor has a copy. */
  get #beast() {
    const { companion, from_token: token } = this.design;
    return actorAt(companion) ?? findToken(token)?.actor ?? this.#model;
  }

  /** @override */
  get title() {
    return say("UI.Wild.title", { name: this.design.origin?.name ?? this.#beast?.name ?? "" });
  }

  /** @override */
  async show() {
    const { origin } = this.design;
    if (origin) this.#model = /** @type {Actor | null} */ (await fromUuid(origin.actor));
    await super.show();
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
    const origin = this.design.origin && controlsFor(this.design.origin, "Origin");
    const costs = this.design.costs.length;
    return [
      origin && field("UI.Form.name", origin.text("name", { required: true })),
      origin && field("UI.Form.image", origin.image("img")),
      field("UI.Wild.caregiver", choice("caregiver", this.#caregivers())),
      attacks.length > 0
        ? field("UI.Wild.attack", choice("attack", attacks))
        : h("p.wildbond-problem", {}, say("UI.Wild.noAttack")),
      this.#hasNpcCaregiver && field("UI.Wild.shown", tick("shown")),
      ...this.#growthFields(),
      fieldset("UI.Wild.costs", costs === 0 && h("p.hint", {}, hintFor("UI.Wild.costs")), this.#costFields()),
      fold(say("UI.Wild.traits"), this.#traitFields()),
      fold(say("UI.Form.more"), this.sideField()),
    ];
  }

  #growthFields() {
    const { design } = this;
    const grows = checkbox(
      design.growth !== null,
      (ticked) => (design.growth = ticked ? this.#growth : null),
    );
    const { text } = controlsFor(this.#growth, "Growth");
    const placeholder = say("UI.Wild.asOnSheet");
    return [
      field("UI.Wild.grows", grows),
      design.growth && field("UI.Wild.hp", text("hp", { placeholder })),
      design.growth && field("UI.Wild.ac", text("ac", { placeholder })),
    ];
  }

  /**
   * An item on either sheet gets a cost. A companion that is yet to be copied can also be given a new one.
   * @override
   * @param {Item} item
   */
  async takeItem({ id, uuid, name, actor }) {
    const { costs, companion, caregiver, origin } = this.design;
    const isCaregivers = actor && uuidOf(actor) === caregiver;
    if (!isCaregivers && actor?.uuid !== this.#beast?.uuid) {
      if (!origin) return void notify("warn", { key: "UI.Wild.notOnSheet", args: { name } });
      if (!origin.items.includes(uuid)) origin.items.push(uuid);
    }
    costs.push({ ...DEFAULTS.Cost, item: `${isCaregivers ? caregiver : companion}.Item.${id}`, ferocity: 1 });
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
    const { costs, companion, caregiver, origin } = this.design;
    const [beast, keeper] = [this.#beast, ownActorFor(caregiver)];
    const added = origin?.items.map((uuid) => ({ id: idOf(uuid), name: nameAt(uuid) })) ?? [];
    const items = [
      ...itemOptions([...(beast?.items ?? []), ...added], companion, origin?.name ?? beast?.name),
      ...itemOptions(keeper?.items.contents ?? [], caregiver, keeper?.name),
    ];
    const rows = costs.map((cost, index) => {
      const { choice, number } = controlsFor(cost, "Cost");
      const remove = this.editing(() => costs.splice(index, 1));
      const name = new Map(items).get(cost.item) ?? say("UI.Wild.newCost");
      return listEntry(cost, name, remove, [
        field("UI.Wild.item", choice("item", items)),
        field("UI.Wild.ferocity", number("ferocity")),
        field("UI.Wild.most", number("most", { min: cost.ferocity, placeholder: say("UI.Wild.fixed") })),
        field("UI.Wild.level", number("level")),
        cost.most !== null && h("p.hint", {}, say("UI.Wild.variable")),
      ]);
    });
    const add = this.editing(() => costs.push({ ...DEFAULTS.Cost, item: "", ferocity: 1 }));
    return [...rows, button(say("UI.Wild.addCost"), add), origin && this.finder()];
  }
}

/**
 * @param {{id: string | null, name: string}[]} items
 * @param {string} uuid  The UUID that their actor has once it is bound.
 * @returns {Options}
 */
function itemOptions(items, uuid, owner = "") {
  return items
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map(({ id, name }) => [`${uuid}.Item.${id}`, say("UI.Wild.itemOf", { name, owner })]);
}

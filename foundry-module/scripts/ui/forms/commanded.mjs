/** Builds a commanded companion. */

import { hintFor, lists, notify, ownActorFor, say, scoresOf } from "../../client/index.mjs";
import { unbuiltCompanion } from "../../dnd5e/formulas.mjs";
import { descriptionOf, isUsable } from "../../dnd5e/item-choices.mjs";
import { CHOICES, ENUMS, MAX_EFFECTS } from "../../generated/vocabulary.mjs";
import { button, fold, h } from "../dom.mjs";
import { checkbox, controlsFor, field, fieldset, orNone, select } from "../fields.mjs";
import { showProblem } from "../fields.mjs";
import { abilityFields, newAbility, shownAbility } from "./ability-editor.mjs";
import { DesignForm } from "./design-form.mjs";
import { listEntry, scoreOptions } from "./effect-editor.mjs";

/** @import { Options } from "../fields.mjs" */

const SCORE_RANGE = { min: 1, max: 30 };
const LONGEST_NAME = 256;
const LONGEST_DESCRIPTION = 4000;

/** @extends {DesignForm<Wire.CommandedDesign>} */
export class CommandedForm extends DesignForm {
  /** @override */
  get title() {
    return say("UI.Commanded.title", { name: ownActorFor(this.design.handler)?.name ?? "" });
  }

  /** @override */
  shownDesign() {
    return { ...this.design, abilities: this.design.abilities.map(shownAbility) };
  }

  /** @override */
  fields() {
    const { choice, image, prose, text, tick } = controlsFor(this.design, "CommandedDesign");
    const { sizes } = lists();
    /** @type {Options} */
    const sizeOptions = CHOICES.CommandedDesign.size.map((size) => [size, sizes[size]]);
    const spellAbilities = orNone("UI.Commanded.handlersOwn", scoreOptions());
    const ownScores = checkbox(this.design.own_scores !== null, (ticked) => this.#useOwnScores(ticked));
    return [
      field("UI.Form.name", text("name", { required: true })),
      field("UI.Form.image", image("img")),
      field("UI.Commanded.size", choice("size", sizeOptions)),
      field("UI.Commanded.grows", tick("grows")),
      this.#abilities(),
      fold(say("UI.Commanded.body"), [
        field("UI.Commanded.description", prose("description")),
        this.#scores(),
        field("UI.Commanded.ownScores", ownScores),
      ]),
      fold(say("UI.Form.more"), [
        field(
          "UI.Commanded.bringIn",
          choice("bring_in_item", orNone("UI.Effect.none", this.#handlersItems())),
        ),
        field("UI.Commanded.spellAbility", choice("spell_ability", spellAbilities)),
        this.sideField(),
      ]),
    ];
  }

  /**
   * @override
   * @param {Item} item
   */
  async takeItem(item) {
    const description = (await descriptionOf(item)).slice(0, LONGEST_DESCRIPTION).toWellFormed();
    const [{ abilities }, name] = [this.design, item.name.slice(0, LONGEST_NAME)];
    if (abilities.length >= MAX_EFFECTS)
      notify("warn", { key: "UI.Form.full", args: { limit: MAX_EFFECTS } });
    else abilities.push(newAbility({ kind: "item", item: item.uuid, name, description }));
  }

  /** @returns {Options} */
  #handlersItems() {
    return (ownActorFor(this.design.handler)?.items.filter(isUsable) ?? [])
      .sort((a, b) => a.name.localeCompare(b.name))
      .map(({ id, name }) => [id ?? "", name]);
  }

  /** @param {Wire.Score} score */
  #handlersScore(score) {
    const handler = ownActorFor(this.design.handler);
    return handler ? scoresOf(handler)[ENUMS.Score.indexOf(score)] : 0;
  }

  /** @param {boolean} own */
  #useOwnScores(own) {
    this.design.own_scores = own ? this.design.arrangement.map((score) => this.#handlersScore(score)) : null;
  }

  #scores() {
    const { own_scores: own } = this.design;
    const { abilities } = lists();
    const cells = ENUMS.Score.map((score, index) => {
      const props = { "aria-label": abilities[score] };
      const control = own
        ? controlsFor(own).number(/** @type {any} */ (String(index)), { ...SCORE_RANGE, ...props })
        : this.#swapper(index, props);
      const cell = h("div.wildbond-score", {}, h("label", {}, abilities[score], control));
      showProblem(control);
      return cell;
    });
    return fieldset(
      "UI.Commanded.scores",
      h("div.wildbond-scores", {}, cells),
      !own && h("p.hint", {}, hintFor("UI.Commanded.scores")),
    );
  }

  /**
   * Each of the handler's scores is used once, so picking one swaps it with the ability that had it.
   * @param {number} index
   * @param {import("../dom.mjs").Props} props
   */
  #swapper(index, props) {
    const { arrangement } = this.design;
    /** @type {Options} */
    const options = scoreOptions().map(([score, ability]) => [
      score,
      say("UI.Commanded.scoreFrom", {
        value: this.#handlersScore(/** @type {Wire.Score} */ (score)),
        ability,
      }),
    ]);
    /** @param {string} score */
    const swap = (score) => {
      const other = arrangement.findIndex((each) => each === score);
      [arrangement[index], arrangement[other]] = [arrangement[other], arrangement[index]];
    };
    return select(arrangement[index], options, swap, props);
  }

  /** Its own attacks and healing are rolled with its own data, also before it is built. */
  #companion() {
    const { companion, name, own_scores: own, arrangement } = this.design;
    const scores = own ?? arrangement.map((score) => this.#handlersScore(score));
    return ownActorFor(companion) ?? unbuiltCompanion(name.trim() || say("Item.Companion"), scores);
  }

  #abilities() {
    const { abilities, handler } = this.design;
    const refers = abilities.some(({ formula }) => formula.includes("@"));
    const rollers = { handler: ownActorFor(handler), companion: refers ? this.#companion() : null };
    const rows = abilities.map((ability, index) => {
      const remove = this.editing(() => abilities.splice(index, 1));
      const name = ability.name.trim() || say("UI.Commanded.newAbility");
      const copy = ownActorFor(this.design.companion)?.items.get(ability.id);
      return listEntry(ability, name, remove, abilityFields(ability, rollers, copy?.uuid));
    });
    const add = this.editing(() => abilities.push(newAbility()));
    const slots =
      this.previewed && say("UI.Commanded.slots", { used: abilities.length, slots: this.previewed.slots });
    return fieldset(
      "UI.Commanded.abilities",
      rows,
      h(
        "div.wildbond-bar",
        {},
        h("span", { role: "status" }, slots),
        button(say("UI.Commanded.addAbility"), add, { disabled: abilities.length >= MAX_EFFECTS }),
      ),
      this.finder(),
      field("UI.Commanded.upgrades", controlsFor(this.design, "CommandedDesign").number("upgrades")),
    );
  }
}

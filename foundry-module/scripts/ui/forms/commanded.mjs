/** Builds a commanded companion. */

import { actorAt, hintFor, lists, nameAt, say, scoresOf } from "../../client/index.mjs";
import { CHOICES, DEFAULTS, ENUMS, MAX_EFFECTS } from "../../generated/vocabulary.mjs";
import { button, fold, h } from "../dom.mjs";
import { checkbox, controlsFor, field, fieldset, optionsOf, orNone, select } from "../fields.mjs";
import { DesignForm } from "./design-form.mjs";
import { damageTypeField, effectFields, formulaField, listEntry, newEffect } from "./effect-editor.mjs";
import { scoreOptions } from "./effect-editor.mjs";

/** @import { Options } from "../fields.mjs" */

/** @extends {DesignForm<Wire.CommandedDesign>} */
export class CommandedForm extends DesignForm {
  /** @override */
  get title() {
    return say("UI.Commanded.title", { name: nameAt(this.design.handler) });
  }

  /** @override */
  fields() {
    const { choice, image, prose, text } = controlsFor(this.design, "CommandedDesign");
    const { sizes } = lists();
    /** @type {Options} */
    const sizeOptions = CHOICES.CommandedDesign.size.map((size) => [size, sizes[size]]);
    const spellAbilities = orNone("UI.Commanded.handlersOwn", scoreOptions());
    const ownScores = checkbox(this.design.own_scores !== null, (ticked) => this.#useOwnScores(ticked));
    return [
      field("UI.Form.name", text("name", { required: true })),
      field("UI.Form.image", image("img")),
      field("UI.Commanded.size", choice("size", sizeOptions)),
      field("UI.Commanded.description", prose("description")),
      this.#scores(),
      this.#abilities(),
      fold(say("UI.Commanded.exceptions"), [
        field("UI.Commanded.ownScores", ownScores),
        field("UI.Commanded.spellAbility", choice("spell_ability", spellAbilities)),
        this.sideField(),
      ]),
    ];
  }

  /** @param {Wire.Score} score */
  #handlersScore(score) {
    const handler = actorAt(this.design.handler);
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
        ? controlsFor(own).number(/** @type {any} */ (String(index)), { min: 0, ...props })
        : this.#swapper(index, props);
      return h("label", {}, abilities[score], control);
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

  #abilities() {
    const { abilities } = this.design;
    const rows = abilities.map((ability, index) => {
      const remove = this.editing(() => abilities.splice(index, 1));
      const name = say("UI.Commanded.ability", { number: index + 1 });
      return listEntry(ability, name, remove, abilityFields(ability));
    });
    const add = this.editing(() =>
      abilities.push({ ...DEFAULTS.Ability, id: foundry.utils.randomID(), name: "", kind: "attack" }),
    );
    const slots =
      this.previewed && say("UI.Commanded.slots", { used: abilities.length, slots: this.previewed.slots });
    return fieldset(
      "UI.Commanded.abilities",
      field("UI.Commanded.upgrades", controlsFor(this.design, "CommandedDesign").number("upgrades")),
      rows,
      h(
        "div.wildbond-bar",
        {},
        h("span", { role: "status" }, slots),
        button(say("UI.Commanded.addAbility"), add, { disabled: abilities.length >= MAX_EFFECTS }),
      ),
    );
  }
}

/** @param {Wire.Ability} ability */
function abilityFields(ability) {
  const { choice, prose, text } = controlsFor(ability, "Ability");
  const fitEffect = () => {
    ability.effect = ability.kind === "invented" ? newEffect({ target: "other", outcome: "damage" }) : null;
  };
  return [
    field("UI.Form.name", text("name", { required: true })),
    field("UI.Commanded.kind", choice("kind", optionsOf("UI.AbilityKind", ENUMS.AbilityKind), fitEffect)),
    field("UI.Commanded.stated", prose("description")),
    ...kindFields(ability),
  ];
}

/** @param {Wire.Ability} ability */
function kindFields(ability) {
  const { number } = controlsFor(ability, "Ability");
  const range = field("UI.Commanded.range", number("range"));
  switch (ability.kind) {
    case "attack":
      return [range, formulaField(ability, "Ability"), damageTypeField(ability)];
    case "heal":
      return [range, formulaField(ability, "Ability")];
    case "advantage":
    case "disadvantage":
      return [range];
    case "armor":
      return [field("UI.Commanded.ac", number("ac"))];
    default:
      return ability.effect ? [range, ...effectFields(ability.effect)] : [];
  }
}

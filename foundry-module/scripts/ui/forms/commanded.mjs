/** Builds a commanded companion. */

import { hintFor, lists, ownActorFor, say, scoresOf } from "../../client/index.mjs";
import { unbuiltCompanion } from "../../dnd5e/formulas.mjs";
import { CHOICES, DEFAULTS, ENUMS, MAX_EFFECTS } from "../../generated/vocabulary.mjs";
import { button, fold, h } from "../dom.mjs";
import { checkbox, controlsFor, field, fieldset, optionsOf, orNone, select } from "../fields.mjs";
import { showProblem, withOnly } from "../fields.mjs";
import { DesignForm } from "./design-form.mjs";
import { damageTypeField, effectFields, formulaField, listEntry, newEffect } from "./effect-editor.mjs";
import { scoreOptions, shownEffect } from "./effect-editor.mjs";

/** @import { Options } from "../fields.mjs" */

const SCORE_RANGE = { min: 1, max: 30 };
/** The protocol's default is the AC that it has with no armor at all. */
const STARTING_ARMOR = 13;

/**
 * The fields that each kind of ability adds. These alone are drawn, and these alone are sent.
 * @type {Partial<Record<Wire.AbilityKind, ("range" | "formula" | "damage_type" | "ac" | "effect")[]>>}
 */
const KIND_FIELDS = {
  attack: ["range", "formula", "damage_type"],
  heal: ["range", "formula"],
  advantage: ["range"],
  disadvantage: ["range"],
  armor: ["ac"],
  invented: ["range", "effect"],
};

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
      return listEntry(ability, name, remove, abilityFields(ability, rollers));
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
function shownAbility(ability) {
  const shown = withOnly(ability, DEFAULTS.Ability, ["description", ...(KIND_FIELDS[ability.kind] ?? [])]);
  return { ...shown, effect: shown.effect && shownEffect(shown.effect) };
}

/**
 * @param {Wire.Ability} ability
 * @param {Record<"handler" | "companion", Actor | null | undefined>} rollers
 */
function abilityFields(ability, { handler, companion }) {
  const { choice, number, prose, text } = controlsFor(ability, "Ability");
  const start = () => {
    if (ability.kind === "invented") ability.effect ??= newEffect({ target: "other", outcome: "damage" });
    if (ability.kind === "armor" && ability.ac === DEFAULTS.Ability.ac) ability.ac = STARTING_ARMOR;
  };
  const draw = {
    range: () => [field("UI.Commanded.range", number("range"))],
    formula: () => [formulaField(ability, "Ability", companion)],
    damage_type: () => [damageTypeField(ability)],
    ac: () => [field("UI.Commanded.ac", number("ac"))],
    effect: () => (ability.effect ? effectFields(ability.effect, handler, "target") : []),
  };
  return [
    field("UI.Form.name", text("name", { required: true })),
    field("UI.Commanded.kind", choice("kind", optionsOf("UI.AbilityKind", ENUMS.AbilityKind), start)),
    field("UI.Commanded.stated", prose("description")),
    ...(KIND_FIELDS[ability.kind] ?? []).flatMap((name) => draw[name]()),
  ];
}

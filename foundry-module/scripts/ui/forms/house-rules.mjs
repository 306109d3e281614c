/** The house rules, and how much of each kind of ruling is automatic. */

import { houseRules, lists, say } from "../../client/index.mjs";
import { DEFAULTS, ENUMS } from "../../generated/vocabulary.mjs";
import { button } from "../dom.mjs";
import { controlsFor, field, fieldset, optionsOf } from "../fields.mjs";
import { Screen, submitButton } from "../screen.mjs";
import { send } from "../send.mjs";

export class HouseRulesForm extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wildbond-house-rules",
    window: { title: "WILDBOND.UI.HouseRules.title" },
    position: { width: 560 },
  };

  #rules = structuredClone(houseRules());

  /** @override */
  body() {
    const { choice, number, tick } = controlsFor(this.#rules, "HouseRules");
    return [
      fieldset(
        "UI.HouseRules.wild",
        field("UI.HouseRules.threshold", number("threshold")),
        field("UI.HouseRules.calmSkill", choice("calm_skill", Object.entries(lists().skills))),
        field("UI.HouseRules.calmBase", number("calm_base")),
        field("UI.HouseRules.hearing", number("hearing")),
        field("UI.HouseRules.ignoreLight", tick("ignore_light")),
        field("UI.HouseRules.dashAtNearest", tick("dash_at_nearest")),
      ),
      fieldset(
        "UI.HouseRules.others",
        field("UI.HouseRules.casterTurnsOnly", tick("caster_turns_only")),
        field("UI.HouseRules.summonsUnharmed", tick("summons_unharmed")),
        field("UI.HouseRules.ridingNeedsAbility", tick("riding_needs_ability")),
      ),
      fieldset(
        "UI.HouseRules.attacks",
        field("UI.HouseRules.conditionsByDnd5e", tick("conditions_by_dnd5e")),
        field("UI.HouseRules.reactionSeconds", number("reaction_seconds")),
        field("UI.HouseRules.playersAttack", tick("players_attack")),
        field("UI.HouseRules.gmRolls", tick("gm_rolls")),
      ),
      fieldset(
        "UI.HouseRules.automation",
        field("UI.HouseRules.answerSeconds", number("answer_seconds")),
        this.#modeFields(),
      ),
    ];
  }

  #modeFields() {
    const { automation } = this.#rules;
    const { choice } = controlsFor(automation);
    const kinds = /** @type {(keyof Wire.Automation)[]} */ (Object.keys(DEFAULTS.Automation));
    return kinds.map((kind) =>
      field(`UI.Automation.${kind}`, choice(kind, optionsOf("UI.Mode", ENUMS.Mode))),
    );
  }

  /** @override */
  footer() {
    const reset = () => {
      this.#rules = structuredClone(DEFAULTS.HouseRules);
      this.render();
    };
    return [submitButton(say("UI.Form.save")), button(say("UI.HouseRules.reset"), reset)];
  }

  /** @override */
  async confirm() {
    if (await send({ type: "set-house-rules", rules: this.#rules })) await this.close();
  }
}

/** An actor's checks and saves. Each gives an array of rolls, or null when cancelled. */
import { callAllTwins, callTwins, Hooks } from "../core/hooks.js";
import { DND6 } from "../core/target.js";
import { escapeHTML, mergeObject } from "../core/utils.js";
import { DND5E } from "./config.js";
import { generalBonus } from "./derive.js";
import { D20Roll, rollMessage, withParts } from "./rolls.js";

const leaning = (...modes) => ({
  advantage: modes.some((m) => m > 0),
  disadvantage: modes.some((m) => m < 0),
});

function exhaustion({ system }) {
  const applies = game.settings.get("dnd5e", "rulesVersion") === "modern" && system.attributes.exhaustion;
  return applies ? String(-2 * system.attributes.exhaustion) : "";
}

async function d20Test(actor, kind, given, dialog, message) {
  const [name, label] = kind === "save" ? ["SavingThrow", "Saving Throw"] : ["AbilityCheck", "Ability Check"];
  const ability = actor.system.abilities[given.ability];
  const own = ability ? [String(ability.mod), ability[`${kind}Prof`].flat, ability.bonuses[kind]] : [];
  const parts = [...own, generalBonus(actor.system, kind), exhaustion(actor)];
  const options = leaning(ability?.[kind].roll.mode);
  const config = withParts({ ...given }, actor, [name, "d20Test"], parts, actor.getRollData(), options);
  const roll = { ability: given.ability, type: kind === "save" ? "save" : "ability" };
  const flavor = `${DND5E.abilities[given.ability]?.label ?? "Death"} ${label}`;
  const rolls = await D20Roll.build(config, { ...dialog }, rollMessage(actor, flavor, roll, message));
  if (!rolls.length) return null;
  Hooks.callAll(`dnd5e.roll${name}`, rolls, { ability: given.ability, subject: actor });
  return rolls;
}

/** Three successes clear both counters, and no status is ever set. */
function deathSaveResult({ success, failure }, roll) {
  const path = "system.attributes.death";
  const cleared = { [`${path}.success`]: 0, [`${path}.failure`]: 0 };
  if (!roll.isSuccess) {
    const failures = Math.min(3, failure + (roll.isFumble ? 2 : 1));
    return [{ [`${path}.failure`]: failures }, ...(failures === 3 ? ["DeathSaveFailure", "death"] : [])];
  }
  if (roll.isCritical)
    return [{ ...cleared, "system.attributes.hp.value": 1 }, "DeathSaveCriticalSuccess", "revive"];
  return success === 2 ? [cleared, "DeathSaveSuccess", "stable"] : [{ [`${path}.success`]: success + 1 }];
}

export const checkMethods = {
  rollSavingThrow(config = {}, dialog = {}, message = {}) {
    return d20Test(this, "save", config, dialog, message);
  },
  rollAbilityCheck(config = {}, dialog = {}, message = {}) {
    return d20Test(this, "check", config, dialog, message);
  },

  async rollSkill(given = {}, dialog = {}, message = {}) {
    const { skills, abilities } = this.system;
    const skill = skills?.[given.skill];
    if (!skill) return skills ? this.rollAbilityCheck(given, dialog, message) : null;
    const ability = given.ability ?? skill.ability;
    const config = { ...leaning(skill.roll.mode, abilities[ability].check.roll.mode), ability, ...given };
    withParts(config, this, ["skill", "abilityCheck", "d20Test"], [], {});
    const late = () => {
      // An ability given as undefined overrides the default, and then adds nothing.
      const { mod = 0, bonuses: { check } = {} } = abilities[config.ability] ?? {};
      const extras = [
        skill.bonuses.check,
        check,
        skill.roll.bonus,
        generalBonus(this.system, "check"),
        generalBonus(this.system, "skill"),
        exhaustion(this),
      ];
      return { parts: [String(mod), skill.prof.flat, ...extras], data: this.getRollData() };
    };
    const flavor = `${DND5E.abilities[ability].label} (${DND5E.skills[given.skill].label}) Check`;
    const card = rollMessage(this, flavor, { skillId: given.skill, type: "skill" }, message);
    const rolls = await D20Roll.build(
      config,
      mergeObject({ options: { chooseAbility: true } }, dialog),
      card,
      late,
    );
    if (!rolls.length) return null;
    callAllTwins("dnd5e.rollSkill", rolls, { ability: config.ability, skill: given.skill, subject: this });
    return rolls;
  },

  async rollConcentration(given = {}, dialog = {}, message = {}) {
    if (!this.isOwner) return null;
    const { ability, bonuses, roll } = this.system.attributes.concentration;
    const config = { ability: ability || "con", isConcentration: true, target: 10, ...given };
    withParts(config, this, ["concentration"], [bonuses.save], {}, leaning(roll.mode));
    const rolls = await this.rollSavingThrow(config, dialog, message);
    if (rolls) callAllTwins("dnd5e.rollConcentration", rolls, { subject: this });
    return rolls;
  },

  async rollDeathSave(given = {}, dialog = {}, message = {}) {
    const { hp, death } = this.system.attributes;
    if (hp.value > 0 || death.success >= 3 || death.failure >= 3) {
      ui.notifications.warn("No death saving throw is needed.");
      return null;
    }
    const config = withParts({ target: 10, ...given }, this, ["deathSave"], [death.bonuses.save], {});
    const card = DND6 ? message : mergeObject({ "data.flags.dnd5e.roll.type": "death" }, message);
    const rolls = await this.rollSavingThrow(config, dialog, card);
    if (!rolls) return null;
    const [updates, news, outcome] = deathSaveResult(death, rolls[0]);
    const details = { subject: this, updates, chatString: news && `DND5E.${news}`, ...(DND6 && { outcome }) };
    if (!callTwins("dnd5e.rollDeathSave", rolls, details)) return rolls;
    await this.update(details.updates);
    const posted =
      details.chatString && (await ChatMessage.create({ content: `${escapeHTML(this.name)}: ${outcome}` }));
    Hooks.callAll("dnd5e.postRollDeathSave", rolls, { message: posted, subject: this });
    return rolls;
  },
};

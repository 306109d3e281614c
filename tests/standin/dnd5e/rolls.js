/** dnd5e's rolling pipeline: pre-hooks, the dialog, the dice, the message. */
import { Roll } from "../core/dice.js";
import { callTwins, Hooks } from "../core/hooks.js";
import { DND6 } from "../core/target.js";
import { expandObject, mergeObject } from "../core/utils.js";
import { DialogV2 } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { DND5E } from "./config.js";

const D20S = ["2d20kl", "1d20", "2d20kh"];
const TYPES_IN_6 = { skill: "check", ability: "check", death: "save" };

/** A roll's message settings. 6.0 has message types and `system` where 5.x has `flags.dnd5e`. */
export function rollMessage(actor, flavor, roll, given, { targets, ...used } = {}) {
  const data = { flavor, speaker: ChatMessage.getSpeaker({ actor }) };
  if (DND6) {
    const tokenOf = (uuid) => game.user.targets.find((token) => token.actor?.uuid === uuid).document.uuid;
    const listed = targets?.map(({ uuid, ...target }) => ({ ...target, actor: uuid, token: tokenOf(uuid) }));
    Object.assign(data, { type: TYPES_IN_6[roll.type] ?? roll.type, system: { ...used, targets: listed } });
  } else data.flags = { dnd5e: { ...used, targets, messageType: "roll", roll } };
  return mergeObject({ create: true, data }, given);
}

/** Puts the roller's own parts and options under the caller's first roll. */
export function withParts(config, subject, hookNames, parts, data, options = {}) {
  const [first = {}, ...rest] = config.rolls ?? [];
  const roll = {
    parts: [...(first.parts ?? []), ...parts].filter(Boolean),
    data: { ...data, ...first.data },
    options: { ...options, ...first.options },
  };
  return Object.assign(config, {
    subject,
    rolls: [roll, ...rest],
    hookNames: [...(config.hookNames ?? []), ...hookNames],
  });
}

function abilityChooser(config) {
  const option = ([value, { label }]) =>
    el("option", { value, defaultSelected: value === config.ability }, label);
  return el("select", { name: "ability", ariaLabel: "Ability" }, Object.entries(DND5E.abilities).map(option));
}

export class BasicRoll extends Roll {
  static _choices() {
    return { normal: () => {} };
  }
  static _applyDefaults() {
    return "normal";
  }

  static fromConfig({ parts = [], data, options }, config) {
    return new this(parts.join(" + "), data, { target: config.target, ...options });
  }

  /** With a dialog, the configuration only chooses which button is the default. */
  static async _ask(config, dialog, message, preset) {
    const choices = this._choices(config);
    const buttons = Object.keys(choices).map((action) => ({
      action,
      label: action.capitalize(),
      default: action === preset,
      callback: (_event, { form }) => {
        if (form.elements.ability) config.ability = form.elements.ability.value;
        return action;
      },
    }));
    const content = el("div", {}, dialog.options?.chooseAbility && abilityChooser(config));
    const window = { title: message.data.flavor };
    const action = await DialogV2.wait({ window, classes: ["roll-configuration"], content, buttons });
    if (action) config.rolls.forEach(({ options }) => choices[action](options));
    return action;
  }

  /** `late` gives the parts that dnd5e adds only after the pre-hooks and the dialog. */
  static async build(config = {}, dialog = {}, message = {}, late = null) {
    const names = (config.hookNames = [...(config.hookNames ?? []), ""]).map((name) => name.capitalize());
    if (!names.every((name) => callTwins(`dnd5e.preRoll${name}`, config, dialog, message))) return [];
    for (const roll of config.rolls) roll.options ??= {};
    const preset = this._applyDefaults(config);
    if (dialog.configure !== false && !(await this._ask(config, dialog, message, preset))) return [];
    if (late) {
      const [{ parts, data }, [first]] = [late(), config.rolls];
      Object.assign(first, {
        parts: [...parts, ...first.parts].filter(Boolean),
        data: { ...data, ...first.data },
      });
    }
    const rolls = config.rolls.map((roll, index) => {
      for (const name of names) Hooks.callAll(`dnd5e.postBuild${name}RollConfig`, config, roll, index);
      return this.fromConfig(roll, config);
    });
    const confirm = (name) =>
      Hooks.call(`dnd5e.post${name}RollConfiguration`, rolls, config, dialog, message);
    if (!names.every(confirm)) return [];
    if (config.evaluate === false || !rolls.length) return rolls;
    for (const roll of rolls) await roll.evaluate();
    const posted = await this.toMessage(rolls, expandObject(message.data ?? {}), message);
    message[message.create === false ? "data" : "document"] = posted;
    if (message.create !== false) rolls.forEach((roll) => (roll.parent = posted));
    return rolls;
  }

  static async toMessage(rolls, data = {}, { rollMode = "roll", create = true } = {}) {
    for (const roll of rolls) if (!roll._evaluated) await roll.evaluate();
    const message = new ChatMessage({ ...data, rolls });
    message.applyRollMode(rollMode);
    return create ? ChatMessage.create(message.toObject()) : message.toObject();
  }

  get isSuccess() {
    return Number.isNumeric(this.options.target) && this.total >= this.options.target;
  }
  get isFailure() {
    return Number.isNumeric(this.options.target) && this.total < this.options.target;
  }
}

export class D20Roll extends BasicRoll {
  static ADV_MODE = { NORMAL: 0, ADVANTAGE: 1, DISADVANTAGE: -1 };

  static _choices() {
    const mode = (advantageMode) => (options) => Object.assign(options, { advantageMode });
    return { advantage: mode(1), normal: mode(0), disadvantage: mode(-1) };
  }

  static _applyDefaults(config) {
    for (const { options } of config.rolls) {
      const has = (key) => Number(Boolean(options[key] || config[key]));
      options.advantageMode = has("advantage") - has("disadvantage");
    }
    return ["disadvantage", "normal", "advantage"][config.rolls[0].options.advantageMode + 1];
  }

  static fromConfig(roll, config) {
    const die = D20S[roll.options.advantageMode + 1];
    return super.fromConfig({ ...roll, parts: [die, ...(roll.parts ?? [])] }, config);
  }

  /** Brings the die in line with `options.advantageMode`, before it is rolled. */
  configureModifiers() {
    this.terms[0] = new Roll(D20S[this.options.advantageMode + 1]).terms[0];
  }

  get d20() {
    return this.terms[0];
  }
  get hasAdvantage() {
    return this.options.advantageMode === 1;
  }
  get hasDisadvantage() {
    return this.options.advantageMode === -1;
  }
  get isCritical() {
    return this.d20.total >= (this.options.criticalSuccess ?? 20);
  }
  get isFumble() {
    return this.d20.total <= (this.options.criticalFailure ?? 1);
  }
}

export class DamageRoll extends BasicRoll {
  constructor(formula, data, options = {}) {
    super(formula, data, options);
    if (!this.isCritical || options.configured) return;
    const doubled = game.settings.get("dnd5e", "criticalDamageModifiers") ? ["Die", "NumericTerm"] : ["Die"];
    for (const term of this.terms) if (doubled.includes(term.class)) term.number *= 2;
  }

  static _choices() {
    const critical = (isCritical) => (options) => Object.assign(options, { isCritical });
    return { critical: critical(true), normal: critical(false) };
  }

  static _applyDefaults(config) {
    for (const { options } of config.rolls) options.isCritical ??= config.isCritical;
    return config.isCritical ? "critical" : "normal";
  }

  get isCritical() {
    return this.options.isCritical === true;
  }
}

/** One roll for each damage type. */
export function aggregateDamageRolls(rolls, { respectProperties = false } = {}) {
  const keyOf = ({ options }) => [
    options.type,
    ...(respectProperties ? (options.properties ?? []).toSorted() : []),
  ];
  return [...Map.groupBy(rolls, (roll) => keyOf(roll).join()).values()].map((group) => {
    const properties = [...new Set(group.flatMap(({ options }) => options.properties ?? []))];
    const plus = { class: "OperatorTerm", operator: "+", options: {} };
    return DamageRoll.fromData({
      class: "DamageRoll",
      evaluated: true,
      options: { type: group[0].options.type, properties },
      terms: group.flatMap((roll) => [plus, ...roll.terms]).slice(1),
      total: group.reduce((sum, roll) => sum + roll.total, 0),
    });
  });
}

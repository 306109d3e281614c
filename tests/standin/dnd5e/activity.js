/** An item's activities, and their attack, damage and healing rolls. */
import { fill } from "../core/changes.js";
import { callAllTwins, Hooks } from "../core/hooks.js";
import { mixIn, Strict } from "../core/strict.js";
import { DND6 } from "../core/target.js";
import { deepClone, mergeObject } from "../core/utils.js";
import { simplify } from "./derive.js";
import { D20Roll, DamageRoll, rollMessage, withParts } from "./rolls.js";
import { summonMethods } from "./summon.js";
import { ACTIVITIES, DAMAGE } from "./templates.js";
import { usageMethods } from "./usage.js";

const PHYSICAL = ["ada", "mgc", "sil"];

export function prepareUses(uses, item) {
  if (uses.max)
    uses.max = Number.isNumeric(uses.max) ? Number(uses.max) : simplify(uses.max, item.getRollData());
  uses.value = uses.max ? Math.clamp(uses.max - uses.spent, 0, uses.max) : 0;
}

function damagePart(source) {
  const { number, denomination, bonus, custom } = fill(source, DAMAGE);
  const dice = number && denomination ? `${number}d${denomination}` : "";
  const formula = custom.enabled ? custom.formula : [dice, bonus].filter(Boolean).join(" + ");
  return { ...source, formula, types: new Set(source.types) };
}

/** Of dnd5e's ways to scale, only more dice for each level. */
function scaled(part, levels = 0) {
  const more = part.scaling?.mode === "whole" ? levels * (part.scaling.number ?? 0) : 0;
  return { ...part, formula: part.formula.replace(/^\d+(?=d)/, (dice) => Number(dice) + more) };
}

export function targetDescriptors() {
  return [...game.user.targets]
    .filter((token) => token.actor)
    .map(({ name, actor }) => {
      const ac = actor.statuses.has("coverTotal") ? null : (actor.system.attributes.ac?.value ?? null);
      return { name, img: actor.img, uuid: actor.uuid, ac };
    });
}

/** The subclasses that other modules put in dnd5e's place, by type. */
export const activityClasses = {};

export class Activity extends Strict {
  static absent = [...Object.values(ACTIVITIES).flatMap(Object.keys), "validAttackTypes"];

  constructor(source, item) {
    super();
    Object.assign(this, deepClone(source));
    Object.defineProperties(this, { _source: { value: source }, item: { value: item } });
    this.name ||= this.type === "utility" ? "Use" : this.type.capitalize();
    for (const key of ["activation", "duration", "range", "target"]) {
      if (item.system[key] && this[key] && !this[key].override) mergeObject(this[key], item.system[key]);
    }
    if (this.range?.long > this.range?.value) this.range.value = this.range.long;
    if (this.range) this.range.value = Number(this.range.value) || this.range.reach || null;
    if (this.healing) this.healing = damagePart(this.healing);
    if (this.damage) this.damage.parts = this.damage.parts.map(damagePart);
    if (this.type === "attack") this.#prepareAttack(item.system);
    else this.rollAttack = undefined;
  }

  #prepareAttack({ attackType, validAttackTypes, damage }) {
    const { type } = this.attack;
    this.validAttackTypes = new Set(type.value ? [type.value] : validAttackTypes);
    type.value ||= attackType ?? "melee";
    type.classification ||= this.isSpell ? "spell" : "weapon";
    const base = this.item.type === "weapon" && this.damage.includeBase && damagePart({ ...damage.base });
    if (base?.formula) this.damage.parts.unshift({ ...base, base: true });
  }

  /** What needs the actor's own numbers first. */
  prepareSave() {
    const { abilities, attributes } = this.actor.system;
    const { ability, dc } = this.save;
    this.save.ability = new Set(typeof ability === "string" ? [ability] : ability);
    const from = abilities[dc.calculation === "spellcasting" ? attributes.spellcasting : dc.calculation];
    const calculated = 8 + attributes.prof + (from?.mod ?? 0);
    dc.value = dc.calculation ? calculated : simplify(dc.formula, this.getRollData());
  }

  get id() {
    return this._id;
  }
  get uuid() {
    return `${this.item.uuid}.Activity.${this.id}`;
  }
  get documentName() {
    return "Activity";
  }
  get actor() {
    return this.item.actor;
  }
  get isSpell() {
    return this.item.type === "spell";
  }
  get applicableEffects() {
    if (DND6) return this.effects ?? null;
    return this.effects?.flatMap(({ _id }) => this.item.effects.get(_id) ?? []) ?? null;
  }
  get canUse() {
    return true;
  }
  get requiresConcentration() {
    return this.duration?.concentration;
  }
  get actionType() {
    return this.attack ? this.getActionType() : this.type;
  }

  get messageFlags() {
    const describe = ({ type, id, uuid }) => ({ type, id, uuid });
    return { activity: describe(this), item: describe(this.item), targets: targetDescriptors() };
  }

  get ability() {
    const { abilities, attributes } = this.actor.system;
    const { ability, type } = this.attack ?? {};
    if (ability in abilities) return ability;
    if (this.isSpell || ability === "spellcasting" || type?.classification === "spell")
      return attributes.spellcasting;
    if (!type || ability === "none") return null;
    const either = this.item.system.properties.has("fin") || this.item.system.type?.value === "natural";
    return (either ? abilities.dex.mod > abilities.str.mod : type.value === "ranged") ? "dex" : "str";
  }

  getActionType(mode) {
    const { value, classification } = this.attack.type;
    const melee = value === "melee" && !/thrown|ranged/.test(mode);
    return `${melee ? "m" : "r"}${classification === "spell" ? "s" : "w"}ak`;
  }

  getRollData() {
    return { ...this.item.getRollData(), mod: this.actor.system.abilities[this.ability]?.mod ?? 0 };
  }
  toObject() {
    return deepClone(this._source);
  }
  update(changes) {
    return this.item.updateActivity(this.id, changes);
  }

  #message(type, label, message) {
    return rollMessage(this.actor, `${this.item.name} - ${label}`, { type }, message, this.messageFlags);
  }

  #remember(key, value) {
    const mayWrite = this.item.isOwner && this.actor.items.has(this.item.id);
    return mayWrite && this.item.setFlag("dnd5e", `last.${this.id}.${key}`, value);
  }

  async rollAttack(given = {}, dialog = {}, message = {}) {
    const targets = targetDescriptors();
    const attackMode = this.item.getFlag("dnd5e", `last.${this.id}.attackMode`);
    const config = mergeObject(
      { attackMode, target: targets.length === 1 ? targets[0].ac : undefined },
      given,
    );
    const modes = (this.item.system.attackModes ?? []).map(({ value }) => value);
    if (!modes.includes(config.attackMode)) config.attackMode = modes[0];
    const options = { attackMode: config.attackMode, criticalSuccess: this.attack.critical.threshold ?? 20 };
    withParts(config, this, ["attack", "d20Test"], [], {}, options);
    const general = this.actor.system.bonuses[this.getActionType(config.attackMode)].attack;
    const parts = this.attack.flat ? [this.attack.bonus] : ["@mod", "@prof", this.attack.bonus, general];
    const late = () => ({ parts, data: this.getRollData() });
    const rolls = await D20Roll.build(config, dialog, this.#message("attack", "Attack Roll", message), late);
    if (!rolls.length) return null;
    if (config.attackMode) await this.#remember("attackMode", config.attackMode);
    callAllTwins("dnd5e.rollAttack", rolls, { subject: this, ammoUpdate: null });
    Hooks.callAll("dnd5e.postRollAttack", rolls, { subject: this });
    return rolls;
  }

  #damageRoll({ formula, types, base }, index, attackMode) {
    const parts = [formula];
    if (base && /d\d/.test(formula) && !formula.includes("@mod")) parts.push("@mod");
    if (index === 0 && this.attack)
      parts.push(this.actor.system.bonuses[this.getActionType(attackMode)].damage);
    const properties = [...this.item.system.properties].filter((property) => PHYSICAL.includes(property));
    if (this.isSpell && !properties.includes("mgc")) properties.push("mgc");
    const options = { type: types.first(), types: [...types], properties };
    return { parts: parts.filter(Boolean), data: this.getRollData(), options };
  }

  getDamageConfig(config = {}) {
    const parts = (this.healing ? [this.healing] : (this.damage?.parts ?? [])).filter(
      ({ formula }) => formula,
    );
    const levels = config.scaling ?? this.item.flags.dnd5e?.scaling;
    const own = parts.map((part, index) => this.#damageRoll(scaled(part, levels), index, config.attackMode));
    return { ...deepClone(config), rolls: [...own, ...(config.rolls ?? [])] };
  }

  async rollDamage(given = {}, dialog = {}, message = {}) {
    const config = {
      ...this.getDamageConfig(given),
      subject: this,
      hookNames: [...(given.hookNames ?? []), "damage"],
    };
    const kind = this.healing ? ["healing", "Healing Roll"] : ["damage", "Damage Roll"];
    const rolls = await DamageRoll.build(config, dialog, this.#message(...kind, message));
    if (!rolls.length) return undefined;
    await this.#remember("damageType", { ...rolls.map((roll) => roll.options.type) });
    callAllTwins("dnd5e.rollDamage", rolls, { subject: this });
    return rolls;
  }
}
mixIn(Activity, usageMethods, summonMethods);

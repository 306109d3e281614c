/** Works out a live actor's numbers from its source, items and effects. */
import { Roll } from "../core/dice.js";
import { DND6, SINCE_5_3 } from "../core/target.js";
import { DND5E } from "./config.js";
import { SENSES, SPEEDS } from "./templates.js";

const NO_MOVEMENT = ["grappled", "paralyzed", "petrified", "restrained", "unconscious"];
const SLOTS = ["", "2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321"];

/** A formula's value, or 0 when it has dice. */
export function simplify(formula, data = {}) {
  const roll = new Roll(String(formula ?? ""), data);
  return roll.isDeterministic ? roll.evaluateSync().total : 0;
}

/** What an actor adds to every `check`, `save` or `skill`. */
export const generalBonus = (system, kind) =>
  DND6 ? system.rolls.ability[kind].bonus : system.bonuses.abilities[kind];

/** What effects may then change. */
export function prepareBase({ system, type, itemTypes }) {
  const { attributes, details, traits } = system;
  const levels = itemTypes.class.reduce((sum, item) => sum + item.system.levels, 0);
  if (type === "character" || levels) details.level = levels;
  attributes.prof = Math.floor((Math.max(levels, details.cr ?? 0, 1) + 7) / 4);
  Object.assign(attributes.ac, { armor: 10, shield: 0, cover: 0, bonus: "" });
  for (const trait of [traits.di, traits.dr, traits.dv]) trait.bypasses = new Set(trait.bypasses);
  for (const trait of [traits.di, traits.dr, traits.dv, traits.ci]) trait.value = new Set(trait.value);
  attributes.movement.ignoredDifficultTerrain = new Set(attributes.movement.ignoredDifficultTerrain);
  if (type === "character") inheritFromSpecies(system, itemTypes.race[0]?.system);
}

const speedsOf = (movement) => (DND6 ? movement.speeds : movement);
const rangesOf = (senses) => (SINCE_5_3 ? senses.ranges : senses);

function inheritFromSpecies({ attributes: { movement, senses }, details }, species) {
  details.type = { value: "humanoid", subtype: "", custom: "", ...species?.type, swarm: undefined };
  if (!species) return;
  for (const key of SPEEDS) speedsOf(movement)[key] ||= speedsOf(species.movement)[key];
  for (const key of SENSES) rangesOf(senses)[key] ??= rangesOf(species.senses)[key];
  movement.units ??= species.movement.units;
  senses.units ??= species.senses.units;
}

/** dnd5e's Proficiency, as far as rolls need it. */
function proficiency(bonus, multiplier) {
  const flat = Math.floor(bonus * multiplier);
  return { multiplier, flat, term: String(flat), hasProficiency: flat > 0 };
}

function prepareAbilities(system) {
  const { abilities, attributes, skills, bonuses } = system;
  const flat = (...formulas) => formulas.reduce((sum, formula) => sum + simplify(formula, system), 0);
  for (const ability of Object.values(abilities)) ability.mod = Math.floor((ability.value - 10) / 2);
  for (const ability of Object.values(abilities)) {
    ability.saveProf = proficiency(attributes.prof, ability.proficient);
    ability.checkProf = proficiency(attributes.prof, 0);
    ability.saveBonus = flat(ability.bonuses.save, generalBonus(system, "save"));
    ability.checkBonus = flat(ability.bonuses.check, generalBonus(system, "check"));
    ability.save.value = ability.mod + ability.saveProf.flat + ability.saveBonus;
    ability.attack = ability.mod + attributes.prof;
    ability.dc = 8 + ability.attack + flat(bonuses.spell.dc);
  }
  for (const skill of Object.values(skills)) {
    const { mod, checkBonus } = abilities[skill.ability];
    Object.assign(skill, { mod, prof: proficiency(attributes.prof, skill.value), proficient: skill.value });
    skill.bonus = checkBonus + flat(skill.bonuses.check, generalBonus(system, "skill"));
    skill.total = mod + skill.bonus + skill.prof.flat;
    skill.passive = 10 + skill.total;
  }
  const {
    mod = 0,
    attack = attributes.prof,
    dc = 8 + attributes.prof,
  } = abilities[attributes.spellcasting] ?? {};
  attributes.spell = { ...attributes.spell, mod, attack, dc };
  attributes.concentration.save =
    abilities[attributes.concentration.ability || "con"].save.value +
    flat(attributes.concentration.bonuses.save);
}

function prepareArmor({ system, itemTypes }) {
  const { ac } = system.attributes;
  const fixed = DND6 ? ac.override : ac.calc === "flat" ? Number(ac.flat) : null;
  const worn = itemTypes.equipment.map((item) => item.system).filter((item) => item.equipped);
  const armor = worn.find(({ type }) => ["light", "medium", "heavy"].includes(type.value));
  const dex =
    armor?.type.value === "heavy" ? 0 : Math.min(armor?.armor.dex ?? Infinity, system.abilities.dex.mod);
  const natural = DND6 ? ac.calcs.includes("natural") : ac.calc === "natural";
  ac.base = natural ? Number(ac.flat) : (armor?.armor.value ?? 10) + dex;
  ac.shield = worn.find(({ type }) => type.value === "shield")?.armor.value ?? 0;
  ac.bonus = simplify(ac.bonus, system);
  ac.value = fixed ?? ac.base + ac.shield + ac.bonus;
}

export const hitDieFaces = (item) => Number(item.system.hd.denomination.slice(1));

function classHitPoints(item, constitution) {
  const faces = hitDieFaces(item);
  const taken = Object.values(item.system.advancement).find(({ type }) => type === "HitPoints")?.value ?? {};
  const gains = Object.entries(taken).filter(([level]) => level <= item.system.levels);
  const gain = (value) => ({ max: faces, avg: faces / 2 + 1 })[value] ?? value;
  return gains.reduce((sum, [, value]) => sum + Math.max(1, gain(value) + constitution), 0);
}

export function prepareHitPoints({ system, itemTypes }) {
  const { hp } = system.attributes;
  hp.max ??=
    itemTypes.class.reduce((sum, item) => sum + classHitPoints(item, system.abilities.con.mod), 0) +
    simplify(hp.bonuses.level, system) * system.details.level +
    simplify(hp.bonuses.overall, system);
  hp.effectiveMax = Math.max(0, hp.max + (hp.tempmax ?? 0));
  hp.value = Math.min(hp.value, hp.effectiveMax);
  hp.damage = hp.effectiveMax - hp.value;
}

function prepareHitDice({ system: { attributes, traits }, itemTypes, type }) {
  const total = (count) => itemTypes.class.reduce((sum, item) => sum + count(item.system), 0);
  if (type === "character") {
    attributes.hd = { max: total(({ levels }) => levels), value: total(({ hd }) => hd.value) };
    return;
  }
  const [, max = 0, faces = DND5E.actorSizes[traits.size].hitDie] =
    /^(\d+)d(\d+)/.exec(attributes.hp.formula) ?? [];
  Object.assign(attributes.hd, {
    max: +max,
    denomination: +faces,
    value: Math.max(0, max - attributes.hd.spent),
  });
}

function prepareMovement({ system, statuses }) {
  const { movement, senses } = system.attributes;
  const held = NO_MOVEMENT.some((status) => statuses.has(status));
  for (const key of SPEEDS) {
    const speed =
      held || (statuses.has("prone") && key !== "walk") ? 0 : simplify(speedsOf(movement)[key], system);
    movement[key] = speedsOf(movement)[key] = speed && Math.max(0, speed + simplify(movement.bonus, system));
  }
  movement.units ??= game.settings.get("dnd5e", "metricLengthUnits") ? "m" : "ft";
  speedsOf(movement).jump = system.abilities.str.value / 2;
  // The old sense names still read in 5.3 and 6.0.
  for (const key of SENSES) senses[key] = rangesOf(senses)[key];
}

function prepareSlots({ system, itemTypes }) {
  const share = ({ spellcasting, levels }) =>
    ({ full: levels, half: levels > 1 ? Math.ceil(levels / 2) : 0 })[spellcasting.progression];
  const casterLevel = itemTypes.class.reduce((sum, item) => sum + (share(item.system) ?? 0), 0);
  for (const [key, slot] of Object.entries(system.spells)) {
    slot.level = key === "pact" ? 0 : Number(key.at(-1));
    slot.max = slot.override ?? Number(SLOTS[Math.min(casterLevel, SLOTS.length - 1)][slot.level - 1] ?? 0);
  }
}

export function prepareDerived(actor) {
  for (const immune of actor.system.traits.ci.value) actor.statuses.delete(immune);
  prepareAbilities(actor.system);
  for (const step of [prepareArmor, prepareHitPoints, prepareHitDice, prepareMovement, prepareSlots])
    step(actor);
}

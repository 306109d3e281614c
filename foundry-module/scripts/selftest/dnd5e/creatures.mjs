/** The scratch creatures, as dnd5e's source data. */

import { say } from "../../client/index.mjs";

export const SPELL = "wildbondSpell000";
const WEAPON = "wildbondBite0000";
const ACTIVITY = "wildbondActivity";
export const BITE = `${WEAPON}.${ACTIVITY}`;
export const PROFILE = "wildbondProfile0";

/** So many that nobody drops, or is even bloodied. The beast starts hurt, so that it can heal. */
export const HIT_POINTS = 500;
export const SPEED = 60;
export const BLINDSIGHT = 10;

/**
 * Fields that have moved are given under both names. Each version drops the one that it does not have.
 * @param {Changes} [hp]
 */
function attributes(hp = {}) {
  return {
    hp: { value: HIT_POINTS, max: HIT_POINTS, ...hp },
    movement: { walk: SPEED, speeds: { walk: SPEED }, units: "ft" },
    senses: { blindsight: BLINDSIGHT, ranges: { blindsight: BLINDSIGHT }, units: "ft" },
  };
}

/**
 * @param {string} type
 * @param {Changes} activity
 * @param {Changes} [system]
 */
function item(type, activity, system = {}) {
  const activities = { [ACTIVITY]: { _id: ACTIVITY, ...activity } };
  return { name: say("Check.Scratch.item"), type, system: { ...system, activities } };
}

export function featureData() {
  return item("feat", { type: "utility", activation: { type: "bonus" } }, { uses: { max: "3", spent: 1 } });
}

/** Its profile names no actor, so that dnd5e never asks where to put one. */
export function summoningData() {
  return item("feat", { type: "summon", profiles: [{ _id: PROFILE, name: say("Check.Scratch.summon") }] });
}

export function heroData() {
  const casting = { level: 1, method: "spell", prepared: 1, properties: ["concentration"] };
  const spell = item("spell", { type: "utility" }, { ...casting, duration: { value: "1", units: "minute" } });
  return {
    name: say("Check.Scratch.hero"),
    type: "character",
    prototypeToken: { actorLink: true, disposition: 1 },
    system: {
      abilities: { wis: { value: 14 } },
      attributes: { ...attributes(), spellcasting: "wis" },
      spells: { spell1: { value: 4, override: 4 } },
    },
    items: [{ _id: SPELL, ...spell }],
  };
}

export function beastData() {
  const damage = { base: { number: 1, denomination: 4, types: ["piercing"] } };
  const weapon = { type: { value: "natural" }, damage, range: { reach: 5, units: "ft" } };
  return {
    name: say("Check.Scratch.beast"),
    type: "npc",
    prototypeToken: { actorLink: true, disposition: 1 },
    system: { attributes: attributes({ value: HIT_POINTS - 100, formula: "10d8" }) },
    items: [{ _id: WEAPON, ...item("weapon", { type: "attack" }, weapon) }],
  };
}

/** Only a natural 1 misses it. */
export function foeData() {
  return {
    name: say("Check.Scratch.foe"),
    type: "npc",
    prototypeToken: { actorLink: false, disposition: -1 },
    system: { attributes: { ...attributes(), ac: { calc: "flat", flat: 1, override: 1 } } },
  };
}

export function terrainData() {
  return { type: "dnd5e.difficultTerrain", system: { ignoredDispositions: [1] } };
}

/** @param {any} hero */
export function slotsOf(hero) {
  return Number(hero.system.spells.spell1.value);
}

/** @param {any} holder  An item, or an actor for its first. */
export function activityOf(holder) {
  const { system } = holder.documentName === "Actor" ? holder.items.contents[0] : holder;
  return system.activities.get(ACTIVITY);
}

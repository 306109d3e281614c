/** What the forms, and the facts, read from an actor's sheet and from dnd5e's lists. */

import { nameAt } from "../foundry/documents.mjs";
import { ENUMS } from "../generated/vocabulary.mjs";
import { as5e, inFeet } from "./system.mjs";

const DEFAULT_REACH = 5;

/**
 * Vehicles and groups have tokens too, but are not creatures.
 * @param {Actor} actor
 */
export function isCreature(actor) {
  return ["character", "npc"].includes(actor.type);
}

/**
 * @param {Dnd.Item} item
 * @returns {Dnd.Activity[]}
 */
export function activitiesOf(item) {
  return [...(item.system.activities ?? [])];
}

/**
 * A spell can have several activities, and one that only forwards to another has no duration.
 * @param {Dnd.Item} spell
 */
export function concentratingActivity(spell) {
  return activitiesOf(spell).find(({ duration }) => duration?.concentration);
}

/** @param {Dnd.Activity} activity */
export function isMelee(activity) {
  return activity.attack?.type.value === "melee" || Boolean(activity.validAttackTypes?.has("melee"));
}

/** @param {Dnd.Activity} activity */
export function reachOf(activity) {
  const { item, range } = activity;
  const weapon = item.type === "weapon" && !range.override ? item.system.range : undefined;
  // An activity's range is its weapon's long one, even for a melee attack.
  if (weapon && isMelee(activity)) return inFeet(weapon.reach, weapon.units) || DEFAULT_REACH;
  return inFeet((weapon ?? range).value, (weapon ?? range).units) || DEFAULT_REACH;
}

/**
 * @param {Actor} actor
 * @returns {Wire.Attack[]}
 */
export function attacksOf(actor) {
  return as5e(actor).items.contents.flatMap((item) => {
    const attacks = activitiesOf(item).filter((activity) => activity.type === "attack");
    return attacks.map((activity) => ({
      id: `${item.id}.${activity.id}`,
      name: attacks.length > 1 ? `${item.name}: ${activity.name}` : item.name,
      melee: isMelee(activity),
      reach: reachOf(activity),
    }));
  });
}

/**
 * The spells that a summon can adopt, each with the creatures that dnd5e has it summon.
 * @param {Actor} actor
 * @returns {{id: string, name: string, img: string, profiles: {uuid: string, name: string}[]}[]}
 */
export function concentrationSpells(actor) {
  const spells = as5e(actor).items.contents.filter(
    (item) => item.type === "spell" && item.system.properties?.has("concentration"),
  );
  return spells.map((spell) => ({
    id: spell.id,
    name: spell.name,
    img: spell.img,
    profiles: activitiesOf(spell)
      .flatMap((activity) => activity.profiles ?? [])
      .flatMap(({ uuid, name }) => (uuid ? [{ uuid, name: name || nameAt(uuid) || spell.name }] : [])),
  }));
}

/**
 * Strength to Charisma.
 * @param {Actor} actor
 */
export function scoresOf(actor) {
  return ENUMS.Score.map((score) => as5e(actor).system.abilities?.[score]?.value ?? 10);
}

/** @param {Dnd.Labels} config */
function labels(config) {
  const named = Object.entries(config).map(([id, it]) => [id, game.i18n.localize(it.label ?? it.name ?? id)]);
  return Object.fromEntries(named);
}

/** dnd5e's labels, by id. */
export function lists() {
  const { abilities, skills, damageTypes, conditionTypes, actorSizes } = CONFIG.DND5E;
  return {
    abilities: labels(abilities),
    skills: labels(skills),
    damageTypes: labels(damageTypes),
    conditions: labels(conditionTypes),
    sizes: labels(actorSizes),
  };
}

/**
 * The AC that dnd5e records for a target: none behind total cover.
 * @param {Actor} actor
 */
export function armorOf(actor) {
  const { statuses, system } = as5e(actor);
  return statuses.has("coverTotal") ? null : (system.attributes?.ac?.value ?? null);
}

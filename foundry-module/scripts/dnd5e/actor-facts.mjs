/** An actor's facts, from its live data. */

import { entryOf } from "../foundry/ledger.mjs";
import { warnGmOnce } from "../foundry/text.mjs";
import { CHOICES, ENUMS } from "../generated/vocabulary.mjs";
import { isCopiedAttack, writtenItemsOf } from "./activities.mjs";
import { readBonuses } from "./bonuses.mjs";
import { sheetOf } from "./companion.mjs";
import { readDefences } from "./defences.mjs";
import { effectsOf, ICON_STATUS } from "./effects.mjs";
import { ferocityOf } from "./ferocity.mjs";
import { isTransformed, keepsInForm, originalOf, ownFormOf, spareHitPointsOf } from "./forms.mjs";
import { grownOf } from "./growth.mjs";
import { makesDeathSaves, vitalsOf } from "./hit-points.mjs";
import { uuidOf } from "./identity.mjs";
import { armorOf, attacksOf, isCreature, scoresOf } from "./readers.mjs";
import { ridersOf } from "./riders.mjs";
import { as5e, inFeet } from "./system.mjs";
import { thingOf } from "./things.mjs";

/**
 * If dnd5e has moved a field, it would read as 0 and the rules would act on that. So the GM is warned.
 * @param {Actor} actor
 */
function warnOfMissingFields(actor) {
  const { attributes, traits, abilities } = as5e(actor).system;
  const { hp, ac, movement, senses, death } = attributes ?? {};
  const expected = {
    "attributes.hp.value": hp?.value,
    "attributes.hp.effectiveMax": hp?.effectiveMax,
    "attributes.ac.value": ac?.value,
    "attributes.death": death,
    "attributes.movement": movement && (movement.speeds ?? movement).walk,
    "attributes.senses": senses,
    "traits.size": traits?.size,
    abilities,
  };
  for (const [field, value] of Object.entries(expected)) {
    if (value === undefined) warnGmOnce("Warning.MissingField", { field: `system.${field}` });
  }
}

/** @param {Actor} actor */
function maxHitPointsOf(actor) {
  return as5e(actor).system.attributes?.hp?.effectiveMax || 0;
}

/**
 * @param {Dnd.Attributes} attributes
 * @returns {Pick<Send.Actor, "speeds" | "senses" | "ignores_difficult">}
 */
function movementAndSenses({ movement = {}, senses = {} }) {
  /** @param {keyof Wire.Speeds} kind */
  const speed = (kind) => inFeet(Number((movement.speeds ?? movement)[kind]), movement.units);
  /** @param {keyof Wire.Senses} kind */
  const sense = (kind) => inFeet((senses.ranges ?? senses)[kind], senses.units);
  return {
    speeds: { walk: speed("walk"), fly: speed("fly"), swim: speed("swim"), climb: speed("climb") },
    senses: {
      darkvision: sense("darkvision"),
      blindsight: sense("blindsight"),
      truesight: sense("truesight"),
      tremorsense: sense("tremorsense"),
    },
    ignores_difficult: Boolean(movement.ignoredDifficultTerrain?.has("all")),
  };
}

/**
 * @param {Actor} actor
 * @param {string} uuid  The one by which the rules know it.
 * @returns {Send.Actor}
 */
export function readActor(actor, uuid) {
  const { type, system, statuses } = as5e(actor);
  const { name } = originalOf(actor);
  const health = { vitals: vitalsOf(actor), max_hp: maxHitPointsOf(actor) };
  // The GM can mark a vehicle as a creature.
  if (!isCreature(actor)) return { uuid, name, kind: "other", ...health, ac: armorOf(actor) };
  warnOfMissingFields(actor);
  const size = CHOICES.CommandedDesign.size.findIndex((each) => each === system.traits?.size);
  const reaches = attacksOf(actor).flatMap((attack) => (attack.melee ? [attack.reach] : []));
  return {
    uuid,
    name,
    kind: type === "character" ? "character" : "npc",
    ...health,
    ac: armorOf(actor),
    size: size < 0 ? undefined : /** @type {Wire.Actor["size"]} */ (size),
    reach: reaches.length ? Math.max(...reaches) : undefined,
    saves_against_death: makesDeathSaves(ownFormOf(actor)),
    statuses: [...statuses].filter((status) => status !== ICON_STATUS),
    ...movementAndSenses(system.attributes ?? {}),
    effects: effectsOf(actor),
    ...readDefences(actor),
    transformed: isTransformed(actor),
    spare_hp: spareHitPointsOf(actor),
    thing: thingOf(actor),
  };
}

/**
 * @param {Actor} actor
 * @returns {Send.Details}
 */
export function readDetails(actor) {
  if (!isCreature(actor)) return {};
  const own = ownFormOf(actor);
  const { attributes, details } = as5e(own).system;
  const sheet = sheetOf(own);
  return {
    ferocity: ferocityOf(actor),
    level: details?.level,
    proficiency: attributes?.prof ?? undefined,
    grown: grownOf(actor),
    disguised: keepsInForm(actor, "self"),
    scores: scoresOf(own),
    spell_ability: ENUMS.Score.find((score) => score === attributes?.spellcasting) ?? null,
    spell_dc: attributes?.spell?.dc,
    spell_attack: attributes?.spell?.attack,
    concentration_limit: attributes?.concentration?.limit,
    attacks: attacksOf(actor),
    riders: entryOf("wild-design", uuidOf(actor)) ? ridersOf(actor) : ridersOf(actor, isCopiedAttack),
    written: writtenItemsOf(actor),
    ...readBonuses(as5e(actor)),
    sheet,
    items: sheet ? actor.items.map((item) => item.id ?? "") : null,
    own_max_hp: own === actor ? null : maxHitPointsOf(own),
    disposition: /** @type {Wire.Disposition} */ (own.prototypeToken.disposition),
  };
}

/** dnd5e's methods and data paths that the module uses. */

/** @import {Check} from "../check.mjs" */
import { inFeet, isVersion6 } from "../../dnd5e/system.mjs";
import { readRegion } from "../../leader/facts/scenes.mjs";
import { Verdict, demand } from "../check.mjs";
import { makeMessage } from "../core-hooks.mjs";
import { fields, is, methods } from "../probes.mjs";
import { addTo } from "../scratch.mjs";
import { BLINDSIGHT, HIT_POINTS, SPEED, activityOf, terrainData } from "./creatures.mjs";

const SYSTEM_METHODS = `dice.aggregateDamageRolls utils.convertLength
  documents.ActiveEffect5e.createConcentrationEffectData
  documents.activity.AttackActivity.prototype.rollAttack`;
const ACTOR_METHODS = "applyDamage rollConcentration rollDeathSave rollSavingThrow rollSkill";
const ACTIVITY_METHODS = "consume rollAttack rollDamage _prepareUsageUpdates";
const BONUSES_IN_5 = [
  "abilities.wis.bonuses.check",
  "skills.nat.bonuses.check",
  "bonuses.abilities.check",
  "bonuses.abilities.skill",
];
const BONUSES_IN_6 = [
  "abilities.wis.check.roll.bonus",
  "skills.nat.roll.bonus",
  "rolls.ability.check.bonus",
  "rolls.ability.skill.bonus",
];

const ACTOR_FIELDS = [
  ...fields("Actor#system.attributes.", ({ hero }) => hero.system.attributes, {
    "hp.value": HIT_POINTS,
    "hp.max": HIT_POINTS,
    "hp.effectiveMax": HIT_POINTS,
    "hp.temp": is.there,
    "hp.tempmax": is.there,
    "ac.value": 10,
    "death.success": 0,
    "death.failure": 0,
    "movement.speeds.walk|movement.walk": SPEED,
    "movement.units": "ft",
    "senses.ranges.blindsight|senses.blindsight": BLINDSIGHT,
    "senses.units": "ft",
    spellcasting: "wis",
    "spell.dc": is.number,
    "spell.attack": is.number,
    "concentration.limit": 1,
    exhaustion: 0,
  }),
  ...fields("Actor#system.", ({ hero }) => hero.system, {
    "abilities.wis.value": 14,
    "abilities.wis.mod": 2,
    "abilities.wis.check.roll.mode": 0,
    "skills.nat.prof.term": is.there,
    "skills.nat.roll.mode": 0,
    ...Object.fromEntries((isVersion6() ? BONUSES_IN_6 : BONUSES_IN_5).map((path) => [path, is.there])),
    "details.level": is.number,
    "traits.size": "med",
  }),
  ...fields("Actor (npc)#system.", ({ beast }) => beast.system, {
    "attributes.death.success": 0,
    "traits.important": false,
  }),
];

const ITEM_FIELDS = [
  ...fields("Activity (attack)#", ({ beast }) => activityOf(beast), {
    "attack.type.value": "melee",
    validAttackTypes: (types) => types?.has("melee"),
    "range.override": false,
    "item.system.range.reach": 5,
    "item.system.range.units": "ft",
  }),
  ...fields("Activity (spell)#", ({ hero }) => activityOf(hero), {
    "activation.type": is.there,
    "consumption.spellSlot": true,
    "duration.concentration": true,
    "target.template": is.there,
    "item.system.properties": (properties) => properties?.has("concentration"),
  }),
  ...fields("CONFIG.DND5E.", () => CONFIG.DND5E, {
    "abilities.wis.label": is.text,
    "actorSizes.lg.token": 2,
    "conditionTypes.prone.label|conditionTypes.prone.name": is.text,
    "conditionTypes.exhaustion.reduction.rolls": is.number,
    "damageTypes.piercing.label": is.text,
    "skills.nat.label": is.text,
  }),
];

/** dnd5e's menu must not offer to apply our rolls a second time. */
async function checkChatMenu() {
  const { system, flags } = await makeMessage();
  demand({ barred: isVersion6() ? system.canApplyDamage === false : flags.dnd5e.roll.type === "generic" });
}

/** @type {Check["run"]} */
async function checkTerrain({ region }) {
  if (foundry.utils.isNewerVersion("5.1.0", game.system.version))
    throw new Verdict("skipped", "Check.Why.noTerrain");
  await addTo(region, "RegionBehavior", terrainData());
  const { difficult, ignored_by: ignoredBy } = readRegion(region);
  demand({ difficult, ignoredDispositions: String(ignoredBy) === "1" });
}

/** @type {Check[]} */
export const SYSTEM_API_CHECKS = [
  ...methods("dnd5e.", () => dnd5e, SYSTEM_METHODS),
  ...methods("Actor#", ({ hero }) => hero, ACTOR_METHODS),
  ...methods("Activity#", ({ beast }) => activityOf(beast), ACTIVITY_METHODS),
  ...methods("ChatMessage#", () => ChatMessage.implementation.prototype, "getAssociatedActivity"),
  ...ACTOR_FIELDS,
  ...ITEM_FIELDS,
  { name: "ChatMessage#canApplyDamage", run: checkChatMenu },
  { name: "RegionBehavior (dnd5e.difficultTerrain)", run: checkTerrain },
  { name: "1.5 m = 5 ft", run: () => demand({ convertLength: Math.round(inFeet(1.5, "m")) === 5 }) },
];

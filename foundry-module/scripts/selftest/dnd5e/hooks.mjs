/** dnd5e's hooks, each made to fire on a scratch creature. */

/** @import {Check, Stage} from "../check.mjs" */
import { addEffect } from "../../dnd5e/effects.mjs";
import { HP, setVitals, vitalsOf } from "../../dnd5e/hit-points.mjs";
import { recordedTargets, targeting } from "../../dnd5e/messages.mjs";
import { midiIsActive } from "../../dnd5e/other-modules.mjs";
import { unposted } from "../../dnd5e/rollers.mjs";
import { isVersion6 } from "../../dnd5e/system.mjs";
import { flagOf, flagPath } from "../../foundry/documents.mjs";
import { Verdict, needAutomaticDice } from "../check.mjs";
import { messageDrawnCheck } from "../core-hooks.mjs";
import { hook, is } from "../probes.mjs";
import { addTo, scratchId } from "../scratch.mjs";
import { HIT_POINTS, PROFILE, SPELL, activityOf, featureData, summoningData } from "./creatures.mjs";

const EXTRA_DAMAGE = 100;
const QUIET_REST = {
  dialog: false,
  chat: false,
  newDay: false,
  advanceTime: false,
  advanceBastionTurn: false,
};
const cancel = () => false;

/**
 * A roller's arguments: no dialog and no card. The roll is marked as ours, so that it is not reported as
 * an attack on the GM's targets.
 * @param {Changes} [data]
 */
function quietly(data = {}) {
  needAutomaticDice();
  return [{}, { configure: false }, unposted(data)];
}

/**
 * The holder of dnd5e's own methods. midi-qol's would start a workflow on the GM's targets.
 * @param {any} activity
 * @param {"AttackActivity" | "UtilityActivity"} type
 */
function plain(activity, type) {
  return midiIsActive() ? /** @type {any} */ (dnd5e.documents.activity)[type].prototype : activity;
}

/** @param {any} activity */
function use(activity) {
  const unasked = [{ subsequentActions: false }, { configure: false }, { create: false }];
  return plain(activity, "UtilityActivity").use.apply(activity, unasked);
}

/**
 * @param {any} beast
 * @param {Changes} [data]
 */
function attack(beast, data) {
  const bite = activityOf(beast);
  return plain(bite, "AttackActivity").rollAttack.apply(bite, quietly(data));
}

/** @param {Stage} stage */
function rest({ beast }) {
  return beast.shortRest({ ...QUIET_REST });
}

function restMarkCheck() {
  const { run } = hook("preUpdateActor", {
    cause: ({ beast }) => beast.longRest({ ...QUIET_REST }),
    reads: ({ beast }, actor, _changed, { isRest }) => ({ actor: actor === beast, isRest }),
  });
  return { name: "preUpdateActor (isRest)", run };
}

const HIT_POINT_CHECKS = [
  hook("dnd5e.preApplyDamage", {
    cause: ({ foe }) => foe.applyDamage([{ value: 3, type: "fire" }], { marked: true }),
    reads: ({ foe }, actor, amount, updates, options) => ({
      actor: actor.uuid === foe.uuid,
      amount: amount === 3,
      updates: updates[`${HP}.value`] === HIT_POINTS - 3 && `${HP}.temp` in updates,
      options: options.marked,
    }),
    answer: cancel,
    leaves: ({ foe }) => ({ "return false": vitalsOf(foe).hp === HIT_POINTS }),
  }),
  hook("dnd5e.preShortRest", { cause: rest, reads: ({ beast }, actor) => ({ actor: actor === beast }) }),
  hook("dnd5e.preRestCompleted", {
    cause: rest,
    reads: ({ beast }, actor, result) => ({ actor: actor === beast, type: result.type === "short" }),
    answer: (_actor, { updateData }) => void (updateData[flagPath("rested")] = true),
    leaves: ({ beast }) => ({ updateData: flagOf(beast, "rested") }),
  }),
  hook("dnd5e.rollHitDie", {
    cause: ({ beast }) => beast.rollHitDie(...quietly()),
    reads: ({ beast }, [roll], { subject, updates }) => ({
      subject: subject === beast,
      updates: "system.attributes.hp.value" in updates.actor,
      total: is.number(roll.total),
    }),
  }),
  restMarkCheck(),
  hook("dnd5e.rollDeathSave", {
    async cause({ hero }) {
      await setVitals(hero, { hp: 0, temp: 0, successes: 0, failures: 0 });
      await hero.rollDeathSave(...quietly());
    },
    reads: ({ hero }, _rolls, { subject }) => ({ subject: subject === hero }),
    answer: cancel,
    leaves: ({ hero }) => ({ "return false": !Object.values(vitalsOf(hero)).some(Boolean) }),
  }),
];

/** @type {(stage: Stage, activity: any, usage: any) => Changes} */
function readsCasting({ hero }, activity, usage) {
  return {
    actor: activity.actor.uuid === hero.uuid,
    item: activity.item.id === SPELL,
    "usage.consume": usage.consume,
    "usage.spell": usage.spell,
  };
}

/** @param {string} name */
function castingCheck(name) {
  return hook(name, {
    cause: ({ hero }) => use(activityOf(hero.items.get(SPELL))),
    reads: readsCasting,
    answer: cancel,
    leaves: (_stage, results) => ({ "return false": !results }),
  });
}

const USE_CHECKS = [
  castingCheck("dnd5e.preUseActivity"),
  castingCheck("dnd5e.preActivityConsumption"),
  hook("dnd5e.activityConsumption", {
    cause: ({ hero }) => use(activityOf(hero.items.get(SPELL))),
    reads: (stage, activity, usage, _message, updates) => ({
      ...readsCasting(stage, activity, usage),
      updates: updates.actor && updates.activity && is.list(updates.item),
    }),
    answer: cancel,
  }),
  hook("dnd5e.postUseActivity", {
    cause: async ({ hero }) => use(activityOf(await addTo(hero, "Item", featureData()))),
    reads: ({ hero }, { actor, item, activation }) => ({
      actor: actor.uuid === hero.uuid,
      "item.uuid": item.uuid.startsWith(hero.uuid),
      "activation.type": activation.type === "bonus",
    }),
  }),
  hook("dnd5e.preEndConcentration", {
    async cause({ hero }) {
      const id = scratchId();
      await addEffect(hero, /** @type {Wire.ActiveEffect} */ ({ id, kind: "concentration", item: SPELL }));
      await hero.endConcentration(id);
      return id;
    },
    reads: ({ hero }, actor) => ({ actor: actor.uuid === hero.uuid }),
    answer: cancel,
    leaves: ({ hero }, id) => ({ "return false": hero.effects.has(id) }),
  }),
  hook("dnd5e.preSummon", {
    async cause({ hero }) {
      if (!canvas.scene) throw new Verdict("skipped", "Check.Why.noScene");
      await activityOf(await addTo(hero, "Item", summoningData())).placeSummons({ profile: PROFILE });
    },
    reads: ({ hero }, { actor, profiles }) => ({
      actor: actor.uuid === hero.uuid,
      profiles: profiles[0].name,
    }),
    answer: cancel,
  }),
];

/** @type {(stage: Stage, subject: any) => Changes} */
function readsBite({ beast }, subject) {
  return { subject: subject.actor.uuid === beast.uuid && subject.type === "attack" };
}

/** @param {Stage} stage */
function attackFoe({ beast, foe, foeToken }) {
  return attack(beast, targeting(foe, foeToken, 1));
}

const ATTACK_CHECKS = [
  hook("dnd5e.preRollAttack", {
    cause: attackFoe,
    reads: (stage, { subject }, _dialog, message) => ({
      ...readsBite(stage, subject),
      targets: recordedTargets(message)[0].uuid === stage.foe.uuid,
    }),
    answer: (config) => void (config.advantage = true),
    leaves: (_stage, [roll]) => ({ advantage: roll.hasAdvantage }),
  }),
  hook("dnd5e.postAttackRollConfiguration", {
    cause: ({ beast }) => attack(beast),
    reads: (stage, [roll], { subject }, _dialog, { data }) => ({
      ...readsBite(stage, subject),
      roll: roll instanceof Roll,
      targets: is.list((isVersion6() ? data.system : data.flags.dnd5e).targets),
    }),
  }),
  hook("dnd5e.rollAttack", {
    cause: attackFoe,
    reads: (stage, [roll], { subject }) => ({
      ...readsBite(stage, subject),
      total: is.number(roll.total),
      isCritical: is.flag(roll.isCritical),
      isFumble: is.flag(roll.isFumble),
    }),
  }),
  hook("dnd5e.preRollDamage", {
    cause: ({ beast }) => activityOf(beast).rollDamage(...quietly()),
    reads: (stage, { subject, rolls }) => ({ ...readsBite(stage, subject), rolls: is.list(rolls) }),
    answer: ({ rolls }) =>
      void rolls.push({ parts: [`${EXTRA_DAMAGE}`], data: {}, options: { type: "fire" } }),
    leaves: (_stage, rolls) => ({ rolls: rolls.at(-1).total === EXTRA_DAMAGE }),
  }),
  hook("dnd5e.rollDamage", {
    cause: ({ beast }) => activityOf(beast).rollDamage(...quietly()),
    reads: (stage, _rolls, { subject }) => readsBite(stage, subject),
  }),
];

/** @type {Check[]} */
export const SYSTEM_HOOK_CHECKS = [
  ...USE_CHECKS,
  ...ATTACK_CHECKS,
  ...HIT_POINT_CHECKS,
  messageDrawnCheck("dnd5e.renderChatMessage"),
];

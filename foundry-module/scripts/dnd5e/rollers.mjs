/** Rolls through dnd5e's own rollers, so that every bonus counts. */

import { confirmWrite, flagOf, flagPath, gmMode, need, publicMode } from "../foundry/documents.mjs";
import { tokenFor, uuidOf } from "./identity.mjs";
import { targeting } from "./messages.mjs";
import { midiIsActive } from "./other-modules.mjs";
import { activitiesOf, armorOf, isMelee } from "./readers.mjs";
import { as5e } from "./system.mjs";

/** An item with no such mode falls back to its first. */
const MELEE_MODE = "oneHanded";
const AUTOMATED_CONDITIONS = "automated-conditions-5e";

/** In the order of dnd5e's numbers for them, from -1. */
const MODES = /** @type {const} */ (["disadvantage", "normal", "advantage"]);

/**
 * The message that a roll would post, which the hooks read. Its flag tells ours that the rules asked for it.
 * @param {Changes} [changes]
 */
export function unposted(changes = {}) {
  const data = foundry.utils.expandObject({ ...changes, [flagPath("roll")]: foundry.utils.randomID() });
  return { create: false, rollMode: publicMode(), data };
}

/**
 * @param {AnyRoll} rolled
 * @returns {Omit<Send.Rolled, "type">}
 */
export function d20Result(rolled) {
  const { total, d20, isCritical, isFumble } = /** @type {Dnd.Roll} */ (/** @type {unknown} */ (rolled));
  return { total: Math.floor(total), face: d20?.total ?? null, critical: !!isCritical, fumble: !!isFumble };
}

/**
 * @param {AnyRoll} rolled
 * @returns {Omit<Send.Rolled, "type">}
 */
export function attackResult(rolled) {
  const { options } = /** @type {Dnd.Roll} */ (/** @type {unknown} */ (rolled));
  return { ...d20Result(rolled), mode: MODES[(options.advantageMode ?? 0) + 1] ?? null };
}

/**
 * Other modules may clear what a roll was asked with, so its mode is settled last, on the roll itself.
 * @param {Dnd.Roll} roll
 * @param {Dnd.RollProcess} config
 * @param {Wire.RollAttack} asked
 */
function settleMode(roll, config, asked) {
  const { options } = roll;
  const found = MODES[(options.advantageMode ?? 0) + 1];
  /** @param {"advantage" | "disadvantage"} kind */
  const has = (kind) => Number(Boolean(asked[kind] || config[kind] || options[kind] || found === kind));
  const wanted = asked.mode ? MODES.indexOf(asked.mode) - 1 : has("advantage") - has("disadvantage");
  if (wanted === options.advantageMode || !(asked.mode || asked.advantage || asked.disadvantage)) return;
  options.advantageMode = wanted;
  roll.configureModifiers();
}

/**
 * Rolls a check or a save, unless the user closes its dialog.
 * @param {Actor} actor
 * @param {Wire.RollCheck | Wire.RollSave | Wire.RollDeathSave} test
 * @param {{ability?: Wire.Score, configure: boolean, posted: boolean}} choices
 */
export async function rollTest(actor, test, { ability, configure, posted }) {
  const roller = as5e(actor);
  const message = { ...unposted(), ...(posted && { create: true, rollMode: gmMode() }) };
  if (test.type === "roll-death-save") {
    // The rules count the result, so dnd5e must not.
    const hook = Hooks.on("dnd5e.rollDeathSave", (_rolls, { subject }) => subject.uuid !== actor.uuid);
    const rolling = roller.rollDeathSave({}, { configure }, message);
    return rolling.finally(() => Hooks.off("dnd5e.rollDeathSave", hook));
  }
  if (test.type === "roll-check") {
    const dialog = { configure, options: { chooseAbility: false } };
    return roller.rollSkill({ skill: test.skill, ability, target: test.dc }, dialog, message);
  }
  if (test.ability === "concentration") {
    // midi-qol ends all concentration just after a failed save. The rules decide that, so we block it.
    const hook = Hooks.on("dnd5e.preEndConcentration", (subject) => subject.uuid !== actor.uuid);
    const rolling = roller.rollConcentration({ target: test.dc }, { configure }, message);
    return rolling.finally(() => setTimeout(() => Hooks.off("dnd5e.preEndConcentration", hook)));
  }
  return roller.rollSavingThrow({ ability: test.ability, target: test.dc }, { configure }, message);
}

/**
 * @param {Actor} actor
 * @param {string} id  An item's and an activity's, or an item's alone for its first.
 * @param {number | null} [scaling]  The levels by which it is upcast. A formula may read them off the item.
 */
function needActivity(actor, id, scaling) {
  const [itemId, activityId] = id.split(".");
  const item = need(as5e(actor).items.get(itemId), id);
  // A cantrip scales with its caster's level, and not with a slot.
  const isRaised = scaling && item.system.level !== 0;
  const used = isRaised ? item.clone({ "flags.dnd5e.scaling": scaling }, { keepId: true }) : item;
  const activities = activitiesOf(used);
  return need(activityId ? activities.find((each) => each.id === activityId) : activities[0], id);
}

/** @param {Dnd.Activity} activity */
function attackMode(activity) {
  return isMelee(activity) ? { attackMode: MELEE_MODE } : {};
}

/**
 * The activity is rolled and never used: using it is what starts midi-qol's workflow, and spends resources.
 * @param {Actor} actor
 * @param {Wire.RollAttack} asked
 * @param {Actor} target
 */
export async function rollAttack(actor, asked, target) {
  const activityId = asked.activity;
  const activity = needActivity(actor, activityId);
  confirmWrite(activity.rollAttack, activityId);
  const ac = armorOf(target);
  const token = tokenFor(uuidOf(target));
  const message = unposted(targeting(target, token, ac));
  const mark = flagOf(message.data, "roll");
  if (game.modules.get(AUTOMATED_CONDITIONS)?.active) {
    // It looks for the target's token here, and would otherwise judge whatever this user has targeted.
    const listed = foundry.utils.getProperty(message.data, "flags.dnd5e.targets");
    if (Array.isArray(listed)) listed[0].tokenUuid = token?.uuid;
  }
  const { advantage, disadvantage } = asked;
  const config = { ...attackMode(activity), target: ac ?? undefined, advantage, disadvantage };
  // Some releases of midi-qol roll nothing outside a workflow.
  const roller = midiIsActive() ? dnd5e.documents.activity.AttackActivity.prototype : activity;
  const hook = Hooks.on("dnd5e.postAttackRollConfiguration", ([roll], process, _dialog, { data = {} }) => {
    if (roll && flagOf(data, "roll") === mark) settleMode(roll, process, asked);
  });
  try {
    return await roller.rollAttack?.call(activity, config, { configure: false }, message);
  } finally {
    Hooks.off("dnd5e.postAttackRollConfiguration", hook);
  }
}

/**
 * Rolls an activity's damage or healing.
 * @param {Actor} actor
 * @param {Wire.RollDamage} question
 */
export async function rollDamage(actor, { activity: activityId, critical, scaling }) {
  const activity = needActivity(actor, activityId, scaling);
  const config = { ...attackMode(activity), isCritical: critical };
  const rolls = await activity.rollDamage(config, { configure: false }, unposted());
  confirmWrite(rolls?.length, activityId);
  const parts = dnd5e.dice
    .aggregateDamageRolls(rolls, { respectProperties: true })
    .map(({ total, options }) => ({
      amount: Math.max(0, Math.floor(total)),
      type: options.type ?? "",
      properties: [...(options.properties ?? [])],
    }));
  return { rolls, known: { total: parts.reduce((sum, part) => sum + part.amount, 0), critical, parts } };
}

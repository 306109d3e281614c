/** Reading and writing hit points and death saves. */

import { MODULE_ID } from "../core/module.mjs";
import { confirmWrite, write } from "../foundry/documents.mjs";
import { earlierAnswer, receipt } from "../foundry/receipts.mjs";
import { as5e } from "./system.mjs";

export const HP = "system.attributes.hp";
const DEATH = "system.attributes.death";

/**
 * @param {Actor} actor
 * @returns {Wire.Vitals}
 */
export function vitalsOf(actor) {
  const { hp, death } = as5e(actor).system.attributes ?? {};
  return {
    hp: hp?.value || 0,
    temp: hp?.temp || 0,
    successes: death?.success || 0,
    failures: death?.failure || 0,
  };
}

/**
 * A caster's hit points, as a summon stores them.
 * @param {Actor} caster
 */
export function poolOf(caster) {
  const { hp: value, temp } = vitalsOf(caster);
  return { value, temp, max: Math.max(1, as5e(caster).system.attributes?.hp?.effectiveMax || 0), tempmax: 0 };
}

/**
 * @param {Actor} summon
 * @param {Actor} caster
 */
export async function showPool(summon, caster) {
  const [pool, shown = {}] = [poolOf(caster), as5e(summon)._source.system.attributes?.hp];
  const keys = /** @type {(keyof typeof pool)[]} */ (Object.keys(pool));
  if (keys.every((key) => pool[key] === (shown[key] || 0))) return;
  await write(summon, { [HP]: pool }, noConcentrationPrompt());
}

/** @param {Actor} actor */
export function makesDeathSaves(actor) {
  const { type, system } = as5e(actor);
  return type === "character" || Boolean(system.traits?.important);
}

/**
 * @param {boolean} saves  Whether an NPC makes death saves.
 * @returns {Changes}
 */
export function deathSaveChanges(saves) {
  return { "system.traits.important": saves };
}

/** Options for an update of hit points that is not damage. */
export function noConcentrationPrompt() {
  return { dnd5e: { concentrationCheck: false } };
}

/**
 * @param {Actor} actor
 * @param {Wire.Vitals} vitals
 */
export async function setVitals(actor, { hp, temp, successes, failures }) {
  const counters = { [`${DEATH}.success`]: successes, [`${DEATH}.failure`]: failures };
  await write(actor, { [`${HP}.value`]: hp, [`${HP}.temp`]: temp, ...counters }, noConcentrationPrompt());
  // dnd5e clears the counters in any update that lifts an actor from 0.
  const written = vitalsOf(actor);
  if (written.successes !== successes || written.failures !== failures) await write(actor, { ...counters });
  const most = as5e(actor).system.attributes?.hp?.effectiveMax ?? hp;
  confirmWrite(written.hp === Math.max(0, Math.min(hp, most)) && written.temp === temp, actor.uuid);
}

/**
 * Adds the receipt to the update with which dnd5e is about to apply one of our commands.
 * @param {Actor} actor
 * @param {number} amount
 * @param {Changes} updates
 * @param {Dnd.OwnDamage} command
 */
export function addDamageReceipt(actor, amount, updates, { request, temporary }) {
  const before = vitalsOf(actor);
  const [hp, temp] = [Number(updates[`${HP}.value`]), Number(updates[`${HP}.temp`])];
  const revived = before.hp <= 0 && hp > 0;
  const after = { ...before, hp, temp, ...(revived ? { successes: 0, failures: 0 } : {}) };
  /** @type {Send.HpChanged} */
  const answer = { type: "hp-changed", amount: temporary ?? Math.abs(amount), before, after };
  Object.assign(updates, receipt(actor, request, answer));
}

/**
 * @param {Actor} actor
 * @param {Dnd.Damage[]} damages
 * @param {Dnd.OwnDamage} command
 * @returns {Promise<Send.Answer>}
 */
async function apply(actor, damages, command) {
  if (!earlierAnswer(actor, command.request)) {
    const untyped = damages.every(({ type }) => !type);
    await as5e(actor).applyDamage(damages, { [MODULE_ID]: command, ...(untyped ? { ignore: true } : {}) });
  }
  const answer = earlierAnswer(actor, command.request);
  confirmWrite(answer, actor.uuid);
  return answer;
}

/**
 * @param {Actor} actor
 * @param {Wire.DamagePart[]} parts
 * @param {string} request
 */
export function damage(actor, parts, request) {
  const damages = parts.map((part) => ({
    value: part.amount,
    type: part.type,
    properties: new Set(part.properties),
  }));
  return apply(actor, damages, { request });
}

/**
 * @param {Actor} actor
 * @param {Wire.Heal} command
 * @param {string} request
 */
export function heal(actor, { amount, temporary }, request) {
  const healing = { value: amount, type: temporary ? "temphp" : "healing", properties: new Set() };
  return apply(actor, [healing], temporary ? { request, temporary: amount } : { request });
}

/** Notices damage in the tab that applies it, and stores an event in the same update. */

import { MODULE_ID, logError } from "../../core/module.mjs";
import { changesForm } from "../../dnd5e/forms.mjs";
import { HP, addDamageReceipt, vitalsOf } from "../../dnd5e/hit-points.mjs";
import { uuidOf } from "../../dnd5e/identity.mjs";
import { as5e } from "../../dnd5e/system.mjs";
import { flagOf, isOurs, write } from "../../foundry/documents.mjs";
import { characterOf, designs, entriesOf, entryOf } from "../../foundry/ledger.mjs";
import { storedEvent, storedIds } from "../../foundry/stored-events.mjs";
import { notify, warnGmOnce } from "../../foundry/text.mjs";
import { isLive, ordersFor } from "../state.mjs";
import { sourceOf, watchDamageTrays } from "./damage-source.mjs";

/** For each actor, so that a world which is played for weeks with no server does not fill up. */
const MAX_STORED_EVENTS = 100;

/**
 * With the server off there are no orders, so the ledger says whose damage it will want when it is back.
 * @param {Actor} actor
 * @returns {Partial<Wire.ActorOrders> | undefined}
 */
function hitPointOrders(actor) {
  const [uuid, name] = [uuidOf(actor), actor.name];
  if (isLive()) return ordersFor(uuid);
  if (entryOf("paused")) return undefined;
  if (storedIds(actor).length >= MAX_STORED_EVENTS) return void warnGmOnce("Warning.TooMuchKept", { name });
  const summon = entriesOf("active-summon").find(({ token }) => uuid.startsWith(`${token}.`))?.summon;
  if (summon) return entryOf("paused", `summon-design:${summon}`) ? undefined : { shares_hp: true };
  const isNamed = designs().some((design) => {
    const creature = design.type === "summon-design" ? design.id : design.companion;
    return [characterOf(design), creature].includes(uuid) && !entryOf("paused", `${design.type}:${creature}`);
  });
  return isNamed ? {} : undefined;
}

/**
 * A summon's token does not change, so with the server off it would look as if nothing had happened.
 * @param {Actor} summon
 */
function sayIfKept({ name }) {
  if (!isLive()) notify("info", { key: "Warning.KeptForCaster", args: { name } });
}

/**
 * @param {Actor} actor
 * @param {number} amount
 */
function storedHealing(actor, amount, temporary = false) {
  return storedEvent({ type: "healed", actor: uuidOf(actor), amount: Math.round(amount), temporary });
}

/**
 * @param {Actor} actor
 * @param {number} amount
 * @param {ReturnType<typeof sourceOf>} [source]
 */
function storedDamage(actor, amount, source) {
  const { hp, temp } = vitalsOf(actor);
  return storedEvent({
    type: "damaged",
    actor: uuidOf(actor),
    amount: Math.round(amount) || 0,
    hp_before: hp,
    temp_before: temp,
    ...source,
  });
}

/** @type {Dnd.Hooks["preApplyDamage"]} */
function beforeDamage(actor, amount, updates, options) {
  const command = options[MODULE_ID];
  if (command) return addDamageReceipt(actor, amount, updates, command);
  const orders = hitPointOrders(actor);
  if (!orders) return;
  const grantsTemp = amount === 0 && Number(updates[`${HP}.temp`]) > vitalsOf(actor).temp;
  const stored = amount >= 0 && !grantsTemp ? storedDamage(actor, amount, sourceOf(options)) : null;
  if (!orders.shares_hp) return void Object.assign(updates, stored);
  const healed = grantsTemp ? Number(updates[`${HP}.temp`]) : -amount;
  write(actor, stored ?? storedHealing(actor, healed, grantsTemp)).catch(logError);
  sayIfKept(actor);
  return false;
}

/**
 * The damage that an edit on the sheet stands for, or if negative, the healing. An edit that only removes
 * temporary hit points, or that changes the maximum too, is not damage.
 * @param {Actor} actor
 * @param {Dnd.HitPoints} edited
 */
function lostByEdit(actor, edited) {
  const stored = as5e(actor)._source.system.attributes?.hp ?? {};
  const limits = /** @type {const} */ (["max", "tempmax"]);
  if (limits.some((key) => key in edited && (edited[key] || 0) !== (stored[key] || 0))) return 0;
  const { hp, temp } = vitalsOf(actor);
  const lost = hp - (edited.value ?? hp);
  return lost > 0 && "temp" in edited ? lost + Math.max(0, temp - (edited.temp ?? 0)) : lost;
}

/**
 * @param {Actor} actor
 * @param {object} changed
 * @param {object} options
 */
function beforeUpdate(actor, changed, options) {
  const edited = /** @type {Dnd.HitPoints | undefined} */ (foundry.utils.getProperty(changed, HP));
  const orders = edited && hitPointOrders(actor);
  if (!orders || !edited) return;
  const isNewForm = changesForm(changed, options);
  // `options.dnd5e` holds the earlier hit points too, so only this key is set.
  if (orders.own_saves) foundry.utils.setProperty(options, "dnd5e.concentrationCheck", false);
  const accountedFor = isOurs(options) || flagOf(changed, "stamps") || flagOf(changed, "receipts");
  const { isRest, isAdvancement } = /** @type {Dnd.UpdateOptions} */ (options);
  if (accountedFor || isNewForm || isRest || isAdvancement) return;
  const lost = lostByEdit(actor, edited);
  if (lost > 0) foundry.utils.mergeObject(changed, storedDamage(actor, lost));
  const { hp, temp } = vitalsOf(actor);
  const granted = (edited.temp ?? 0) > temp ? Number(edited.temp) : 0;
  if (!orders.shares_hp || !(lost || granted)) return;
  Object.assign(edited, { value: hp, temp });
  if (granted) foundry.utils.mergeObject(changed, storedHealing(actor, granted, true));
  if (lost < 0) foundry.utils.mergeObject(changed, storedHealing(actor, -lost));
  sayIfKept(actor);
}

/** Called in `init`: midi-qol adds its hook at `ready`, and rolls a save unless ours has run before it. */
export function watchHitPoints() {
  watchDamageTrays();
  Hooks.on("dnd5e.preApplyDamage", beforeDamage);
  Hooks.on("preUpdateActor", beforeUpdate);
}

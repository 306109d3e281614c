/** Adds the server's roll orders to attack and damage rolls, in the tab that rolls. Reports attacks. */

import { uuidOf } from "../../dnd5e/identity.mjs";
import { recordedTargets } from "../../dnd5e/messages.mjs";
import { flagOf, flagPath, pack, unpack } from "../../foundry/documents.mjs";
import { say } from "../../foundry/text.mjs";
import { watchOfferedRolls } from "../dice.mjs";
import { report } from "../intents.mjs";
import { ordersFor } from "../state.mjs";
import { watchOwnAttacks } from "./own-attack.mjs";

/**
 * The targets of attack rolls that are not ours, from their configuration until they are rolled.
 * @type {WeakMap<Dnd.Roll, ReturnType<typeof recordedTargets>>}
 */
const aimedAt = new WeakMap();

/**
 * @param {string} holder
 * @param {Wire.RollOrder["role"]} role
 * @param {string[]} otherParties
 */
function ordersAs(holder, role, otherParties) {
  return (ordersFor(holder)?.rolls ?? []).filter(
    (order) => order.role === role && (order.others?.some((uuid) => otherParties.includes(uuid)) ?? true),
  );
}

/**
 * @param {string} attacker
 * @param {string[]} targets
 */
function rollOrders(attacker, targets) {
  return [
    ...ordersAs(attacker, "attacker", targets),
    ...targets.flatMap((target) => ordersAs(target, "target", [attacker])),
  ];
}

/**
 * The orders of these kinds that apply to a roll. They are noted on its message, which will list them.
 * @param {Dnd.RollProcess} config
 * @param {Dnd.MessageConfig} message
 * @param {Wire.RollOrder["kind"][]} kinds
 */
function applyOrders({ subject }, message, kinds) {
  const asksSave = subject?.type === "save" && subject.item.type === "spell";
  if (!subject?.actor || !(asksSave || subject.type === "attack")) return [];
  const targets = recordedTargets(message).map(({ uuid }) => uuid);
  const orders = rollOrders(uuidOf(subject.actor), targets).filter(
    (order) => kinds.includes(order.kind) && (order.saves || !asksSave),
  );
  if (orders.length) foundry.utils.setProperty(message, `data.${flagPath("joined")}`, pack(orders));
  return orders;
}

/** @type {Dnd.Hooks["preRoll"]} */
function beforeAttack(config, _dialog, message) {
  for (const { kind } of applyOrders(config, message, ["advantage", "disadvantage"])) {
    if (kind !== "damage") config[kind] = true;
  }
}

/** @type {Dnd.Hooks["preRoll"]} */
function beforeDamage(config, _dialog, message) {
  // When the server asks for a damage roll, it adds the extra damage itself.
  if (flagOf(message.data ?? {}, "roll")) return;
  for (const { formula, damage_type: type } of applyOrders(config, message, ["damage"])) {
    const data = config.subject?.actor?.getRollData() ?? {};
    config.rolls.push({ parts: [formula], data, options: { type, types: [type], properties: [] } });
  }
}

/** @type {Dnd.Hooks["rollAttack"]} */
function afterAttack([roll], { subject } = {}) {
  const targets = aimedAt.get(roll);
  const attacker = uuidOf(subject?.actor);
  if (!targets || !attacker) return;
  const result = { total: Math.floor(roll.total), critical: !!roll.isCritical, fumble: !!roll.isFumble };
  for (const { uuid: target, ac } of targets.length ? targets : [{ uuid: null, ac: null }]) {
    if (ordersFor(attacker) || ordersFor(target ?? undefined)) {
      report({ type: "attacked", attacker, target, ac, ...result });
    }
  }
}

/** @type {Dnd.Hooks["renderChatMessage"]} */
function showAppliedOrders(message, html) {
  const joined = unpack(message, "joined");
  if (!Array.isArray(joined) || !message.isContentVisible || html.querySelector(".wildbond-joined")) return;
  for (const order of joined) {
    const note = document.createElement("p");
    note.className = "supplement wildbond-joined";
    const args = { source: order?.source, formula: order?.formula };
    note.textContent = say(`Roll.Joined.${order?.kind}`, args);
    html.querySelector(".message-content")?.append(note);
  }
}

export function watchAttacks() {
  watchOfferedRolls();
  watchOwnAttacks();
  Hooks.on("dnd5e.preRollAttack", beforeAttack);
  Hooks.on("dnd5e.preRollDamage", beforeDamage);
  Hooks.on("dnd5e.postAttackRollConfiguration", ([roll], _config, _dialog, message) => {
    if (roll && !flagOf(message.data ?? {}, "roll")) aimedAt.set(roll, recordedTargets(message));
  });
  Hooks.on("dnd5e.rollAttack", afterAttack);
  Hooks.on("dnd5e.renderChatMessage", showAppliedOrders);
}

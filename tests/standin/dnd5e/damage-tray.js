/** Two ways to apply a roll from chat: a GM's tray under damage rolls, and any roll's right-click menu. */
import { fromUuidSync } from "../core/operations.js";
import { DND6, SINCE_5_3 } from "../core/target.js";
import { el } from "../ui/dom.js";
import { aggregateDamageRolls, DamageRoll } from "./rolls.js";

/** The message's targets, or else the selected tokens. */
function victims(message) {
  const targets = (DND6 ? message.system : message.flags.dnd5e)?.targets ?? [];
  const named = targets.map((target) => fromUuidSync(DND6 ? target.actor : target.uuid));
  return (named.length ? named : canvas.tokens.controlled.map((token) => token.actor)).filter(Boolean);
}

export function damageTray(message) {
  const rolls = message.rolls.filter((roll) => roll instanceof DamageRoll);
  if (!rolls.length || !game.user.isGM || !message.isContentVisible) return [];
  const damages = aggregateDamageRolls(rolls, { respectProperties: true }).map(({ total, options }) => ({
    value: Math.max(0, total),
    type: options.type,
    properties: new Set(options.properties),
  }));
  // The preview fires the calculation's hooks, though nothing is applied.
  for (const actor of victims(message)) actor.calculateDamage(damages, {});
  const onclick = async () => {
    for (const actor of victims(message))
      await actor.applyDamage(damages, { isDelta: true, ...(SINCE_5_3 && { origin: message }) });
  };
  return [
    el("damage-application.dnd5e2", {}, el("button.apply-damage", { type: "button", onclick }, "Apply")),
  ];
}

/** 5.x reads the roll's type from a flag. 6.0 reads only the message's own data. */
function canApplyDamage(message) {
  const barred = DND6
    ? message.system.canApplyDamage === false
    : (message.flags.dnd5e?.roll?.type ?? "damage") !== "damage";
  return !barred && message.isRoll && message.isContentVisible && canvas.tokens.controlled.length > 0;
}

/** The entries that dnd5e adds to a message's menu. They act on the selected tokens. */
export function damageMenu(message) {
  if (!canApplyDamage(message)) return [];
  const total = message.rolls.reduce((sum, roll) => sum + roll.total, 0);
  const entry = (label, apply) => {
    const onclick = () => canvas.tokens.controlled.forEach(({ actor }) => apply(actor));
    return el("li.context-item", { onclick }, label);
  };
  const giveTemp = (actor) =>
    total > actor.system.attributes.hp.temp && actor.update({ "system.attributes.hp.temp": total });
  return [
    entry("Apply Damage", (actor) =>
      actor.applyDamage([{ value: total }], SINCE_5_3 ? { originatingMessage: message } : {}),
    ),
    entry("Apply Temporary HP", giveTemp),
  ];
}

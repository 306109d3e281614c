/** The Apply tray that a GM gets under any message that holds damage rolls. */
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

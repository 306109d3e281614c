/** What dnd5e 6.0 adds to conditions: exhaustion's levels, and falling. */
import { watchers } from "../core/operations.js";
import { Actor } from "./actor.js";
import { statusEffectId } from "./config.js";

/** A condition with levels gains one at every toggle, whatever `active` says. */
async function addLevel(actor) {
  const present = actor.effects.get(statusEffectId("exhaustion"));
  if (present) return present.update({ "system.level": present.system.level + 1 });
  const effect = await ActiveEffect.fromStatusEffect("exhaustion");
  effect.updateSource({ "system.level": 1 });
  return ActiveEffect.create(effect, { parent: actor, keepId: true });
}

/** The base of each level is a floor. */
function isFalling({ actor, parent: scene, _source: { elevation } }) {
  const { hover, speeds } = actor.system.attributes.movement;
  const flies = speeds.fly && !actor.statuses.has("prone") && !actor.statuses.has("incapacitated");
  if (hover || flies || actor.system.traits.ci.value.has("falling")) return false;
  const floors = scene.levels.map((level) => level.elevation.bottom ?? 0);
  return elevation > 0 && !floors.includes(elevation);
}

const lastMoved = new WeakMap();
let marking = Promise.resolve();

/** One client judges the token that an actor last moved, after each move and each change to the actor. */
function markFalling(changed) {
  const isToken = changed.documentName === "Token";
  const actor = isToken ? changed.actor : [changed, changed.parent].find((it) => it instanceof Actor);
  if (!game.user.isActiveGM || !actor?.system.isCreature) return;
  if (isToken && "origin" in changed.movement) lastMoved.set(actor, changed);
  marking = marking.then(() => {
    const token = lastMoved.get(actor);
    if (!token || fromUuidSync(token.uuid) !== token || !token.actor) return undefined;
    const active = isFalling(token);
    const marked = actor.effects.has(statusEffectId("falling"));
    return active === marked || toggle.call(actor, "falling", { active });
  });
}

const toggle = Actor.prototype.toggleStatusEffect;
Actor.prototype.toggleStatusEffect = function (statusId, options) {
  return statusId === "exhaustion" ? addLevel(this) : toggle.call(this, statusId, options);
};
watchers.push(markFalling);

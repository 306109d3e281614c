/** An actor's damage and healing, and what follows a change of hit points. */
import { Hooks } from "../core/hooks.js";
import { fromUuidSync } from "../core/operations.js";
import { DND6 } from "../core/target.js";
import { deepClone, getProperty, setProperty } from "../core/utils.js";
import { DND5E, statusEffectId } from "./config.js";

const TRAITS = { immunity: "di", resistance: "dr", vulnerability: "dv" };

function has(actor, kind, { type, properties }, { ignore }) {
  const trait = actor.system.traits[TRAITS[kind]];
  if (!trait || ignore === true || ignore?.[kind] === true || ignore?.[kind]?.has?.(type)) return false;
  const bypassed =
    DND5E.damageTypes[type]?.isPhysical && properties?.size && trait.bypasses.intersects(properties);
  return trait.value.has(type) && !bypassed;
}

function dealt(actor, damage, options) {
  const skipped = { damage: DND5E.healingTypes, healing: DND5E.damageTypes }[options.only] ?? {};
  if (damage.type in skipped || has(actor, "immunity", damage, options)) return 0;
  let value = damage.value * (options.multiplier ?? 1);
  if (has(actor, "resistance", damage, options)) value = Math.trunc(value / 2);
  if (has(actor, "vulnerability", damage, options)) value *= 2;
  return damage.type === "healing" ? -value : value;
}

async function updateBloodied(actor) {
  const { value, effectiveMax } = actor.system.attributes.hp;
  if (!effectiveMax || game.settings.get("dnd5e", "bloodied") === "none") return;
  const _id = statusEffectId("bloodied");
  const data = { _id, name: "Bloodied", statuses: ["bloodied"] };
  // Quick successive hits race here. dnd5e logs the refusal; it is no fault of a module's.
  const write =
    value > effectiveMax / 2
      ? actor.effects.get(_id)?.delete()
      : !actor.effects.has(_id) && ActiveEffect.create(data, { parent: actor, keepId: true });
  await Promise.allSettled([write]);
}

function markDowned(actor) {
  const setting = game.settings.get("dnd5e", "autoApplyDowned");
  if (setting === "none" || actor.system.attributes.hp.value > 0 || !actor.inCombat) return;
  const dies = actor.type === "npc" && !actor.system.traits.important;
  const falls = setting === "all" || (setting === "npcs" && actor.type === "npc");
  if (dies || falls) actor.toggleStatusEffect(dies ? "dead" : "unconscious", { active: true });
}

export const damageMethods = {
  calculateDamage(given, options = {}) {
    const damages = Object.assign(deepClone(given), { amount: 0, temp: 0 });
    if (!Hooks.call("dnd5e.preCalculateDamage", this, damages, options)) return false;
    for (const damage of damages) {
      damage.value = dealt(this, damage, options);
      damages[damage.type === "temphp" ? "temp" : "amount"] += damage.value;
    }
    damages.amount = Math.trunc(damages.amount);
    return Hooks.call("dnd5e.calculateDamage", this, damages, options) && damages;
  },

  /** The options are not passed on to the update. */
  async applyDamage(given, options = {}) {
    const { hp } = this.system.attributes;
    if (Number.isNumeric(given)) options.ignore ??= true;
    const damages = hp && this.calculateDamage(Number.isNumeric(given) ? [{ value: given }] : given, options);
    if (!damages) return this;
    const { amount, temp } = damages;
    const absorbed = Math.clamp(amount, 0, hp.temp ?? 0);
    const updates = {
      "system.attributes.hp.temp": Math.max(temp, hp.temp - absorbed),
      "system.attributes.hp.tempmax": this._source.system.attributes.hp.tempmax,
      "system.attributes.hp.value": Math.clamp(hp.value - amount + absorbed, 0, hp.effectiveMax),
    };
    if (!Hooks.call("dnd5e.preApplyDamage", this, amount, updates, options)) return this;
    const bar = { attribute: "attributes.hp", value: amount, isDelta: false, isBar: true };
    if (!Hooks.call("modifyTokenAttribute", bar, updates)) return this;
    await this.update(updates);
    Hooks.callAll("dnd5e.applyDamage", this, amount, options);
    return this;
  },

  /** An item's bar writes `spent` without any hook of its own, and `spent` cannot go below 0. */
  async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
    if (attribute === "attributes.hp") {
      const { hp } = this.system.attributes;
      return this.applyDamage(isDelta ? -value : hp.value + hp.temp - value, { isDelta });
    }
    if (attribute.startsWith(".")) {
      const item = fromUuidSync(attribute, { relative: this });
      const { max, value: current } = item.system.uses;
      return item.update({ "system.uses.spent": max - (isDelta ? current + value : value) });
    }
    const path = `system.${attribute}${isBar ? ".value" : ""}`;
    const updates = { [path]: isDelta ? getProperty(this, path) + value : value };
    const allowed = Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this);
    return allowed ? this.update(updates) : this;
  },

  _beforeHitPoints(changes, options) {
    const { hp, death } = this.system.attributes;
    if (!hp) return;
    if (death && hp.value <= 0 && getProperty(changes, "system.attributes.hp.value") > 0) {
      for (const key of ["success", "failure"]) setProperty(changes, `system.attributes.death.${key}`, 0);
    }
    setProperty(options, "dnd5e.hp", { ...hp });
  },

  async _afterHitPoints(changed, options, userId) {
    if (!changed.system?.attributes?.hp) return;
    const isMine = userId === game.userId;
    if (isMine) await updateBloodied(this);
    if (isMine && DND6) markDowned(this);
    const [before, now] = [options.dnd5e?.hp, this.system.attributes.hp];
    if (!before || options.isRest || options.isAdvancement) return;
    const changes = { hp: now.value - before.value, temp: now.temp - before.temp };
    changes.total = changes.hp + changes.temp;
    if (!changes.total) return;
    const prompts =
      options.dnd5e.concentrationCheck !== false && !game.settings.get("dnd5e", "disableConcentration");
    if (isMine && prompts && changes.total < 0 && (changes.temp < 0 || now.value < now.effectiveMax)) {
      this.challengeConcentration({ dc: this.getConcentrationDC(-changes.total) });
    }
    Hooks.callAll(
      changes.total > 0 ? "dnd5e.healActor" : "dnd5e.damageActor",
      this,
      changes,
      changed,
      userId,
    );
  },
};

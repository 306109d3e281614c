/** Concentration. Nothing here ends it on a failed save, at 0 hit points or on a stun. */
import { Hooks } from "../core/hooks.js";

export const concentrationMethods = {
  get concentration() {
    const possible = this.system.attributes.concentration?.limit;
    const effects = possible ? this.effects.filter(({ statuses }) => statuses.has("concentrating")) : [];
    const items = effects.map((effect) => this.items.get(effect.getFlag("dnd5e", "item.id"))).filter(Boolean);
    return { items: new Set(items), effects: new Set(effects) };
  },

  async beginConcentrating(activity, given = {}) {
    const data = ActiveEffect.createConcentrationEffectData(activity, given);
    if (!Hooks.call("dnd5e.preBeginConcentrating", this, activity.item, data, activity)) return undefined;
    const effect = await ActiveEffect.create(data, { parent: this });
    Hooks.callAll("dnd5e.beginConcentrating", this, activity.item, effect, activity);
    return effect;
  },

  /** With no target, this ends all of them. */
  async endConcentration(target) {
    const named = (effect) =>
      [effect, effect.id].includes(target) ||
      (target instanceof Item && effect.getFlag("dnd5e", "item.id") === target.id);
    const ended = [];
    for (const effect of this.concentration.effects.filter((candidate) => !target || named(candidate))) {
      if (!Hooks.call("dnd5e.preEndConcentration", this, effect)) continue;
      await effect.delete();
      Hooks.callAll("dnd5e.endConcentration", this, effect);
      ended.push(effect);
    }
    return ended;
  },

  getConcentrationDC(damage) {
    const cap = game.settings.get("dnd5e", "rulesVersion") === "modern" ? 30 : Infinity;
    return Math.clamp(Math.floor(damage / 2), 10, cap);
  },

  async challengeConcentration({ dc = 10 } = {}) {
    if (!this.concentration.effects.size) return null;
    return ChatMessage.create({
      content: `<div class="chat-card request-card"><button type="button" data-action="concentration"
        data-type="concentration" data-dc="${dc}">DC ${dc} Concentration</button></div>`,
      whisper: game.users.filter((user) => this.testUserPermission(user, "OWNER")),
      speaker: ChatMessage.getSpeaker({ actor: this }),
    });
  },
};

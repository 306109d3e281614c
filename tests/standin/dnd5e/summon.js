/** dnd5e's own summoning, from world actors. */
import { Hooks } from "../core/hooks.js";
import { fromUuidSync } from "../core/operations.js";
import { unmodelled } from "../core/strict.js";
import { V14 } from "../core/target.js";
import { TokenPlacement } from "./placement.js";

async function tokenData(activity, profile, actor, placement, options) {
  const { item, id } = activity;
  const summon = { level: item.system.level ?? 0, mod: activity.getRollData().mod, origin: item.uuid };
  const actorUpdates = { flags: { dnd5e: { summon: { ...summon, activity: id, profile: profile._id } } } };
  const changes = { actor, placement, actorUpdates, tokenUpdates: {} };
  if (!Hooks.call("dnd5e.preSummonToken", activity, profile, changes, options)) return [];
  const { x, y, elevation } = placement;
  const token = await actor.getTokenDocument({ x, y, elevation, ...changes.tokenUpdates });
  if (token.actorLink) await actor.update(actorUpdates);
  else if (V14) token.updateSource({ delta: actorUpdates });
  else token.delta.updateSource(actorUpdates);
  const data = token.toObject();
  Hooks.callAll("dnd5e.summonToken", activity, profile, data, options);
  return [data];
}

export const summonMethods = {
  get canSummon() {
    return game.user.can("TOKEN_CREATE") && (game.user.isGM || game.settings.get("dnd5e", "allowSummoning"));
  },

  get availableProfiles() {
    return this.profiles;
  },

  _prepareSummons(config) {
    if (config.create)
      config.create.summons ??= this.canSummon && canvas.scene && this.profiles.length && this.summon.prompt;
    config.summons = { profile: this.profiles[0]?._id ?? null, ...config.summons };
    return config;
  },

  async placeSummons(options) {
    if (!this.canSummon || !canvas.scene) return undefined;
    const profile = this.profiles.find(({ _id }) => _id === options.profile);
    if (!Hooks.call("dnd5e.preSummon", this, profile, options)) return undefined;
    const actor = fromUuidSync(profile.uuid);
    if (actor.pack) unmodelled("dnd5e's own summoning from a compendium");
    if (!actor.isOwner) return (ui.notifications.error(`You must own ${actor.name} to summon it.`), []);
    const origin = this.actor.getActiveTokens(false, true)[0];
    await this.actor.sheet.minimize();
    const placements = await TokenPlacement.place({ tokens: [actor.prototypeToken], origin });
    const data = await Promise.all(
      placements.map((placement) => tokenData(this, profile, actor, placement, options)),
    );
    this.actor.sheet.maximize();
    const tokens = await canvas.scene.createEmbeddedDocuments("Token", data.flat(), {
      dnd5e: { autoRollNPCHP: "no" },
    });
    Hooks.callAll("dnd5e.postSummon", this, profile, tokens, options);
    return tokens;
  },
};

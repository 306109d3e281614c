/**
 * Wild Shape and Polymorph. A linked actor gets a new world actor, at which its tokens on the viewed scene
 * are pointed. An unlinked one is rewritten in place, and comes back as a new token with another id.
 */
import { ForcedDeletion } from "../core/changes.js";
import { Hooks } from "../core/hooks.js";
import { fromUuidSync } from "../core/operations.js";
import { deepClone, isEmpty, mergeObject, setProperty } from "../core/utils.js";

const FROM_FORM = ["width", "height", "alpha", "lockRotation", "texture"];
const FROM_SELF = ["bar1", "bar2", "displayBars", "displayName", "actorLink", "disposition", "rotation"];
const KEPT_AS = { class: "class", subclass: "class", feat: "feats", spell: "spells", race: "type" };

const pick = (source, keys) => deepClone(Object.fromEntries(keys.map((key) => [key, source[key]])));
const looksOf = (token) => pick(token._source, [...FROM_FORM, ...FROM_SELF, "elevation", "hidden", "name"]);

function keepsEffect(actor, { origin }, kinds) {
  if (kinds.has("all")) return true;
  if (!origin || origin === actor.uuid) return kinds.has("origin");
  const item = /^(Actor|Item)/.test(origin) ? fromUuidSync(origin) : null;
  return kinds.has(item?.parent?.uuid === actor.uuid ? item.type : "otherOrigin");
}

/** The form's data, with the actor's type, owners and flags, and whatever the settings keep. */
function formData(actor, form, settings) {
  const [own, other] = [actor.toObject(), form.toObject()];
  const { keep, effects } = settings;
  const system = other.system;
  system.attributes.ac = { ...system.attributes.ac, flat: form.system.attributes.ac.value };
  if (own.system.spells) system.spells = own.system.spells;
  if (keep.has("spells")) system.attributes.spellcasting = own.system.attributes.spellcasting;
  if (keep.has("mental")) Object.assign(system.abilities, pick(own.system.abilities, ["int", "wis", "cha"]));
  if (keep.has("hp"))
    system.attributes.hp = { ...own.system.attributes.hp, max: actor.system.attributes.hp.max };
  if (settings.tempFormula) system.attributes.hp.temp = Number(settings.tempFormula);
  const earlier = own.flags.dnd5e ?? {};
  const dnd5e = {
    ...earlier,
    transformOptions: { keep: [...keep], effects: [...effects] },
    originalActor: (actor.isPolymorphed && earlier.originalActor) || actor.id,
    isPolymorphed: true,
    previousActorIds: [...(earlier.previousActorIds ?? []), actor.id],
  };
  return {
    ...pick(own, ["type", "ownership", "folder"]),
    name: `${own.name} (${other.name})`,
    img: other.img,
    system,
    items: [...other.items, ...own.items.filter(({ type }) => keep.has(KEPT_AS[type] ?? "items"))],
    effects: [...own.effects, ...other.effects].filter((effect) => keepsEffect(actor, effect, effects)),
    flags: { ...own.flags, dnd5e },
    prototypeToken: { ...pick(other.prototypeToken, FROM_FORM), ...pick(own.prototypeToken, FROM_SELF) },
  };
}

function tokenChanges(token, form) {
  const changes = {
    ...pick(form.prototypeToken.toObject(), FROM_FORM),
    name: `${token.name} (${form.name})`,
  };
  if (!token.flags.dnd5e?.previousTokenData)
    setProperty(changes, "flags.dnd5e.previousTokenData", looksOf(token));
  return changes;
}

/** No hook of dnd5e's fires here, and the last write is an ordinary update of the hit points. */
async function transformUnlinked(actor, form, { items, effects, prototypeToken: _, ...data }) {
  const { token } = actor;
  const changes = tokenChanges(token, form);
  if (changes.flags) changes.flags.dnd5e.previousActorData = token.delta.toObject();
  await token.update(changes);
  for (const [name, field, wanted] of [
    ["Item", "items", items],
    ["ActiveEffect", "effects", effects],
  ]) {
    const dropped = actor[field].filter(({ id }) => !wanted.some(({ _id }) => _id === id));
    await actor.deleteEmbeddedDocuments(
      name,
      dropped.map(({ id }) => id),
    );
    // Foundry takes these in the update below.
    const added = wanted.filter(({ _id }) => !actor[field].has(_id));
    await actor.createEmbeddedDocuments(name, added, { keepId: true });
  }
  await actor.update(data);
  return token;
}

async function revertUnlinked({ token }, carried) {
  const data = token.toObject();
  const { previousActorData, previousTokenData, ...rest } = data.flags.dnd5e;
  const restored = { ...data, ...previousTokenData, delta: mergeObject(previousActorData, carried) };
  restored.flags.dnd5e = rest;
  const fresh = await TokenDocument.create(restored, { parent: token.parent });
  await token.delete({ replacements: { [token.id]: fresh.uuid } });
  return fresh;
}

/** A player cannot delete the forms, so they stay in the sidebar, still naming their original. */
async function discardForms(actor, original) {
  const earlier = actor.flags.dnd5e.previousActorIds.filter(
    (id) => id !== original.id && game.actors.has(id),
  );
  const ids = [...earlier, actor.id];
  if (game.user.isGM) return Actor.deleteDocuments(ids);
  const dnd5e = { isPolymorphed: new ForcedDeletion(), previousActorIds: new ForcedDeletion() };
  return Actor.updateDocuments(ids.map((_id) => ({ _id, flags: { dnd5e } })));
}

export const transformMethods = {
  get isPolymorphed() {
    return this.getFlag("dnd5e", "isPolymorphed") || false;
  },

  /** `keep` and `effects` are lists of dnd5e's words. `tempFormula` is a plain number here. */
  async transformInto(form, { keep = [], effects = ["all"], tempFormula, transformTokens = true } = {}) {
    const settings = { keep: new Set(keep), effects: new Set(effects), tempFormula, transformTokens };
    const data = formData(this, form, settings);
    if (this.isToken) return transformUnlinked(this, form, data);
    Hooks.callAll("dnd5e.transformActor", this, form, data, settings, {});
    const made = await Actor.create(data);
    if (!transformTokens) return undefined;
    const updates = this.getActiveTokens(true, true).map((token) =>
      mergeObject(tokenChanges(token, form), {
        _id: token.id,
        actorId: made.id,
        "flags.dnd5e": { originalActor: data.flags.dnd5e.originalActor, isPolymorphed: true },
      }),
    );
    return canvas.scene?.updateEmbeddedDocuments("Token", updates);
  },

  async revertOriginalForm() {
    if (!this.isPolymorphed) return undefined;
    Hooks.callAll("dnd5e.revertOriginalForm", this, {});
    const { originalActor, transformOptions } = this.flags.dnd5e;
    const { value, temp } = this.system.attributes.hp;
    const carried = {};
    if (transformOptions.keep.includes("hp")) setProperty(carried, "system.attributes.hp.value", value);
    if (transformOptions.keep.includes("tempHP")) setProperty(carried, "system.attributes.hp.temp", temp);
    if (this.isToken) return revertUnlinked(this, carried);

    const original = game.actors.get(originalActor);
    const updates = this.getActiveTokens(true, true).map((token) => ({
      ...original.prototypeToken.toObject(),
      ...token.flags.dnd5e?.previousTokenData,
      _id: token.id,
      actorId: original.id,
    }));
    await canvas.scene.updateEmbeddedDocuments("Token", updates, { diff: false, recursive: false });
    await discardForms(this, original);
    if (!isEmpty(carried)) await original.update(carried, { dnd5e: { concentrationCheck: false } });
    return original;
  },
};

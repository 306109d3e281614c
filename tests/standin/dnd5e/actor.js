/** Actors: core's part and dnd5e's. */
import { fill, isPlain } from "../core/changes.js";
import { Document } from "../core/document.js";
import { mixIn, unmodelled } from "../core/strict.js";
import { DND6 } from "../core/target.js";
import { expandObject, mergeObject } from "../core/utils.js";
import { prototypeTokenOf, TokenDocument } from "../documents/token.js";
import { checkMethods } from "./checks.js";
import { concentrationMethods } from "./concentration.js";
import { statusEffectId } from "./config.js";
import { damageMethods } from "./damage.js";
import { prepareBase, prepareDerived, prepareHitPoints } from "./derive.js";
import { restMethods } from "./rests.js";
import { ACTORS, guardData, ITEMS, moveSpeedsAndSenses } from "./templates.js";
import { transformMethods } from "./transform.js";

function migrateArmor(ac) {
  if (!DND6) delete ac.override;
  if (!DND6 || !ac.calc) return;
  if (ac.calc === "flat") ac.override ??= ac.flat;
  if (ac.calc === "natural") ac.calcs = ["natural"];
  delete ac.calc;
}

function migrateSkillBonus(skill) {
  if (!DND6 || !skill.bonuses?.check) return;
  skill.roll = { ...skill.roll, bonus: skill.bonuses.check };
  delete skill.bonuses.check;
}

/** Foundry silently drops a change to a field that the version does not store. */
function checkStored(changes, template, path) {
  for (const [key, value] of Object.entries(changes)) {
    if (!(key in template)) unmodelled(`an update of ${path}.${key}`);
    if (isPlain(value) && isPlain(template[key])) checkStored(value, template[key], `${path}.${key}`);
  }
}

export class Actor extends Document {
  static documentName = "Actor";
  static embedded = { Item: "items", ActiveEffect: "effects" };
  static schema = {
    name: null,
    type: "",
    img: "icons/svg/mystery-man.svg",
    system: {},
    prototypeToken: {},
    folder: null,
    sort: 0,
    ownership: { default: 0 },
    _stats: {},
  };

  static migrate(source) {
    const system = (source.system ??= {});
    moveSpeedsAndSenses(system.attributes);
    migrateArmor(system.attributes?.ac ?? {});
    Object.values(system.skills ?? {}).forEach(migrateSkillBonus);
    fill(system, ACTORS[source.type] ?? unmodelled(`actors of type ${source.type}`));
  }

  static coerce({ system, img, prototypeToken }, updated) {
    for (const path of [img, prototypeToken?.texture?.src].filter(Boolean)) {
      if (!/\.\w{3,4}(\?.*)?$/.test(path)) throw new Error(`${path} does not have a valid file extension`);
    }
    if (system && updated) checkStored(system, updated._source.system, "system");
    const hp = system?.attributes?.hp ?? {};
    for (const key of ["value", "max", "temp"]) if (hp[key]) hp[key] = Math.max(0, Math.round(hp[key]));
  }

  _configure() {
    Object.defineProperty(this, "_sheet", { writable: true });
  }

  prepareData() {
    const { system, type } = this;
    const isCreature = ["character", "npc"].includes(type);
    this.prototypeToken = prototypeTokenOf(this);
    this.statuses = new Set();
    system[`is${type === "npc" ? "NPC" : type.capitalize()}`] = true;
    if (isCreature) system.isCreature = true;
    if (isCreature) prepareBase(this);
    for (const effect of this.appliedEffects) effect.applyTo(this);
    if (isCreature) prepareDerived(this);
    else if (type === "vehicle") prepareHitPoints(this);
    else
      system.members = system.members.map(({ actor }) => ({
        get actor() {
          return game.actors.get(actor);
        },
      }));
    for (const item of this.items) item.prepareFinalAttributes();
    guardData("Actor#system", system, Object.values(ACTORS), 2);
  }

  get token() {
    return this.parent;
  }
  get isToken() {
    return this.parent !== null;
  }
  get folder() {
    return game.folders.get(this._source.folder) ?? null;
  }
  get inCombat() {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }
  get sheet() {
    return (this._sheet ??= new foundry.applications.sheets.ActorSheetV2({ document: this }));
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  get itemTypes() {
    return Object.fromEntries(
      Object.keys(ITEMS).map((type) => [type, this.items.filter((i) => i.type === type)]),
    );
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items)
      yield* item.effects.filter(({ transfer, type }) => transfer && type !== "enchantment");
  }

  getRollData() {
    return { ...this.system, prof: this.system.attributes.prof, name: this.name };
  }

  /** Without `linked`, a base actor's unlinked tokens are included. */
  getDependentTokens({ scenes = game.scenes.contents, linked = false } = {}) {
    const tokens = [scenes].flat().flatMap((scene) => scene.tokens.contents);
    const isMine = (token) => (this.isToken ? token === this.token : token.actorId === this.id);
    return tokens.filter((token) => isMine(token) && (!linked || token.actorLink || this.isToken));
  }

  getActiveTokens(linked = false, asDocuments = false) {
    const tokens = this.getDependentTokens({ linked }).filter((token) => token.rendered);
    return asDocuments ? tokens : tokens.map((token) => token.object);
  }

  async getTokenDocument(data = {}, options = {}) {
    const source = mergeObject({ ...this.prototypeToken.toObject(), actorId: this.id }, expandObject(data));
    return new TokenDocument(source, options);
  }

  /** Only the effect with the status's own id counts, so this does not remove a hand-made one. */
  async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
    const effect = await ActiveEffect.fromStatusEffect(statusId);
    const present = this.effects.get(statusEffectId(statusId));
    if (present) return active || (await present.delete(), false);
    if (active === false) return undefined;
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return ActiveEffect.create(effect, { parent: this, keepId: true });
  }

  async _preCreate(data) {
    const character = { actorLink: true, disposition: 1, sight: { enabled: true } };
    if (this.type === "character")
      this.updateSource({ prototypeToken: { ...character, ...data.prototypeToken } });
    this.updateSource({ ownership: { [game.userId]: 3 } });
  }

  async _preUpdate(changes, options) {
    this._beforeHitPoints(changes, options);
  }

  #refreshTokens() {
    if (!this.isToken) this.getDependentTokens().forEach((token) => token.refreshActor());
  }

  _onUpdate(changed, options, userId) {
    this.#refreshTokens();
    this._afterHitPoints(changed, options, userId);
  }

  _onChildrenChanged() {
    this.reset();
    this.#refreshTokens();
  }
}
mixIn(Actor, damageMethods, concentrationMethods, checkMethods, restMethods, transformMethods);

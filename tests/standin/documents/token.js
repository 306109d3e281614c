/** Tokens, and the synthetic actor that an unlinked one makes from its base actor and its delta. */
import { applyChanges, fill } from "../core/changes.js";
import { Document } from "../core/document.js";
import { fromUuidSync } from "../core/operations.js";
import { mixIn, strict } from "../core/strict.js";
import { V14 } from "../core/target.js";
import { deepClone, getProperty, mergeObject } from "../core/utils.js";
import { movementMethods } from "./movement.js";
import { DEFAULT_LEVEL, LIGHT_DATA } from "./scene.js";

export const PROTOTYPE_TOKEN = {
  name: "",
  displayName: 0,
  actorLink: false,
  width: 1,
  height: 1,
  rotation: 0,
  alpha: 1,
  lockRotation: false,
  texture: { src: "icons/svg/mystery-man.svg", scaleX: 1, scaleY: 1 },
  disposition: -1,
  displayBars: 0,
  bar1: { attribute: "attributes.hp" },
  bar2: { attribute: null },
  light: LIGHT_DATA,
  sight: { enabled: false, range: 0 },
  detectionModes: V14 ? {} : [],
  movementAction: null,
  flags: {},
  ...(V14 && { depth: 1 }),
};

function withDelta(base, { items = [], effects = [], ...delta }) {
  const present = Object.entries(delta).filter(([key, value]) => value !== null && key !== "_id");
  const source = mergeObject(base, Object.fromEntries(present));
  for (const [field, changed] of Object.entries({ items, effects })) {
    const byId = new Map([...source[field], ...changed].map((entry) => [entry._id, entry]));
    source[field] = [...byId.values()].filter((entry) => !entry._tombstone);
  }
  return source;
}

export class TokenDocument extends Document {
  static documentName = "Token";
  static absent = ["level", "depth", "includedInLevel"];
  static schema = {
    ...PROTOTYPE_TOKEN,
    actorId: null,
    delta: {},
    x: 0,
    y: 0,
    elevation: 0,
    shape: 4,
    sort: 0,
    hidden: false,
    locked: false,
    ...(V14 && { level: DEFAULT_LEVEL }),
  };

  static coerce(data) {
    for (const key of ["x", "y"].filter((axis) => axis in data)) {
      if (!Number.isFinite(data[key])) throw new Error(`Token ${key}: must be a finite number`);
      data[key] = Math.round(data[key]);
    }
  }

  static async createCombatants(tokens, { combat = game.combat } = {}) {
    const target = combat ?? (await Combat.create({ scene: canvas.scene.id, active: true }));
    const fresh = tokens.filter((token) => !target.getCombatantsByToken(token).length);
    return target.createEmbeddedDocuments(
      "Combatant",
      fresh.map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent.id, actorId, hidden })),
    );
  }

  _configure() {
    Object.defineProperties(this, {
      _synthetic: { value: null, writable: true },
      _shown: { value: null, writable: true },
      movement: { value: { state: "completed" }, writable: true },
    });
  }

  prepareData() {
    Object.assign(this, this._shown);
    this.movementAction ??= "walk";
    this.refreshActor();
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }
  get isLinked() {
    return this.actorLink;
  }
  get isSecret() {
    return this.disposition === -2 && !this.testUserPermission(game.user, "OBSERVER");
  }
  get object() {
    return canvas.tokens.placeableOf(this);
  }
  get rendered() {
    return this.object !== null;
  }
  get combatant() {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }
  get inCombat() {
    return this.combatant !== null;
  }

  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    return (this._synthetic ??= new Actor(this.#actorSource(), { parent: this, adopt: true }));
  }

  /** An unsaved token takes changes through its delta in v13, and through its own source in v14. */
  get delta() {
    if (this.actorLink || (V14 && !this.id)) return null;
    const updateSource = (changes) => this.replaceDelta(applyChanges(this._source.delta, changes));
    return strict("ActorDelta", { updateSource, toObject: () => deepClone(this._source.delta) });
  }

  #actorSource() {
    return withDelta(this.baseActor.toObject(), deepClone(this._source.delta ?? {}));
  }

  refreshActor() {
    if (this._synthetic && this.baseActor)
      Object.assign(this._synthetic, { _source: this.#actorSource() }).reset();
  }

  replaceDelta(delta) {
    this._source.delta = delta;
    this.refreshActor();
  }

  getEmbeddedDocument(_name, id) {
    return !this.actorLink && id === this.actorId ? this.actor : undefined;
  }
  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 3;
  }
  hasStatusEffect(id) {
    return this.actor?.statuses.has(id) ?? false;
  }

  getBarAttribute(bar, { alternative } = {}) {
    const attribute = alternative || this[bar]?.attribute;
    if (!attribute || !this.actor) return null;
    const data = attribute.startsWith(".")
      ? fromUuidSync(attribute, { relative: this.actor })?.system.uses
      : getProperty(this.actor.system, attribute);
    if (typeof data === "number") return { type: "value", attribute, value: data, editable: true };
    if (!data?.max) return null;
    const hp = attribute === "attributes.hp" && {
      value: data.value + (data.temp || 0),
      max: data.effectiveMax,
    };
    return { type: "bar", attribute, value: data.value, max: data.max, editable: true, ...hp };
  }

  getSize({ width = this.width, height = this.height } = {}) {
    const { sizeX, sizeY, size } = this.parent.grid;
    const span = (cells, step) => (step > size && cells > 1 ? 0.75 * cells + 0.25 : cells) * step;
    return { width: span(width, sizeX), height: span(height, sizeY) };
  }

  getCenterPoint(data = {}) {
    const { x = this.x, y = this.y, elevation = this.elevation } = data;
    const { width, height } = this.getSize(data);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  getSnappedPosition({ x = this.x, y = this.y, elevation = this.elevation, width = this.width } = {}) {
    const { grid } = this.parent;
    if (grid.isGridless) return { x, y, elevation };
    if (grid.isHexagonal) {
      return { ...grid.getTopLeftPoint({ x: x + grid.sizeX / 2, y: y + grid.sizeY / 2 }), elevation };
    }
    const step = grid.size * Math.min(width, 1);
    return { x: Math.round(x / step) * step, y: Math.round(y / step) * step, elevation };
  }

  /** On hexes a big token covers those whose centres are inside its circle, which is approximate. */
  getOccupiedGridSpaceOffsets(data = {}) {
    const { grid } = this.parent;
    if (grid.isGridless) return [];
    const { x = this.x, y = this.y, width = this.width, height = this.height } = data;
    const centre = this.getCenterPoint(data);
    if (width <= 1 && height <= 1) return [grid.getOffset(centre)];
    const first = grid.getOffset({ x: x + grid.sizeX / 2, y: y + grid.sizeY / 2 });
    const margin = Number(grid.isHexagonal);
    const range = (start, count) => Array.from({ length: count + 2 * margin }, (_, n) => start + n - margin);
    const box = range(first.i, Math.ceil(height)).flatMap((i) =>
      range(first.j, Math.ceil(width)).map((j) => ({ i, j })),
    );
    const inside = (point) => Math.hypot(point.x - centre.x, point.y - centre.y) < (width * grid.size) / 2;
    return grid.isHexagonal ? box.filter((offset) => inside(grid.getCenterPoint(offset))) : box;
  }

  /** Its rows in the trackers go with it, unless the deletion names a token that replaces it. */
  _onDelete({ replacements }, userId) {
    if (userId !== game.userId) return;
    const heir = fromUuidSync(replacements?.[this.id]);
    for (const combat of game.combats) {
      const ids = combat.getCombatantsByToken(this).map(({ id }) => id);
      const moved = heir && ids.map((_id) => ({ _id, tokenId: heir.id, sceneId: heir.parent.id }));
      if (moved) combat.updateEmbeddedDocuments("Combatant", moved);
      else combat.deleteEmbeddedDocuments("Combatant", ids);
    }
  }
}
mixIn(
  TokenDocument,
  movementMethods,
  V14 && {
    includedInLevel(level) {
      return this.level === (level?.id ?? level);
    },
  },
);

export function prototypeTokenOf(actor) {
  const source = fill(actor._source.prototypeToken, PROTOTYPE_TOKEN);
  source.name ||= actor._source.name;
  const token = Object.defineProperties(deepClone(source), {
    actor: { value: actor },
    parent: { value: actor },
    toObject: { value: () => deepClone(source) },
  });
  return strict("PrototypeToken", token, ["depth"]);
}

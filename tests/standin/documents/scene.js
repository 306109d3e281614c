/** Scenes, and the walls, regions, lights and levels in them. */
import { Collection } from "../core/collection.js";
import { Document } from "../core/document.js";
import { makeGrid } from "../core/grid.js";
import { unmodelled } from "../core/strict.js";
import { V14 } from "../core/target.js";

export const DEFAULT_LEVEL = "defaultLevel0000";
const OUTLINE_POINTS = 32;

export class Level extends Document {
  static documentName = "Level";
  static schema = { name: "Level", elevation: { bottom: 0, top: 20 }, sort: 0 };
}

/** A document on the map, which in v14 belongs to some levels, or to all when it names none. */
class Levelled extends Document {
  static sets = ["levels"];
  static absent = ["levels", "includedInLevel"];
}
if (V14) {
  Levelled.prototype.includedInLevel = function (level) {
    return !this.levels.size || this.levels.has(level?.id ?? level);
  };
}

export class WallDocument extends Levelled {
  static documentName = "Wall";
  static schema = {
    c: [0, 0, 0, 0],
    move: 20,
    sight: 20,
    light: 20,
    sound: 20,
    dir: 0,
    door: 0,
    ds: 0,
    threshold: { light: null, sight: null, sound: null, attenuation: false },
    ...(V14 && { levels: [] }),
  };

  get isDoor() {
    return this.door > 0;
  }
  get isOpen() {
    return this.isDoor && this.ds === 1;
  }
}

export const LIGHT_DATA = {
  negative: false,
  priority: 0,
  angle: 360,
  bright: 0,
  dim: 0,
  darkness: { min: 0, max: 1 },
};

export class AmbientLightDocument extends Levelled {
  static documentName = "AmbientLight";
  static schema = {
    x: 0,
    y: 0,
    elevation: 0,
    rotation: 0,
    walls: true,
    vision: false,
    hidden: false,
    config: LIGHT_DATA,
    ...(V14 && { levels: [] }),
  };
}

export class RegionBehavior extends Document {
  static documentName = "RegionBehavior";
  static schema = { name: "", type: "", system: {}, disabled: false, _stats: {} };

  get region() {
    return this.parent;
  }
  get scene() {
    return this.parent.parent;
  }
  get active() {
    return !this.disabled && !(V14 && this.region.hidden);
  }

  prepareData() {
    const { system } = this;
    if (this.type === "modifyMovementCost") system.difficulties = { walk: 1, fly: 1, ...system.difficulties };
    if (this.type !== "dnd5e.difficultTerrain") return;
    system.magical ??= false;
    for (const key of ["types", "ignoredDispositions"]) system[key] = new Set(system[key]);
  }
}

function outline({ type, x, y, width, height, rotation, ...shape }) {
  if (type === "polygon") return shape.points;
  if (rotation) unmodelled("rotated region shapes");
  if (type === "rectangle") return [x, y, x + width, y, x + width, y + height, x, y + height];
  if (!["circle", "ellipse"].includes(type)) unmodelled(`the region shape ${type}`);
  return Array.from({ length: OUTLINE_POINTS }, (_, n) => (2 * Math.PI * n) / OUTLINE_POINTS).flatMap(
    (angle) => [
      x + (shape.radius ?? shape.radiusX) * Math.cos(angle),
      y + (shape.radius ?? shape.radiusY) * Math.sin(angle),
    ],
  );
}

export class Polygon {
  constructor(points) {
    this.points = points;
  }

  get #edges() {
    const p = this.points;
    const edge = (_, n) => [0, 1, 2, 3].map((k) => p[(2 * n + k) % p.length]);
    return Array.from({ length: p.length / 2 }, edge);
  }

  get isPositive() {
    return this.#edges.reduce((area, [ax, ay, bx, by]) => area + ax * by - bx * ay, 0) > 0;
  }

  contains(x, y) {
    const crosses = ([ax, ay, bx, by]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
    return this.#edges.filter(crosses).length % 2 === 1;
  }

  reverseOrientation() {
    this.points = this.#edges.reverse().flatMap(([x, y]) => [x, y]);
    return this;
  }
}

export class RegionDocument extends Levelled {
  static documentName = "Region";
  static embedded = { RegionBehavior: "behaviors" };
  static schema = {
    name: null,
    color: "#8a6d3b",
    shapes: [],
    elevation: { bottom: null, top: null, ...(V14 && { topInclusive: false }) },
    visibility: 0,
    locked: false,
    ...(V14 && { levels: [], hidden: false }),
  };

  get sheet() {
    return new foundry.applications.sheets.RegionConfig({ document: this });
  }

  prepareData() {
    this.elevation.bottom ??= -Infinity;
    this.elevation.top ??= Infinity;
  }

  /** Holes wind the other way. Foundry also merges shapes that overlap, and this does not. */
  get polygons() {
    return this.shapes.map((shape) => {
      const polygon = new Polygon(outline(shape));
      return polygon.isPositive === Boolean(shape.hole) ? polygon.reverseOrientation() : polygon;
    });
  }

  testPoint({ x, y, elevation }) {
    const inside = this.polygons.findLast((polygon) => polygon.contains(x, y))?.isPositive ?? false;
    return inside && elevation >= this.elevation.bottom && elevation <= this.elevation.top;
  }
}

export class Scene extends Document {
  static documentName = "Scene";
  static embedded = {
    Token: "tokens",
    Wall: "walls",
    Region: "regions",
    AmbientLight: "lights",
    ...(V14 && { Level: "levels" }),
  };
  static absent = ["levels", "initialLevel"];
  static schema = {
    name: null,
    active: false,
    navigation: true,
    width: 4000,
    height: 3000,
    padding: 0.25,
    tokenVision: true,
    environment: { darknessLevel: 0, globalLight: { enabled: false, darkness: { min: 0, max: 1 } } },
    grid: { type: 1, size: 100, distance: 5, units: "ft" },
    folder: null,
    ownership: { default: 0 },
    _stats: {},
  };

  static migrate(source) {
    if (V14 && !source.levels?.length) source.levels = [{ _id: DEFAULT_LEVEL }];
  }

  get isView() {
    return canvas.scene === this;
  }
  get sheet() {
    return new foundry.applications.sheets.SceneConfig({ document: this });
  }

  prepareData() {
    this.grid = makeGrid(this._source.grid);
    if (V14) this.initialLevel = this.levels.contents[0];
    const { size, sizeX, sizeY, distance, isHexagonal } = this.grid;
    const pad = (length, step) => Math.ceil((this.padding * length) / step) * step;
    // Hex padding is a whole number of pairs of lines, so that the map starts on the same parity.
    const sceneX = pad(this.width, isHexagonal && this.grid.columns ? sizeX * 1.5 : size);
    const sceneY = pad(this.height, isHexagonal && !this.grid.columns ? sizeY * 1.5 : size);
    const [width, height] = [this.width + 2 * sceneX, this.height + 2 * sceneY];
    this.dimensions = {
      width,
      height,
      size,
      distance,
      sceneX,
      sceneY,
      sceneWidth: this.width,
      sceneHeight: this.height,
      distancePixels: size / distance,
      units: this.grid.units,
      rows: Math.ceil(height / (sizeY > size ? sizeY * 0.75 : size)),
      columns: Math.ceil(width / (sizeX > size ? sizeX * 0.75 : size)),
      rect: { x: 0, y: 0, width, height },
      sceneRect: { x: sceneX, y: sceneY, width: this.width, height: this.height },
    };
  }

  async view({ level } = {}) {
    await canvas.draw(this, level);
    return this;
  }

  async activate() {
    const others = game.scenes.filter((scene) => scene.active && scene !== this);
    await Scene.updateDocuments(others.map((scene) => ({ _id: scene.id, active: false })));
    return this.update({ active: true });
  }

  async _preCreate(data) {
    if (!("active" in data) && !game.scenes.active) this.updateSource({ active: true });
  }

  _onCreate() {
    if (this.active) this.view();
  }
  _onUpdate(changed) {
    if (changed.active) this.view();
  }
  _onDelete() {
    if (this.isView) canvas.draw(null);
  }
}

export class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }
  get viewed() {
    return canvas.scene ?? undefined;
  }
  get current() {
    return this.viewed ?? this.active;
  }
}

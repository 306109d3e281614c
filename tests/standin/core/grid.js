/** Square, hex and gridless geometry. Offsets are `{i: row, j: column}`. */
import { Strict } from "./strict.js";

const HEX_LENGTH = 2 / Math.sqrt(3);
const AROUND = [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => ({ i, j })));
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

class BaseGrid extends Strict {
  static absent = ["diagonals", "columns", "even", "getCube", "offsetToCube", "cubeToOffset"];

  constructor({ type, size, distance, units }) {
    super();
    Object.assign(this, { type, size, sizeX: size, sizeY: size, distance, units });
  }

  get isGridless() {
    return this.type === 0;
  }
  get isSquare() {
    return this.type === 1;
  }
  get isHexagonal() {
    return this.type > 1;
  }

  getOffset(at) {
    return "i" in at ? { i: at.i, j: at.j } : this._offsetAt(at);
  }

  getTopLeftPoint(at) {
    const { x, y } = this.getCenterPoint(at);
    return { x: x - this.sizeX / 2, y: y - this.sizeY / 2 };
  }

  getAdjacentOffsets(at) {
    const { i, j } = this.getOffset(at);
    return AROUND.map((step) => ({ i: i + step.i, j: j + step.j })).filter((to) =>
      this.testAdjacency(at, to),
    );
  }

  testAdjacency(a, b) {
    return this._steps(this.getOffset(a), this.getOffset(b)).spaces === 1;
  }

  measurePath(points) {
    const legs = points
      .slice(1)
      .map((to, index) => this._steps(this.getOffset(points[index]), this.getOffset(to)));
    const total = (key) => legs.reduce((sum, leg) => sum + leg[key], 0);
    const [spaces, diagonals] = [total("spaces"), total("diagonals")];
    const distance = (spaces + this._diagonalExtra(diagonals)) * this.distance;
    return { distance, cost: distance, spaces, diagonals };
  }

  _diagonalExtra() {
    return 0;
  }
}

class GridlessGrid extends BaseGrid {
  _offsetAt({ x, y }) {
    return { i: Math.floor(y), j: Math.floor(x) };
  }
  getCenterPoint(at) {
    return "i" in at ? { x: at.j, y: at.i } : { x: at.x, y: at.y };
  }
  getTopLeftPoint(at) {
    return this.getCenterPoint(at);
  }
  testAdjacency() {
    return false;
  }

  measurePath(points) {
    const pixels = points.slice(1).reduce((sum, to, index) => sum + apart(points[index], to), 0);
    const distance = (pixels / this.size) * this.distance;
    return { distance, cost: distance, spaces: 0, diagonals: 0 };
  }
}

class SquareGrid extends BaseGrid {
  get diagonals() {
    return game.settings.get("core", "gridDiagonals");
  }
  _offsetAt({ x, y }) {
    return { i: Math.floor(y / this.size), j: Math.floor(x / this.size) };
  }

  getCenterPoint(at) {
    const { i, j } = this.getOffset(at);
    return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
  }

  _steps(a, b) {
    const [rows, columns] = [Math.abs(a.i - b.i), Math.abs(a.j - b.j)];
    if (this.diagonals === 6) return { spaces: rows + columns, diagonals: 0 };
    return { spaces: Math.max(rows, columns), diagonals: Math.min(rows, columns) };
  }

  _diagonalExtra(n) {
    return [0, n * (Math.SQRT2 - 1), n / 2, n, Math.floor(n / 2), Math.ceil(n / 2), 0][this.diagonals];
  }
}

class HexagonalGrid extends BaseGrid {
  constructor(config) {
    super(config);
    this.columns = this.type >= 4;
    this.even = this.type % 2 === 1;
    this[this.columns ? "sizeX" : "sizeY"] *= HEX_LENGTH;
  }

  getCenterPoint(at) {
    const { i, j } = this.getOffset(at);
    const [line, place] = this.columns ? [j, i] : [i, j];
    const across = (0.75 * line + 0.5) * this.size * HEX_LENGTH;
    const along = (place + (this.even === Boolean(line & 1) ? 0 : 0.5)) * this.size;
    return this.columns ? { x: across, y: along } : { x: along, y: across };
  }

  _offsetAt(point) {
    if ("q" in point) return this.cubeToOffset(point);
    const i = Math.floor(point.y / (this.sizeY * (this.columns ? 1 : 0.75)));
    const j = Math.floor(point.x / (this.sizeX * (this.columns ? 0.75 : 1)));
    const away = (offset) => apart(this.getCenterPoint(offset), point);
    return AROUND.map((step) => ({ i: i + step.i, j: j + step.j })).sort((a, b) => away(a) - away(b))[0];
  }

  #shift(line) {
    return (line + (this.even ? 1 : -1) * (line & 1)) / 2;
  }
  getCube(at) {
    return this.offsetToCube(this.getOffset(at));
  }

  offsetToCube({ i, j }) {
    const [q, r] = this.columns ? [j, i - this.#shift(j)] : [j - this.#shift(i), i];
    return { q, r, s: 0 - q - r };
  }

  cubeToOffset({ q, r }) {
    return this.columns ? { i: r + this.#shift(q), j: q } : { i: r, j: q + this.#shift(r) };
  }

  _steps(a, b) {
    const [from, to] = [this.offsetToCube(a), this.offsetToCube(b)];
    return {
      spaces: Math.max(...["q", "r", "s"].map((axis) => Math.abs(from[axis] - to[axis]))),
      diagonals: 0,
    };
  }
}

export const gridClasses = { BaseGrid, GridlessGrid, SquareGrid, HexagonalGrid };
export const makeGrid = (config) => new ([GridlessGrid, SquareGrid][config.type] ?? HexagonalGrid)(config);

/** As much of PIXI 7 as routes and badges need, drawn as SVG. */
import { Strict, strict } from "../core/strict.js";
import { Polygon } from "../documents/scene.js";
import { svg } from "./dom.js";

const css = (color) => (typeof color === "number" ? `#${color.toString(16).padStart(6, "0")}` : color);

export class Container extends Strict {
  node = svg("g");
  children = [];
  parent = null;
  destroyed = false;
  position = strict("position", {
    set: (x, y) => this.node.setAttribute("transform", `translate(${x},${y})`),
  });

  addChild(child) {
    this.children.push(Object.assign(child, { parent: this }));
    this.node.append(child.node);
    return child;
  }

  removeChild(child) {
    this.children = this.children.filter((other) => other !== child);
    Object.assign(child, { parent: null }).node.remove();
    return child;
  }

  destroy({ children = false } = {}) {
    if (this.destroyed) throw new TypeError("This display object is already destroyed");
    if (children) this.children.forEach((child) => child.destroy({ children }));
    this.parent?.removeChild(this);
    this.destroyed = true;
  }
}

class Graphics extends Container {
  #line = {};
  #fill = { fill: "none" };
  #pen = [0, 0];

  #draw(tag, attributes) {
    if (this.destroyed) throw new TypeError("This display object is already destroyed");
    this.node.append(svg(tag, { ...this.#line, ...this.#fill, ...attributes, "stroke-linecap": "round" }));
    return this;
  }

  lineStyle(first = 0, ...rest) {
    const given = typeof first === "object" ? first : { width: first, color: rest[0], alpha: rest[1] };
    const { width = 0, color = 0, alpha = 1 } = given;
    this.#line = { "stroke-width": width, stroke: css(color), "stroke-opacity": alpha };
    return this;
  }

  beginFill(color = 0, alpha = 1) {
    this.#fill = { fill: css(color), "fill-opacity": alpha };
    return this;
  }

  endFill() {
    this.#fill = { fill: "none" };
    return this;
  }

  moveTo(x, y) {
    this.#pen = [x, y];
    return this;
  }

  lineTo(x, y) {
    return this.#draw("line", { x1: this.#pen[0], y1: this.#pen[1], x2: x, y2: y }).moveTo(x, y);
  }
  drawCircle(cx, cy, r) {
    return this.#draw("circle", { cx, cy, r });
  }
  drawRect(x, y, width, height) {
    return this.#draw("rect", { x, y, width, height });
  }
  drawRoundedRect(x, y, width, height, rx) {
    return this.#draw("rect", { x, y, width, height, rx });
  }
  drawPolygon(points) {
    return this.#draw("polygon", { points: points.points ?? points });
  }

  clear() {
    this.node.replaceChildren();
    return this.endFill().lineStyle();
  }
}

/** Foundry's `PIXI.Text`. Its position is its top left corner. */
export class PreciseText extends Container {
  static getTextStyle(options) {
    return { fontSize: 36, fill: 0xffffff, ...options };
  }

  constructor(text, { fontSize, fill }) {
    super();
    const font = `${fontSize}px ${getComputedStyle(document.body).fontFamily}`;
    const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
    Object.assign(this, { text, width: ruler.measureText(text).width, height: fontSize * 1.2 });
    const style = `font: ${font}; fill: ${css(fill)}`;
    this.node.append(svg("text", { x: this.width / 2, y: fontSize * 0.95, style }, text));
  }
}

export const PIXI = strict("PIXI", { Container, Graphics, Polygon });

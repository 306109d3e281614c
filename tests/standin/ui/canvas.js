/** The canvas: which scene this client views, and the mouse on its map. */
import { Hooks } from "../core/hooks.js";
import { send } from "../core/link.js";
import { Strict, strict } from "../core/strict.js";
import { V14 } from "../core/target.js";
import { svg } from "./dom.js";
import { drawGround, drawToken } from "./map.js";
import { Container } from "./pixi.js";
import { TokenHUD, TokenLayer } from "./placeables.js";

export class Canvas extends Strict {
  static absent = ["level"];
  scene = null;
  tokens = new TokenLayer();
  controls = new Container();
  interface = strict("canvas.interface", { createScrollingText: (...given) => this.#scroll(...given) });
  hud = strict("canvas.hud", { token: new TokenHUD() });
  #board = document.getElementById("board");
  app = strict("canvas.app", { view: this.#board });
  #ground = svg("g");
  #figures = svg("g");
  #floating = svg("g", { id: "scrolling-text" });
  #placing = [];
  #pressed = null;
  #hovered = null;

  constructor() {
    super();
    this.controls.node.id = "controls-layer";
    this.#board.append(this.#ground, this.#figures, this.controls.node, this.#floating);
    this.#board.onpointerdown = (event) => this.#press(event);
    this.#board.onpointerup = (event) => this.#drop(event);
    this.#board.onpointermove = (event) => this.#hover(this.#tokenAt(event));
    this.#board.ondblclick = (event) => this.#openSheet(this.#tokenAt(event));
    this.#board.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get ready() {
    return this.scene !== null;
  }
  get grid() {
    return this.scene?.grid ?? null;
  }
  get dimensions() {
    return this.scene?.dimensions ?? null;
  }

  /** Drawing a scene destroys what was added to the tokens. The controls layer is not known to be emptied. */
  async draw(scene, level) {
    if (this.scene) Hooks.callAll("canvasTearDown", this);
    if (V14) this.stopPlacing();
    this.tokens.releaseAll();
    game.user.targets.clear();
    for (const token of this.tokens.placeables)
      token.children.forEach((child) => child.destroy({ children: true }));
    this.hud.token.close();
    this.scene = scene;
    if (V14) this.level = scene && (scene.levels.get(level) ?? scene.initialLevel);
    const activity = { viewedScene: scene?.id ?? null, ...(V14 && { viewedLevel: this.level?.id ?? null }) };
    Object.assign(game.user, activity);
    send("activity", { activity });
    this.refresh(true);
    ui.combat.render();
    if (scene) Hooks.callAll("canvasReady", this);
  }

  refresh(groundToo = false) {
    if (groundToo) this.#ground.replaceChildren(...(this.scene ? drawGround(this.scene) : []));
    if (groundToo && this.scene)
      this.#board.setAttribute("viewBox", Object.values(this.dimensions.sceneRect).join(" "));
    this.#figures.replaceChildren(...this.#stacked().map(drawToken));
    for (const token of this.tokens.placeables) Hooks.callAll("refreshToken", token, {});
  }

  async #scroll({ x, y }, content, { duration = 2000, fontSize, fill }) {
    const style = `font-size: ${fontSize}px; fill: #${fill.toString(16).padStart(6, "0")}`;
    const text = this.#floating.appendChild(svg("text", { class: "name", x, y, style }, content));
    await text.animate({ translate: ["0 0", `0 ${-4 * fontSize}px`] }, duration).finished;
    text.remove();
  }

  /** The visible tokens, lowest first: by elevation, then `sort`, then age. */
  #stacked() {
    const order = ({ document: a }, { document: b }) => a.elevation - b.elevation || a.sort - b.sort;
    return this.tokens.placeables.filter((token) => token.visible).sort(order);
  }

  clientCoordinatesFromCanvas({ x, y }) {
    const point = new DOMPoint(x, y).matrixTransform(this.#board.getScreenCTM());
    return { x: point.x, y: point.y };
  }

  canvasCoordinatesFromClient({ x, y }) {
    const point = this.#pointOf({ clientX: x, clientY: y });
    return { x: point.x, y: point.y };
  }

  /** Resolves to the point of the next left click, or to null on a right click. All who wait hear it. */
  nextClick() {
    this.#board.classList.add("placing");
    return new Promise((resolve) => this.#placing.push(resolve));
  }

  stopPlacing(point = null) {
    this.#board.classList.remove("placing");
    for (const resolve of this.#placing.splice(0)) resolve(point);
  }

  #pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#board.getScreenCTM().inverse());
  }

  #tokenAt(event) {
    const { x, y } = this.#pointOf(event);
    const under = (token) => x >= token.x && x < token.x + token.w && y >= token.y && y < token.y + token.h;
    return this.#stacked().findLast(under) ?? null;
  }

  #openSheet(token) {
    if (token?.isOwner) token.actor?.sheet.render({ force: true });
  }

  #hover(token) {
    if (token === this.#hovered) return;
    if (this.#hovered) Hooks.callAll("hoverToken", this.#hovered, false);
    this.#hovered = token;
    if (token) Hooks.callAll("hoverToken", token, true);
  }

  #press(event) {
    const [point, token] = [this.#pointOf(event), this.#tokenAt(event)];
    const door = this.scene?.walls.get(event.target.dataset.wallId);
    this.hud.token.close();
    if (this.#board.classList.contains("placing")) {
      this.stopPlacing(event.button === 0 ? point : null);
    } else if (door) {
      if (door.ds < 2) door.update({ ds: 1 - door.ds });
    } else if (!token?.control()) this.tokens.releaseAll();
    else if (event.button === 2) this.hud.token.bind(token);
    else this.#pressed = { token: token.document, point };
  }

  #drop(event) {
    if (!this.#pressed) return;
    const [{ token, point }, end] = [this.#pressed, this.#pointOf(event)];
    this.#pressed = null;
    const { x, y } = token.getSnappedPosition({ x: token.x + end.x - point.x, y: token.y + end.y - point.y });
    if (Math.hypot(end.x - point.x, end.y - point.y) < this.grid.size / 4) return;
    if (game.paused && !game.user.isGM) ui.notifications.warn("The game is paused.");
    else token.move({ x, y, snapped: true, explicit: true, checkpoint: true }, { method: "dragging" });
  }
}

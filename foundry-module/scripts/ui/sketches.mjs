/** Draws routes on the canvas: those of open questions, and the forecast that the user points at. */

import { findToken, panelView, questions, subscribe } from "../client/index.mjs";

const ROUTE_COLOUR = 0xff9829;
const EDGE_COLOUR = 0x000000;

/** Line widths, as shares of a grid space. A dark edge keeps a line visible on any map. */
const EDGE_WIDTH = 0.1;
const LINE_WIDTH = 0.05;

/** @type {Map<string, PIXI.Graphics>} */
const drawings = new Map();
let drawn = "";

/** @type {string | null} */
let forecastKey = null;

/** @param {string | null} key  The creature whose forecast to show, or null for none. */
export function showForecast(key) {
  forecastKey = key;
  redraw();
}

function sketchesInView() {
  const forecast = panelView().creatures.find(({ key }) => key === forecastKey)?.forecast;
  const asked = questions().map(({ body }) => (body.type === "choose" ? body.sketch : null));
  return [forecast?.prey?.sketch, ...asked].flatMap((sketch) =>
    sketch && canvas.ready && sketch.scene === canvas.scene?.id ? [sketch] : [],
  );
}

function redraw() {
  const sketches = sketchesInView();
  const wanted = JSON.stringify(sketches);
  if (wanted === drawn) return;
  drawn = wanted;
  const grid = sketches.length > 0 && canvas.scene?.grid;
  if (!grid) return drawOnMap("sketches");
  drawOnMap("sketches", (graphics) => {
    for (const { route, target } of sketches) {
      traceRoute(graphics, route, grid);
      const token = findToken(target);
      if (token) ringRound(graphics, token);
    }
  });
}

/**
 * Replaces the drawing of this name, or with no `paint`, removes it.
 * @param {string} name
 * @param {((graphics: PIXI.Graphics) => unknown) | false} [paint]  Called for the dark edge, then the line.
 * @param {number} [colour]
 */
export function drawOnMap(name, paint, colour = ROUTE_COLOUR) {
  const old = drawings.get(name);
  if (old && !old.destroyed) old.destroy();
  drawings.delete(name);
  const size = canvas.scene?.grid.size;
  if (!paint || !size) return;
  const graphics = new PIXI.Graphics();
  drawings.set(name, graphics);
  canvas.controls?.addChild(graphics);
  paint(graphics.lineStyle(EDGE_WIDTH * size, EDGE_COLOUR));
  paint(graphics.lineStyle(LINE_WIDTH * size, colour));
}

/**
 * @param {{x: number, y: number, width: number, height: number}} place
 * @param {foundry.grid.BaseGrid} grid
 */
function centreOf({ x, y, width, height }, grid) {
  return [x + (width * grid.sizeX) / 2, y + (height * grid.sizeY) / 2];
}

/**
 * With a small ring where it ends.
 * @param {PIXI.Graphics} graphics
 * @param {Wire.Place[]} route
 * @param {foundry.grid.BaseGrid} grid
 */
export function traceRoute(graphics, route, grid) {
  route.forEach((place, index) => {
    const [x, y] = centreOf(place, grid);
    if (index === 0) graphics.moveTo(x, y);
    else graphics.lineTo(x, y);
    if (index === route.length - 1) graphics.drawCircle(x, y, grid.size / 8);
  });
}

/**
 * @param {PIXI.Graphics} graphics
 * @param {TokenDocument} token
 * @param {number} [scale]
 */
export function ringRound(graphics, { _source: place, parent }, scale = 1) {
  if (!parent) return;
  const [x, y] = centreOf(place, parent.grid);
  graphics.drawCircle(x, y, (scale * Math.max(place.width, place.height) * parent.grid.size) / 2);
}

export function registerSketches() {
  subscribe(redraw);
  Hooks.on("canvasTearDown", () => [...drawings.keys()].forEach((name) => drawOnMap(name)));
  Hooks.on("canvasReady", () => {
    drawn = "";
    redraw();
  });
}

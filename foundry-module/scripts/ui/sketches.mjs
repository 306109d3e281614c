/** Draws routes on the canvas: those of open questions, and the forecast that the user points at. */

import { findToken, panelView, questions, subscribe } from "../client/index.mjs";

const ROUTE_COLOUR = 0xff9829;
const EDGE_COLOUR = 0x000000;

/** Line widths, as shares of a grid space. A dark edge keeps the route visible on any map. */
const STROKES = [
  { width: 0.1, colour: EDGE_COLOUR },
  { width: 0.05, colour: ROUTE_COLOUR },
];

/** @type {PIXI.Graphics | null} */
let drawing = null;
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
  // Leaving a scene destroys what was drawn on it.
  if (drawing && !drawing.destroyed) drawing.destroy();
  drawing = null;
  const grid = canvas.scene?.grid;
  if (!sketches.length || !grid) return;
  drawing = new PIXI.Graphics();
  canvas.controls?.addChild(drawing);
  for (const { width, colour } of STROKES) {
    drawing.lineStyle(width * grid.size, colour);
    for (const sketch of sketches) trace(drawing, sketch, grid);
  }
}

/**
 * The route, a small ring where it ends, and a large one around its target.
 * @param {PIXI.Graphics} graphics
 * @param {Wire.Sketch} sketch
 * @param {foundry.grid.BaseGrid} grid
 */
function trace(graphics, { route, target }, grid) {
  /** @param {{x: number, y: number, width: number, height: number}} place */
  const centre = ({ x, y, width, height }) => [x + (width * grid.sizeX) / 2, y + (height * grid.sizeY) / 2];
  route.map(centre).forEach(([x, y], index) => {
    if (index === 0) graphics.moveTo(x, y);
    else graphics.lineTo(x, y);
    if (index === route.length - 1) graphics.drawCircle(x, y, grid.size / 8);
  });
  const token = findToken(target);
  if (!token) return;
  const [x, y] = centre(token._source);
  graphics.drawCircle(x, y, (Math.max(token._source.width, token._source.height) * grid.size) / 2);
}

export function registerSketches() {
  subscribe(redraw);
  Hooks.on("canvasReady", () => {
    drawn = "";
    redraw();
  });
}

/** The map's part in a command: pointing at it by mouse or arrow keys, and drawing the rehearsal on it. */

import { findToken, isCreature, uuidOf } from "../client/index.mjs";
import { placeOf } from "../foundry/places.mjs";
import { mapPointOf, tokenAt } from "./creature-choice.mjs";
import { drawOnMap, ringRound, traceRoute } from "./sketches.mjs";

/** @typedef {{x: number, y: number}} Point */

const RANGE_COLOUR = 0x8ecbff;
const AREA_COLOUR = 0xff5a3c;
/** It is painted twice, as every drawing is. */
const AREA_ALPHA = 0.18;

/** Pixels: the window, and what Foundry has at the edges of the screen. */
const LAYOUT = { width: 300, height: 430, margin: 10, controls: 100, sidebar: 350, hotbar: 90 };

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Follows the mouse over the map, and keeps the left clicks that `press` takes from Foundry. The right button
 * still pans.
 * @param {(point: Point | null) => void} hover
 * @param {(point: Point) => boolean} press
 * @returns {() => void}  Stops.
 */
export function watchMap(hover, press) {
  const watch = new AbortController();
  const options = { capture: true, signal: watch.signal };
  /** @type {(event: PointerEvent) => void} */
  const onPress = (event) => {
    const point = event.button === 0 && mapPointOf(event);
    if (point && press(point)) event.stopImmediatePropagation();
  };
  let wasOnMap = false;
  /** @type {(event: PointerEvent) => void} */
  const onMove = (event) => {
    const point = mapPointOf(event);
    if (point || wasOnMap) hover(point);
    wasOnMap = Boolean(point);
  };
  addEventListener("pointerdown", onPress, options);
  addEventListener("pointermove", onMove, options);
  return () => watch.abort();
}

/**
 * @param {Point} point
 * @param {string[]} [among]  Actors' UUIDs.
 */
export function creatureAt(point, among) {
  return tokenAt(point, ({ actor }) => actor && (among?.includes(uuidOf(actor)) ?? isCreature(actor)));
}

/**
 * The corner of the screen in which the window hides least of the fight around a token.
 * @param {TokenDocument | undefined} token
 */
export function clearOf(token) {
  const { width, height, margin, controls, sidebar, hotbar } = LAYOUT;
  const corners = [margin, Math.max(margin, innerHeight - hotbar - height)].flatMap((top) =>
    [innerWidth - sidebar - width, controls].map((left) => ({ width, top, left })),
  );
  const own = token?.object;
  if (!own) return corners[0];
  const tokens = (canvas.tokens?.placeables ?? []).filter(({ isVisible }) => isVisible);
  /** @param {{top: number, left: number}} corner */
  const hides = ({ top, left }) =>
    tokens.reduce((sum, { center, w }) => {
      const { x, y } = canvas.clientCoordinatesFromCanvas(center);
      const isUnder = Math.abs(x - left - width / 2) < width * 0.6 && y > top && y < top + height;
      return isUnder ? sum + 1 / (w + Math.hypot(center.x - own.center.x, center.y - own.center.y)) : sum;
    }, 0);
  return corners.sort((a, b) => hides(a) - hides(b))[0];
}

/**
 * Where the token would stand with its middle at the point.
 * @param {TokenDocument} token
 * @param {Point} point
 */
export function standingAt(token, { x, y }) {
  const { width, height } = token.getSize();
  const spot = token.getSnappedPosition({ x: x - width / 2, y: y - height / 2 });
  return placeOf(token, { x: Math.round(spot.x), y: Math.round(spot.y) });
}

/**
 * The one space at the point. With no grid it moves in small steps, so that a trembling hand keeps its aim.
 * @param {Scene} scene
 * @param {Point} point
 * @returns {Send.Place}
 */
export function spaceAt({ grid }, point) {
  /** @param {number} pixels */
  const stepped = (pixels) => (Math.round((4 * pixels) / grid.size) * grid.size) / 4;
  const steady = { x: stepped(point.x), y: stepped(point.y) };
  const { x, y } = grid.isGridless ? steady : grid.getCenterPoint(point);
  return { x: Math.round(x - grid.sizeX / 2), y: Math.round(y - grid.sizeY / 2) };
}

/**
 * The point one space on in an arrow key's direction, or null for any other key.
 * @param {Scene} scene
 * @param {Point} point
 * @param {string} key
 */
export function stepFrom({ grid }, { x, y }, key) {
  if (!Object.hasOwn(ARROWS, key)) return null;
  // Rows of hexes overlap, so along their longer side they lie closer than their size.
  const [across, down] = [grid.sizeX, grid.sizeY].map((size) => (size > grid.size ? size * 0.75 : size));
  return { x: x + ARROWS[key][0] * across, y: y + ARROWS[key][1] * down };
}

/**
 * @param {Wire.Diagram | null | undefined} diagram
 * @param {Send.Place | null} [pointed]  The space that is pointed at, which shows even if it is refused.
 */
export function drawCommand(diagram, pointed) {
  const grid = diagram && diagram.scene === canvas.scene?.id && canvas.scene.grid;
  if (!grid) return void ["area", "range", "command"].forEach((name) => drawOnMap(name));
  const { area, range, route, affected } = diagram;
  drawOnMap("area", (graphics) => {
    graphics.lineStyle(0).beginFill(AREA_COLOUR, AREA_ALPHA);
    for (const polygon of area) graphics.drawPolygon(polygon);
    graphics.endFill();
  });
  drawOnMap("range", range.length > 0 && ((graphics) => graphics.drawPolygon(range)), RANGE_COLOUR);
  drawOnMap("command", (graphics) => {
    traceRoute(graphics, route, grid);
    for (const token of affected.map(findToken)) if (token?.object?.isVisible) ringRound(graphics, token);
    if (!pointed) return;
    const { x, y, width = 1, height = 1 } = pointed;
    graphics.drawRect(x, y, width * grid.sizeX, height * grid.sizeY);
  });
}

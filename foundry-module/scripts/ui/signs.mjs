/** What the map shows of our creatures: Ferocity that floats up, a rampage and its route, a summon's time. */

import { entryOf, ferocityOf, findToken, say, subscribe, text, uuidOf } from "../client/index.mjs";
import { currentView } from "../client/state.mjs";

const RAGE = 0xe0341f;
const EMBER = 0xffb347;
const SLATE = 0x1d2b45;
const WHITE = 0xffffff;
const BLACK = 0x000000;
const SPIKES = 14;

/** A rampage is over in a moment, so its marks stay for those who were reading the chat. */
const LINGER_MS = 6000;

/** @typedef {foundry.canvas.placeables.Token} Token */
/** @typedef {{x: number, y: number} | null} Step  Null where this user could not see the token. */

/**
 * By token UUID. `ends` is the timer of one that is over.
 * @type {Map<string, {seen: Step[], route?: PIXI.Graphics, ends?: number}>}
 */
const rampages = new Map();

/**
 * By token UUID. As a child of its token, a badge moves with it and is hidden with it.
 * @type {Map<string, {drawn: string, badge: PIXI.Container}>}
 */
const badges = new Map();

/** @type {Map<string, number>} */
const ferocities = new Map();

const signs = () => currentView().signs ?? [];

/** @param {PIXI.DisplayObject | null | undefined} drawing  Leaving a scene may have destroyed it. */
function erase(drawing) {
  if (drawing && !drawing.destroyed) drawing.destroy({ children: true });
}

/**
 * A ring of spikes, which tells a rampage by its shape as well as its colour.
 * @param {Token} token
 */
function spikes({ w, h }) {
  const points = Array.from({ length: 2 * SPIKES }, (_, index) => {
    const [angle, reach] = [(index * Math.PI) / SPIKES, index % 2 ? 0.5 : 0.63];
    return [w * (0.5 + reach * Math.sin(angle)), h * (0.5 - reach * Math.cos(angle))];
  }).flat();
  const size = canvas.grid?.size ?? 0;
  const edge = new PIXI.Graphics().lineStyle(size * 0.08, BLACK, 0.7).drawPolygon(points);
  return edge.lineStyle(size * 0.045, RAGE).drawPolygon(points);
}

/**
 * Words on a plate above the token.
 * @param {Token} token
 * @param {string} words
 * @param {number} colour
 */
function plate({ w }, words, colour) {
  const { PreciseText } = foundry.canvas.containers;
  const fontSize = (canvas.grid?.size ?? 0) * 0.22;
  const style = PreciseText.getTextStyle({ fontSize, fill: WHITE, strokeThickness: 0, dropShadow: false });
  const label = new PreciseText(words, style);
  const [width, height] = [label.width + fontSize, fontSize * 1.5];
  const top = -height - fontSize * 0.4;
  label.position.set((w - label.width) / 2, top + (height - label.height) / 2);
  const back = new PIXI.Graphics().lineStyle(fontSize / 12, WHITE, 0.8).beginFill(colour);
  return [back.drawRoundedRect((w - width) / 2, top, width, height, height / 2).endFill(), label];
}

/**
 * @param {string} uuid  A token's.
 * @param {Wire.Line | null} [mark]
 */
function drawBadge(uuid, mark) {
  const [token, before] = [findToken(uuid)?.object, badges.get(uuid)];
  const rampaging = rampages.has(uuid);
  const words = rampaging ? say("UI.Creature.rampaging") : mark && text(mark);
  const drawn = `${words} ${token?.w} ${token?.h}`;
  if (before?.drawn === drawn && before.badge.parent === token) return;
  erase(before?.badge);
  badges.delete(uuid);
  if (!token || !words) return;
  const badge = token.addChild(new PIXI.Container());
  if (rampaging) badge.addChild(spikes(token));
  for (const part of plate(token, words, rampaging ? RAGE : SLATE)) badge.addChild(part);
  badges.set(uuid, { drawn, badge });
}

/**
 * A route without its last stretch, which lies within `radius` of its `end`.
 * @param {Step[]} route
 * @param {{x: number, y: number}} end
 * @param {number} radius
 */
function shortened(route, end, radius) {
  /** @param {Step} step */
  const gap = (step) => (step ? Math.hypot(step.x - end.x, step.y - end.y) : Infinity);
  const kept = route.slice(0, route.findLastIndex((step) => gap(step) > radius) + 1);
  const last = kept.at(-1);
  if (!last) return kept;
  const share = radius / gap(last);
  return [...kept, { x: end.x + (last.x - end.x) * share, y: end.y + (last.y - end.y) * share }];
}

/**
 * Follows the token as this user sees it, so the route shows nothing that is hidden from them (G5).
 * @param {Token} token
 */
function extendRoute(token) {
  const rampage = rampages.get(token.document.uuid);
  if (!rampage) return;
  const here = token.visible ? { x: token.center.x, y: token.center.y } : null;
  const last = rampage.seen.at(-1);
  if (here?.x === last?.x && here?.y === last?.y) return;
  rampage.seen.push(here);
  if (!here || !last) return;
  erase(rampage.route);
  const [route, size] = [(rampage.route = new PIXI.Graphics()), canvas.grid?.size ?? 0];
  canvas.controls?.addChild(route);
  // The route lies above the tokens, so it stops short of this one's face.
  const points = shortened(rampage.seen, here, token.w * 0.6);
  for (const [share, color] of /** @type {const} */ ([[0.12, BLACK], [0.07, RAGE]])) {
    route.lineStyle(size * share, color);
    points.forEach((to, index) => to && route[points[index - 1] ? "lineTo" : "moveTo"](to.x, to.y));
  }
}

/** @param {string} uuid  A token's. */
function forgetRampage(uuid) {
  clearTimeout(rampages.get(uuid)?.ends);
  erase(rampages.get(uuid)?.route);
  rampages.delete(uuid);
}

/** The ledger tells of a rampage before the token moves, which the rules' next view may not. */
function followRampages() {
  const running = signs().filter(({ actor }) => actor && entryOf("rampaging", actor));
  for (const { token } of running) {
    if (rampages.get(token)?.ends) forgetRampage(token);
    if (!rampages.has(token)) rampages.set(token, { seen: [] });
    const shown = findToken(token)?.object;
    if (shown) extendRoute(shown);
  }
  for (const [uuid, rampage] of rampages) {
    if (running.some(({ token }) => token === uuid)) continue;
    rampage.ends ??= window.setTimeout(() => (forgetRampage(uuid), redraw()), LINGER_MS);
  }
}

function redraw() {
  followRampages();
  const marks = new Map(signs().map(({ token, mark }) => [token, mark]));
  for (const uuid of new Set([...marks.keys(), ...badges.keys()])) drawBadge(uuid, marks.get(uuid));
  for (const token of ferocities.keys()) if (!marks.has(token)) ferocities.delete(token);
  for (const uuid of marks.keys()) {
    const actor = findToken(uuid)?.actor;
    if (actor && !ferocities.has(uuid)) ferocities.set(uuid, ferocityOf(actor));
  }
}

/** @param {Actor} actor */
function floatChange(actor) {
  const uuid = signs().find((sign) => sign.actor === uuidOf(actor))?.token ?? "";
  const [token, value] = [findToken(uuid)?.object, ferocityOf(actor)];
  const change = value - (ferocities.get(uuid) ?? value);
  ferocities.set(uuid, value);
  // The reset that ends a rampage would only cover the bite's own number.
  if (!change || !token?.visible || (change < 0 && rampages.has(uuid))) return;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const words = say(change > 0 ? "UI.Meter.gained" : "UI.Meter.lost", { count: Math.abs(change) });
  const look = { fontSize: 28, fill: change > 0 ? EMBER : WHITE, stroke: BLACK, strokeThickness: 4 };
  void canvas.interface?.createScrollingText(token.center, words, {
    anchor: CONST.TEXT_ANCHOR_POINTS.TOP,
    ...look,
  });
}

export function registerSigns() {
  subscribe((topic) => topic !== "questions" && redraw());
  Hooks.on("updateActor", floatChange);
  Hooks.on("canvasTearDown", () => rampages.forEach(({ route }) => erase(route)));
  Hooks.on("refreshToken", (token) => {
    // A preview, as when the token is dragged, has the same UUID.
    if (token !== findToken(token.document.uuid)?.object) return;
    const { uuid } = token.document;
    extendRoute(token);
    drawBadge(uuid, signs().find((sign) => sign.token === uuid)?.mark);
  });
  redraw();
}

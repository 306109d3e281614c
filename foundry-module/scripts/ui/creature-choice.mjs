/** Ties whatever names a creature to its token: pointing at the one marks the other. */

import { findToken, tokenFor } from "../client/index.mjs";
import { drawOnMap, ringRound } from "./sketches.mjs";

/**
 * Props for an element that names a creature. The mouse or the focus on it marks the token.
 * @param {string | null | undefined} uuid  A token's or an actor's.
 * @param {{picks?: boolean}} [options]  With `picks`, a click on the token presses the element.
 */
export function standsFor(uuid, { picks = false } = {}) {
  return { "data-creature": uuid, "data-picks": picks };
}

/**
 * G5: only a token that this user can see.
 * @param {Element | null | undefined} element
 */
function tokenOf(element) {
  const uuid = element?.getAttribute("data-creature");
  const token = findToken(uuid) ?? (canvas.scene ? tokenFor(uuid, canvas.scene) : undefined);
  return token?.object?.isVisible ? token : undefined;
}

/**
 * Where on the map a mouse event is, or null if it is over something else.
 * @param {MouseEvent} event
 */
export function mapPointOf({ target, clientX: x, clientY: y }) {
  const board = /** @type {HTMLCanvasElement | undefined} */ (canvas.ready ? canvas.app?.view : undefined);
  return board?.contains(/** @type {Node} */ (target)) ? canvas.canvasCoordinatesFromClient({ x, y }) : null;
}

/**
 * The uppermost token there that this user can see.
 * @param {{x: number, y: number}} point
 * @param {(token: TokenDocument) => unknown} counts
 */
export function tokenAt({ x, y }, counts) {
  const under = (canvas.tokens?.placeables ?? []).filter(
    (it) => it.isVisible && x >= it.x && x < it.x + it.w && y >= it.y && y < it.y + it.h,
  );
  const tokens = under.map(({ document }) => document).filter(counts);
  return tokens.sort((a, b) => a.elevation - b.elevation || a.sort - b.sort).at(-1);
}

/** @type {TokenDocument | undefined} */
let marked;

/** @param {TokenDocument | undefined} token */
function mark(token) {
  if (token === marked) return;
  marked = token;
  drawOnMap("named", token && ((graphics) => ringRound(graphics, token, 1.15)));
}

/** @param {Event} event */
function markNamed({ type, target }) {
  const named = type !== "focusout" && target instanceof Element && target.closest("[data-creature]");
  mark(named ? tokenOf(named) : undefined);
}

/**
 * Foundry reports no click on a token that the user does not own, so the press is taken on its way there.
 * @param {PointerEvent} event
 */
function pickByToken(event) {
  const offered = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-picks]")]);
  const point = event.button === 0 && offered.length > 0 && mapPointOf(event);
  const token = point && tokenAt(point, (it) => offered.some((each) => tokenOf(each) === it));
  if (!token) return;
  event.stopImmediatePropagation();
  offered.findLast((each) => tokenOf(each) === token)?.click();
}

for (const type of ["pointerover", "focusin", "focusout"]) addEventListener(type, markNamed, true);
addEventListener("click", () => mark(undefined), true);
addEventListener("pointerdown", pickByToken, true);

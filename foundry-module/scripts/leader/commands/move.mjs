/** Walks tokens along the server's routes. */

import { until, within } from "../../core/waiting.mjs";
import { findToken, need } from "../../foundry/documents.mjs";
import { placeOf, positionAt } from "../../foundry/places.mjs";

/** A region can pause a move for good, and a hidden tab never finishes an animation. */
const MOVE_SECONDS = 12;
const ANIMATION_SECONDS = 4;
const PIXELS_OF_ROUNDING = 1.5;

/**
 * @param {Wire.Place} place
 * @param {Wire.Place} from
 * @param {Wire.Place} to
 */
function liesBetween(place, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((place.x - from.x) * dx + (place.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(from.x + share * dx - place.x, from.y + share * dy - place.y) <= PIXELS_OF_ROUNDING;
}

/**
 * @param {Wire.Place} place
 * @param {Wire.Place} goal
 */
function isAt(place, goal) {
  const sameLevel = !goal.level || goal.level === place.level;
  return liesBetween(place, goal, goal) && place.elevation === goal.elevation && sameLevel;
}

/**
 * The waypoints still to visit. A token that someone has moved off its route stays there, since nobody has
 * checked the way back for walls.
 * @param {Wire.Place} place
 * @param {Wire.Leg} leg
 * @param {boolean} jumps
 */
function remaining(place, { start, waypoints }, jumps) {
  const goal = waypoints.at(-1);
  if (!goal || isAt(place, goal)) return [];
  if (jumps) return [goal];
  const next = waypoints.findIndex((to, index) => liesBetween(place, waypoints[index - 1] ?? start, to));
  return next < 0 ? [] : waypoints.slice(isAt(place, waypoints[next]) ? next + 1 : next);
}

/** @param {TokenDocument} token */
function isUnderWay({ movement }) {
  return ["pending", "paused"].includes(movement.state) && movement.user === game.user;
}

/**
 * @param {TokenDocument} token
 * @param {Wire.Leg} leg
 * @param {Wire.Move["action"]} action
 */
async function walk(token, leg, action) {
  const route = remaining(placeOf(token), leg, action === "displace");
  if (!route.length) return;
  const waypoints = route.map((place) => ({ ...positionAt(place), action }));
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  const moving = token.move(waypoints, { constrainOptions, autoRotate: false, showRuler: false });
  // In v13 `move` resolves at the first checkpoint, and a region that listens for tokens adds one.
  const arriving = moving.then(() => until(MOVE_SECONDS, () => !isUnderWay(token)));
  await within(MOVE_SECONDS, arriving);
  if (isUnderWay(token)) token.stopMovement();
  const animation = /** @type {Animated | null} */ (token.object)?.movementAnimationPromise;
  if (animation && !document.hidden) await within(ANIMATION_SECONDS, animation);
}

/** @param {Wire.Move} command */
export async function move({ legs, action }) {
  const tokens = legs.map((leg) => need(findToken(leg.token), leg.token));
  await Promise.all(legs.map((leg, index) => walk(tokens[index], leg, action)));
}

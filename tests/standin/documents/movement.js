/** Token movement: straight lines, cut short by walls and creatures, but only on the viewed scene. */
import { Hooks } from "../core/hooks.js";
import { V14 } from "../core/target.js";
import { randomID } from "../core/utils.js";

const POSITION = ["x", "y", "elevation", "width", "height", ...(V14 ? ["level"] : [])];
const TELEPORTS = ["blink", "displace"];
const SIZES = ["tiny", "sm", "med", "lg", "huge", "grg"];

/** Tests may slow animations down, or stall them as a hidden tab does. */
export const animation = { millisecondsPerWaypoint: 25, stalled: false };

const positionOf = (data) =>
  Object.fromEntries(POSITION.filter((key) => key in data).map((k) => [k, data[k]]));
const side = (a, b, p) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function wallBetween(token, from, to) {
  return token.parent.walls.some((wall) => {
    if (!wall.move || wall.isOpen || (V14 && !wall.includedInLevel(token.level))) return false;
    const [a, b] = [
      { x: wall.c[0], y: wall.c[1] },
      { x: wall.c[2], y: wall.c[3] },
    ];
    const origin = side(a, b, from);
    if (!origin || wall.dir === (origin > 0 ? 1 : 2)) return false;
    return origin * side(a, b, to) <= 0 && side(from, to, a) * side(from, to, b) <= 0;
  });
}

const modern = () => game.settings.get("dnd5e", "rulesVersion") === "modern";

function isSolid({ actor }) {
  const passable = ["dead", "ethereal", ...(modern() ? ["incapacitated"] : [])];
  return Boolean(actor?.system.isCreature) && !passable.some((status) => actor.statuses.has(status));
}

function blocks(other, token, position) {
  if (!other.object || other.object.controlled || other.hidden || !isSolid(other)) return false;
  if ([token.disposition, -2].includes(other.disposition)) return false;
  const size = SIZES.indexOf(other.actor.system.details.type.swarm || other.actor.system.traits.size);
  if ((modern() && size === 0) || Math.abs(size - SIZES.indexOf(token.actor.system.traits.size)) > 1)
    return false;
  const layer = ({ elevation }) => Math.floor(elevation / token.parent.grid.distance);
  const taken = other.getOccupiedGridSpaceOffsets(other._source);
  const overlaps = ({ i, j }) => taken.some((space) => space.i === i && space.j === j);
  return (
    layer(other._source) === layer(position) && token.getOccupiedGridSpaceOffsets(position).some(overlaps)
  );
}

/** The positions along a straight line, about a space apart, ending with `to`. */
function stepsBetween(token, from, to) {
  const { grid } = token.parent;
  const spaces =
    grid.measurePath([token.getCenterPoint(from), token.getCenterPoint(to)]).distance / grid.distance;
  const count = TELEPORTS.includes(to.action) ? 1 : Math.max(1, Math.round(spaces));
  return Array.from({ length: count }, (_, n) => {
    const along = (key) => from[key] + ((to[key] - from[key]) * (n + 1)) / count;
    return n + 1 === count ? to : { ...to, ...token.getSnappedPosition({ x: along("x"), y: along("y") }) };
  });
}

/** The waypoints that can be reached, and whether something was in the way. */
function constrain(token, origin, waypoints, { ignoreWalls = false, ignoreTokens = false }) {
  if (!token.object) return [waypoints, false];
  const solid =
    !ignoreTokens && game.settings.get("dnd5e", "movementAutomation") === "full" && isSolid(token);
  const reached = [];
  for (const to of waypoints) {
    const from = reached.at(-1) ?? origin;
    const steps = stepsBetween(token, from, to);
    const walled = (step) => wallBetween(token, token.getCenterPoint(from), token.getCenterPoint(step));
    const checksWalls = !ignoreWalls && to.action !== "displace";
    const stop = steps.findIndex(
      (step, n) =>
        (checksWalls && walled(to) && (walled(step) || n === steps.length - 1)) ||
        (solid && token.parent.tokens.some((other) => other !== token && blocks(other, token, step))),
    );
    if (stop >= 0) return [stop ? [...reached, steps[stop - 1]] : reached, true];
    reached.push(to);
  }
  return [reached, false];
}

function section(token, from, waypoints) {
  const centres = [from, ...waypoints].map((point) => token.getCenterPoint(point));
  return { waypoints, ...token.parent.grid.measurePath(centres) };
}

function completed(token, given) {
  let last = { ...positionOf(token._source), action: token.movementAction };
  return given.map((waypoint) => {
    const defined = Object.entries(waypoint).filter(([, value]) => value !== undefined);
    last = { ...last, snapped: false, explicit: false, checkpoint: false, ...Object.fromEntries(defined) };
    return Object.assign(last, { x: Math.round(last.x), y: Math.round(last.y) });
  });
}

/** Foundry adds a checkpoint where a token enters a region that listens for it, such as a trap. */
function withCheckpoint(token, origin, waypoints) {
  const listening = token.parent.regions.filter(({ behaviors }) =>
    behaviors.some(({ active, system }) => active && system.events?.length),
  );
  const isInside = (position) =>
    listening.some((region) =>
      region.testPoint({ ...token.getCenterPoint(position), elevation: position.elevation }),
    );
  if (!listening.length || isInside(origin)) return waypoints;
  for (const [index, to] of waypoints.entries()) {
    const entry = stepsBetween(token, waypoints[index - 1] ?? origin, to).find(isInside);
    if (entry) return waypoints.toSpliced(index, Number(entry === to), { ...entry, checkpoint: true });
  }
  return waypoints;
}

function plan(
  token,
  { waypoints, method = "api", constrainOptions = {}, autoRotate = false, showRuler = false },
) {
  const origin = positionOf(token._source);
  const all = withCheckpoint(token, origin, completed(token, waypoints));
  const split = all.findIndex((waypoint) => waypoint.checkpoint) + 1 || all.length;
  const [passed, constrained] = constrain(token, origin, all.slice(0, split), constrainOptions);
  const destination = positionOf(passed.at(-1) ?? origin);
  return {
    id: randomID(),
    chain: [],
    origin,
    destination,
    constrained,
    method,
    constrainOptions,
    autoRotate,
    showRuler,
    passed: section(token, origin, passed),
    pending: section(token, destination, constrained ? [] : all.slice(split)),
  };
}

async function animate(token, { origin, passed }) {
  const show = ({ x, y, elevation }) => {
    Object.assign(token, (token._shown = { x, y, elevation }));
    canvas.refresh();
  };
  show(origin);
  for (const waypoint of passed.waypoints) {
    do await pause(animation.millisecondsPerWaypoint);
    while (animation.stalled);
    if (token.movement.passed !== passed) return;
    show(waypoint);
  }
  token._shown = null;
}

export const movementMethods = {
  /** In v13 this resolves at the first checkpoint; in v14, at the end of the path. */
  async move(waypoints, { method, constrainOptions, autoRotate, showRuler, ...options } = {}) {
    const request = { waypoints: [waypoints].flat(), method, constrainOptions, autoRotate, showRuler };
    const end = positionOf(completed(this, request.waypoints).at(-1));
    if (!(await this.update(end, { ...options, movement: { [this.id]: request } }))) return false;
    const { movement } = this;
    if (!movement.pending.waypoints.length) return !V14 || !movement.constrained;
    const rest = (async () => {
      await this.object?.movementAnimationPromise;
      await movement.resumed;
      if (this.movement !== movement || movement.state === "stopped") return false;
      return this.move(movement.pending.waypoints, {
        ...options,
        method,
        constrainOptions,
        autoRotate,
        showRuler,
      });
    })();
    return V14 ? rest : true;
  },

  /** As a region would: holds the rest of the path until the returned function is called. */
  pauseMovement() {
    if (this.movement.state !== "pending") return null;
    const { promise, resolve } = Promise.withResolvers();
    Object.assign(this.movement, { state: "paused", resumed: promise });
    return resolve;
  },

  stopMovement() {
    if (this.movement.state !== "completed") this.movement.state = "stopped";
    return this.movement.state === "stopped";
  },

  async _preUpdateOperation(changes, options) {
    const moved = POSITION.some((key) => key in changes && changes[key] !== this._source[key]);
    const request = options.movement?.[this.id];
    if (!request?.waypoints && !moved) return true;
    const movement = plan(this, { waypoints: [positionOf(changes)], ...request });
    const allowed = movement.passed.waypoints.length && Hooks.call("preMoveToken", this, movement, options);
    for (const key of POSITION) delete changes[key];
    if (!allowed) return true;
    Object.assign(changes, movement.destination);
    options._movement = { ...options._movement, [this.id]: movement };
    return true;
  },

  _onUpdate(_changed, options, userId) {
    const movement = options._movement?.[this.id];
    if (!movement) return;
    const state = movement.constrained
      ? "stopped"
      : ["completed", "pending"][+!!movement.pending.waypoints.length];
    this.movement = { ...movement, state, user: game.users.get(userId) };
    this._shown = null;
    Object.assign(this, positionOf(this._source));
    if (this.object && options.animate !== false)
      this.object.movementAnimationPromise = animate(this, movement);
  },

  _onUpdateOperation(options, userId) {
    const movement = options._movement?.[this.id];
    if (movement) Hooks.callAll("moveToken", this, movement, options, game.users.get(userId));
  },
};

/** Reads a scene from its documents, so that it works for one which nobody is viewing. */

import { difficultTerrain } from "../../dnd5e/system.mjs";
import { flagOf } from "../../foundry/documents.mjs";
import { levelsOf } from "./lights.mjs";

const SQUARE_GRID = 1;
/** The modes of *Adjust Darkness Level*, in the order of Foundry's numbers. */
const SHADES = /** @type {const} */ (["override", "brighten", "darken"]);

/** @param {number | null | undefined} value */
function finite(value) {
  return typeof value === "number" && Number.isFinite(value) ? value : null;
}

/**
 * All of a scene but its walls, regions and light.
 * @param {Scene} scene
 * @returns {Send.Scene}
 */
export function readHeader(scene) {
  const { grid, dimensions } = scene;
  const origin = grid.type > SQUARE_GRID ? grid.getCenterPoint({ i: 0, j: 0 }) : null;
  const diagonals = grid.type === SQUARE_GRID ? /** @type {foundry.grid.SquareGrid} */ (grid).diagonals : 0;
  const feet = flagOf(scene, "feetPerUnit");
  return {
    id: scene.id ?? "",
    width: dimensions.width,
    height: dimensions.height,
    picture: [dimensions.sceneX, dimensions.sceneY, dimensions.sceneWidth, dimensions.sceneHeight],
    name: scene.name,
    grid: /** @type {Send.Grid} */ ({
      type: grid.type,
      size: grid.size,
      distance: grid.distance,
      units: grid.units,
      diagonals,
      origin: origin && [origin.x, origin.y],
    }),
    feet_per_unit: typeof feet === "number" && feet > 0 ? feet : null,
  };
}

/** @param {WallDocument} wall */
export function readWall(wall) {
  const { id, c, move, sight, sound, light, dir, door, ds, threshold } = wall;
  return /** @type {Send.Wall} */ ({
    ...{ id, c, move, sight, sound, light, dir, door, ds },
    sight_threshold: finite(threshold.sight),
    sound_threshold: finite(threshold.sound),
    light_threshold: finite(threshold.light),
    levels: levelsOf(wall),
  });
}

/**
 * @param {Behavior[]} behaviors
 * @param {"walk" | "fly"} action
 * @returns {number | null}  Null if it cannot be crossed.
 */
function costOf(behaviors, action) {
  const factors = behaviors
    .filter((behavior) => behavior.type === "modifyMovementCost")
    .map(({ system }) => system.difficulties?.[action]);
  return factors.includes(null) ? null : finite(factors.reduce((cost, by) => Number(cost) * (by ?? 1), 1));
}

/**
 * The highest elevation inside a region. In v14 that is just under its top, unless it says otherwise.
 * @param {{bottom?: number | null, top?: number | null, topInclusive?: boolean}} elevation
 */
function topOf({ bottom, top, topInclusive }) {
  return finite(topInclusive === false && top !== bottom ? Number(top) - 0.001 : top);
}

/**
 * @param {RegionDocument} region
 * @returns {Send.Region}
 */
export function readRegion(region) {
  const enabled = region.behaviors.filter((behavior) => behavior.active);
  const behaviors = /** @type {Behavior[]} */ (/** @type {unknown} */ (enabled));
  return {
    id: region.id ?? "",
    rings: region.polygons.map((polygon) => polygon.points),
    bottom: finite(region.elevation.bottom),
    top: topOf(region.elevation),
    levels: levelsOf(region),
    ...difficultTerrain(behaviors),
    walk_cost: costOf(behaviors, "walk"),
    fly_cost: costOf(behaviors, "fly"),
    danger: flagOf(region, "danger") === true,
    water: flagOf(region, "water") === true,
    climb: flagOf(region, "climb") === true,
    shades: behaviors
      .filter((behavior) => behavior.type === "adjustDarknessLevel")
      .map(({ system }) => [SHADES[system.mode ?? 0], system.modifier ?? 0]),
  };
}

/** Keeps the server's copies of the scenes in play up to date, sending only what changed. */

import { readAmbience, readLights } from "./lights.mjs";
import { readHeader, readRegion, readWall } from "./scenes.mjs";

/**
 * By scene id: the header, ambience and lights as they were sent, and the ids of the walls and regions
 * changed since. Lights are compared, as a token's can come and go with no hook of its own.
 * @type {Map<string, {header: string, ambience: string, lights: Map<string, string>, changed: Set<string>}>}
 */
const sent = new Map();

export function forgetScenes() {
  sent.clear();
}

/** @param {WallDocument | RegionDocument | null} document */
export function markChanged(document) {
  if (document?.id) sent.get(document.parent?.id ?? "")?.changed.add(document.id);
}

/**
 * @param {Scene} scene
 * @returns {Send.TableMessage[]}
 */
function updatesOf(scene) {
  const header = readHeader(scene);
  const known = sent.get(header.id);
  const [ambience, lights] = [readAmbience(scene), readLights(scene)];
  const current = {
    header: JSON.stringify(header),
    ambience: JSON.stringify(ambience),
    lights: new Map(lights.map((light) => [light.id, JSON.stringify(light)])),
    changed: new Set(),
  };
  sent.set(header.id, current);
  if (known?.header !== current.header) {
    const whole = { ...header, walls: scene.walls.map(readWall), regions: scene.regions.map(readRegion) };
    return [{ type: "scene-sent", scene: { ...whole, ambience, lights } }];
  }
  const ids = [...known.changed];
  const change = {
    scene: header.id,
    walls: ids.flatMap((id) => scene.walls.get(id) ?? []).map(readWall),
    regions: ids.flatMap((id) => scene.regions.get(id) ?? []).map(readRegion),
    removed: [
      ...ids.filter((id) => !scene.walls.has(id) && !scene.regions.has(id)),
      ...[...known.lights.keys()].filter((id) => !current.lights.has(id)),
    ],
    lights: lights.filter(({ id }) => known.lights.get(id) !== current.lights.get(id)),
    ambience: known.ambience === current.ambience ? null : ambience,
  };
  const differs = ids.length || change.removed.length || change.lights.length || change.ambience;
  return differs ? [{ type: "scene-changed", change }] : [];
}

/**
 * A scene's own update can replace its walls and regions wholesale, with no hook for each.
 * @param {Scene} scene
 */
export function markSceneChanged(scene) {
  const known = sent.get(scene.id ?? "");
  if (known) known.header = "";
}

/**
 * The frames that leave the server with exactly these scenes, as they are now.
 * @param {Scene[]} scenes
 * @returns {Send.TableMessage[]}
 */
export function sceneUpdates(scenes) {
  const dropped = [...sent.keys()].filter((id) => !scenes.some((scene) => scene.id === id));
  dropped.forEach((id) => sent.delete(id));
  return [
    ...dropped.map((scene) => /** @type {const} */ ({ type: "scene-dropped", scene })),
    ...scenes.flatMap(updatesOf),
  ];
}

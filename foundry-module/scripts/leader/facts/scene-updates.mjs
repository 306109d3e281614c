/** Keeps the server's copies of the scenes in play up to date, at the cost of what changed. */

import { readFrame, readRegion, readWall } from "./scenes.mjs";

/**
 * By scene id: the frame as it was sent, and the ids of the walls and regions touched since.
 * @type {Map<string, {frame: string, touched: Set<string>}>}
 */
const sent = new Map();

export function forgetScenes() {
  sent.clear();
}

/** @param {WallDocument | RegionDocument | null} document */
export function touch(document) {
  if (document?.id) sent.get(document.parent?.id ?? "")?.touched.add(document.id);
}

/**
 * @param {Scene} scene
 * @returns {Send.TableMessage[]}
 */
function updatesOf(scene) {
  const frame = readFrame(scene);
  const known = sent.get(frame.id);
  const current = { frame: JSON.stringify(frame), touched: new Set() };
  sent.set(frame.id, current);
  if (known?.frame !== current.frame) {
    const whole = { ...frame, walls: scene.walls.map(readWall), regions: scene.regions.map(readRegion) };
    return [{ type: "scene-sent", scene: whole }];
  }
  const ids = [...known.touched];
  const change = {
    scene: frame.id,
    walls: ids.flatMap((id) => scene.walls.get(id) ?? []).map(readWall),
    regions: ids.flatMap((id) => scene.regions.get(id) ?? []).map(readRegion),
    removed: ids.filter((id) => !scene.walls.has(id) && !scene.regions.has(id)),
  };
  return ids.length ? [{ type: "scene-changed", change }] : [];
}

/**
 * A scene's own update can replace its walls and regions wholesale, with no hook for each.
 * @param {Scene} scene
 */
export function touchAll(scene) {
  const known = sent.get(scene.id ?? "");
  if (known) known.frame = "";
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

/** Which scenes are being played, and which combats were left running on others. */

/**
 * When this tab saw each combat's tracker move, by its id.
 * @type {Map<string, number>}
 */
const movedAt = new Map();
/**
 * The combats that have moved since play last turned to another scene. Nobody has to be looking at them.
 * @type {Set<string>}
 */
const underWay = new Set();

/** @param {Combat} combat */
export function noteTrackerMoved(combat) {
  movedAt.set(combat.id ?? "", Date.now());
  underWay.add(combat.id ?? "");
}

/** @param {Combat} combat */
export function lastMoved(combat) {
  return movedAt.get(combat.id ?? "") ?? combat._stats.modifiedTime ?? 0;
}

/** The one that moved last comes first. */
export function startedCombats() {
  return game.combats.filter((combat) => combat.round > 0).sort((a, b) => lastMoved(b) - lastMoved(a));
}

/**
 * A combat need not be tied to a scene, and its tokens can be on several.
 * @param {Combat} combat
 */
function scenesOf(combat) {
  return combat.turns.flatMap((row) => row.token?.parent ?? []);
}

/**
 * @param {User[]} users
 * @returns {Scene[]}
 */
export function viewedBy(users) {
  return users.flatMap((user) => (user.active && game.scenes.get(user.viewedScene ?? "")) || []);
}

/**
 * The active scene, then those that these users have in view.
 * @param {User[]} users
 */
export function activeOrViewedBy(users) {
  return [...(game.scenes.active ? [game.scenes.active] : []), ...viewedBy(users)];
}

/**
 * A GM looks at other scenes in mid-session, so their view counts only while no player has one.
 * @param {Combat} combat
 */
export function wasLeftRunning(combat) {
  if (underWay.has(combat.id ?? "")) return false;
  const players = game.users.filter((user) => !user.isGM);
  const played = activeOrViewedBy(viewedBy(players).length ? players : game.users.contents);
  const scenes = scenesOf(combat);
  return scenes.length > 0 && !scenes.some((scene) => played.includes(scene));
}

/**
 * Play has turned to this scene, and away from the combats on others.
 * @param {Scene} scene
 * @param {Combat[]} [combats]
 */
export function noteTurnedTo(scene, combats = startedCombats()) {
  for (const combat of combats) if (!scenesOf(combat).includes(scene)) underWay.delete(combat.id ?? "");
}

export function watchPlay() {
  Hooks.on("updateCombat", (combat, changed, options) => {
    // The turn's number also changes as rows come and go. Only the tracker's buttons give a direction.
    if ("round" in changed || "direction" in options) noteTrackerMoved(combat);
  });
  Hooks.on("updateScene", (scene, changed) => {
    if (changed.active) noteTurnedTo(scene);
  });
}

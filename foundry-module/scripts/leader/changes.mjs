/** Reports what a GM's tab sees in its own hooks: new turns, and any change to the facts. */

import { isLeading } from "../client/state.mjs";
import { uuidOf } from "../dnd5e/identity.mjs";
import { noteTrackerMoved } from "../foundry/in-play.mjs";
import { turnOf } from "./facts/combats.mjs";
import { markChanged, markSceneChanged } from "./facts/scene-updates.mjs";
import { noteChange, queueEvent, senderOf } from "./link/outbox.mjs";

const VERBS = /** @type {const} */ (["create", "update", "delete"]);
const WATCHED = /** @type {const} */ ([
  ...["ActiveEffect", "Actor", "Combat", "Combatant", "Item", "Region", "RegionBehavior"],
  ...["Scene", "Setting", "Token", "User", "Wall", "AmbientLight"],
]);

/** @type {Map<string, string>} */
const lastTurns = new Map();
let viewedScenes = "";

/** @param {Send.TurnChanged | Send.CombatEnded} event */
function reportEvent(event) {
  if (isLeading())
    queueEvent({ id: foundry.utils.randomID(), event, sender: senderOf(game.user), since: Date.now() });
}

/** @param {Combat} combat */
function noticeTurn(combat) {
  const turn = turnOf(combat);
  if (lastTurns.get(turn.combat) === JSON.stringify(turn)) return;
  lastTurns.set(turn.combat, JSON.stringify(turn));
  noteTrackerMoved(combat);
  if (turn.round > 0) reportEvent({ type: "turn-changed", turn });
}

/** @param {Combat} combat */
function noticeEnd(combat) {
  lastTurns.delete(combat.id ?? "");
  const actors = combat.combatants.contents.flatMap((row) => uuidOf(row.actor) ?? []);
  if (combat.round > 0)
    reportEvent({ type: "combat-ended", combat: combat.id ?? "", actors: [...new Set(actors)] });
}

/** No hook says that another user has turned to another scene. */
export function noticeViewedScenes() {
  const now = JSON.stringify(game.users.map((user) => user.viewedScene));
  if (now !== viewedScenes) noteChange();
  viewedScenes = now;
}

export function watchChanges() {
  for (const combat of game.combats) lastTurns.set(combat.id, JSON.stringify(turnOf(combat)));
  // On a GM's client `combatTurnChange` waits for the system's own turn handlers, by which time the new turn
  // would have reached the server in the facts, ahead of its event.
  Hooks.on("updateCombat", (combat, changed) => {
    if ("round" in changed || "turn" in changed) noticeTurn(combat);
  });
  Hooks.on("combatTurnChange", noticeTurn);
  Hooks.on("deleteCombat", noticeEnd);

  for (const verb of VERBS) {
    Hooks.on(`${verb}Wall`, markChanged);
    Hooks.on(`${verb}Region`, markChanged);
    Hooks.on(`${verb}RegionBehavior`, (/** @type {RegionBehavior} */ it) => markChanged(it.parent));
    for (const type of WATCHED) Hooks.on(`${verb}${type}`, noteChange);
  }
  Hooks.on("updateScene", (scene, changed) => {
    if ("walls" in changed || "regions" in changed) markSceneChanged(scene);
  });
  Hooks.on("updateWorldTime", noteChange);
  Hooks.on("userConnected", noteChange);
  Hooks.on("canvasReady", noteChange);
}

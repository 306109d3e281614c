/** Letting a user point at a place on the map. */

import { Refusal, logQuietly } from "../core/module.mjs";
import { usableArt } from "../foundry/art.mjs";
import { findActor } from "../foundry/documents.mjs";
import { placeOf } from "../foundry/places.mjs";
import { notify } from "../foundry/text.mjs";
import { actorFor, tokenFor } from "./identity.mjs";
import { pointAt, stopPointing } from "./pointing.mjs";

/**
 * @typedef {object} Creature
 * @property {string | null} [actor]  The UUID of a world actor, for its token.
 * @property {string} [img]  Its art, where there is no actor.
 * @property {string | null} [near]  The actor whose elevation and level it takes.
 */

/** One click ends all of dnd5e's placements that are under way, so only the latest may count. */
let placements = 0;

/** @type {Set<foundry.applications.api.ApplicationV2.Any>} */
const minimized = new Set();

/** Sheets and our own windows, unless v14 shows them in a browser window of their own. */
function clearTheView() {
  for (const app of foundry.applications.instances.values()) {
    const isSheet = app instanceof foundry.applications.api.DocumentSheetV2;
    const covers = isSheet || app.options.classes.includes("wildbond-window");
    if (!covers || app.minimized || /** @type {{windowId?: string}} */ (app.window).windowId) continue;
    minimized.add(app);
    void app.minimize();
  }
}

function restoreTheView() {
  for (const app of minimized) if (app.rendered) void app.maximize();
  minimized.clear();
}

/**
 * @param {Parameters<typeof pointAt>} what
 * @returns {ReturnType<typeof pointAt>}
 */
async function point(...what) {
  const placement = ++placements;
  const hint = notify("info", { key: "Link.PointAtPlace" });
  let mapChanged = false;
  const hook = Hooks.on("canvasTearDown", () => {
    mapChanged = true;
    notify("info", { key: "Link.MapChanged" });
    stopPointing();
  });
  try {
    clearTheView();
    const spot = await pointAt(...what);
    return placement === placements && !mapChanged ? spot : undefined;
  } finally {
    Hooks.off("canvasTearDown", hook);
    ui.notifications.remove(hint);
    if (placement === placements) restoreTheView();
  }
}

/**
 * Shows a token under the mouse until the user clicks.
 * @param {Creature} creature
 * @returns {Promise<Send.Place | null>}  Null if the user cancels.
 * @throws {Refusal}  If this user cannot point.
 */
export async function pickPlace({ actor, img, near }) {
  const beside = actorFor(near ?? actor);
  const origin = canvas.scene ? tokenFor(near ?? actor, canvas.scene) : undefined;
  if (!canvas.scene || (beside && !origin)) throw new Refusal("WILDBOND.Refusal.NoMap");
  const model = modelOf({ actor, img });
  const spot = await point(model, beside ?? game.user.character ?? undefined, origin).catch((error) => {
    logQuietly(error);
    throw new Refusal("WILDBOND.Refusal.NoPointing");
  });
  return spot ? placeFor(model, spot, origin) : null;
}

/**
 * Where a creature is to arrive. If the user cannot point, it is the character's own place, for which the
 * rules find the nearest free one.
 * @param {Creature} creature
 * @param {string} name
 * @returns {Promise<{place: Send.Place | null} | null>}  Null if the user cancels.
 */
export async function pickArrival(creature, name) {
  try {
    const place = await pickPlace(creature);
    return place && { place };
  } catch (error) {
    if (!(error instanceof Refusal)) logQuietly(error);
    const token = tokenFor(creature.near);
    if (!token) return { place: null };
    notify("warn", { key: "Link.AppearsBeside", args: { name, character: token.name } });
    return { place: placeFor(modelOf(creature), token._source, token) };
  }
}

/**
 * @param {Actor} model
 * @param {{x: number, y: number}} spot
 * @param {TokenDocument | undefined} origin
 * @returns {Send.Place}
 */
function placeFor({ prototypeToken: { width, height } }, { x, y }, origin) {
  const { elevation = 0, level = null } = origin ? placeOf(origin) : {};
  return { x: Math.round(x), y: Math.round(y), width, height, elevation, level };
}

/** @param {Creature} creature */
function modelOf({ actor, img }) {
  const found = findActor(actor ?? "");
  if (found) return found;
  const src = usableArt(img);
  const data = { name: "?", type: "npc", prototypeToken: src ? { texture: { src } } : {} };
  return new Actor.implementation(/** @type {Actor.CreateData} */ (data));
}

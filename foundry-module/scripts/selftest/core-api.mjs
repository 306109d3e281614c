/** Foundry's own methods and data paths that the module uses. */

/** @import {Check} from "./check.mjs" */
import { MODULE_ID } from "../client/index.mjs";
import { readRegion } from "../leader/facts/scenes.mjs";
import { demand } from "./check.mjs";
import { fields, is, methods } from "./probes.mjs";
import { FENCE, SPACE, SPACES, addTo, costlyGroundData } from "./scratch.mjs";

const GLOBAL_METHODS = `fromUuid fromUuidSync Hooks.on Hooks.once Hooks.off Hooks.callAll
  Roll.validate Roll.fromJSON Roll.prototype.alter Roll.prototype.render foundry.audio.AudioHelper.play
  Roll.prototype.evaluate Roll.prototype.evaluateSync Roll.prototype.toJSON
  Actor.implementation.create ChatMessage.implementation.create
  PIXI.Graphics.prototype.lineStyle PIXI.Graphics.prototype.moveTo PIXI.Graphics.prototype.lineTo
  PIXI.Graphics.prototype.drawCircle PIXI.Graphics.prototype.destroy
  foundry.utils.debounce foundry.utils.expandObject foundry.utils.flattenObject foundry.utils.getProperty
  foundry.utils.mergeObject foundry.utils.randomID foundry.utils.setProperty foundry.utils.isNewerVersion
  foundry.utils.escapeHTML foundry.utils.Semaphore.prototype.add
  foundry.applications.instances.get foundry.applications.ux.TextEditor.implementation.getDragEventData
  game.clipboard.copyPlainText ui.chat.scrollBottom
  game.i18n.has game.i18n.localize game.keybindings.register game.socket.emit game.socket.on
  game.settings.get game.settings.register game.settings.registerMenu game.settings.set
  ui.notifications.error ui.notifications.info ui.notifications.remove ui.notifications.warn`;
const ACTOR_METHODS = `createEmbeddedDocuments delete getRollData getTokenDocument testUserPermission
  toObject toggleStatusEffect unsetFlag update`;

const GAME_FIELDS = [
  ...fields("game.", () => game, {
    "i18n.lang": is.text,
    paused: is.flag,
    "release.generation": is.number,
    "socket.disconnected": false,
    "time.worldTime": is.number,
    "user.active": true,
    "user.character": is.there,
    "user.targets": is.set,
    "user.viewedScene": is.there,
    "users.activeGM.isGM": true,
    "world.id": is.text,
    "world.title": is.text,
  }),
  ...fields("module.json: ", () => game.modules.get(MODULE_ID), { socket: true, version: is.text }),
  ...fields("", () => globalThis, {
    "CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE": 0,
    "CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER": is.number,
    "CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER": is.number,
    "CONST.TOKEN_DISPLAY_MODES.ALWAYS": is.number,
    "CONST.TOKEN_DISPLAY_MODES.NONE": is.number,
    "CONST.TOKEN_DISPLAY_MODES.OWNER": is.number,
    "CONST.IMAGE_FILE_EXTENSIONS.png": is.there,
    "canvas.ready": is.flag,
    "ui.chat.isAtBottom": is.flag,
  }),
  ...fields("", () => ({ "<file-picker>": customElements.get("file-picker") }), {
    "<file-picker>": is.there,
  }),
];

const LEVEL_FIELDS = [
  ...fields("Token#", ({ foeToken }) => foeToken, { "_source.level": is.text }),
  ...fields("Wall#", ({ wall }) => wall, { "_source.levels": is.list }),
  ...fields("Region#", ({ region }) => region, { "_source.levels": is.list }),
];

const MAP_FIELDS = [
  ...fields("Scene#", ({ scene }) => scene, {
    "dimensions.width": SPACES * SPACE,
    "dimensions.height": SPACES * SPACE,
    "dimensions.sceneX": 0,
    "dimensions.sceneY": 0,
    "dimensions.sceneWidth": SPACES * SPACE,
    "dimensions.sceneHeight": SPACES * SPACE,
    "grid.type": 1,
    "grid.size": SPACE,
    "grid.sizeX": SPACE,
    "grid.sizeY": SPACE,
    "grid.distance": 5,
    "grid.units": "ft",
    "grid.diagonals": is.number,
    tokenVision: false,
    "lights.size": is.number,
    "_source.environment.darknessLevel": is.number,
    "_source.environment.globalLight.enabled": is.flag,
    "_source.environment.globalLight.darkness.max": is.number,
  }),
  ...fields("Wall#", ({ wall }) => wall, {
    "c.0": FENCE.column * SPACE,
    ...{ move: 20, sight: 0, sound: 0, dir: 0, door: 0, ds: 0 },
    "threshold.sight": is.there,
    "threshold.sound": is.there,
    light: is.number,
    "threshold.light": is.there,
  }),
  ...fields("Region#", ({ region }) => region, {
    "polygons.0.points": (points) => points?.includes(SPACES * SPACE),
    "elevation.bottom": is.there,
    "elevation.top": is.there,
    "behaviors.size": 0,
  }),
  ...(game.release.generation < 14 ? [] : LEVEL_FIELDS),
];

const CREATURE_FIELDS = [
  ...fields("Token#", ({ foeToken }) => foeToken, {
    "_source.x": FENCE.column * SPACE,
    "_source.y": 2 * SPACE,
    "_source.width": 1,
    "_source.height": 1,
    "_source.elevation": 0,
    ...{ actorId: is.text, actorLink: false, disposition: -1, displayBars: is.number, hidden: false },
    "_source.rotation": is.number,
    ...{ "light.bright": 0, "light.dim": 0, "light.angle": 360, "light.negative": false },
    ...{ "light.priority": 0, "light.darkness.max": 1, "sight.enabled": is.flag },
    "bar2.attribute": is.there,
    "movement.state": is.text,
    "actor.isToken": true,
    "actor.token.id": is.text,
    "actor.uuid": (uuid) => /^Scene\.\w+\.Token\.\w+\.Actor\.\w+$/.test(uuid),
  }),
  ...fields("Actor#", ({ hero }) => hero, {
    ...{ isOwner: true, statuses: is.set, "ownership.default": is.number },
    "prototypeToken.actorLink": true,
    "prototypeToken.width": 1,
  }),
  ...fields("Combat#", ({ combat }) => combat, {
    round: 0,
    "_stats.modifiedTime": is.number,
    settings: is.there,
    "turns.length": 3,
    "turns.0.actor.isToken": true,
    "turns.0.token.id": is.text,
    "turns.0.hidden": false,
    "turns.0.isDefeated": false,
  }),
];

/** @type {Check["run"]} */
async function checkMovementCost({ region }) {
  await addTo(region, "RegionBehavior", costlyGroundData());
  demand({ "difficulties.walk": readRegion(region).walk_cost === 3 });
}

/** @type {Check[]} */
export const CORE_API_CHECKS = [
  ...methods("", () => globalThis, GLOBAL_METHODS),
  ...methods("Actor#", ({ hero }) => hero, ACTOR_METHODS),
  ...methods("Token#", ({ heroToken }) => heroToken, "getOccupiedGridSpaceOffsets move stopMovement"),
  ...methods("Scene#", ({ scene }) => scene, "getFlag grid.getCenterPoint"),
  ...GAME_FIELDS,
  ...MAP_FIELDS,
  ...CREATURE_FIELDS,
  { name: "RegionBehavior (modifyMovementCost)", run: checkMovementCost },
];

/**
 * The documents that the checks work on. Each has an id with one prefix, which is how it is found again,
 * even after a crash. A copy that a GM makes of one gets another id, and is theirs.
 */

import { say } from "../client/index.mjs";
import { SCRATCH_PREFIX } from "../client/scratch-messages.mjs";
import { confirmWrite, createActor, embed, flagPath, pack } from "../foundry/documents.mjs";
import { beastData, foeData, heroData } from "./dnd5e/creatures.mjs";

/**
 * A stage is one group's scratch documents. The hero and the beast are linked to their tokens.
 * The foe is its token's own actor.
 * @typedef {Record<"scene" | "wall" | "region" | "combat" | "hero" | "beast" | "foe"
 *   | "heroToken" | "beastToken" | "foeToken", any>} Stage
 */

export const SPACE = 100;
export const SPACES = 8;
/** The fence runs down from the map's top edge, between the beast and the foe. */
export const FENCE = { column: 3, length: 4 };

export function scratchId() {
  return SCRATCH_PREFIX + foundry.utils.randomID(16 - SCRATCH_PREFIX.length);
}

/**
 * @param {any} type  A document's class.
 * @param {Changes} data
 * @returns {Promise<any>}
 */
async function create(type, data) {
  const made = await type.implementation.create({ ...data, _id: scratchId() }, { keepId: true });
  confirmWrite(made, type.documentName);
  return made;
}

/**
 * @param {any} parent
 * @param {string} type
 * @param {Changes} data
 * @returns {Promise<any>}
 */
export async function addTo(parent, type, data) {
  const _id = scratchId();
  await embed(parent, /** @type {any} */ (type), { ...data, _id });
  return parent.getEmbeddedDocument(type, _id);
}

/** @param {Changes} data */
export function makeActor(data) {
  return createActor(`Actor.${scratchId()}`, data);
}

/** Foundry activates a new scene in a world that has no active one, unless it is told not to. */
export function makeScene() {
  return create(Scene, {
    name: say("Check.Scratch.scene"),
    active: false,
    navigation: false,
    width: SPACES * SPACE,
    height: SPACES * SPACE,
    padding: 0,
    tokenVision: false,
    grid: { type: 1, size: SPACE, distance: 5, units: "ft" },
    [flagPath("check")]: pack({ user: game.user.id, at: Date.now() }),
  });
}

/**
 * It is never made active, which would take the tracker from the GM's own combat.
 * @param {any} scene
 */
export function makeCombat(scene) {
  return create(Combat, { scene: scene.id, active: false });
}

/**
 * @param {any} scene
 * @param {any} actor
 * @param {number} column
 * @param {number} row
 */
export function tokenData(scene, actor, column, row) {
  const { actorLink, disposition } = actor.prototypeToken;
  const level = scene.initialLevel ? { level: scene.initialLevel.id } : {};
  const place = { x: column * SPACE, y: row * SPACE, ...level };
  return { name: actor.name, actorId: actor.id, actorLink, disposition, ...place };
}

/** It stops movement, and neither sight nor sound. */
export function fenceData() {
  const x = FENCE.column * SPACE;
  return { c: [x, 0, x, FENCE.length * SPACE], move: 20, sight: 0, light: 0, sound: 0 };
}

/** The map's last space, where nobody walks. */
export function regionData() {
  const corner = (SPACES - 1) * SPACE;
  const shape = { type: "rectangle", x: corner, y: corner, width: SPACE, height: SPACE };
  return { name: say("Check.Scratch.scene"), shapes: [shape] };
}

export function costlyGroundData() {
  return { type: "modifyMovementCost", system: { difficulties: { walk: 3 } } };
}

/**
 * A map with a fence, three creatures, and a combat that has not begun: the foe, the hero, the beast.
 * @returns {Promise<Stage>}
 */
export async function buildStage() {
  const scene = await makeScene();
  const wall = await addTo(scene, "Wall", fenceData());
  const region = await addTo(scene, "Region", regionData());
  const combat = await makeCombat(scene);
  /** @type {(data: Changes, column: number, row: number, initiative: number) => Promise<any>} */
  const enter = async (data, column, row, initiative) => {
    const token = await addTo(scene, "Token", tokenData(scene, await makeActor(data), column, row));
    const { id: tokenId, actorId } = token;
    await addTo(combat, "Combatant", { tokenId, actorId, sceneId: scene.id, initiative });
    return token;
  };
  const foeToken = await enter(foeData(), FENCE.column, 2, 3);
  const heroToken = await enter(heroData(), 0, 0, 2);
  const beastToken = await enter(beastData(), FENCE.column - 1, 2, 1);
  return {
    ...{ scene, wall, region, combat, heroToken, beastToken, foeToken },
    hero: heroToken.actor,
    beast: beastToken.actor,
    // Foundry may make an unlinked token's actor afresh.
    get foe() {
      return foeToken.actor;
    },
  };
}

/**
 * Moves the tracker by a plain update: its own buttons would move the world's clock too.
 * @param {Stage} stage
 * @param {number} turn
 */
export function goToTurn({ combat }, turn) {
  return combat.update({ round: 1, turn });
}

/** Foundry's own hooks that can be made to fire on scratch documents. */

/** @import {Check, Stage, Untrusted} from "./check.mjs" */
import { cardOf, say } from "../client/index.mjs";
import { isScratch } from "../client/scratch-messages.mjs";
import { createMessage } from "../dnd5e/messages.mjs";
import { flagOf, flagPath, isOurs, remove, write } from "../foundry/documents.mjs";
import { featureData, foeData } from "./dnd5e/creatures.mjs";
import { hook } from "./probes.mjs";
import { SPACE, addTo, costlyGroundData, fenceData, goToTurn, makeActor, makeCombat } from "./scratch.mjs";
import { makeScene, regionData, scratchId, tokenData } from "./scratch.mjs";

export async function makeMessage() {
  const _id = scratchId();
  await createMessage({ _id, content: `<p>${say("Check.Scratch.scene")}</p>` });
  return /** @type {Untrusted} */ (game.messages.get(_id));
}

/** @type {Record<string, (stage: Stage) => Promise<Untrusted>>} */
const MAKERS = {
  ActiveEffect: ({ hero }) => addTo(hero, "ActiveEffect", { name: hero.name }),
  Actor: () => makeActor(foeData()),
  ChatMessage: makeMessage,
  Combat: ({ scene }) => makeCombat(scene),
  Combatant: ({ combat, hero }) => addTo(combat, "Combatant", { actorId: hero.id, initiative: 0 }),
  Item: ({ hero }) => addTo(hero, "Item", featureData()),
  Region: ({ scene }) => addTo(scene, "Region", regionData()),
  RegionBehavior: ({ region }) => addTo(region, "RegionBehavior", costlyGroundData()),
  Scene: makeScene,
  Token: ({ scene, hero }) => addTo(scene, "Token", tokenData(scene, hero, 0, 1)),
  Wall: ({ scene }) => addTo(scene, "Wall", fenceData()),
};

/** @param {object} document */
function mark(document) {
  return write(document, { [flagPath("checked")]: scratchId() });
}

/** @type {(stage: Stage, document: Untrusted, changed: object, options: object) => Changes} */
function readsMark(_stage, document, changed, options) {
  return {
    document: isScratch(document.uuid),
    changed: flagOf(changed, "checked"),
    options: isOurs(options),
  };
}

/**
 * One document's life: it is made, changed and deleted.
 * @param {string} type
 */
function lifeChecks(type) {
  /** @type {Untrusted} */
  let made;
  /** @type {(stage: Stage, document: Untrusted) => Changes} */
  const reads = (_stage, { uuid, documentName }) => ({ document: isScratch(uuid) && documentName === type });
  return [
    hook(`create${type}`, { cause: async (stage) => (made = await MAKERS[type](stage)), reads }),
    hook(`update${type}`, {
      cause: () => mark(made),
      reads: (stage, document, changed, options, userId) => ({
        ...readsMark(stage, document, changed, options),
        userId: userId === game.user.id,
      }),
    }),
    hook(`delete${type}`, { cause: () => remove(made), reads }),
  ];
}

/**
 * @param {string} type
 * @param {(stage: Stage) => Untrusted} find
 */
function cancelCheck(type, find) {
  return hook(`preUpdate${type}`, {
    async cause(stage) {
      const document = await find(stage);
      await mark(document);
      return document;
    },
    reads: readsMark,
    answer: () => false,
    leaves: (_stage, document) => ({ "return false": !flagOf(document, "checked") }),
  });
}

function writeChecks() {
  return [
    cancelCheck("Actor", ({ hero }) => hero),
    cancelCheck("ChatMessage", makeMessage),
    cancelCheck("Item", ({ beast }) => beast.items.contents[0]),
    hook("preUpdateToken", {
      cause: ({ heroToken }) => heroToken.move([{ x: SPACE, y: 0 }]),
      reads: ({ heroToken }, token, changed) => ({ token: token === heroToken, x: changed.x === SPACE }),
      answer: () => false,
      leaves: ({ heroToken }) => ({ "return false": heroToken._source.x === 0 }),
    }),
    hook("preCreateChatMessage", {
      cause: makeMessage,
      reads: (_stage, message) => ({ message: isScratch(message.id) }),
      leaves: (_stage, message) => ({ whisper: message.whisper.includes(game.user.id) }),
    }),
    hook("combatTurnChange", {
      cause: (stage) => goToTurn(stage, 0),
      reads: (stage, combat) => ({
        combat: combat === stage.combat,
        round: combat.round === 1,
        combatant: combat.combatant.token === stage.foeToken,
      }),
    }),
  ];
}

/**
 * Opens a scratch document's sheet for a moment.
 * @param {keyof Stage} subject
 */
function glanceAt(subject) {
  return async (/** @type {Stage} */ stage) => {
    const { sheet } = stage[subject];
    await sheet.render({ force: true }).finally(() => sheet.close({ animate: false }));
  };
}

/**
 * The module's own listener has run by then, so what it adds must be there.
 * @param {string} name
 * @param {keyof Stage} subject
 * @param {string} added  A selector.
 */
function sheetCheck(name, subject, added) {
  return hook(name, {
    cause: glanceAt(subject),
    reads: (stage, app, html) => ({
      document: app.document === stage[subject],
      [added]: html.querySelector(added),
    }),
  });
}

/** @param {string} name */
export function messageDrawnCheck(name) {
  return hook(name, {
    cause: async () => (await makeMessage()).renderHTML(),
    reads: (_stage, message, html) => ({
      message: isScratch(message.id) && !cardOf(message),
      author: message.author.isGM,
      isContentVisible: message.isContentVisible,
      ".message-content": html.querySelector(".message-content"),
    }),
  });
}

function screenChecks() {
  return [
    messageDrawnCheck("renderChatMessageHTML"),
    sheetCheck("renderActorSheetV2", "hero", ".wildbond-open"),
    sheetCheck("renderSceneConfig", "scene", ".wildbond-marks"),
    sheetCheck("renderRegionConfig", "region", ".wildbond-marks"),
    hook("getHeaderControlsActorSheetV2", {
      cause: glanceAt("beast"),
      reads: ({ beast }, app, controls) => ({
        document: app.document === beast,
        controls: controls.some((/** @type {Untrusted} */ { action }) => action === "wildbondHub"),
      }),
    }),
    hook("renderCombatTracker", {
      cause: () => ui.combat?.render(),
      reads: (_stage, tracker, html) => ({
        viewed: "viewed" in tracker,
        ".combat-tracker-header": html.querySelector(".combat-tracker-header .wildbond-link"),
      }),
    }),
  ];
}

/** @returns {Check[]} */
export function coreHookChecks() {
  return [...Object.keys(MAKERS).flatMap(lifeChecks), ...writeChecks(), ...screenChecks()];
}

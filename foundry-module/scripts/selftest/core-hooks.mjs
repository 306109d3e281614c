/** Foundry's own hooks: those that can be made to fire on scratch documents, and those that are logged. */

/** @import {Check, Stage} from "./check.mjs" */
import { LOGGED_HOOKS, firings } from "../client/hook-log.mjs";
import { cardOf, say } from "../client/index.mjs";
import { isScratch } from "../client/scratch-messages.mjs";
import { createMessage } from "../dnd5e/messages.mjs";
import { flagOf, flagPath, isOurs, remove, write } from "../foundry/documents.mjs";
import { Verdict } from "./check.mjs";
import { featureData, foeData } from "./dnd5e/creatures.mjs";
import { hook, judgeFiring } from "./probes.mjs";
import { SPACE, addTo, costlyGroundData, fenceData, goToTurn, makeActor, makeCombat } from "./scratch.mjs";
import { makeScene, regionData, scratchId, tokenData } from "./scratch.mjs";

export async function makeMessage() {
  const _id = scratchId();
  await createMessage({ _id, content: `<p>${say("Check.Scratch.scene")}</p>` });
  return /** @type {any} */ (game.messages.get(_id));
}

/** @type {Record<string, (stage: Stage) => Promise<any>>} */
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
  AmbientLight: ({ scene }) => addTo(scene, "AmbientLight", { x: 0, y: 0, config: { dim: 5 } }),
  Wall: ({ scene }) => addTo(scene, "Wall", fenceData()),
};

/** @param {object} document */
function mark(document) {
  return write(document, { [flagPath("checked")]: scratchId() });
}

/** @type {(stage: Stage, document: any, changed: object, options: object) => Changes} */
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
  /** @type {any} */
  let made;
  /** @type {(stage: Stage, document: any) => Changes} */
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
 * @param {(stage: Stage) => any} find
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

const WRITES = [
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

/**
 * Opens a scratch document's sheet for a moment.
 * @param {keyof Stage} subject
 */
function openBriefly(subject) {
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
    cause: openBriefly(subject),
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

const SCREENS = [
  messageDrawnCheck("renderChatMessageHTML"),
  sheetCheck("renderActorSheetV2", "hero", ".wildbond-open"),
  sheetCheck("renderSceneConfig", "scene", ".wildbond-marks"),
  sheetCheck("renderRegionConfig", "region", ".wildbond-marks"),
  hook("getHeaderControlsActorSheetV2", {
    cause: openBriefly("beast"),
    reads: ({ beast }, app, controls) => ({
      document: app.document === beast,
      controls: controls.some((/** @type {any} */ { action }) => action === "wildbondHub"),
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

/** @type {Check[]} */
export const CORE_HOOK_CHECKS = [...Object.keys(MAKERS).flatMap(lifeChecks), ...WRITES, ...SCREENS];

/**
 * A logged hook that has not fired since the page loaded is skipped.
 * @returns {Check[]}
 */
export function loggedHookChecks() {
  return Object.entries(LOGGED_HOOKS).map(([name, { isDue, hint = "Check.Why.unheard" }]) => ({
    name,
    run() {
      if (!firings.has(name) && !isDue?.()) throw new Verdict("skipped", hint);
      judgeFiring(firings.get(name));
    },
  }));
}

/** What macros and other modules may rely on: `game.modules.get("wildbond").api` and five hooks. */

import { MODULE_ID, actorAt, entriesOf, entryOf, ferocityOf, originalOf } from "./client/index.mjs";
import { panelView, status, submit, subscribe, tokenFor, uuidOf } from "./client/index.mjs";
import { bringIn } from "./client/dnd5e/arrivals.mjs";
import { spendFerocity } from "./client/dnd5e/spending.mjs";
import { startCommand } from "./ui/commanding.mjs";
import { openHub, openPanel } from "./ui/windows.mjs";

/** The typings do not know our own hooks. */
const hooks = /** @type {{callAll(hook: string, ...args: unknown[]): unknown}} */ (Hooks);

const api = Object.freeze({
  isRunning: () => status().live,
  creatures: () =>
    panelView().creatures.map(({ kind, name, character, actor, token, present, paused }) => {
      return { kind, name, character, actor, token, present, paused };
    }),
  /** @param {Actor} actor */
  ferocity: (actor) => (entryOf("wild-design", uuidOf(actor)) ? ferocityOf(actor) : null),
  /** @type {(actor: Actor, value: number) => Promise<unknown>} */
  setFerocity: (actor, value) => submit({ type: "override-ferocity", companion: uuidOf(actor), value }),
  /** @param {Actor} actor */
  calm: (actor) => submit({ type: "calm", companion: uuidOf(actor) }),
  /** @param {Actor} actor */
  forceRampage: (actor) => submit({ type: "force-rampage", companion: uuidOf(actor) }),
  /** @param {string} id */
  endSummon: (id) => submit({ type: "end-summon", summon: id }),
  /** @param {boolean} paused */
  pause: (paused) => submit({ type: "pause", paused }),
  /** @param {Actor} [actor] */
  open: (actor) => (actor ? openHub(actor) : openPanel()),
  spendFerocity,
  /** @type {(id: string, place: Send.Place) => Promise<unknown>} */
  moveSummon: (id, place) => submit({ type: "move-summon", summon: id, place }),
  /** @type {(companion: Named, place?: Send.Place) => Promise<unknown>} */
  bringIn: (companion, place) =>
    place ? submit({ type: "bring-in", companion: named(companion), place }) : bringIn(named(companion)),
  /** @param {Named} companion */
  dismiss: (companion) => submit({ type: "dismiss", companion: named(companion) }),
  /** @type {(companion: Named, ability?: string) => Promise<unknown>} */
  aim: (companion, ability) => startCommand(named(companion), ability),
  command,
});

/** @typedef {Actor | string} Named  An actor, or its UUID. */

/** @param {Named} actor */
function named(actor) {
  return typeof actor === "string" ? actor : uuidOf(actor);
}

/**
 * @param {Named} companion
 * @param {{ability?: string, targets?: Named[], aim?: Send.Place, place?: Send.Place, approach?: boolean,
 *   moveAfter?: boolean}} order
 */
function command(companion, { ability, targets = [], aim, place, approach = true, moveAfter = false }) {
  const [target, ...others] = targets.map(named);
  const { elevation = 0 } = tokenFor(named(companion))?._source ?? {};
  return submit({
    type: "direct",
    companion: named(companion),
    ability: ability ?? null,
    target: target ?? null,
    others,
    aim: aim ?? null,
    place: place ? { elevation, ...place } : null,
    approach,
    move_after: moveAfter,
  });
}

/**
 * Calls one hook for each subject that joins the ledger, and another for each that leaves it.
 * @param {() => Map<string, unknown>} read  The subjects now, each with what its hooks are given.
 * @param {string} joined
 * @param {string} left
 */
function announce(read, joined, left) {
  let known = read();
  subscribe((topic) => {
    if (topic !== "ledger") return;
    const [before, now] = [known, read()];
    known = now;
    for (const [id, subject] of before) if (!now.has(id)) hooks.callAll(left, subject);
    for (const [id, subject] of now) if (!before.has(id)) hooks.callAll(joined, subject);
  });
}

function rampagers() {
  const actors = entriesOf("rampaging").flatMap(({ companion }) => actorAt(companion) ?? []);
  return new Map(actors.map((actor) => [actor.uuid, actor]));
}

/** Keyed by concentration effect, so that a recast summon counts as one leaving and one arriving. */
function summons() {
  return new Map(
    entriesOf("active-summon").map(({ summon: id, caster, concentration, token }) => {
      return [concentration, { id, name: entryOf("summon-design", id)?.name ?? "", caster, token }];
    }),
  );
}

function announceFerocity() {
  /** @type {Map<string, number>} */
  const known = new Map(game.actors.map((actor) => [actor.uuid, ferocityOf(actor)]));
  Hooks.on("createActor", (actor) => void known.set(actor.uuid, ferocityOf(actor)));
  Hooks.on("updateActor", (actor) => {
    const [previous, value] = [known.get(actor.uuid), ferocityOf(actor)];
    if (previous === undefined || value === previous || originalOf(actor) !== actor) return;
    known.set(actor.uuid, value);
    hooks.callAll("wildbond.ferocityChanged", actor, value, previous);
  });
}

export function registerApi() {
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  Hooks.once("ready", () => {
    announceFerocity();
    announce(rampagers, "wildbond.rampageStarted", "wildbond.rampageEnded");
    announce(summons, "wildbond.summonArrived", "wildbond.summonLeft");
  });
}

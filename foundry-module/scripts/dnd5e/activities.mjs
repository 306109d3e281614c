/** What the items of abilities and of summons' effects hold. The server decides what they do. */

import { logError } from "../core/module.mjs";
import { flagOf } from "../foundry/documents.mjs";
import { originOf } from "./copies.mjs";
import { activitiesOf, reachOf } from "./readers.mjs";
import { abilityOf, descriptionOf, effectsOf, onSaveOf, statusesOf } from "./riders.mjs";
import { as5e, inFeet } from "./system.mjs";

/** @type {Record<string, Wire.Area["shape"]>} */
const SHAPES = {
  ...{ cone: "cone", line: "line", cube: "cube", square: "cube" },
  ...{ sphere: "sphere", circle: "sphere", cylinder: "sphere", radius: "emanation" },
};
/** @type {Record<string, number>} */
const ROUNDS = { turn: 1, round: 1, minute: 10, hour: 600, day: 14_400, second: 1 / 6 };
/** @type {Record<string, Wire.Activity["rolls"]>} */
const HEALING = { healing: "healing", temphp: "temp-hp" };
const EVERY_TURN = ["round", "turn", "turnStart", "turnEnd"];
const DAILY = ["lr", "day", "dawn", "dusk"];
const ANY_RANGE = 1_000;

/**
 * @param {Dnd.Term} count
 * @param {string | null | undefined} units  In the singular, or as Foundry 14 has them, in the plural.
 */
function inRounds(count, units) {
  return Math.ceil(Number(count) * ROUNDS[(units ?? "").replace(/s$/, "")]) || null;
}

/**
 * Foundry 14 has a value and its units. Where 13 has both seconds and rounds, it goes by the seconds.
 * @param {Dnd.Effect} effect
 */
function roundsOf({ _source }) {
  const { value, units, seconds, rounds, turns } = { ..._source.duration };
  return inRounds(value, units) ?? inRounds(seconds, "second") ?? (rounds || (turns ? 1 : null));
}

/**
 * @param {string} id
 * @param {Dnd.Uses | undefined} uses
 * @returns {Send.Uses | null}
 */
function usesOf(id, uses) {
  if (!uses?.max) return null;
  /** @param {string[]} periods */
  const by = (periods) =>
    uses.recovery.find(
      ({ period, type }) => periods.includes(period) && (type ?? "recoverAll") === "recoverAll",
    );
  const die = by(["recharge"]);
  const recharge = by(EVERY_TURN) ? 1 : die ? parseInt(die.formula ?? "") || 6 : null;
  return {
    id,
    most: uses.max,
    spent: uses.spent,
    recharge,
    rest: by(["sr"]) ? "short" : by(DAILY) ? "long" : null,
  };
}

/**
 * @param {Dnd.Activity} activity
 * @returns {Pick<Send.Activity, "range" | "shape" | "area" | "affects" | "choice" | "count">}
 */
function aimOf(activity) {
  const { range: stated, target, type } = activity;
  const { value, units } = { ...stated };
  const far = units === "any" ? ANY_RANGE : units === "touch" ? 5 : inFeet(Number(value), units) || null;
  const range = type === "attack" && units !== "any" ? reachOf(activity) : far;
  const { type: shape = "", size, width, units: sizeUnits } = { ...target?.template };
  const feet = inFeet(Number(size), sizeUnits);
  // A radius that has a range is drawn round a point.
  const form = shape === "radius" && (range ?? 0) > 5 ? "sphere" : SHAPES[shape];
  const area = form && feet ? { shape: form, feet, width: inFeet(Number(width), sizeUnits) || 5 } : null;
  const { type: affects, choice, count } = { ...target?.affects };
  return { range, shape, area, affects, choice: Boolean(choice), count: Number(count) || 0 };
}

/**
 * @param {Dnd.Activity} activity
 * @returns {Send.Activity}
 */
function readActivity(activity) {
  const { item, type, healing, damage, save, duration } = activity;
  const id = `${item.id}.${activity.id}`;
  const formulas = (healing ? [healing] : (damage?.parts ?? []))
    .map(({ formula }) => formula)
    .filter(Boolean);
  const gives = healing ? (HEALING[[...healing.types][0] ?? "healing"] ?? "other") : "damage";
  const ability = type === "save" ? abilityOf(activity) : null;
  const isBroken = formulas.some((formula) => !Roll.validate(formula));
  return {
    id,
    kind: type,
    name: activity.name,
    activation: activity.activation?.type ?? "",
    follow_up: item.type === "spell" && !activity.consumption.spellSlot,
    ...aimOf(activity),
    rolls: formulas.length ? gives : null,
    formula: formulas.join(" + "),
    save: ability ?? null,
    dc: save?.dc.value,
    on_save: onSaveOf(activity),
    effects: effectsOf(activity).map(({ effect, onSave }) => ({
      uuid: effect?.uuid ?? null,
      name: effect?.name,
      conditions: statusesOf(effect),
      rounds: effect ? roundsOf(effect) : null,
      despite_save: onSave,
    })),
    rounds: inRounds(duration?.value, duration?.units),
    concentration: Boolean(duration?.concentration),
    uses: usesOf(id, activity.uses),
    fault: isBroken ? "formula" : ability === undefined ? "save" : null,
  };
}

/**
 * One item that cannot be read must not stop the facts.
 * @param {Dnd.Item} item
 * @returns {Send.ItemFacts}
 */
function readItem(item) {
  const { id, name, type, system } = item;
  const origin = originOf(item);
  try {
    const text = origin ? descriptionOf(item) : "";
    const activities = activitiesOf(item).map(readActivity);
    return { id, name, ...origin, spell: type === "spell", text, uses: usesOf(id, system.uses), activities };
  } catch (error) {
    logError(error);
    return { id, name, ...origin, unreadable: true };
  }
}

/**
 * A spell's effects all follow its hit, so it has no riders.
 * @param {Dnd.Item} item
 */
export function isCopiedAttack(item) {
  return item.type !== "spell" && originOf(item);
}

/** @param {Actor} actor */
export function writtenItemsOf(actor) {
  return as5e(actor)
    .items.contents.filter((item) => flagOf(item, "ability") || originOf(item))
    .map(readItem);
}

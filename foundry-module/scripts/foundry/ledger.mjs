/** The ledger: what the rules remember, as JSON text in a world setting, which only a GM can write. */

import { isObject } from "../core/conform.mjs";
import { MODULE_ID } from "../core/module.mjs";
import { announce } from "../core/topics.mjs";
import { DEFAULTS, LEDGER_FORMAT } from "../generated/vocabulary.mjs";
import { confirmWrite, parseObject } from "./documents.mjs";

/** @type {Wire.Ledger} */
const EMPTY = { format: LEDGER_FORMAT, lineage: "", last_write: "", entries: {} };

const writes = new foundry.utils.Semaphore(1);
/** @type {{source: string, ledger: Wire.Ledger | null}} */
let parsed = { source: "", ledger: EMPTY };

export function registerLedger() {
  game.settings.register(MODULE_ID, "ledger", {
    scope: "world",
    config: false,
    type: String,
    default: "",
    onChange: () => announce("ledger"),
  });
}

/** Null if this version cannot read it. */
function stored() {
  const source = game.settings.get(MODULE_ID, "ledger");
  if (source !== parsed.source) {
    const data = source ? parseObject(source) : EMPTY;
    const readable = data?.format === LEDGER_FORMAT && isObject(data.entries);
    parsed = { source, ledger: readable ? /** @type {Wire.Ledger} */ ({ ...EMPTY, ...data }) : null };
  }
  return parsed.ledger;
}

export function ledgerIsReadable() {
  return stored() !== null;
}

/** @returns {Readonly<Wire.Ledger>} */
export function ledger() {
  return stored() ?? EMPTY;
}

/**
 * @template {Wire.Entry["type"]} T
 * @param {T} type
 */
export function entriesOf(type) {
  const entries = Object.values(ledger().entries).filter((entry) => entry.type === type);
  return /** @type {Extract<Wire.Entry, {type: T}>[]} */ (entries);
}

/**
 * @template {Wire.Entry["type"]} T
 * @param {T} type
 * @param {string} [subject]  What follows the colon in its key.
 */
export function entryOf(type, subject = "") {
  return /** @type {Extract<Wire.Entry, {type: T}> | undefined} */ (ledger().entries[`${type}:${subject}`]);
}

/** @returns {Wire.HouseRules} */
export function houseRules() {
  return entryOf("house-rules") ?? DEFAULTS.HouseRules;
}

/** @param {Wire.WildDesign | Wire.SummonDesign} design */
export function isPaused(design) {
  const key = `${design.type}:${design.type === "summon-design" ? design.id : design.companion}`;
  return Boolean(entryOf("paused") ?? entryOf("paused", key));
}

export function designs() {
  return [...entriesOf("wild-design"), ...entriesOf("summon-design"), ...entriesOf("commanded-design")];
}

/**
 * The UUID of a design's caregiver, caster or handler.
 * @param {Send.Design} design
 */
export function characterOf(design) {
  if (design.type === "wild-design") return design.caregiver;
  return design.type === "summon-design" ? design.caster : design.handler;
}

/** @param {(current: Wire.Ledger) => Partial<Wire.Ledger>} change */
export function amendLedger(change) {
  return writes.add(async () => {
    const current = stored();
    confirmWrite(current, "ledger");
    const source = JSON.stringify({ ...current, ...change(current) });
    await game.settings.set(MODULE_ID, "ledger", source);
    confirmWrite(game.settings.get(MODULE_ID, "ledger") === source, "ledger");
  });
}

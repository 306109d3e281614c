/**
 * All that the screens need, the same on every client, a GM's or a player's. Each function is documented
 * where it is written. The `Wire` and `Send` types are global.
 *
 * A failure that a user should read is a `Refusal`, whose `key` (also its `message`) is a language key.
 */

export { cardOf, visibleCardOf } from "./cards.mjs";
export { ferocityOf } from "./dnd5e/ferocity.mjs";
export { attacksOf, concentrationSpells, isCreature, lists, scoresOf } from "./dnd5e/readers.mjs";
export { concentrationIsOff } from "./dnd5e/system.mjs";
export { findToken } from "./documents.mjs";
export { preview, submit } from "./intents.mjs";
export { entriesOf, entryOf, houseRules, ledger } from "./ledger.mjs";
export { reconnect } from "./link/link.mjs";
export { MODULE_ID, Refusal } from "./module.mjs";
export { pickPlace } from "./pick-place.mjs";
export { decide, questions } from "./questions/answering.mjs";
export { outlook, status, subscribe } from "./state.mjs";
export { linesFor, reasonOf, text, warnOf } from "./text.mjs";

/**
 * `off`: a GM with no link and no other GM who has one. `standby`: paired, while another tab leads.
 * `relayed`: no link of its own, but it hears the leading tab. `no-gm`: a player who hears none.
 * `cause` says why a GM's own link is down, and `WILDBOND.Cause.<cause>` gives the cure.
 * @typedef {object} Status
 * @property {"off" | "connecting" | "leading" | "standby" | "relayed" | "no-gm"} state
 * @property {Cause | null} cause
 * @property {boolean} live  Whether the rules are running, here or through the leading tab.
 */

/**
 * @typedef {"no-code" | "not-running" | "wrong-code" | "update-module" | "update-server" | "busy"
 *   | "mixed-content" | "local-network" | "bad-address" | "no-greeting" | "newer-ledger"} Cause
 */

/**
 * @typedef {object} OpenQuestion
 * @property {string} id  The request's id, for `decide`.
 * @property {string} ruling  The id of its card.
 * @property {Wire.RollCheck | Wire.RollSave | Wire.RollDeathSave | Wire.Choose} body
 * @property {boolean} mine  This user is the one asked. Otherwise they may still answer, as a GM or an owner.
 * @property {string | null} asked  The id of the player who is asked, or null for the GM.
 * @property {number | null} secondsLeft  Until it answers itself, as of the latest heartbeat.
 */

/**
 * `roll` rolls on this client, at once, or with `configure` through dnd5e's dialog; closing that leaves the
 * question open. `decline` is for a check.
 * @typedef {{type: "roll", ability?: Wire.Score, edge?: -1 | 0 | 1, configure?: boolean}
 *   | {type: "decline"} | {type: "choose", option: string}} Decision
 */

/** @typedef {"status" | "outlook" | "questions" | "ledger"} Topic */

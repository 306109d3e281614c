/**
 * Makes a question's roll in this tab, and hands it in for its ruling's card.
 *
 * Only a GM can write the card, so the roller leaves a receipt on their own user. Foundry keeps it until the
 * leading tab has read it, so a roll is not made again however many tabs reload.
 */

import { isObject } from "../core/conform.mjs";
import { Failure } from "../core/module.mjs";
import { needActorFor } from "../dnd5e/identity.mjs";
import { rollAttack, rollDamage, rollTest } from "../dnd5e/rollers.mjs";
import { confirmWrite, flagPath, pack, unpack, write } from "../foundry/documents.mjs";

/**
 * Dice as JSON, and what of the answer they do not show.
 * @typedef {{rolls: string[], known: Partial<Send.Rolled>}} Thrown
 * @typedef {Exclude<Wire.Question, Wire.Choose>} RollQuestion
 * @typedef {{ability?: Wire.Score, configure?: boolean, posted?: boolean}} Choices
 */

/** A new receipt takes the place of the oldest, so none has to be cleared away. */
const RECEIPTS_KEPT = 8;
let lastSerial = 0;

/**
 * @param {Actor} actor
 * @param {Wire.RollDice} dice
 */
async function throwDice(actor, { formula, critical }) {
  confirmWrite(Roll.validate(formula), formula);
  const unrolled = new Roll(formula, actor.getRollData());
  if (critical) unrolled.alter(2, 0);
  const roll = await unrolled.evaluate();
  const [die] = roll.dice;
  return { rolls: [roll], known: die?.faces === 20 ? { face: die.total } : {} };
}

/**
 * @param {RollQuestion} body
 * @param {Choices} choices
 * @returns {Promise<{rolls: (AnyRoll | Dnd.Roll)[] | null | undefined, known?: Thrown["known"]}>}
 */
async function rollFor(body, { ability, configure = false, posted = false }) {
  const actor = needActorFor(body.actor);
  if (body.type === "roll-dice") return throwDice(actor, body);
  if (body.type === "roll-damage") return rollDamage(actor, body);
  if (body.type === "roll-attack") return { rolls: await rollAttack(actor, body, needActorFor(body.target)) };
  const offered = body.type === "roll-check" ? body.abilities : [];
  const chosen = offered.find((each) => each === ability) ?? offered[0];
  const rolls = await rollTest(actor, body, { ability: chosen, configure, posted });
  return { rolls, known: chosen ? { ability: chosen } : {} };
}

/**
 * @param {RollQuestion} body
 * @param {Choices} [choices]  With `posted`, a check or a save gets dnd5e's own message as well.
 * @returns {Promise<Thrown | undefined>}  Undefined if the user closed the dialog, or a hook stopped it.
 */
export async function roll(body, choices = {}) {
  const { rolls, known = {} } = await rollFor(body, choices);
  if (!rolls?.length) return undefined;
  const endless = /** @type {AnyRoll[]} */ (rolls).find(({ total }) => !Number.isFinite(total));
  if (endless) throw new Failure("refused", `${endless.formula} does not come to a number.`);
  return { rolls: rolls.map((each) => JSON.stringify(each)), known };
}

/**
 * Users can write anything there, so the reader checks what a receipt holds.
 * @param {User} user
 */
function receiptsOf(user) {
  return Array.from({ length: RECEIPTS_KEPT }, (_, slot) => unpack(user, `rolled.${slot}`)).filter(isObject);
}

/**
 * @param {User} user
 * @param {string} request
 */
export function receiptFor(user, request) {
  return receiptsOf(user).find((receipt) => receipt.request === request);
}

/**
 * Rolls, unless this user already has.
 * @param {string} request
 * @param {RollQuestion} body
 * @param {Choices} [choices]
 */
export async function rollAndHandIn(request, body, choices) {
  const thrown = !receiptFor(game.user, request) && (await roll(body, choices));
  if (!thrown || receiptFor(game.user, request)) return;
  const serials = receiptsOf(game.user).map(({ serial }) => Math.floor(Number(serial)) || 0);
  const serial = (lastSerial = Math.max(lastSerial, ...serials) + 1);
  const slot = flagPath(`rolled.${serial % RECEIPTS_KEPT}`);
  await write(game.user, { [slot]: pack({ serial, request, ...thrown }) });
}

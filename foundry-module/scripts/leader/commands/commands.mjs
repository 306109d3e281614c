/** Which function carries out each command. Every one of them is safe to repeat. */

import { build } from "../../dnd5e/companion.mjs";
import { consume, refund } from "../../dnd5e/consumption.mjs";
import { addEffect, setStatus } from "../../dnd5e/effects.mjs";
import { setFerocity } from "../../dnd5e/ferocity.mjs";
import { damage, heal, setVitals } from "../../dnd5e/hit-points.mjs";
import { eraseSpell, writeSpell } from "../../dnd5e/spell.mjs";
import { usableArt } from "../../foundry/art.mjs";
import { findActor, findToken, needActor, remove } from "../../foundry/documents.mjs";
import { amendLedger } from "../../foundry/ledger.mjs";
import { move } from "./move.mjs";
import { release, tame } from "./taming.mjs";
import { makeTemplate, placeToken } from "./tokens.mjs";

/**
 * @type {{[T in Wire.Command["type"]]:
 *   (command: Extract<Wire.Command, {type: T}>, id: string) => Promise<Send.Answer | void>}}
 */
const COMMANDS = {
  record: ({ entries }, id) =>
    amendLedger((current) => {
      const merged = Object.entries({ ...current.entries, ...entries });
      const kept = merged.flatMap(([key, entry]) => (entry ? [[key, entry]] : []));
      return { last_write: id, entries: Object.fromEntries(kept) };
    }),
  "set-ferocity": ({ actor, value }) => setFerocity(needActor(actor), value),
  "set-vitals": ({ actor, vitals }) => setVitals(needActor(actor), vitals),
  damage: ({ actor, parts }, id) => damage(needActor(actor), parts, id),
  heal: (command, id) => heal(needActor(command.actor), command, id),
  async "set-status"({ actor, status, active }) {
    if (active || findActor(actor)) await setStatus(needActor(actor), status, active);
  },
  "add-effect": ({ actor, effect }) => addEffect(needActor(actor), effect),
  "remove-effect": ({ actor, effect }) => remove(findActor(actor)?.effects.get(effect)),
  move,
  "place-token": placeToken,
  "remove-token": ({ token }) => remove(findToken(token)),
  consume: ({ actor, item, usage }, id) => consume(needActor(actor), item, usage, id),
  refund: ({ actor, receipt }, id) => refund(needActor(actor), receipt, id),
  tame,
  release,
  async "write-spell"({ design: given, activation, template }) {
    const design = { ...given, img: usableArt(given.img) };
    await writeSpell(needActor(design.caster), design, activation);
    await makeTemplate(template, design);
  },
  "erase-spell": ({ design }) => eraseSpell(findActor(design.caster), design),
  build,
};

/**
 * @param {Wire.Request["body"]} body
 * @returns {body is Wire.Command}
 */
export function isCommand(body) {
  return body.type in COMMANDS;
}

/**
 * @param {string} id
 * @param {Wire.Command} command
 * @returns {Promise<Send.Answer>}
 */
export async function runCommand(id, command) {
  return (await COMMANDS[command.type](/** @type {never} */ (command), id)) ?? { type: "done" };
}

/** Which function carries out each command. Every one of them is safe to repeat. */

import { build } from "../../dnd5e/companion.mjs";
import { consume, refund } from "../../dnd5e/consumption.mjs";
import { copySummonItems, postItem, setUses } from "../../dnd5e/copies.mjs";
import { addEffect, setStatus } from "../../dnd5e/effects.mjs";
import { setFerocity } from "../../dnd5e/ferocity.mjs";
import { isTransformed, keepThroughRevert } from "../../dnd5e/forms.mjs";
import { grow } from "../../dnd5e/growth.mjs";
import { damage, heal, setVitals } from "../../dnd5e/hit-points.mjs";
import { actorFor, formsFor, needActorFor, ownActorFor } from "../../dnd5e/identity.mjs";
import { eraseSpell, writeSpell } from "../../dnd5e/spell.mjs";
import { usableArt } from "../../foundry/art.mjs";
import { findToken, need, remove, write } from "../../foundry/documents.mjs";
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
  "set-ferocity": ({ actor, value }) => setFerocity(needActorFor(actor), value),
  "set-vitals": ({ actor, vitals }) => setVitals(needActorFor(actor), vitals),
  damage: ({ actor, parts }, id) => damage(needActorFor(actor), parts, id),
  heal: (command, id) => heal(needActorFor(command.actor), command, id),
  async "set-status"({ actor, status, active }) {
    if (active || actorFor(actor)) await setStatus(needActorFor(actor), status, active);
  },
  // dnd5e copies effects to a new form, and none back.
  async "add-effect"({ actor, effect }) {
    needActorFor(actor);
    for (const form of formsFor(actor)) {
      await addEffect(form, effect);
      await keepThroughRevert(form, effect.id);
    }
  },
  async "remove-effect"({ actor, effect }) {
    for (const form of formsFor(actor)) {
      await remove(form.effects.get(effect));
      await keepThroughRevert(form, effect);
    }
  },
  move,
  "place-token": placeToken,
  "set-hidden": async ({ token, hidden }) => void (await write(need(findToken(token), token), { hidden })),
  "remove-token": ({ token }) => remove(findToken(token)),
  consume: ({ actor, item, usage }, id) => consume(needActorFor(actor), item, usage, id),
  refund: ({ actor, receipt }, id) => refund(needActorFor(actor), receipt, id),
  "set-uses": (command) => setUses(needActorFor(command.actor), command),
  "post-item": ({ actor, item }, id) => postItem(needActorFor(actor), item, id),
  tame,
  grow: ({ actor, numbers }) => grow(needActorFor(actor), numbers),
  release,
  async "write-spell"(command) {
    const design = { ...command.design, img: usableArt(command.design.img) };
    const own = need(ownActorFor(design.caster), design.caster);
    await writeSpell(own, { ...command, design });
    await copySummonItems(own, design);
    const playing = needActorFor(design.caster);
    // A fresh token does not have what was written on the token that the bond was made with.
    const lacksIt = !design.adopted && !isTransformed(playing) && !playing.items.has(design.spell);
    if (lacksIt) await writeSpell(playing, { ...command, design });
    if (lacksIt) await copySummonItems(playing, design);
    await makeTemplate(command.template, design);
  },
  async "erase-spell"({ design }) {
    for (const caster of [ownActorFor(design.caster), actorFor(design.caster)]) {
      await eraseSpell(caster, design);
      if (caster) await copySummonItems(caster, { ...design, effects: [] });
    }
  },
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

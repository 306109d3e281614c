/** The casting time of a spell that a summon would take over. */

import { actorAt } from "../foundry/documents.mjs";
import { entryOf } from "../foundry/ledger.mjs";
import { say } from "../foundry/text.mjs";
import { as5e } from "./system.mjs";

/**
 * What it is now, in words. The server says what it becomes, but does not know the spell.
 * @param {Wire.Design} design
 */
export function castingTimeNote(design) {
  if (design.type !== "summon-design" || !design.adopted) return "";
  const caster = actorAt(design.caster);
  const spell = caster && as5e(caster).items.get(design.spell);
  if (!spell || entryOf("summon-design", design.id)?.spell === design.spell) return "";
  const { type, value } = /** @type {{type?: string, value?: number}} */ (
    spell._source.system.activation ?? {}
  );
  const known = ["action", "bonus", "reaction", "minute", "hour"].includes(type ?? "");
  const time = known
    ? say(`UI.CastingTime.${type}`, { count: value || 1 })
    : type || say("UI.CastingTime.none");
  return say("UI.Summon.castingTime", { spell: spell.name, time });
}

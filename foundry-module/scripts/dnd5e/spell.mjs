/** A summon's spell on its caster's sheet. */

import { confirmWrite, dropFlag, embed, flagPath, need, pack, remove } from "../foundry/documents.mjs";
import { findActor, flagOf, unpack, write } from "../foundry/documents.mjs";
import { paragraph, say } from "../foundry/text.mjs";
import { activitiesOf, concentratingActivity } from "./readers.mjs";
import { as5e, warnAboutSetup } from "./system.mjs";

const ACTIVITY_ID = "wildbondSummon00";

/**
 * The one activity of a spell that casts its summon. Of those that take a slot, it is the one with which
 * dnd5e summons this actor, or else any actor, or else the first.
 * @param {Dnd.Item} spell
 * @param {string | null} [summoned]  An actor's UUID.
 */
export function castingActivity(spell, summoned) {
  const own = activitiesOf(spell).filter(({ type }) => type !== "forward");
  const paying = own.filter(({ consumption }) => consumption.spellSlot);
  const choices = paying.length ? paying : own;
  const summoning = choices.filter(({ type }) => type === "summon");
  const named = summoning.find(({ profiles }) => profiles?.some(({ uuid }) => uuid && uuid === summoned));
  return named ?? summoning.at(0) ?? choices.find(({ duration }) => duration?.concentration) ?? choices.at(0);
}

/**
 * The UUID of the world actor that a summon's tokens come from: the one named, or one made for it.
 * @param {Wire.SummonDesign} design
 */
export function templateOf({ id, actor }) {
  return actor?.startsWith("Actor.") ? actor : `Actor.${id}`;
}

/** @param {Wire.SummonDesign} design */
function newSpell({ spell, name }) {
  return {
    _id: spell,
    type: "spell",
    name: name || say("Item.Summon"),
    img: "icons/svg/aura.svg",
    system: {
      description: { value: paragraph(say("Item.SummonHint")) },
      level: 1,
      school: "con",
      method: "spell",
      prepared: 1,
      properties: ["concentration"],
      // The server counts the time. With a duration of its own, dnd5e could end the concentration first.
      duration: { units: "spec" },
      activities: { [ACTIVITY_ID]: { _id: ACTIVITY_ID, type: "utility" } },
    },
  };
}

/**
 * @param {Actor} caster
 * @param {Wire.SummonDesign} design
 * @param {Wire.WriteSpell["activation"]} activation
 */
export async function writeSpell(caster, design, activation) {
  warnAboutSetup();
  const { items } = as5e(caster);
  if (!design.adopted && !items.get(design.spell)) await embed(caster, "Item", newSpell(design));
  const spell = need(items.get(design.spell), design.spell);
  const { activation: was, properties = [] } = spell._source.system;
  const own = design.adopted
    ? { [flagPath("unadopted")]: pack(unpack(spell, "unadopted") ?? { activation: was, properties }) }
    : { name: design.name || spell.name, img: design.img || spell.img };
  const system = {
    activation: { type: activation },
    properties: [...new Set([...properties, "concentration"])],
  };
  await write(spell, { ...own, system });
  confirmWrite(concentratingActivity(spell), spell.uuid);
}

/**
 * Deletes the world actor that was made for a summon, unless that would break a token which the GM placed.
 * @param {Wire.SummonDesign} design
 */
async function eraseTemplate({ id }) {
  const made = findActor(`Actor.${id}`);
  const inUse = game.scenes.some(({ tokens }) => tokens.some(({ actorId }) => actorId === id));
  if (made && flagOf(made, "look") !== undefined && !inUse) await remove(made);
}

/**
 * @param {Actor | undefined} caster
 * @param {Wire.SummonDesign} design
 */
export async function eraseSpell(caster, design) {
  await eraseTemplate(design);
  const spell = caster?.items.get(design.spell);
  if (!spell || !design.adopted) return remove(spell);
  const system = unpack(spell, "unadopted");
  if (system) await write(spell, { system });
  await dropFlag(spell, "unadopted");
}

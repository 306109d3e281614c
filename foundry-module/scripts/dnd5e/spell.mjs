/** A summon's spell on its caster's sheet. */

import { confirmWrite, dropFlag, embed, flagPath, need, pack, remove } from "../foundry/documents.mjs";
import { findActor, flagOf, unpack, write } from "../foundry/documents.mjs";
import { paragraph, say, text } from "../foundry/text.mjs";
import { activitiesOf, concentratingActivity } from "./readers.mjs";
import { as5e, warnAboutSetup } from "./system.mjs";

const ACTIVITY_ID = "wildbondSummon00";
const OUR_PART = /<section class="wildbond-summon">.*?<\/section>/gs;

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
 * Its description without what Wildbond has written there. Release 1.0.0 wrote the hint alone.
 * @param {Dnd.Item} spell
 */
function theirWords({ _source }) {
  const html = _source.system.description?.value ?? "";
  return html.replace(OUR_PART, "").replace(paragraph(say("Item.SummonHint")), "");
}

/**
 * A spell's activities inherit its casting time. So all but the one that casts the summon are given the old
 * one as their own, and `unadopted` keeps what they had.
 * @param {Dnd.Item} spell
 * @param {Wire.SummonDesign} design
 * @returns {Changes}
 */
function adoption(spell, design) {
  const { activation, properties = [], activities = {} } = spell._source.system;
  const casting = castingActivity(spell, design.actor)?.id;
  const heirs = Object.entries(activities).filter(([id, it]) => id !== casting && !it.activation?.override);
  const kept = Object.fromEntries(
    heirs.map(([id, it]) => [id, { activation: { ...it.activation, override: false } }]),
  );
  const before = { activation, properties, activities: kept, ...Object(unpack(spell, "unadopted")) };
  const pinned = heirs.map(([id]) => [
    `system.activities.${id}.activation`,
    { ...before.activation, override: true },
  ]);
  return { [flagPath("unadopted")]: pack(before), ...Object.fromEntries(pinned) };
}

/**
 * @param {Actor} caster
 * @param {Wire.WriteSpell} command
 */
export async function writeSpell(caster, { design, activation, does }) {
  warnAboutSetup();
  const { items } = as5e(caster);
  if (!design.adopted && !items.get(design.spell)) await embed(caster, "Item", newSpell(design));
  const spell = need(items.get(design.spell), design.spell);
  const words = [...does.map(text), say("Item.SummonHint")].map(paragraph).join("");
  await write(spell, {
    ...(design.adopted
      ? adoption(spell, design)
      : { name: design.name || spell.name, img: design.img || spell.img }),
    "system.activation.type": activation,
    "system.properties": [...new Set([...(spell._source.system.properties ?? []), "concentration"])],
    "system.description.value": `${theirWords(spell)}<section class="wildbond-summon">${words}</section>`,
  });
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
  const spell = caster && as5e(caster).items.get(design.spell);
  if (!spell || !design.adopted) return remove(spell);
  const system = unpack(spell, "unadopted");
  if (system) await write(spell, { system: { ...system, description: { value: theirWords(spell) } } });
  await dropFlag(spell, "unadopted");
}

/** A summon's spell on its caster's sheet. */

import { confirmWrite, dropFlag, embed, flagPath, need, pack, remove } from "../foundry/documents.mjs";
import { unpack, write } from "../foundry/documents.mjs";
import { paragraph, say } from "../foundry/text.mjs";
import { concentratingActivity } from "./readers.mjs";
import { as5e, warnAboutSetup } from "./system.mjs";

const ACTIVITY_ID = "wildbondSummon00";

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
 * @param {Actor | undefined} caster
 * @param {Wire.SummonDesign} design
 */
export async function eraseSpell(caster, design) {
  const spell = caster?.items.get(design.spell);
  if (!spell || !design.adopted) return remove(spell);
  const system = unpack(spell, "unadopted");
  if (system) await write(spell, { system });
  await dropFlag(spell, "unadopted");
}

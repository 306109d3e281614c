/** Turns a design into a file that is tied to no character. Actors and items go by reference. */

import { isObject } from "../../core/conform.mjs";
import { copyOf, originOf } from "../../dnd5e/copies.mjs";
import { findActor, findToken, idOf } from "../../foundry/documents.mjs";
import { withDefaults } from "./defaults.mjs";
import { FORMAT, LOCAL } from "./design-file.mjs";

/** @import { DesignFile, Reference } from "./design-file.mjs" */

/** How a file names an item of whoever becomes the caregiver. */
export const CAREGIVERS_ITEM = "caregiver.Item.";

/**
 * @param {unknown} value
 * @returns {unknown}
 */
function withoutLocal(value) {
  if (Array.isArray(value)) return value.map(withoutLocal);
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([name]) => !LOCAL.includes(name));
  return Object.fromEntries(kept.map(([name, part]) => [name, withoutLocal(part)]));
}

/**
 * @param {string} uuid
 * @returns {Promise<Reference | null>}
 */
async function referenceTo(uuid) {
  const found = /** @type {Actor | Item | null} */ (await fromUuid(uuid));
  if (!found) return null;
  const copied = originOf(found)?.source;
  const source = [uuid, copied, found._source._stats.compendiumSource].find((it) =>
    it?.startsWith("Compendium."),
  );
  return { name: found.name, ...(source && { source }) };
}

/**
 * @param {Wire.Design} stored
 * @returns {Promise<DesignFile>}
 */
export async function toFile(stored) {
  const design = withDefaults(stored);
  /** @type {Record<string, Reference>} */
  const references = {};
  /** @param {string} uuid */
  const refer = async (uuid) => {
    const found = await referenceTo(uuid);
    if (found) references[uuid] = found;
    return uuid;
  };
  /**
   * The copy has the user's changes. A world without it looks for the item that it was copied from.
   * @param {string} item
   * @param {{uuid: string} | undefined} copy
   */
  const referToCopy = async (item, copy) => {
    const uuid = await refer(copy?.uuid ?? item);
    const original = await referenceTo(item);
    if (original) references[uuid] = { ...references[uuid], ...original };
    return uuid;
  };

  if (design.type === "commanded-design") {
    const items = findActor(design.companion)?.items;
    for (const ability of design.abilities) {
      ability.item &&= await referToCopy(ability.item, items?.get(ability.id));
    }
  } else if (design.type === "summon-design") {
    const caster = findActor(design.caster);
    if (design.actor) await refer(design.actor);
    for (const { effect } of design.effects) {
      effect.item &&= await referToCopy(effect.item, caster && copyOf(caster, design.id, effect.item));
    }
  } else {
    const beast = findActor(design.companion) ?? findToken(design.from_token)?.actor;
    const own = beast && { actor: beast.uuid, name: beast.name, img: "", items: [] };
    const origin = (design.origin = own ?? design.origin);
    if (origin) await refer(origin.actor);
    if (design.attack) await refer(`${origin?.actor}.Item.${design.attack.split(".")[0]}`);
    for (const cost of design.costs) {
      const id = idOf(cost.item);
      const added = origin?.items.find((uuid) => idOf(uuid) === id);
      if (cost.item.startsWith(`${design.companion}.`))
        cost.item = await refer(added ?? `${origin?.actor}.Item.${id}`);
      else {
        const reference = await referenceTo(cost.item);
        cost.item = CAREGIVERS_ITEM + id;
        if (reference) references[cost.item] = reference;
      }
    }
  }
  const shared = /** @type {Send.Design} */ (withoutLocal(design));
  return { wildbond: "creature", format: FORMAT, design: shared, references };
}

/**
 * The part of a file's design that has the creature's name and picture.
 * @param {DesignFile} file
 * @returns {{name: string, img?: string}}
 */
export function looksOf({ design }) {
  return design.type === "wild-design" ? (design.origin ?? { name: "" }) : design;
}

/** @param {Wire.Design} design */
export async function exportDesign(design) {
  const file = await toFile(design);
  const name = looksOf(file)
    .name.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["creature"];
  const text = `${JSON.stringify(file, null, 2)}\n`;
  foundry.utils.saveDataToFile(text, "application/json", `wildbond-${name.join("-").slice(0, 60)}.json`);
}

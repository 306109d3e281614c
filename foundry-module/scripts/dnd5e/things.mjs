/** Actors that stand on maps with hit points, and yet are objects: heaps of loot, and what a spell makes. */

import { idOf } from "../foundry/documents.mjs";

/** The ids of the spell objects in dnd5e's compendiums that have hit points, by how they begin. */
const STOCK_OBJECTS = [
  ...["phbspl", "phbilu", "phbConjured", "phbSpectralAnima", "phbDuplicate", "phbInvisibleSens"],
  ...["phbmobFaithfulHo", "BTQz2q4JJVQn8W5W"],
];
/** Item Piles' kinds. Its merchants, bankers and auctioneers are people. */
const HEAPS = ["pile", "container", "vault"];
const LOOT_SHEETS = ["lootsheetnpc5e", "lootsheet-simple"];

/**
 * @param {object | null} holder
 * @param {string} path
 */
function read(holder, path) {
  return holder ? foundry.utils.getProperty(holder, path) : undefined;
}

/**
 * Item Piles marks an unlinked heap on its token.
 * @param {Actor} actor
 */
function isHeap(actor) {
  const pile = read(actor.token, "flags.item-piles.data") ?? read(actor, "flags.item-piles.data");
  const { enabled = false, type = "pile" } = /** @type {{enabled?: boolean, type?: string}} */ (pile ?? {});
  if (enabled) return HEAPS.includes(type);
  return LOOT_SHEETS.some((module) => read(actor, `flags.${module}.lootsheettype`) === "Loot");
}

/**
 * Whatever dnd5e summons that is a creature has one of the creature types, and its spells' objects have none.
 * @param {Actor} actor
 */
function isSpellObject(actor) {
  const stockId = idOf(String(read(actor, "_stats.compendiumSource") ?? ""));
  const type = read(actor, "system.details.type.value") || "none";
  const made = read(actor, "flags.dnd5e.summon") || STOCK_OBJECTS.some((start) => stockId.startsWith(start));
  return Boolean(made) && !read(CONFIG.DND5E, `creatureTypes.${type}`);
}

/**
 * @param {Actor} actor
 * @returns {Wire.Actor["thing"]}
 */
export function thingOf(actor) {
  if (isHeap(actor)) return "loot";
  return isSpellObject(actor) ? "spell" : null;
}

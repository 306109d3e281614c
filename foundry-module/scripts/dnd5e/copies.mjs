/** The copies of dnd5e items that abilities and summons' effects use: their making, uses and cards. */

import { isObject } from "../core/conform.mjs";
import { confirmWrite, embed, flagOf, flagPath, gmMode, need, pack, remove } from "../foundry/documents.mjs";
import { unpack, write } from "../foundry/documents.mjs";
import { as5e } from "./system.mjs";

/** @typedef {{source: string, summon: string | null}} Origin */

/**
 * What an item was copied from, and for which summon.
 * @param {object} item
 * @returns {Origin | undefined}
 */
export function originOf(item) {
  const origin = unpack(item, "copy");
  if (!isObject(origin) || typeof origin.source !== "string") return undefined;
  return { source: origin.source, summon: typeof origin.summon === "string" ? origin.summon : null };
}

/**
 * @param {Actor} caster
 * @param {string} summon  A design's id.
 * @param {string} source  An item's UUID.
 */
export function copyOf(caster, summon, source) {
  return caster.items.find((item) => originOf(item)?.summon === summon && originOf(item)?.source === source);
}

/**
 * With the source gone nothing is made, and the server says what is missing.
 * @param {Actor} actor
 * @param {Origin} origin
 * @param {(name: string) => Changes} changes  Given the source's name.
 */
export async function copyItem(actor, origin, changes) {
  const source = await fromUuid(origin.source).catch(() => null);
  if (!(source instanceof Item)) return;
  const { name, type, img, system, effects, flags } = /** @type {Changes} */ (source.toObject());
  const data = { type, img, system, effects, flags: { .../** @type {object} */ (flags), wildbond: {} } };
  const ready = {
    ...("equipped" in source.system ? { "system.equipped": true, "system.container": null } : {}),
    ...("uses" in source.system ? { "system.uses.spent": 0 } : {}),
    [flagPath("copy")]: pack(origin),
  };
  await embed(actor, "Item", foundry.utils.mergeObject(data, { ...ready, ...changes(String(name)) }));
}

/**
 * On the caster's sheet, an item has the caster's numbers.
 * @param {Actor} caster
 * @param {Pick<Wire.SummonDesign, "id" | "name" | "effects">} design
 */
export async function copySummonItems(caster, { id: summon, name, effects }) {
  const wanted = new Set(effects.flatMap(({ effect }) => (effect.outcome === "item" && effect.item) || []));
  for (const item of caster.items.contents) {
    const origin = originOf(item);
    if (origin?.summon === summon && !wanted.has(origin.source)) await remove(item);
  }
  for (const source of wanted) {
    if (copyOf(caster, summon, source)) continue;
    const named = (/** @type {string} */ own) => ({
      _id: foundry.utils.randomID(),
      name: `${own} (${name})`,
    });
    await copyItem(caster, { source, summon }, named);
  }
}

/**
 * @param {Actor} actor
 * @param {Wire.SetUses} command
 */
export async function setUses(actor, { uses, spent }) {
  const [itemId, activityId] = uses.split(".");
  const item = need(as5e(actor).items.get(itemId), uses);
  const path = `system.${activityId ? `activities.${activityId}.` : ""}uses.spent`;
  await write(item, { [path]: spent });
  confirmWrite(foundry.utils.getProperty(item._source, path) === spent, item.uuid);
}

/**
 * @param {Actor} actor
 * @param {string} itemId
 * @param {string} request
 */
export async function postItem(actor, itemId, request) {
  if (game.messages.some((message) => flagOf(message, "posted") === request)) return;
  const item = need(as5e(actor).items.get(itemId), itemId);
  const data = foundry.utils.expandObject({ [flagPath("posted")]: request });
  confirmWrite(await item.displayCard({ rollMode: gmMode(), data }), item.uuid);
}

/** Gives a file's creature to a character, with what this world has for its actors and items. */

import { attacksOf, entriesOf, isCreature, say, uuidOf } from "../../client/index.mjs";
import { isUsable } from "../../dnd5e/item-choices.mjs";
import { idOf } from "../../foundry/documents.mjs";
import { withDefaults } from "./defaults.mjs";
import { Unreadable } from "./design-file.mjs";
import { CAREGIVERS_ITEM } from "./exporting.mjs";

/** @import { DesignFile } from "./design-file.mjs" */

const UUID = /^(Compendium(\.[\w-]+){2}\.|Scene\.\w+\.Token\.\w+\.)?(Actor\.\w+(\.Item\.\w+)?|Item\.\w+)$/;
/** A path with no scheme and no host. Every player's browser would call on any other address. */
const OWN_PICTURE = /^(?![\p{Cc}\s/\\])[^:]*$/u;

/** Looks for what one file refers to, and notes whatever comes out other than it was. */
class Finder {
  /** @type {Set<string>} */
  notes = new Set();

  /** @param {DesignFile} file */
  constructor({ references = {} }) {
    this.references = new Map(Object.entries(references));
  }

  /**
   * @param {string} key
   * @param {string} name
   */
  note(key, name) {
    this.notes.add(say(`UI.Lack.${key}`, { name }));
  }

  /** @param {string} uuid */
  nameOf(uuid) {
    return this.references.get(uuid)?.name ?? say("UI.Lack.unnamed");
  }

  /**
   * The document itself, or else this world's of that name, or else the compendium's that it came from.
   * @template {"Actor" | "Item"} Type
   * @param {Type} type
   * @param {string} uuid
   * @returns {Promise<(Type extends "Actor" ? Actor : Item) | undefined>}
   */
  async find(type, uuid) {
    /** @param {any} found */
    const suits = (found) =>
      found?.documentName === type &&
      (found.pack || found.parent?.pack || found.visible) &&
      (type === "Actor" ? isCreature(found) : isUsable(found));
    /** @type {(where?: string) => Promise<any>} */
    const load = async (where = "") => (UUID.test(where) ? fromUuid(where) : null);
    const itself = await load(uuid);
    if (suits(itself)) return itself;
    const { name, source } = this.references.get(uuid) ?? {};
    /** @type {any[]} */
    const world = (type === "Actor" ? game.actors : game.items).contents;
    const namesake = world.find((each) => each.name === name && suits(each));
    const found = namesake ?? (await load(source));
    if (!suits(found)) return undefined;
    this.note(namesake ? "namesake" : "packed", found.name);
    return found;
  }

  /**
   * @param {Actor} actor
   * @param {string} uuid  An item's, on the sheet that this actor stands in for.
   */
  onSheet(actor, uuid) {
    return actor.items.get(idOf(uuid)) ?? actor.items.getName(this.nameOf(uuid));
  }

  /** @param {string} path  It may be on another host only if this world shows it already. */
  picture(path) {
    const shown = [...game.actors, ...entriesOf("summon-design"), ...entriesOf("commanded-design")];
    if (OWN_PICTURE.test(path) || shown.some(({ img }) => img === path)) return path;
    this.note("picture", path.slice(0, 100));
    return "";
  }
}

/**
 * @param {Wire.CommandedDesign} design
 * @param {Finder} finder
 */
async function settleCommanded(design, finder) {
  design.img = finder.picture(design.img);
  for (const ability of design.abilities) {
    ability.id = foundry.utils.randomID();
    if (ability.effect) await settleEffect(ability.effect, finder);
    if (ability.kind !== "item") continue;
    ability.item = (await finder.find("Item", ability.item ?? ""))?.uuid ?? null;
    if (ability.item) continue;
    finder.note("item", ability.name);
    // An invented ability with no effect puts its description before the GM.
    Object.assign(ability, { kind: "invented", effect: null });
  }
}

/**
 * @param {Wire.Effect} effect
 * @param {Finder} finder
 */
async function settleEffect(effect, finder) {
  if (effect.outcome !== "item") return;
  effect.item = (await finder.find("Item", effect.item ?? ""))?.uuid ?? null;
  if (effect.item) return;
  finder.note("item", effect.text);
  effect.outcome = "reminder";
}

/**
 * @param {Wire.SummonDesign} design
 * @param {Finder} finder
 */
async function settleSummon(design, finder) {
  const { actor } = design;
  design.img = finder.picture(design.img);
  design.actor = (actor && (await finder.find("Actor", actor))?.uuid) || null;
  if (actor && !design.actor) finder.note("token", finder.nameOf(actor));
  for (const { effect } of design.effects) await settleEffect(effect, finder);
}

/**
 * @param {Wire.WildDesign} design
 * @param {Finder} finder
 * @param {Actor} caregiver
 */
async function settleWild(design, finder, caregiver) {
  const { origin } = design;
  const model = origin && (await finder.find("Actor", origin.actor));
  if (!model) throw new Unreadable(say("UI.Lack.beast", { name: finder.nameOf(origin?.actor ?? "") }));
  /** @type {Set<string>} */
  const added = new Set();
  /** @param {string} uuid  Gives the id that this item will have on the companion. */
  const onCompanion = async (uuid) => {
    const own = origin.items.includes(uuid) ? undefined : finder.onSheet(model, uuid);
    const item = own ?? (await finder.find("Item", uuid));
    if (item && !own) added.add(item.uuid);
    return item?.id;
  };
  for (const uuid of origin.items) if (!(await onCompanion(uuid))) finder.note("cost", finder.nameOf(uuid));

  const costs = [];
  for (const cost of design.costs) {
    const isCaregivers = cost.item.startsWith(CAREGIVERS_ITEM);
    const id = isCaregivers ? finder.onSheet(caregiver, cost.item)?.id : await onCompanion(cost.item);
    if (id) costs.push({ ...cost, item: `${isCaregivers ? design.caregiver : design.companion}.Item.${id}` });
    else finder.note(isCaregivers ? "caregivers" : "cost", finder.nameOf(cost.item));
  }
  design.costs = costs;

  const attacks = attacksOf(model);
  if (!attacks.some(({ id }) => id === design.attack)) {
    const weapon = finder.onSheet(model, `${origin.actor}.Item.${design.attack?.split(".")[0]}`);
    const same = attacks.find(({ id }) => id.startsWith(`${weapon?.id}.`));
    const attack = same ?? attacks.find(({ melee }) => melee) ?? attacks[0];
    if (attack && !same) finder.note("attack", attack.name);
    design.attack = attack?.id ?? null;
  }
  design.origin = { ...origin, actor: model.uuid, img: finder.picture(origin.img), items: [...added] };
}

/**
 * @param {DesignFile} file
 * @param {Actor} character
 * @returns {Promise<{design: Wire.Design, notes: string[]}>}
 * @throws {Unreadable}  For a wild companion whose beast is nowhere in this world.
 */
export async function designFor(file, character) {
  const [design, finder] = [withDefaults(file.design), new Finder(file)];
  const [id, spell, owner] = [foundry.utils.randomID(), foundry.utils.randomID(), uuidOf(character)];
  const companion = `Actor.${id}`;
  if (design.type === "summon-design") {
    await settleSummon(Object.assign(design, { id, spell, caster: owner }), finder);
  } else if (design.type === "commanded-design") {
    await settleCommanded(Object.assign(design, { companion, handler: owner }), finder);
  } else await settleWild(Object.assign(design, { companion, caregiver: owner }), finder, character);
  return { design, notes: [...finder.notes] };
}

/** The actors that Wildbond makes: a commanded companion's sheet, and a summon's actor. */

import { usableArt } from "../foundry/art.mjs";
import { confirmWrite, createActor, embed, findActor, flagOf, flagPath } from "../foundry/documents.mjs";
import { pack, remove, write } from "../foundry/documents.mjs";
import { ownershipOf, setOwnership } from "../foundry/ownership.mjs";
import { paragraph, say } from "../foundry/text.mjs";
import { ENUMS } from "../generated/vocabulary.mjs";
import { copyItem, originOf } from "./copies.mjs";
import { ownFormOf } from "./forms.mjs";
import { HP, noConcentrationPrompt } from "./hit-points.mjs";
import { needActorFor, tokensFor } from "./identity.mjs";
import { as5e, isVersion6 } from "./system.mjs";

export const NPC = { type: "npc" };

/** Options for creating a token: dnd5e can be set to roll an NPC's hit points afresh. */
export const KEEP_HIT_POINTS = { dnd5e: { autoRollNPCHP: "no" } };

const SPEEDS = /** @type {const} */ (["walk", "fly", "swim", "climb"]);
/** Only decides whether dnd5e calls an attack melee or ranged. The server checks the range. */
const LONGEST_MELEE_REACH = 10;
/** A flat AC would ignore cover, and every spell that adds to it. */
const NATURAL = "natural";
const PERIODS = { short: "sr", long: "lr" };

/**
 * The stored numbers of an actor that `build` made.
 * @param {Actor} actor
 * @returns {Wire.Sheet | null}
 */
export function sheetOf(actor) {
  if (!flagOf(actor, "built")) return null;
  const { abilities, attributes: { hp, ac, movement = {} } = {} } = as5e(actor)._source.system;
  const [walk, fly, swim, climb] = SPEEDS.map((kind) => Number((movement.speeds ?? movement)[kind]) || 0);
  return {
    scores: ENUMS.Score.map((score) => abilities?.[score]?.value ?? 0),
    max_hp: hp?.max ?? 0,
    ac: ((isVersion6() ? ac?.calcs?.includes(NATURAL) : ac?.calc === NATURAL) && ac?.flat) || 0,
    speeds: { walk, fly, swim, climb },
  };
}

/**
 * @param {Actor} actor
 * @param {Wire.Build} command
 * @returns {Changes}
 */
function sheetChanges(actor, { design, sheet, hp }) {
  const { spellcasting } = { ...as5e(ownFormOf(needActorFor(design.handler))).system.attributes };
  const scores = ENUMS.Score.map((score, index) => [score, { value: sheet.scores[index] }]);
  return {
    [flagPath("built")]: true,
    ...(sheetOf(actor)?.max_hp === sheet.max_hp ? {} : { [HP]: { max: sheet.max_hp, value: hp } }),
    "system.abilities": Object.fromEntries(scores),
    "system.attributes.ac": { flat: sheet.ac, ...(isVersion6() ? { calcs: [NATURAL] } : { calc: NATURAL }) },
    "system.attributes.movement": {
      units: "ft",
      ...(isVersion6() ? { speeds: sheet.speeds } : sheet.speeds),
    },
    "system.attributes.spellcasting": spellcasting || (design.spell_ability ?? ""),
    "system.details.biography.value": paragraph(design.description),
    "system.traits.size": design.size,
  };
}

/**
 * @param {Wire.Ability} ability
 * @returns {Changes | null}
 */
function activityFor({ id, kind, range, formula, damage_type, uses, recharge }) {
  const consumption = { targets: uses || recharge ? [{ type: "itemUses", value: "1" }] : [] };
  const common = { _id: id, consumption, range: { override: true, value: String(range), units: "ft" } };
  const custom = { enabled: true, formula };
  // The server asks the save, as its DC can be the handler's.
  if (kind === "save" && formula.trim())
    return { ...common, type: "damage", damage: { parts: [{ custom, types: [damage_type] }] } };
  if (kind === "heal") return { ...common, type: "heal", healing: { custom, types: ["healing"] } };
  if (kind !== "attack") return null;
  return {
    ...common,
    type: "attack",
    attack: { type: { value: range > LONGEST_MELEE_REACH ? "ranged" : "melee", classification: "weapon" } },
    damage: { includeBase: false, parts: [{ custom, types: [damage_type] }] },
  };
}

/**
 * @param {Wire.Ability} ability
 * @param {number} spent
 */
function usesFor({ uses, rest, recharge }, spent) {
  if (!uses && !recharge) return {};
  const by = recharge ? { period: "recharge", formula: String(recharge) } : { period: PERIODS[rest] };
  return {
    max: String(uses ?? 1),
    spent: Math.min(spent, uses ?? 1),
    recovery: [{ type: "recoverAll", ...by }],
  };
}

/**
 * A preset that has changed gets a new item, since an activity cannot change its type. A copy stays as its
 * users have edited it.
 * @param {Actor} actor
 * @param {Wire.Ability[]} abilities
 */
async function writeAbilities(actor, abilities) {
  const { items } = as5e(actor);
  const spent = new Map(items.contents.map(({ id, system }) => [id, system.uses?.spent ?? 0]));
  for (const item of items.contents) {
    const [madeFrom, origin] = [flagOf(item, "ability"), originOf(item)];
    const ability = abilities.find(({ id }) => id === item.id);
    const isCurrent = ability?.kind === "item" ? origin?.source === ability.item : madeFrom === pack(ability);
    if ((typeof madeFrom === "string" || origin?.summon === null) && !isCurrent) await remove(item);
  }
  for (const ability of abilities) {
    const [there, activity] = [items.get(ability.id), activityFor(ability)];
    const named = { _id: ability.id, name: ability.name || say("Item.Ability") };
    if (there) await write(there, { name: named.name });
    else if (ability.kind === "item")
      await copyItem(actor, { source: ability.item ?? "", summon: null }, () => named);
    else {
      await embed(actor, "Item", {
        ...named,
        type: "feat",
        ...foundry.utils.expandObject({ [flagPath("ability")]: pack(ability) }),
        system: {
          description: { value: paragraph(ability.description) },
          uses: usesFor(ability, spent.get(ability.id) ?? 0),
          activities: activity ? { [ability.id]: activity } : {},
        },
      });
    }
  }
}

/**
 * A size is part of a token's position, so walls and other creatures would stop a plain update.
 * @param {TokenDocument} token
 * @param {number} width
 */
function resize(token, width) {
  const size = { width, height: width, ...("depth" in token._source ? { depth: width } : {}) };
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  return token.move({ ...size, action: "displace" }, { constrainOptions });
}

/** @param {Wire.Build} command */
export async function build(command) {
  const { design, sheet, disposition } = command;
  const handler = needActorFor(design.handler);
  const name = design.name || say("Item.Companion");
  const actor = findActor(design.companion) ?? (await createActor(design.companion, { ...NPC, name }));
  const width = CONFIG.DND5E.actorSizes[design.size].token ?? 1;
  // A token that has another form keeps that form's looks.
  const tokens = tokensFor(actor.uuid).filter((token) => token.actor === actor);
  // Before the sheet, by which a repeat knows that it is done. Other edits leave an enlarged token alone.
  const isResized = as5e(actor)._source.system.traits?.size !== design.size;
  for (const token of isResized ? tokens : []) await resize(token, width);
  const img = usableArt(design.img);
  const look = { name, disposition, ...(img ? { texture: { src: img } } : {}) };
  const prototypeToken = { ...look, actorLink: true, width, height: width, sight: { enabled: true } };
  const changes = { name, img: img || actor.img, prototypeToken, ...sheetChanges(actor, command) };
  await write(actor, structuredClone(changes), noConcentrationPrompt());
  await setOwnership(actor, { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE, ...ownershipOf(handler) });
  await writeAbilities(actor, design.abilities);
  for (const token of tokens) await write(token, structuredClone(look));
  confirmWrite(JSON.stringify(sheetOf(actor)) === JSON.stringify(sheet), actor.uuid);
}

/** The source fields of dnd5e's actors, items and activities, with their defaults, for this version. */
import { isPlain } from "../core/changes.js";
import { strict } from "../core/strict.js";
import { DND6, SINCE_5_3 } from "../core/target.js";
import { DND5E } from "./config.js";

export const SPEEDS = Object.keys(DND5E.movementTypes);
export const SENSES = ["darkvision", "blindsight", "tremorsense", "truesight"];

const each = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));
const nulls = (keys) => each(keys, () => null);
const omit = (data, keys) => Object.fromEntries(Object.entries(data).filter(([key]) => !keys.includes(key)));
const roll = { min: null, max: null, mode: 0, ...(DND6 && { bonus: "" }) };
const damageTrait = { value: [], bypasses: [], custom: "" };
const movement = {
  ...(DND6 ? { speeds: nulls(SPEEDS) } : nulls(SPEEDS)),
  units: null,
  hover: false,
  bonus: "",
  ignoredDifficultTerrain: [],
};
const senses = { ...(SINCE_5_3 ? { ranges: nulls(SENSES) } : nulls(SENSES)), units: null, special: "" };
const creatureType = { value: "", subtype: "", swarm: "", custom: "" };

function creature({ attributes, details, traits, resources }) {
  return {
    abilities: each(Object.keys(DND5E.abilities), () => ({
      value: 10,
      proficient: 0,
      bonuses: { check: "", save: "" },
      check: { roll },
      save: { roll },
    })),
    skills: each(Object.keys(DND5E.skills), (key) => ({
      value: 0,
      ability: DND5E.skills[key].ability,
      bonuses: { check: "", passive: "" },
      roll,
    })),
    bonuses: {
      ...each(["mwak", "rwak", "msak", "rsak"], () => ({ attack: "", damage: "" })),
      ...(!DND6 && { abilities: { check: "", save: "", skill: "" } }),
      spell: { dc: "" },
    },
    ...(DND6 && { rolls: { ability: { check: roll, save: roll, skill: roll } } }),
    spells: each(["pact", ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `spell${n}`)], () => ({
      value: 0,
      override: null,
    })),
    attributes: {
      ac: DND6 ? { calcs: [], flat: null, override: null } : { calc: "default", flat: null, formula: "" },
      movement,
      senses,
      spellcasting: "",
      exhaustion: 0,
      concentration: { ability: "", limit: 1, bonuses: { save: "" }, roll },
      death: { success: 0, failure: 0, bonuses: { save: "" }, roll },
      ...attributes,
    },
    details: { biography: { value: "", public: "" }, alignment: "", ...details },
    traits: {
      size: "med",
      di: damageTrait,
      dr: damageTrait,
      dv: damageTrait,
      ci: { value: [], custom: "" },
      ...traits,
    },
    resources,
  };
}

export const ACTORS = {
  character: creature({
    attributes: { hp: { value: 0, max: null, temp: null, tempmax: 0, bonuses: { level: "", overall: "" } } },
    details: { race: null },
    resources: { primary: { value: 0, max: 0, label: "" } },
  }),
  npc: creature({
    attributes: { hp: { value: 10, max: 10, temp: null, tempmax: 0, formula: "" }, hd: { spent: 0 } },
    details: { type: creatureType, cr: 1 },
    traits: { important: false },
    resources: { legact: { max: 0, spent: 0 }, legres: { max: 0, spent: 0 } },
  }),
  group: { members: [], attributes: {}, details: {} },
  vehicle: {
    attributes: { hp: { value: 10, max: 10, temp: null, tempmax: 0 } },
    details: {},
    traits: { size: "lg" },
  },
};

export const DAMAGE = {
  number: null,
  denomination: null,
  bonus: "",
  types: [],
  custom: { enabled: false, formula: "" },
};
const described = { description: { value: "", chat: "" }, identifier: "", source: {} };
const uses = { spent: 0, max: "", recovery: [] };
const usable = { ...described, activities: {}, uses, properties: [] };
const physical = { ...usable, quantity: 1, equipped: false, type: { value: "", baseItem: "" } };
const casting = {
  activation: { type: "", value: null, condition: "" },
  duration: { value: "", units: "inst" },
  range: { value: null, units: "self" },
  target: { affects: { type: "", count: "" }, template: { type: "" } },
};

export const ITEMS = {
  weapon: {
    ...physical,
    damage: { base: DAMAGE },
    proficient: null,
    magicalBonus: null,
    range: { value: null, long: null, reach: null, units: "ft" },
  },
  equipment: { ...physical, armor: { value: null, dex: null } },
  consumable: { ...physical, uses: { ...uses, autoDestroy: false } },
  feat: { ...usable, type: { value: "", subtype: "" }, requirements: "" },
  spell: { ...usable, ...casting, level: 1, school: "", ability: "", method: "", prepared: 0 },
  class: {
    ...described,
    levels: 1,
    hd: { denomination: "d6", spent: 0 },
    advancement: [],
    spellcasting: { progression: "none", ability: "" },
  },
  race: { ...described, movement, senses, type: creatureType },
  tool: physical,
  ...each(["background", "subclass", "loot", "container"], () => described),
};

const activity = {
  _id: null,
  type: "",
  name: "",
  img: "",
  sort: 0,
  flags: {},
  effects: [],
  uses,
  description: { chatFlavor: "" },
  activation: { ...casting.activation, type: "action", override: false },
  consumption: { targets: [], spellSlot: true, scaling: { allowed: false, max: "" } },
  duration: { ...casting.duration, concentration: false, override: false },
  range: { ...casting.range, override: false },
  target: { ...casting.target, override: false, prompt: true },
};

export const ACTIVITIES = {
  attack: {
    ...activity,
    attack: {
      ability: "",
      bonus: "",
      flat: false,
      critical: { threshold: null },
      type: { value: "", classification: "" },
    },
    damage: { critical: { bonus: "" }, includeBase: true, parts: [] },
  },
  damage: { ...activity, damage: { critical: { allow: false, bonus: "" }, parts: [] } },
  heal: { ...activity, healing: DAMAGE },
  save: {
    ...activity,
    damage: { onSave: "half", parts: [] },
    save: { ability: [], dc: { calculation: "", formula: "" } },
  },
  summon: { ...activity, profiles: [], bonuses: {}, match: {}, summon: { mode: "", prompt: true } },
  utility: { ...activity, roll: { formula: "", name: "", prompt: false, visible: false } },
  forward: omit(activity, ["duration", "effects", "range", "target"]),
  ...each(["cast", "check", "enchant", "transform"], () => activity),
};

/** Fields that only some types or versions have, beyond those in the templates. */
const SOMETIMES = [
  "abilities",
  "speeds",
  "ranges",
  "calc",
  "override",
  "level",
  "spell",
  "prof",
  "isCreature",
  "isNPC",
  "isCharacter",
  "isGroup",
  "isVehicle",
  "attackType",
  "attackModes",
  "validAttackTypes",
  "threshold",
];

/** Guards live data, `depth` levels down. What another type has at the same place reads undefined. */
export function guardData(name, data, siblings, depth) {
  for (const [key, value] of Object.entries(data)) {
    const isTable = ["abilities", "skills", "spells", "flags"].includes(key);
    if (!depth || isTable || !isPlain(value)) continue;
    guardData(`${name}.${key}`, value, siblings.map((other) => other[key]).filter(isPlain), depth - 1);
  }
  return strict(name, data, [...SOMETIMES, ...siblings.flatMap(Object.keys)]);
}

function nest(data, keys, under, wanted) {
  if (!data) return;
  const [from, to] = wanted ? [data, (data[under] ??= {})] : [data[under] ?? {}, data];
  for (const key of keys.filter((name) => name in from)) {
    to[key] = from[key];
    delete from[key];
  }
  if (!wanted) delete data[under];
}

/** Moves speeds and senses to where this version keeps them. */
export function moveSpeedsAndSenses(holder) {
  nest(holder?.movement, SPEEDS, "speeds", DND6);
  nest(holder?.senses, SENSES, "ranges", SINCE_5_3);
}

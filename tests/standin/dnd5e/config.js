/** The lists in `CONFIG.DND5E`, and the statuses. */
import { strict } from "../core/strict.js";
import { DND6 } from "../core/target.js";

const title = (key) => key.charAt(0).toUpperCase() + key.slice(1);
const keyed = (keys, make) => Object.fromEntries(keys.split(" ").map((key, n) => [key, make(key, n)]));
const labelled = (keys, extra = () => ({})) =>
  keyed(keys, (key, n) => ({ label: title(key), ...extra(key, n) }));
const short = (names, make) =>
  Object.fromEntries(names.split(" ").map((name) => [name.slice(0, 3), make(name)]));

/** The id that dnd5e gives a status's effect. */
export const statusEffectId = (status) => `dnd5e${status}`.slice(0, 16).padEnd(16, "0");

const SKILLS = {
  acr: ["Acrobatics", "dex"],
  ani: ["Animal Handling", "wis"],
  arc: ["Arcana", "int"],
  ath: ["Athletics", "str"],
  dec: ["Deception", "cha"],
  his: ["History", "int"],
  ins: ["Insight", "wis"],
  itm: ["Intimidation", "cha"],
  inv: ["Investigation", "int"],
  med: ["Medicine", "wis"],
  nat: ["Nature", "int"],
  prc: ["Perception", "wis"],
  prf: ["Performance", "cha"],
  per: ["Persuasion", "cha"],
  rel: ["Religion", "int"],
  slt: ["Sleight of Hand", "dex"],
  ste: ["Stealth", "dex"],
  sur: ["Survival", "wis"],
};
const IMPLIED = {
  paralyzed: { statuses: ["incapacitated"] },
  petrified: { statuses: ["incapacitated"] },
  stunned: { statuses: ["incapacitated"] },
  unconscious: { statuses: ["incapacitated"], riders: ["prone"] },
  sleeping: { statuses: ["incapacitated", "unconscious"] },
};
const status = (id) => ({
  name: title(id),
  img: `systems/dnd5e/icons/svg/statuses/${id}.svg`,
  ...IMPLIED[id],
});

// Conditions have a `name`, not a `label`.
const conditionTypes = {
  ...keyed(
    "blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed",
    status,
  ),
  ...keyed("petrified poisoned prone restrained stunned unconscious", status),
  ...keyed("bleeding burning cursed diseased falling silenced surprised", (id) => ({
    ...status(id),
    pseudo: true,
  })),
};
conditionTypes.exhaustion.reduction = { rolls: 2, speed: 5 };
const OTHER_STATUSES =
  "dead concentrating coverTotal dodging ethereal flying hiding hovering marked sleeping stable";

export const statusEffects = Object.entries({ ...conditionTypes, ...keyed(OTHER_STATUSES, status) }).map(
  ([id, data]) => ({ id, _id: statusEffectId(id), ...data }),
);

const SIZE_LABELS = ["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"];
const TOKEN_WIDTHS = { 0: 0.5, 3: 2, 4: 3, 5: 4 };

export const DND5E = strict("CONFIG.DND5E", {
  abilities: short("strength dexterity constitution intelligence wisdom charisma", (name) => ({
    label: title(name),
    abbreviation: name.slice(0, 3),
    fullKey: name,
  })),
  skills: Object.fromEntries(
    Object.entries(SKILLS).map(([key, [label, ability]]) => [key, { label, ability }]),
  ),
  actorSizes: keyed("tiny sm med lg huge grg", (_, n) => ({
    label: SIZE_LABELS[n],
    numerical: n,
    hitDie: [4, 6, 8, 10, 12, 20][n],
    token: TOKEN_WIDTHS[n],
  })),
  conditionTypes,
  creatureTypes: labelled(
    "aberration beast celestial construct dragon elemental fey fiend giant humanoid" +
      " monstrosity ooze plant undead",
  ),
  damageTypes: {
    ...labelled("acid cold fire force lightning necrotic poison psychic radiant thunder"),
    ...labelled("bludgeoning piercing slashing", () => ({ isPhysical: true })),
  },
  healingTypes: { healing: { label: "Healing" }, temphp: { label: "Healing (Temporary)" } },
  movementTypes: labelled("walk burrow climb fly swim"),
  movementUnits: {
    ft: { label: "Feet", conversion: 1 },
    mi: { label: "Miles", conversion: 5280 },
    m: { label: "Meters", conversion: 10 / 3 },
    km: { label: "Kilometers", conversion: 10000 / 3 },
  },
  spellSchools: short(
    "abjuration conjuration divination enchantment evocation illusion necromancy",
    (name) => ({ label: title(name) }),
  ),
  weaponTypeMap: {
    simpleM: "melee",
    simpleR: "ranged",
    martialM: "melee",
    martialR: "ranged",
    siege: "ranged",
  },
});

export function convertLength(value, from, to, { strict: mustKnow = true } = {}) {
  const units = DND5E.movementUnits;
  if (from === to) return value;
  const unknown = [from, to].filter((unit) => !units[unit]);
  if (mustKnow && unknown.length) throw new Error(`Length unit ${unknown[0]} not defined`);
  return (value * (units[from]?.conversion ?? 1)) / (units[to]?.conversion ?? 1);
}

export const SYSTEM_SETTINGS = {
  allowRests: true,
  allowSummoning: false,
  bloodied: "player",
  criticalDamageModifiers: false,
  disableConcentration: false,
  metricLengthUnits: false,
  movementAutomation: "full",
  rulesVersion: "modern",
  ...(DND6 && { autoApplyDowned: "none" }),
};

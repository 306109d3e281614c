/** What an attack's item holds beyond its roll and damage. The server decides what of it follows a hit. */

import { ENUMS } from "../generated/vocabulary.mjs";
import { activitiesOf } from "./readers.mjs";
import { as5e } from "./system.mjs";

/** dnd5e's text enrichers, such as `[[/save]]` and `[[lookup @name]]{it}`. */
const ENRICHER = /\[\[\/?(\w+)([^\]]*)\]\](?:\{([^}]*)\})?/g;
const ENRICHER_OPTIONS = /\b(?:average|extended|activity=\S+|\w+=(?:true|false))|\w+=/g;
const ATTACK = String.raw`(?:(?:melee|ranged)[\w ]* attack(?: roll)? ?:|\[\[/attack)`;
/** Up to "Hit:" or the damage. It stops short of anything that names a save or a rule. */
const ATTACK_LINE = new RegExp(
  String.raw`^${ATTACK}(?:(?!saving|/save|&Reference).)*?(?:hit ?: |(?=\[\[/damage))`,
  "i",
);
const DAMAGE = String.raw`(?:\[\[/damage[^\]]*\]\](?: damage)?|\d+(?: \([^)]*\))? \w+ damage)`;
const TWO_HANDS = String.raw`,? or ${DAMAGE} if (?:used|wielded) with two hands[^.]*`;
const DAMAGE_LINE = new RegExp(
  String.raw`^${DAMAGE}(?: plus ${DAMAGE})*(?:${TWO_HANDS})?[ ,.]*(?:and )?`,
  "i",
);

/** @param {string} html */
function plainText(html) {
  const spaced = html.replace(/<\/(?:p|li|div|h\d)>|<br/g, " $&");
  const { textContent } = new DOMParser().parseFromString(spaced, "text/html").body;
  return (textContent ?? "").replace(/\s+/g, " ").trim();
}

/** @param {Dnd.Activity} activity */
function dealsDamage({ damage }) {
  return Boolean(damage?.parts.length);
}

/** @param {Dnd.Activity} activity */
function abilityOf({ save }) {
  return ENUMS.Score.find((score) => [...(save?.ability ?? [])].includes(score));
}

/**
 * The words that dnd5e shows for an enricher, near enough. Its own `enrichHTML` cannot answer at once.
 * @param {Dnd.Activity} attack
 * @param {string} command
 * @param {string} options
 */
function wordsFor({ item, actor }, command, options) {
  const activities = activitiesOf(item);
  const named = activities.find(({ id }) => options.includes(`activity=${id}`));
  const stated = options.replace(ENRICHER_OPTIONS, "").trim();
  if (command === "lookup") {
    const path = /@([\w.]+)/.exec(options)?.[1] ?? "";
    const data = named ?? { ...actor?.getRollData(), name: actor?.name, item: item.system };
    const found = foundry.utils.getProperty(data, path);
    return ["string", "number"].includes(typeof found) ? String(found) : "…";
  }
  const save = command === "save" && !stated && (named ?? activities.find(({ type }) => type === "save"));
  if (save) return `DC ${save.save?.dc.value} ${CONFIG.DND5E.abilities[abilityOf(save) ?? ""]?.label ?? ""}`;
  if (command !== "damage") return stated || command;
  const parts = named?.damage?.parts.map(({ formula, types }) => [formula, ...types].join(" "));
  return `${parts?.join(" + ") ?? stated} damage`.replaceAll("@mod", "its modifier");
}

/**
 * The item's description, from where it has stated its attack and its damage.
 * @param {Dnd.Activity} attack
 */
function textOf(attack) {
  return plainText(attack.item.system.description?.value ?? "")
    .replace(ATTACK_LINE, "")
    .replace(DAMAGE_LINE, "")
    .replace(ENRICHER, (_all, command, options, label) =>
      label && command !== "lookup" ? label : wordsFor(attack, command, options),
    )
    .replace(/&Reference\[(?:\w+=)?(\w+)[^\]]*\](?:\{([^}]*)\})?/gi, (_all, id, label) => label ?? id)
    .replace(/@\w+\[[^\]]*\](?:\{([^}]*)\})?/g, (_all, label) => label ?? "…")
    .replace(/\bdamage damage\b/g, "damage")
    .replace(/ +/g, " ")
    .replace(/^\P{L}+$/u, "")
    .trim();
}

/**
 * dnd5e 5 gives the effects, and dnd5e 6 references to them.
 * @param {Dnd.Activity} activity
 */
export function effectsOf({ applicableEffects, item }) {
  return (applicableEffects ?? []).flatMap(({ _id }) => item.effects.get(_id) ?? []);
}

/** @param {Dnd.Activity} activity */
function conditionsOf(activity) {
  return [...new Set(effectsOf(activity).flatMap(({ statuses }) => [...statuses]))];
}

/**
 * @param {Dnd.Activity} activity
 * @returns {Send.RiderSave[]}
 */
function saveOf(activity) {
  const ability = activity.type === "save" && abilityOf(activity);
  if (!ability) return [];
  const { item, id, save, damage } = activity;
  return [
    {
      ability,
      dc: save?.dc.value ?? 10,
      damage: dealsDamage(activity) ? `${item.id}.${id}` : null,
      on_save: /** @type {const} */ (["half", "full"]).find((each) => each === damage?.onSave) ?? "none",
      conditions: conditionsOf(activity),
    },
  ];
}

/**
 * @param {Dnd.Activity} attack
 * @returns {Send.Rider | undefined}
 */
function riderOf(attack) {
  const { item } = attack;
  const others = activitiesOf(item).filter(({ type }) => type !== "attack");
  const [conditions, saves] = [conditionsOf(attack), others.flatMap(saveOf)];
  const damages = others.filter((each) => each.type === "damage" && dealsDamage(each));
  // An effect that is no condition has only its name to tell of it.
  const names = effectsOf(attack).flatMap(({ statuses, name }) => (statuses.size ? [] : name));
  const text = textOf(attack) || (conditions.length + saves.length ? "" : names.join(", "));
  if (!text && !conditions.length && !saves.length && !damages.length) return undefined;
  return { name: item.name, text, conditions, saves, damages: damages.map(({ id }) => `${item.id}.${id}`) };
}

/**
 * @param {Actor} actor
 * @returns {Record<string, Send.Rider>}  By the id of the attack.
 */
export function ridersOf(actor) {
  const attacks = as5e(actor).items.contents.flatMap(activitiesOf);
  return Object.fromEntries(
    attacks.flatMap((attack) => {
      const rider = attack.type === "attack" && riderOf(attack);
      return rider ? [[`${attack.item.id}.${attack.id}`, rider]] : [];
    }),
  );
}

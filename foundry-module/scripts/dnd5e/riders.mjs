/** What an attack's item holds beyond its roll and damage. The server decides what of it follows a hit. */

import { logError } from "../core/module.mjs";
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

/**
 * The effects outside any item that activities name, by UUID. Null until one has loaded.
 * @type {Map<string, Dnd.Effect | null>}
 */
const outsideEffects = new Map();

/** @param {Dnd.Item} item */
function plainText({ system }) {
  const html = system.description?.value ?? "";
  const spaced = html.replace(/<\/(?:p|li|div|h\d)>|<br/g, " $&");
  const { textContent } = new DOMParser().parseFromString(spaced, "text/html").body;
  return (textContent ?? "").replace(/\s+/g, " ").trim();
}

/** @param {Dnd.Activity} activity */
function dealsDamage({ damage }) {
  return Boolean(damage?.parts.length);
}

/** @param {Dnd.Activity} activity */
export function abilityOf({ save }) {
  return ENUMS.Score.find((score) => [...(save?.ability ?? [])].includes(score));
}

/**
 * The words that dnd5e shows for an enricher, near enough. Its own `enrichHTML` cannot answer at once.
 * @param {Dnd.Item} item
 * @param {string} command
 * @param {string} options
 */
function wordsFor(item, command, options) {
  const [{ actor }, activities] = [item, activitiesOf(item)];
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
  const rolling = named ?? (stated ? undefined : activities.find(dealsDamage));
  const parts = rolling?.damage?.parts.map(({ formula, types }) => [formula, ...types].join(" "));
  return `${parts?.join(" + ") ?? stated} damage`.replaceAll("@mod", "its modifier");
}

/**
 * The item's description as plain text, or this part of it.
 * @param {Dnd.Item} item
 */
export function descriptionOf(item, part = plainText(item)) {
  return part
    .replace(ENRICHER, (_all, command, options, label) =>
      label && command !== "lookup" ? label : wordsFor(item, command, options),
    )
    .replace(/&Reference\[(?:\w+=)?(\w+)[^\]]*\](?:\{([^}]*)\})?/gi, (_all, id, label) => label ?? id)
    .replace(/@\w+\[[^\]]*\](?:\{([^}]*)\})?/g, (_all, label) => label ?? "…")
    .replace(/\bdamage damage\b/g, "damage")
    .replace(/ +/g, " ")
    .replace(/^\P{L}+$/u, "")
    .trim();
}

/**
 * The facts cannot wait for a compendium. They are read long before any hit, which starts the loading.
 * @param {string} uuid
 */
function outsideEffect(uuid) {
  if (!outsideEffects.has(uuid)) {
    outsideEffects.set(uuid, null);
    fromUuid(uuid).then((found) => outsideEffects.set(uuid, /** @type {never} */ (found)), logError);
  }
  return outsideEffects.get(uuid) ?? undefined;
}

/**
 * dnd5e 5 gives the effects, and dnd5e 6 references to them, which may point outside the item.
 * @param {Dnd.Activity} activity
 * @returns {{effect: Dnd.Effect | undefined, onSave: boolean}[]}  With no `effect` for one that is not found.
 */
export function effectsOf({ applicableEffects, effects, item }) {
  return (applicableEffects ?? []).flatMap(({ _id }) => {
    const { uuid, onSave } = { ...effects?.find((profile) => profile._id === _id) };
    const effect = uuid ? outsideEffect(uuid) : item.effects.get(_id);
    return effect || uuid ? [{ effect, onSave: Boolean(onSave) }] : [];
  });
}

/**
 * With those that dnd5e 5 would apply separately, so that they are on the card and one undo takes them back.
 * @param {Dnd.Effect | undefined} effect
 */
export function statusesOf(effect) {
  return [...new Set([...(effect?.statuses ?? []), ...(effect?.flags.dnd5e?.riders?.statuses ?? [])])];
}

/** @param {Dnd.Activity} activity */
function conditionsOf(activity) {
  return [...new Set(effectsOf(activity).flatMap(({ effect }) => statusesOf(effect)))];
}

/** @param {Dnd.Activity} activity */
export function onSaveOf({ damage }) {
  return /** @type {const} */ (["half", "full"]).find((each) => each === damage?.onSave) ?? "none";
}

/**
 * @param {Dnd.Activity} activity
 * @returns {Send.RiderSave[]}
 */
function saveOf(activity) {
  const ability = activity.type === "save" && abilityOf(activity);
  if (!ability) return [];
  const { item, id, save } = activity;
  return [
    {
      ability,
      dc: save?.dc.value ?? 10,
      damage: dealsDamage(activity) ? `${item.id}.${id}` : null,
      on_save: onSaveOf(activity),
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
  const names = effectsOf(attack).flatMap(({ effect }) =>
    statusesOf(effect).length > 0 ? [] : (effect?.name ?? "…"),
  );
  const afterDamage = plainText(item).replace(ATTACK_LINE, "").replace(DAMAGE_LINE, "");
  const text = descriptionOf(item, afterDamage) || (conditions.length + saves.length ? "" : names.join(", "));
  if (!text && !conditions.length && !saves.length && !damages.length) return undefined;
  return { name: item.name, text, conditions, saves, damages: damages.map(({ id }) => `${item.id}.${id}`) };
}

/**
 * @param {Actor} actor
 * @param {(item: Dnd.Item) => unknown} [isWanted]
 * @returns {Record<string, Send.Rider>}  By the id of the attack.
 */
export function ridersOf(actor, isWanted = () => true) {
  const attacks = as5e(actor).items.contents.filter(isWanted).flatMap(activitiesOf);
  return Object.fromEntries(
    attacks.flatMap((attack) => {
      const rider = attack.type === "attack" && riderOf(attack);
      return rider ? [[`${attack.item.id}.${attack.id}`, rider]] : [];
    }),
  );
}

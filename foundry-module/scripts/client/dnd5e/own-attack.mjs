/** An attack that a user makes from the sheet when the rules ask for it: its target, and its extra damage. */

import { subscribe } from "../../core/topics.mjs";
import { uuidOf } from "../../dnd5e/identity.mjs";
import { findToken, flagOf } from "../../foundry/documents.mjs";
import { warnOf } from "../../foundry/text.mjs";
import { decide, questions } from "../questions.mjs";

/**
 * What joins the damage of each activity's latest attack in this tab.
 * @type {Map<string, number>}
 */
const extraDamage = new Map();
/** @type {Set<string>} */
let aimed = new Set();

function askedAttacks() {
  return questions().flatMap(({ id, mine, body }) =>
    body.type === "choose" && body.attack ? [{ id, mine, body, attack: body.attack }] : [],
  );
}

/** @param {Dnd.Activity} activity */
function keyOf({ actor, item, id }) {
  return `${uuidOf(actor)}.${item.id}.${id}`;
}

/** Once for each question, so that a user who then targets something else is left to it. */
function aim() {
  const asked = askedAttacks().filter(({ mine }) => mine);
  for (const { id, attack } of asked) {
    const token = findToken(attack.token ?? "");
    if (!aimed.has(id) && token?.id && token.parent === canvas.scene) {
      // The typings for version 13 reject this call.
      const layer = /** @type {{setTargets(ids: string[]): void}} */ (/** @type {unknown} */ (canvas.tokens));
      layer.setTargets([token.id]);
    }
  }
  aimed = new Set(asked.map(({ id }) => id));
}

/** @type {Dnd.Hooks["rollAttack"]} */
function afterAttack(_rolls, { subject } = {}) {
  if (!subject) return;
  const key = keyOf(subject);
  extraDamage.delete(key);
  const asked = askedAttacks().find(({ body, attack }) => `${body.actor}.${attack.activity}` === key);
  if (!asked) return;
  extraDamage.set(key, asked.attack.extra);
  decide(asked.id, { type: "choose", option: asked.body.options.at(-1)?.id ?? "" }).catch(warnOf);
}

/** @type {Dnd.Hooks["preRoll"]} */
function beforeDamage({ subject, rolls }, _dialog, message) {
  const extra = subject && !flagOf(message.data ?? {}, "roll") && extraDamage.get(keyOf(subject));
  if (!extra) return;
  const { type, properties = [] } = rolls[0]?.options ?? {};
  // The damage dialog can make every part critical, and a table may double flat numbers then.
  const critical = { multiplyNumeric: false };
  const options = { type, types: [type], properties, isCritical: false, critical };
  rolls.push({ parts: [String(extra)], data: {}, options });
}

export function watchOwnAttacks() {
  subscribe(aim);
  Hooks.on("dnd5e.rollAttack", afterAttack);
  Hooks.on("dnd5e.preRollDamage", beforeDamage);
  Hooks.on("dnd5e.rollDamage", (_rolls, { subject } = {}) => {
    if (subject) extraDamage.delete(keyOf(subject));
  });
}

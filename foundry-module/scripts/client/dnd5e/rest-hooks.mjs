/** Stores an event for a character's rest in the update that finishes it, even with the server off. */

import { logError } from "../../core/module.mjs";
import { HP, vitalsOf } from "../../dnd5e/hit-points.mjs";
import { actorFor, uuidOf } from "../../dnd5e/identity.mjs";
import { flagPath, pack, unpack } from "../../foundry/documents.mjs";
import { entriesOf, entryOf } from "../../foundry/ledger.mjs";
import { amendStoredRests, storedEvent } from "../../foundry/stored-events.mjs";
import { notify } from "../../foundry/text.mjs";
import { isLive } from "../state.mjs";

/**
 * What a handler's Hit Dice have rolled since their last rest. It is a flag, since dice can be rolled on the
 * sheet beforehand, and another user can finish the rest.
 */
const HIT_DICE = "hitDice";

/**
 * The actors for whom this browser has begun a short rest.
 * @type {Set<string>}
 */
const resting = new Set();

/** @param {Dnd.Actor} actor */
function designsOf(actor) {
  return entriesOf("commanded-design").filter((design) => design.handler === uuidOf(actor));
}

/** @param {Dnd.Actor} actor */
function rolledBy(actor) {
  return Math.max(0, Math.floor(Number(unpack(actor, HIT_DICE)) || 0));
}

/** @type {Dnd.HookConfig["dnd5e.rollHitDie"]} */
function addHitDice(rolls, { subject, updates }) {
  const names = designsOf(subject).map(({ name }) => name);
  // Some features spend a Hit Die on other things than healing.
  if (!names.length || !(`${HP}.value` in updates.actor)) return;
  const total = rolls.reduce((sum, roll) => sum + Math.max(0, roll.total), 0);
  updates.actor[flagPath(HIT_DICE)] = pack(rolledBy(subject) + total);
  if (resting.has(subject.uuid)) return;
  const companions = new Intl.ListFormat(game.i18n.lang).format(names);
  notify("info", { key: "Link.HitDiceWait", args: { companions, name: subject.name } });
}

/**
 * In a party's long rest a companion can rest after its handler. With the server off, the handler's rest
 * would later be taken to heal the wounds that came after both.
 * @param {Dnd.Actor} actor
 */
function noteOwnLongRest(actor) {
  const design = entryOf("commanded-design", uuidOf(actor));
  const handler = actorFor(design?.handler);
  if (isLive() || !handler?.isOwner) return;
  const most = actor.system.attributes?.hp?.effectiveMax ?? 0;
  amendStoredRests(handler, { [uuidOf(actor)]: most }).catch(logError);
}

/** @type {Dnd.HookConfig["dnd5e.preRestCompleted"]} */
function storeRest(actor, { type: kind, updateData }) {
  const uuid = uuidOf(actor);
  resting.delete(actor.uuid);
  if (kind === "long") noteOwnLongRest(actor);
  if (kind !== "short" && kind !== "long") return;
  const [own, rolled] = [designsOf(actor), rolledBy(actor)];
  if (rolled) updateData[flagPath(HIT_DICE)] = null;
  const casters = entriesOf("active-summon").map(({ caster }) => caster);
  const marked = entriesOf("boon").flatMap((buff) => [buff.character, buff.actor]);
  if (!own.length && ![...casters, ...marked].includes(uuid)) return;
  const companions = own.flatMap((design) => actorFor(design.companion) ?? []);
  const hit_points = Object.fromEntries(companions.map((each) => [uuidOf(each), vitalsOf(each).hp]));
  const regained = kind === "short" ? rolled : 0;
  Object.assign(updateData, storedEvent({ type: "rested", actor: uuid, kind, regained, hit_points }));
}

export function watchRests() {
  Hooks.on("dnd5e.preShortRest", ({ uuid }) => void resting.add(uuid));
  Hooks.on("dnd5e.rollHitDie", addHitDice);
  Hooks.on("dnd5e.preRestCompleted", storeRest);
}

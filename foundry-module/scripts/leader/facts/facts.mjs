/** Gathers the facts: which scenes, tokens and actors the rules need to hear of. */

import { readActor, readDetails } from "../../dnd5e/actor-facts.mjs";
import { replacedBy, replacementOf } from "../../dnd5e/forms.mjs";
import { WhoIsWho, formsFor } from "../../dnd5e/identity.mjs";
import { edition } from "../../dnd5e/system.mjs";
import { ACTOR_UUID, findToken, flagOf, idOf, playersOf } from "../../foundry/documents.mjs";
import { startedCombats } from "../../foundry/in-play.mjs";
import { designs, entriesOf, ledger } from "../../foundry/ledger.mjs";
import { placeOf } from "../../foundry/places.mjs";
import { warnGmOnce } from "../../foundry/text.mjs";
import { MAX_SCENES, MAX_TOKENS, PROTOCOL_VERSION } from "../../generated/vocabulary.mjs";
import { readCombat } from "./combats.mjs";
import { lightAndSenses } from "./lights.mjs";

/**
 * Every string in some plain data. Those that are UUIDs are the documents that it names.
 * @param {unknown} data
 * @returns {string[]}
 */
function stringsIn(data) {
  if (typeof data === "string") return [data];
  return data && typeof data === "object" ? Object.values(data).flatMap(stringsIn) : [];
}

/**
 * @param {unknown} data
 * @returns {string[]}  UUIDs.
 */
function uuidsIn(data) {
  return [...new Set(stringsIn(data).filter((text) => ACTOR_UUID.test(text)))];
}

/**
 * The actors that some plain data names, each in its own form and its present one.
 * @param {unknown} data
 */
export function actorsNamedIn(data) {
  return uuidsIn(data).flatMap(formsFor);
}

/**
 * The design that a frame is about, which may not be in the ledger yet.
 * @param {any} subject
 * @returns {Send.Design[]}
 */
function designIn(subject) {
  return [subject, subject?.design].filter((it) => String(it?.type).endsWith("-design"));
}

/**
 * @param {TokenDocument} token
 * @param {WhoIsWho} who
 * @returns {Send.Token[]}  Empty for a token with no actor.
 */
function readToken(token, who) {
  const { uuid, actor, parent, name, hidden } = token;
  if (!actor || !parent?.id) return [];
  const disposition = /** @type {Wire.Disposition} */ (token.disposition);
  const mark = flagOf(token, "creature");
  const creature = typeof mark === "boolean" ? mark : null;
  const place = placeOf(token);
  const marks = { disposition, hidden, creature, replaces: replacedBy(token), ...lightAndSenses(token) };
  return [{ uuid, scene: parent.id, actor: who.uuidOf(actor), name, place, ...marks }];
}

/**
 * Our own tokens and the others, or if they are too many for a message, those nearest to ours.
 * @param {TokenDocument[]} ours
 * @param {TokenDocument[]} others
 */
function withinLimit(ours, others) {
  const all = [...new Set([...ours, ...others])].filter((token) => token.actor);
  if (all.length <= MAX_TOKENS) return all;
  warnGmOnce("UI.TooManyTokens", { limit: MAX_TOKENS });
  /** @param {TokenDocument} token */
  const gap = ({ parent, _source: { x, y } }) => {
    const near = ours.filter((it) => it.parent === parent).map(({ _source: at }) => at);
    return Math.min(...near.map((at) => Math.hypot(at.x - x, at.y - y) / (parent?.grid.size ?? 1)));
  };
  const measured = all.map((token) => ({ token, gap: gap(token) })).sort((a, b) => a.gap - b.gap);
  return measured.slice(0, MAX_TOKENS).map(({ token }) => token);
}

/** @param {string} uuid */
function countUnlinked(uuid) {
  const id = idOf(uuid);
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return tokens.filter((token) => !token.actorLink && token.actorId === id).length;
}

/**
 * @param {unknown} subject  The event, design or request that the frame is about.
 * @returns {{facts: Send.Facts, scenes: Scene[]}}  With the scenes in play.
 */
export function readFacts(subject) {
  const drafts = entriesOf("draft").map(({ design }) => design);
  const who = new WhoIsWho(designs(), [...drafts, ...designIn(subject)]);
  const detailed = new Map(uuidsIn([designs(), drafts, subject]).map((uuid) => [uuid, who.find(uuid)]));
  const standing = [...detailed.values()].flatMap(({ token, candidates }) => token ?? candidates.slice(0, 1));
  const scenes = [...new Set(standing.flatMap((token) => token.parent ?? []))].slice(0, MAX_SCENES);
  const combats = startedCombats();

  const ours = [
    ...standing,
    ...stringsIn([ledger().entries, subject]).flatMap((uuid) => findToken(uuid) ?? replacementOf(uuid) ?? []),
    ...entriesOf("wild-design").flatMap(({ companion }) => who.tokensFor(companion)),
  ];
  const tokens = withinLimit(
    ours,
    scenes.flatMap((scene) => scene.tokens.contents),
  ).flatMap((token) => readToken(token, who));
  const rows = combats.map((combat) => readCombat(combat, who));
  const uuids = new Set([
    ...detailed.keys(),
    ...uuidsIn(ledger().entries),
    ...[...tokens, ...rows.flatMap((combat) => combat.rows)].flatMap(({ actor }) => actor ?? []),
  ]);
  const actors = [...uuids].flatMap((uuid) => {
    const [actor, where] = [who.actorFor(uuid), detailed.get(uuid)];
    if (!actor) return [];
    const details = where && {
      ...readDetails(actor),
      token: where.token?.uuid ?? null,
      candidates: where.candidates.map((token) => token.uuid),
      unlinked: countUnlinked(uuid),
      owners: playersOf(actor).map((player) => player.id),
    };
    return [{ ...readActor(actor, uuid), details: details ?? null }];
  });
  const world = { edition: edition(), protocol: PROTOCOL_VERSION, time: game.time.worldTime };
  return { facts: { ledger: ledger(), ...world, actors, tokens, combats: rows }, scenes };
}

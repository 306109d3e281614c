/** Gathers the facts: which scenes, tokens and actors the rules need to hear of. */

import { readActor, readDetails } from "../../dnd5e/actor-facts.mjs";
import { edition } from "../../dnd5e/system.mjs";
import { findActor, findToken, playersOf, tokensOf } from "../../foundry/documents.mjs";
import { designs, entriesOf, ledger } from "../../foundry/ledger.mjs";
import { placeOf, standingToken, startedCombats } from "../../foundry/places.mjs";
import { MAX_SCENES } from "../../generated/vocabulary.mjs";
import { readCombat } from "./combats.mjs";

/**
 * Every string in some plain data. Those that are UUIDs are the documents that it names.
 * @param {unknown} data
 * @returns {string[]}
 */
function stringsIn(data) {
  if (typeof data === "string") return [data];
  return data && typeof data === "object" ? Object.values(data).flatMap(stringsIn) : [];
}

/** @param {unknown} data */
export function actorsNamedIn(data) {
  return stringsIn(data).flatMap((uuid) => findActor(uuid) ?? []);
}

/**
 * @param {TokenDocument} token
 * @returns {Send.Token[]}  Empty for a token with no actor.
 */
function readToken(token) {
  const { uuid, actor, parent, name, disposition, hidden } = token;
  if (!actor || !parent?.id) return [];
  const side = /** @type {Wire.Disposition} */ (disposition);
  return [
    { uuid, scene: parent.id, actor: actor.uuid, name, place: placeOf(token), disposition: side, hidden },
  ];
}

/**
 * @param {unknown} subject  The event, design or request that the frame is about.
 * @returns {{facts: Send.Facts, scenes: Scene[]}}  With the scenes in play.
 */
export function readFacts(subject) {
  const detailed = new Set(actorsNamedIn([designs(), entriesOf("draft"), subject]));
  const standing = new Map([...detailed].map((actor) => [actor, standingToken(actor)]));
  const inPlay = new Set([...standing.values()].flatMap((token) => token?.parent ?? []));
  const scenes = [...inPlay].slice(0, MAX_SCENES);
  const wild = actorsNamedIn(entriesOf("wild-design").map((design) => design.companion));
  const combats = startedCombats();

  // The creatures that we run come first, in case a limit cuts the lists short.
  const tokens = new Set([
    ...[...standing.values()].flatMap((token) => token ?? []),
    ...stringsIn([ledger().entries, subject]).flatMap((uuid) => findToken(uuid) ?? []),
    ...wild.flatMap((actor) => tokensOf(actor)),
    ...scenes.flatMap((scene) => scene.tokens.contents),
  ]);
  const actors = new Set([
    ...detailed,
    ...actorsNamedIn(ledger().entries),
    ...[...combats.flatMap((combat) => combat.turns), ...tokens].flatMap((holder) => holder.actor ?? []),
  ]);
  /** @param {Actor} actor */
  const details = (actor) => ({
    ...readDetails(actor),
    token: standing.get(actor)?.uuid ?? null,
    owners: playersOf(actor).map((player) => player.id),
  });
  const facts = {
    ledger: ledger(),
    edition: edition(),
    time: game.time.worldTime,
    actors: [...actors].map((actor) => ({
      ...readActor(actor),
      details: detailed.has(actor) ? details(actor) : null,
    })),
    tokens: [...tokens].flatMap(readToken),
    combats: combats.map(readCombat),
  };
  return { facts, scenes };
}

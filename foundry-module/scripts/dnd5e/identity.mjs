/**
 * Who is who. A bond names a character by one UUID, while the actor that plays it changes with its form, and
 * for an unlinked NPC with the scene. All other code asks here: `uuidOf` for whatever goes to the server, and
 * `actorFor` or `tokenFor` for whatever comes from it. `sim/headless/identity.py` is this file's twin.
 */

import { findActor, findToken, idOf, need, playersOf } from "../foundry/documents.mjs";
import { activeOrViewedBy, noteTurnedTo, startedCombats, viewedBy } from "../foundry/in-play.mjs";
import { wasLeftRunning } from "../foundry/in-play.mjs";
import { characterOf, designs, entriesOf, entryOf, ledger } from "../foundry/ledger.mjs";
import { formerUuidsOf, originalOf, replacementOf } from "./forms.mjs";

/**
 * Where somebody stands. With no `token`, the `candidates` are unlinked tokens that may be it.
 * @typedef {{token?: TokenDocument, candidates: TokenDocument[]}} Whereabouts
 */

/**
 * By character: the scene on which it last acted, which counts while the user who acted still views it.
 * @type {Map<string, {user: User, scene: Scene}>}
 */
const acted = new Map();

/**
 * The token that holds an unlinked actor, as a UUID. Empty for a world actor.
 * @param {string} uuid
 */
function holderOf(uuid) {
  return uuid.slice(0, Math.max(0, uuid.indexOf(".Actor.")));
}

/**
 * A token's copy, or the one that is about to replace it, stands for nobody while the first is there.
 * @param {string} uuid
 * @param {Scene} scene
 */
function unlinkedTokens(uuid, scene) {
  const id = idOf(uuid);
  const tokens = scene.tokens.filter((token) => !token.actorLink && token.actorId === id);
  /** @type {unknown[]} */
  const here = tokens.map((token) => token.uuid);
  return tokens.filter((token) => !formerUuidsOf(token).some((it) => it !== token.uuid && here.includes(it)));
}

/**
 * The token that a character's bond or the GM named on a scene. Null if the GM said that it has none there.
 * @param {string} uuid
 * @param {Scene} scene
 */
function namedOn(uuid, scene) {
  const choice = entryOf("chosen-token", `${uuid}:${scene.id}`);
  if (choice) return choice.token;
  return uuid.startsWith(`${scene.uuid}.`) ? holderOf(uuid) : undefined;
}

/**
 * @param {TokenDocument} token
 * @param {string | null | undefined} uuid
 */
function isOrReplaces(token, uuid) {
  return token.uuid === uuid || formerUuidsOf(token).includes(uuid);
}

export class WhoIsWho {
  /** @type {Set<string>} */
  #characters;

  /** @type {Map<string, string>} */
  #characterOfCompanion;

  /** @type {Set<string>} */
  #bonded;

  /**
   * @param {Send.Design[]} bonds
   * @param {Send.Design[]} [proposed]  They are looked for in the same way, but take no token's name yet.
   */
  constructor(bonds, proposed = []) {
    const all = [...bonds, ...proposed];
    this.#bonded = new Set(bonds.map(characterOf));
    this.#characters = new Set(all.map(characterOf));
    this.#characterOfCompanion = new Map(
      all.flatMap((bond) => ("companion" in bond ? [[bond.companion, characterOf(bond)]] : [])),
    );
  }

  /**
   * The UUID by which the rules know an actor.
   * @param {Actor} actor
   * @returns {string}
   */
  uuidOf(actor) {
    const { token } = actor;
    const scene = token?.parent;
    if (!token || !scene) return this.#worldUuidOf(actor);
    return this.#sharing(actor.uuid).find((uuid) => this.#on(uuid, scene).token === token) ?? actor.uuid;
  }

  /**
   * The actor that plays somebody now.
   * @param {string} uuid
   * @returns {Actor | undefined}
   */
  actorFor(uuid) {
    // A bond that was made with a token outlasts it, and waits for the next token of the same actor.
    const waiting = this.#characters.has(uuid) ? game.actors.get(idOf(uuid)) : undefined;
    return this.find(uuid).token?.actor ?? findActor(uuid) ?? waiting;
  }

  /**
   * @param {string} uuid
   * @returns {Whereabouts}
   */
  find(uuid) {
    if (holderOf(uuid) && !this.#characters.has(uuid)) {
      return { token: findActor(uuid)?.token ?? replacementOf(holderOf(uuid)), candidates: [] };
    }
    const row = this.#rowOf(uuid);
    const scenes = [...new Set([...this.#besideCharacter(uuid), row?.parent, ...this.#scenesFor(uuid)])];
    const found = scenes.flatMap((scene) => (scene ? [this.#on(uuid, scene, row)] : []));
    return found.find(({ token, candidates }) => token || candidates.length) ?? { candidates: [] };
  }

  /**
   * Its tokens on these scenes.
   * @param {string} uuid
   * @param {Iterable<Scene>} [scenes]
   * @returns {TokenDocument[]}
   */
  tokensFor(uuid, scenes = game.scenes) {
    return [...scenes].flatMap((scene) => {
      const linked = this.#linkedOn(uuid, scene);
      return linked.length ? linked : (this.#on(uuid, scene).token ?? []);
    });
  }

  /**
   * A form that was bound as it is stays itself.
   * @param {Actor} actor
   */
  #worldUuidOf(actor) {
    const bound = this.#characters.has(actor.uuid) || this.#characterOfCompanion.has(actor.uuid);
    return bound ? actor.uuid : originalOf(actor).uuid;
  }

  /**
   * The characters with a bond that come from the same world actor as this one.
   * @param {string} uuid
   */
  #sharing(uuid) {
    return [...this.#bonded].filter((character) => idOf(character) === idOf(uuid));
  }

  /**
   * @param {string} uuid
   * @param {Scene} scene
   */
  #linkedOn(uuid, scene) {
    return scene.tokens.filter(({ actorLink, baseActor }) => {
      return actorLink && baseActor ? this.#worldUuidOf(baseActor) === uuid : false;
    });
  }

  /**
   * @param {string} uuid
   * @param {Scene} scene
   * @param {TokenDocument} [fighting]  Its token in a tracker, which goes before its other linked ones.
   * @returns {Whereabouts}
   */
  #on(uuid, scene, fighting) {
    const linked = this.#linkedOn(uuid, scene);
    if (linked.length) return { token: linked.find((it) => it === fighting) ?? linked[0], candidates: [] };
    // A companion is always linked, so its actor's unlinked tokens are other beasts until one is tamed.
    const isCharacter = this.#characters.has(uuid);
    if (!isCharacter && !this.#characterOfCompanion.has(uuid)) return { candidates: [] };
    const named = namedOn(uuid, scene);
    if (named === null) return { candidates: [] };
    const tokens = unlinkedTokens(uuid, scene);
    const token = isCharacter ? tokens.find((it) => isOrReplaces(it, named)) : undefined;
    if (token) return { token, candidates: [] };

    const othersNamed = this.#sharing(uuid).flatMap((other) =>
      other === uuid ? [] : [namedOn(other, scene)],
    );
    const free = tokens.filter((it) => !othersNamed.some((other) => isOrReplaces(it, other)));
    // Where a named token has gone, the last of its kind is more likely its comrade than itself.
    const beyondDoubt = isCharacter && free.length === 1 && !named && !othersNamed.includes(undefined);
    return beyondDoubt ? { token: free[0], candidates: [] } : { candidates: free };
  }

  /**
   * Its token, or one that may be it, in the latest combat that is still being played.
   * @param {string} uuid
   */
  #rowOf(uuid) {
    const rows = startedCombats().flatMap((combat) => (wasLeftRunning(combat) ? [] : combat.turns));
    const tokens = rows.flatMap((row) => row.token ?? []);
    return tokens.find((token) => {
      if (token.actorLink) return token.baseActor && this.#worldUuidOf(token.baseActor) === uuid;
      if (token.actorId !== idOf(uuid) || !token.parent) return false;
      const here = this.#on(uuid, token.parent);
      return here.token === token || here.candidates.includes(token);
    });
  }

  /** @param {string} uuid */
  #besideCharacter(uuid) {
    const character = this.#characterOfCompanion.get(uuid);
    // The server refuses a companion that has creatures of its own, but a draft can still ask for one.
    if (!character || this.#characterOfCompanion.has(character)) return [];
    const { token, candidates } = this.find(character);
    return [(token ?? candidates[0])?.parent];
  }

  /**
   * Where it may stand outside combat, the likeliest scene first.
   * @param {string} uuid
   */
  #scenesFor(uuid) {
    const [last, actor] = [acted.get(uuid), findActor(uuid)];
    // An unlinked caster's concentration is on one token, and must not be lost because nobody looks at it.
    const summons = entriesOf("active-summon").filter(({ caster }) => caster === uuid);
    const summonedOn = summons.flatMap(({ token }) => findToken(token)?.parent ?? []);
    return [
      last && viewedBy([last.user]).includes(last.scene) ? last.scene : undefined,
      ...viewedBy(actor ? playersOf(actor) : []),
      ...activeOrViewedBy(game.users.filter((user) => user.isGM)),
      ...summonedOn.filter((scene) => !this.#linkedOn(uuid, scene).length),
      game.scenes.find((scene) => uuid.startsWith(`${scene.uuid}.`)),
    ];
  }
}

/** @type {WeakMap<object, WhoIsWho>} */
const byLedger = new WeakMap();

/** By the bonds that are in force. */
function who() {
  const known = byLedger.get(ledger()) ?? new WhoIsWho(designs());
  byLedger.set(ledger(), known);
  return known;
}

/**
 * The UUID by which the rules know an actor, whatever its form or token.
 * @template {{uuid: string} | null | undefined} A
 * @param {A} actor  Typed as Foundry's or as dnd5e's.
 */
export function uuidOf(actor) {
  const uuid = actor ? who().uuidOf(/** @type {Actor} */ (/** @type {unknown} */ (actor))) : undefined;
  return /** @type {A extends object ? string : undefined} */ (uuid);
}

/**
 * The UUID by which the rules know an actor's item.
 * @param {{uuid: string}} actor
 * @param {{id: string | null}} item
 */
export function itemUuidOf(actor, item) {
  return `${uuidOf(actor)}.Item.${item.id}`;
}

/**
 * The actor that plays somebody now: the one to read, roll for and damage.
 * @param {string | null | undefined} uuid
 */
export function actorFor(uuid) {
  return uuid ? who().actorFor(uuid) : undefined;
}

/** @param {string} uuid */
export function needActorFor(uuid) {
  return need(actorFor(uuid), uuid);
}

/**
 * The actor that a bond was made with, whose sheet outlasts every form. One whose token has gone is found on
 * the token that plays it now.
 * @param {string | null | undefined} uuid
 */
export function ownActorFor(uuid) {
  return findActor(uuid ?? "") ?? actorFor(uuid);
}

/**
 * The actor that plays somebody now, and the one that it will revert to: for what must last through both.
 * @param {string} uuid
 * @returns {Actor[]}
 */
export function formsFor(uuid) {
  const actor = actorFor(uuid);
  return actor ? [...new Set([originalOf(actor), actor])] : [];
}

/**
 * Where somebody stands, or with a scene, their token on it.
 * @param {string | null | undefined} uuid
 * @param {Scene} [scene]
 */
export function tokenFor(uuid, scene) {
  if (!uuid) return undefined;
  return scene ? who().tokensFor(uuid, [scene])[0] : who().find(uuid).token;
}

/**
 * All of somebody's tokens, in any form and on any scene.
 * @param {string} uuid
 */
export function tokensFor(uuid) {
  return who().tokensFor(uuid);
}

/**
 * @param {User} user
 * @param {string | null} uuid
 */
export function mayActFor(user, uuid) {
  return user.isGM || Boolean(actorFor(uuid)?.testUserPermission(user, "OWNER"));
}

/**
 * A user has had a character act, on the scene that they are viewing.
 * @param {string} uuid
 * @param {User} user
 */
export function noteActed(uuid, user) {
  const [scene] = viewedBy([user]);
  if (!scene || !tokenFor(uuid, scene)) return;
  acted.set(uuid, { user, scene });
  const fights = startedCombats().filter(({ turns }) => turns.some(({ actor }) => uuidOf(actor) === uuid));
  noteTurnedTo(scene, fights);
}

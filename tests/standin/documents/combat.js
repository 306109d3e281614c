/** Combats. The tracker's hooks fire on the clicking client only; `combatTurnChange` fires on all. */
import { Collection } from "../core/collection.js";
import { Document } from "../core/document.js";
import { Hooks } from "../core/hooks.js";
import { send } from "../core/link.js";

const ROUND_SECONDS = 6;

function inTurnOrder(a, b) {
  const initiative = (combatant) => combatant.initiative ?? -Infinity;
  const name = (combatant) => combatant.actor?.name ?? combatant.name;
  return initiative(b) - initiative(a) || name(a).localeCompare(name(b)) || (a.id < b.id ? -1 : 1);
}

export class Combatant extends Document {
  static documentName = "Combatant";
  static schema = {
    type: "base",
    system: {},
    actorId: null,
    tokenId: null,
    sceneId: null,
    name: "",
    img: null,
    initiative: null,
    hidden: false,
    defeated: false,
    group: null,
    _stats: {},
  };

  get combat() {
    return this.parent;
  }
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }
  get name() {
    return this._source.name || (this.token?.name ?? this.actor?.name ?? "Unknown");
  }
  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has("dead"));
  }
  get visible() {
    return !this.hidden || this.isOwner;
  }
  get players() {
    return game.users.players.filter((user) => this.testUserPermission(user, "OWNER"));
  }
  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static embedded = { Combatant: "combatants" };
  static schema = {
    type: "base",
    system: {},
    scene: null,
    active: false,
    round: 0,
    turn: null,
    sort: 0,
    _stats: {},
  };

  _configure() {
    this.current = null;
  }

  prepareData() {
    this.turns = this.combatants.contents.sort(inTurnOrder);
    this.current ??= this._state();
    if (!("previous" in this)) this.previous = { round: null, turn: null, combatantId: null, tokenId: null };
  }

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  get started() {
    return this.round > 0;
  }
  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }
  get visible() {
    return true;
  }
  get settings() {
    return game.settings.get("core", "combatTrackerConfig");
  }

  getCombatantsByToken(token) {
    return this.combatants.filter((c) => c.tokenId === (token.id ?? token));
  }

  getCombatantsByActor(actor) {
    if (actor.isToken) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter((combatant) => combatant.actorId === (actor.id ?? actor));
  }

  _state() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  async #go(hook, changes, direction) {
    const delta = this.started ? (Math.max(changes.round, 1) - this.round) * ROUND_SECONDS : 0;
    const options = { direction, worldTime: { delta } };
    Hooks.callAll(hook, this, changes, ...(direction ? [options] : []));
    await this.update(changes, direction ? options : {});
    return this;
  }

  #takesTurn(combatant) {
    return !(this.settings.skipDefeated && combatant.isDefeated);
  }
  startCombat() {
    return this.#go("combatStart", { round: 1, turn: 0 });
  }

  nextTurn() {
    const turn = this.turns.findIndex((combatant, n) => n > (this.turn ?? -1) && this.#takesTurn(combatant));
    return this.started && turn >= 0
      ? this.#go("combatTurn", { round: this.round, turn }, 1)
      : this.nextRound();
  }

  nextRound() {
    const first = Math.max(
      0,
      this.turns.findIndex((combatant) => this.#takesTurn(combatant)),
    );
    return this.#go("combatRound", { round: this.round + 1, turn: this.turns.length ? first : null }, 1);
  }

  previousTurn() {
    const turn = this.turns.findLastIndex((combatant, n) => n < this.turn && this.#takesTurn(combatant));
    return turn >= 0 ? this.#go("combatTurn", { round: this.round, turn }, -1) : this.previousRound();
  }

  async previousRound() {
    if (!this.started) return this;
    const turn = this.round > 1 && this.turns.length ? this.turns.length - 1 : null;
    return this.#go("combatRound", { round: this.round - 1, turn }, -1);
  }

  async endCombat() {
    const question = { window: { title: "End Encounter?" }, content: "<p>End this encounter?</p>" };
    if (await foundry.applications.api.DialogV2.confirm(question)) await this.delete();
    return this;
  }

  activate() {
    return this.update({ active: true });
  }
  setInitiative(id, initiative) {
    return this.combatants.get(id).update({ initiative });
  }

  _onUpdate(_changed, options) {
    this.#announceTurn(options);
  }
  _onDelete() {
    this.turn = null;
  }

  /** The same combatant stays up while the order changes, so the index can shift under it. */
  _onChildrenChanged(options) {
    this.prepareData();
    if (!this.started) return;
    const kept = this.turns.findIndex(({ id }) => id === this.current.combatantId);
    const turn = kept >= 0 ? kept : Math.min(this.turn ?? 0, this.turns.length - 1);
    this.turn = this._source.turn = turn < 0 ? null : turn;
    if (game.user.isActiveGM) send("turn", { combat: this.id, turn: this.turn });
    this.#announceTurn(options);
  }

  #announceTurn({ turnEvents }) {
    const state = this._state();
    if (Object.keys(state).every((key) => state[key] === this.current[key])) return;
    Object.assign(this.previous, this.current);
    Object.assign(this.current, state);
    if (!this.started || turnEvents === false) return;
    const announce = () => Hooks.callAll("combatTurnChange", this, this.previous, this.current);
    // The active GM first awaits the turn handlers, so its hook comes after `updateCombat`.
    if (game.user.isActiveGM) queueMicrotask(announce);
    else announce();
  }
}

export class Combats extends Collection {
  get combats() {
    return this.filter((combat) => !combat.scene || combat.scene.isView);
  }
  get active() {
    return this.combats.find((combat) => combat.active);
  }
  get viewed() {
    return this.active ?? this.combats[0] ?? null;
  }
}

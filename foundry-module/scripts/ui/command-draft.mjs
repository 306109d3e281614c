/** A command that is being put together, and what the rules say that it would do. */

import { findToken, reasonOf, text, viewOf } from "../client/index.mjs";
import { rehearse } from "../client/intents.mjs";
import { placeOf } from "../foundry/places.mjs";

/**
 * What the user has picked, or is pointing at.
 * @typedef {{targets?: string[], aim?: Send.Place | null, place?: Send.Place | null}} Picks
 */

/** The leading tab takes only so many calls in a second from one player. */
const PAUSE_MS = 80;

export const MOVE_ONLY = "";

export class CommandDraft {
  /**
   * An ability's id, `MOVE_ONLY`, or null until one is chosen.
   * @type {string | null}
   */
  ability = null;

  /** @type {"approach" | "stay" | "before" | "after"} */
  move = "approach";

  /** @type {Picks} */
  picked = {};

  /** @type {Picks} */
  pointed = {};

  /** @type {number | null} */
  elevation = null;

  /** @type {Wire.Candidate[]} */
  candidates = [];

  /**
   * The latest answer, and the order that it is about.
   * @type {{about: string, rehearsal: Wire.Rehearsal | null, refusal: string}}
   */
  answer = { about: "", rehearsal: null, refusal: "" };

  #candidatesFor = "";

  #asking = false;

  #changed;

  /**
   * @param {string} companion  Its actor's UUID.
   * @param {() => unknown} changed  Called when an answer has come.
   */
  constructor(companion, changed) {
    this.companion = companion;
    this.#changed = changed;
  }

  get view() {
    return viewOf(this.companion);
  }

  get token() {
    return findToken(this.view?.token);
  }

  get offer() {
    return this.view?.offers.find(({ id }) => id === this.ability);
  }

  /** How many creatures it may name. A move can make for one. */
  get most() {
    return this.ability === MOVE_ONLY ? Number(Boolean(this.token)) : (this.offer?.most ?? 0);
  }

  get takesPlace() {
    return Boolean(this.token) && (this.ability === MOVE_ONLY || ["before", "after"].includes(this.move));
  }

  /**
   * @param {Picks} [more]
   * @returns {Send.Direct}
   */
  order(more = {}) {
    const { targets = [], aim = null, place = null } = { ...this.picked, ...more };
    const { token, elevation, move } = this;
    const destination = token && elevation !== null ? { ...(place ?? placeOf(token)), elevation } : place;
    return {
      type: "direct",
      companion: this.companion,
      ability: this.ability || null,
      target: targets[0] ?? null,
      others: targets.slice(1),
      aim,
      place: this.takesPlace ? destination : null,
      approach: this.ability === MOVE_ONLY || move === "approach",
      move_after: this.ability !== MOVE_ONLY && move === "after",
    };
  }

  /**
   * Whether it still lacks a target, or for a move, somewhere to go.
   * @param {Picks} [more]
   */
  isBlank(more) {
    const { ability, target, aim, place } = this.order(more);
    return this.ability === null || (this.most > 0 && !target && !aim && Boolean(ability || !place));
  }

  /** Whether the answer that is on show is about just what is picked. */
  get isRehearsed() {
    return this.answer.about === JSON.stringify(this.order());
  }

  /** The game has changed, so every answer may have. */
  forgetAnswers() {
    this.#candidatesFor = this.answer.about = "";
  }

  /** Brings the answers up to date, with one question under way at a time. */
  async update() {
    if (this.#asking) return;
    this.#asking = true;
    while (this.ability !== null && this.view?.present) {
      const [open, pointed] = [this.order({ targets: [], aim: null }), this.order(this.pointed)];
      if (this.#candidatesFor !== JSON.stringify(open)) {
        this.#candidatesFor = JSON.stringify(open);
        this.candidates = (await this.ask(open)).rehearsal?.candidates ?? [];
      } else if (this.answer.about !== JSON.stringify(pointed)) await this.ask(pointed);
      else break;
      this.#changed();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    this.#asking = false;
  }

  /** @param {Send.Direct} order */
  async ask(order) {
    const said = await rehearse(order).catch(reasonOf);
    const rehearsal = typeof said === "string" ? null : said;
    const refusal = typeof said === "string" ? said : said.refusal ? text(said.refusal) : "";
    return (this.answer = { about: JSON.stringify(order), rehearsal, refusal });
  }
}

/** Where a handler gives one command: the ability here, then its target on the map or in the list. */

import { cardOf, findToken, nameAt, say, subscribe, text, uuidOf, viewOf, warnOf } from "../client/index.mjs";
import { submit } from "../client/intents.mjs";
import { CommandDraft, MOVE_ONLY } from "./command-draft.mjs";
import { clearOf, creatureAt, drawCommand, spaceAt, standingAt, stepFrom, watchMap } from "./command-map.mjs";
import { abilityButton, obstacleTo } from "./commanding.mjs";
import { standsFor } from "./creature-choice.mjs";
import { button, h, icon, onePress, refusalNote } from "./dom.mjs";
import { controlsFor, field, select } from "./fields.mjs";
import { Screen, submitButton, windowId } from "./screen.mjs";

/** @import { Picks } from "./command-draft.mjs" */
/** @import { Point } from "./command-map.mjs" */

const MOVES = /** @type {const} */ (["approach", "stay", "before", "after"]);

/**
 * One at a time, as a click on the map must mean one thing.
 * @type {CommandWindow | null}
 */
let current = null;

/**
 * @param {string} companion  Its actor's UUID.
 * @param {string} [ability]  Its id or name.
 */
export async function openCommandWindow(companion, ability) {
  const before = current;
  const window = (current = before?.companion === companion ? before : new CommandWindow(companion));
  if (before !== window) await before?.close({ animate: false });
  if (ability) window.choose(ability);
  await window.show();
}

class CommandWindow extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = { classes: ["wildbond-commanding"] };

  #draft;

  /** Whether the map now gives the place to move to, rather than the target. */
  #placing = false;

  /**
   * Where the arrow keys have got to.
   * @type {Point | null}
   */
  #cursor = null;

  /**
   * The ruling on the command that was given last. Nothing more is given while it is `awaited`.
   * @type {{id: string, awaited: boolean}}
   */
  #given = { id: "", awaited: false };

  /** @type {(() => unknown)[]} */
  #stops = [];

  /** @param {string} companion */
  constructor(companion) {
    super({ id: windowId("command", companion), position: clearOf(findToken(viewOf(companion)?.token)) });
    this.companion = companion;
    this.#draft = new CommandDraft(companion, () => this.rendered && this.render());
  }

  /** @override */
  get title() {
    return say("UI.Command.title", { name: nameAt(this.companion) });
  }

  /** @param {string} ability  Its id or name, or `MOVE_ONLY`. */
  choose(ability) {
    const draft = this.#draft;
    const offer = draft.view?.offers.find(({ id, name }) => [id, name].includes(ability));
    draft.ability = offer?.id ?? (ability === MOVE_ONLY ? MOVE_ONLY : null);
    const targeted = [...game.user.targets].map(({ actor }) => uuidOf(actor) ?? "");
    const offered = targeted.filter((uuid) => offer?.targets.some(([target]) => target === uuid));
    draft.picked = { place: draft.picked.place, targets: offered.slice(0, offer?.most) };
    draft.candidates = [];
    this.#rechoose();
  }

  #rechoose() {
    this.#placing = this.#draft.takesPlace && !this.#draft.picked.place;
    this.#cursor = null;
    this.#draft.pointed = {};
    this.#refresh();
  }

  #refresh() {
    void this.#draft.update();
    if (this.rendered) this.render();
  }

  /** @override */
  edited() {
    this.#refresh();
  }

  /** The companion's token, while the map in view is there to be pointed at. */
  get #onMap() {
    const { token, ability } = this.#draft;
    const waits = ability !== null && !this.#given.awaited && !this.minimized;
    return waits && token?.parent === canvas.scene ? token : undefined;
  }

  /**
   * What a point on the map would pick, or null if it means nothing now.
   * @param {Point} point
   * @returns {Picks | null}
   */
  #picksAt(point) {
    const [{ ability, offer }, token] = [this.#draft, this.#onMap];
    if (!token?.parent) return null;
    // A body on the ground is a space like any other, unless nothing but a creature will do.
    const offered = offer?.targets.map(([uuid]) => uuid) ?? this.#draft.candidates.map((it) => it.actor);
    const isForAny = offer && !offer.area;
    const other = creatureAt(point, offered) ?? (isForAny ? creatureAt(point) : undefined);
    const actor = uuidOf(other?.actor);
    if (ability === MOVE_ONLY && actor && other !== token) return { targets: [actor], place: null };
    if (ability === MOVE_ONLY) return { targets: [], place: standingAt(token, point) };
    if (this.#placing) return { place: standingAt(token, point) };
    if (actor && offer?.most) return this.#naming(actor);
    return offer?.area && offer.most ? { targets: [], aim: spaceAt(token.parent, point) } : null;
  }

  /**
   * Where several may be named, naming one again takes it out.
   * @param {string} actor
   * @returns {Picks}
   */
  #naming(actor) {
    const { most, ability, picked } = this.#draft;
    const others = (picked.targets ?? []).filter((other) => other !== actor);
    if (ability === MOVE_ONLY) return { targets: [actor], place: null };
    if (most > 1 && picked.targets?.includes(actor)) return { targets: others };
    return { targets: [...others, actor].slice(-most), aim: null };
  }

  /** @param {Picks | null} picks */
  #point(picks) {
    if (JSON.stringify(picks ?? {}) === JSON.stringify(this.#draft.pointed)) return;
    this.#draft.pointed = picks ?? {};
    void this.#draft.update();
  }

  /**
   * The last pick gives the command, unless it would be refused or needs a second look.
   * @param {Picks} picks
   */
  async #pick(picks) {
    const draft = this.#draft;
    const isOnTheWay = draft.ability !== MOVE_ONLY && "place" in picks;
    Object.assign(draft, { picked: { ...draft.picked, ...picks }, pointed: {} });
    this.#cursor = null;
    this.#placing = draft.ability !== MOVE_ONLY && draft.takesPlace && !draft.order().place;
    const hasAll = draft.most < 2 || draft.picked.targets?.length === draft.most;
    const isComplete = hasAll && !isOnTheWay && !this.#placing;
    // Nobody breathes fire without having seen who stands in it.
    if (isComplete && (draft.isRehearsed || !draft.offer?.area)) {
      const { about, refusal, rehearsal } = await draft.ask(draft.order());
      const stands = this.rendered && about === JSON.stringify(draft.order());
      if (stands && !refusal && !rehearsal?.doubtful) await this.confirm();
    }
    this.#refresh();
  }

  /** @override */
  async confirm() {
    if (this.#given.awaited || this.#draft.isBlank()) return;
    this.#given = { id: foundry.utils.randomID(), awaited: true };
    const given = this.#given;
    this.render();
    await submit(this.#draft.order(), given.id).catch((error) => {
      given.awaited = false;
      warnOf(error);
    });
    this.#refresh();
  }

  /**
   * A refusal keeps the window and its choices, until the GM allows it.
   * @param {ChatMessage} message
   */
  #onCard(message) {
    const card = message.id === this.#given.id && cardOf(message);
    if (!card) return;
    if (card.state !== "refused") return void this.close();
    this.#given.awaited = false;
    this.#onGameChanged();
  }

  #onGameChanged() {
    this.#draft.forgetAnswers();
    this.#refresh();
  }

  /** @override */
  async _onFirstRender() {
    await super._onFirstRender();
    /** @param {Point} point */
    const press = (point) => {
      const picks = this.#picksAt(point);
      if (picks) void this.#pick(picks);
      return Boolean(picks);
    };
    const created = Hooks.on("createChatMessage", (message) => this.#onCard(message));
    const updated = Hooks.on("updateChatMessage", (message) => this.#onCard(message));
    const moved = Hooks.on("updateToken", () => this.#onGameChanged());
    this.#stops = [
      watchMap((point) => this.#point(point && this.#picksAt(point)), press),
      subscribe((topic) => topic === "panel" && this.#onGameChanged()),
      () => Hooks.off("createChatMessage", created),
      () => Hooks.off("updateChatMessage", updated),
      () => Hooks.off("updateToken", moved),
    ];
  }

  /** @override */
  async _onRender() {
    const { answer, pointed, picked } = this.#draft;
    const space = pointed.place ?? pointed.aim ?? picked.aim;
    drawCommand(this.#onMap && answer.rehearsal?.diagram, space);
    document.body.classList.toggle("wildbond-aiming", Boolean(this.#onMap));
  }

  /** @override */
  _onClose() {
    super._onClose();
    for (const stop of this.#stops) stop();
    if (current === this) current = null;
    this.#draft.ability = null;
    drawCommand(null);
    document.body.classList.remove("wildbond-aiming");
  }

  /** @override */
  body() {
    const { view, offer, ability, token, takesPlace } = this.#draft;
    if (!view?.present) {
      const name = nameAt(this.companion);
      return [h("p", {}, say(view ? "UI.Command.notHere" : "UI.Command.unheard", { name }))];
    }
    return [
      this.#abilities(view),
      offer && h("p.hint", {}, [offer.description, reachOf(offer)].filter(Boolean).join(" ")),
      offer && token && this.#moveField(),
      takesPlace && view.flies && this.#elevationField(),
      ability !== null && this.#squares(),
      this.#candidates(),
      this.#outcome(view),
    ];
  }

  /** @param {Wire.CreatureView} view */
  #abilities(view) {
    /** @param {string} id */
    const choosing = (id) => ({
      "aria-pressed": String(id === this.#draft.ability),
      onclick: () => this.choose(id),
    });
    return h(
      "div.wildbond-buttons",
      { role: "group", "aria-label": say("UI.Command.abilities", { name: view.name }) },
      view.offers.map((offer) => abilityButton(view, offer, choosing(offer.id))),
      h("button", { type: "button", ...choosing(MOVE_ONLY) }, say("UI.Command.moveOnly")),
    );
  }

  #moveField() {
    /** @param {string} move */
    const choose = (move) => {
      this.#draft.move = /** @type {typeof MOVES[number]} */ (move);
      this.#rechoose();
    };
    /** @type {[string, string][]} */
    const options = MOVES.map((move) => [move, say(`UI.Command.Move.${move}`)]);
    return field("UI.Command.move", select(this.#draft.move, options, choose));
  }

  #elevationField() {
    const { token } = this.#draft;
    const props = { required: false, placeholder: token?._source.elevation };
    const hint = say("UI.Command.elevationUnits", { units: token?.parent?.grid.units ?? "" });
    return field("UI.Command.elevation", controlsFor(this.#draft, "Place").number("elevation", props), hint);
  }

  /** The mouse needs these only to pick a place again. With the focus on one, the arrow keys point. */
  #squares() {
    const { token, takesPlace, offer, picked } = this.#draft;
    /** @type {(key: string, placing: boolean) => HTMLElement} */
    const pointer = (key, placing) => {
      /** @param {KeyboardEvent} event */
      const onkeydown = (event) => {
        const from = this.#cursor ?? token?.getCenterPoint();
        const to = token?.parent && from && stepFrom(token.parent, from, event.key);
        if (!to) return;
        // Foundry would move the selected token.
        event.preventDefault();
        event.stopPropagation();
        [this.#placing, this.#cursor] = [placing, to];
        this.#point(this.#picksAt(to));
      };
      const onclick = () => {
        const picks = this.#cursor && this.#picksAt(this.#cursor);
        this.#placing = placing;
        return picks ? this.#pick(picks) : this.render();
      };
      const onblur = () => void (this.#cursor = null);
      const hint = say("UI.Command.arrows");
      const described = { "data-key": String(placing), "aria-description": hint, "data-tooltip-text": hint };
      return button(say(key), onclick, { onkeydown, onblur, ...described });
    };
    const buttons = [
      takesPlace && pointer(picked.place ? "UI.Command.pickAgain" : "UI.Command.pick", true),
      Boolean(token && offer?.area && offer.most) && pointer("UI.Command.aim", false),
    ];
    return buttons.some(Boolean) && h("div.wildbond-buttons", { "data-key": "squares" }, buttons);
  }

  #candidates() {
    const { candidates, most, picked, ability } = this.#draft;
    if (!most || candidates.length === 0) return null;
    const buttons = candidates.map(({ actor, token, name, where, in_reach: inReach }) => {
      const [point, leave] = [() => this.#point(this.#naming(actor)), () => this.#point(null)];
      const detail = [where && text(where), !inReach && say("UI.Command.outOfReach")].filter(Boolean);
      const props = {
        type: "button",
        "data-key": token ?? actor,
        "data-refused": !inReach,
        "aria-pressed": String(Boolean(picked.targets?.includes(actor))),
        onclick: onePress(() => this.#given.awaited || this.#pick(this.#naming(actor))),
        ...{ onpointerenter: point, onfocus: point, onpointerleave: leave, onblur: leave },
        ...standsFor(token ?? actor),
      };
      return h("button", props, h("span", {}, name), detail.length > 0 && h("small", {}, detail.join(", ")));
    });
    const label = say(ability === MOVE_ONLY ? "UI.Command.goTo" : "UI.Command.target");
    return h("div.wildbond-buttons.wildbond-candidates", { role: "group", "aria-label": label }, buttons);
  }

  /** What to do next. */
  get #prompt() {
    const { ability, offer, most, token, answer, picked } = this.#draft;
    if (this.#given.awaited) return "given";
    if (ability === null) return "ability";
    if (!token) return most ? "list" : "confirm";
    if (ability === MOVE_ONLY) return "move";
    if (this.#placing) return "place";
    const isPicked = this.#draft.isRehearsed && Boolean(picked.targets?.length || picked.aim);
    if (most === 1 && isPicked && !answer.refusal) return offer?.area ? "again" : "confirm";
    if (!most) return "confirm";
    return offer?.area ? "area" : most > 1 ? "several" : "target";
  }

  /** @param {Wire.CreatureView} view */
  #outcome(view) {
    const { answer, offer, most, pointed } = this.#draft;
    const obstacle = obstacleTo(view, offer);
    const refusal = this.#draft.isBlank(pointed) ? obstacle && text(obstacle) : answer.refusal;
    return h(
      "div.wildbond-rehearsal",
      { role: "status" },
      h("p", {}, h("strong", {}, icon("crosshairs"), say(`UI.Command.Prompt.${this.#prompt}`, { most }))),
      answer.rehearsal?.lines.map((line) => h("p", { "data-line": line.key }, text(line))),
      refusal && refusalNote(refusal),
    );
  }

  /** @override */
  footer() {
    const { view, answer, isRehearsed } = this.#draft;
    const isBlank = this.#draft.isBlank();
    if (!view?.present) return [];
    const cost = view.buttons.find(({ needs }) => needs === "command")?.cost;
    const isRefused = !isBlank && isRehearsed && answer.rehearsal?.refusal;
    const go = submitButton(say(isRefused ? "UI.Command.anyway" : "UI.Command.go"));
    if (cost) go.append(h("small", {}, text(cost)));
    go.toggleAttribute("disabled", isBlank);
    return [go];
  }
}

/** @param {Wire.Offer} offer */
function reachOf({ area, range, most }) {
  if (area) return say(`UI.Command.Area.${area.shape}`, { feet: area.feet, range });
  return most ? say("UI.Command.range", { feet: range }) : "";
}

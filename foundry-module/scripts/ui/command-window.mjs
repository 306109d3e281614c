/** Where a handler gives one command: an ability, its target and a place to move to. */

import { findToken, nameAt, pickPlace, say, text, uuidOf, viewOf, warnOf } from "../client/index.mjs";
import { placeOf } from "../foundry/places.mjs";
import { button, h, iconButton, refusalNote } from "./dom.mjs";
import { controlsFor, field, orNone, select } from "./fields.mjs";
import { Screen, submitButton, windowId } from "./screen.mjs";
import { send } from "./send.mjs";

export class CommandWindow extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = { position: { width: 400 } };

  #companion;

  #ability;

  /** The target that the user chose here. Until they do, it follows their target on the map. */
  #picked = "";

  /** @type {Send.Place | null} */
  #place = null;

  /** The elevation that the user typed for a flier.
   * @type {{elevation: number | null}} */
  #flight = { elevation: null };

  /** @param {string} companion  Its actor's UUID. */
  constructor(companion) {
    super({ id: windowId("command", companion) });
    this.#companion = companion;
    this.#ability = this.#view?.offers[0]?.id ?? "";
  }

  /** @override */
  get title() {
    return say("UI.Command.title", { name: nameAt(this.#companion) });
  }

  get #view() {
    return viewOf(this.#companion);
  }

  get #offer() {
    return this.#view?.offers.find((offer) => offer.id === this.#ability);
  }

  get #target() {
    const wanted = [this.#picked, ...[...game.user.targets].map((token) => uuidOf(token.actor))];
    return wanted.find((uuid) => this.#offer?.targets.some(([target]) => target === uuid)) ?? "";
  }

  get #token() {
    return findToken(this.#view?.token);
  }

  get #destination() {
    const [token, { elevation }] = [this.#token, this.#flight];
    if (!token || elevation === null) return this.#place;
    return { ...(this.#place ?? placeOf(token)), elevation };
  }

  get #button() {
    return this.#view?.buttons.find(({ needs }) => needs === "command");
  }

  /** @override */
  body() {
    const [offer, refusal] = [this.#offer, this.#button?.refusal];
    const abilities = orNone(
      "UI.Command.moveOnly",
      this.#view?.offers.map(({ id, name }) => [id, name]) ?? [],
    );
    const ability = select(this.#ability, abilities, (id) => (this.#ability = id));
    const target = select(this.#target, offer?.targets ?? [], (uuid) => (this.#picked = uuid));
    const aimed = offer && offer.targets.length > 0;
    return [
      field("UI.Command.ability", ability, offer?.description ?? ""),
      aimed && field("UI.Command.target", target, say("UI.Command.range", { feet: offer.range })),
      this.#placeField(),
      this.#view?.flies && this.#elevationField(),
      refusal && refusalNote(text(refusal)),
    ];
  }

  #placeField() {
    const stay = () => {
      this.#place = null;
      this.render();
    };
    return h(
      "div.form-group",
      { role: "group", "aria-label": say("UI.Command.move") },
      h("label", {}, say("UI.Command.move")),
      h(
        "div.form-fields",
        {},
        button(say(this.#place ? "UI.Command.pickAgain" : "UI.Command.pick"), () => this.#pick()),
        this.#place && iconButton("xmark", say("UI.Command.stay"), stay),
      ),
      h("p.hint", { role: "status" }, say(this.#place ? "UI.Command.moves" : "UI.Command.stays")),
    );
  }

  #elevationField() {
    const token = this.#token;
    if (!token) return null;
    const props = { required: false, placeholder: token._source.elevation };
    const hint = say("UI.Command.elevationUnits", { units: token.parent?.grid.units ?? "" });
    return field("UI.Command.elevation", controlsFor(this.#flight, "Place").number("elevation", props), hint);
  }

  async #pick() {
    const place = await pickPlace({ actor: this.#companion, near: this.#companion }).catch(warnOf);
    this.#place = place ?? this.#place;
    this.render();
  }

  /** @override */
  footer() {
    const cost = this.#button?.cost;
    const go = submitButton(say("UI.Command.go"));
    if (cost) go.append(h("small", {}, text(cost)));
    return [go];
  }

  /** @override */
  async confirm() {
    const order = { ability: this.#ability || null, target: this.#target || null, place: this.#destination };
    if (await send({ type: "direct", companion: this.#companion, ...order })) await this.close();
  }
}

/** Tokens as drawn on the viewed scene: selecting, targeting, and the HUD. */
import { Hooks } from "../core/hooks.js";
import { Strict, strict, unmodelled } from "../core/strict.js";
import { V14 } from "../core/target.js";
import { TokenDocument } from "../documents/token.js";
import { Panel } from "./application.js";
import { el, iconButton } from "./dom.js";
import { Container } from "./pixi.js";

export class Token extends Container {
  controlled = false;
  movementAnimationPromise = null;
  vision = undefined;

  constructor(document) {
    super();
    this.document = document;
  }

  get id() {
    return this.document.id;
  }
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get scene() {
    return this.document.parent;
  }
  get isOwner() {
    return this.document.isOwner;
  }
  get isTargeted() {
    return game.user.targets.has(this);
  }
  get visible() {
    return game.user.isGM || !this.document.hidden;
  }
  get isVisible() {
    return this.visible;
  }
  get x() {
    return this.document.x;
  }
  get y() {
    return this.document.y;
  }
  get w() {
    return this.document.getSize().width;
  }
  get h() {
    return this.document.getSize().height;
  }
  get center() {
    return this.document.getCenterPoint();
  }

  /** dnd5e 6 turns a token's sight on as it prepares the data, if its actor has darkvision. */
  _isVisionSource() {
    const senses = this.actor?.system.attributes.senses;
    const derived = game.system.version.startsWith("6.") && senses?.ranges?.darkvision > 0;
    return this.isOwner && (derived || this.document.sight.enabled);
  }

  initializeSources() {
    this.vision = this._isVisionSource() ? {} : undefined;
  }

  #setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    Hooks.callAll("controlToken", this, controlled);
    canvas.refresh();
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers)
      canvas.tokens.controlled.filter((other) => other !== this).forEach((other) => other.release());
    this.#setControlled(this.isOwner);
    return this.controlled;
  }

  release() {
    this.#setControlled(false);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const others = releaseOthers ? [] : game.user.targets.ids.filter((id) => id !== this.id);
    canvas.tokens.setTargets(targeted ? [...others, this.id] : others);
  }
}

export class TokenLayer extends Strict {
  static absent = ["placeTokens", "_cancelPlacement"];
  #placeables = new WeakMap();
  preview = strict("canvas.tokens.preview", { children: [] });

  get placeables() {
    return canvas.scene?.tokens.map((token) => token.object).filter(Boolean) ?? [];
  }
  get controlled() {
    return this.placeables.filter((token) => token.controlled);
  }
  get hud() {
    return canvas.hud.token;
  }
  get(id) {
    return canvas.scene?.tokens.get(id)?.object ?? undefined;
  }
  releaseAll() {
    this.controlled.forEach((token) => token.release());
  }

  /** Null unless the token is on the scene, and in v14 the level, that this client is viewing. */
  placeableOf(token) {
    if (canvas.scene?.tokens.get(token.id) !== token || (V14 && token.level !== canvas.level.id)) return null;
    if (!this.#placeables.has(token)) this.#placeables.set(token, new Token(token));
    return this.#placeables.get(token);
  }

  /** The stand-in's own: shows a token under the mouse, and gives its document where it is put down. */
  async follow(data) {
    const document = new TokenDocument(data, { parent: canvas.scene });
    const preview = new Token(document);
    this.preview.children.push(preview);
    preview.initializeSources();
    Hooks.callAll("drawToken", preview);
    const point = await canvas.nextClick();
    this.preview.children = this.preview.children.filter((other) => other !== preview);
    if (!point) return null;
    const { width, height } = document.getSize();
    document.updateSource(document.getSnappedPosition({ x: point.x - width / 2, y: point.y - height / 2 }));
    return document;
  }

  setTargets(ids) {
    const { targets } = game.user;
    const wanted = new Set([...ids].map((id) => this.get(id)).filter(Boolean));
    for (const token of wanted.symmetricDifference(targets)) {
      targets[wanted.has(token) ? "add" : "delete"](token);
      Hooks.callAll("targetToken", game.user, token, wanted.has(token));
    }
    canvas.refresh();
  }
}

if (V14) {
  Object.assign(TokenLayer.prototype, {
    _cancelPlacement: () => canvas.stopPlacing(),

    /** A player may place only the token of a world actor that they own. */
    async placeTokens([data, ...more], { create = true } = {}) {
      if (create || more.length) unmodelled("placeTokens, except to point at one place");
      if (!game.user.isGM && !game.actors.get(data.actorId)?.isOwner) {
        throw new Error("You do not have permission to place this Token.");
      }
      if (data.level !== canvas.level.id) unmodelled("a preview on a level that is not in view");
      this._cancelPlacement();
      const placed = await this.follow(data);
      return placed ? [placed] : [];
    },
  });
}

export class TokenHUD extends Panel {
  static DEFAULT_OPTIONS = {
    id: "token-hud",
    tag: "form",
    classes: ["placeable-hud"],
    window: { frame: false },
    actions: {
      target() {
        this.object.setTarget(!this.object.isTargeted);
      },
      visibility() {
        this.document.update({ hidden: !this.document.hidden });
      },
      combat() {
        TokenDocument.createCombatants([this.document]);
      },
    },
  };

  object = undefined;
  get document() {
    return this.object?.document;
  }
  get actor() {
    return this.document?.actor;
  }

  bind(token) {
    this.object = token;
    return this.render({ force: true });
  }

  #bar(name) {
    const bar = this.document.getBarAttribute(name);
    return el(
      `div.attribute.${name}`,
      {},
      bar && el("input", { type: "text", name, value: bar.value, ariaLabel: name }),
    );
  }

  /** A leading sign makes the entry a change, and anything else the new value. */
  _onChangeForm(_config, { target: { name, value } }) {
    if (!["bar1", "bar2"].includes(name)) return;
    const { attribute, type } = this.document.getBarAttribute(name);
    this.actor.modifyTokenAttribute(
      attribute,
      Number(value.replace("=", "")),
      /^[+-]/.test(value),
      type === "bar",
    );
    this.close();
  }

  async _renderHTML() {
    const control = (...parts) => iconButton(...parts, ["control-icon"]);
    return [
      el("div.col.left", {}, control("target", "bullseye", "Target")),
      el("div.col.middle", {}, this.#bar("bar2"), this.#bar("bar1")),
      el(
        "div.col.right",
        {},
        game.user.isGM && control("visibility", "user-secret", "Toggle Visibility"),
        control("combat", "swords", "Toggle Combat State"),
      ),
    ];
  }

  async _onRender() {
    const { x, y, w, h } = this.object;
    const [from, to] = [
      canvas.clientCoordinatesFromCanvas({ x, y }),
      canvas.clientCoordinatesFromCanvas({ x: x + w, y: y + h }),
    ];
    const box = { left: from.x, top: from.y, width: to.x - from.x, height: to.y - from.y };
    for (const [side, pixels] of Object.entries(box)) this.element.style[side] = `${pixels}px`;
  }
}

/** What the three creature forms share: the server's preview, saving, and unbinding. */

import { ledger, notify, preview, reasonOf, say, status, text } from "../../client/index.mjs";
import { ENUMS } from "../../generated/vocabulary.mjs";
import { button, h, onePress } from "../dom.mjs";
import { controlsFor, field, fieldset, optionsOf, orNone } from "../fields.mjs";
import { Screen, submitButton, windowId } from "../screen.mjs";
import { send } from "../send.mjs";

/** @import { Child } from "../dom.mjs" */

const PREVIEW_DELAY_MS = 250;

/** @param {Wire.Design} design */
function keyOf(design) {
  return `${design.type}:${design.type === "summon-design" ? design.id : design.companion}`;
}

/** @template {Wire.Design} Design */
export class DesignForm extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["wildbond-design"],
    position: { width: 760, top: 40 },
    window: { resizable: true },
  };

  /**
   * The server's preview of the design, or null while there is none.
   * @type {Wire.Preview | null}
   */
  previewed = null;

  #whyNoPreview = "";

  #previews = 0;

  #wasLive = false;

  #unbinding = false;

  #askPreviewSoon = foundry.utils.debounce(() => this.rendered && this.#askPreview(), PREVIEW_DELAY_MS);

  /** @param {Design} design */
  constructor(design) {
    super({ id: windowId("form", keyOf(design)) });
    this.design = structuredClone(design);
  }

  /**
   * The form's own fields.
   * @returns {Child[]}
   */
  fields() {
    return [];
  }

  /** Whether enough is filled in to ask the server about it. */
  get complete() {
    return true;
  }

  /** @override */
  edited() {
    super.edited();
    this.#askPreviewSoon();
  }

  /**
   * A handler for a button that changes the design.
   * @param {() => unknown} change
   */
  editing(change) {
    return () => {
      change();
      this.edited();
    };
  }

  sideField() {
    const sides = orNone("UI.Form.sideOfToken", optionsOf("UI.Side", ENUMS.Side));
    return field("UI.Form.side", controlsFor(/** @type {Wire.Design} */ (this.design)).choice("side", sides));
  }

  async #askPreview() {
    if (!this.complete) return null;
    const number = ++this.#previews;
    const outcome = await preview(this.design).catch(reasonOf);
    const previewed = typeof outcome === "string" ? null : outcome;
    if (number === this.#previews) {
      this.previewed = previewed;
      this.#whyNoPreview = typeof outcome === "string" ? outcome : "";
      await this.render();
    }
    return previewed;
  }

  /** @override */
  body() {
    if (status().live !== this.#wasLive) this.#askPreviewSoon();
    this.#wasLive = status().live;
    const lines = this.previewed?.lines.map((line) => h("li", {}, text(line))) ?? [];
    const missing = status().live ? this.#whyNoPreview || say("UI.Form.fillIn") : say("UI.Form.offline");
    const summary =
      status().live && lines.length > 0 ? h("ul.wildbond-lines", {}, lines) : h("p.hint", {}, missing);
    return [
      h("div.wildbond-fields", {}, this.fields()),
      h("div.wildbond-preview", {}, fieldset("UI.Form.preview", summary)),
    ];
  }

  /** @override */
  footer() {
    const problems = this.previewed?.problems.map((line) => h("p.wildbond-problem", {}, text(line))) ?? [];
    const save = submitButton(say(game.user.isGM ? "UI.Form.save" : "UI.Form.propose"));
    return [
      h("div.wildbond-problems", { role: "alert", tabindex: -1 }, problems),
      save,
      game.user.isGM && keyOf(this.design) in ledger().entries && this.#unbindButton(),
    ];
  }

  #unbindButton() {
    const press = async () => {
      if (this.#unbinding && (await send({ type: "unbind", design: keyOf(this.design) }))) this.close();
      this.#unbinding = !this.#unbinding;
      this.render();
    };
    return button(say(this.#unbinding ? "UI.Form.unbindSure" : "UI.Form.unbind"), onePress(press));
  }

  /** @override */
  async confirm() {
    const previewed = await this.#askPreview();
    if (previewed?.problems.length) {
      /** @type {HTMLElement | undefined} */ (this.element?.querySelector(".wildbond-problems"))?.focus();
      return;
    }
    const outcome = await send({ type: "propose", design: this.design });
    if (outcome === "sent" && !game.user.isGM) notify("info", { key: "UI.Form.proposed" });
    if (outcome) await this.close();
  }
}

/** What all our windows share. */

import { subscribe } from "../client.mjs";
import { h, patch } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */

/** A window with one form, drawn again whenever the table changes. */
export class Screen extends foundry.applications.api.ApplicationV2 {
  /** @type {foundry.applications.api.ApplicationV2.DefaultOptions} */
  static DEFAULT_OPTIONS = {
    classes: ["wildbond", "wildbond-window"],
    window: { icon: "fa-solid fa-paw" },
    position: { width: 480, height: "auto" },
  };

  /** @type {(() => unknown) | undefined} */
  #unsubscribe;

  /** @type {Promise<void> | null} */
  #confirming = null;

  /**
   * The part that scrolls.
   * @returns {Child[]}
   */
  body() {
    return [];
  }

  /**
   * The buttons below it.
   * @returns {Child[]}
   */
  footer() {
    return [];
  }

  /** The form was submitted, with every field valid. */
  async confirm() {}

  /** A field was edited. */
  edited() {
    this.render();
  }

  /** Opens it, unless a window with its id is open: that one comes to the front, with what was typed. */
  async show() {
    const open = foundry.applications.instances.get(this.id) ?? this;
    await open.render({ force: true });
  }

  /** @override */
  async _renderHTML() {
    const footer = this.footer().filter(Boolean);
    const edited = () => this.edited();
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      // A second press while the first is on its way would give a command twice.
      if (this.#confirming) return;
      this.#confirming = this.confirm().finally(() => (this.#confirming = null));
    };
    return h(
      "form.standard-form",
      { autocomplete: "off", onsubmit, oninput: edited },
      h("div.wildbond-body.scrollable", {}, this.body()),
      footer.length > 0 && h("footer.form-footer", {}, footer),
    );
  }

  /**
   * @override
   * @param {HTMLElement} form
   * @param {HTMLElement} content
   */
  _replaceHTML(form, content) {
    patch(content, [form]);
  }

  /** @override */
  async _onFirstRender() {
    this.#unsubscribe = subscribe(() => this.render());
  }

  /** @override */
  _onClose() {
    this.#unsubscribe?.();
  }
}

/**
 * A window's id, which must also serve as a CSS selector.
 * @param {string} kind
 * @param {string} subject
 */
export function windowId(kind, subject) {
  return `wildbond-${kind}-${subject.replace(/\W/g, "-")}`;
}

/**
 * @param {string} label
 * @param {import("./dom.mjs").Props} [props]
 */
export function submitButton(label, props = {}) {
  return h("button", { type: "submit", ...props }, label);
}

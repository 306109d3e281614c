/** What all our windows share. */

import { subscribe } from "../client/index.mjs";
import { h, patch, shareKeys } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */

/** A window with one form, drawn again whenever the game changes. */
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
   * The control that opened it from the keyboard, which gets the focus back.
   * @type {HTMLElement | null}
   */
  #opener = document.querySelector("button[data-keyboard-focus]:focus");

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
    if (open instanceof Screen && open.rendered) open.takeFocus();
  }

  /**
   * The settings menu renders a new window without `show`, which would orphan the open one.
   * @override
   * @param {any[]} args
   * @returns {Promise<this>}
   */
  async render(...args) {
    const open = foundry.applications.instances.get(this.id) ?? this;
    await (open === this ? super.render(...args) : open.render(...args));
    return this;
  }

  /** On the form itself, where a stray key changes nothing and Tab leads to the first control. */
  takeFocus() {
    this.element.querySelector("form")?.focus({ preventScroll: true });
  }

  /**
   * To Foundry, Tab selects the next token, and Escape means nothing while a control has the focus.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const closes = event.key === "Escape" && this.element.querySelector("[data-keyboard-focus]:focus");
    if (closes || event.key === "Tab") event.stopPropagation();
    if (closes) this.close();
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
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => this.#onKey(event);
    return h(
      "form.standard-form",
      { autocomplete: "off", tabindex: -1, onsubmit, oninput: edited, onkeydown },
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
    shareKeys(this.element);
    this.#unsubscribe = subscribe(() => this.render());
  }

  /** @override */
  _onClose() {
    this.#unsubscribe?.();
    if (document.activeElement === document.body) this.#opener?.focus();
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

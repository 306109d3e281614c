/** Our parts of Foundry's own screens, which keep themselves up to date while they are on the page. */

import { subscribe } from "../client.mjs";
import { patch } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */

class LivePart extends HTMLElement {
  /** @type {() => Child[]} */
  draw = () => [];

  /** Spares the drawing when nothing that it shows can have changed. */
  isStale = () => true;

  /** @type {(() => unknown) | undefined} */
  #unsubscribe;

  /** @type {HTMLElement | null} */
  #focused = null;

  constructor() {
    super();
    // To Foundry, a click in a tracker row selects its token, and a change in the HUD edits one.
    for (const type of ["click", "dblclick", "change"]) {
      this.addEventListener(type, (event) => event.stopPropagation());
    }
    this.addEventListener("focusin", ({ target }) => (this.#focused = /** @type {HTMLElement} */ (target)));
    this.addEventListener("focusout", () => afterLeaving(this, () => (this.#focused = null)));
  }

  connectedCallback() {
    this.#refresh();
    this.#focused?.focus();
    this.#unsubscribe = subscribe(() => this.#refresh());
  }

  disconnectedCallback() {
    this.#unsubscribe?.();
  }

  #refresh() {
    if (this.isStale()) patch(this, this.draw());
  }
}
customElements.define("wildbond-part", LivePart);

/**
 * @param {string} className
 * @param {() => Child[]} draw
 * @param {() => boolean} [isStale]
 * @returns {HTMLElement}
 */
export function livePart(className, draw, isStale = () => true) {
  const part = Object.assign(new LivePart(), { className: `wildbond ${className}`, draw, isStale });
  patch(part, draw());
  return part;
}

/**
 * On losing focus: runs `then` if the user left, and not if Foundry redrew the screen around the element.
 * @param {HTMLElement} element
 * @param {() => unknown} then
 */
export function afterLeaving(element, then) {
  queueMicrotask(() => element.isConnected && !element.matches(":focus-within") && then());
}

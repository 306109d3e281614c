/** Our parts of Foundry's own screens, which keep themselves up to date while they are on the page. */

import { subscribe } from "../client/index.mjs";
import { patch, shareKeys } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */

/**
 * The parts that have just left the page, by their `data-key`.
 * @type {Map<string | undefined, LivePart>}
 */
const leaving = new Map();

class LivePart extends HTMLElement {
  /** @type {() => Child[]} */
  draw = () => [];

  /** False once nothing that it shows can change again. From then on it costs nothing. */
  isLive = () => true;

  /** False skips a redraw, when nothing that it shows can have changed. */
  isStale = () => true;

  /** Called once it is on the page. */
  shown = () => {};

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
    shareKeys(this);
    this.addEventListener("focusin", (event) => {
      // The tracker selects a field that gains the focus, so after a redraw the next key would wipe it.
      if (event.target === this.#focused) event.stopPropagation();
      this.#focused = /** @type {HTMLElement} */ (event.target);
    });
    this.addEventListener("focusout", () => afterLeaving(this, () => (this.#focused = null)));
  }

  connectedCallback() {
    const predecessor = leaving.get(this.dataset.key);
    if (predecessor && predecessor !== this) this.#takeOver(predecessor);
    else this.#refresh();
    this.#focused?.focus({ preventScroll: true });
    if (this.isLive()) this.#unsubscribe = subscribe(() => this.#refresh());
    this.shown();
  }

  disconnectedCallback() {
    this.#unsubscribe?.();
    const { key } = this.dataset;
    if (!key) return;
    leaving.set(key, this);
    queueMicrotask(() => leaving.delete(key));
  }

  /**
   * Foundry redraws by swapping new elements for the old. Patching the old ones instead keeps what is
   * unfolded, focused or half typed.
   * @param {LivePart} predecessor
   */
  #takeOver(predecessor) {
    this.replaceChildren(...predecessor.childNodes);
    this.#focused = predecessor.#focused;
    patch(this, this.draw());
  }

  #refresh() {
    if (this.isStale()) patch(this, this.draw());
    if (!this.isLive()) this.#unsubscribe?.();
  }
}
customElements.define("wildbond-part", LivePart);

/**
 * @param {string} className
 * @param {() => Child[]} draw
 * @param {Partial<Pick<LivePart, "isLive" | "isStale" | "shown">>} [options]
 * @returns {HTMLElement}
 */
export function livePart(className, draw, options = {}) {
  const part = Object.assign(new LivePart(), { className: `wildbond ${className}`, draw, ...options });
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

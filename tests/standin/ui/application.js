/** ApplicationV2: options, the render queue, the window frame, actions and forms. */
import { isPlain } from "../core/changes.js";
import { Hooks } from "../core/hooks.js";
import { Strict } from "../core/strict.js";
import { deepClone } from "../core/utils.js";
import { button, el, iconButton } from "./dom.js";
import { FormDataExtended } from "./forms.js";

export const instances = new Map();
let lastId = 0;
let topIndex = 100;

function mergeOptions(options, more) {
  for (const [key, value] of Object.entries(more)) {
    if (Array.isArray(value) && Array.isArray(options[key])) options[key].push(...value);
    else if (isPlain(value) && isPlain(options[key])) mergeOptions(options[key], value);
    else options[key] = deepClone(value);
  }
  return options;
}

export class ApplicationV2 extends Strict {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    actions: {},
    position: { width: "auto", height: "auto" },
    window: { frame: true, title: "", icon: "", controls: [], contentTag: "section", contentClasses: [] },
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
  };

  #element = null;
  #window = {};
  #queue = Promise.resolve();
  #id;

  constructor(options = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.#id = this.options.id.replace("{id}", this.options.uniqueId);
    this.position = { ...this.options.position };
  }

  static *inheritanceChain() {
    for (let cls = this; cls !== Strict; cls = Object.getPrototypeOf(cls)) yield cls;
  }

  _initializeApplicationOptions(options) {
    const classes = [...this.constructor.inheritanceChain()].filter((cls) =>
      Object.hasOwn(cls, "DEFAULT_OPTIONS"),
    );
    const layers = [...classes.reverse().map((cls) => cls.DEFAULT_OPTIONS), options];
    return { ...layers.reduce(mergeOptions, {}), uniqueId: String(++lastId) };
  }

  get id() {
    return this.#id;
  }
  get element() {
    return this.#element;
  }
  get window() {
    return this.#window;
  }
  get rendered() {
    return this.#element !== null;
  }
  get hasFrame() {
    return this.options.window.frame;
  }
  get minimized() {
    return this.#element?.classList.contains("minimized") ?? false;
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get form() {
    return this.options.tag === "form" ? this.#element : null;
  }

  #callHooks(prefix, ...args) {
    for (const { name } of this.constructor.inheritanceChain()) Hooks.callAll(prefix + name, this, ...args);
  }

  #enqueue(job) {
    const done = this.#queue.then(job).then(() => this);
    this.#queue = Promise.allSettled([done]);
    return done;
  }

  /** Without `force`, a closed application stays closed. */
  render(options = {}) {
    return this.#enqueue(() =>
      this.#render(typeof options === "boolean" ? { force: options } : { ...options }),
    );
  }

  async #render(options) {
    options.isFirstRender = !this.rendered;
    if (options.isFirstRender && !options.force) return;
    const context = await this._prepareContext(options);
    await this._preRender(context, options);
    const element = this.#element ?? (await this._renderFrame(options));
    const result = await this._renderHTML(context, options);
    this.#element = element;
    this._replaceHTML(result, this.#window.content, options);
    if (options.isFirstRender) this._insertElement(element);
    instances.set(this.id, this);
    // The title is drawn once, unless a later render brings a new one.
    if (this.hasFrame && (options.isFirstRender || options.window?.title)) {
      this.#window.title.textContent = options.window?.title ?? this.title;
    }
    if (this.hasFrame) this.setPosition(options.position);
    if (this.hasFrame && options.force) this.maximize().then(() => this.bringToFront());
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", element, context, options);
  }

  async _renderFrame() {
    const { tag, classes, window } = this.options;
    const element = el([tag, ...classes].join("."), { id: this.id });
    this.#window = { content: element };
    if (this.hasFrame) this.#addFrame(element, window);
    element.addEventListener("click", (event) => this.#onClick(event));
    if (tag === "form") {
      element.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
      element.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
    }
    return element;
  }

  #addFrame(element, { icon, contentTag, contentClasses }) {
    const controls = this._getHeaderControls();
    this.#callHooks("getHeaderControls", controls);
    const shown = controls.filter(({ visible = true }) =>
      typeof visible === "function" ? visible.call(this) : visible,
    );
    const menu = el(
      "menu.controls-dropdown",
      { hidden: true },
      shown.map((control) => this.#headerControl(control)),
    );
    const title = el("h1.window-title");
    const close = iconButton("close", "xmark", "Close Window", ["header-control", "icon"]);
    const toggle = iconButton("toggleControls", "ellipsis-vertical", "Toggle Controls", [
      "header-control",
      "icon",
    ]);
    const symbol = icon && el("i", { className: `window-icon ${icon}`, inert: true });
    const header = el("header.window-header", {}, symbol, title, shown.length > 0 && toggle, close);
    const content = el([contentTag, "window-content", ...contentClasses].join("."));
    this.#window = { header, title, close, controls: toggle, controlsDropdown: menu, content };
    element.classList.add("application");
    element.append(header, menu, content);
    element.addEventListener("pointerdown", () => this.bringToFront());
  }

  #headerControl({ action, icon, label, onClick }) {
    const control = button(action, el("i", { className: icon, inert: true }), game.i18n.localize(label));
    if (onClick) control.addEventListener("click", onClick);
    return el("li.header-control", {}, control);
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const { action } = target.dataset;
    const menu = this.#window.controlsDropdown;
    if (menu) menu.hidden = action !== "toggleControls" || !menu.hidden;
    const entry = this.options.actions[action];
    if (action === "close") this.close();
    else if (entry) (entry.handler ?? entry).call(this, event, target);
    else this._onClickAction(event, target);
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = event.currentTarget;
    await handler?.call(this, event, form, new FormDataExtended(form));
    if (closeOnSubmit) await this.close();
  }

  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }
  submit() {
    return this.options.form.handler.call(
      this,
      new Event("submit"),
      this.form,
      new FormDataExtended(this.form),
    );
  }

  close(options = {}) {
    return this.#enqueue(async () => {
      if (!this.rendered) return;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
    });
  }

  setPosition(position = {}) {
    const { width, height, left, top } = Object.assign(this.position, position);
    const pixels = (value) => (typeof value === "number" ? `${value}px` : "");
    const { style } = this.#element;
    Object.assign(style, { width: pixels(width), height: pixels(height) });
    const { offsetWidth, offsetHeight } = this.#element;
    style.left = pixels(Math.clamp(left ?? (innerWidth - offsetWidth) / 2, 0, innerWidth - offsetWidth));
    style.top = pixels(Math.clamp(top ?? (innerHeight - offsetHeight) / 2, 0, innerHeight - offsetHeight));
    return this.position;
  }

  bringToFront() {
    if (this.rendered) this.#element.style.zIndex = ++topIndex;
  }
  async minimize() {
    this.#element?.classList.add("minimized");
  }
  async maximize() {
    this.#element?.classList.remove("minimized");
  }

  _insertElement(element) {
    const sameId = document.getElementById(element.id);
    if (sameId) sameId.replaceWith(element);
    else document.body.append(element);
  }

  _getHeaderControls() {
    return [...this.options.window.controls];
  }
  async _prepareContext() {
    return {};
  }
  async _renderHTML() {
    throw new Error(`${this.constructor.name} does not implement _renderHTML`);
  }
  _replaceHTML() {
    throw new Error(`${this.constructor.name} does not implement _replaceHTML`);
  }
  async _preRender() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _preClose() {}
  _onClose() {}
  _onClickAction() {}
}

/** The stand-in's own windows, whose `_renderHTML` gives a list of elements. */
export class Panel extends ApplicationV2 {
  _replaceHTML(elements, content) {
    content.replaceChildren(...elements.filter(Boolean));
  }
}

/**
 * Builds elements, and brings those on the page up to date in place.
 *
 * Screens are drawn afresh whenever the game changes. Patching the old elements keeps what the user is in
 * the middle of: focus, half-typed text, an open menu, a click. So a handler finds its element through the
 * event, as the element that it was built with may never reach the page.
 */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {(event: any) => unknown} Handler */
/** @typedef {Record<string, string | number | boolean | null | undefined | Handler>} Props */

/** These record what the user has unfolded or focused, so patching leaves them alone. */
const KEPT_ATTRIBUTES = new Set(["open", "aria-expanded", "data-keyboard-focus"]);

/** @type {WeakMap<Element, Props>} */
const handlersOf = new WeakMap();

/**
 * An element. Strings become text and never markup.
 * @param {string} selector  A tag and its classes, as in `p.hint`.
 * @param {Props} [props]  Attributes, and handlers such as `onclick`.
 * @param {...(Child | Child[])} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const handlers = Object.fromEntries(Object.entries(props).filter(([, it]) => typeof it === "function"));
  handlersOf.set(Object.assign(element, handlers), handlers);
  for (const [name, value] of Object.entries(props)) {
    if (value === true) element.setAttribute(name, "");
    else if (typeof value === "string" || typeof value === "number") element.setAttribute(name, `${value}`);
  }
  element.append(...nodesOf(children.flat()));
  return element;
}

/** @param {string} name  A Font Awesome name. */
export function icon(name) {
  return h(`i.fa-solid.fa-${name}`, { inert: true });
}

/**
 * @param {string} label
 * @param {Handler} onclick
 * @param {Props} [props]
 */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/**
 * A button that shows only an icon. `data-tooltip-text`, unlike `data-tooltip`, is not read as HTML.
 * @param {string} name
 * @param {string} label
 * @param {Handler} onclick
 * @param {string} [classes]
 */
export function iconButton(name, label, onclick, classes = "wildbond-icon") {
  const props = { type: "button", "aria-label": label, "data-tooltip-text": label, onclick };
  return h(`button.${classes}`, props, icon(name));
}

/**
 * Something folded away under a heading.
 * @param {Child | Child[]} heading
 * @param {...(Child | Child[])} children
 */
export function fold(heading, ...children) {
  return h("details.wildbond-fold", {}, h("summary", {}, heading), ...children);
}

/** @param {string} words */
export function problem(words) {
  return h("p.wildbond-problem", { role: "alert" }, words);
}

/** @param {string} reason */
export function refusalNote(reason) {
  return h("p.wildbond-aside", {}, icon("ban"), reason);
}

/**
 * A handler that ignores the second half of a double click, which would spend a second action, or press
 * whatever has since taken the button's place.
 * @param {() => unknown} press
 * @returns {Handler}
 */
export function onePress(press) {
  return (event) => void (event.detail < 2 && press());
}

/**
 * Settles whether Tab and Space go to the controls in this element or to Foundry's keybindings.
 * @param {HTMLElement} element
 */
export function shareKeys(element) {
  element.addEventListener("focusin", claimKeys);
  element.addEventListener("click", dropFocus, { capture: true });
}

/**
 * A control that was reached by keyboard keeps the keys.
 * @param {Event} event
 */
function claimKeys(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches(":is(button, summary, [tabindex='0']):focus-visible")) {
    target.dataset.keyboardFocus = "true";
  } else delete target.dataset.keyboardFocus;
}

/**
 * A clicked control drops the focus, or Space would press it again instead of pausing the game.
 * @param {MouseEvent} event
 */
function dropFocus({ target, detail: clicks }) {
  const control = /** @type {Element} */ (target).closest("button, summary");
  if (clicks > 0) /** @type {HTMLElement | null} */ (control)?.blur();
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children.flatMap((child) => (child ? [typeof child === "string" ? new Text(child) : child] : []));
}

/** @param {Node} node */
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const element = /** @type {HTMLElement} */ (node);
  return [element.nodeName, element.getAttribute("type"), element.dataset.key ?? element.className].join();
}

/**
 * Makes an element's children like these. Those with the same `data-key`, or else the same classes, and the
 * same tag and type, are kept and patched.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const spare = Map.groupBy([...parent.childNodes], keyOf);
  const wanted = nodesOf(children).map((fresh) => {
    const old = spare.get(keyOf(fresh))?.shift();
    if (old) patchNode(old, fresh);
    return old ?? fresh;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * @param {any} old
 * @param {any} fresh
 */
function patchNode(old, fresh) {
  if (fresh instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const handlers = handlersOf.get(fresh) ?? {};
  for (const name in handlersOf.get(old)) old[name] = null;
  handlersOf.set(Object.assign(old, handlers), handlers);
  // Foundry's own elements draw themselves.
  if (fresh.localName.includes("-")) return;
  const { value, checked } = fresh;
  const typing = old.matches(":focus") && old.value !== old.defaultValue;
  const replaced = old.defaultValue !== fresh.defaultValue && !typing;
  patchAttributes(old, fresh);
  patch(old, [...fresh.childNodes]);
  if (fresh.type === "checkbox") old.checked = checked;
  else if ((replaced || fresh.localName === "select") && old.value !== value) old.value = value;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (KEPT_ATTRIBUTES.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

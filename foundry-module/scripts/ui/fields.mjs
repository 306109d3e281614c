/** Form controls, each tied to one field of an object, in Foundry's own form markup. */

import { hintFor, isCreature, say, uuidOf } from "../client/index.mjs";
import { SHAPES } from "../generated/shapes.mjs";
import { h } from "./dom.mjs";

/** @import { Child, Props } from "./dom.mjs" */
/** @typedef {[value: string, label: string][]} Options */

let lastId = 0;

/** @type {WeakMap<object, string>} */
const rowKeys = new WeakMap();

/**
 * The field that each control edits.
 * @type {WeakMap<Element, {subject: object, name: string}>}
 */
const bindings = new WeakMap();

/**
 * What stands in an object's number fields but cannot be their value, by name.
 * @type {WeakMap<object, Map<string, string>>}
 */
const mistyped = new WeakMap();

/**
 * A `data-key` that follows an entry of a list as the entries before it come and go.
 * @param {object} entry
 */
export function rowKey(entry) {
  if (!rowKeys.has(entry)) rowKeys.set(entry, `row-${++lastId}`);
  return rowKeys.get(entry);
}

/**
 * A labelled control, with its hint if it has one.
 * @param {string} key  The label's language key.
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(key, control, hint = hintFor(key)) {
  control.id ||= `wildbond-field-${++lastId}`;
  const hintId = `${control.id}-hint`;
  if (hint) control.setAttribute("aria-describedby", hintId);
  const group = h(
    "div.form-group",
    { "data-key": key },
    h("label", { for: control.id }, say(key)),
    h("div.form-fields", {}, control),
    hint && h("p.hint", { id: hintId }, hint),
  );
  showProblem(control);
  return group;
}

/**
 * Says what is wrong beside a control that has its place in a form.
 * @param {HTMLElement} control
 * @param {string} [words]  By default, what the control found for itself.
 */
export function showProblem(control, words = control.dataset.problem) {
  if (!words || control.hasAttribute("aria-invalid")) return;
  const id = `wildbond-problem-${++lastId}`;
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", `${id} ${control.getAttribute("aria-describedby") ?? ""}`.trim());
  control.closest(".form-group, .wildbond-score")?.append(h("p.wildbond-problem", { id }, words));
}

/**
 * Notes which field of an object a control edits, so that a problem with that field is shown beside it.
 * @param {object} subject
 * @param {string} name
 * @param {HTMLElement} control
 */
export function controlOf(subject, name, control) {
  bindings.set(control, { subject, name });
  return control;
}

/**
 * The control for one field of an object, in a form that has just been built.
 * @param {HTMLElement} form
 * @param {unknown} subject
 * @param {string} name
 */
export function controlIn(form, subject, name) {
  const controls = /** @type {HTMLElement[]} */ ([...form.querySelectorAll("input, select, textarea")]);
  return controls.find(
    (each) => bindings.get(each)?.subject === subject && bindings.get(each)?.name === name,
  );
}

/**
 * A copy of an object in which only these fields keep their values, and the others have their defaults.
 * @template {object} T
 * @param {T} subject
 * @param {Partial<T>} defaults
 * @param {(keyof T)[]} names
 * @returns {T}
 */
export function withOnly(subject, defaults, names) {
  return { ...subject, ...defaults, ...Object.fromEntries(names.map((name) => [name, subject[name]])) };
}

/**
 * @param {string} key  The legend's language key.
 * @param {...(Child | Child[])} children
 */
export function fieldset(key, ...children) {
  return h("fieldset", {}, h("legend", {}, say(key)), ...children);
}

/**
 * The controls for an object's fields, with the bounds that the protocol gives them.
 * @template {object} T
 * @param {T} subject
 * @param {string} [shape]  Its struct's name in the protocol.
 */
export function controlsFor(subject, shape = "") {
  /** @typedef {keyof T & string} Name */
  const values = /** @type {Record<string, any>} */ (subject);

  /** @param {string} name */
  function boundsOf(name) {
    const declared = /** @type {any} */ (SHAPES[shape])?.fields[name] ?? {};
    const optional = declared.is === "union";
    const { is, ge, le, max_length: maxlength } = optional ? declared.of[0] : declared;
    return { optional, maxlength, min: ge, max: le, step: is === "float" ? "any" : 1 };
  }

  /** @type {(name: Name, control: HTMLElement) => HTMLElement} */
  const bound = (name, control) => controlOf(subject, name, control);

  /** @type {(name: Name, props?: Props) => Props} */
  const typed = (name, props) => ({
    name,
    maxlength: boundsOf(name).maxlength,
    oninput: ({ currentTarget }) => void (values[name] = currentTarget.value),
    oninvalid: onInvalid,
    ...props,
  });

  return {
    /** @type {(name: Name, props?: Props) => HTMLElement} */
    text: (name, props) =>
      bound(name, h("input", { type: "text", value: values[name], ...typed(name, props) })),

    /** @type {(name: Name, props?: Props) => HTMLElement} */
    prose: (name, props) => bound(name, h("textarea", { rows: 2, ...typed(name, props) }, values[name])),

    /** @type {(name: Name) => HTMLElement} */
    image(name) {
      const { oninput: onchange } = typed(name);
      return h("file-picker", { type: "image", id: rowKey(subject), name, value: values[name], onchange });
    },

    /** @type {(name: Name, props?: Props) => HTMLElement} */
    number(name, props) {
      const { optional, min, max, step } = boundsOf(name);
      const wrong = mistyped.get(subject) ?? new Map();
      mistyped.set(subject, wrong);
      /** @param {{currentTarget: HTMLInputElement}} event */
      const oninput = ({ currentTarget: input }) => {
        if (!input.validity.valid) return void wrong.set(name, input.value);
        wrong.delete(name);
        values[name] = input.value === "" ? null : input.valueAsNumber;
      };
      const limits = { min, max, step, required: !optional, oninvalid: onInvalid, ...props };
      const value = wrong.get(name) ?? values[name] ?? "";
      const input = /** @type {HTMLInputElement} */ (
        h("input", { type: "number", name, value, oninput, ...limits })
      );
      if (wrong.has(name) || !input.validity.valid) {
        input.dataset.problem = say(step === 1 ? "UI.Form.wholeNumber" : "UI.Form.number", {
          min: input.min,
          max: input.max,
        });
      }
      return bound(name, input);
    },

    /** @type {(name: Name) => HTMLElement} */
    tick: (name) => checkbox(values[name], (ticked) => (values[name] = ticked), { name }),

    /**
     * The option with an empty value stands for null. `then` follows a change.
     * @type {(name: Name, options: Options, then?: () => void) => HTMLElement}
     */
    choice(name, options, then) {
      /** @param {string} value */
      const pick = (value) => {
        values[name] = value || null;
        then?.();
      };
      return bound(name, select(values[name] ?? "", options, pick, { name }));
    },
  };
}

/**
 * Takes the user to a faulty field, which may be folded away.
 * @param {Element | null | undefined} control
 */
export function pointAt(control) {
  control?.closest("details")?.setAttribute("open", "");
  /** @type {HTMLElement | undefined} */ (control)?.focus();
}

/**
 * The browser's own bubble would cover the message that stands beside a field.
 * @param {Event & {currentTarget: HTMLInputElement}} event
 */
function onInvalid(event) {
  if (event.currentTarget.hasAttribute("aria-invalid")) event.preventDefault();
  pointAt(event.currentTarget.form?.querySelector("input:invalid, select:invalid, textarea:invalid"));
}

/**
 * @param {boolean} checked
 * @param {(ticked: boolean) => unknown} tick
 * @param {Props} [props]
 */
export function checkbox(checked, tick, props = {}) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const oninput = ({ currentTarget }) => void tick(currentTarget.checked);
  return h("input", { type: "checkbox", checked, oninput, ...props });
}

/**
 * @param {string} current
 * @param {Options} options
 * @param {(value: string) => unknown} pick
 * @param {Props} [props]
 */
export function select(current, options, pick, props = {}) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const oninput = ({ currentTarget }) => void pick(currentTarget.value);
  // A stored value that is no longer on offer must not pass for the first option.
  const known = options.some(([value]) => value === current);
  const shown = known
    ? options
    : [[current, say(current ? "UI.Form.missing" : "UI.Form.choose")], ...options];
  return h(
    "select",
    { oninput, required: !known, ...props },
    shown.map(([value, label]) => h("option", { value, selected: value === current }, label)),
  );
}

/**
 * The options for an enum whose words are under one language key.
 * @param {string} key
 * @param {readonly string[]} values
 * @returns {Options}
 */
export function optionsOf(key, values) {
  return values.map((value) => [value, say(`${key}.${value}`)]);
}

/**
 * @param {string} key  The words for choosing nothing.
 * @param {Options} options
 * @returns {Options}
 */
export function orNone(key, options) {
  return [["", say(key)], ...options];
}

/**
 * The world's creatures that pass a test, by name. A form that one of them has taken is not another.
 * @param {(actor: Actor) => boolean} test
 * @returns {Options}
 */
export function actorOptions(test) {
  return game.actors
    .filter((actor) => isCreature(actor) && uuidOf(actor) === actor.uuid && test(actor))
    .sort((a, b) => a.name.localeCompare(b.name))
    .map((actor) => [actor.uuid, actor.name]);
}

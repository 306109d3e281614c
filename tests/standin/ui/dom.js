/** Builds elements: `el("button.wide", {onclick}, "Text")`. Children that are false or empty are left out. */
export function el(selector, { dataset, ...properties } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  Object.assign(element.dataset, dataset);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const icon = (name) => el(`i.fa-solid.fa-${name}`, { inert: true });

export const button = (action, ...children) =>
  el("button", { type: "button", dataset: { action } }, ...children);

export function iconButton(action, name, ariaLabel, classes = []) {
  const element = Object.assign(button(action, icon(name)), { ariaLabel });
  element.classList.add(...classes);
  return element;
}

export function formGroup(label, input) {
  input.ariaLabel ??= label;
  return el("div.form-group", {}, el("label", {}, label), el("div.form-fields", {}, input));
}

export const saveFooter = () =>
  el("footer.form-footer", {}, el("button", { type: "submit" }, "Save Changes"));

/** Form data as Foundry reads it, dropped data, and the file picker element. */
import { strict } from "../core/strict.js";
import { el } from "./dom.js";

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "select-multiple") return [...field.selectedOptions].map((option) => option.value);
  if (!["number", "range"].includes(field.type) && field.dataset.dtype !== "Number")
    return field.value.trim();
  return field.value === "" ? null : Number(field.value);
}

export class FormDataExtended {
  /** Values by field name, with dotted names left flat. Disabled fields are left out. */
  object = {};

  constructor(form) {
    const fields = [...form.elements].filter((f) => f.name && !f.matches("button, fieldset, :disabled"));
    for (const [name, group] of Map.groupBy(fields, (field) => field.name)) {
      if (group[0].type === "radio") this.object[name] = group.find((field) => field.checked)?.value ?? null;
      else if (group.length === 1) this.object[name] = valueOf(group[0]);
      else
        this.object[name] = group.map((f) =>
          f.type === "checkbox" ? (f.checked ? f.value : null) : valueOf(f),
        );
    }
  }
}

export const TextEditor = strict("TextEditor", {
  get implementation() {
    return this;
  },
  /** Only drops secrets, and shows a link or an inline roll by its label. */
  async enrichHTML(html, { secrets = false } = {}) {
    const { body } = new DOMParser().parseFromString(html, "text/html");
    if (!secrets)
      for (const secret of body.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
    return body.innerHTML.replace(/(?:@\w+\[[^\]]*\]|\[\[.*?\]\])\{([^}]*)\}/g, "<a>$1</a>");
  },
  getDragEventData(event) {
    try {
      return JSON.parse(event.dataTransfer.getData("text/plain"));
    } catch {
      return {};
    }
  },
});

customElements.define(
  "file-picker",
  class extends HTMLElement {
    static formAssociated = true;
    #input = el("input", { type: "text" });
    #value = null;

    connectedCallback() {
      this.#input.value = this.value;
      this.#input.onchange = (event) => {
        event.stopPropagation();
        this.value = this.#input.value;
      };
      this.replaceChildren(this.#input);
    }

    get name() {
      return this.getAttribute("name");
    }
    set name(name) {
      this.setAttribute("name", name);
    }
    get value() {
      return this.#value ?? this.getAttribute("value") ?? "";
    }

    set value(value) {
      this.#input.value = this.#value = value;
      this.dispatchEvent(new Event("change", { bubbles: true }));
    }
  },
);

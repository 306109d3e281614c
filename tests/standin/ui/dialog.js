/** DialogV2. Closing one without an answer gives null. */
import { Panel } from "./application.js";
import { el } from "./dom.js";
import { FormDataExtended } from "./forms.js";

export class DialogV2 extends Panel {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], position: { width: 400 } };

  static wait({ rejectClose = false, render, close, ...options }) {
    return new Promise((resolve, reject) => {
      const dialog = new this({ ...options, submit: resolve });
      dialog._onRender = () => render?.(new Event("render"), dialog);
      dialog._onClose = () => {
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(close?.(new Event("close"), dialog) ?? null);
      };
      dialog.render({ force: true });
    });
  }

  static confirm({ yes, no, ...options }) {
    const buttons = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", default: true, callback: () => false, ...no },
    ];
    return this.wait({ ...options, buttons: [...buttons, ...(options.buttons ?? [])] });
  }

  static prompt({ ok, ...options }) {
    const buttons = [{ action: "ok", label: "Confirm", default: true, ...ok }, ...(options.buttons ?? [])];
    return this.wait({ ...options, buttons });
  }

  static input({ ok, ...options }) {
    return this.prompt({
      ...options,
      ok: { callback: (_, { form }) => new FormDataExtended(form).object, ...ok },
    });
  }

  /** Content given as an element is turned into markup, so it loses its listeners. */
  async _renderHTML() {
    const { content = "", buttons } = this.options;
    const controls = buttons.map(({ action, label, default: autofocus = false }) =>
      el("button", { type: "submit", autofocus, dataset: { action } }, game.i18n.localize(label)),
    );
    const body = el("div.dialog-content.standard-form", { innerHTML: content.innerHTML ?? content });
    const onsubmit = (event) => this.#answer(event);
    return [el("form.dialog-form.standard-form", { onsubmit }, body, el("footer.form-footer", {}, controls))];
  }

  async #answer(event) {
    event.preventDefault();
    const { action, callback } = this.options.buttons.find(
      (b) => b.action === event.submitter.dataset.action,
    );
    await this.options.submit?.((await callback?.(event, event.submitter, this)) ?? action, this);
    await this.close();
  }
}

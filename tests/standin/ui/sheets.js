/** The sheets of actors, items, scenes and regions, and the settings window. */
import { V14 } from "../core/target.js";
import { expandObject } from "../core/utils.js";
import { Panel } from "./application.js";
import { button, el, formGroup, saveFooter } from "./dom.js";

const FORM = { tag: "form", window: { contentClasses: ["standard-form"] }, position: { width: 520 } };
const field = (label, name, value, type = "text") => formGroup(label, el("input", { name, type, value }));
const tab = (name, ...groups) => el("section.tab.active.standard-form", { dataset: { tab: name } }, groups);

export class DocumentSheetV2 extends Panel {
  static DEFAULT_OPTIONS = {
    ...FORM,
    id: "{id}",
    classes: ["sheet"],
    form: {
      closeOnSubmit: true,
      handler(_event, _form, data) {
        return this.document.update(expandObject(data.object));
      },
    },
  };

  _initializeApplicationOptions(options) {
    const uniqueId = `${this.constructor.name}-${options.document.uuid.replaceAll(".", "-")}`;
    return { ...super._initializeApplicationOptions(options), uniqueId };
  }

  get document() {
    return this.options.document;
  }
  get title() {
    return this.document.name;
  }
  get isEditable() {
    return this.document.isOwner;
  }
  async _onFirstRender() {
    this.document.apps[this.id] = this;
  }
  _onClose() {
    delete this.document.apps[this.id];
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["actor"],
    position: { left: 70, top: 40, width: 380 },
    form: { submitOnChange: true, closeOnSubmit: false },
    actions: {
      use(_event, target) {
        this.itemAt(target).use();
      },
      edit(_event, target) {
        this.itemAt(target).sheet.render({ force: true });
      },
      rest(_event, target) {
        this.actor.initiateRest({ type: target.value });
      },
    },
  };

  get actor() {
    return this.document;
  }
  get token() {
    return this.document.token;
  }
  itemAt(target) {
    return this.actor.items.get(target.closest("[data-item-id]").dataset.itemId);
  }

  async _renderHTML() {
    const { hp, ac } = this.actor.system.attributes;
    const row = ({ id, name, system: { uses } }) =>
      el(
        "li.item",
        { dataset: { itemId: id } },
        button("use", name),
        uses?.max && el("span.uses", {}, `${uses.value} / ${uses.max}`),
        button("edit", "Edit"),
      );
    const rest = (value) => Object.assign(button("rest", `${value.capitalize()} Rest`), { value });
    return [
      hp && field(`Hit Points (of ${hp.max})`, "system.attributes.hp.value", hp.value, "number"),
      hp && field("Temporary Hit Points", "system.attributes.hp.temp", hp.temp ?? "", "number"),
      ac && el("p.hint", {}, [`AC ${ac.value}`, ...this.actor.statuses].join(", ")),
      el("ol.item-list", {}, this.actor.items.filter((item) => item.system.activities).map(row)),
      el("footer.form-footer", {}, rest("short"), rest("long")),
    ];
  }
}

export class ItemSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["item"], form: { submitOnChange: true, closeOnSubmit: false } };
  get item() {
    return this.document;
  }
  get actor() {
    return this.document.actor;
  }
  async _renderHTML() {
    return [tab("details", field("Name", "name", this.item.name))];
  }
}

export class SceneConfig extends DocumentSheetV2 {
  async _renderHTML() {
    const { name, grid } = this.document;
    const scale = [
      field("Distance", "grid.distance", grid.distance, "number"),
      field("Units", "grid.units", grid.units),
    ];
    return [tab("basics", field("Scene Name", "name", name)), tab("grid", ...scale), saveFooter()];
  }
}

export class RegionConfig extends DocumentSheetV2 {
  async _renderHTML() {
    return [tab(V14 ? "appearance" : "identity", field("Name", "name", this.document.name)), saveFooter()];
  }
}

function settingInput({ id: name, namespace, key, type, choices }) {
  const value = game.settings.get(namespace, key);
  if (type === Boolean) return el("input", { name, type: "checkbox", checked: value });
  if (!choices) return el("input", { name, type: type === Number ? "number" : "text", value });
  return el(
    "select",
    { name },
    Object.entries(choices).map(([choice, label]) =>
      el("option", { value: choice, selected: choice === String(value) }, game.i18n.localize(label)),
    ),
  );
}

export class SettingsConfig extends Panel {
  static DEFAULT_OPTIONS = {
    ...FORM,
    id: "settings-config",
    window: { ...FORM.window, title: "Game Settings" },
    position: { width: 640 },
    actions: {
      openSubmenu: (_event, target) => new (game.settings.menus.get(target.dataset.key).type)().render(true),
    },
    form: {
      closeOnSubmit: true,
      async handler(_event, _form, { object }) {
        for (const [id, value] of Object.entries(object)) {
          const { namespace, key } = game.settings.settings.get(id);
          if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
        }
      },
    },
  };

  async _renderHTML() {
    const { localize } = game.i18n;
    const group = ({ name = "", hint }, input) => {
      const element = formGroup(localize(name), input);
      if (hint) element.append(el("p.hint", {}, localize(hint)));
      return element;
    };
    const menus = [...game.settings.menus.values()].filter((menu) => game.user.isGM || !menu.restricted);
    const opener = ({ key, label }) =>
      el(
        "button",
        { type: "button", ariaLabel: localize(label), dataset: { action: "openSubmenu", key } },
        localize(label),
      );
    const shown = [...game.settings.settings.values()].filter(
      (s) => s.config && (game.user.isGM || s.scope !== "world"),
    );
    return [
      ...menus.map((m) => group(m, opener(m))),
      ...shown.map((s) => group(s, settingInput(s))),
      saveFooter(),
    ];
  }
}

/** What Tidy 5e Sheets does to an actor's window. It is an ActorSheetV2, with a header that it redraws. */
import { Hooks } from "../core/hooks.js";
import { el } from "../ui/dom.js";
import { ActorSheetV2 } from "../ui/sheets.js";

/** The labels of the menu's controls that the GM has moved into the header. */
const pinned = game.modules.get("tidy5e-sheet").pinned ?? [];

class Tidy5eCharacterSheetQuadrone extends ActorSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["tidy5e-sheet", "quadrone"] };

  /** Each field saves itself alone, and not with the whole form. */
  _onChangeForm(_config, { target }) {
    this.document.update({ [target.name]: Number(target.value) });
  }

  async _onRender() {
    for (const old of this.element.querySelectorAll("[data-tidy-header-control]")) old.remove();
    const controls = [];
    Hooks.callAll("getHeaderControlsActorSheetV2", this, controls);
    for (const { action, icon, label, onClick } of controls.filter((it) => pinned.includes(it.label))) {
      this.window.controlsDropdown.querySelector(`[data-action=${action}]`)?.parentElement.remove();
      const looks = { className: `header-control icon ${icon}`, ariaLabel: game.i18n.localize(label) };
      const dataset = { action, tidyHeaderControl: "" };
      this.window.close.before(el("button", { type: "button", ...looks, dataset, onclick: onClick }));
    }
  }
}

Object.defineProperty(Actor.prototype, "sheet", {
  get() {
    return (this._sheet ??= new Tidy5eCharacterSheetQuadrone({ document: this }));
  },
});

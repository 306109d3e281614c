/** What the three creature forms share: the rules' preview, dropped items, saving, sharing and unbinding. */

import { characterOf, ledger, notify, ownActorFor, preview, reasonOf } from "../../client/index.mjs";
import { say, status, text } from "../../client/index.mjs";
import { isUsable } from "../../dnd5e/item-choices.mjs";
import { keyOf, ownDrafts } from "../../foundry/own-drafts.mjs";
import { ENUMS } from "../../generated/vocabulary.mjs";
import { button, h, onePress } from "../dom.mjs";
import { standing } from "../drafts.mjs";
import { controlIn, controlsFor, field, fieldset, optionsOf, orNone } from "../fields.mjs";
import { pointAt, showProblem } from "../fields.mjs";
import { Screen, submitButton, windowId } from "../screen.mjs";
import { send } from "../send.mjs";
import { itemFinder } from "./item-finder.mjs";
import { duplicateDesign, exportDesign } from "./open.mjs";

/** @import { Child } from "../dom.mjs" */

const PREVIEW_DELAY_MS = 250;

/**
 * Saves a GM's design, and sends a player's to the GM.
 * @param {Wire.Design} design
 */
export async function propose(design) {
  const outcome = await send({ type: "propose", design, keep: true });
  if (outcome === "sent" && !game.user.isGM) notify("info", { key: "UI.Form.proposed" });
  return outcome;
}

/** @template {Wire.Design} Design */
export class DesignForm extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["wildbond-design"],
    position: { width: 760, top: 40 },
    window: { resizable: true },
  };

  /**
   * The server's preview of the design, or null while there is none.
   * @type {Wire.Preview | null}
   */
  previewed = null;

  /**
   * The preview's problems, each with the field that it is about. One with no `name` is about the whole.
   * @type {{subject: unknown, name: string, words: string}[]}
   */
  #problems = [];

  #whyNoPreview = "";

  #edits = 0;

  #wasLive = false;

  #unbinding = false;

  #askPreviewSoon = foundry.utils.debounce(() => this.rendered && this.#askPreview(), PREVIEW_DELAY_MS);

  #search = { words: "" };

  /**
   * @param {Design} design
   * @param {string[]} notes
   */
  constructor(design, notes) {
    super({ id: windowId("form", keyOf(design)) });
    this.design = structuredClone(design);
    this.notes = notes;
  }

  /**
   * The form's own fields.
   * @returns {Child[]}
   */
  fields() {
    return [];
  }

  /**
   * The design without what the form hides. That stays in `design`, for a user who changes their mind.
   * @returns {Design}
   */
  shownDesign() {
    return this.design;
  }

  /** Whether enough is filled in to ask the server about it. */
  get complete() {
    return true;
  }

  /** @override */
  edited() {
    // A preview that is on its way names fields by their places in lists, which may have changed.
    this.#edits++;
    super.edited();
    this.#askPreviewSoon();
  }

  /**
   * A handler for a button that changes the design.
   * @param {() => unknown} change
   */
  editing(change) {
    return () => {
      change();
      this.edited();
    };
  }

  /**
   * Makes a dnd5e item part of the design.
   * @param {Item} _item
   */
  async takeItem(_item) {}

  /** @param {string} _uuid  Of an actor that was dropped on the form. */
  takeActor(_uuid) {}

  /** @param {string} uuid */
  async #takeItemAt(uuid) {
    const item = /** @type {Item | null} */ (await fromUuid(uuid));
    if (!item) notify("warn", { key: "UI.Finder.gone" });
    else if (!isUsable(item)) notify("warn", { key: "UI.Finder.unusable", args: { name: item.name } });
    else {
      await this.takeItem(item);
      this.edited();
      await this.render();
      [...this.element.querySelectorAll(".wildbond-entry")].at(-1)?.scrollIntoView({ block: "nearest" });
    }
  }

  finder() {
    const character = ownActorFor(characterOf(this.design));
    return itemFinder(this.#search, character ? [character] : [], (uuid) => this.#takeItemAt(uuid));
  }

  /** @override */
  async _onFirstRender() {
    await super._onFirstRender();
    this.element.addEventListener("dragover", (event) => event.preventDefault());
    this.element.addEventListener("drop", (event) => {
      const { type, uuid } = /** @type {{type?: string, uuid?: string}} */ (
        foundry.applications.ux.TextEditor.implementation.getDragEventData(event)
      );
      if (!uuid) return;
      event.preventDefault();
      if (type === "Item") void this.#takeItemAt(uuid);
      else if (type === "Actor") this.takeActor(uuid);
    });
  }

  /**
   * A label names Foundry's file picker, and not the text box that it draws inside itself.
   * @override
   */
  async _onRender() {
    this.element.querySelector("file-picker input")?.setAttribute("aria-label", say("UI.Form.imagePath"));
  }

  sideField() {
    const sides = orNone("UI.Form.sideOfToken", optionsOf("UI.Side", ENUMS.Side));
    return field("UI.Form.side", controlsFor(/** @type {Wire.Design} */ (this.design)).choice("side", sides));
  }

  async #askPreview() {
    if (!this.complete) return null;
    const edits = this.#edits;
    const outcome = await preview(this.shownDesign()).catch(reasonOf);
    const previewed = typeof outcome === "string" ? null : outcome;
    if (edits === this.#edits) {
      this.previewed = previewed;
      this.#problems = previewed?.problems.map((line) => this.#located(line)) ?? [];
      this.#whyNoPreview = typeof outcome === "string" ? outcome : "";
      await this.render();
    }
    return previewed;
  }

  /** @param {Wire.Line} problem  Its `field` is a path such as `costs.1.item`. */
  #located(problem) {
    const path = String(problem.args.field ?? "").split(".");
    const name = path.pop() ?? "";
    const subject = path.reduce((part, step) => part?.[step], /** @type {any} */ (this.design));
    return { subject, name, words: text(problem) };
  }

  #fieldsWithProblems() {
    const fields = h("div.wildbond-fields", {}, this.fields());
    for (const { subject, name, words } of this.#problems.filter(({ name }) => name)) {
      const control = controlIn(fields, subject, name);
      if (control) showProblem(control, words);
      else fields.append(h("p.wildbond-problem", { tabindex: -1 }, words));
    }
    return fields;
  }

  /** @override */
  body() {
    if (status().live !== this.#wasLive) this.#askPreviewSoon();
    this.#wasLive = status().live;
    const lines = this.previewed?.lines.map((line) => h("li", {}, text(line))) ?? [];
    const missing = status().live ? this.#whyNoPreview || say("UI.Form.fillIn") : say("UI.Form.offline");
    const summary =
      status().live && lines.length > 0 ? h("ul.wildbond-lines", {}, lines) : h("p.hint", {}, missing);
    const draft = ownDrafts().get(keyOf(this.design));
    return [
      draft && standing(draft, () => this.close()),
      this.notes.length > 0 &&
        h(
          "div.wildbond-standing",
          {},
          this.notes.map((note) => h("p", {}, note)),
        ),
      this.#fieldsWithProblems(),
      h("div.wildbond-preview", {}, fieldset("UI.Form.preview", summary)),
    ];
  }

  /** @override */
  footer() {
    const problems = this.#problems.flatMap(({ name, words }) =>
      name ? [] : h("p.wildbond-problem", {}, words),
    );
    const save = submitButton(say(game.user.isGM ? "UI.Form.save" : "UI.Form.propose"));
    const isSaved = keyOf(this.design) in ledger().entries;
    const share = (/** @type {typeof exportDesign} */ how) =>
      onePress(() => this.element.querySelector("form")?.reportValidity() && how(this.shownDesign()));
    return [
      h("div.wildbond-problems", { role: "alert", tabindex: -1 }, problems),
      isSaved && game.user.isGM && this.#unbindButton(),
      isSaved && button(say("UI.Form.duplicate"), share(duplicateDesign)),
      isSaved && button(say("UI.Form.export"), share(exportDesign)),
      save,
    ];
  }

  #unbindButton() {
    const press = async () => {
      if (this.#unbinding && (await send({ type: "unbind", design: keyOf(this.design) }))) this.close();
      this.#unbinding = !this.#unbinding;
      this.render();
    };
    return button(say(this.#unbinding ? "UI.Form.unbindSure" : "UI.Form.unbind"), onePress(press));
  }

  /** @override */
  async confirm() {
    const previewed = await this.#askPreview();
    if (previewed?.problems.length) {
      pointAt(this.element?.querySelector("[aria-invalid], .wildbond-problem[tabindex], .wildbond-problems"));
      return;
    }
    if (await propose(this.shownDesign())) await this.close();
  }
}

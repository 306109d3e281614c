/** Leads a GM from a fresh install to a first companion. */

/** @import {Child} from "./dom.mjs" */
import { MODULE_ID, actorAt, concentrationIsOff, entriesOf, ledger, pair } from "../client/index.mjs";
import { designs, reconnect, say, status } from "../client/index.mjs";
import { hasRuntime, moveRules, placeIsGuessed, rulesPlace } from "../client/rules-place.mjs";
import { button, fold, h, icon, problem } from "./dom.mjs";
import { actorOptions, controlsFor, field, fieldset } from "./fields.mjs";
import { bindWild, openGallery } from "./forms/open.mjs";
import { canCarryOn, linkCure, linkLight, moveToBrowser } from "./link-status.mjs";
import { Screen, submitButton } from "./screen.mjs";
import { bugReport } from "./setup-place.mjs";

/** A pairing link, also when it is copied with the rest of its line in the terminal. */
const PAIRING_LINK = /(wss?:\/\/[^\s#]+)#([\w-]+)/i;

function isPaired() {
  return game.settings.get(MODULE_ID, "code") !== "";
}

function howToStart() {
  const command = h("code", {}, say("UI.Setup.command"));
  return fieldset("UI.Setup.start", h("p", {}, say("UI.Setup.startHow")), command);
}

export class Setup extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wildbond-setup",
    window: { title: "WILDBOND.UI.Setup.title" },
    // High up, so that what is folded away has room to open.
    position: { top: 100 },
  };

  #typed = { link: "", beast: "" };

  #unreadable = false;

  /** @override */
  body() {
    const inBrowser = rulesPlace() === "browser";
    return [
      h("div.wildbond-setup", { "data-key": rulesPlace() }, inBrowser ? this.#inBrowser() : this.#onServer()),
      concentrationIsOff() && problem(say("UI.Setup.noConcentration")),
    ];
  }

  #inBrowser() {
    const back = say("Browser.Setup.toServer", { address: game.settings.get(MODULE_ID, "address") });
    return [
      h("div.wildbond-bar", {}, linkLight(), status().cause && button(say("UI.Setup.retry"), reconnect)),
      linkCure() ?? h("p.hint", {}, say("Browser.Setup.here")),
      this.#binding(designs().length > 0 ? "Browser.Setup.bindMore" : "Browser.Setup.bind"),
      fold(
        say("Browser.Setup.useServer"),
        h("p", {}, say("Browser.Setup.why")),
        h("p.hint", {}, say("Browser.Setup.moving")),
        howToStart(),
        this.#pairing(
          isPaired() && button(back, () => moveRules("server")),
          submitButton(say("UI.Setup.connect")),
        ),
      ),
      bugReport(),
    ];
  }

  #onServer() {
    // A new world's GM has yet to pair, which is no failure.
    const failing = status().cause !== null && (isPaired() || hasRuntime());
    const retry = failing && isPaired() && button(say("UI.Setup.retry"), reconnect);
    const pairing = this.#pairing(linkLight(), retry, submitButton(say("UI.Setup.connect")));
    return [
      !hasRuntime() && h("p.hint", {}, say("Browser.Setup.needsServer")),
      h("div", { "data-key": "cure" }, failing && linkCure()),
      h("div", { "data-key": "start" }, howToStart()),
      h("div", { "data-key": "pairing" }, pairing),
      h("div", { "data-key": "binding" }, this.#binding("UI.Setup.bind")),
      hasRuntime() &&
        !canCarryOn() &&
        fold(say("Browser.Setup.useBrowser"), moveToBrowser(say("Browser.Setup.toBrowser"))),
    ];
  }

  /** @param {...Child} controls */
  #pairing(...controls) {
    const link = controlsFor(this.#typed).text("link", {
      placeholder: say("UI.Setup.example"),
      spellcheck: "false",
    });
    const address = game.settings.get(MODULE_ID, "address");
    const hint = isPaired() ? say("UI.Setup.address", { address }) : say("UI.Setup.private");
    return fieldset(
      "UI.Setup.pair",
      field("UI.Setup.link", link, hint),
      this.#unreadable && problem(say("UI.Setup.unreadable")),
      h("div.wildbond-bar", {}, controls),
    );
  }

  /** @param {string} legend */
  #binding(legend) {
    const beasts = actorOptions((actor) => String(actor.type) === "npc");
    const beast = controlsFor(this.#typed).choice("beast", beasts);
    beast.removeAttribute("required");
    const bind = () => {
      const actor = actorAt(this.#typed.beast);
      if (actor) bindWild(actor);
    };
    const bound = entriesOf("wild-design").flatMap(({ companion }) => actorAt(companion)?.name ?? []);
    return fieldset(
      legend,
      button(say("UI.Gallery.open"), () => openGallery()),
      beasts.length > 0 ? field("UI.Setup.beast", beast) : h("p", {}, say("UI.Setup.noBeasts")),
      button(say("UI.Setup.openForm"), bind, { disabled: !this.#typed.beast }),
      bound.length > 0 &&
        h("p", { role: "status" }, icon("circle-check"), say("UI.Setup.bound", { names: bound.join(", ") })),
    );
  }

  /** @override */
  async confirm() {
    const [, address, code] = PAIRING_LINK.exec(this.#typed.link) ?? [];
    this.#unreadable = !code;
    if (code) {
      // The code leaves the screen at once: games are streamed.
      this.#typed.link = "";
      /** @type {HTMLInputElement} */ (this.element.querySelector("[name=link]")).value = "";
      await pair(address, code);
      await moveRules("server");
    }
    this.render();
  }
}

export function welcomeNewGm() {
  const unused = Object.keys(ledger().entries).length === 0;
  if (game.user.isGM && unused && (placeIsGuessed() || !isPaired())) new Setup().show();
}

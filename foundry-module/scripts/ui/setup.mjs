/** Leads a GM from a fresh install to a first companion. */

import { MODULE_ID, actorAt, concentrationIsOff, entriesOf, ledger, pair } from "../client/index.mjs";
import { reconnect, say, status } from "../client/index.mjs";
import { button, h, icon, problem } from "./dom.mjs";
import { actorOptions, controlsFor, field, fieldset } from "./fields.mjs";
import { bindWild } from "./forms/open.mjs";
import { linkCure, linkLight } from "./link-status.mjs";
import { Screen, submitButton } from "./screen.mjs";

/** A pairing link, also when it is copied with the rest of its line in the terminal. */
const PAIRING_LINK = /(wss?:\/\/[^\s#]+)#([\w-]+)/i;

export class Setup extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = { id: "wildbond-setup", window: { title: "WILDBOND.UI.Setup.title" } };

  #typed = { link: "", beast: "" };

  #unreadable = false;

  /** @override */
  body() {
    return [
      fieldset(
        "UI.Setup.start",
        h("p", {}, say("UI.Setup.startHow")),
        h("code", {}, say("UI.Setup.command")),
      ),
      this.#pairing(),
      this.#binding(),
      concentrationIsOff() && problem(say("UI.Setup.noConcentration")),
    ];
  }

  #pairing() {
    const link = controlsFor(this.#typed).text("link", {
      placeholder: say("UI.Setup.example"),
      spellcheck: "false",
    });
    const paired = game.settings.get(MODULE_ID, "code") !== "";
    const address = paired
      ? say("UI.Setup.address", { address: game.settings.get(MODULE_ID, "address") })
      : "";
    const failing = paired && status().cause !== null;
    return fieldset(
      "UI.Setup.pair",
      field("UI.Setup.link", link, address || say("UI.Setup.private")),
      this.#unreadable && problem(say("UI.Setup.unreadable")),
      h(
        "div.wildbond-bar",
        {},
        linkLight(),
        failing && button(say("UI.Setup.retry"), reconnect),
        submitButton(say("UI.Setup.connect")),
      ),
      failing && linkCure(),
    );
  }

  #binding() {
    const beasts = actorOptions((actor) => String(actor.type) === "npc");
    const beast = controlsFor(this.#typed).choice("beast", beasts);
    beast.removeAttribute("required");
    const bind = () => {
      const actor = actorAt(this.#typed.beast);
      if (actor) bindWild(actor);
    };
    const bound = entriesOf("wild-design").flatMap(({ companion }) => actorAt(companion)?.name ?? []);
    return fieldset(
      "UI.Setup.bind",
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
    }
    this.render();
  }
}

export function welcomeNewGm() {
  const unused = Object.keys(ledger().entries).length === 0;
  if (game.user.isGM && unused && !game.settings.get(MODULE_ID, "code")) new Setup().show();
}

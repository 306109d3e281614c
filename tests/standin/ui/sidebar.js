/** The combat tracker, the chat log, the scene controls and notifications. */
import { Hooks } from "../core/hooks.js";
import { Strict } from "../core/strict.js";
import { damageMenu } from "../dnd5e/damage-tray.js";
import { Panel } from "./application.js";
import { button, el, iconButton } from "./dom.js";
import { hasArt } from "./map.js";

const docked = (id, ...classes) => ({ id, tag: "section", classes, window: { frame: false } });
const TURN_ACTIONS = ["startCombat", "previousRound", "previousTurn", "endCombat", "nextTurn", "nextRound"];

export class CombatTracker extends Panel {
  static DEFAULT_OPTIONS = docked("combat", "sidebar-tab", "combat-sidebar");
  popout = undefined;
  isPopout = false;

  get viewed() {
    return game.combats.viewed;
  }

  async _onFirstRender() {
    this.element.addEventListener("focusin", ({ target }) => target.matches("input") && target.select());
  }

  _onClickAction(_event, target) {
    const { action } = target.dataset;
    const combatant = this.viewed?.combatants.get(target.closest("[data-combatant-id]")?.dataset.combatantId);
    if (TURN_ACTIONS.includes(action)) this.viewed[action]();
    else if (action === "toggleDefeated") combatant.update({ defeated: !combatant.defeated });
    else if (action === "activateCombatant") combatant.token?.object?.control();
  }

  #row(combatant) {
    const src = combatant.token?.texture.src;
    const skull =
      game.user.isGM && iconButton("toggleDefeated", "skull", "Mark Defeated", ["combatant-control", "icon"]);
    const row = el(
      "li.combatant",
      { dataset: { combatantId: combatant.id, action: "activateCombatant" } },
      hasArt(src) ? el("img.token-image", { src, alt: "" }) : el("span.token-image", {}, combatant.name[0]),
      el(
        "div.token-name",
        {},
        el("strong.name", {}, combatant.name),
        el("div.combatant-controls", {}, skull),
      ),
      el("div.token-initiative", {}, String(combatant.initiative ?? "")),
    );
    row.classList.toggle("active", combatant === this.viewed.combatant);
    row.classList.toggle("defeated", combatant.isDefeated);
    return row;
  }

  #controls(combat) {
    if (!game.user.isGM) return combat.combatant?.isOwner && button("nextTurn", "End Turn");
    if (!combat.started) return button("startCombat", "Begin Combat");
    return [
      iconButton("previousRound", "backward-step", "Previous Round"),
      iconButton("previousTurn", "arrow-left", "Previous Turn"),
      button("endCombat", "End Combat"),
      iconButton("nextTurn", "arrow-right", "Next Turn"),
      iconButton("nextRound", "forward-step", "Next Round"),
    ];
  }

  async _renderHTML() {
    const combat = this.viewed;
    const state = combat?.started ? `Round ${combat.round}` : "Not Started";
    return [
      el(
        "header.combat-tracker-header",
        {},
        el("strong.encounter-title", {}, combat ? state : "No Encounter"),
      ),
      el(
        "ol.combat-tracker.plain",
        {},
        combat?.turns.filter((c) => c.visible).map((c) => this.#row(c)),
      ),
      el("nav.combat-controls", {}, combat && this.#controls(combat)),
    ];
  }
}

export class ChatLog extends Panel {
  static DEFAULT_OPTIONS = docked("chat", "sidebar-tab", "chat-sidebar");
  popout = undefined;
  #log = el("ol.chat-log.plain.themed.theme-light", { oncontextmenu: (event) => this.#openMenu(event) });
  #scroll = el("div.chat-scroll", { onscroll: () => this.#onScroll() }, this.#log);
  #isAtBottom = true;
  #queue = Promise.resolve();

  async _renderHTML() {
    return [this.#scroll];
  }
  async _onRender() {
    await Promise.all(game.messages.map((message) => this.updateMessage(message)));
  }
  get isAtBottom() {
    return this.#isAtBottom;
  }
  scrollBottom() {
    this.#scroll.scrollTop = this.#scroll.scrollHeight;
  }

  #openMenu(event) {
    event.preventDefault();
    document.getElementById("context-menu")?.remove();
    const html = event.target.closest("[data-message-id]");
    const entries = html && damageMenu(game.messages.get(html.dataset.messageId));
    const onclick = ({ currentTarget }) => currentTarget.remove();
    html?.append(el("menu", { id: "context-menu", onclick }, el("li.context-item", {}, "Pop Out"), entries));
  }

  #onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroll;
    this.#isAtBottom = scrollTop >= 0.99 * (scrollHeight - clientHeight);
  }

  #post(message, html) {
    this.#log.append(html);
    if (this.#isAtBottom || message.author?.id === game.user.id) this.scrollBottom();
  }

  /** Only a new message scrolls the log: one that grows does not. */
  updateMessage(message) {
    const drawn = this.#queue.then(async () => {
      const html = game.messages.has(message.id) && message.visible && (await message.renderHTML());
      const old = this.#log.querySelector(`:scope > [data-message-id="${message.id}"]`);
      if (!html) old?.remove();
      else if (old) old.replaceWith(html);
      else this.#post(message, html);
    });
    this.#queue = Promise.allSettled([drawn]);
    return drawn.then(() => undefined);
  }
}

export class SceneControls extends Panel {
  static DEFAULT_OPTIONS = docked("scene-controls");
  controls = null;

  async _renderHTML(_context, { reset }) {
    if (reset || !this.controls) {
      const select = { name: "select", title: "Select Tokens", icon: "fa-solid fa-expand", order: 1 };
      this.controls = { tokens: { name: "tokens", tools: { select } } };
      Hooks.callAll("getSceneControlButtons", this.controls);
    }
    const tools = Object.values(this.controls.tokens.tools).filter((tool) => tool.visible !== false);
    const settings = { name: "settings", title: "Game Settings", icon: "fa-solid fa-gears" };
    settings.onChange = () => game.settings.sheet.render({ force: true });
    return [...tools, settings].map((tool) =>
      el(
        "button.control.ui-control.tool.icon",
        {
          type: "button",
          ariaLabel: game.i18n.localize(tool.title),
          dataset: { tool: tool.name },
          onclick: (event) => tool.onChange?.(event, tool.toggle ? (tool.active = !tool.active) : true),
        },
        el("i", { className: tool.icon, inert: true }),
      ),
    );
  }
}

export class Notifications extends Strict {
  static LIFETIME_MS = 5000;
  /** Every notification so far, for tests. */
  history = [];

  notify(given, type = "info", { localize = false, format, permanent = false, escape = true } = {}) {
    const text = given instanceof Error ? given.message : String(given);
    const message = format ? game.i18n.format(text, format) : localize ? game.i18n.localize(text) : text;
    // Foundry escapes only what `format` fills in; other markup is cleaned and kept.
    const element = el(`li.notification.${type}`, {
      [format && escape ? "textContent" : "innerHTML"]: message,
    });
    const notification = { id: this.history.length + 1, type, message, remove: () => element.remove() };
    this.history.push(notification);
    document.getElementById("notifications").append(element);
    if (!permanent) setTimeout(notification.remove, Notifications.LIFETIME_MS);
    return notification;
  }

  info(message, options) {
    return this.notify(message, "info", options);
  }
  warn(message, options) {
    return this.notify(message, "warning", options);
  }
  error(message, options) {
    return this.notify(message, "error", options);
  }
  success(message, options) {
    return this.notify(message, "success", options);
  }
  remove(notification) {
    this.history[(notification.id ?? notification) - 1]?.remove();
  }
  clear() {
    this.history.forEach((notification) => notification.remove());
  }
}

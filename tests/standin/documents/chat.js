/** Chat messages. Every client holds every one, whispers too, and only hides what is not for it. */
import { Roll } from "../core/dice.js";
import { Document } from "../core/document.js";
import { Hooks } from "../core/hooks.js";
import { fromUuidSync } from "../core/operations.js";
import { DND6, V14 } from "../core/target.js";
import { escapeHTML } from "../core/utils.js";
import { damageTray } from "../dnd5e/damage-tray.js";
import { el, icon } from "../ui/dom.js";

const MODES = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };
const ENRICHED = /(\[\[.*?\]{2,3}|@\w+\[[^\]]+\](?:{[^}]*})?|&Reference\[[^\]]+\])/;

/** Turns inline rolls and links in the text into elements, however they were escaped. */
function enrich(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter(({ data }) => ENRICHED.test(data))) {
    node.replaceWith(
      ...node.data.split(ENRICHED).map((part, index) => {
        if (index % 2 === 0) return part;
        return part.startsWith("[[")
          ? el("a.inline-roll", {}, part.slice(2, -2))
          : el("a.content-link", {}, part);
      }),
    );
  }
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static absent = ["applyMode"];
  static schema = {
    type: "base",
    system: {},
    style: 0,
    author: null,
    timestamp: null,
    flavor: "",
    title: "",
    content: "",
    speaker: { scene: null, actor: null, token: null, alias: "" },
    whisper: [],
    blind: false,
    rolls: [],
    sound: null,
    emote: false,
    _stats: {},
  };

  static migrate(source) {
    source.author ??= game.userId;
    source.timestamp ??= Date.now();
  }

  static coerce(data) {
    if (data.rolls)
      data.rolls = data.rolls.map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    if (data.rolls?.some((json) => !JSON.parse(json).evaluated)) {
      throw new Error("Roll objects added to ChatMessage documents must be evaluated");
    }
    if (data.whisper) data.whisper = data.whisper.map((user) => user._id ?? user);
  }

  static getSpeaker({ scene, actor, token, alias } = {}) {
    const own = actor ? (actor.token ?? actor.getActiveTokens(false, true)[0]) : canvas.tokens.controlled[0];
    const given = token ?? own;
    const speaking = given && "document" in given ? given.document : given;
    const who = speaking?.actor ?? actor ?? game.user.character;
    return {
      scene: (speaking?.parent ?? scene ?? canvas.scene)?.id ?? null,
      token: speaking?.id ?? null,
      actor: who?.id ?? null,
      alias: alias ?? speaking?.name ?? who?.name ?? game.user.name,
    };
  }

  static getSpeakerActor({ scene, token, actor }) {
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor) ?? null;
  }

  static getWhisperRecipients(name) {
    return game.users.filter((user) =>
      ["GM", "DM"].includes(name.toUpperCase()) ? user.isGM : user.name === name,
    );
  }

  static applyRollMode(data, given) {
    const named = given === "roll" ? game.settings.get("core", V14 ? "messageMode" : "rollMode") : given;
    const mode = MODES[named] ?? (V14 ? named : null);
    if (mode === "public") data.whisper = [];
    else if (mode === "self") data.whisper = [game.userId];
    else if (["gm", "blind"].includes(mode) && !data.whisper?.length) {
      data.whisper = this.getWhisperRecipients("GM").map(({ id }) => id);
    }
    return Object.assign(data, { blind: mode === "blind" });
  }

  applyRollMode(mode) {
    this.updateSource(ChatMessage.applyRollMode({ whisper: this.whisper }, mode));
  }
  prepareData() {
    this.rolls = this._source.rolls.map((json) => Roll.fromJSON(json));
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }
  get alias() {
    return this.speaker.alias || (this.author?.name ?? "");
  }
  get speakerActor() {
    return ChatMessage.getSpeakerActor(this.speaker);
  }
  get visible() {
    return this.isRoll || this.isContentVisible;
  }
  getUserLevel(user) {
    return user === this.author ? 3 : 0;
  }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  #linked(key) {
    return fromUuidSync((DND6 ? this.system : this.flags.dnd5e)?.[key]?.uuid) ?? undefined;
  }
  getAssociatedActor() {
    return this.speakerActor ?? undefined;
  }
  getAssociatedItem() {
    return this.#linked("item");
  }
  getAssociatedActivity() {
    return this.#linked("activity");
  }

  async _preCreate(_data, options) {
    const mode = (V14 ? options.messageMode : null) ?? options.rollMode;
    if (mode) this.applyRollMode(mode);
  }

  /** Rolls are drawn only when the content has no markup of its own. */
  async #renderContent() {
    const isPrivate = !this.isContentVisible;
    const content = el("div.message-content", { innerHTML: isPrivate ? "" : this.content });
    if (this.isRoll && !content.childElementCount) {
      content.innerHTML = (await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate })))).join("");
    }
    return content;
  }

  /** dnd5e puts the speaker's portrait in the header, with the recipients or the author under the name. */
  #addPortrait(html) {
    const name = this.isContentVisible ? this.alias : this.author.name;
    const src = (this.isContentVisible && this.speakerActor?.img) || "icons/svg/mystery-man.svg";
    const recipients = html.querySelector(".whisper-to");
    const under = recipients?.textContent ?? (name === this.author?.name ? "" : this.author?.name);
    recipients?.remove();
    html
      .querySelector(".message-sender")
      .replaceChildren(
        el("a.avatar", {}, el("img", { src, alt: name })),
        el("span.name-stacked", {}, el("span.title", {}, name), el("span.subtitle", {}, under)),
      );
  }

  async renderHTML() {
    const names = this.whisper.map((id) => game.users.get(id)?.name).join(", ");
    const flavor = this.isContentVisible
      ? this.flavor
      : `${escapeHTML(this.author.name)} privately rolled some dice`;
    const content = await this.#renderContent();
    const remove = el(
      "a.message-delete",
      { ariaLabel: "Delete", onclick: () => this.delete() },
      icon("trash"),
    );
    const header = el(
      "header.message-header",
      {},
      el("h4.message-sender", {}, this.alias),
      el("span.message-metadata", {}, game.user.isGM && remove),
      names && el("span.whisper-to", {}, `To: ${names}`),
      flavor && el("span.flavor-text", { innerHTML: flavor }),
    );
    const html = el("li.chat-message.message.flexcol", { dataset: { messageId: this.id } }, header, content);
    html.classList.toggle("whisper", this.whisper.length > 0);
    [content, ...header.querySelectorAll(".flavor-text")].forEach(enrich);
    Hooks.callAll("renderChatMessageHTML", this, html, { message: this.toObject() });
    await null;
    this.#addPortrait(html);
    content.append(...damageTray(this));
    Hooks.callAll("dnd5e.renderChatMessage", this, html);
    return html;
  }
}
if (V14) {
  ChatMessage.applyMode = (data, mode = "roll") => ChatMessage.applyRollMode(data, mode);
  ChatMessage.prototype.applyMode = ChatMessage.prototype.applyRollMode;
}

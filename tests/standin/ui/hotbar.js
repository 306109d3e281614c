/** Script macros, and the hotbar that runs them. A test that wants the hotbar calls `ui.hotbar.show()`. */
import { Document } from "../core/document.js";
import { Hooks } from "../core/hooks.js";
import { Strict, unmodelled } from "../core/strict.js";
import { el } from "./dom.js";

export class Macro extends Document {
  static documentName = "Macro";
  static schema = { name: null, type: "chat", author: null, img: null, command: "", _stats: {} };

  static create(data, options) {
    return super.create({ author: game.userId, ...data }, options);
  }

  get isAuthor() {
    return this._source.author === game.userId;
  }

  execute() {
    if (this.type !== "script") unmodelled("a chat macro");
    return new Function(`return (async () => {${this.command}\n})()`)();
  }
}

export class Hotbar extends Strict {
  locked = false;

  show() {
    const slots = [1, 2, 3].map((slot) =>
      el("button", {
        ariaLabel: `Slot ${slot}`,
        style: "width: 40px; height: 40px",
        onclick: () => game.macros.get(game.user.hotbar[slot])?.execute(),
        ondragover: (event) => event.preventDefault(),
        // Foundry calls the hook even when the bar is locked.
        ondrop: ({ dataTransfer }) => {
          Hooks.call("hotbarDrop", this, JSON.parse(dataTransfer.getData("text/plain")), slot);
        },
      }),
    );
    const style = "position: fixed; bottom: 8px; left: 40%; display: flex; gap: 4px";
    document.body.append(el("nav", { style }, ...slots));
  }
}

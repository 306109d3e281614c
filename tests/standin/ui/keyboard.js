/** Keybindings, with the two of Foundry's own that compete with a button for its keys. */
import { strict } from "../core/strict.js";

function pause() {
  game.togglePause();
  return true;
}

/** Whether the focused element keeps the keys from every keybinding. */
function hasFocus() {
  const focused = document.activeElement;
  const claim = { "": true, true: true, false: false }[focused.dataset.keyboardFocus];
  return claim ?? focused.matches("input, select, textarea, form button");
}

export function makeKeybindings() {
  const actions = new Map([
    ["core.pause", { editable: [{ key: "Space" }], restricted: true, onDown: pause }],
    ["core.cycleView", { editable: [{ key: "Tab" }], onDown: () => true }],
  ]);
  addEventListener("keydown", (event) => {
    if (hasFocus()) return;
    const held = ["Alt", "Control", "Shift"].filter((modifier) => event.getModifierState(modifier)).join();
    const pressed = ({ key, modifiers = [] }) => key === event.code && modifiers.toSorted().join() === held;
    const consumed = [...actions.values()]
      .filter(({ editable = [], restricted }) => editable.some(pressed) && (game.user.isGM || !restricted))
      .some(({ onDown }) => onDown?.({ event, key: event.code }));
    if (consumed) event.preventDefault();
  });
  return strict("game.keybindings", {
    actions,
    register(namespace, action, data) {
      if (game.user) throw new Error("You cannot register a Keybinding after the init hook");
      actions.set(`${namespace}.${action}`, data);
    },
  });
}

/** The GM's button on a token's HUD, which marks it as a creature or as none (T2). */

import { logError } from "../core/module.mjs";
import { flagOf, flagPath, write } from "../foundry/documents.mjs";
import { say } from "../foundry/text.mjs";
import { iconButton } from "./dom.mjs";

/** Each press goes on to the next. */
const MARKS = [
  { value: null, word: "unmarked", icon: "cube" },
  { value: false, word: "none", icon: "ban" },
  { value: true, word: "creature", icon: "heart" },
];

/**
 * @param {TokenDocument} token
 * @returns {HTMLElement}
 */
function markButton(token) {
  const at = Math.max(
    0,
    MARKS.findIndex(({ value }) => value === flagOf(token, "creature")),
  );
  const press = async () => {
    await write(token, { [flagPath("creature")]: MARKS[(at + 1) % MARKS.length].value }).catch(logError);
    shown.replaceWith(markButton(token));
  };
  const { icon, word } = MARKS[at];
  const shown = iconButton(icon, say(`UI.TokenMark.${word}`), press, "wildbond-mark.control-icon");
  shown.classList.toggle("active", at > 0);
  return shown;
}

export function registerTokenMark() {
  Hooks.on("renderTokenHUD", (hud, html) => {
    html.querySelector(".wildbond-mark")?.remove();
    const token = hud.object?.document;
    if (game.user.isGM && token?.actor) html.querySelector(".col.left")?.append(markButton(token));
  });
}

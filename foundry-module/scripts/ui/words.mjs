/** The screens' own words. */

import { text } from "../text.mjs";

/**
 * The plain text at `WILDBOND.<key>`.
 * @param {string} key
 * @param {Record<string, string | number>} [args]
 */
export function say(key, args = {}) {
  return text({ key, args });
}

/**
 * The sentence that explains a label, where the language file has one.
 * @param {string} key
 */
export function hintFor(key) {
  return game.i18n.has(`WILDBOND.${key}Hint`) ? say(`${key}Hint`) : "";
}

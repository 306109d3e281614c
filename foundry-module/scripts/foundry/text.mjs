/** Turns the server's lines into the user's language. */

import { Refusal } from "../core/module.mjs";
import { nameAt } from "./documents.mjs";

/** An actor's, a token's or an item's, in the world or a compendium. */
const UUID = /^(Actor\.\w+|Scene\.\w+\.Token\.\w+|Compendium(\.[\w-]+){4})(\.(Actor|Item)\.\w+)*$/;
/** `{amount|point|points}` is the first word where `amount` is 1, and otherwise the second. */
const PLURAL = /\{(\w+)\|([^|}]*)\|([^|}]*)\}/g;

/**
 * A line as plain text. It holds names that users typed, so escape it before it goes into HTML.
 * @param {Pick<Wire.Line, "key"> & Partial<Wire.Line>} line
 * @returns {string}
 */
export function text({ key, args = {}, terms = {} }) {
  const template = game.i18n
    .localize(`WILDBOND.${key}`)
    .replace(PLURAL, (_whole, name, one, many) => (args[name] === 1 ? one : many));
  return template.replace(/\{(\w+)\}/g, (placeholder, name, at) => {
    if (!Object.hasOwn(terms, name)) return Object.hasOwn(args, name) ? String(args[name]) : placeholder;
    if (UUID.test(terms[name])) return nameAt(terms[name]) || say("UI.Form.missing");
    const term = `WILDBOND.Term.${terms[name]}`;
    if (!game.i18n.has(term)) return terms[name];
    const words = game.i18n.localize(term);
    const startsSentence = template.includes(" ") && /(^|[.?!] )$/.test(template.slice(0, at));
    return startsSentence ? words.charAt(0).toUpperCase() + words.slice(1) : words;
  });
}

/**
 * The lines that a GM, or a player, is meant to read.
 * @param {Wire.Line[]} lines
 * @param {boolean} gm
 */
export function linesFor(lines, gm) {
  return lines.filter((line) => line.audience !== (gm ? "players" : "gm"));
}

/**
 * Escapes HTML, and breaks up inline rolls and links with an invisible word joiner. An entity would not
 * stop those, as Foundry's enricher reads text nodes.
 * @param {string} plain
 */
export function escapeHtml(plain) {
  return foundry.utils.escapeHTML(plain.replace(/\[(?=\[)|[@&](?=\w+\[)/g, "$&\u2060"));
}

/** @param {string} plain */
export function paragraph(plain) {
  return plain && `<p>${escapeHtml(plain).replaceAll("\n", "<br>")}</p>`;
}

/**
 * Shows a notification.
 * @param {"info" | "warn" | "error"} level
 * @param {Parameters<typeof text>[0]} line
 */
export function notify(level, line) {
  return ui.notifications[level](escapeHtml(text(line)));
}

/**
 * A `Refusal` in words. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (!(error instanceof Refusal)) throw error;
  return game.i18n.localize(error.key);
}

/** @param {unknown} error */
export function warnOf(error) {
  ui.notifications.warn(escapeHtml(reasonOf(error)));
}

/** @type {Set<string>} */
const warned = new Set();

/**
 * Warns a GM, once in a session for each wording.
 * @param {string} key
 * @param {Record<string, string | number>} [args]
 */
export function warnGmOnce(key, args = {}) {
  const said = JSON.stringify([key, args]);
  if (!game.user.isGM || warned.has(said)) return;
  warned.add(said);
  notify("warn", { key, args });
}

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

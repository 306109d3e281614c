/** Translations, which load after `init`. */
import { strict } from "./strict.js";
import { expandObject, getProperty, mergeObject } from "./utils.js";

const translations = {};

export const addTranslations = (file) => mergeObject(translations, expandObject(file));

export const i18n = strict("game.i18n", {
  lang: "en",
  translations,
  has: (key) => typeof getProperty(translations, key) === "string",
  localize(key, data) {
    if (data && game.release.generation >= 14) return i18n.format(key, data);
    return i18n.has(key) ? getProperty(translations, key) : key;
  },
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),
  getListFormatter: ({ style = "long", type = "conjunction" } = {}) =>
    new Intl.ListFormat("en", { style, type }),
});

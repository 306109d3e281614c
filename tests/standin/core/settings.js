/** `game.settings`: client values live in localStorage, world and user values in Setting documents. */
import { Collection } from "./collection.js";
import { Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { strict } from "./strict.js";
import { deepClone } from "./utils.js";

export const storedSettings = new Collection();
const registered = new Map();
const menus = new Map();

function configOf(namespace, key) {
  const config = registered.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

const cast = ({ type }, value) => ([String, Number, Boolean].includes(type) ? type(value) : value);
const userOf = (config) => (config.scope === "user" ? game.userId : null);
const documentOf = (config) => storedSettings.find((s) => s.key === config.id && s.user === userOf(config));

export class Setting extends Document {
  static documentName = "Setting";
  static schema = { key: "", value: "null", user: null, _stats: {} };

  get value() {
    return JSON.parse(this._source.value);
  }
  _onCreate(_data, options, userId) {
    this._onUpdate(null, options, userId);
  }

  _onUpdate(_changed, options, userId) {
    const config = registered.get(this.key);
    if (config && this.user === userOf(config)) config.onChange?.(cast(config, this.value), options, userId);
  }
}

export const settings = strict("game.settings", {
  settings: registered,
  menus,
  get sheet() {
    return new foundry.applications.settings.SettingsConfig();
  },

  register(namespace, key, data) {
    const id = `${namespace}.${key}`;
    registered.set(id, { scope: "client", default: null, ...data, namespace, key, id });
  },

  registerMenu(namespace, key, data) {
    if (!(data.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      throw new Error("You must provide a menu type that is a FormApplication or ApplicationV2 subclass");
    }
    menus.set(`${namespace}.${key}`, { ...data, namespace, key: `${namespace}.${key}` });
  },

  get(namespace, key) {
    const config = configOf(namespace, key);
    const json =
      config.scope === "client" ? localStorage.getItem(config.id) : documentOf(config)?._source.value;
    return json ? cast(config, JSON.parse(json)) : deepClone(config.default);
  },

  async set(namespace, key, given) {
    const config = configOf(namespace, key);
    const value = JSON.stringify(given === undefined ? config.default : given);
    if (config.scope !== "client") {
      if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
      const data = { key: config.id, value, user: userOf(config) };
      await (documentOf(config)?.update({ value }) ?? Setting.create(data));
    } else if (localStorage.getItem(config.id) !== value) {
      localStorage.setItem(config.id, value);
      config.onChange?.(settings.get(namespace, key), {});
      Hooks.callAll("clientSettingChanged", config.id, settings.get(namespace, key), {});
    }
    return settings.get(namespace, key);
  },
});

/** Builds `game` from the world that the hub sent. */
import { Collection } from "./core/collection.js";
import { makePacks } from "./core/compendium.js";
import { Hooks } from "./core/hooks.js";
import { i18n } from "./core/i18n.js";
import { listen, request, send } from "./core/link.js";
import { documentClasses, worldCollections } from "./core/operations.js";
import { settings, storedSettings } from "./core/settings.js";
import { strict } from "./core/strict.js";
import { V14, versions } from "./core/target.js";
import { SYSTEM_SETTINGS } from "./dnd5e/config.js";
import { Combats } from "./documents/combat.js";
import { Scenes } from "./documents/scene.js";
import { Users } from "./documents/user.js";
import { makeKeybindings } from "./ui/keyboard.js";

function makeSocket(manifest) {
  let listeners = [];
  listen("socket", ({ name, data, userId }) => {
    for (const entry of listeners) if (entry.name === name) entry.listener(data, userId);
  });
  return strict("game.socket", {
    connected: true,
    get disconnected() {
      return !this.connected;
    },
    on: (name, listener) => listeners.push({ name, listener }),
    off: (name, listener) =>
      (listeners = listeners.filter((e) => e.name !== name || e.listener !== listener)),
    // Foundry's server relays a module's messages only when its manifest asks for a socket.
    emit(name, data, { recipients } = {}) {
      if (manifest.socket && name === `module.${manifest.id}`) send("socket", { name, data, recipients });
    },
  });
}

function registerBuiltInSettings() {
  const world = { gridDiagonals: 0, combatTrackerConfig: { skipDefeated: false }, time: 0 };
  for (const [namespace, values] of Object.entries({ core: world, dnd5e: SYSTEM_SETTINGS })) {
    for (const [key, value] of Object.entries(values))
      settings.register(namespace, key, { scope: "world", default: value });
  }
  settings.register("core", V14 ? "messageMode" : "rollMode", { default: V14 ? "public" : "publicroll" });
  settings.register("core", "noCanvas", { default: false });
  settings.settings.get("core.time").onChange = (time, { delta, ...options }, userId) => {
    Hooks.callAll("updateWorldTime", time, delta, options, userId);
  };
}

const time = strict("game.time", {
  get worldTime() {
    return settings.get("core", "time");
  },
  async advance(delta) {
    const value = JSON.stringify(this.worldTime + delta);
    await storedSettings.find(({ key }) => key === "core.time").update({ value }, { delta });
    return this.worldTime;
  },
});

/** Tests read the latest `text`. */
const clipboard = strict("game.clipboard", {
  text: null,
  async copyPlainText(text) {
    this.text = text;
  },
});

listen("pause", ({ paused, userId }) => {
  game.paused = paused;
  document.body.classList.toggle("paused", paused);
  Hooks.callAll("pauseGame", paused, { broadcast: true, userId });
});

/** As in Foundry, settings can be read during `init`, but users and other documents come only after it. */
export function makeGame(data, manifest, userId) {
  const [generation, build] = versions.core.split(".").map(Number);
  const modules = [{ ...manifest, active: true }, ...data.modules].filter(({ id }) => id);
  for (const source of data.documents.Setting)
    storedSettings.set(source._id, new documentClasses.Setting(source));
  worldCollections.set("Setting", storedSettings);
  registerBuiltInSettings();
  return strict(
    "game",
    {
      data,
      userId,
      settings,
      i18n,
      time,
      clipboard,
      ready: false,
      paused: data.paused,
      version: versions.core,
      collections: worldCollections,
      release: strict("game.release", { generation, build, version: versions.core }),
      system: strict("game.system", { id: "dnd5e", version: versions.system }),
      world: strict("game.world", data.world),
      modules: new Collection(modules.map((module) => [module.id, module])),
      packs: makePacks(data.packed),
      socket: makeSocket(manifest),
      keybindings: makeKeybindings(),
      get canvas() {
        return canvas;
      },
      get user() {
        return this.users?.get(userId) ?? null;
      },
      get combat() {
        return this.combats.viewed;
      },
      togglePause(paused = !this.paused) {
        return request("pause", { paused });
      },
    },
    ["users", "actors", "items", "scenes", "combats", "messages", "folders", "macros", "dice3d"],
  );
}

export function loadDocuments({ documents, activity }) {
  const collections = {
    User: ["users", new Users()],
    Folder: ["folders", new Collection()],
    Actor: ["actors", new Collection()],
    Item: ["items", new Collection()],
    Macro: ["macros", new Collection()],
    Scene: ["scenes", new Scenes()],
    Combat: ["combats", new Combats()],
    ChatMessage: ["messages", new Collection()],
  };
  for (const [name, [field, collection]] of Object.entries(collections)) {
    worldCollections.set(name, (game[field] = collection));
    for (const source of documents[name])
      collection.set(source._id, new documentClasses[name](source, { adopt: true }));
  }
  for (const [id, state] of Object.entries(activity)) Object.assign(game.users.get(id), state);
}

/** The names that Foundry and dnd5e put on the page. */
import "./core/primitives.js";
import { ForcedDeletion, ForcedReplacement } from "./core/changes.js";
import { Collection } from "./core/collection.js";
import { loadPacked } from "./core/compendium.js";
import { CONST } from "./core/constants.js";
import { Roll } from "./core/dice.js";
import { Document } from "./core/document.js";
import { gridClasses } from "./core/grid.js";
import { Hooks } from "./core/hooks.js";
import { documentClasses, fromUuidSync } from "./core/operations.js";
import { Setting } from "./core/settings.js";
import { strict } from "./core/strict.js";
import { DND6, V14, versions } from "./core/target.js";
import * as utils from "./core/utils.js";
import { Activity, targetDescriptors } from "./dnd5e/activity.js";
import { Actor } from "./dnd5e/actor.js";
import { convertLength, DND5E, statusEffects } from "./dnd5e/config.js";
import { simplify } from "./dnd5e/derive.js";
import { ActiveEffect } from "./dnd5e/effect.js";
import { Item } from "./dnd5e/item.js";
import { TokenPlacement } from "./dnd5e/placement.js";
import { aggregateDamageRolls, BasicRoll, D20Roll, DamageRoll } from "./dnd5e/rolls.js";
import { ChatMessage } from "./documents/chat.js";
import { Combat, Combatant } from "./documents/combat.js";
import { Folder } from "./documents/folder.js";
import {
  AmbientLightDocument,
  Level,
  RegionBehavior,
  RegionDocument,
  Scene,
  WallDocument,
} from "./documents/scene.js";
import { TokenDocument } from "./documents/token.js";
import { User } from "./documents/user.js";
import { ApplicationV2, instances } from "./ui/application.js";
import { DialogV2 } from "./ui/dialog.js";
import { FormDataExtended, TextEditor } from "./ui/forms.js";
import { Macro } from "./ui/hotbar.js";
import { PIXI, PreciseText } from "./ui/pixi.js";
import {
  ActorSheetV2,
  DocumentSheetV2,
  ItemSheetV2,
  RegionConfig,
  SceneConfig,
  SettingsConfig,
} from "./ui/sheets.js";

const documents = {
  ActiveEffect,
  Actor,
  AmbientLightDocument,
  ChatMessage,
  Combat,
  Combatant,
  Folder,
  Item,
  Macro,
  RegionBehavior,
  RegionDocument,
  Scene,
  Setting,
  TokenDocument,
  User,
  WallDocument,
  ...(V14 && { Level }),
};
for (const cls of Object.values(documents)) documentClasses[cls.documentName] = cls;

const lookups = {
  fromUuidSync,
  fromUuid: async (uuid, options) => loadPacked(uuid) ?? fromUuidSync(uuid, options),
  getDocumentClass: (name) => documentClasses[name],
};

/** `played` is for tests. */
const AudioHelper = { played: [], play: async ({ src }) => void AudioHelper.played.push(src) };

const foundry = strict("foundry", {
  CONST,
  abstract: strict("foundry.abstract", { Document }),
  applications: strict("foundry.applications", {
    instances,
    api: strict("foundry.applications.api", { ApplicationV2, DialogV2, DocumentSheetV2 }),
    settings: strict("foundry.applications.settings", { SettingsConfig }),
    sheets: strict("foundry.applications.sheets", { ActorSheetV2, ItemSheetV2, RegionConfig, SceneConfig }),
    ux: strict("foundry.applications.ux", { FormDataExtended, TextEditor }),
  }),
  canvas: strict("foundry.canvas", { containers: strict("foundry.canvas.containers", { PreciseText }) }),
  data: strict("foundry.data", V14 ? { operators: { ForcedDeletion, ForcedReplacement } } : {}, [
    "operators",
  ]),
  dice: strict("foundry.dice", { Roll }),
  audio: strict("foundry.audio", { AudioHelper }),
  documents: strict("foundry.documents", documents, ["Level"]),
  grid: strict("foundry.grid", gridClasses),
  helpers: strict("foundry.helpers", { Hooks }),
  utils: strict("foundry.utils", { ...utils, ...lookups, Collection }),
});

const CONFIG = strict(
  "CONFIG",
  {
    sounds: { dice: "sounds/dice.wav" },
    ...Object.fromEntries(
      Object.entries(documentClasses).map(([name, documentClass]) => [
        name,
        strict(`CONFIG.${name}`, { documentClass }),
      ]),
    ),
    DND5E,
    Dice: strict("CONFIG.Dice", { rolls: [BasicRoll, D20Roll, DamageRoll], BasicRoll, D20Roll, DamageRoll }),
    statusEffects: DND6 ? Object.fromEntries(statusEffects.map((it) => [it.id, it])) : statusEffects,
    specialStatusEffects: {
      DEFEATED: "dead",
      INVISIBLE: "invisible",
      BLIND: "blinded",
      CONCENTRATING: "concentrating",
    },
  },
  ["Level"],
);

const dnd5e = strict("dnd5e", {
  version: versions.system,
  config: DND5E,
  canvas: strict("dnd5e.canvas", { TokenPlacement }),
  dice: strict("dnd5e.dice", { aggregateDamageRolls, BasicRoll, D20Roll, DamageRoll }),
  documents: strict("dnd5e.documents", {
    ActiveEffect5e: ActiveEffect,
    Actor5e: Actor,
    Item5e: Item,
    activity: strict("dnd5e.documents.activity", { AttackActivity: Activity, UtilityActivity: Activity }),
  }),
  utils: strict("dnd5e.utils", {
    convertLength,
    simplifyBonus: simplify,
    getTargetDescriptors: targetDescriptors,
  }),
});

Object.assign(globalThis, documents, lookups, { CONFIG, CONST, Hooks, PIXI, Roll, dnd5e, foundry });
if (V14) {
  const _loc = (key, data) => game.i18n.localize(key, data);
  Object.assign(globalThis, { _del: new ForcedDeletion(), _replace: ForcedReplacement.create, _loc });
}

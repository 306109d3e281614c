/** Starts the page in Foundry's order: the module, `init`, translations, documents, canvas, `ready`. */
import "./globals.js";
import { Hooks } from "./core/hooks.js";
import { addTranslations } from "./core/i18n.js";
import { connect, release, request } from "./core/link.js";
import { watchers } from "./core/operations.js";
import { strict, takeAway } from "./core/strict.js";
import { DND6 } from "./core/target.js";
import { animation } from "./documents/movement.js";
import { loadDocuments, makeGame } from "./game.js";
import { Canvas } from "./ui/canvas.js";
import { el } from "./ui/dom.js";
import { Hotbar } from "./ui/hotbar.js";
import { ChatLog, CombatTracker, Notifications, SceneControls } from "./ui/sidebar.js";

const OTHER_MODULES = ["midi-qol", "tidy5e-sheet", "combat-tracker-dock", "dice-so-nice"];
const query = new URLSearchParams(location.search);
const inModule = (path) => new URL(`modules/wildbond/${path}`, location).href;

async function readJson(path) {
  const response = await fetch(inModule(path));
  if (!response.ok) throw new Error(`The module has no file ${path}`);
  return response.json();
}

function loadStyle(style) {
  const link = el("link", { rel: "stylesheet", href: inModule(style.src ?? style) });
  return new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
}

function redraw(changed, action) {
  const kind = changed.documentName;
  if (kind === "ChatMessage") return void ui.chat.updateMessage(changed);
  if (kind === "Setting") return undefined;
  for (let owner = changed; owner; owner = owner.parent) {
    const gone = owner === changed && action === "delete";
    for (const app of Object.values(owner.apps)) app[gone ? "close" : "render"]();
  }
  // Like Foundry's, the tracker does not redraw for a change to an actor's flags or items.
  if (["Combat", "Combatant", "ActiveEffect"].includes(kind)) ui.combat.render();
  return canvas.refresh(["Scene", "Wall", "Region"].includes(kind));
}

/** A page served over plain http on a LAN lacks these. */
function dropSecureFeatures() {
  ["crypto.randomUUID", "crypto.subtle", "navigator.locks", "navigator.clipboard"].forEach(takeAway);
}

async function drawInterface() {
  Object.assign(ui, {
    hotbar: new Hotbar(),
    notifications: new Notifications(),
    combat: new CombatTracker(),
    chat: new ChatLog(),
    controls: new SceneControls(),
  });
  await Promise.all([ui.combat, ui.chat, ui.controls].map((app) => app.render({ force: true })));
  if (!game.settings.get("core", "noCanvas")) await game.scenes.active?.view();
  watchers.push(redraw);
}

async function start() {
  const reading = query.has("bare") ? { id: "wildbond", socket: true } : readJson("module.json");
  const [world, manifest] = await Promise.all([connect(query.get("hub"), query.get("user")), reading]);
  globalThis.ui = strict("ui", {}, ["notifications", "combat", "chat", "controls", "hotbar"]);
  globalThis.game = makeGame(world, manifest, query.get("user"));
  globalThis.canvas = new Canvas();
  document.body.classList.add(`theme-${query.get("theme")}`);
  document.body.classList.toggle("paused", world.paused);
  document.getElementById("label").textContent =
    `Test stand-in for Foundry ${game.version} with dnd5e ${dnd5e.version}`;
  if (isSecureContext) dropSecureFeatures();
  query.getAll("without").forEach(takeAway);
  const english = (manifest.languages ?? []).filter(({ lang }) => lang === "en");
  const loading = Promise.all([
    ...english.map(({ path }) => readJson(path)),
    ...(manifest.styles ?? []).map(loadStyle),
  ]);
  if (DND6) await import("./dnd5e/conditions.js");
  for (const id of OTHER_MODULES) if (game.modules.get(id)?.active) await import(`./modules/${id}.js`);
  for (const path of manifest.esmodules ?? []) await import(inModule(path));
  Hooks.callAll("init");
  (await loading).slice(0, english.length).forEach(addTranslations);
  Hooks.callAll("i18nInit");
  loadDocuments(world);
  Hooks.callAll("setup");
  await drawInterface();
  release();
  game.ready = true;
  Hooks.callAll("ready");
}

/** What tests may use besides Foundry's own names. `caughtUp` resolves once earlier writes have arrived. */
globalThis.standin = { animation, takeAway, caughtUp: () => request("ping"), started: start() };

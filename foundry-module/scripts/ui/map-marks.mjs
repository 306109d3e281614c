/** Our fields in a region's and a scene's configuration. Foundry's own form saves them, by their names. */

import { MODULE_ID } from "../client/index.mjs";
import { h } from "./dom.mjs";
import { field, fieldset } from "./fields.mjs";

const MARKS = /** @type {const} */ (["danger", "water", "climb"]);

/**
 * @param {HTMLElement} html
 * @param {string} tab  A selector for the tab that takes the fields.
 * @param {HTMLElement[]} fields
 */
function addFields(html, tab, fields) {
  if (html.querySelector(".wildbond-marks")) return;
  const marks = fieldset("UI.Map.legend", fields);
  marks.classList.add("wildbond-marks");
  html.querySelector(tab)?.append(marks);
}

/**
 * @param {RegionDocument} region
 * @param {HTMLElement} html
 */
function markRegion(region, html) {
  const boxes = MARKS.map((mark) => {
    const [name, checked] = [`flags.${MODULE_ID}.${mark}`, Boolean(region.getFlag(MODULE_ID, mark))];
    return field(`UI.Map.${mark}`, h("input", { type: "checkbox", name, checked }));
  });
  // The first tab has a different name in each version.
  addFields(html, ".tab[data-tab=identity], .tab[data-tab=appearance]", boxes);
}

/**
 * @param {Scene} scene
 * @param {HTMLElement} html
 */
function markScene(scene, html) {
  const [name, value] = [`flags.${MODULE_ID}.feetPerUnit`, scene.getFlag(MODULE_ID, "feetPerUnit")];
  const input = h("input", { type: "number", name, value, min: 0.001, max: 100000, step: "any" });
  addFields(html, ".tab[data-tab=grid]", [field("UI.Map.feetPerUnit", input)]);
}

export function registerMapMarks() {
  Hooks.on("renderRegionConfig", ({ document }, html) => markRegion(document, html));
  Hooks.on("renderSceneConfig", ({ document }, html) => markScene(document, html));
  // This file loads late, so one may be open already.
  const { RegionConfig, SceneConfig } = foundry.applications.sheets;
  for (const app of foundry.applications.instances.values()) {
    if (app instanceof RegionConfig || app instanceof SceneConfig) void app.render();
  }
}

/** The way into every form. Most tabs never open one, so each loads when it is first asked for. */

import { notify } from "../../client/index.mjs";
import { logQuietly } from "../../core/module.mjs";

/** @param {unknown} error */
function notLoaded(error) {
  logQuietly(error);
  notify("error", { key: "Cause.not-loaded" });
}

const editing = () => import("./editing.mjs").catch(notLoaded);
const gallery = () => import("./gallery.mjs").catch(notLoaded);
const exporting = () => import("./exporting.mjs").catch(notLoaded);
const houseRules = () => import("./house-rules.mjs").catch(notLoaded);

/** @param {Wire.Design} design */
export async function editDesign(design) {
  await (await editing())?.editDesign(design);
}

/** @param {Wire.Design} design */
export async function editLatest(design) {
  await (await editing())?.editLatest(design);
}

/** @param {Actor} actor */
export async function bindWild(actor) {
  await (await editing())?.bindWild(actor);
}

/** @param {Actor} caster */
export async function newSummon(caster) {
  await (await editing())?.newSummon(caster);
}

/** @param {Actor} handler */
export async function newCommanded(handler) {
  await (await editing())?.newCommanded(handler);
}

/** @param {Actor} [character]  Whom the creature is for. */
export async function openGallery(character) {
  await (await gallery())?.openGallery(character);
}

/** @param {Wire.Design} design */
export async function duplicateDesign(design) {
  await (await gallery())?.duplicateDesign(design);
}

/** @param {Wire.Design} design */
export async function exportDesign(design) {
  await (await exporting())?.exportDesign(design);
}

export async function editHouseRules() {
  const loaded = await houseRules();
  if (loaded) await new loaded.HouseRulesForm().show();
}

export { reopenReturnedDrafts } from "../drafts.mjs";

/** The way into every form. Most tabs never open one, so each loads when it is first asked for. */

import { notify, subscribe } from "../../client/index.mjs";
import { logQuietly } from "../../core/module.mjs";
import { ownDrafts } from "../../foundry/own-drafts.mjs";

/** @param {unknown} error */
function notLoaded(error) {
  logQuietly(error);
  notify("error", { key: "Cause.not-loaded" });
}

const editing = () => import("./editing.mjs").catch(notLoaded);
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

export async function editHouseRules() {
  const loaded = await houseRules();
  if (loaded) await new loaded.HouseRulesForm().show();
}

/** Opens each of the user's drafts as it comes back, or when they next join. */
export function reopenReturnedDrafts() {
  /** @type {Set<string>} */
  const opened = new Set();
  const reopen = () => {
    for (const { design, returned } of ownDrafts().values()) {
      if (!returned || opened.has(returned.id)) continue;
      opened.add(returned.id);
      void editDesign(design);
    }
  };
  subscribe((topic) => topic !== "questions" && reopen());
  reopen();
}

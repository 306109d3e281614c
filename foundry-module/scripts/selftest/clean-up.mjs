/** Removes all that a check has made, in this run or in one that was interrupted. */

import { notify, status } from "../client/index.mjs";
import { hasLeftovers, scratchDocuments, scratchIn, scratchKeys } from "../client/leftovers.mjs";
import { isScratch } from "../client/scratch-messages.mjs";
import { isLeading, isLive } from "../client/state.mjs";
import { isObject } from "../core/conform.mjs";
import { until } from "../core/waiting.mjs";
import { remove, unpack } from "../foundry/documents.mjs";
import { amendLedger } from "../foundry/ledger.mjs";
import { Verdict } from "./check.mjs";
import { order } from "./rulings.mjs";

const LEDGER_SECONDS = 10;
const LONGEST_RUN_MS = 5 * 60 * 1000;

/** Another GM who is in the middle of a check, whose scratch documents must be left alone. */
export function otherChecker() {
  const marks = scratchIn(game.scenes).map((scene) => unpack(scene, "check"));
  const recent = marks.filter(isObject).filter(({ at }) => Date.now() - Number(at) < LONGEST_RUN_MS);
  return game.users.find((gm) => gm.active && gm !== game.user && recent.some(({ user }) => user === gm.id));
}

/** The scratch creatures are unbound first, so that no ruling about them comes after the clean-up. */
async function releaseFromRules() {
  for (const combat of scratchIn(game.combats)) await remove(combat);
  await until(LEDGER_SECONDS, () => !isLive() || !scratchKeys("turn-mark").length);
  for (const design of scratchKeys("-design")) if (isLive()) await order({ type: "unbind", design });
}

function dropEntries() {
  return amendLedger(({ entries }) => ({
    entries: Object.fromEntries(Object.entries(entries).filter(([key]) => !isScratch(key))),
  }));
}

/** @type {Promise<void> | null} */
let tidying = null;

/** The clean-up that began as the page loaded, which would remove a new run's documents too. */
export async function earlierCleanUp() {
  await Promise.allSettled([tidying]);
}

/** Called as a GM's page loads. Where another tab leads, that one may be in the middle of a check. */
export function cleanUpInterrupted() {
  const tidy = async () => {
    await until(LEDGER_SECONDS, () => status().state !== "connecting");
    if (otherChecker() || (isLive() && !isLeading()) || !hasLeftovers()) return;
    await cleanUp();
    notify("info", { key: "Check.tidied" });
  };
  return (tidying = tidy());
}

/** A step that fails does not stop the next. What counts is whether anything is left. */
export async function cleanUp() {
  await Promise.allSettled([releaseFromRules()]);
  if (scratchKeys().length) await Promise.allSettled([dropEntries()]);
  for (const document of scratchDocuments()) await Promise.allSettled([remove(document)]);
  const names = [...scratchDocuments().map(({ uuid }) => uuid), ...scratchKeys()].join(", ");
  if (names) throw new Verdict("failed", "Check.Why.left", { names });
}

/** A run in words: its counts, its verdict, and the plain text to copy. */

/** @import {Outcome, Result} from "./check.mjs" */
/** @import {Run, Section} from "./run.mjs" */
import { say } from "../client/index.mjs";
import { moduleVersion } from "./environment.mjs";

/** The worst first. */
const OUTCOMES = /** @type {const} */ (["failed", "warning", "skipped", "passed"]);

/** @param {Run} run */
export function resultsOf(run) {
  return run.sections.flatMap(({ results }) => results);
}

/** @param {Result[]} results */
export function tally(results) {
  const counts = OUTCOMES.flatMap((outcome) => {
    const count = results.filter((result) => result.outcome === outcome).length;
    return count ? [say(`Check.Count.${outcome}`, { count })] : [];
  });
  return counts.join(", ");
}

/**
 * It is normal for some logged hooks not to have fired, so those are left out.
 * @param {Section} section
 */
export function needingAttention({ id, results }) {
  return results.filter(
    ({ outcome }) => outcome !== "passed" && !(id === "overheard" && outcome === "skipped"),
  );
}

/**
 * @param {Run} run
 * @returns {Outcome}
 */
export function outcomeOf({ sections }) {
  const telling = sections.flatMap(needingAttention);
  return OUTCOMES.find((outcome) => telling.some((result) => result.outcome === outcome)) ?? "passed";
}

/** @param {Result} result */
function lineOf({ name, outcome, detail }) {
  return `[${say(`Check.Outcome.${outcome}`)}] ${name}${detail && `: ${detail}`}`;
}

/**
 * It is meant to be posted in public, so it holds neither the pairing code nor the server's address.
 * @param {Run} run
 */
export function reportOf(run) {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  const sections = run.sections.flatMap(({ id, results }) => [
    "",
    `${say(`Check.Group.${id}`)} (${tally(results)})`,
    ...OUTCOMES.flatMap((outcome) => results.filter((result) => result.outcome === outcome)).map(lineOf),
  ]);
  return [
    say("Check.Report.title", { version: moduleVersion() }),
    `${say(`Check.Verdict.${outcomeOf(run)}`)} (${tally(resultsOf(run))})`,
    say("Check.Report.browser", { browser: navigator.userAgent, protocol: location.protocol.slice(0, -1) }),
    say("Check.Report.modules", { modules: modules.join(", ") }),
    ...sections,
  ].join("\n");
}

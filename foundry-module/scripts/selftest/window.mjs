/** The window of "Check my setup". */

/** @import {Outcome, Result} from "./check.mjs" */
/** @import {Run, Section} from "./run.mjs" */
import { notify, say } from "../client/index.mjs";
import { hasLeftovers } from "../client/leftovers.mjs";
import { button, fold, h, icon } from "../ui/dom.mjs";
import { Screen, submitButton } from "../ui/screen.mjs";
import { needingAttention, outcomeOf, reportOf, resultsOf, tally } from "./report.mjs";
import { runChecks } from "./run.mjs";

export { cleanUpInterrupted } from "./clean-up.mjs";

const WINDOW_ID = "wildbond-checks";
const REDRAW_MS = 100;
const ICONS = {
  passed: "circle-check",
  warning: "triangle-exclamation",
  failed: "circle-xmark",
  skipped: "ban",
};

/**
 * A run outlives its window, so that closing the window does not stop the clean-up.
 * @type {Run | null}
 */
let latest = null;
let redrawing = 0;

function isRunning() {
  return latest !== null && !latest.finished;
}

/** @param {Run} run */
function showProgress(run) {
  latest = run;
  redrawing ||= window.setTimeout(() => {
    redrawing = 0;
    foundry.applications.instances.get(WINDOW_ID)?.render();
  }, REDRAW_MS);
}

/**
 * @param {Outcome} outcome
 * @param {string} words
 */
function badge(outcome, words) {
  return h("span.wildbond-outcome", { "data-outcome": outcome }, icon(ICONS[outcome]), words);
}

/**
 * Checks that ended alike, for the same reason, share a row.
 * @param {Result[]} results
 */
function resultList(results) {
  const alike = Map.groupBy(results, ({ name, outcome, detail }) => (detail ? outcome + detail : name));
  const rows = [...alike.values()].map((group) => {
    const [{ outcome, detail }] = group;
    const names = h("span", {}, group.map(({ name }) => name).join("; "));
    const why = detail && h("span.wildbond-detail", {}, detail);
    return h("li", {}, badge(outcome, say(`Check.Outcome.${outcome}`)), names, why);
  });
  return rows.length > 0 && h("ul.wildbond-results", {}, rows);
}

/**
 * What went well is folded away, and the rest stays in view.
 * @param {Section} section
 */
function sectionBlock(section) {
  const { id, results } = section;
  const title = h("strong", {}, say(`Check.Group.${id}`));
  const count = h("span.wildbond-aside", {}, results.length ? tally(results) : say("Check.waiting"));
  const inView = needingAttention(section);
  return h(
    "section.wildbond-section",
    { "data-key": id },
    fold([title, count], resultList(results.filter((result) => !inView.includes(result)))),
    resultList(inView),
  );
}

/** @param {Run} run */
function headline(run) {
  const [done, total] = [resultsOf(run).length, run.sections.reduce((sum, { size }) => sum + size, 0)];
  const outcome = outcomeOf(run);
  const words = run.finished ? badge(outcome, say(`Check.Verdict.${outcome}`)) : say("Check.running");
  return h(
    "div.wildbond-headline",
    {},
    h("p", { role: "status" }, words),
    !run.finished && h("progress", { value: done, max: total, "aria-label": say("Check.running") }),
  );
}

/** @param {Run} run */
function reportBlock(run) {
  const props = { readonly: true, rows: 10, "aria-label": say("Check.Report.label") };
  return fold(say("Check.Report.label"), h("textarea.wildbond-report", props, reportOf(run)));
}

async function copyReport() {
  if (!latest) return;
  await game.clipboard.copyPlainText(reportOf(latest));
  notify("info", { key: "Check.Report.copied" });
}

export class ChecksWindow extends Screen {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: WINDOW_ID,
    window: { title: "WILDBOND.Check.title" },
    position: { width: 560, top: 60 },
  };

  /** @override */
  body() {
    if (latest) {
      return [headline(latest), ...latest.sections.map(sectionBlock), latest.finished && reportBlock(latest)];
    }
    return [
      h("p", {}, say("Check.what")),
      h("p", {}, say("Check.safe")),
      hasLeftovers() && h("p.wildbond-problem", {}, say("Check.interrupted")),
    ];
  }

  /** @override */
  footer() {
    return [
      submitButton(say(latest ? "Check.again" : "Check.start"), { disabled: isRunning() }),
      latest && button(say("Check.Report.copy"), copyReport, { disabled: isRunning() }),
    ];
  }

  /** @override */
  async confirm() {
    if (game.user.isGM && !isRunning()) await runChecks(showProgress);
  }
}

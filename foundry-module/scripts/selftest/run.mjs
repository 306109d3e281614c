/** Runs the list of checks, and tidies up before and after. */

/** @import {Check, Result, Stage} from "./check.mjs" */
/** @import {Group} from "./list.mjs" */
import { say } from "../client/index.mjs";
import { hasLeftovers } from "../client/leftovers.mjs";
import { Failure } from "../core/module.mjs";
import { within } from "../core/waiting.mjs";
import { Verdict } from "./check.mjs";
import { cleanUp, earlierCleanUp, otherChecker } from "./clean-up.mjs";
import { checkList } from "./list.mjs";
import { answerForTheGm } from "./rulings.mjs";
import { buildStage } from "./scratch.mjs";

/**
 * @typedef {{id: string, size: number, results: Result[]}} Section
 * @typedef {{sections: Section[], finished: boolean}} Run
 */

const CHECK_SECONDS = 90;
const NO_STAGE = /** @type {Stage} */ ({});

/**
 * @param {unknown} error
 * @returns {Omit<Result, "name">}
 */
function verdictOn(error) {
  if (error instanceof Verdict) return { outcome: error.outcome, detail: error.message };
  const key = error instanceof Failure ? `Check.Failure.${error.reason}` : "Check.Why.error";
  return {
    outcome: "failed",
    detail: say(key, { error: error instanceof Error ? error.message : `${error}` }),
  };
}

/**
 * @param {Check["run"]} run
 * @param {Stage} stage
 * @returns {Promise<Omit<Result, "name">>}
 */
async function attempt(run, stage) {
  try {
    const remarking = Promise.resolve(run(stage)).then((remark) => remark ?? "");
    const detail = await within(CHECK_SECONDS, remarking);
    if (detail === undefined) throw new Verdict("failed", "Check.Why.stuck", { seconds: CHECK_SECONDS });
    return { outcome: "passed", detail };
  } catch (error) {
    return verdictOn(error);
  }
}

/**
 * @param {Group} group
 * @param {(result: Result) => void} note
 */
async function runGroup({ checks, staged, chained, needs }, note) {
  let stage = NO_STAGE;
  const prepared = await attempt(async () => {
    needs?.();
    if (staged) stage = await buildStage();
  }, stage);
  let obstacle = prepared.outcome === "skipped" ? prepared.detail : "";
  if (prepared.outcome === "failed") {
    note({ name: say("Check.Name.stage"), ...prepared });
    obstacle = say("Check.Why.earlier");
  }
  for (const { name, run } of checks) {
    /** @type {Omit<Result, "name">} */
    const result = obstacle ? { outcome: "skipped", detail: obstacle } : await attempt(run, stage);
    note({ name, ...result });
    if (chained && result.outcome === "failed") obstacle = say("Check.Why.earlier");
  }
}

/** @returns {Group[]} */
function plan() {
  const other = otherChecker();
  if (other) {
    const run = () => Promise.reject(new Verdict("failed", "Check.Why.otherGm", { name: other.name }));
    return [{ id: "leftovers", checks: [{ name: say("Check.Name.stage"), run }] }];
  }
  const [surroundings, ...rest] = checkList();
  const leftovers = { id: "leftovers", checks: [{ name: say("Check.Name.leftovers"), run: cleanUp }] };
  const tidying = { id: "tidying", checks: [{ name: say("Check.Name.tidying"), run: cleanUp }] };
  // The link has settled by the end of the first group, so the server can help with the leftovers.
  return [surroundings, ...(hasLeftovers() ? [leftovers] : []), ...rest, tidying];
}

/**
 * @param {(run: Run) => void} onProgress  Called at the start, after each check and at the end.
 * @returns {Promise<Run>}
 */
export async function runChecks(onProgress) {
  await earlierCleanUp();
  const groups = plan();
  /** @type {Run} */
  const run = {
    sections: groups.map(({ id, checks }) => ({ id, size: checks.length, results: [] })),
    finished: false,
  };
  onProgress(run);
  const stopAnswering = answerForTheGm();
  for (const [index, group] of groups.entries()) {
    await runGroup(group, (result) => {
      run.sections[index].results.push(result);
      onProgress(run);
    });
  }
  stopAnswering();
  run.finished = true;
  onProgress(run);
  return run;
}

/** Tries pointing at a place, on the scene and level in view. The preview creates nothing. */

/** @import {Check} from "./check.mjs" */
import { say } from "../client/index.mjs";
import { until } from "../core/waiting.mjs";
import { isPointing, pointAt, stopPointing } from "../dnd5e/pointing.mjs";
import { Verdict, demand } from "./check.mjs";

const SECONDS = 10;

/** @type {Check["run"]} */
async function tryPointing({ beast, hero }) {
  if (!canvas.scene) throw new Verdict("skipped", "Check.Why.noScene");
  let ended = false;
  const pointing = pointAt(beast, hero, undefined).finally(() => (ended = true));
  const watching = async () => {
    await until(SECONDS, () => ended || isPointing());
    const preview = !ended && isPointing();
    // dnd5e listens for the right-click only once the preview is drawn.
    await until(SECONDS, () => ended || void stopPointing());
    demand({ preview, cancelled: ended });
  };
  await Promise.all([pointing, watching()]);
}

/** @returns {Check} */
export function pointingCheck() {
  return { name: say("Check.Name.pointing"), run: tryPointing };
}

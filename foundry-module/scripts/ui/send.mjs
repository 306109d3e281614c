/** How the screens send an intent. */

import { notify, submit, warnOf } from "../client/index.mjs";

/**
 * Sends an intent, and tells the user if it has to wait or cannot go.
 * @param {Send.Intent} intent
 * @returns {Promise<"sent" | "kept" | null>}
 */
export async function send(intent) {
  try {
    const outcome = await submit(intent);
    if (outcome === "kept") notify("info", { key: "UI.Form.kept" });
    return outcome;
  } catch (error) {
    warnOf(error);
    return null;
  }
}

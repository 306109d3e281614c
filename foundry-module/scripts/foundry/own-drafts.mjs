/** This user's designs that are not in force. They are read from the world, so they need no server. */

import { entriesOf } from "./ledger.mjs";
import { keptDesigns } from "./stored-events.mjs";

/**
 * @typedef {object} OwnDraft
 * @property {Wire.Design} design
 * @property {"waiting" | "returned" | "kept"} state  `kept` is not yet sent, as the rules are not running.
 * @property {Wire.ReturnedDraft} [returned]
 */

/** @param {Wire.Design} design */
export function keyOf(design) {
  return `${design.type}:${design.type === "summon-design" ? design.id : design.companion}`;
}

/**
 * The latest for each creature, by its design's key.
 * @returns {Map<string, OwnDraft>}
 */
export function ownDrafts() {
  /** @param {{author: string}} entry */
  const isMine = ({ author }) => author === game.user.name;
  const [waiting, returned] = [entriesOf("draft").filter(isMine), entriesOf("returned-draft").filter(isMine)];
  const oldestFirst = /** @type {OwnDraft[]} */ ([
    ...waiting.map(({ design }) => ({ design, state: "waiting" })),
    ...returned.map((entry) => ({ design: entry.design, state: "returned", returned: entry })),
    ...keptDesigns().map((design) => ({ design, state: "kept" })),
  ]);
  return new Map(oldestFirst.map((draft) => [keyOf(draft.design), draft]));
}

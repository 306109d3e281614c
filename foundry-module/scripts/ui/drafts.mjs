/** What stands under a draft wherever it is shown: the GM's decision, or where it has got to. */

import { entryOf, say, subscribe, text } from "../client/index.mjs";
import { castingTimeNote } from "../dnd5e/casting-time.mjs";
import { keyOf, ownDrafts } from "../foundry/own-drafts.mjs";
import { button, h, onePress } from "./dom.mjs";
import { send } from "./send.mjs";

/** @import { OwnDraft } from "../foundry/own-drafts.mjs" */

const REASON = { name: "reason", rows: 2, maxlength: 4000 };

/**
 * The reasons being typed, by draft, so that its card and the panel show the same.
 * @type {Map<string, {reason: string}>}
 */
const typed = new Map();

/** @param {Wire.Button[]} buttons */
export function approvalAmong(buttons) {
  return buttons.map(({ intent }) => intent).find((intent) => intent.type === "approve");
}

/**
 * The ledger says whether it still waits, as a card can outlive the journal that would rewrite it.
 * @param {Wire.Button[]} buttons  A draft's.
 */
export function decision(buttons) {
  const approval = approvalAmong(buttons);
  if (!approval) return [];
  const draft = entryOf("draft", approval.design);
  if (!draft || draft.id !== approval.draft) return [h("p.wildbond-aside", {}, say("UI.Draft.decided"))];
  const note = castingTimeNote(draft.design);
  return [note && h("p", {}, note), game.user.isGM && controls(draft, buttons)];
}

/**
 * @param {Wire.Draft} draft
 * @param {Wire.Button[]} buttons
 */
function controls({ id }, buttons) {
  const words = typed.get(id) ?? { reason: "" };
  typed.set(id, words);
  const label = say("UI.Draft.reason");
  /** @param {{currentTarget: HTMLTextAreaElement}} event */
  const oninput = ({ currentTarget }) => void (words.reason = currentTarget.value);
  const presses = buttons.map(({ label, intent }) => {
    const press = () => send(intent.type === "reject" ? { ...intent, draft: id, ...words } : intent);
    return button(text(label), onePress(press));
  });
  return h(
    "div.wildbond-decision",
    {},
    h("textarea", { ...REASON, "aria-label": label, placeholder: label, oninput }, words.reason),
    h("div.wildbond-buttons", {}, presses),
  );
}

/**
 * Where one of the user's own drafts has got to, and why.
 * @param {OwnDraft} draft
 * @param {() => unknown} [discarded]
 */
export function standing({ design, state, returned }, discarded) {
  if (!returned) return h("p.wildbond-standing", {}, say(`UI.Draft.Standing.${state}`));
  /** @param {{currentTarget: HTMLElement}} event */
  const unfold = ({ currentTarget: opener }) =>
    (opener.ariaExpanded = String(opener.ariaExpanded !== "true"));
  const discard = async () => (await send({ type: "discard-draft", design: keyOf(design) })) && discarded?.();
  return h(
    "div.wildbond-standing",
    { role: "status" },
    h("p", {}, say(`UI.Draft.Cause.${returned.cause}`)),
    returned.reason && h("blockquote", {}, returned.reason),
    h(
      "div.wildbond-buttons",
      {},
      button(say("UI.Draft.discard"), unfold, { "aria-expanded": "false" }),
      h("span.wildbond-ask", {}, button(say("UI.Draft.discardSure"), onePress(discard))),
    ),
  );
}

/** Opens each of the user's drafts as it comes back, or when they next join. */
export function reopenReturnedDrafts() {
  /** @type {Set<string>} */
  const opened = new Set();
  const reopen = () => {
    for (const { design, returned } of ownDrafts().values()) {
      if (!returned || opened.has(returned.id)) continue;
      opened.add(returned.id);
      void import("./forms/open.mjs").then(({ editDesign }) => editDesign(design));
    }
  };
  subscribe((topic) => topic !== "questions" && reopen());
  reopen();
}

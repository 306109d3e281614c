/** Choosing a dnd5e item by its name, for those who do not drag, and showing the one that was chosen. */

import { notify, say } from "../../client/index.mjs";
import { findItems } from "../../dnd5e/item-choices.mjs";
import { button, h } from "../dom.mjs";
import { field } from "../fields.mjs";

const SHORTEST_SEARCH = 2;
const MOST_RESULTS = 8;

/**
 * @param {{words: string}} search  What has been typed, which outlives each drawing of the form.
 * @param {Actor[]} actors  Whose sheets are searched too.
 * @param {(uuid: string) => unknown} take
 */
export function itemFinder(search, actors, take) {
  const words = search.words.trim();
  const isSearching = words.length >= SHORTEST_SEARCH;
  const found = isSearching ? findItems(words, actors, say("UI.Finder.world")) : [];
  /**
   * @param {string} uuid
   * @param {HTMLElement} control
   */
  const pick = (uuid, control) => {
    const box = /** @type {HTMLInputElement} */ (control.closest(".wildbond-finder")?.querySelector("input"));
    box.value = search.words = "";
    box.focus();
    take(uuid);
  };
  /** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    // Enter would save the form.
    event.preventDefault();
    if (found.length > 0) pick(found[0].uuid, event.currentTarget);
  };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const oninput = ({ currentTarget }) => void (search.words = currentTarget.value);
  const results = found
    .slice(0, MOST_RESULTS)
    .map(({ uuid, name, where }) =>
      button(say("UI.Finder.result", { name, where }), (event) => pick(uuid, event.currentTarget)),
    );
  const more =
    found.length > MOST_RESULTS ? say("UI.Finder.more", { count: found.length - MOST_RESULTS }) : "";
  const placeholder = say("UI.Finder.placeholder");
  return h(
    "div.wildbond-finder",
    {},
    field("UI.Finder.label", h("input", { type: "search", placeholder, oninput, onkeydown })),
    h("div.wildbond-buttons", {}, results),
    h("p.hint", { role: "status" }, isSearching && found.length === 0 ? say("UI.Finder.nothing") : more),
  );
}

/**
 * Says that an item decides what happens, with a button that opens dnd5e's own editor on it.
 * @param {string} uuid
 */
export function itemRow(uuid) {
  const open = async () => {
    const item = /** @type {Item | null} */ (await fromUuid(uuid));
    if (item) item.sheet?.render(true);
    else notify("warn", { key: "UI.Finder.gone" });
  };
  const isPacked = uuid.startsWith("Compendium.");
  const isGone = !isPacked && !fromUuidSync(uuid, { strict: false });
  return h(
    "div.wildbond-bar",
    {},
    isGone
      ? h("p.wildbond-problem", {}, say("UI.Finder.gone"))
      : h("p.hint", {}, say(isPacked ? "UI.Finder.packed" : "UI.Finder.decides")),
    !isGone && button(say("UI.Finder.edit"), open),
  );
}

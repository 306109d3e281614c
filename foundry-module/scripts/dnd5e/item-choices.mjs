/** The features, weapons and spells that a form can take, and what they say of themselves. */

const USABLE = ["feat", "weapon", "spell", "consumable", "equipment"];

/** @typedef {{uuid: string, name: string, where: string}} Choice */

/**
 * A class, a background or a bag does nothing when it is used.
 * @param {{type?: string}} item
 */
export function isUsable({ type = "" }) {
  return USABLE.includes(type);
}

/**
 * The items with these words in their names, on these sheets, in the world and in its compendiums. Names
 * that start with the words come first.
 * @param {string} words
 * @param {Actor[]} actors
 * @param {string} worldLabel
 * @returns {Choice[]}
 */
export function findItems(words, actors, worldLabel) {
  const packs = game.packs.filter((pack) => pack.documentName === "Item" && pack.visible);
  const shelves = /** @type {[string, Dnd.Item[]][]} */ ([
    ...actors.map((actor) => [actor.name, actor.items.contents]),
    [worldLabel, game.items.filter((item) => item.visible)],
    ...packs.map((pack) => [pack.title, pack.index.contents]),
  ]);
  /** @param {{name: string}} item */
  const place = ({ name }) => name.toLocaleLowerCase().indexOf(words.toLocaleLowerCase());
  return shelves
    .flatMap(([where, items]) =>
      items
        .filter((item) => isUsable(item) && place(item) >= 0)
        .map(({ uuid, name }) => ({ uuid, name, where })),
    )
    .sort((a, b) => Math.sign(place(a)) - Math.sign(place(b)));
}

/**
 * An item's description as plain text, with its links and rolls in words and without its secrets.
 * @param {Item} item
 */
export async function descriptionOf(item) {
  const { description } = /** @type {Dnd.Item} */ (/** @type {unknown} */ (item)).system;
  const html = await foundry.applications.ux.TextEditor.implementation.enrichHTML(description?.value ?? "", {
    relativeTo: item,
    rollData: /** @type {{getRollData(): Changes}} */ (/** @type {unknown} */ (item)).getRollData(),
  });
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const block of body.querySelectorAll("p, li, br, tr, h1, h2, h3, h4")) block.after("\n");
  return (body.textContent ?? "").replace(/\s*\n\s*/g, "\n").trim();
}

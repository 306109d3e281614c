/** Actors and items in compendiums. Without waiting, a client knows only the index. */
import { Collection } from "./collection.js";
import { strict } from "./strict.js";
import { deepClone } from "./utils.js";

export function indexEntry(uuid) {
  const source = game.data.packed[uuid];
  if (!source) return null;
  const { _id, name, type, img } = source;
  return { _id, name, type, img, uuid, pack: uuid.split(".").slice(1, 3).join(".") };
}

/** Also an item on a compendium's actor, which no index lists. */
export function loadPacked(uuid) {
  const parts = String(uuid).split(".");
  const [own, [, , , kind, , embedded, id]] = [parts.slice(0, 5).join("."), parts];
  const entry = indexEntry(own);
  if (!entry) return null;
  const where = { uuid: { value: own }, pack: { value: entry.pack } };
  const loaded = Object.defineProperties(new { Actor, Item }[kind](deepClone(game.data.packed[own])), where);
  return embedded ? (loaded.getEmbeddedDocument(embedded, id) ?? null) : loaded;
}

/** `game.packs`. A pack's title is the end of its id. */
export function makePacks(packed) {
  const byPack = Map.groupBy(Object.keys(packed), (uuid) => uuid.split(".").slice(1, 3).join("."));
  const pack = (id, uuids) =>
    strict("CompendiumCollection", {
      collection: id,
      title: id.split(".")[1],
      documentName: uuids[0].split(".")[3],
      visible: true,
      get index() {
        return new Collection(uuids.map(indexEntry).map((entry) => [entry._id, entry]));
      },
    });
  return new Collection([...byPack].map(([id, uuids]) => [id, pack(id, uuids)]));
}

/** Actors in compendiums. Without waiting, a client knows only the index. */
import { deepClone } from "./utils.js";

export function indexEntry(uuid) {
  const source = game.data.packed[uuid];
  if (!source) return null;
  const { _id, name, type, img } = source;
  return { _id, name, type, img, uuid, pack: uuid.split(".").slice(1, 3).join(".") };
}

export function loadPacked(uuid) {
  const entry = indexEntry(uuid);
  if (!entry) return null;
  const where = { uuid: { value: uuid }, pack: { value: entry.pack } };
  return Object.defineProperties(new Actor(deepClone(game.data.packed[uuid])), where);
}

/** Writes: pre-hooks on this client, a trip to the hub, then the change and its hooks on every client. */
import { applyChanges, fromWire, toWire } from "./changes.js";
import { indexEntry } from "./compendium.js";
import { Hooks } from "./hooks.js";
import { listen, request } from "./link.js";
import { unmodelled } from "./strict.js";
import { V14 } from "./target.js";
import { deepClone, diffObject, expandObject, isEmpty, randomID } from "./utils.js";

export const documentClasses = {};
export const worldCollections = new Map();
/** Called with each changed document, after its hooks, so that the interface can redraw. */
export const watchers = [];

export function fromUuidSync(uuid, { relative } = {}) {
  if (!uuid) return null;
  if (uuid.startsWith("Compendium.")) return indexEntry(uuid);
  const parts = (uuid.startsWith(".") ? relative.uuid + uuid : uuid).split(".");
  let found = worldCollections.get(parts[0])?.get(parts[1]);
  for (let at = 2; found && at < parts.length; at += 2) {
    found = found.getEmbeddedDocument(parts[at], parts[at + 1]);
  }
  return found ?? null;
}

function existing(name, parent, id) {
  const found = parent ? parent.getEmbeddedDocument(name, id) : worldCollections.get(name).get(id);
  if (!found) throw new Error(`${name} "${id}" does not exist!`);
  return found;
}

async function submit(action, cls, entries, { parent, ...options }) {
  if (!entries.length) return [];
  try {
    return await request("write", { action, name: cls.documentName, parent: parent?.uuid, entries, options });
  } catch (error) {
    ui.notifications.error(error.message);
    throw error;
  }
}

const allowedBy = (hook, options, ...args) =>
  options.noHook || Hooks.call(hook, ...args, options, game.userId);

export async function createDocuments(cls, data, given) {
  const options = { parent: null, render: true, ...given };
  const entries = [];
  for (const entry of data) {
    const initial = expandObject(entry.toObject?.() ?? entry);
    if (!options.keepId) delete initial._id;
    if (initial._id && !/^[a-zA-Z0-9]{16}$/.test(initial._id)) {
      throw new Error(`${cls.documentName} _id: must be a valid 16-character alphanumeric ID`);
    }
    const draft = new cls(initial, { parent: options.parent });
    if (cls.schema.name === null && !draft.name)
      throw new Error(`${cls.documentName} name: may not be blank`);
    if ((await draft._preCreate(initial, options)) === false) continue;
    if (!allowedBy(`preCreate${cls.documentName}`, options, draft, initial)) continue;
    entries.push({ ...draft.toObject(), _id: draft.id ?? randomID() });
  }
  return submit("create", cls, entries, options);
}

function checkFields(cls, changes) {
  for (const key of Object.keys(changes).map((name) => name.replace(/^[-=]=/, ""))) {
    if (!cls.hasField(key) || Object.values(cls.embedded).includes(key)) {
      unmodelled(`an update of ${cls.documentName}.${key}`);
    }
  }
}

/** Without recursion, each changed field is replaced whole. */
const replacing = (diff, changes) =>
  Object.fromEntries(Object.keys(diff).map((key) => [`==${key}`, changes[key]]));

export async function updateDocuments(cls, updates, given) {
  const options = { parent: null, diff: true, recursive: true, render: true, ...given };
  const entries = [];
  for (const update of updates) {
    const target = existing(cls.documentName, options.parent, update._id);
    const changes = expandObject(update);
    // v14 casts and clamps the changes before any hook sees them; v13 does so afterwards.
    if (V14) cls.coerce(changes);
    if ((await target._preUpdate(changes, options)) === false) continue;
    if (!allowedBy(`preUpdate${cls.documentName}`, options, target, changes)) continue;
    if ((await target._preUpdateOperation(changes, options)) === false) continue;
    const { _id, ...wire } = toWire(expandObject(changes));
    checkFields(cls, wire);
    cls.coerce(wire, target);
    const diff = options.diff ? diffObject(target._source, wire, { deletionKeys: true }) : wire;
    if (!isEmpty(diff) || options._movement?.[_id])
      entries.push({ ...(options.recursive ? diff : replacing(diff, wire)), _id });
  }
  return submit("update", cls, entries, options);
}

export async function deleteDocuments(cls, ids, given) {
  const options = { parent: null, render: true, ...given };
  const entries = [];
  for (const id of ids) {
    const target = existing(cls.documentName, options.parent, id);
    if ((await target._preDelete(options)) === false) continue;
    if (allowedBy(`preDelete${cls.documentName}`, options, target)) entries.push({ _id: id });
  }
  return submit("delete", cls, entries, options);
}

function storeInWorld({ action, name, entries }) {
  const collection = worldCollections.get(name);
  for (const entry of deepClone(entries)) {
    if (action === "create") collection.set(entry._id, new documentClasses[name](entry, { adopt: true }));
    else if (action === "delete") collection.delete(entry._id);
  }
}

function storeInParent({ action, name, entries }, parent) {
  const field = parent.constructor.embedded[name];
  const ids = new Set(entries.map((entry) => entry._id));
  if (action === "create") parent._source[field].push(...deepClone(entries));
  else parent._source[field] = parent._source[field].filter((source) => !ids.has(source._id));
  parent._syncEmbedded(name, false);
}

/** Changes this client's copy, and returns the documents concerned. */
function store(write, parent) {
  const find = () => write.entries.map(({ _id }) => existing(write.name, parent, _id));
  const before = write.action === "create" ? null : find();
  if (write.token) fromUuidSync(write.token).replaceDelta(write.delta);
  else if (write.action === "update") {
    before.forEach((target, index) => {
      applyChanges(target._source, deepClone(write.entries[index]));
      target.reset();
    });
  } else if (parent) storeInParent(write, parent);
  else storeInWorld(write);
  return before ?? find();
}

listen("write", (write) => {
  const { action, name, userId } = write;
  const parent = fromUuidSync(write.parent);
  const options = { ...write.options, action, parent };
  const documents = store(write, parent);
  for (let above = parent; above; above = above.parent) above._onChildrenChanged(options);
  documents.forEach((target, index) => {
    const data = action === "delete" ? [] : [fromWire(write.entries[index], options)];
    target[`_on${action.capitalize()}`](...data, options, userId);
    Hooks.callAll(action + name, target, ...(action === "update" ? data : []), options, userId);
  });
  if (action === "update") documents.forEach((target) => target._onUpdateOperation(options, userId));
  for (const target of documents) watchers.forEach((watch) => watch(target, action));
  return documents;
});

/** What every document shares: source data, live fields, embedded collections, flags and ownership. */
import { applyChanges, fill, ForcedDeletion, toWire } from "./changes.js";
import { Collection } from "./collection.js";
import { CONST } from "./constants.js";
import { createDocuments, deleteDocuments, documentClasses, updateDocuments } from "./operations.js";
import { Strict, unmodelled } from "./strict.js";
import { deepClone, diffObject, expandObject, getProperty, randomID } from "./utils.js";

const LEVELS = CONST.DOCUMENT_OWNERSHIP_LEVELS;

function checkScope(scope) {
  if (["core", "world", "dnd5e"].includes(scope) || game.modules.get(scope)?.active) return;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

export class Document extends Strict {
  /** Each field with its default. */
  static schema = {};
  /** Each embedded collection's field, by the name of its documents. */
  static embedded = {};
  /** Fields that are arrays in the source and Sets when live. */
  static sets = [];

  /** With `adopt`, the data itself becomes the source, shared with the parent's. */
  constructor(data = {}, { parent = null, adopt = false } = {}) {
    super();
    Object.defineProperties(this, {
      parent: { value: parent },
      _source: { value: adopt ? data : this.constructor.cleanData(data), writable: true },
      apps: { value: {} },
    });
    for (const field of Object.values(this.constructor.embedded)) {
      Object.defineProperty(this, field, { value: new Collection() });
    }
    this._configure();
    this.reset();
  }

  static get implementation() {
    return this;
  }

  static cleanData(data) {
    const source = toWire(expandObject(data instanceof Document ? data.toObject() : data));
    this.migrate(source);
    this.coerce(source);
    return Object.fromEntries(Object.entries(source).filter(([key]) => this.hasField(key)));
  }

  static hasField(key) {
    return ["_id", "flags"].includes(key) || key in this.schema || Object.values(this.embedded).includes(key);
  }

  /** Brings whole source data to this version's shape, in place. */
  static migrate() {}
  /** Casts and checks whole or partial source data, in place. */
  static coerce() {}

  static createDocuments(data = [], options = {}) {
    return createDocuments(this, data, options);
  }
  static updateDocuments(updates = [], options = {}) {
    return updateDocuments(this, updates, options);
  }
  static deleteDocuments(ids = [], options = {}) {
    return deleteDocuments(this, ids, options);
  }

  static async create(data, options = {}) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  /** Sets up instance state, which class fields would do too late. */
  _configure() {}
  prepareData() {}

  reset() {
    const cls = this.constructor;
    cls.migrate(this._source);
    fill(this._source, { _id: null, flags: {}, ...cls.schema });
    for (const key of ["_id", "flags", ...Object.keys(cls.schema)]) {
      if (key in cls.prototype) continue;
      this[key] = cls.sets.includes(key) ? new Set(this._source[key]) : deepClone(this._source[key]);
    }
    for (const name of Object.keys(cls.embedded)) this._syncEmbedded(name, true);
    this.prepareData();
  }

  /** Makes a collection match the source. Documents that stay keep their identity. */
  _syncEmbedded(name, resetAll) {
    const field = this.constructor.embedded[name];
    const before = new Map(this[field].entries());
    this[field].clear();
    for (const source of (this._source[field] ??= [])) {
      const kept = before.get((source._id ??= randomID()));
      if (kept && resetAll) Object.assign(kept, { _source: source }).reset();
      this[field].set(source._id, kept ?? new documentClasses[name](source, { parent: this, adopt: true }));
    }
  }

  get id() {
    return this._id;
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get isEmbedded() {
    return this.parent !== null;
  }
  get pack() {
    return null;
  }
  get inCompendium() {
    return false;
  }
  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }
  get hasPlayerOwner() {
    return game.users.some((u) => !u.isGM && this.testUserPermission(u, "OWNER"));
  }

  getUserLevel(user = game.user) {
    if (!("ownership" in this)) return this.parent?.getUserLevel(user) ?? LEVELS.NONE;
    return this.ownership[user.id] ?? this.ownership.default ?? LEVELS.NONE;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const level = user.isGM ? LEVELS.OWNER : this.getUserLevel(user);
    const wanted = LEVELS[permission] ?? permission;
    return exact ? level === wanted : level >= wanted;
  }

  toObject(source = true) {
    return source ? deepClone(this._source) : unmodelled("toObject(false)");
  }
  toJSON() {
    return this.toObject();
  }

  clone(changes = {}, { keepId = false } = {}) {
    const data = applyChanges(this.toObject(), toWire(expandObject(changes)));
    return new this.constructor({ ...data, _id: keepId ? data._id : null }, { parent: this.parent });
  }

  updateSource(changes = {}) {
    const wire = toWire(expandObject(changes));
    this.constructor.coerce(wire);
    const diff = diffObject(this._source, wire, { deletionKeys: true });
    applyChanges(this._source, diff);
    this.reset();
    return diff;
  }

  async update(changes = {}, options = {}) {
    const update = { ...changes, _id: this.id };
    return (await this.constructor.updateDocuments([update], { ...options, parent: this.parent }))[0];
  }

  async delete(options = {}) {
    return (await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent }))[0];
  }

  getEmbeddedCollection(name) {
    return this[this.constructor.embedded[name] ?? unmodelled(`${name} inside ${this.documentName}`)];
  }

  getEmbeddedDocument(name, id, options) {
    return this.getEmbeddedCollection(name).get(id, options);
  }

  createEmbeddedDocuments(name, data, options = {}) {
    return documentClasses[name].createDocuments(data, { ...options, parent: this });
  }

  updateEmbeddedDocuments(name, updates, options = {}) {
    return documentClasses[name].updateDocuments(updates, { ...options, parent: this });
  }

  deleteEmbeddedDocuments(name, ids, options = {}) {
    return documentClasses[name].deleteDocuments(ids, { ...options, parent: this });
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  unsetFlag(scope, key) {
    return this.setFlag(scope, key, new ForcedDeletion());
  }

  // Life-cycle steps. The `_pre` ones run on the writing client, the `_on` ones on every client.
  async _preCreate() {}
  async _preUpdate() {}
  async _preUpdateOperation() {}
  async _preDelete() {}
  _onCreate() {}
  _onUpdate() {}
  _onUpdateOperation() {}
  _onDelete() {}
  _onChildrenChanged() {}
}

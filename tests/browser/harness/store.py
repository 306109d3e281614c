"""The world's documents as Foundry's server keeps them, and the writes that change them."""

import copy
import time

COLLECTIONS = ("User", "Setting", "Folder", "Actor", "Item", "Scene", "Combat", "ChatMessage", "Macro")
FIELDS = {
    "ActiveEffect": "effects",
    "AmbientLight": "lights",
    "Combatant": "combatants",
    "Item": "items",
    "Level": "levels",
    "Region": "regions",
    "RegionBehavior": "behaviors",
    "Token": "tokens",
    "Wall": "walls",
}
WITHOUT_STATS = {"Token", "Wall", "Region", "Level", "AmbientLight"}


class RefusedError(Exception):
    """A write that Foundry's server would reject."""


def merge(target, changes):
    for key, value in changes.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif key.startswith("=="):
            target[key[2:]] = copy.deepcopy(value)
        elif isinstance(value, dict):
            if not isinstance(target.get(key), dict):
                target[key] = {}
            merge(target[key], value)
        else:
            target[key] = copy.deepcopy(value)
    return target


def by_id(documents, document_id):
    return next((document for document in documents if document["_id"] == document_id), None)


def _required(documents, name, document_id):
    found = by_id(documents, document_id)
    if found is None or found.get("_tombstone"):
        raise RefusedError(f'{name} "{document_id}" does not exist!')
    return found


class Place:
    """The list that a write goes to, and the documents above it."""

    def __init__(self, documents, parent_uuid, name):
        self.documents = documents
        self.above = {}
        #: The uuid of the unlinked token whose delta takes this write, if any.
        self.token = None
        parts = parent_uuid.split(".") if parent_uuid else []
        holder = None
        for kind, document_id in zip(parts[::2], parts[1::2], strict=True):
            holder = self.above[kind] = _required(self._list_in(holder, kind, parts), kind, document_id)
        self.siblings = self._list_in(holder, name, parts)

    def _list_in(self, holder, name, parts):
        if holder is None:
            return self.documents[name]
        if name != "Actor":
            return holder.setdefault(FIELDS[name], [])
        self.token = ".".join(parts[:4])
        base = _required(self.documents["Actor"], "Actor", holder["actorId"])
        self._inherited = {field: base.get(field, []) for field in ("items", "effects")}
        self._actor = {**copy.deepcopy(holder.get("delta") or {}), "_id": base["_id"]}
        for field, inherited in self._inherited.items():
            listed = {
                entry["_id"]: entry for entry in [*copy.deepcopy(inherited), *self._actor.get(field, [])]
            }
            self._actor[field] = [entry for entry in listed.values() if not entry.get("_tombstone")]
        return [self._actor]

    def target(self, name, entry):
        return _required(self.siblings, name, entry["_id"])

    def save_delta(self):
        """Keeps only the items and effects that differ from the base actor's."""
        delta = {key: value for key, value in self._actor.items() if key != "_id"}
        for field, inherited in self._inherited.items():
            gone = [
                {"_id": old["_id"], "_tombstone": True}
                for old in inherited
                if not by_id(delta[field], old["_id"])
            ]
            delta[field] = [entry for entry in delta[field] if entry not in inherited] + gone
        self.above["Token"]["delta"] = delta
        return delta


def _stamp(write, entry, user_id):
    now = int(time.time() * 1000)
    if write["name"] not in WITHOUT_STATS and write["action"] != "delete":
        created = {"createdTime": now} if write["action"] == "create" else {}
        merge(entry, {"_stats": {**created, "modifiedTime": now, "lastModifiedBy": user_id}})


def apply_write(place, write, user_id):
    """Changes the world, and returns what every client is told."""
    name, action = write["name"], write["action"]
    for entry in write["entries"]:
        if action != "create":
            place.target(name, entry)
        elif place.above and by_id(place.siblings, entry["_id"]):
            raise RefusedError(f"The _id [{entry['_id']}] already exists within the parent collection")
    for entry in write["entries"]:
        _stamp(write, entry, user_id)
        if action == "update":
            merge(place.target(name, entry), entry)
            continue
        # At the top level, creating with an id that is taken replaces that document.
        place.siblings[:] = [sibling for sibling in place.siblings if sibling["_id"] != entry["_id"]]
        if action == "create":
            place.siblings.append(copy.deepcopy(entry))
    delta = {"token": place.token, "delta": place.save_delta()} if place.token else {}
    return {**write, **delta, "userId": user_id}

"""A Foundry world, built tersely before its first client joins."""

import copy
import json
import random
import threading
from collections import defaultdict, deque

from tests.browser.harness.creatures import id_for
from tests.browser.harness.permissions import DEFAULT_PERMISSIONS, GAMEMASTER, OWNER, PLAYER
from tests.browser.harness.store import COLLECTIONS, WITHOUT_STATS, by_id, merge

TARGETS = ("v13-5.2", "v14-5.3", "v14-6")
#: In milliseconds: long before any write in a test.
BUILT_AT = 1_700_000_000_000


def expand(changes):
    """Turns dotted keys into nested dictionaries."""
    expanded = {}
    for path, value in (changes or {}).items():
        nested = value
        for key in reversed(path.split(".")):
            nested = {key: nested}
        merge(expanded, nested)
    return expanded


class Source(dict):
    """A document's source data, which the hub keeps current as clients write."""

    uuid = ""

    @property
    def id(self):
        return self["_id"]

    @property
    def actor_uuid(self):
        """Of a token: the uuid of its actor, linked or not."""
        return f"{'' if self.get('actorLink') else self.uuid + '.'}Actor.{self['actorId']}"


def _add(siblings, kind, data, changes=None, parent=None):
    source = Source(merge(copy.deepcopy(data), expand(changes)))
    if kind not in WITHOUT_STATS:
        source["_stats"] = {"createdTime": BUILT_AT, "modifiedTime": BUILT_AT, "lastModifiedBy": None}
    stem = source.get("name") or kind
    ids = (id_for(f"{id_for(stem)[:10]}{len(siblings)}x{n}" if n else stem) for n in range(len(siblings) + 2))
    source.setdefault("_id", next(free for free in ids if not by_id(siblings, free)))
    source.uuid = f"{parent.uuid + '.' if parent else ''}{kind}.{source.id}"
    siblings.append(source)
    return source


class SceneBuilder:
    """Places things by (column, row) from the map's corner. On a hex grid, give pixels in `changes`."""

    def __init__(self, source):
        self.source, self.id, self.uuid = source, source.id, source.uuid

    def pixels(self, column, row):
        size, padding = self.source["grid"]["size"], self.source["padding"]
        left, top = (-(-padding * self.source[side] // size) for side in ("width", "height"))
        return round((left + column) * size), round((top + row) * size)

    def _add(self, kind, field, data, changes):
        return _add(self.source.setdefault(field, []), kind, data, changes, self.source)

    def token(self, actor, column, row, changes=None, **fields):
        x, y = self.pixels(column, row)
        data = {"name": actor["name"], **actor.get("prototypeToken", {}), "actorId": actor.id, "x": x, "y": y}
        return self._add("Token", "tokens", data | fields, changes)

    def wall(self, start, end, **fields):
        return self._add("Wall", "walls", {"c": [*self.pixels(*start), *self.pixels(*end)], **fields}, None)

    def light(self, column, row, config, **fields):
        x, y = self.pixels(column + 0.5, row + 0.5)
        return self._add("AmbientLight", "lights", {"x": x, "y": y, "config": config, **fields}, None)

    def region(self, start, end, *behaviors, changes=None, name="Region"):
        """A rectangle. Each behaviour is a type, such as "dnd5e.difficultTerrain", or its whole source."""
        (x, y), (right, bottom) = self.pixels(*start), self.pixels(*end)
        shape = {"type": "rectangle", "x": x, "y": y, "width": right - x, "height": bottom - y, "hole": False}
        region = self._add("Region", "regions", {"name": name, "shapes": [shape], "behaviors": []}, changes)
        for behavior in behaviors:
            _add(
                region["behaviors"],
                "RegionBehavior",
                {"type": behavior} if isinstance(behavior, str) else behavior,
            )
        return region

    def level(self, name, bottom, top):
        """A further v14 level. Tokens are on the default one unless given `level=`."""
        self.source.setdefault("levels", [{"_id": "defaultLevel0000"}])
        return self._add("Level", "levels", {"name": name, "elevation": {"bottom": bottom, "top": top}}, None)


class World:
    def __init__(self, target=TARGETS[0]):
        self.target = target
        self.id = "test-world"
        self.lock = threading.RLock()
        self.documents = {name: [] for name in COLLECTIONS}
        self.permissions = dict(DEFAULT_PERMISSIONS)
        self.modules = []
        self.packed = {}
        self.paused = False
        #: Each die that any client has rolled, as (faces, result).
        self.rolled = []
        self._script = defaultdict(deque)
        self._random = random.Random(0)
        self.gm = self.user("Gamemaster", role=GAMEMASTER)
        self.setting("core.time", 0)

    def add(self, kind, data, changes=None):
        return _add(self.documents[kind], kind, data, changes)

    def user(self, name, role=PLAYER):
        return self.add("User", {"name": name, "role": role})

    def setting(self, key, value):
        self.documents["Setting"][:] = [old for old in self.documents["Setting"] if old["key"] != key]
        return self.add("Setting", {"key": key, "value": json.dumps(value)})

    def actor(self, source, changes=None, *, owner=None, items=(), **fields):
        """`owner` also gets a character as their assigned one, if they have none."""
        actor = self.add("Actor", source | fields, changes)
        actor.setdefault("items", []).extend(copy.deepcopy(list(items)))
        if owner:
            merge(actor, {"ownership": {owner.id: OWNER}})
            if actor["type"] == "character":
                owner.setdefault("character", actor.id)
        return actor

    def _pack(self, pack, kind, source, changes):
        document = _add([], kind, source, changes)
        document.uuid = f"Compendium.{pack}.{document.uuid}"
        self.packed[document.uuid] = document
        return document

    def packed_actor(self, source, changes=None, *, pack="world.beasts"):
        """An actor in a compendium."""
        return self._pack(pack, "Actor", source, changes)

    def packed_item(self, source, changes=None, *, pack="world.features"):
        return self._pack(pack, "Item", source, changes)

    def group(self, *members):
        system = {"members": [{"actor": member.id} for member in members]}
        return self.actor({"name": "Party", "type": "group", "system": system})

    def scene(self, columns=16, rows=12, changes=None, *, name="Clearing", grid=1):
        """The first scene is the active one. Spaces are 100 pixels and 5 ft, with Foundry's usual padding."""
        data = {
            "name": name,
            "active": not self.documents["Scene"],
            "width": columns * 100,
            "height": rows * 100,
            "padding": 0.25,
            "environment": {"globalLight": {"enabled": True}},
            "grid": {"type": grid, "size": 100, "distance": 5, "units": "ft"},
        }
        return SceneBuilder(self.add("Scene", data, changes))

    def combat(self, *tokens, **fields):
        """Not yet started, with turns in the order given."""
        scene_id = tokens[0].uuid.split(".")[1] if tokens else None
        combat = self.add("Combat", {"scene": scene_id, "active": True, "combatants": [], **fields})
        for place, token in enumerate(tokens):
            data = {"_id": token.id, "tokenId": token.id, "actorId": token["actorId"], "sceneId": scene_id}
            _add(combat["combatants"], "Combatant", data | {"initiative": 20 - place}, parent=combat)
        return combat

    def dice(self, **faces):
        """Scripts the next results, for whoever rolls: `dice(d20=[14, 3], d4=2)`. Later ones are seeded."""
        with self.lock:
            for die, results in faces.items():
                self._script[int(die[1:])].extend([results] if isinstance(results, int) else results)

    def next_face(self, faces):
        result = self._script[faces].popleft() if self._script[faces] else self._random.randint(1, faces)
        self.rolled.append((faces, result))
        return result

    def snapshot(self):
        return {
            "world": {"id": self.id, "title": "Test World"},
            "documents": self.documents,
            "permissions": self.permissions,
            "modules": self.modules,
            "packed": self.packed,
            "paused": self.paused,
        }

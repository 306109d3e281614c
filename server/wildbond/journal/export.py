"""Reading the journal from outside the server, and the export: one file that replays by itself."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from wildbond.engine.record import RulingRecord
from wildbond.engine.replay import scenes_needed
from wildbond.install import SetupError, version
from wildbond.journal import format as disk
from wildbond.journal.format import SceneMessage
from wildbond_protocol.messages import SceneSent

EXPORT_FORMAT = 2
MAX_EXPORT_MIB = 256


class Ruling(msgspec.Struct):
    """`began` is in seconds since 1970. `history` rises each time the world is restored from a backup."""

    began: Annotated[float, msgspec.Meta(ge=0, le=32e9)]
    history: int
    case: RulingRecord


class WorldRecord(msgspec.Struct):
    """`scenes` has the scene messages that the rulings were decided on, by their number in the log."""

    world: str
    lineage: str
    title: str
    rulings: list[Ruling]
    scenes: dict[int, SceneMessage]

    def has_maps_for(self, case: RulingRecord) -> bool:
        whole = [
            (sent.scene.id, number) for number, sent in self.scenes.items() if isinstance(sent, SceneSent)
        ]
        return all(
            needed in self.scenes and any(scene == found and number <= needed for found, number in whole)
            for scene, needed in scenes_needed(case)
        )


class Export(msgspec.Struct):
    format: int
    wildbond: str
    worlds: list[WorldRecord]


class Listed(NamedTuple):
    """A world in the journal, and how many rulings it has."""

    key: str
    world: str
    lineage: str
    title: str
    rulings: int

    @property
    def name(self) -> str:
        return f"{self.world}/{self.lineage}" if self.lineage else self.world


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """One steady view of the journal, even while the server writes to it."""
    path = folder / disk.FILE_NAME
    if not path.exists():
        raise SetupError(f"There is no journal in {folder}. The server makes one when it first runs.")
    try:
        with disk.open_for_reading(path) as db:
            db.execute("BEGIN")
            disk.refuse_newer(db, path)
            yield db
    except disk.UNREADABLE as error:
        raise SetupError(f"The journal {path} cannot be read: {error}.") from None


def list_worlds(db: sqlite3.Connection, wanted: str | None = None) -> list[Listed]:
    """Every world, or those with the `wanted` id or title, in any letter case."""
    rows = db.execute("SELECT key, title, (SELECT count(*) FROM cases WHERE world = key) FROM worlds")
    worlds = [Listed(key, *disk.split_key(key), title, count) for key, title, count in rows]
    if wanted is None:
        return worlds
    chosen = [
        world
        for world in worlds
        if wanted.strip().casefold() in (name.casefold() for name in (world.world, world.name, world.title))
    ]
    if not chosen:
        known = ", ".join(world.name for world in worlds) or "none yet"
        raise SetupError(f"The journal has no world named {wanted}. It has: {known}.")
    return chosen


def newest_rulings(db: sqlite3.Connection, world: Listed, last: int, *, whole: bool) -> list[Ruling]:
    """Oldest first. Unless `whole`, the cases come without their facts and steps."""
    query = "SELECT number, began, history, head FROM cases WHERE world = ? ORDER BY number DESC LIMIT ?"
    return [
        Ruling(
            began, history, disk.read_case(db, world.key, number, head) if whole else disk.unpack_head(head)
        )
        for number, began, history, head in reversed(db.execute(query, (world.key, last)).fetchall())
    ]


def _scenes_for(db: sqlite3.Connection, key: str, rulings: list[Ruling]) -> dict[int, SceneMessage]:
    since_sent = """
        SELECT number, body FROM scenes WHERE world = :world AND scene = :scene AND number <= :last
        AND number >= (
            SELECT max(number) FROM scenes
            WHERE world = :world AND scene = :scene AND number <= :last AND whole
        )"""
    bodies: dict[int, bytes] = {}
    for scene, last in {needed for ruling in rulings for needed in scenes_needed(ruling.case)}:
        bodies.update(db.execute(since_sent, {"world": key, "scene": scene, "last": last}))
    return {number: disk.unpack_scene(bodies[number]) for number in sorted(bodies)}


def export_json(db: sqlite3.Connection, worlds: list[Listed], last: int) -> str:
    """Plain ASCII, which survives whatever a Windows shell does to redirected output."""
    records = []
    for world in worlds:
        rulings = newest_rulings(db, world, last, whole=True)
        scenes = _scenes_for(db, world.key, rulings)
        records.append(WorldRecord(world.world, world.lineage, world.title, rulings, scenes))
    export = Export(EXPORT_FORMAT, version(), records)
    return json.dumps(msgspec.to_builtins(export), separators=(",", ":"))


def read_export(path: Path) -> Export:
    if path.stat().st_size > MAX_EXPORT_MIB * 1024**2:
        raise SetupError(f"{path} is over the limit of {MAX_EXPORT_MIB} MiB. Export less, with --last.")
    try:
        # Given bytes, `json` also reads the UTF-16 that Windows PowerShell redirects to.
        content = json.loads(path.read_bytes())
        found = content.get("format") if isinstance(content, dict) else None
        if isinstance(found, int) and found > EXPORT_FORMAT:
            raise SetupError(f"{path} was exported by a newer Wildbond (format {found}). Update Wildbond.")
        return msgspec.convert(content, Export, str_keys=True)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise SetupError(f"{path} is not a file from `wildbond log --json`: {error}") from None

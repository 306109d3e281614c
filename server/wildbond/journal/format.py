"""How the journal lies on disk. A change here, or to a record, raises `FORMAT` and needs a migration.

A case is a small `head` that is rewritten as it goes, and `parts` that are written once: its facts at
position 0, then its steps. Parts and scenes are compressed, as facts repeat themselves.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import msgspec

from wildbond.engine.record import RulingRecord
from wildbond.install import SetupError
from wildbond.runtime.steps import Step
from wildbond_protocol.facts import Facts
from wildbond_protocol.messages import SceneChanged, SceneSent, encode

FORMAT = 2
FILE_NAME = "journal.sqlite"

SCHEMA = f"""
BEGIN;
CREATE TABLE worlds (
    key TEXT PRIMARY KEY, title TEXT NOT NULL, history INTEGER NOT NULL, last_write TEXT,
    ticks INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE cases (
    world TEXT NOT NULL, number INTEGER NOT NULL, history INTEGER NOT NULL, id TEXT NOT NULL, cause TEXT,
    finished INTEGER NOT NULL, began REAL NOT NULL, part_bytes INTEGER NOT NULL, head BLOB NOT NULL
);
CREATE UNIQUE INDEX cases_in_order ON cases (world, number);
CREATE UNIQUE INDEX cases_by_id ON cases (world, history, id);
CREATE INDEX cases_by_cause ON cases (world, history, cause) WHERE cause IS NOT NULL;
CREATE TABLE parts (
    world TEXT NOT NULL, number INTEGER NOT NULL, position INTEGER NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (world, number, position)
);
CREATE TABLE scenes (
    world TEXT NOT NULL, number INTEGER NOT NULL, scene TEXT NOT NULL, whole INTEGER NOT NULL,
    body BLOB NOT NULL, PRIMARY KEY (world, number)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# Format 2 only adds events, and fields with defaults, so the records of format 1 are read as they are.
FROM_FORMAT_1 = "PRAGMA user_version = 2"

UNREADABLE = (sqlite3.DatabaseError, zlib.error, msgspec.DecodeError, UnicodeDecodeError, TypeError)

SceneMessage = SceneSent | SceneChanged

_decode_head = msgspec.json.Decoder(RulingRecord).decode
_decode_facts = msgspec.json.Decoder(Facts).decode
_decode_step = msgspec.json.Decoder(Step).decode
_decode_scene = msgspec.json.Decoder(SceneMessage).decode


def world_key(world: str, lineage: str) -> str:
    return encode((world, lineage)).decode()


def split_key(key: str) -> tuple[str, str]:
    return msgspec.json.decode(key, type=tuple[str, str])


def pack(value: object) -> bytes:
    return zlib.compress(encode(value), level=1)


def pack_head(case: RulingRecord) -> bytes:
    return encode(msgspec.structs.replace(case, facts=None, steps=[]))


def parts_of(case: RulingRecord) -> Iterator[tuple[int, object]]:
    if case.facts is not None:
        yield 0, case.facts
    yield from enumerate(case.steps, start=1)


def unpack_head(head: bytes) -> RulingRecord:
    """The case without its facts and steps."""
    return _decode_head(head)


def read_case(db: sqlite3.Connection, world: str, number: int, head: bytes) -> RulingRecord:
    case = unpack_head(head)
    query = "SELECT position, body FROM parts WHERE world = ? AND number = ? ORDER BY position"
    for position, body in db.execute(query, (world, number)).fetchall():
        if position == 0:
            case.facts = _decode_facts(zlib.decompress(body))
        else:
            case.steps.append(_decode_step(zlib.decompress(body)))
    return case


def unpack_scene(body: bytes) -> SceneMessage:
    message: SceneMessage = _decode_scene(zlib.decompress(body))
    return message


def open_for_reading(path: Path) -> closing[sqlite3.Connection]:
    # Path.as_uri would name a network share's host, which SQLite refuses.
    return closing(sqlite3.connect(f"file:{quote(str(path), safe='')}?mode=ro", uri=True))


def refuse_newer(db: sqlite3.Connection, path: Path) -> None:
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise SetupError(
            f"The journal {path} was written by a newer Wildbond (format {found}; this one reads {FORMAT}) "
            "and was left as it is.\nUpdate Wildbond, or choose another folder with --data-dir."
        )

"""One world's part of the journal, as the engine's `Store`.

What the engine saves is held in memory until `commit` writes it in one short transaction. So a slow frame
keeps no other world out of the file, and when the file cannot be written the fight goes on from memory.
"""

import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from wildbond.engine.record import RulingRecord
from wildbond.journal.database import Journal
from wildbond.journal.format import SceneMessage, pack, pack_head, parts_of, read_case
from wildbond.journal.pruning import Retention, prune
from wildbond_protocol.messages import SceneSent, encode

RETRY_SECONDS = 5
MAX_UNWRITTEN = 200


@dataclass(slots=True)
class _Held:
    """A case that is unfinished or not yet written. `written` has the size of each part that is on disk."""

    case: RulingRecord
    history: int
    number: int
    began: float
    written: dict[int, int] = field(default_factory=dict)
    changed: bool = True


def _is_finished(case: RulingRecord) -> bool:
    return case.shown and case.state not in ("queued", "open")


class WorldStore:
    def __init__(self, journal: Journal, key: str, title: str = "", keep: Retention | None = None) -> None:
        self._journal = journal
        self.key = key
        self._title = title
        self._keep = keep or Retention()
        self._held: dict[tuple[int, str], _Held] = {}
        self._scenes: list[tuple[str, int, str, bool, SceneMessage]] = []
        self._history = 0
        self._last_write: str | None = None
        self._last_case = self._last_scene = self._ticks = 0
        journal.read(self._resume, None)
        self._generation = journal.generation
        self._world_changed = True
        self._retry_at = 0.0
        # The first commit prunes, or a world that never stays long would never be pruned.
        self._rows_since_pruning = self._keep.rulings
        self._bytes_since_pruning = 0

    def save(self, case: RulingRecord) -> None:
        held = self._held.get((self._history, case.id))
        if held is None:
            held = self._journal.read(lambda db: self._hold_again(db, case), None) or self._hold_new(case)
            self._held[self._history, case.id] = held
        held.case = case
        held.changed = True

    def has(self, case_id: str) -> bool:
        return (self._history, case_id) in self._held or self._journal.read(
            lambda db: bool(self._rows(db, "number", "id = ?", case_id)), False
        )

    def load(self, case_id: str) -> RulingRecord | None:
        if held := self._held.get((self._history, case_id)):
            return held.case
        return next(iter(self._find(lambda _: False, "id = ?", case_id)), None)

    def unfinished(self) -> list[RulingRecord]:
        return self._find(lambda case: not _is_finished(case), "NOT finished")

    def caused_by(self, step_ids: Sequence[str]) -> list[RulingRecord]:
        among = "cause IN (SELECT value FROM json_each(?))"
        return self._find(lambda case: case.cause in step_ids, among, encode(list(step_ids)).decode())

    def marked(self, mark: str) -> list[RulingRecord]:
        found = self._find(lambda case: mark in case.marks, "instr(CAST(head AS TEXT), ?)", mark)
        return [case for case in found if mark in case.marks]

    def last_write(self) -> str | None:
        return self._last_write

    def set_last_write(self, request_id: str) -> None:
        self._world_changed |= request_id != self._last_write
        self._last_write = request_id

    def tick(self) -> int:
        self._ticks += 1
        self._world_changed = True
        return self._ticks

    def begin_history(self) -> None:
        self._history += 1
        self._world_changed = True

    def log_scene(self, message: SceneMessage) -> int:
        scene = message.scene.id if isinstance(message, SceneSent) else message.change.scene
        self._last_scene += 1
        self._scenes.append((self.key, self._last_scene, scene, isinstance(message, SceneSent), message))
        return self._last_scene

    @property
    def is_written(self) -> bool:
        return not (self._world_changed or self._scenes or any(held.changed for held in self._held.values()))

    def commit(self, *, at_once: bool = False) -> None:
        """Write what was saved. After a failure it waits a while before it tries again, unless `at_once`."""
        if at_once or time.monotonic() >= self._retry_at:
            # A write that finds the file damaged is made again, into the new one.
            if self._write() or (self._generation != self._journal.generation and self._write()):
                self._retry_at = 0
            else:
                self._retry_at = time.monotonic() + RETRY_SECONDS
        self._let_go()

    def _resume(self, db: sqlite3.Connection) -> None:
        query = "SELECT history, last_write, ticks FROM worlds WHERE key = ?"
        if row := db.execute(query, (self.key,)).fetchone():
            self._history, self._last_write, self._ticks = row
        self._last_case, self._last_scene = (
            db.execute(f"SELECT max(number) FROM {table} WHERE world = ?", (self.key,)).fetchone()[0] or 0
            for table in ("cases", "scenes")
        )

    def _rows(self, db: sqlite3.Connection, columns: str, condition: str, *values: str) -> list[sqlite3.Row]:
        query = f"SELECT {columns} FROM cases WHERE world = ? AND history = ? AND {condition}"
        return db.execute(query, (self.key, self._history, *values)).fetchall()

    def _find(
        self, wanted: Callable[[RulingRecord], bool], condition: str, *values: str
    ) -> list[RulingRecord]:
        """The held cases that are `wanted`, and the others that meet the same `condition` in SQL."""

        def read(db: sqlite3.Connection) -> dict[int, RulingRecord]:
            return {
                number: read_case(db, self.key, number, head)
                for number, case_id, head in self._rows(db, "number, id, head", condition, *values)
                if (self._history, case_id) not in self._held
            }

        found = self._journal.read(read, dict[int, RulingRecord]())
        for held in self._held.values():
            if held.history == self._history and wanted(held.case):
                found[held.number] = held.case
        return [found[number] for number in sorted(found)]

    def _hold_new(self, case: RulingRecord) -> _Held:
        self._last_case += 1
        self._rows_since_pruning += 1
        return _Held(case, self._history, self._last_case, time.time())

    def _hold_again(self, db: sqlite3.Connection, case: RulingRecord) -> _Held | None:
        for number, began in self._rows(db, "number, began", "id = ?", case.id):
            sizes = "SELECT position, length(body) FROM parts WHERE world = ? AND number = ?"
            return _Held(case, self._history, number, began, dict(db.execute(sizes, (self.key, number))))
        return None

    def _forget_what_was_written(self) -> None:
        self._generation = self._journal.generation
        self._world_changed = True
        for held in self._held.values():
            held.written.clear()
            held.changed = True

    def _write(self) -> bool:
        if self._generation != self._journal.generation:
            self._forget_what_was_written()
        if self.is_written:
            return True
        changed = [held for held in self._held.values() if held.changed]
        packed = [
            (held, {place: pack(part) for place, part in parts_of(held.case) if place not in held.written})
            for held in changed
        ]
        scenes = [(*row[:-1], pack(row[-1])) for row in self._scenes]
        due = self._keep.is_due(self._rows_since_pruning, self._bytes_since_pruning)

        def change(db: sqlite3.Connection) -> None:
            if due:
                prune(db, self.key, self._history, self._keep)
            if self._world_changed:
                world = (self.key, self._title, self._history, self._last_write, self._ticks)
                db.execute("INSERT OR REPLACE INTO worlds VALUES (?, ?, ?, ?, ?)", world)
            if scenes:
                db.executemany("INSERT OR REPLACE INTO scenes VALUES (?, ?, ?, ?, ?)", scenes)
            for held, parts in packed:
                self._write_case(db, held, parts)

        if not self._journal.write(change, self._generation):
            return False
        if due:
            self._rows_since_pruning = self._bytes_since_pruning = 0
        self._mark_written(packed, sum(len(row[-1]) for row in scenes))
        return True

    def _write_case(self, db: sqlite3.Connection, held: _Held, parts: dict[int, bytes]) -> None:
        case = held.case
        size = sum(held.written.values()) + sum(map(len, parts.values()))
        fixed = (self.key, held.number, held.history, case.id, case.cause)
        db.execute(
            "INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (world, number) DO UPDATE "
            "SET cause = excluded.cause, finished = excluded.finished, "
            "part_bytes = excluded.part_bytes, head = excluded.head",
            (*fixed, _is_finished(case), held.began, size, pack_head(case)),
        )
        for place, body in parts.items():
            db.execute(
                "INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)", (self.key, held.number, place, body)
            )

    def _mark_written(self, packed: list[tuple[_Held, dict[int, bytes]]], scene_bytes: int) -> None:
        for held, parts in packed:
            sizes = {place: len(body) for place, body in parts.items()}
            held.written |= sizes
            held.changed = False
            self._bytes_since_pruning += sum(sizes.values())
        self._rows_since_pruning += len(self._scenes)
        self._bytes_since_pruning += scene_bytes
        self._scenes.clear()
        self._world_changed = False

    def _let_go(self) -> None:
        """Free the cases that are over. Of those that could not be written, the newest stay."""
        over = [key for key, held in self._held.items() if key[0] != self._history or _is_finished(held.case)]
        waiting = set([key for key in over if self._held[key].changed][-MAX_UNWRITTEN:])
        for key in over:
            if key not in waiting:
                del self._held[key]
        del self._scenes[:-MAX_UNWRITTEN]

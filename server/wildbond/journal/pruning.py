"""What keeps a world's part of the journal from growing for ever."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

MIB = 1024**2


@dataclass(frozen=True)
class Retention:
    """What each world keeps. It is pruned whenever it has written a further `1 / slack` of a limit."""

    rulings: int = 5_000
    ruling_bytes: int = 64 * MIB
    scene_messages: int = 20_000
    scene_bytes: int = 32 * MIB
    slack: int = 20

    def is_due(self, rows: int, size: int) -> bool:
        most_rows = min(self.rulings, self.scene_messages)
        most_bytes = min(self.ruling_bytes, self.scene_bytes)
        return rows * self.slack >= most_rows or size * self.slack >= most_bytes


def _newest_to_drop(newest_first: Iterable[tuple[int, int]], most_rows: int, most_bytes: int) -> int:
    """Of (number, size) rows, the first number that does not fit, or 0. The very newest always fits."""
    total = 0
    for count, (number, size) in enumerate(newest_first):
        total += size
        if count and (count >= most_rows or total > most_bytes):
            return number
    return 0


def prune(db: sqlite3.Connection, world: str, history: int, keep: Retention) -> None:
    """Drop the oldest rulings and scene messages. A ruling that is still going on stays."""
    sizes = "SELECT number, part_bytes + length(head) FROM cases WHERE world = ? ORDER BY number DESC"
    last = _newest_to_drop(db.execute(sizes, (world,)).fetchall(), keep.rulings, keep.ruling_bytes)
    old = "FROM cases WHERE world = :world AND number <= :last AND (finished OR history < :history)"
    names = {"world": world, "last": last, "history": history}
    db.execute(f"DELETE FROM parts WHERE world = :world AND number IN (SELECT number {old})", names)
    db.execute(f"DELETE {old}", names)

    sizes = "SELECT number, length(body) FROM scenes WHERE world = ? ORDER BY number DESC"
    last = _newest_to_drop(db.execute(sizes, (world,)).fetchall(), keep.scene_messages, keep.scene_bytes)
    db.execute("DELETE FROM scenes WHERE world = ? AND number <= ?", (world, last))

"""The journal as a file in the worker's memory, whose changed pages the worker copies to IndexedDB."""

import sqlite3

from wildbond.journal.database import Journal, connect


class BrowserJournal(Journal):
    def _connect(self) -> sqlite3.Connection:
        # With no write-ahead log, the one file holds every commit.
        return connect(self.path, journal_mode="MEMORY")

    def _begin_again(self, damage: Exception) -> None:
        # Emptied in place, as the worker watches this file and no other.
        self.path.write_bytes(b"")
        self._db = self._connect()
        self.generation += 1
        self._tell(f"It was damaged ({damage}), so a new one was begun. Older rulings cannot be undone.")

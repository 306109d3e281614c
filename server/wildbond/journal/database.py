"""The journal's file, and what is done when it is deleted, damaged or full: say so, and go on."""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from wildbond.install import SetupError
from wildbond.journal.format import (
    FILE_NAME,
    FROM_FORMAT_1,
    SCHEMA,
    UNREADABLE,
    open_for_reading,
    refuse_newer,
)

T = TypeVar("T")

LOCK_NAME = "server.lock"
MAX_BYTES = 2 * 1024**3
PAGE_BYTES = 4096
BUSY_SECONDS = 0.25
# A disk that is nearly full takes some writes and refuses others, which is all one trouble.
RECOVERY_SECONDS = 60

# Faults of the disk or of another program, which leave the file sound.
_PASSING = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF not in _PASSING


def connect(target: Path | str, journal_mode: str = "WAL") -> sqlite3.Connection:
    db = sqlite3.connect(target, timeout=BUSY_SECONDS, check_same_thread=False)
    try:
        db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        db.execute(f"PRAGMA journal_mode = {journal_mode}")
        # A commit survives the death of the process. After a power cut, Foundry's facts win anyway.
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute(f"PRAGMA max_page_count = {MAX_BYTES // PAGE_BYTES}")
        if db.execute("PRAGMA user_version").fetchone() == (0,):
            db.executescript(SCHEMA)
        elif db.execute("PRAGMA user_version").fetchone() == (1,):
            db.execute(FROM_FORMAT_1)
        db.execute("SELECT count(*) FROM worlds").fetchone()
    except BaseException:
        db.close()
        raise
    return db


def _claim(folder: Path) -> sqlite3.Connection:
    """An exclusive SQLite lock works on every system, and is released however the process ends."""
    lock = sqlite3.connect(folder / LOCK_NAME, timeout=0, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise SetupError(
            f"Another Wildbond server is already running with the data folder {folder}.\n"
            "One server is enough for all your worlds. For a second, choose another folder with --data-dir."
        ) from None
    return lock


class Journal:
    """One connection, shared by every world and thread. No method raises because of the file.

    `trouble` tells the latest thing that went wrong. `generation` rises when an empty journal takes the place
    of a lost one, so that stores write what they hold again.
    """

    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self.path = folder / FILE_NAME
        self.generation = 0
        self.trouble = ""
        self._report = report
        self._turn = threading.Lock()
        self._on_disk = True
        self._failed_at: float | None = None
        self._told: set[str] = set()
        used_before = (folder / LOCK_NAME).exists()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = _claim(folder)
        except (OSError, sqlite3.Error) as error:
            raise SetupError(
                f"The data folder {folder} cannot be used: {error}.\nChoose another with --data-dir."
            ) from None
        try:
            self._open(used_before)
        except SetupError:
            self._lock.close()
            raise

    def close(self) -> None:
        with self._turn:
            self._db.close()
            self._lock.close()

    def news_for(self, world: str) -> str | None:
        """The latest trouble, once for each world."""
        if not self.trouble or world in self._told:
            return None
        self._told.add(world)
        return self.trouble

    def read(self, query: Callable[[sqlite3.Connection], T], otherwise: T) -> T:
        with self._turn:
            try:
                return query(self._db)
            except UNREADABLE as error:
                self._suffer(error)
                return otherwise

    def write(self, change: Callable[[sqlite3.Connection], None], generation: int) -> bool:
        """Make the change in one transaction, if it was meant for this generation. Says whether it did."""
        with self._turn:
            try:
                if self._on_disk and not self.path.exists():
                    self._restore()
                if generation != self.generation:
                    return False
                with self._db:
                    change(self._db)
            except (*UNREADABLE, OSError) as error:
                self._suffer(error)
                return False
            if self._failed_at is not None and time.monotonic() - self._failed_at > RECOVERY_SECONDS:
                self._failed_at, self.trouble = None, ""
                self._report("The journal is being written again.")
            return True

    def _connect(self) -> sqlite3.Connection:
        return connect(self.path)

    def _open(self, used_before: bool) -> None:
        try:
            if self.path.exists():
                with open_for_reading(self.path) as db:
                    refuse_newer(db, self.path)
            elif used_before:
                self._tell("The journal was deleted, so a new one was begun. Older rulings cannot be undone.")
            self._db = self._connect()
        except sqlite3.Error as error:
            if _is_damage(error):
                self._begin_again(error)
            else:
                self._do_without(error)

    def _suffer(self, error: Exception) -> None:
        if self._on_disk and not isinstance(error, OSError) and _is_damage(error):
            self._db.close()
            self._begin_again(error)
            return
        if self._failed_at is None:
            self._tell(
                f"The journal cannot be written ({error}). The fight goes on, and rulings wait in memory. "
                f"Make room on the disk that holds {self.path} before you stop the server."
            )
        self._failed_at = time.monotonic()

    def _begin_again(self, damage: Exception) -> None:
        stamp = time.strftime("%Y%m%d-%H%M%S")
        copies = len(list(self.path.parent.glob("journal-damaged-*.sqlite")))
        aside = self.path.with_name(f"journal-damaged-{stamp}-{copies + 1}.sqlite")
        try:
            for suffix in ("", "-wal", "-shm"):
                if (file := Path(f"{self.path}{suffix}")).exists():
                    file.rename(f"{aside}{suffix}")
            self._db = self._connect()
        except (OSError, sqlite3.Error) as error:
            self._do_without(error)
            return
        self.generation += 1
        self._tell(
            f"The journal was damaged ({damage}). It is kept as {aside}, and a new one was begun. "
            "The fight goes on, but older rulings cannot be undone."
        )

    def _do_without(self, error: Exception) -> None:
        self._db = connect(":memory:")
        self._on_disk = False
        self.generation += 1
        self._tell(
            f"The journal {self.path} cannot be opened ({error}). The fight goes on, "
            "but its rulings will be forgotten when the server stops."
        )

    def _restore(self) -> None:
        """A deleted file stays readable while it is open, so nothing need be lost."""
        folder = self.path.parent
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy = self.path.with_suffix(".restoring")
        copy.unlink(missing_ok=True)
        with closing(sqlite3.connect(copy)) as target:
            self._db.backup(target)
        self._db.close()
        try:
            for suffix in ("-wal", "-shm"):
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)
            copy.replace(self.path)
            self._db = self._connect()
            if not (folder / LOCK_NAME).exists():
                self._lock.close()
                self._lock = _claim(folder)
        except (OSError, sqlite3.Error, SetupError) as error:
            self._do_without(error)
            return
        self._tell("The journal was deleted while the server ran. It was written again, and nothing is lost.")

    def _tell(self, trouble: str) -> None:
        self.trouble, self._told = trouble, set()
        self._report(trouble)

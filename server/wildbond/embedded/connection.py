"""The worker's end of the link. Frames are JSON text, as they are on the server's websocket."""

from pathlib import Path

from wildbond.embedded.journal import BrowserJournal
from wildbond.engine.session import Session
from wildbond.install import SetupError
from wildbond.journal import export
from wildbond.journal.format import world_key
from wildbond.journal.store import WorldStore
from wildbond.net.frames import read_frame, rule_on
from wildbond.net.limits import Limits
from wildbond_protocol.messages import Hello, Problem, Role, ServerMessage, encode

EXPORTED_RULINGS = 500


class Connection:
    """One tab's time in the lead. The tabs have chosen their leader already, so every hello is given it."""

    def __init__(self, journal: BrowserJournal) -> None:
        self._journal = journal
        self._world: tuple[Session, WorldStore] | None = None

    def receive(self, frame: str) -> list[str]:
        """The answers, which are in the journal's file by now."""
        answers = self._answer(frame.encode(errors="replace"))
        if trouble := self._journal.news_for(""):
            answers.append(Problem("journal", trouble))
        return [encode(each).decode() for each in answers]

    @property
    def is_drawing(self) -> bool:
        return self._world is not None and self._world[0].is_drawing

    def draw(self) -> list[str]:
        """A little more of the panel, for when no frame is waiting."""
        return [encode(each).decode() for each in self._world[0].draw()] if self._world else []

    def close(self) -> None:
        self._journal.close()

    def _answer(self, frame: bytes) -> list[ServerMessage]:
        message = read_frame(frame, Limits.frame_bytes)
        if isinstance(message, Problem):
            return [message]
        if isinstance(message, Hello):
            key = world_key(message.world, message.lineage)
            store = WorldStore(self._journal, key, message.title or message.world)
            self._world = Session(store), store
            return [Role(True, message.version)]
        if self._world is None:
            return []
        session, store = self._world
        return rule_on(message, session.answer, store, print)


def connect(folder: str) -> Connection | None:
    """None if the journal in this folder was written by a newer Wildbond."""
    try:
        return Connection(BrowserJournal(Path(folder), print))
    except SetupError:
        return None


def export_rulings(folder: str) -> str:
    """What `wildbond log --json` prints."""
    with export.reading(Path(folder)) as db:
        return export.export_json(db, export.list_worlds(db), EXPORTED_RULINGS)

"""A ruling as the journal keeps it, and what the engine needs of a journal."""

from collections.abc import Sequence
from typing import Protocol

import msgspec

from wildbond.runtime.events import AnyEvent
from wildbond.runtime.ruling import RunOptions
from wildbond.runtime.steps import State, Step
from wildbond_protocol.cards import Card
from wildbond_protocol.facts import Facts
from wildbond_protocol.messages import SceneChanged, SceneSent


class RulingRecord(msgspec.Struct):
    """One ruling: its event, the facts that it began with, and every step so far.

    `facts` is set once, when it leaves the queue, and `steps` only grows. `cause` is the id of the step that
    raised the event, or of the ruling that the GM stepped into. `waiting` is the id of the request that is
    out. `shown` says that the table has the final card, or that there is none.
    """

    id: str
    root: str
    event: AnyEvent
    terms: RunOptions = RunOptions()
    cause: str | None = None
    state: State = "queued"
    facts: Facts | None = None
    steps: list[Step] = []
    waiting: str | None = None
    card: Card | None = None
    shown: bool = False

    def card_now(self) -> Card | None:
        """`card` keeps its buttons while the ruling is undone, as that can be undone in its turn."""
        if self.card and self.state in ("undone", "overruled"):
            return msgspec.structs.replace(self.card, state=self.state, buttons=(), more=())
        return self.card


class Store(Protocol):
    """One world's part of the journal. Cases come back in the order in which they were first saved."""

    def save(self, case: RulingRecord) -> None: ...

    def has(self, case_id: str) -> bool: ...

    def load(self, case_id: str) -> RulingRecord | None: ...

    def unfinished(self) -> list[RulingRecord]:
        """The cases that are queued or open, or whose card is not yet shown."""

    def caused_by(self, step_ids: Sequence[str]) -> list[RulingRecord]: ...

    def latest(self, count: int) -> list[RulingRecord]: ...

    def last_write(self) -> str | None:
        """The ledger's `last_write` as the world last reported it, or None for a world never seen."""

    def set_last_write(self, request_id: str) -> None: ...

    def tick(self) -> int:
        """A number that is higher than any before, across restarts."""

    def begin_history(self) -> None:
        """Set the cases so far aside: they stay in the log, and the methods above no longer see them."""

    def log_scene(self, message: SceneSent | SceneChanged) -> int:
        """Keep the message for replays, and return its number, which is higher than any before."""

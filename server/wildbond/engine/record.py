"""A ruling as the journal keeps it, and what the engine needs of a journal."""

from collections.abc import Sequence
from typing import Protocol

import msgspec

from wildbond.runtime.events import AnyEvent
from wildbond.runtime.ruling import RunOptions
from wildbond.runtime.steps import State, Step
from wildbond_protocol.cards import Card
from wildbond_protocol.events import Allow, Revise, Undo
from wildbond_protocol.facts import Facts
from wildbond_protocol.messages import SceneChanged, SceneSent

IN_PROGRESS = ("queued", "open")


class RulingRecord(msgspec.Struct):
    """One ruling: its event, the facts that it began with, and every step so far."""

    id: str
    # The ruling on the event or the press that began this chain.
    root: str
    event: AnyEvent
    options: RunOptions = msgspec.field(default=RunOptions(), name="terms")
    # The step that raised the event, or the ruling that this one overrides.
    cause: str | None = None
    state: State = "queued"
    # Set once, when it first leaves the queue. `steps` only grows.
    facts: Facts | None = None
    steps: list[Step] = []
    # The id of the request that is out.
    waiting: str | None = None
    card: Card | None = None
    # The table has the final card, or there is none.
    shown: bool = False
    # The tick at which it left the queue. Journal format 1 has none, nor any of the fields below.
    opened: int = 0
    # For an override and all that comes of it: the GM's press, and the root of the first ruling concerned.
    order: Undo | Revise | Allow | None = None
    origin: str | None = None
    # Its subjects when it opened, and the rulings in progress that it has set aside.
    holds: tuple[str, ...] = ()
    suspends: tuple[str, ...] = ()
    # See `Ruling.mark`. A marked ruling also remembers which rulings were waiting behind it.
    marks: tuple[str, ...] = ()
    behind: tuple[str, ...] = ()
    # Its event has ended a question that was asked `until` such an event. One event ends one question.
    ended_a_question: bool = False
    # Its card as a later ruling rewrote it. `card` stays as it was, for replays.
    rewritten: Card | None = None
    # See `engine/brought.py`. Only a proposal has any, and only while it is in progress.
    brought: Facts | None = None

    def card_now(self) -> Card | None:
        """`card` keeps its buttons while the ruling is undone, as that can be undone in its turn."""
        if self.card and self.state in ("undone", "overruled"):
            return msgspec.structs.replace(self.card, state=self.state, buttons=(), more=())
        return self.rewritten or self.card


class Store(Protocol):
    """One world's part of the journal. Records come back in the order in which they were first saved."""

    def save(self, record: RulingRecord) -> None: ...

    def has(self, ruling_id: str) -> bool: ...

    def load(self, ruling_id: str) -> RulingRecord | None: ...

    def unfinished(self) -> list[RulingRecord]:
        """The records that are queued or open, or whose card is not yet shown."""

    def caused_by(self, step_ids: Sequence[str]) -> list[RulingRecord]: ...

    def marked(self, mark: str) -> list[RulingRecord]: ...

    def last_write(self) -> str | None:
        """The ledger's `last_write` as the world last reported it, or None for a world never seen."""

    def set_last_write(self, request_id: str) -> None: ...

    def tick(self) -> int:
        """A number that is higher than any before, across restarts."""

    def begin_history(self) -> None:
        """Set the records so far aside: they stay in the log, and the methods above no longer see them."""

    def log_scene(self, message: SceneSent | SceneChanged) -> int:
        """Keep the message for replays, and return its number, which is higher than any before."""

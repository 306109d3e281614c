"""The steps that a ruling is made of. The journal stores them, and they are all that a ruling remembers."""

import hashlib
import string
from typing import Literal

from msgspec import field

from wildbond.runtime.events import AnyEvent
from wildbond_protocol.answers import Answer
from wildbond_protocol.base import Struct, Tagged
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Command
from wildbond_protocol.events import Revise
from wildbond_protocol.facts import Facts
from wildbond_protocol.questions import Question

State = Literal["queued", "open", "done", "refused", "failed", "undone", "overruled"]
Reason = Literal["turn-over", "combat-ended", "moot", "gave-way", "stood-aside"]

_ID_LETTERS = string.ascii_letters + string.digits


def derived_id(*parts: object) -> str:
    """A Foundry document id that comes out the same on every run of a ruling."""
    digest = hashlib.blake2b(repr(parts).encode(), digest_size=16).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest)


class Follow(Tagged, frozen=True):
    """Raise an event for another ruling. `by_summon` marks all that comes of a summon's effect (S8)."""

    event: AnyEvent
    by_summon: bool = False
    late: bool = False


class Restate(Tagged, frozen=True):
    """Mark other rulings as undone or overruled, or as standing again: id to (was, becomes)."""

    states: dict[str, tuple[State, State]]


class Interrupted(Tagged, frozen=True):
    """The request was overtaken before it was answered. Only journal format 1 has `stood-aside`."""

    reason: Reason


class Ruled(Tagged, frozen=True):
    """The GM counted a check, a save or an attack as passed or failed."""

    passed: bool


class Recalled(Tagged, frozen=True):
    """Something worked out from outside the facts, as JSON. A board's `version` is its scene log number."""

    value: str
    scene: str | None = None
    version: int = 0


Outcome = Answer | Interrupted | Ruled | Recalled
OVERRULED = Recalled("true")


class Step(Struct, frozen=True, omit_defaults=True):
    """`facts` are those read after it. One with no `request` is a note, of which the table hears nothing.

    `inverse` is given for a command that the facts cannot reverse. In a second run, the steps before the
    changed one are `inherited`, and those that clear the way are `take-back`. `tick` orders the answered
    steps of all rulings.
    """

    id: str
    key: str
    request: Command | Question | Follow | Restate | None = None
    outcome: Outcome | None = None
    facts: Facts | None = None
    not_undoable: bool = field(default=False, name="lasting")
    inverse: Command | None = None
    role: Literal["own", "inherited", "take-back"] = "own"
    tick: int = 0


class Change(Struct, frozen=True):
    """One thing that a ruling changed, as the command that puts it back and the one that redoes it.

    `on_return` is raised if putting it back brings a creature back.
    """

    before: Command
    after: Command
    on_return: AnyEvent | None = None


class Plan(Struct, frozen=True):
    """How to take a ruling back, with the rulings that came of it. `changes` are oldest first.

    `strayed` are the tokens that have moved since, and `combats` those that were running at the time. It
    `is_present` if nothing has happened since.
    """

    summary: tuple[Line, ...]
    private: bool
    changes: tuple[Change, ...]
    states: dict[str, tuple[State, State]]
    strayed: tuple[str, ...] = ()
    combats: tuple[str, ...] = ()
    is_present: bool = False


class Revision(Struct, frozen=True):
    """A second run of a ruling, with one step changed. It inherits the `boundary` steps that came before."""

    order: Revise
    boundary: int
    plan: Plan

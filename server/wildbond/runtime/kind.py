"""What shared code may know of a kind of creature. Each kind's folder in `rules/` exports one `Kind`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from wildbond_protocol.designs import Design, Growth
from wildbond_protocol.ledger import Turn

if TYPE_CHECKING:
    from wildbond.board import Board
    from wildbond.runtime.events import AnyEvent
    from wildbond.runtime.lines import Term
    from wildbond.runtime.ruling import Ruling
    from wildbond.runtime.situation import Figure, Situation
    from wildbond.runtime.steps import Change, Plan
    from wildbond_protocol.cards import Button, Line
    from wildbond_protocol.views import ActorOrders, CreatureView

D = TypeVar("D", bound=Design)


class TurnEdge(NamedTuple):
    """A row's turn starts or ends while the tracker stands at `during`, which is later if it was skipped.

    `done` lists who has had a turn in this round. A kind adds the creatures to which it gives one.
    """

    starts: bool
    actor: str | None
    turn: Turn
    during: Turn
    fighters: set[str]
    done: list[str]


class Presence(NamedTuple):
    """For a creature that comes and goes. The ledger holds an `entry`, with a `token`, while it is here."""

    entry: type[Any]
    # The world actor that its token is made from.
    template: Callable[[Any], str]
    # The ids of the token and the effects that come and go with this entry, given the ledger's others.
    belongings: Callable[[Any, Iterable[Any]], set[str]]
    # Records that it has a new token, on its character's scene.
    relocate: Callable[[Ruling, Any, str | None], None]
    # What to raise if an override brings it back, given the facts as it left and the events that waited.
    on_return: Callable[[Situation, Any, Sequence[AnyEvent]], AnyEvent | None] = lambda *_: None
    # Whether its character's players may drag a token that has no actor of its own.
    is_movable: Callable[[Any], bool] = lambda _: False


class Hindrance(NamedTuple):
    """G4: why a creature gets no ruling, and the cures. On another `scene` it is news again."""

    text: Line
    cures: tuple[Button, ...]
    scene: str = ""


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Kind(Generic[D]):
    design: type[D]
    character: Callable[[D], str]
    # Its own world actor. With none, it shares its character's hit points.
    actor: Callable[[D], str | None]
    # The actor whose rulings it takes turns with.
    subject: Callable[[D], str]
    name: Callable[[Situation, D], str]
    # Its row in the panel, filled in from the part that all kinds share.
    view: Callable[[Situation, D, Board | None, CreatureView], CreatureView]
    describe: Callable[[Situation, D], Iterable[Line]] = _nothing
    # A field's name and value in words, where the value alone would mean nothing to the GM who reads a draft.
    value_in_words: Callable[[Situation, D, str, Any], str | Term | None] = lambda *_: None
    # Why the design cannot be saved, and what is amiss with one that was.
    problems: Callable[[Situation, D], Iterable[Line]] = _nothing
    notices: Callable[[Situation, D], Iterable[Line]] = _nothing
    slots: Callable[[D], int] = lambda _: 0
    hindrance: Callable[[Situation, D], Hindrance | None] = lambda *_: None
    # Makes an unlinked token its own, on the GM's word.
    adopt: Callable[[Ruling, D, Figure], object] = _nothing
    # It may return a design to store in place of the one given.
    bind: Callable[[Ruling, D], object] = _nothing
    unbind: Callable[[Ruling, D], object] = _nothing
    # With none, it is simply there, as its own actor's token.
    presence: Presence | None = None
    # How it keeps up with its character, if it does.
    growth: Callable[[D], Growth | None] = lambda _: None
    lives_at_zero: bool = False
    # G5: whether the cards that are about it are for the GM alone.
    is_secret: Callable[[Situation, D], bool] = lambda *_: False
    orders: Callable[[Situation, D, Board | None], Iterable[tuple[str, ActorOrders]]] = _nothing
    # The events for what has changed with nobody reporting it. Their rules must leave none to raise again.
    reconcile: Callable[[Situation, D, Board | None], Iterable[AnyEvent]] = _nothing
    # The fields of `LastSeen` that it keeps for the actor who has its hit points.
    seen: Callable[[Situation, str], Mapping[str, bool]] = lambda *_: {}
    turn_events: Callable[[Situation, TurnEdge], Iterable[AnyEvent]] = _nothing
    combat_events: Callable[[Situation, str, set[str]], Iterable[AnyEvent]] = _nothing
    # Its rule for each type of event. Several kinds may answer one event.
    rules: Mapping[type, Callable[[Ruling, Any], None]] = field(default_factory=dict)
    # Subjects that an event has beyond the actors which it names.
    subjects: Callable[[Situation, AnyEvent], Iterable[str]] = _nothing
    # The events that close a question which the GM has left unanswered.
    moves_on: tuple[type, ...] = ()
    # Whether the first event ends an open ruling on the second, instead of waiting for it.
    cuts_short: Callable[[AnyEvent, AnyEvent], bool] = lambda *_: False
    # G3: for each type of stake, how a late number corrects it. It is given the old number, the new one and
    # the difference that is still owed from the last correction, and returns what is owed after this one.
    corrections: Mapping[type, Callable[..., int]] = field(default_factory=dict)
    # G3: for each type of event, how it is made up after an outage, given the facts as the outage ended.
    catch_up: Mapping[type, Callable[[Ruling, Any, Situation], None]] = field(default_factory=dict)
    # Reverses the changes to one of its own numbers, and says whether they were its own.
    take_back: Callable[[Ruling, Sequence[Change], Plan], bool] = lambda *_: False


KINDS: dict[type, Kind[Any]] = {}


def kind_of(design: Design) -> Kind[Any]:
    return KINDS[type(design)]


def character_of(design: Design) -> str:
    return kind_of(design).character(design)


def bearer_of(design: Design) -> str:
    """The actor that has the creature's hit points. The design cannot outlive it."""
    return kind_of(design).actor(design) or character_of(design)


def tell_kinds(ruling: Ruling, event: object) -> None:
    """Run each kind's rule for the event, within this ruling."""
    for kind in KINDS.values():
        if rule := kind.rules.get(type(event)):
            rule(ruling, event)

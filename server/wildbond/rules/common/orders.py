"""The standing orders, for hooks that cannot wait for the server. They are derived, and never stored."""

from collections.abc import Callable, Iterator

from msgspec.structs import astuple

from wildbond.board import Board
from wildbond.runtime.kind import character_of, kind_of
from wildbond.runtime.situation import Situation
from wildbond_protocol.designs import Design
from wildbond_protocol.ledger import Buff
from wildbond_protocol.messages import Orders
from wildbond_protocol.views import ActorOrders, RollOrder

BoardLookup = Callable[[str], Board | None]


def board_of(boards: BoardLookup, now: Situation, design: Design) -> Board | None:
    body = now.body(design)
    return boards(body.token.scene) if body else None


def _each(now: Situation, boards: BoardLookup) -> Iterator[tuple[str, ActorOrders]]:
    for design in now.designs():
        if not now.is_paused(design):
            # Even empty orders have an actor's damage, attacks and uses reported.
            watched = character_of(design), kind_of(design).actor(design)
            yield from ((actor, ActorOrders()) for actor in watched if actor)
            yield from kind_of(design).orders(now, design, board_of(boards, now, design))
    for buff in [] if now.is_paused() else now.entries(Buff):
        if buff.kind == "advantage" or buff.kind == "disadvantage":
            others = (buff.against,) if buff.against else None
            yield buff.actor, ActorOrders(rolls=(RollOrder(buff.kind, buff.source, others=others),))


def _joined(first: ActorOrders, second: ActorOrders) -> ActorOrders:
    fields = (
        a + b if isinstance(a, tuple) else a | b if isinstance(a, dict) else a or b
        for a, b in zip(astuple(first), astuple(second), strict=True)
    )
    return ActorOrders(*fields)


def standing_orders(now: Situation, boards: BoardLookup = lambda _: None) -> Orders:
    actors: dict[str, ActorOrders] = {}
    for actor, orders in _each(now, boards):
        actors[actor] = _joined(actors[actor], orders) if actor in actors else orders
    return Orders(actors, now.rules.answer_seconds)

"""T5: who senses whom. Light is not considered."""

from wildbond.board import Board
from wildbond.runtime.situation import UNSEEN, Figure, share_a_plane
from wildbond_protocol.facts import Actor

ADJACENT = 5


def _could_see(me: Actor, other: Actor) -> bool:
    return "blinded" not in me.statuses and UNSEEN.isdisjoint(other.statuses) and share_a_plane(me, other)


def _could_hear(me: Actor, other: Actor) -> bool:
    return "deafened" not in me.statuses and "hiding" not in other.statuses and share_a_plane(me, other)


def notices_off_the_map(me: Actor, other: Actor) -> bool:
    """Seeing or hearing where there are no tokens, so that only conditions count."""
    return _could_see(me, other) or _could_hear(me, other)


def sees(board: Board, me: Figure, other: Figure) -> bool:
    special = max(me.actor.senses.blindsight, me.actor.senses.truesight)
    able = _could_see(me.actor, other.actor) or (special > 0 and board.within(me.place, other.place, special))
    return able and share_a_plane(me.actor, other.actor) and board.sees(me.place, other.place)


def sees_or_hears(board: Board, me: Figure, other: Figure, hearing: float) -> bool:
    return sees(board, me, other) or (
        _could_hear(me.actor, other.actor)
        and board.within(me.place, other.place, hearing)
        and board.hears(me.place, other.place)
    )


def senses(board: Board, me: Figure, other: Figure, hearing: float) -> bool:
    tremors = me.actor.senses.tremorsense
    return sees_or_hears(board, me, other, hearing) or (
        tremors > 0
        and me.place.elevation == other.place.elevation
        and board.within(me.place, other.place, tremors)
    )

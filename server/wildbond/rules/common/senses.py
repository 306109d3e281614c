"""T5: who senses whom. docs/light.md lists the statuses that come from Vision 5e."""

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.runtime.situation import UNSEEN, Figure, Situation, share_a_plane
from wildbond_protocol.facts import Actor, Senses

ADJACENT = 5
# Truesight and Devil's Sight pierce darkness sources below this priority, as they do in Vision 5e.
MAGICAL_SIGHT = 100


def _could_hear(me: Actor, other: Actor) -> bool:
    is_silent = "hiding" in other.statuses or "inaudible" in other.statuses
    return "deafened" not in me.statuses and not is_silent and share_a_plane(me, other)


def notices_off_the_map(me: Actor, other: Actor) -> bool:
    """Seeing or hearing where there are no tokens, so that only conditions count."""
    could_see = "blinded" not in me.statuses and UNSEEN.isdisjoint(other.statuses)
    return (could_see and share_a_plane(me, other)) or _could_hear(me, other)


def _has_in_range(board: Board, me: Figure, other: Figure, sense: str) -> bool:
    own: Senses | None = me.token.senses
    feet: float = getattr(own, sense) * board.grid.feet_per_unit if own else getattr(me.actor.senses, sense)
    return feet > 0 and board.within(me.place, other.place, feet)


def _sees(board: Board, now: Situation, me: Figure, other: Figure, by_light: bool) -> bool:
    mine, theirs = me.actor.statuses, other.actor.statuses
    if "burrowing" in mine or "burrowing" in theirs or not share_a_plane(me.actor, other.actor):
        return False

    def has(sense: str) -> bool:
        return _has_in_range(board, me, other, sense)

    def through(darkvision: bool, priority: float) -> bool:
        if not by_light:
            return board.sees(me.place, other.place)
        carried = now.carried_lights.get(me.token.scene, ())
        return board.sees_by_light(me.place, other.place, carried, darkvision, priority)

    by_ear = "echolocation" in mine or "blindSenses" in mine
    if has("blindsight") and not (by_ear and "deafened" in mine):
        return board.sees(me.place, other.place)
    if has("truesight") and not ("blinded" in mine and me.token.senses):
        return through(True, MAGICAL_SIGHT)
    if "blinded" in mine or "hiding" in theirs or ("invisible" in theirs and not has("see_invisibility")):
        return False
    darkvision = "umbralSight" not in theirs and has("darkvision")
    if has("devils_sight") or (darkvision and "devilsSight" in mine):
        return through(True, MAGICAL_SIGHT)
    return through(darkvision or "burning" in theirs, 0)


def sees(board: Board, now: Situation, me: Figure, other: Figure) -> bool:
    """The GM's word that it senses a creature does not make that creature visible."""
    if other.token.hidden or now.ruled_sensing(me, other) is False:
        return False
    return _sees(board, now, me, other, by_light=not now.rules.ignore_light)


def _hears(board: Board, now: Situation, me: Figure, other: Figure) -> bool:
    return (
        _could_hear(me.actor, other.actor)
        and board.within(me.place, other.place, now.rules.hearing)
        and board.hears(me.place, other.place)
    )


def sees_or_hears(board: Board, now: Situation, me: Figure, other: Figure) -> bool:
    ruled = now.ruled_sensing(me, other)
    if ruled is not None:
        return ruled
    return _hears(board, now, me, other) or _sees(board, now, me, other, by_light=not now.rules.ignore_light)


def senses(board: Board, now: Situation, me: Figure, other: Figure) -> bool:
    return sees_or_hears(board, now, me, other) or (
        me.place.elevation == other.place.elevation
        and _has_in_range(board, me, other, "tremorsense")
        and now.ruled_sensing(me, other) is None
    )


def _of_light(actor: Actor) -> tuple[str, ...]:
    return tuple(status for status in actor.statuses if status in ("devilsSight", "burning"))


def is_in_sight(board: Board, now: Situation, me: Figure, other: Figure) -> bool:
    """Whether walls and light allow it, whatever else hinders either."""
    me, other = (Figure(it.token, replace(it.actor, statuses=_of_light(it.actor))) for it in (me, other))
    return _sees(board, now, me, other, by_light=not now.rules.ignore_light)


def is_lost_in_the_dark(board: Board, now: Situation, me: Figure, other: Figure) -> bool:
    """Of a creature that it does not see: whether light is all that is lacking."""
    return now.ruled_sensing(me, other) is None and _sees(board, now, me, other, by_light=False)


def would_sense_if_found(board: Board, now: Situation, me: Figure, other: Figure) -> bool:
    """Of a hiding or hidden creature: whether that alone keeps it from being sensed."""
    if not other.token.hidden and senses(board, now, me, other):
        return False
    statuses = tuple(status for status in other.actor.statuses if status != "hiding")
    return senses(board, now, me, Figure(other.token, replace(other.actor, statuses=statuses)))

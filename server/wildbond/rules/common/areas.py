"""C7 and S8: who is caught by an area."""

from typing import NamedTuple

from wildbond.board import Board
from wildbond.board.geometry.areas import Zone, is_placed
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.designs import Area
from wildbond_protocol.scene import Place

Aim = str | Place | None
"""An actor, a place, or nothing, which is all that an emanation needs."""


class Catch(NamedTuple):
    """The creatures inside an area, and the tokens inside it that the GM has hidden (T2)."""

    creatures: list[Figure]
    hidden: list[Figure]


def aiming_range(area: Area | None, reach: float) -> float:
    """How near its target an ability's user has to be, given the ability's own range."""
    return reach if area is None or is_placed(area, reach) else area.feet


def place_of(board: Board, now: Situation, me: Figure, aim: Aim) -> Place | None:
    """Where an aim lies: for an actor, at the nearest of its tokens on this scene."""
    if not isinstance(aim, str):
        return aim or me.place
    places = (it.place for it in now.tokens_of(aim) if it.token.scene == me.token.scene)
    return min(places, key=lambda place: board.distance(me.place, place), default=None)


def catch(board: Board, now: Situation, me: Figure, area: Area, aim: Place, reach: float = 0) -> Catch:
    """Nearest first. `me` is among them if it stands in an area that it has placed."""
    zone = Zone(board, area, me.place, aim, reach)
    around = [*([me] if is_placed(area, reach) else []), *now.creatures_around(me)]
    inside = [it for it in around if zone.catches(it.place)]
    hidden = [it for it in now.lurkers_around(me) if it not in around and zone.catches(it.place)]
    return Catch(sorted(inside, key=lambda it: board.distance(me.place, it.place)), hidden)


def caught_by(ruling: Ruling, me: Figure, area: Area, aim: Aim, reach: float = 0) -> list[str] | None:
    """The actors that it affects, each once, or None if the map cannot tell. The GM hears of hidden ones."""
    now = ruling.now

    def look(board: Board) -> list[list[str]] | None:
        place = place_of(board, now, me, aim)
        if place is None:
            return None
        return [[it.token.uuid for it in group] for group in catch(board, now, me, area, place, reach)]

    found = ruling.survey("area", me.token.scene, list[list[str]], look)
    if found is None:
        return None
    inside, hidden = ([now.figures[token] for token in group if token in now.figures] for group in found)
    for figure in hidden:
        ruling.card.tell_gm("area.hidden", name=figure.token.name)
    # S6: a summon caught with its caster counts once.
    return list(dict.fromkeys(now.bearer(figure.actor.uuid) for figure in inside))

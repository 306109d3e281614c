"""W5 and W7: whom a rampaging companion goes for."""

from collections.abc import Callable, Hashable, Mapping
from itertools import groupby
from weakref import WeakKeyDictionary

from wildbond.board import Board, Mover, Route
from wildbond_protocol.base import Struct
from wildbond_protocol.scene import Place

# Distances that differ by less than this are one distance, measured with different rounding.
_DIGITS = 6

MAX_KNOWN_ROUTES = 512

# The forecast wants the same routes after every change at the table, and most changes bear on none of them.
_known: WeakKeyDictionary[Board, dict[Hashable, Route]] = WeakKeyDictionary()


def _remembered(board: Board, key: Hashable, search: Callable[[], Route]) -> Route:
    routes = _known.setdefault(board, {})
    if key not in routes:
        if len(routes) >= MAX_KNOWN_ROUTES:
            routes.clear()
        routes[key] = search()
    return routes[key]


def _approach(board: Board, around: Hashable, mover: Mover, target: Place, reach: float) -> Route:
    return _remembered(board, (around, target), lambda: board.approach(mover, target, reach))


def route_toward(board: Board, mover: Mover, target: Place, reach: float) -> Route:
    """W5's move, or where that is not enough, W7's Dash, which may depend on the whole map."""
    route = _approach(board, board.surroundings(mover, [target], reach), mover, target, reach)
    if route.stopped is None:
        return route
    return _remembered(
        board, (board.version, mover, target, reach), lambda: board.chase(mover, target, reach)
    )


class Quarry(Struct, frozen=True):
    """The equally near creatures to pick from, and why each one nearer was passed over."""

    tied: tuple[str, ...]
    reachable: bool
    passed_over: dict[str, str] = {}


def choose_quarry(
    board: Board, mover: Mover, candidates: Mapping[str, Place], reach: float, dash_at_nearest: bool = False
) -> Quarry:
    distances = {key: round(board.distance(mover.place, place), _DIGITS) for key, place in candidates.items()}
    by_distance = sorted(candidates, key=distances.__getitem__)
    rings = [tuple(ring) for _, ring in groupby(by_distance, distances.__getitem__)]
    around = board.surroundings(mover, candidates.values(), reach)
    passed_over: dict[str, str] = {}
    for ring in rings[:1] if dash_at_nearest else rings:
        stops = {key: _approach(board, around, mover, candidates[key], reach).stopped for key in ring}
        passed_over |= {key: stop for key, stop in stops.items() if stop}
        if reached := tuple(key for key in ring if stops[key] is None):
            return Quarry(reached, True, passed_over)
    return Quarry(rings[0] if rings else (), False)

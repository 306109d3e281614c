"""W5 and W7: whom a rampaging companion goes for."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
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


def _routes_on(board: Board) -> dict[Hashable, Route]:
    routes = _known.setdefault(board, {})
    if len(routes) >= MAX_KNOWN_ROUTES:
        routes.clear()
    return routes


def _approach(board: Board, around: Hashable, mover: Mover, target: Place, reach: float) -> Route:
    routes, key = _routes_on(board), (around, target)
    return routes.get(key) or routes.setdefault(key, board.approach(mover, target, reach))


def _chase(board: Board, mover: Mover, target: Place, reach: float) -> Route:
    """Only a Dash that falls short can depend on the whole map."""
    routes, everything = _routes_on(board), (board.version, mover, target, reach)
    around = "dash", board.surroundings(mover, [target], reach, dashing=True), target
    route = routes.get(around) or routes.get(everything) or board.chase(mover, target, reach)
    return routes.setdefault(everything if route.stopped else around, route)


def route_toward(board: Board, mover: Mover, target: Place, reach: float) -> Route:
    """W5's move, or where that is not enough, W7's Dash."""
    route = _approach(board, board.surroundings(mover, [target], reach), mover, target, reach)
    return _chase(board, mover, target, reach) if route.stopped else route


class Quarry(Struct, frozen=True):
    """The equally near creatures to pick from, and why each one nearer was passed over."""

    tied: tuple[str, ...]
    reachable: bool
    passed_over: dict[str, str] = {}


def choose_quarry(
    board: Board,
    mover: Mover,
    candidates: Mapping[str, Place],
    reach: float,
    dash_at_nearest: bool = False,
    is_sensed: Callable[[str], bool] = lambda _: True,
) -> Quarry:
    """Sensing is slow, so it is asked of the nearest first, and of no more than it takes."""
    distances = {key: round(board.distance(mover.place, place), _DIGITS) for key, place in candidates.items()}
    around, furthest = board.surroundings(mover, candidates.values(), reach), board.furthest(mover, reach)
    is_sensed = cache(is_sensed)

    def unsensed_up_to(ring: tuple[str, ...]) -> dict[str, str]:
        nearer = (key for key in candidates if distances[key] <= distances[ring[0]])
        return {key: "unsensed" for key in nearer if not is_sensed(key)}

    nearest: tuple[str, ...] = ()
    passed_over: dict[str, str] = {}
    for distance, keys in groupby(sorted(candidates, key=distances.__getitem__), distances.__getitem__):
        if nearest and (dash_at_nearest or distance > furthest):
            break
        ring = tuple(filter(is_sensed, keys))
        nearest = nearest or ring
        stops = {key: _approach(board, around, mover, candidates[key], reach).stopped for key in ring}
        passed_over |= {key: stop for key, stop in stops.items() if stop}
        if reached := tuple(key for key in ring if stops[key] is None):
            return Quarry(reached, True, passed_over | unsensed_up_to(reached))
    return Quarry(nearest, False, unsensed_up_to(nearest) if nearest else {})

"""W5 and W7: whom a rampaging companion goes for."""

from collections.abc import Mapping
from itertools import groupby

from wildbond.board import Board, Mover
from wildbond_protocol.base import Struct
from wildbond_protocol.scene import Place

# Distances that differ by less than this are one distance, measured with different rounding.
_DIGITS = 6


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
    passed_over: dict[str, str] = {}
    for ring in rings[:1] if dash_at_nearest else rings:
        stops = {key: board.approach(mover, candidates[key], reach).stopped for key in ring}
        passed_over |= {key: stop for key, stop in stops.items() if stop}
        if reached := tuple(key for key in ring if stops[key] is None):
            return Quarry(reached, True, passed_over)
    return Quarry(rings[0] if rings else (), False)

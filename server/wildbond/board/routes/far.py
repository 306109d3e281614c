"""The whole way to a goal, however far off, or else to the closest place that can be reached (W7)."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wildbond.board.geometry.grid import APPROXIMATE, EQUIDISTANT, EXACT, RECTILINEAR
from wildbond.board.geometry.lattice import Run, runs_of
from wildbond.board.routes import exact
from wildbond.board.routes.flood import UNLIMITED, Flood, Search
from wildbond.board.routes.goals import Goal
from wildbond.board.routes.graph import STRAIGHT
from wildbond.board.routes.ground import PLAIN
from wildbond.board.routes.tracing import Path, any_cheapest
from wildbond.board.routes.trip import Trip
from wildbond.board.routes.wavefront import TooThin, Wavefront

# No diagonal rule stretches the ruler by more than half.
_STRETCH = 1.5


class Way(NamedTuple):
    """`search` knows the cheapest costs from the start, if finding the path has left any."""

    search: Search | None
    path: Path
    arrives: bool


def find_way(trip: Trip, goal: Goal) -> Way | None:
    graph, ground, starts = trip.graph, trip.ground, trip.starts
    try:
        if graph.rule == EXACT and graph.lattice.steps[-1].diagonal:
            return _with_exact_diagonals(trip, goal)
        return _traced(trip, goal, Wavefront(graph, ground, starts))
    except TooThin:
        return _traced(trip, goal, Flood(graph, ground, starts, UNLIMITED))


def _traced(trip: Trip, goal: Goal, search: Search) -> Way | None:
    ends, arrives = _ends(trip, goal, search)
    if not ends:
        return None
    cost, end = min((search.cost_of(end) or 0, end) for end in ends)
    return Way(search, any_cheapest(search, cost, end), arrives)


def _with_exact_diagonals(trip: Trip, goal: Goal) -> Way | None:
    starts = dict.fromkeys(trip.starts, 0)
    # Diagonals of 2 are quicker to search, but only 1.5 is a close enough guide for a body that squeezes.
    rules = EQUIDISTANT, RECTILINEAR if len(trip.forms) == 1 else APPROXIMATE
    cheap, dear = (Wavefront(trip.graph, trip.ground, starts, rule) for rule in rules)
    ends, arrives = _ends(trip, goal, cheap)
    if not ends:
        return None
    nodes = runs_of({end % trip.graph.size for end in ends})
    next(group for _, group in dear.arrivals(nodes) if group)

    def can_end(state: int) -> bool:
        form, node = trip.form(state), state % trip.graph.size
        return goal.is_met_at(trip, state) if arrives else trip.graph.can_stop(form, node) or state in ends

    states = _states(trip, goal.zone(trip) if arrives else nodes)
    return Way(None, exact.cheapest_path(trip, cheap, dear, states, can_end), arrives)


def _ends(trip: Trip, goal: Goal, search: Search) -> tuple[list[int], bool]:
    """The cheapest state that meets the goal, and True; or else the states that are closest, and False."""
    zone, size = goal.zone(trip), trip.graph.size
    for _, states in search.arrivals(zone, _patience(trip, goal)):
        if len(states) > 1:
            states.sort(key=lambda state: (round(math.dist(trip.point(state), trip.origin), 3), state))
        for end in states:
            if goal.is_met_at(trip, end):
                return [end], True
        if not states and search.has_finished_with(zone):
            _, as_close = _closest(trip, goal, search)
            if search.has_finished_with(as_close):
                break
    states = [s for s in _states(trip, _closest(trip, goal, search)[0]) if search.cost_of(s) is not None]
    return [s for s in states if trip.graph.can_stop(trip.form(s), s % size)] or states, False


def _patience(trip: Trip, goal: Goal) -> float:
    """The cost by which a search should have passed the target, and begins to ask if it is sealed off."""
    steps = math.dist(trip.origin, trip.grid.centre(goal.target)) / trip.lattice.pitch
    return (1.5 * steps + 16) * STRAIGHT * PLAIN


def _states(trip: Trip, runs: list[Run]) -> Iterator[int]:
    graph = trip.graph
    return (lane * graph.size + node for run in runs for node in range(*run) for lane in graph.lanes)


def _closest(trip: Trip, goal: Goal, search: Search) -> tuple[list[Run], list[Run]]:
    """The free nodes reached that are closest to the target, by T4 and then by the ruler.

    With them comes the area in which any node that was closer still would lie.
    """
    grid, target = trip.grid, goal.target
    reached, taken = search.reached(), trip.taken
    if grid.layers_apart(replace(trip.start, elevation=trip.mode.elevation), target) == 0:
        taken = taken + grid.anchors_overlapping(trip.start, trip.shape, target)
    for start, stop in taken:
        reached[start:stop] = bytes(stop - start)
    (x, y), (dx, dy) = grid.centre(target), trip.middles[0]
    aim, sizes = (x - dx, y - dy), (max(grid.extent(target)) + max(grid.extent(trip.start))) / 2
    candidates = trip.lattice.nearest(reached, aim, _STRETCH, sizes)
    if not candidates:
        return [], trip.lattice.all_runs()
    ranked = sorted(
        (grid.distance(trip.place(node, trip.mode.elevation), target), far, node) for far, node in candidates
    )
    closest = runs_of(rank[2] for rank in ranked if rank[:2] == ranked[0][:2])
    return closest, trip.lattice.box(aim, _STRETCH * min(candidates)[0] + sizes + 1)

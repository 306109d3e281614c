"""The whole way to a goal, however far off, or else to the closest place that can be reached (W7)."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from wildbond.board.geometry.grid import APPROXIMATE, EQUIDISTANT, EXACT, RECTILINEAR
from wildbond.board.geometry.lattice import Run, runs_of
from wildbond.board.routes import guided
from wildbond.board.routes.flood import UNLIMITED, Flood, Search
from wildbond.board.routes.goals import Goal
from wildbond.board.routes.graph import STRAIGHT
from wildbond.board.routes.ground import PLAIN
from wildbond.board.routes.tracing import Path, any_cheapest
from wildbond.board.routes.trip import Trip
from wildbond.board.routes.wavefront import TooThin, Wavefront

# No diagonal rule stretches the ruler by more than half.
_STRETCH = 1.5
# A wavefront takes about as long for each frontier of this many nodes as A* does for ten states.
_NODES_PER_VISIT = 300_000
# Setting one up takes as long as this many frontiers.
_FRONTIERS_TO_SET_UP = 100


class Way(NamedTuple):
    """`search` knows the cheapest costs from the start, if finding the path has left any."""

    search: Search | None
    path: Path
    arrives: bool


def find_way(trip: Trip, goal: Goal) -> Way | None:
    try:
        return _across_open_ground(trip, goal)
    except guided.GaveUp:
        return _by_wavefront(trip, goal)


def _by_wavefront(trip: Trip, goal: Goal) -> Way | None:
    graph, ground, starts = trip.graph, trip.ground, trip.starts
    try:
        if graph.rule == EXACT and graph.lattice.steps[-1].diagonal:
            return _with_exact_diagonals(trip, goal)
        return _traced(trip, goal, Wavefront(graph, ground, starts))
    except TooThin:
        return _traced(trip, goal, Flood(graph, ground, starts, UNLIMITED))


def _across_open_ground(trip: Trip, goal: Goal) -> Way:
    """On a vast map a frontier is slow, so a tenth of a wavefront's time is first spent on A*.

    Every place is taken to be within reach until A* has shown it to be sealed off.
    """
    graph, steps = trip.graph, _steps_to(trip, goal)
    patience = graph.size * (steps + _FRONTIERS_TO_SET_UP) / _NODES_PER_VISIT
    if patience < 2 * steps or any(trip.starts.values()) or not trip.starts:
        raise guided.GaveUp
    search = guided.Backwards(trip, guided.open_ground(trip), patience)
    if path := search.cheapest_path(_nearest_first(trip, goal.zone(trip)), partial(goal.is_met_at, trip)):
        return Way(None, path, True)
    hoped_for, sealed = bytearray(b"\1") * graph.size, set[int]()
    while not path:
        sealed.update(search.visited)
        for node in {state % graph.size for state in search.visited}:
            states = (s for s in _states(trip, [(node, node + 1)]) if graph.has_room(trip.form(s), node))
            hoped_for[node] = not sealed.issuperset(states)
        closest, _ = _closest(trip, goal, hoped_for)
        if not closest:
            raise guided.GaveUp
        path = search.cheapest_path(_states(trip, closest), lambda _: True)
        for start, stop in closest:
            hoped_for[start:stop] = bytes(stop - start)
    if not graph.can_stop(trip.form(path[-1][1]), path[-1][1] % graph.size):
        raise guided.GaveUp
    return Way(None, path, False)


def _nearest_first(trip: Trip, runs: list[Run]) -> list[int]:
    return sorted(_states(trip, runs), key=partial(_by_the_ruler, trip))


def _by_the_ruler(trip: Trip, state: int) -> tuple[float, int]:
    return round(math.dist(trip.point(state), trip.origin), 3), state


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
    return Way(
        None, guided.Backwards(trip, guided.blend(cheap, dear)).cheapest_path(states, can_end), arrives
    )


def _ends(trip: Trip, goal: Goal, search: Search) -> tuple[list[int], bool]:
    """The cheapest state that meets the goal, and True; or else the states that are closest, and False."""
    zone, size = goal.zone(trip), trip.graph.size
    for _, states in search.arrivals(zone, _patience(trip, goal)):
        if len(states) > 1:
            states.sort(key=partial(_by_the_ruler, trip))
        for end in states:
            if goal.is_met_at(trip, end):
                return [end], True
        if not states and search.has_finished_with(zone):
            _, as_close = _closest(trip, goal, search.reached())
            if search.has_finished_with(as_close):
                break
    closest, _ = _closest(trip, goal, search.reached())
    states = [s for s in _states(trip, closest) if search.cost_of(s) is not None]
    return [s for s in states if trip.graph.can_stop(trip.form(s), s % size)] or states, False


def _patience(trip: Trip, goal: Goal) -> float:
    """The cost by which a search should have passed the target, and begins to ask if it is sealed off."""
    return (1.5 * _steps_to(trip, goal) + 16) * STRAIGHT * PLAIN


def _steps_to(trip: Trip, goal: Goal) -> float:
    return math.dist(trip.origin, trip.grid.centre(goal.target)) / trip.lattice.pitch


def _states(trip: Trip, runs: list[Run]) -> Iterator[int]:
    graph = trip.graph
    return (lane * graph.size + node for run in runs for node in range(*run) for lane in graph.lanes)


def _closest(trip: Trip, goal: Goal, reached: bytearray) -> tuple[list[Run], list[Run]]:
    """The free nodes reached that are closest to the target, by T4 and then by the ruler.

    With them comes the area in which any node that was closer still would lie.
    """
    grid, target, taken = trip.grid, goal.target, trip.taken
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

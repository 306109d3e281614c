"""A* from the ends of a way back to its start, and the two guides that make it go almost straight.

A guide gives a cost that a state cannot be reached for less than. The closer that is to the true cost, the
fewer states A* visits. If it runs out of states, they are a sealed pocket, which it has found from inside.
"""

import math
from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush

from wildbond.board.geometry.grid import ALTERNATING_1, ALTERNATING_2
from wildbond.board.routes.bits import ONE
from wildbond.board.routes.flood import UNLIMITED
from wildbond.board.routes.graph import DIAGONAL, OCTAGONAL, STRAIGHT
from wildbond.board.routes.ground import PLAIN, RATES
from wildbond.board.routes.tracing import Path
from wildbond.board.routes.trip import Trip
from wildbond.board.routes.wavefront import Wavefront

Guide = Callable[[int], int]
"""It gives `UNLIMITED` for a state that it knows cannot be reached."""

_BEFORE_THE_START = -1


def blend(cheap: Wavefront, dear: Wavefront) -> Guide:
    """For diagonals of 1.414, where a wavefront would need a frontier for nearly every place.

    Every step's price is a blend of its prices with cheap diagonals (1) and with dear ones (1.5 or 2), which
    are quick to search. The same blend of those two searches' costs is seldom much less than the true cost.
    """
    by_cheap, by_dear, beyond_cheap, beyond_dear = cheap.cost_of, dear.cost_of, cheap.furthest, dear.furthest
    dear_share = (DIAGONAL - STRAIGHT) * STRAIGHT // (dear.prices[0][True][0] - STRAIGHT)

    def at_least(state: int) -> int:
        low, high = by_cheap(state), by_dear(state)
        low, high = beyond_cheap if low is None else low, beyond_dear if high is None else high
        return low + (high - low) * dear_share // STRAIGHT

    return at_least


def open_ground(trip: Trip) -> Guide:
    """The cost from the mover's own space if nothing were in the way."""
    graph, cell, (q0, r0) = trip.graph, trip.lattice.cell, trip.footprint.anchor
    size, lanes, rule = graph.size, graph.lanes_per_form, graph.rule
    rate = min((RATES[kind] for kind in trip.ground.kinds if RATES[kind]), default=PLAIN)
    is_hexes, diagonal = not trip.lattice.steps[-1].diagonal, graph.step_from_rest(True)[0] or 2 * STRAIGHT

    def at_least(state: int) -> int:
        (q, r), lane = cell(state % size), state // size % lanes
        across, down = abs(q - q0), abs(r - r0)
        long, short = (across, down) if across > down else (down, across)
        if is_hexes:
            return UNLIMITED if lane else max(long, abs(q - q0 + r - r0)) * STRAIGHT * rate
        if rule == OCTAGONAL:
            # Two steps cover three spaces at most, and the lane says whether their number is odd.
            steps = max(long, (2 * (long + short) + 1) // 3)
            return (steps + (steps - lane) % 2) * STRAIGHT * rate
        if rule in (ALTERNATING_1, ALTERNATING_2):
            # The lane says whether the number of diagonals is odd. If not, one gives way to straight steps.
            spare = (short - lane) % 2
            return (long + spare + (abs(short - spare) + (rule == ALTERNATING_2)) // 2) * STRAIGHT * rate
        return ((long - short) * STRAIGHT + short * diagonal) * rate

    return at_least


class GaveUp(Exception):
    """The search has visited as many states as it may."""


class Backwards:
    """`patience` is how many more states it may visit. `visited` holds those of the latest search."""

    def __init__(self, trip: Trip, guide: Guide, patience: float = math.inf):
        self._trip, self._guide, self.patience = trip, guide, patience
        self.visited: dict[int, tuple[int, int | None]] = {}

    def cheapest_path(self, ends: Iterable[int], can_end: Callable[[int], bool]) -> Path:
        """To the cheapest of the `ends` that `can_end`, and in a tie the first. Empty if there is no way."""
        graph, codes, starts = self._trip.graph, self._trip.ground.codes, self._trip.starts
        guide, size = self._guide, graph.size
        # Of states that promise the same total, the one nearest the start goes first, and then the oldest.
        due: list[tuple[int, int, int, int, int | None]]
        due = [(guide(end), 0, age, end, None) for age, end in enumerate(ends)]
        heapify(due)
        age, least, self.visited = len(due), dict[int, int](), {}
        while due and due[0][0] < UNLIMITED:
            _, negated, _, state, following = heappop(due)
            left = -negated
            if left > least.get(state, left) or (following is None and not can_end(state)):
                continue
            self.visited[state], least[state] = (left, following), left
            if state == _BEFORE_THE_START:
                return self._path()
            self.patience -= 1
            if self.patience < 0:
                raise GaveUp
            if state in starts:
                total = left + starts[state]
                heappush(due, (total, -total, -1, _BEFORE_THE_START, state))
            lane, node = divmod(state, size)
            rate, (read, orders) = graph.rates[lane][codes[node]], graph.entries(lane)
            digits = read(node)
            for n, change, price, _ in orders[-1] if rate else ():
                before, further = state - change, left + price * rate
                if digits[n] == ONE and further < least.get(before, UNLIMITED):
                    least[before], age = further, age + 1
                    heappush(due, (further + guide(before), -further, age, before, state))
        return []

    def _path(self) -> Path:
        (total, state), path = self.visited[_BEFORE_THE_START], []
        while state is not None:
            left, following = self.visited[state]
            path.append((total - left, state))
            state = following
        return path

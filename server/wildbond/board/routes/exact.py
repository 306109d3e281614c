"""Far routes where a diagonal is 1.414 spaces.

Hardly two places then have the same cost, so a wavefront would need a frontier for each. But every step's
price is a blend of its prices with cheap diagonals (1) and with dear ones (1.5 or 2), which are quick to
search. The same blend of those two searches' costs can be no more than the true cost, and is seldom much
less. With that as its guide, A* goes almost straight back from the end to the start.
"""

from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush

from wildbond.board.routes.bits import ONE
from wildbond.board.routes.flood import UNLIMITED
from wildbond.board.routes.graph import DIAGONAL, STRAIGHT
from wildbond.board.routes.tracing import Path
from wildbond.board.routes.trip import Trip
from wildbond.board.routes.wavefront import Wavefront


def cheapest_path(
    trip: Trip, cheap: Wavefront, dear: Wavefront, ends: Iterable[int], can_end: Callable[[int], bool]
) -> Path:
    """To whichever of the `ends` is cheapest. There must be a way to one of them that `can_end`."""
    graph, size, codes, starts = trip.graph, trip.graph.size, trip.ground.codes, trip.starts
    by_cheap, by_dear, beyond_cheap, beyond_dear = cheap.cost_of, dear.cost_of, cheap.furthest, dear.furthest
    dear_share = (DIAGONAL - STRAIGHT) * STRAIGHT // (dear.prices[0][True][0] - STRAIGHT)

    def at_least(state: int) -> int:
        low, high = by_cheap(state), by_dear(state)
        low, high = beyond_cheap if low is None else low, beyond_dear if high is None else high
        return low + (high - low) * dear_share // STRAIGHT

    # Of states that promise the same total, the one nearest the start goes first. -1 stands before the start.
    due = [(at_least(end), 0, end, -1) for end in ends]
    heapify(due)
    onward: dict[int, tuple[int, int]] = {}
    least: dict[int, int] = {}
    while True:
        _, negated, state, following = heappop(due)
        if state in onward or (following < 0 and not can_end(state)):
            continue
        left = -negated
        onward[state] = left, following
        if state < 0:
            break
        if state in starts:
            heappush(due, (left + starts[state], -left - starts[state], -1, state))
        lane, node = divmod(state, size)
        rate, (read, orders) = graph.rates[lane][codes[node]], graph.entries(lane)
        digits = read(node)
        for n, change, price, _ in orders[-1] if rate else ():
            before, further = state - change, left + price * rate
            if digits[n] == ONE and further < least.get(before, UNLIMITED):
                least[before] = further
                heappush(due, (further + at_least(before), -further, before, state))
    (total, state), path = onward[-1], []
    while state >= 0:
        left, following = onward[state]
        path.append((total - left, state))
        state = following
    return path

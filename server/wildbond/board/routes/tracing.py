"""From a search's costs back to a route: any cheapest one, or the straightest of them (W13)."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from wildbond.board.routes.bits import ONE
from wildbond.board.routes.flood import Search
from wildbond.board.routes.graph import DIAGONAL, STRAIGHT

Path = list[tuple[int, int]]
"""The cost and the state at each step, from the start."""

# Comparing every cheapest route is for moves of a few dozen spaces, not for a speed of a mile.
_MOST_STATES_COMPARED = 20_000


def ways_in(search: Search, cost: int, state: int) -> Iterator[tuple[int, int, int]]:
    """The last steps of the cheapest routes to a state: (cost, state, step)."""
    graph, cost_of = search.graph, search.cost_of
    lane, node = divmod(state, graph.size)
    rate, (read, orders) = graph.rates[lane][search.ground.codes[node]], graph.entries(lane)
    digits = read(node)
    for n, change, price, step in orders[-1] if rate else ():
        if digits[n] == ONE and cost_of(state - change) == cost - price * rate:
            yield cost - price * rate, state - change, step


def any_cheapest(search: Search, cost: int, state: int) -> Path:
    """It keeps its direction while it can, and takes a straight step in preference to a diagonal."""
    graph, starts, codes, cost_of = search.graph, search.starts, search.ground.codes, search.cost_of
    path, step, size, first, stop = [(cost, state)], -1, graph.size, 0, 0
    while state not in starts or starts[state] != cost:
        if not first <= state < stop:
            lane = state // size
            first, stop, rates = lane * size, (lane + 1) * size, graph.rates[lane]
            read, orders = graph.entries(lane)
        rate, digits = rates[codes[state - first]], read(state - first)
        for n, change, price, step in orders[step]:  # noqa: B007, B020 (each step orders the next)
            if digits[n] == ONE and cost_of(state - change) == cost - price * rate:
                break
        cost, state = cost - price * rate, state - change
        path.append((cost, state))
    return path[::-1]


def straightened(search: Search, path: Path) -> Path:
    """The straightest path to the same end. A single bend of 45 or 60 degrees cannot be bettered."""
    size, lattice = search.graph.size, search.graph.lattice
    offsets = [b % size - a % size for (_, a), (_, b) in pairwise(path)]
    bends = [(a, b) for a, b in pairwise(offsets) if a != b]
    if not bends or (len(bends) == 1 and abs(bends[0][0] - bends[0][1]) in (1, lattice.stride)):
        return path
    cost, end = path[-1]
    return straightest(search, cost, [end]) if search.cost_of(end) == cost else path


def straightest(search: Search, cost: int, ends: list[int]) -> Path:
    """Of the cheapest routes to any of `ends`, the shortest by the ruler, and then the fewest turns.

    Working back from the ends, each state keeps its best score, and for each step that attains it, where
    that step leads. Ties go to the end that is listed first.
    """
    steps = search.graph.lattice.steps
    scores = {end: (0, 0, rank) for rank, end in enumerate(ends)}
    onward: dict[int, dict[int, tuple[int, int]]] = {end: {} for end in ends}
    due = sorted((-cost, end) for end in ends)
    found = []
    while due:
        if len(scores) > _MOST_STATES_COMPARED:
            return any_cheapest(search, cost, ends[0])
        negated, state = heappop(due)
        if search.starts.get(state) == -negated:
            found.append((scores[state], -negated, state))
            continue
        length, turns, rank = scores[state]
        for before, previous, step in ways_in(search, -negated, state):
            turned = step not in onward[state]
            score = length + (DIAGONAL if steps[step].diagonal else STRAIGHT), turns + turned, rank
            if previous not in scores:
                heappush(due, (-before, previous))
            if previous not in scores or score < scores[previous]:
                scores[previous], onward[previous] = score, {}
            if score == scores[previous]:
                onward[previous][step] = -negated, state
    path = [min(found)[1:]]
    step = -1
    while ways := onward[path[-1][1]]:
        step = step if step in ways else next(iter(ways))
        path.append(ways[step])
    return path

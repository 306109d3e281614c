"""From a search's costs back to a route: any cheapest one, or the straightest of them (W13)."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from wildbond.board.routes.flood import Search
from wildbond.board.routes.graph import DIAGONAL, STRAIGHT

Path = list[tuple[int, int]]
"""The cost and the state at each step, from the start."""

# Comparing every cheapest route is for moves of a few dozen spaces, not for a speed of a mile.
_MOST_STATES_COMPARED = 20_000


def ways_in(search: Search, cost: int, state: int) -> Iterator[tuple[int, int, int]]:
    """The last steps of the cheapest routes to a state: (cost, state, step)."""
    size = search.graph.size
    node = state % size
    code, costs = search.ground.codes[node], search.costs
    for mask, offset, bit, price, rates, source, step in search.graph.entering[state // size]:
        before = cost - price * rates[code]
        if mask[node - offset] & bit and before < cost and costs(source, node - offset, before):
            yield before, source * size + node - offset, step


def any_cheapest(search: Search, cost: int, state: int) -> Path:
    """It takes a straight step wherever one will do, trying first the one that it last took."""
    size, starts, codes, costs = search.graph.size, search.starts, search.ground.codes, search.costs
    entering = [list(entries) for entries in search.graph.entering]
    steps, path = search.graph.lattice.steps, [(cost, state)]
    lane, node = divmod(state, size)
    while state not in starts or starts[state] != cost:
        entries, code = entering[lane], codes[node]
        for entry in entries:
            mask, offset, bit, price, rates, lane, step = entry
            if mask[node - offset] & bit and costs(lane, node - offset, cost - price * rates[code]):
                break
        if entry is not entries[0] and not steps[step].diagonal:
            entries.remove(entry)
            entries.insert(0, entry)
        cost, node = cost - price * rates[code], node - offset
        state = lane * size + node
        path.append((cost, state))
    return path[::-1]


def straightened(search: Search, path: Path) -> Path:
    """The straightest path to the same end. A single bend of 45 or 60 degrees cannot be bettered."""
    size, lattice = search.graph.size, search.graph.lattice
    offsets = [b % size - a % size for (_, a), (_, b) in pairwise(path)]
    bends = [(a, b) for a, b in pairwise(offsets) if a != b]
    if not bends or (len(bends) == 1 and abs(bends[0][0] - bends[0][1]) in (1, lattice.stride)):
        return path
    return straightest(search, path[-1][0], [path[-1][1]])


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

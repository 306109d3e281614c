"""The cheapest cost of every state within a budget: Dijkstra's search, with a bucket for each cost."""

import math
from collections.abc import Callable, Iterator, Mapping
from heapq import heappop, heappush
from typing import Protocol

from wildbond.board.geometry.lattice import Run
from wildbond.board.routes.graph import Graph
from wildbond.board.routes.ground import Ground

UNLIMITED = 1 << 60
# These bound the time that an absurd speed can take, and a map that defeats the wavefront.
_MOST_STATES_IN_A_MOVE = 150_000
_MOST_STATES = 1_500_000


class Search(Protocol):
    """Costs from some starting states, worked out as far as they are asked for."""

    graph: Graph
    ground: Ground
    starts: Mapping[int, int]

    def arrivals(self, zone: list[Run], pause: float = math.inf) -> Iterator[tuple[int, list[int]]]:
        """The states reached in a zone, in groups of equal cost, cheapest first.

        From the cost `pause` on, it may give an empty group now and then, so that the caller can stop.
        """

    def has_finished_with(self, area: list[Run]) -> bool:
        """True only if the search would find nothing more in that area."""

    @property
    def cost_of(self) -> Callable[[int], int | None]:
        """A look-up of the cheapest cost of each state that the search has been to so far."""

    def reached(self) -> bytearray:
        """A byte for each node: 1 where the search has been."""


class Flood:
    """It goes only as far as it is asked to, and carries on from there when asked for more."""

    def __init__(self, graph: Graph, ground: Ground, starts: Mapping[int, int], budget: int):
        self.graph, self.ground, self.starts = graph, ground, starts
        self._budget = budget
        self._most = _MOST_STATES if budget == UNLIMITED else _MOST_STATES_IN_A_MOVE
        self.best = {state: cost for state, cost in starts.items() if cost <= budget}
        self.cost_of: Callable[[int], int | None] = self.best.get
        self._buckets: dict[int, list[int]] = {}
        for state, cost in self.best.items():
            self._buckets.setdefault(cost, []).append(state)
        self._due = sorted(self._buckets)
        self._settled: list[int] = []

    def _advance(self, wanted: int) -> None:
        """Settles whole buckets until that many states are settled, or none is left."""
        best, buckets, due, settled, budget = self.best, self._buckets, self._due, self._settled, self._budget
        size, codes, known = self.graph.size, self.ground.codes, self.best.get
        first = stop = 0
        while due and len(settled) < wanted:
            cost = heappop(due)
            for state in buckets.pop(cost):
                if best[state] != cost:
                    continue
                settled.append(state)
                if cost == budget:
                    continue
                if not first <= state < stop:
                    first = state - state % size
                    stop, exits = first + size, self.graph.exits(state // size)
                node = state - first
                for offset, change, price, rates in exits(node):
                    old = known(state + change, UNLIMITED)
                    if old <= cost:
                        continue
                    new = cost + price * rates[codes[node + offset]]
                    if cost < new < old and new <= budget:
                        best[state + change] = new
                        if new in buckets:
                            buckets[new].append(state + change)
                        else:
                            buckets[new] = [state + change]
                            heappush(due, new)

    def arrivals(self, zone: list[Run], pause: float = math.inf) -> Iterator[tuple[int, list[int]]]:
        nodes = {node for run in zone for node in range(*run)}
        size, seen = self.graph.size, 0
        while True:
            self._advance(min(seen + 8 + seen // 8, self._most))
            if seen == len(self._settled):
                return
            groups: dict[int, list[int]] = {}
            for state in self._settled[seen:]:
                if state % size in nodes:
                    groups.setdefault(self.best[state], []).append(state)
            seen = len(self._settled)
            yield from groups.items()

    def has_finished_with(self, area: list[Run]) -> bool:
        return not self._due

    def settled_to(self, cost: int) -> "Flood":
        while self._due and self._due[0] <= cost and len(self._settled) < self._most:
            self._advance(len(self._settled) + 1)
        return self

    def everything(self) -> list[int]:
        """Every state within the budget, cheapest first."""
        self._advance(self._most)
        return self._settled

    def reached(self) -> bytearray:
        size = self.graph.size
        reached = bytearray(size)
        for state in self._settled:
            reached[state % size] = 1
        return reached

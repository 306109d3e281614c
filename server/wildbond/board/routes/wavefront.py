"""The same costs as a `Flood` with no budget, for a whole frontier at a time.

A set of nodes is one Python integer with a bit for each node. To move a frontier one step east, keep the
nodes from which that step is open (an and) and add the step's offset to them all (a shift). The result
falls due at the frontier's cost plus the step's price, split by what the ground there costs. Each frontier
is kept, so that a route can be traced back through them.

A frontier takes the same time however few nodes it holds. In a maze they are many and thin, so the search
watches for that and gives up, and the caller floods instead.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

from wildbond.board.geometry.lattice import Run
from wildbond.board.routes.graph import Graph, bitset
from wildbond.board.routes.ground import RATES, SQUEEZED_RATES, Ground

# A frontier takes as long as flooding one node for each this many nodes of the map.
_MAP_NODES_PER_FLOODED_NODE = 8_000
_MOST_BITS_KEPT = 8 * 160_000_000
_DIGIT_AS_BYTE = bytes.maketrans(b"01", b"\0\1")

_Axis = tuple[int, int, int]
"""Two opposite steps: where the one that raises the node is open, where the other is, and by how much."""
_Spread = tuple[list[_Axis], list[tuple[int, int]]]
"""Steps of one price, and for each kind of ground that they may land on, (change of key, nodes)."""


class TooThin(Exception):
    """Flooding would be quicker."""


class Wavefront:
    def __init__(self, graph: Graph, ground: Ground, starts: Mapping[int, int]):
        self.graph, self.ground, self.starts = graph, ground, starts
        self._all = (1 << graph.size) - 1
        self._unseen = [self._all for _ in graph.lanes]
        self._lanes = len(graph.lanes)
        # Frontiers are keyed by cost * lanes + lane.
        self._frontiers: dict[int, int] = {}
        self._by_rate: dict[bool, list[tuple[int, int]]] = {}
        self._spreads: dict[int, list[_Spread]] = {}

    def _ground_by_rate(self, squeezed: bool) -> list[tuple[int, int]]:
        """Each rate that the ground has, with its nodes; -1 stands for all of them."""
        if squeezed not in self._by_rate:
            rates = SQUEEZED_RATES if squeezed else RATES
            found = sorted({rates[kind] for kind in self.ground.kinds})
            self._by_rate[squeezed] = [
                (rate, self._nodes_at(rates, rate) if len(found) > 1 else -1) for rate in found if rate
            ]
        return self._by_rate[squeezed]

    def _nodes_at(self, rates: tuple[int, ...], rate: int) -> int:
        digits = bytearray(b"0" * 256)
        for kind in self.ground.kinds:
            if rates[kind] == rate:
                digits[kind] = ord("1")
        return bitset(self.ground.codes, bytes(digits))

    def _spreads_from(self, lane: int) -> list[_Spread]:
        alike: defaultdict[tuple[int, int, bool], list[_Axis]] = defaultdict(list)
        for move in self.graph.leaving[lane]:
            if move.offset > 0:
                masks = move.mask.by_step
                alike[move.target, move.price, move.squeezed].append(
                    (masks[move.step], masks[move.step ^ 1], move.offset)
                )
        self._spreads[lane] = spreads = []
        for (target, price, squeezed), axes in alike.items():
            grounds = self._ground_by_rate(squeezed)
            keys = [(price * rate * self._lanes + target - lane, nodes) for rate, nodes in grounds]
            spreads.append((axes, keys))
        return spreads

    def arrivals(self, zone: list[Run]) -> Iterator[tuple[int, list[int]]]:
        size, lanes, unseen, frontiers = self.graph.size, self._lanes, self._unseen, self._frontiers
        watched = sum((1 << stop) - (1 << start) for start, stop in zone)
        pending: dict[int, int] = defaultdict(int)
        for state, cost in self.starts.items():
            pending[cost * lanes + state // size] |= 1 << state % size
        due, spreads = sorted(pending), self._spreads
        while due:
            key = heappop(due)
            lane = key % lanes
            frontier = pending.pop(key) & unseen[lane]
            if not frontier:
                continue
            unseen[lane] ^= frontier
            frontiers[key] = frontier
            if frontier & watched:
                yield key // lanes, [lane * size + node for node in _nodes_of(frontier & watched)]
            if not len(frontiers) % 64:
                self._check_worthwhile()
            for axes, grounds in spreads.get(lane) or self._spreads_from(lane):
                moved = 0
                for up, down, offset in axes:
                    moved |= (frontier & up) << offset | (frontier & down) >> offset
                for change, nodes in grounds:
                    if arriving := moved if nodes < 0 else moved & nodes:
                        if key + change in pending:
                            pending[key + change] |= arriving
                        else:
                            pending[key + change] = arriving
                            heappush(due, key + change)

    def _check_worthwhile(self) -> None:
        size, count = self.graph.size, len(self._frontiers)
        if count * size > _MOST_BITS_KEPT:
            raise TooThin
        # Every search starts thin, so it is judged only once it could have crossed much of the map.
        if count * count > size * len(self.graph.lanes) // 2:
            states = sum(size - unseen.bit_count() for unseen in self._unseen)
            if states < count * (1 + size / _MAP_NODES_PER_FLOODED_NODE):
                raise TooThin

    def costs(self, lane: int, node: int, cost: int) -> int:
        return self._frontiers.get(cost * self._lanes + lane, 0) >> node & 1

    def reached(self) -> bytearray:
        reached = 0
        for unseen in self._unseen:
            reached |= self._all ^ unseen
        return bytearray(f"{reached:0{self.graph.size}b}"[::-1], "ascii").translate(_DIGIT_AS_BYTE)

    def cheapest_at(self, node: int) -> tuple[int, int]:
        bit = 1 << node
        key = next(key for key, frontier in self._frontiers.items() if frontier & bit)
        cost, lane = divmod(key, self._lanes)
        return cost, lane * self.graph.size + node


def _nodes_of(bits: int) -> Iterator[int]:
    while bits:
        node = bits.bit_length() - 1
        yield node
        bits ^= 1 << node

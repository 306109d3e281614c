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

from wildbond.board.ground import RATES, SQUEEZED_RATES, Ground
from wildbond.board.lattice import Run
from wildbond.board.network import Network, bitset

# A frontier takes as long as flooding one node for each this many nodes of the map.
_MAP_NODES_PER_FLOODED_NODE = 2_500
_MOST_BITS_KEPT = 8 * 160_000_000
_DIGIT_AS_BYTE = bytes.maketrans(b"01", b"\0\1")

_Shifts = list[tuple[int, int]]
_Spread = tuple[_Shifts, _Shifts, int, list[tuple[int, int]]]
"""Steps that raise the node and steps that lower it, the lane they lead to, and (cost, nodes) by ground."""


class TooThin(Exception):
    """Flooding would be quicker."""


class Wavefront:
    def __init__(self, network: Network, ground: Ground, seeds: Mapping[int, int]):
        self.network, self.ground, self.seeds = network, ground, seeds
        self._all = (1 << network.size) - 1
        self._unseen = [self._all for _ in network.lanes]
        self._frontiers: dict[tuple[int, int], int] = {}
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
        alike: defaultdict[tuple[int, int, bool], tuple[_Shifts, _Shifts]] = defaultdict(lambda: ([], []))
        for move in self.network.leaving[lane]:
            shifts = alike[move.target, move.price, move.squeezed][move.offset < 0]
            shifts.append((move.mask.by_step[move.step], abs(move.offset)))
        self._spreads[lane] = [
            (up, down, target, [(price * rate, nodes) for rate, nodes in self._ground_by_rate(squeezed)])
            for (target, price, squeezed), (up, down) in alike.items()
        ]
        return self._spreads[lane]

    def arrivals(self, zone: list[Run]) -> Iterator[tuple[int, list[int]]]:
        size, unseen, frontiers = self.network.size, self._unseen, self._frontiers
        watched = sum((1 << stop) - (1 << start) for start, stop in zone)
        pending: dict[tuple[int, int], int] = defaultdict(int)
        for state, cost in self.seeds.items():
            pending[cost, state // size] |= 1 << state % size
        due = sorted(pending)
        while due:
            cost, lane = key = heappop(due)
            frontier = pending.pop(key) & unseen[lane]
            if not frontier:
                continue
            unseen[lane] ^= frontier
            frontiers[key] = frontier
            if frontier & watched:
                yield cost, [lane * size + node for node in _nodes_of(frontier & watched)]
            if len(frontiers) % 64 == 0:
                self._check_worthwhile()
            for up, down, target, grounds in self._spreads.get(lane) or self._spreads_from(lane):
                moved = 0
                for mask, offset in up:
                    moved |= (frontier & mask) << offset
                for mask, offset in down:
                    moved |= (frontier & mask) >> offset
                for price, nodes in grounds:
                    if arriving := moved if nodes < 0 else moved & nodes:
                        key = cost + price, target
                        if key in pending:
                            pending[key] |= arriving
                        else:
                            pending[key] = arriving
                            heappush(due, key)

    def _check_worthwhile(self) -> None:
        size, count = self.network.size, len(self._frontiers)
        if count * size > _MOST_BITS_KEPT:
            raise TooThin
        # Every search starts thin, so it is judged only once it could have crossed much of the map.
        if count * count > size * len(self.network.lanes) // 2:
            states = sum(size - unseen.bit_count() for unseen in self._unseen)
            if states < count * (1 + size / _MAP_NODES_PER_FLOODED_NODE):
                raise TooThin

    def costs(self, state: int, cost: int) -> bool:
        lane, node = divmod(state, self.network.size)
        return bool(self._frontiers.get((cost, lane), 0) >> node & 1)

    def reached(self) -> bytearray:
        reached = 0
        for unseen in self._unseen:
            reached |= self._all ^ unseen
        return bytearray(f"{reached:0{self.network.size}b}"[::-1], "ascii").translate(_DIGIT_AS_BYTE)

    def cheapest_at(self, node: int) -> tuple[int, int]:
        bit = 1 << node
        cost, lane = next(key for key, frontier in self._frontiers.items() if frontier & bit)
        return cost, lane * self.network.size + node


def _nodes_of(bits: int) -> Iterator[int]:
    while bits:
        node = bits.bit_length() - 1
        yield node
        bits ^= 1 << node

"""The same costs as a `Flood` with no budget, for a whole frontier at a time.

A frontier is the bitset of the nodes that have one cost. To move it a step east, keep the nodes from which
that step is open (an and) and add the step's offset to them all (a shift). The result falls due at the
frontier's cost plus the step's price, split by what the ground there costs. A shift takes five times as long
as an and, so all eight steps share four: left and right, and then up and down.

A large body has a frontier for each form. The whole body's is handed on to each core's at no cost, so that
every form moves once, whether it is starting to squeeze, going on, or spreading out again.

Frontiers are not kept, as a thousand of them could fill the memory. They are numbered, and one bitset is kept
for each binary digit of the number. In Gray code, the next number differs in only one digit.

A frontier takes the same time however few nodes it holds. In a maze they are many and thin, so the search
watches for that and gives up, and the caller floods instead.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache, reduce
from heapq import heappop, heappush
from operator import and_, or_

from wildbond.board.geometry.lattice import Run
from wildbond.board.routes import bits
from wildbond.board.routes.graph import OCTAGONAL, PRICES, Graph
from wildbond.board.routes.ground import PLAIN, Ground

# Flooding instead is well worth it if a frontier holds less than one node for each this many on the map.
_MAP_NODES_PER_FLOODED_NODE = 30_000
# The search pauses for its caller only after about this much work, in frontiers times nodes.
_WORK_BEFORE_A_PAUSE = 4_000_000
_FRONTIERS_BETWEEN_CHECKS = 16
_DEEPEST_POCKET = 32

_Onward = list[tuple[int, int]]
"""For each kind of place that a frontier can move to: the change of key, and its nodes (-1 for any)."""
_Spread = tuple[list[int], _Onward]
"""Steps of one price. Three rows of three, for where each is open once a frontier has moved left or right."""


class TooThin(Exception):
    """Flooding would be quicker."""


class Wavefront:
    """`rule` prices the diagonals in another way than the graph's own, with as many lanes."""

    def __init__(self, graph: Graph, ground: Ground, starts: Mapping[int, int], rule: int | None = None):
        self.graph, self.ground, self.starts = graph, ground, starts
        self.prices = PRICES[graph.rule if rule is None else rule]
        self._all = (1 << graph.size) - 1
        self._rooms = graph.room if len(graph.room) > 1 else [self._all]
        self._unseen = [room for room in self._rooms for _ in self.prices]
        self._costs: list[list[int]] = [[] for _ in graph.lanes]
        self._digits = [[0] * 24 for _ in graph.lanes]
        self._look_up: Callable[[int], int | None] | None = None
        self._by_rate: dict[bool, list[tuple[int, int]]] = {}
        # Among many gaps the cores are always on the move, so the first carries the whole body's steps too.
        has_many_gaps = len(graph.room) > 1 and graph.before_gaps.bit_count() > graph.size // 100
        self._is_carried = has_many_gaps and graph.room[0] == graph.roomy

    def _ground_by_rate(self, squeezed: bool) -> list[tuple[int, int]]:
        """Each rate that the ground has, with its nodes."""
        if squeezed not in self._by_rate:
            rates, kinds = self.graph.rates[-squeezed], self.ground.kinds
            found, self._by_rate[squeezed] = {rates[kind] for kind in kinds}, []
            for rate in sorted(found - {0}):
                digits = bytearray(b"0" * 256)
                for kind in kinds:
                    digits[kind] += rates[kind] == rate
                nodes = bits.from_bytes(self.ground.codes, bytes(digits)) if len(found) > 1 else -1
                self._by_rate[squeezed].append((rate, nodes))
        return self._by_rate[squeezed]

    def _spreads_from(self, lane: int) -> list[_Spread]:
        graph, lanes = self.graph, len(self.graph.lanes)
        count, steps = graph.lanes_per_form, graph.lattice.steps
        form, masks, roomy = lane // count, graph.steps[lane // count], graph.roomy
        if self._is_carried:
            if form == 0:
                return []
            masks, roomy = list(map(or_, masks, graph.steps[0])) if form == 1 else masks, -1
        if graph.rule == OCTAGONAL and lane % count:
            masks = self._without_needless_diagonals(masks)
        prices = self.prices[lane % count]
        alike: dict[tuple[int, int], list[int]] = {}
        for (dq, dr, _, _, diagonal), nodes in zip(steps, masks, strict=True):
            if nodes:
                alike.setdefault(prices[diagonal], [0] * 9)[3 * dr + dq + 4] = bits.shifted(nodes, -dq)
        spreads = []
        for (price, next_lane), around in alike.items():
            onward = [
                (price * rate * lanes + to * count + next_lane - lane, nodes & room)
                for to, room in ([(0, roomy), (form, -1)] if form else [(0, -1)])
                for rate, nodes in self._ground_by_rate(to > 0)
            ]
            spreads.append((around, onward))
        return spreads

    def _without_needless_diagonals(self, masks: list[int]) -> list[int]:
        """A diagonal at the price of two straight steps is needed only where those two are not open."""
        steps, kept = self.graph.lattice.steps, list(masks)
        straight = {step[:2]: (nodes, step.offset) for step, nodes in zip(steps, masks, strict=True)}
        plain = dict(self._ground_by_rate(False)).get(PLAIN, 0)
        for n, step in enumerate(steps):
            legs = [straight[step.dq, 0], straight[0, step.dr]] if step.diagonal else []
            for (first, offset), (second, _) in zip(legs, legs[::-1], strict=True):
                kept[n] ^= kept[n] & first & bits.shifted(second & plain, offset)
        return kept

    def arrivals(self, zone: list[Run], pause: float = math.inf) -> Iterator[tuple[int, list[int]]]:
        graph, unseen, watched = self.graph, self._unseen, bits.from_runs(zone)
        size, lanes, stride = graph.size, len(graph.lanes), graph.lattice.stride
        cores = range(graph.lanes_per_form, lanes, graph.lanes_per_form)
        # Frontiers that are due, by a key of cost * lanes + lane, and those that the whole body hands on.
        pending: dict[int, int] = {}
        handed: dict[int, int] = {}
        for state, cost in self.starts.items():
            key = cost * lanes + state // size
            pending[key] = pending.get(key, 0) | 1 << state % size
        due, pause = sorted(pending), max([pause, *self.starts.values()])
        by_lane = [(self._costs[lane], self._digits[lane], self._spreads_from(lane)) for lane in graph.lanes]
        while due:
            key = heappop(due)
            lane = key % lanes
            costs, digits, spreads = by_lane[lane]
            if frontier := pending.pop(key) & unseen[lane]:
                costs.append(key // lanes)
                number = len(costs)
                digits[(number & -number).bit_length()] ^= unseen[lane]
                unseen[lane] ^= frontier
                if found := frontier & watched:
                    self._look_up = None
                    yield costs[-1], [lane * size + node for node in bits.nodes_of(found)]
                if not number % _FRONTIERS_BETWEEN_CHECKS:
                    self._check_worthwhile(number)
                    if costs[-1] > pause and number * lanes * size > _WORK_BEFORE_A_PAUSE:
                        pause, self._look_up = 2 * costs[-1], None
                        yield costs[-1], []
            if cores:
                if lane >= cores.start:
                    frontier |= handed.pop(key, 0)
                elif clear := frontier if self._is_carried else frontier & graph.before_gaps:
                    for core in cores:
                        handed[key + core] = clear
                        if key + core not in pending:
                            pending[key + core] = 0
                            heappush(due, key + core)
            if not frontier or not spreads:
                continue
            left, right = frontier >> 1, frontier + frontier
            for (nw, north, ne, west, _, east, sw, south, se), onward in spreads:
                up = left & nw | right & ne | frontier & north
                down = left & sw | right & se | frontier & south
                moved = left & west | right & east | up >> stride | down << stride
                for change, nodes in onward:
                    arriving = moved if nodes < 0 else moved & nodes
                    if key + change in pending:
                        pending[key + change] |= arriving
                    elif arriving:
                        pending[key + change] = arriving
                        heappush(due, key + change)
        self._look_up = None

    def _check_worthwhile(self, frontiers: int) -> None:
        """Every search starts thin, so it is judged only once it could have crossed much of the map."""
        size = self.graph.size
        if frontiers * frontiers > size // 2 and not frontiers & frontiers - 1:
            states = sum(self._seen(lane).bit_count() for lane in self.graph.lanes)
            if states < sum(map(len, self._costs)) * (1 + size / _MAP_NODES_PER_FLOODED_NODE):
                raise TooThin

    def _seen(self, lane: int) -> int:
        return self._rooms[lane // self.graph.lanes_per_form] ^ self._unseen[lane]

    def has_finished_with(self, area: list[Run]) -> bool:
        """Whether all that is still unseen in an area is sealed off, which is quickest to tell from inside.

        The pocket grows backwards, by every place that can step into it. It is sealed if it stops growing
        before it takes in a place that the search has been to.
        """
        graph, count = self.graph, self.graph.lanes_per_form
        unseen = [reduce(and_, self._unseen[lane : lane + count]) for lane in graph.lanes[::count]]
        passable = reduce(or_, (nodes for _, nodes in self._ground_by_rate(False)), 0)
        inside = bits.from_runs(area) & passable
        pocket = edge = [inside & nodes for nodes in unseen]
        for _ in range(_DEEPEST_POCKET):
            before = [0 for _ in unseen]
            for form, masks in enumerate(graph.steps):
                landing = edge[form] | edge[0] & graph.roomy
                for step, nodes in zip(graph.lattice.steps, masks, strict=True):
                    before[form] |= bits.shifted(landing, step.offset) & nodes
                before[0] |= before[form] & graph.roomy
                before[form] &= self._rooms[form]
            if any(new & nodes != new for new, nodes in zip(before, unseen, strict=True)):
                return False
            edge = [(new ^ new & old) & passable for new, old in zip(before, pocket, strict=True)]
            if not any(edge):
                return True
            pocket = list(map(or_, pocket, edge))
        return False

    @property
    def furthest(self) -> int:
        """No state that is still unseen costs less."""
        return max((costs[-1] for costs in self._costs if costs), default=0)

    @property
    def cost_of(self) -> Callable[[int], int | None]:
        if self._look_up is None:
            size, readers = self.graph.size, [self._reader(lane) for lane in self.graph.lanes]
            by_lane = len(readers) > 1
            self._look_up = (lambda state: readers[state // size](state % size)) if by_lane else readers[0]
        return self._look_up

    def _reader(self, lane: int) -> Callable[[int], int | None]:
        costs = self._costs[lane]
        width = len(costs).bit_length()
        by_digits = dict(zip(_gray_codes(width), costs, strict=False))
        return bits.reader(
            [self._seen(lane), *self._digits[lane][1 : width + 1]], self.graph.size, by_digits.get
        )

    def reached(self) -> bytearray:
        return bits.to_bytes(reduce(or_, map(self._seen, self.graph.lanes)), self.graph.size)


@cache
def _gray_codes(width: int) -> list[bytes]:
    """The digits of a node in each frontier: "1" for seen, and its number's from the lowest up."""
    return [f"{n ^ n >> 1:0{width}b}1"[::-1].encode() for n in range(1, 1 << width)]

"""Every move that a body of one shape can make among the walls, whatever the ground costs.

A body has forms: whole (form 0), or squeezed into one of its cores. It is whole wherever no wall parts two of
its cells, and it steps when all the cells of its form can. These are bitsets of the nodes where its anchor
may be, so asking "can every cell step?" of the whole map is a few shifts and ands.

Where diagonals alternate, a form has two lanes, for whether the next diagonal is the first or the second.
Otherwise it has one. A state is lane * size + node.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, reduce
from operator import or_
from typing import NamedTuple

from wildbond.board.geometry.grid import Shape
from wildbond.board.geometry.lattice import Cell, Lattice, runs_of
from wildbond.board.routes.bits import ONE, reader, shifted
from wildbond.board.routes.ground import RATES, SQUEEZED_RATES

STRAIGHT = 10_000
"""The price of a straight step. Prices are whole numbers, so that equal routes tie exactly."""
DIAGONAL = 14_142
OCTAGONAL = 7
"""Our own rule, for far routes with no grid: every other step may be a diagonal for the price of a straight
one. It is as true to the ruler as diagonals of 1.5, and gives a wavefront half as many frontiers."""

PRICES = (
    *[[((STRAIGHT, 0), (diagonal, 0))] for diagonal in (STRAIGHT, DIAGONAL, 15_000, 20_000)],
    [((STRAIGHT, 0), (STRAIGHT, 1)), ((STRAIGHT, 1), (20_000, 0))],
    [((STRAIGHT, 0), (20_000, 1)), ((STRAIGHT, 1), (STRAIGHT, 0))],
    [((STRAIGHT, 0), (0, 0))],
    [((STRAIGHT, 1), (STRAIGHT, 1)), ((STRAIGHT, 0), (20_000, 1))],
)
"""By diagonal rule, lane of the form, and whether a step is diagonal: its price (0 forbids) and next lane."""


class Move(NamedTuple):
    """From the `source` lane to the `target` lane, at any of some `nodes`. `change` is that of the state."""

    source: int
    target: int
    step: int
    offset: int
    change: int
    price: int
    nodes: int


Exit = tuple[int, int, int, tuple[int, ...]]
"""A move's offset, change and price, and the rates of the ground in the form that it leads to."""
Entry = tuple[int, int, int, int]
"""Which digit says if a move is open, and its change, price and step."""
Entries = tuple[Callable[[int], bytes], list[list[Entry]]]
"""A look-up of each node's digits. Then a lane's entries, in the order to try them before each step."""


class Graph:
    """For each form, `room` is where it can stand, and `steps` is from where it can take each step.

    `roomy` is where the whole body is clear of every wall. It squeezes only elsewhere, and only from there.
    """

    def __init__(self, lattice: Lattice, on_map: int, steps: list[int], forms: Sequence[Shape], rule: int):
        self.lattice, self.size, self.rule = lattice, lattice.size, rule
        self.lanes_per_form = len(PRICES[rule])
        self.lanes = range(len(forms) * self.lanes_per_form)
        self.rates = [SQUEEZED_RATES if lane >= self.lanes_per_form else RATES for lane in self.lanes]
        self.steps, self.room, self.roomy = [steps], [reduce(or_, steps)], 0
        self._astride: list[int] = []
        if len(forms[0]) > 1:
            self._fit(on_map, steps, forms)
        if not self.step_from_rest(is_diagonal=True)[0]:
            self.steps = [
                [0 if step.diagonal else nodes for step, nodes in zip(lattice.steps, masks, strict=True)]
                for masks in self.steps
            ]
        self._exits: dict[int, Callable[[int], list[Exit]]] = {}
        self._entries: dict[int, Entries] = {}

    def _fit(self, on_map: int, steps: list[int], forms: Sequence[Shape]) -> None:
        """A body may straddle a one-way wall as it crosses, but changes form only clear of all walls."""
        offsets = [step.offset for step in self.lattice.steps]
        on_map = self._for_all(on_map, forms[0])
        pairs = [(steps[n], shifted(steps[n + 1], offsets[n])) for n in range(0, len(steps), 2)]
        either_way, both_ways = [a | b for a, b in pairs], [a & b for a, b in pairs]
        whole, *cores = clear = unparted = [on_map & self._unparted(either_way, shape) for shape in forms]
        if both_ways != either_way:
            clear = [on_map & self._unparted(both_ways, shape) for shape in forms]
            self._astride = [a ^ b for a, b in zip(unparted, clear, strict=True)]
        self.roomy = clear[0]
        self.room = [whole, *(core & ~self.roomy for core in cores)]
        self.steps = [
            [
                self._for_all(mask, shape) & room & shifted(room, offset)
                for mask, offset in zip(steps, offsets, strict=True)
            ]
            for shape, room in zip(forms, unparted, strict=True)
        ]
        for n, offset in enumerate(offsets):
            needless = self.roomy & shifted(self.roomy, offset)
            for masks in self.steps[1:]:
                masks[n] ^= masks[n] & needless

    def _unparted(self, links: list[int], shape: Shape) -> int:
        """The nodes at which a shape's cells are all joined, given the links along each axis."""
        nodes, cells = -1, set(shape)
        for axis, joined in zip(self.lattice.steps[::2], links, strict=True):
            nodes &= self._for_all(joined, [(q, r) for q, r in shape if (q + axis.dq, r + axis.dr) in cells])
        return nodes

    def _for_all(self, nodes: int, cells: Sequence[Cell]) -> int:
        """The anchors at which every one of the cells is among the nodes."""
        result, rows = -1, {1: nodes}
        for start, stop in runs_of({r * self.lattice.stride + q for q, r in cells}):
            for width in range(len(rows) + 1, stop - start + 1):
                rows[width] = rows[width - 1] & nodes >> width - 1
            result &= shifted(rows[stop - start], start)
        return result

    @cached_property
    def before_gaps(self) -> int:
        """Where the whole body can start to squeeze."""
        return self.roomy & reduce(or_, (nodes for masks in self.steps[1:] for nodes in masks), 0)

    @cached_property
    def _standing(self) -> Callable[[int], bytes]:
        return reader(self.room + self._astride, self.size, bytes)

    def has_room(self, form: int, node: int) -> bool:
        return self._standing(node)[form] == ONE

    def can_stop(self, form: int, node: int) -> bool:
        """A body of several spaces may cross a one-way wall, but not end its move astride it."""
        return not self._astride or self._standing(node)[len(self.room) + form] != ONE

    def step_from_rest(self, is_diagonal: bool) -> tuple[int, int]:
        """The price of a first step, 0 if forbidden, and which of a form's lanes it leads to."""
        return PRICES[self.rule][0][is_diagonal]

    def _moves(self, source: int, target: int) -> Iterator[Move]:
        """Those from one form to another. To or from a core, it is the core that must be able to step."""
        if source and target and source != target:
            return
        count = self.lanes_per_form
        for n, (step, nodes) in enumerate(zip(self.lattice.steps, self.steps[source or target], strict=True)):
            if source or target:
                nodes &= self.room[source] if source else self.roomy
                nodes &= shifted(self.room[target] if target else self.roomy, step.offset)
            for lane, prices in enumerate(PRICES[self.rule] if nodes else (), source * count):
                price, onward = prices[step.diagonal]
                onward += target * count
                yield Move(
                    lane, onward, n, step.offset, (onward - lane) * self.size + step.offset, price, nodes
                )

    def exits(self, lane: int) -> Callable[[int], list[Exit]]:
        """A look-up of the moves that leave a node in that lane."""
        if lane not in self._exits:
            form, forms = lane // self.lanes_per_form, range(len(self.room))
            moves = [move for other in forms for move in self._moves(form, other) if move.source == lane]
            exits = [(move.offset, move.change, move.price, self.rates[move.target]) for move in moves]

            @cache
            def chosen(digits: bytes) -> list[Exit]:
                return [move for move, digit in zip(exits, digits, strict=True) if digit == ONE]

            self._exits[lane] = reader([move.nodes for move in moves], self.size, chosen)
        return self._exits[lane]

    def entries(self, lane: int) -> Entries:
        """The moves that enter a lane. The last order is for a path's end, where no step comes after."""
        if lane not in self._entries:
            form, forms = lane // self.lanes_per_form, range(len(self.room))
            moves = [move for other in forms for move in self._moves(other, form) if move.target == lane]
            entries = [(n, move.change, move.price, move.step) for n, move in enumerate(moves)]
            steps, headings = self.lattice.steps, self.lattice.headings
            # A step that turns little comes early, and a straight one before a diagonal one.
            orders = [
                sorted(
                    entries, key=lambda e: math.dist(headings[e[3]], after) ** 2 + 1.6 * steps[e[3]].diagonal
                )
                for after in (*headings, (0, 0))
            ]
            digits = reader([shifted(move.nodes, -move.offset) for move in moves], self.size, bytes)
            self._entries[lane] = digits, orders
        return self._entries[lane]

"""Every move that a body of one shape can make among the walls, whatever the ground costs.

A body has forms: whole, or squeezed into one of its cores. It is whole wherever no wall parts two of its
cells, and it steps when all the cells of its form can. Masks hold a byte for each node and are worked on
as single integers, so that asking "can every cell step?" of the whole map is a few shifts and ands.

Where diagonals alternate, a form has two lanes, for an even or an odd number of diagonals so far. Otherwise
it has one. A state is lane * size + node.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from wildbond.board.geometry.grid import Shape
from wildbond.board.geometry.lattice import Lattice, runs_of
from wildbond.board.routes.ground import RATES, SQUEEZED_RATES
from wildbond.board.routes.open_steps import on_the_map, shifted, steps_onto

STRAIGHT = 10_000
"""The price of a straight step. Prices are whole numbers, so that equal routes tie exactly."""
DIAGONAL = 14_142

# For each of Foundry's diagonal rules, the price of the first diagonal, and of the second if they alternate.
_DIAGONALS = ((10_000,), (DIAGONAL,), (15_000,), (20_000,), (10_000, 20_000), (20_000, 10_000), (0,))
_BIT_AS_DIGIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


def bitset(values: bytes | bytearray, digits: bytes) -> int:
    """An integer with a bit for each byte, set where `digits` translates that byte to "1"."""
    return int(values.translate(digits)[::-1], 2)


class Mask:
    """The steps open from each node: as a byte for each node, and as a bitset for each step."""

    def __init__(self, by_node: bytes | bytearray):
        self.by_node = by_node

    @cached_property
    def by_step(self) -> list[int]:
        return [bitset(self.by_node, digits) for digits in _BIT_AS_DIGIT]


class Move(NamedTuple):
    source: int
    target: int
    step: int
    offset: int
    price: int
    squeezed: bool
    mask: Mask


Entry = tuple[bytes | bytearray, int, int, int, tuple[int, ...], int, int]
"""A move as seen from its end: mask, offset, the step's bit, price, rates, source lane, step."""


class OpenMoves(dict[int, tuple[tuple[int, int, int], ...]]):
    """For a mask's byte, the moves that it allows, as (change of node, change of state, price)."""

    def __init__(self, moves: list[Move], size: int):
        self._moves = [
            (1 << m.step, (m.offset, (m.target - m.source) * size + m.offset, m.price)) for m in moves
        ]

    def __missing__(self, byte: int) -> tuple[tuple[int, int, int], ...]:
        allowed = self[byte] = tuple([move for bit, move in self._moves if byte & bit])
        return allowed


class Graph:
    def __init__(self, lattice: Lattice, steps: bytearray, forms: Sequence[Shape], diagonals: int):
        self.lattice = lattice
        self.size = lattice.size
        self._diagonals = _DIAGONALS[diagonals]
        self.lanes_per_form = len(self._diagonals)
        self.lanes = range(len(forms) * self.lanes_per_form)
        self.leaving: list[list[Move]] = [[] for _ in self.lanes]
        self.entering: list[list[Entry]] = [[] for _ in self.lanes]
        self.exits: list[list[tuple[bytes | bytearray, OpenMoves, bool]]] = [[] for _ in self.lanes]
        self._room: Sequence[bytes | bytearray] = [steps]
        self._clear: list[bytes] = []
        if len(forms[0]) == 1:
            self._connect(0, 0, Mask(steps))
        else:
            self._connect_forms(int.from_bytes(steps, "little"), forms)
        for entries in self.entering:
            entries.sort(key=lambda entry: lattice.steps[entry[-1]].diagonal)

    def has_room(self, form: int, node: int) -> bool:
        """Whether the body can stand there in that form. It squeezes only where it must."""
        return self._room[form][node] != 0

    def can_stop(self, form: int, node: int) -> bool:
        """A body of several spaces may cross a one-way wall, but not end its move astride it."""
        return not self._clear or self._clear[form][node] != 0

    def step_from_rest(self, step: int) -> tuple[int, int]:
        """The price of a first step, 0 if forbidden, and which of a form's lanes it leads to."""
        if self.lattice.steps[step].diagonal:
            return self._diagonals[0], 1 % self.lanes_per_form
        return STRAIGHT, 0

    def _connect(self, source_form: int, target_form: int, mask: Mask) -> None:
        count = self.lanes_per_form
        for parity, diagonal_price in enumerate(self._diagonals):
            source = source_form * count + parity
            moves = [
                Move(
                    source,
                    target_form * count + (parity + step.diagonal) % count,
                    n,
                    step.offset,
                    diagonal_price if step.diagonal else STRAIGHT,
                    target_form != 0,
                    mask,
                )
                for n, step in enumerate(self.lattice.steps)
                if diagonal_price or not step.diagonal
            ]
            self.leaving[source] += moves
            self.exits[source].append((mask.by_node, OpenMoves(moves, self.size), target_form != 0))
            for move in moves:
                rates = SQUEEZED_RATES if move.squeezed else RATES
                entry = mask.by_node, move.offset, 1 << move.step, move.price, rates, source, move.step
                self.entering[move.target].append(entry)

    def _connect_forms(self, steps: int, forms: Sequence[Shape]) -> None:
        """A body may straddle a one-way wall as it crosses, but changes form only clear of all walls."""
        inside = on_the_map(self.lattice)
        on_map = self._for_all(inside, forms[0])
        pairs = [
            (steps >> 2 * n & inside, shifted(steps, 8 * axis.offset) >> 2 * n + 1 & inside)
            for n, axis in enumerate(self.lattice.steps[::2])
        ]
        either_way = [there | back for there, back in pairs]
        whole, *cores = (on_map & self._unparted(either_way, shape) for shape in forms)
        both_ways = [there & back for there, back in pairs]
        roomy = on_map & self._unparted(both_ways, forms[0])
        if both_ways != either_way:
            self._clear = [self._bytes(on_map & self._unparted(both_ways, shape)) for shape in forms]
        room = [whole, *(core & ~roomy for core in cores)]
        self._room = [self._bytes(nodes) for nodes in room]
        onto_roomy = steps_onto(self.lattice, roomy)
        self._connect(
            0, 0, Mask(self._bytes(self._for_all(steps, forms[0]) & steps_onto(self.lattice, whole)))
        )
        for form in range(1, len(forms)):
            possible = self._for_all(steps, forms[form])
            squeezing = possible & steps_onto(self.lattice, room[form])
            self._connect(0, form, Mask(self._bytes(squeezing & roomy * 255)))
            self._connect(form, form, Mask(self._bytes(squeezing)))
            self._connect(form, 0, Mask(self._bytes(possible & onto_roomy)))

    def _unparted(self, links: list[int], shape: Shape) -> int:
        """The nodes at which a shape's cells are all joined, given the links along each axis."""
        nodes, cells = -1, set(shape)
        for axis, joined in zip(self.lattice.steps[::2], links, strict=True):
            nodes &= self._for_all(joined, [(q, r) for q, r in shape if (q + axis.dq, r + axis.dr) in cells])
        return nodes

    def _for_all(self, mask: int, cells: Sequence[tuple[int, int]]) -> int:
        """At each anchor, the bits that `mask` has at every one of the cells."""
        result = -1
        rows = {1: mask}
        for start, stop in runs_of({r * self.lattice.stride + q for q, r in cells}):
            for width in range(len(rows) + 1, stop - start + 1):
                rows[width] = rows[width - 1] & mask >> 8 * (width - 1)
            result &= shifted(rows[stop - start], 8 * start)
        return result

    def _bytes(self, mask: int) -> bytes:
        return mask.to_bytes(self.size, "little")

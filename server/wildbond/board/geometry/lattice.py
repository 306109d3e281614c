"""The centres of a map's spaces, numbered so that a step in any direction adds a constant.

A cell (q, r) lies at origin + q * along + r * across. On squares these are column and row. On hexes
`across` is slanted (axial coordinates), so all six neighbours are the same offsets from every cell, odd row
or even. A node is a cell's number. Rows are numbered with a gap between them, so that a step off the
map lands on an unused number, never on the far side.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wildbond.board.geometry.limits import MAX_SPACES, require_at_most

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""
Cell = tuple[int, int]
Run = tuple[int, int]
"""Consecutive nodes: the first, and one past the last."""

EPSILON = 1e-7
_GAP = 4
_SQUARE_AXES = ((1, 0), (0, 1), (1, 1), (1, -1))
_HEX_AXES = ((1, 0), (0, 1), (1, -1))


class Step(NamedTuple):
    """A step to a neighbour. Steps 2n and 2n + 1 are opposites."""

    dq: int
    dr: int
    offset: int
    vector: Point
    diagonal: bool


class Lattice:
    """Only cells whose centre is on the canvas are part of the map. Hex columns are `transposed` rows."""

    def __init__(
        self, canvas: Point, pitch: float, origin: Point, hexagonal: bool = False, transposed: bool = False
    ):
        self.pitch = pitch
        self._transposed = transposed
        self._origin = origin[::-1] if transposed else origin
        self._length, depth = canvas[::-1] if transposed else canvas
        self._slant = 0.5 if hexagonal else 0.0
        self.row_pitch = pitch * math.sqrt(3) / 2 if hexagonal else pitch
        self.rows = _strictly_between(
            -self._origin[1] / self.row_pitch, (depth - self._origin[1]) / self.row_pitch
        )
        columns = math.ceil(self._length / pitch)
        require_at_most(columns * len(self.rows), MAX_SPACES, "spaces")
        self.stride = columns + _GAP
        self._base = (_GAP - self.rows.start) * self.stride - self._columns(self.rows.start).start
        self.size = (len(self.rows) + 2 * _GAP) * self.stride
        self._row_zero = self._base - self._origin[0] / pitch - _GAP / 2
        self._row_length = self.stride - self._slant
        self._axes = _HEX_AXES if hexagonal else _SQUARE_AXES
        self.steps = tuple(
            Step(q, r, r * self.stride + q, self.vector(q, r), not hexagonal and q * r != 0)
            for dq, dr in self._axes
            for q, r in ((dq, dr), (-dq, -dr))
        )
        self.headings = [(x / math.hypot(x, y), y / math.hypot(x, y)) for *_, (x, y), _ in self.steps]
        self._spans = {r: self._columns(r) for r in self.rows}

    def _columns(self, r: int) -> range:
        first = -self._origin[0] / self.pitch - r * self._slant
        return _strictly_between(first, first + self._length / self.pitch)

    def vector(self, q: float, r: float) -> Point:
        along, across = (q + r * self._slant) * self.pitch, r * self.row_pitch
        return (across, along) if self._transposed else (along, across)

    def point(self, q: float, r: float) -> Point:
        along = self._origin[0] + (q + r * self._slant) * self.pitch
        across = self._origin[1] + r * self.row_pitch
        return (across, along) if self._transposed else (along, across)

    def locate(self, x: float, y: float) -> Point:
        """The fractional (q, r) of a pixel."""
        along, across = (y, x) if self._transposed else (x, y)
        r = (across - self._origin[1]) / self.row_pitch
        return (along - self._origin[0]) / self.pitch - r * self._slant, r

    def split(self, x: float, y: float) -> tuple[int, float, float]:
        """A node near a pixel, and the way from its centre to the pixel."""
        along, across = (y, x) if self._transposed else (x, y)
        r, across = divmod(across - self._origin[1], self.row_pitch)
        q, along = divmod(along - self._origin[0] - r * self._slant * self.pitch, self.pitch)
        node = self._base + int(r * self.stride + q)
        return (node, across, along) if self._transposed else (node, along, across)

    def contains(self, q: int, r: int) -> bool:
        return q in self._spans.get(r, ())

    def node(self, q: int, r: int) -> int:
        return self._base + r * self.stride + q

    def cell(self, node: int) -> Cell:
        r = int((node - self._row_zero) // self._row_length)
        return node - self._base - r * self.stride, r

    def run(self, r: int, first: float, last: float) -> Run:
        """The nodes of row `r` from q = `first` to `last` that are on the map. It may be empty."""
        span = self._spans.get(r)
        if span is None:
            return 0, 0
        start, stop = max(span.start, math.ceil(first)), min(span.stop, math.floor(last) + 1)
        row = self._base + r * self.stride
        return (row + start, row + stop) if start < stop else (0, 0)

    def all_runs(self) -> list[Run]:
        return [self.run(r, span.start, span.stop) for r, span in self._spans.items()]

    def box(self, centre: Point, radius: float) -> list[Run]:
        """The nodes no further than `radius` pixels from `centre` along either of the canvas's axes."""
        q, r = self.locate(*centre)
        across, along = radius / self.row_pitch, radius / self.pitch
        rows = range(max(self.rows.start, math.ceil(r - across)), min(self.rows.stop, int(r + across) + 1))
        middles = ((row, q - (row - r) * self._slant) for row in rows)
        return [self.run(row, middle - along, middle + along) for row, middle in middles]

    def nearest(self, marked: bytearray, aim: Point, stretch: float, slack: float) -> list[tuple[float, int]]:
        """Marked nodes and their distances from a point, up to `stretch` times the least plus `slack`.

        Only the nearest on either side in each row is given. Rows are tried outwards, until too far off.
        """
        q, r = self.locate(*aim)
        found, bound = [], math.inf
        for row in sorted(self.rows, key=lambda row: abs(row - r)):
            across = (row - r) * self.row_pitch
            if abs(across) > bound:
                break
            first, span = self._base + row * self.stride, self._spans[row]
            level = first + q - (row - r) * self._slant
            start, stop = first + span.start, first + span.stop
            split = min(max(math.floor(level) + 1, start), stop)
            for node in (marked.rfind(1, start, split), marked.find(1, split, stop)):
                if node >= 0:
                    far = math.hypot((node - level) * self.pitch, across)
                    found.append((far, node))
                    bound = min(bound, stretch * far + slack)
        return [(round(far, 3), node) for far, node in found if far <= bound]

    def cuts(self, start: Point, end: Point) -> Iterator[tuple[int, list[int]]]:
        """For each even step, the nodes from which it touches a segment, all measured from one node.

        The steps in one direction join up into parallel lines, one for each whole value of `line`. The
        segment meets each at most once, and where it does says which step it cuts.
        """
        (q0, r0), (q1, r1) = self._in_cells(*start), self._in_cells(*end)
        floor = math.floor
        for axis, (dq, dr) in enumerate(self._axes):
            line0, line1 = q0 * dr - r0 * dq, q1 * dr - r1 * dq
            along0, along1 = (q0, q1) if dq else (r0, r1)
            if line0 > line1:
                line0, line1, along0, along1 = line1, line0, along1, along0
            lines = range(math.ceil(line0 - EPSILON), floor(line1 + EPSILON) + 1)
            if not lines:
                continue
            per_line, per_step = -self.stride if dq else 1, dr * self.stride + dq
            parallel = line1 - line0 < EPSILON
            slope = 0.0 if parallel else (along1 - along0) / (line1 - line0)
            low, high = (along0, along1) if along0 < along1 else (along1, along0)
            nodes = []
            for line in lines:
                at = along0 + (line - line0) * slope
                first, last = (low, high) if parallel else (at, at) if low <= at <= high else (1, -1)
                for step in range(floor(first - EPSILON), floor(last + EPSILON) + 1):
                    nodes.append(line * per_line + step * per_step)
            yield 2 * axis, nodes

    def _in_cells(self, x: float, y: float) -> Point:
        """The reverse of `vector`."""
        along, across = (y, x) if self._transposed else (x, y)
        r = across / self.row_pitch
        return along / self.pitch - r * self._slant, r

    def fill(self, rings: Iterable[Sequence[float]]) -> list[Run]:
        """The nodes inside the even-odd fill of some rings."""
        crossings: defaultdict[int, list[float]] = defaultdict(list)
        for ring in rings:
            corners = [self.locate(x, y) for x, y in zip(ring[::2], ring[1::2], strict=False)]
            for (q0, r0), (q1, r1) in zip(corners, corners[1:] + corners[:1], strict=True):
                first, stop = math.ceil(min(r0, r1)), math.ceil(max(r0, r1))
                for r in range(max(first, self.rows.start), min(stop, self.rows.stop)):
                    crossings[r].append(q0 + (q1 - q0) * (r - r0) / (r1 - r0))
        runs = []
        for r, found in crossings.items():
            found.sort()
            runs += [self.run(r, a, math.ceil(b) - 1) for a, b in zip(found[::2], found[1::2], strict=True)]
        return [run for run in runs if run[0] < run[1]]


def _strictly_between(low: float, high: float) -> range:
    return range(math.floor(low + EPSILON) + 1, math.ceil(high - EPSILON))


def runs_of(nodes: Iterable[int]) -> list[Run]:
    runs: list[Run] = []
    for node in sorted(nodes):
        if runs and runs[-1][1] == node:
            runs[-1] = runs[-1][0], node + 1
        else:
            runs.append((node, node + 1))
    return runs


def holds(runs: Iterable[Run], node: int) -> bool:
    return any(start <= node < stop for start, stop in runs)


def anchors_covering(runs: Iterable[Run], shape: Sequence[Run]) -> list[Run]:
    """The nodes at which a shape, given as offsets from its anchor, covers some node of `runs`."""
    return [
        (max(0, start - last + 1), max(0, stop - first))
        for start, stop in runs
        if start < stop
        for first, last in shape
    ]

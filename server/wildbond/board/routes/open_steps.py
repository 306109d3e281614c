"""Which steps the walls of one level leave open, so that a search never looks at a wall.

Each wall is walked once over the centre-to-centre steps that it cuts. Walls that are alike but for the space
in which they start cut the same pattern of steps, and most maps repeat a few such patterns. When a wall goes,
its steps are opened and its neighbours are walked again.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from wildbond.board.geometry.lattice import Lattice
from wildbond.board.geometry.walls import ORDINARY_DOOR, Segment, Walls, lets_through, on_level
from wildbond.board.routes.bits import BIT_AS_DIGIT, from_bytes, from_runs, shifted

_Pattern = list[tuple[int, int]]
"""Nodes as offsets from the wall's first, and for each a byte with bit n set if step n is cut."""


def _pattern(lattice: Lattice, x: float, y: float, dx: float, dy: float, length: float, way: int) -> _Pattern:
    """For a wall that starts at (x, y) from the centre of a cell."""
    cut: dict[int, int] = {}
    for step, nodes in lattice.cuts((x, y), (x + dx * length, y + dy * length)):
        _, _, offset, (across, down), _ = lattice.steps[step]
        side = round(dy * across - dx * down, 6) if way else 0
        there, back = (not lets_through(way, side)) << step, (not lets_through(way, -side)) << step + 1
        for node in nodes:
            cut[node] = cut.get(node, 0) | there
            cut[node + offset] = cut.get(node + offset, 0) | back
    return list(cut.items())


class OpenSteps:
    """Ordinary doors are kept apart from walls. Secret doors are walls, so no explanation gives one away."""

    def __init__(self, lattice: Lattice, walls: Walls, level: str | None):
        self._lattice, self._walls, self._level = lattice, walls, level
        # First for walls and then for doors: a byte of cut steps for each node, and a bitset for each step.
        self._cut = bytearray(lattice.size), bytearray(lattice.size)
        self._bitsets = [[0] * len(lattice.steps) for _ in self._cut]
        self._add(walls.segments.values())
        self._convert(0, lattice.size)

    def open(self, within: int, through_doors: bool) -> list[int]:
        """For each step, the nodes from which it can be taken without leaving those `within`."""
        return [
            within & shifted(within, step.offset) & ~(walls if through_doors else walls | doors)
            for step, walls, doors in zip(self._lattice.steps, *self._bitsets, strict=True)
        ]

    def change(self, went: list[Segment], came: list[Segment]) -> None:
        for cut, first, pattern in self._cuts(went):
            for offset, bits in pattern:
                cut[first + offset] &= ~bits
        margin = 1.5 * self._lattice.pitch
        neighbours = {s.wall.id: s for gone in went for s in self._walls.in_box(gone.box(margin))}
        self._add([*neighbours.values(), *came])
        nodes = [first + offset for _, first, pattern in self._cuts(went + came) for offset, _ in pattern]
        if nodes:
            self._convert(min(nodes), max(nodes) + 1)

    def _add(self, segments: Iterable[Segment]) -> None:
        for cut, first, pattern in self._cuts(segments):
            for offset, bits in pattern:
                cut[first + offset] |= bits

    def _cuts(self, segments: Iterable[Segment]) -> Iterator[tuple[bytearray, int, _Pattern]]:
        split, pattern = self._lattice.split, lru_cache(128)(partial(_pattern, self._lattice))
        for s in segments:
            wall = s.wall
            if wall.move and (not wall.levels or on_level(wall.levels, self._level)):
                node, x, y = split(s.x, s.y)
                yield (
                    self._cut[wall.door == ORDINARY_DOOR],
                    node,
                    pattern(x, y, s.dx, s.dy, s.length, wall.dir),
                )

    def _convert(self, start: int, stop: int) -> None:
        """Brings the bitsets up to date with the bytes, for a run of nodes."""
        run = from_runs([(start, stop)])
        for cut, bitsets in zip(self._cut, self._bitsets, strict=True):
            part = cut[start:stop]
            is_empty = part.count(0) == len(part)
            for n, old in enumerate(bitsets):
                bitsets[n] = old ^ old & run | (0 if is_empty else from_bytes(part, BIT_AS_DIGIT[n]) << start)

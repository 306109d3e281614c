"""Which steps the walls of one level leave open.

Each wall is walked once over the centre-to-centre steps that it cuts, and each step counts its blockers.
A door then adds or subtracts one on a handful of steps, and a search never looks at a wall.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator

from wildbond.board.geometry.lattice import Lattice
from wildbond.board.geometry.walls import ORDINARY_DOOR, Segment, lets_through, on_level


def shifted(bits: int, places: int) -> int:
    """Brings what is `places` further on to each position."""
    return bits >> places if places >= 0 else bits << -places


def on_the_map(lattice: Lattice) -> int:
    """A byte for each node, as one integer: 1 where the node is part of the map."""
    inside = bytearray(lattice.size)
    for start, stop in lattice.all_runs():
        inside[start:stop] = b"\x01" * (stop - start)
    return int.from_bytes(inside, "little")


def steps_onto(lattice: Lattice, nodes: int) -> int:
    """A byte for each node, with bit n set if step n lands on one of `nodes`."""
    return sum(shifted(nodes, 8 * step.offset) << n for n, step in enumerate(lattice.steps))


class OpenSteps:
    """`open` has a byte for each node, with bit n set while step n is open.

    `open_but_for_doors` is the same with every ordinary door open. Secret doors count as walls there, so
    that no explanation gives one away.
    """

    def __init__(self, lattice: Lattice, level: str | None):
        self._lattice = lattice
        self._level = level
        inside = on_the_map(lattice)
        self._unwalled = (steps_onto(lattice, inside) & inside * 255).to_bytes(lattice.size, "little")
        self.open = bytearray(self._unwalled)
        self.open_but_for_doors = bytearray(self._unwalled)
        self._walls = array("H", [0]) * (8 * lattice.size)
        self._doors: Counter[int] = Counter()

    def add(self, segments: Iterable[Segment]) -> None:
        walls, now, but_for_doors = self._walls, self.open, self.open_but_for_doors
        for is_door, step, nodes in self._cuts(segments):
            keep = ~(1 << step)
            for node in nodes:
                now[node] &= keep
                if is_door:
                    self._doors[8 * node + step] += 1
                else:
                    walls[8 * node + step] += 1
                    but_for_doors[node] &= keep

    def remove(self, segments: Iterable[Segment]) -> None:
        for is_door, step, nodes in self._cuts(segments):
            counts = self._doors if is_door else self._walls
            for node in nodes:
                key = 8 * node + step
                counts[key] -= 1
                if not self._walls[key]:
                    bit = self._unwalled[node] & 1 << step
                    self.open_but_for_doors[node] |= bit
                    if not self._doors[key]:
                        self.open[node] |= bit

    def _cuts(self, segments: Iterable[Segment]) -> Iterator[tuple[bool, int, list[int]]]:
        for segment in segments:
            x, y, dx, dy, _, wall = segment
            if not wall.move or not on_level(wall.levels, self._level):
                continue
            is_door = wall.door == ORDINARY_DOOR
            for step, nodes in self._lattice.cuts((x, y), segment.end):
                if not nodes:
                    continue
                _, _, offset, (across, down), _ = self._lattice.steps[step]
                side = round(dy * across - dx * down, 6) if wall.dir else 0
                if not lets_through(wall, side):
                    yield is_door, step, nodes
                if not lets_through(wall, -side):
                    yield is_door, step + 1, [node + offset for node in nodes]

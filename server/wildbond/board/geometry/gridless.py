"""Gridless maps. Tokens are round, and routes are sought on a fine lattice and then pulled straight."""

import math
from collections.abc import Sequence

from wildbond.board.geometry.grid import ADJACENT, EXACT, Footprint, Shape
from wildbond.board.geometry.lattice import EPSILON, Box, Lattice, Point, Run
from wildbond.board.geometry.squares import SquareGrid, corner_rectangles, rectangle
from wildbond_protocol.scene import Place, Scene

_MOST_FINE_NODES = 250_000
_FINEST_FEET = 0.7


class Gridless(SquareGrid):
    """A token's size is still counted in the scene's spaces, which are only not drawn."""

    is_drawn = False

    def __init__(self, scene: Scene):
        super().__init__(scene)
        self.diagonals = EXACT
        self._feet_per_pixel = self.feet_per_space / self.size
        spaces = math.ceil(scene.width / self.size) * math.ceil(scene.height / self.size)
        fine_enough = (
            n
            for n in (4, 2)
            if spaces * n * n <= _MOST_FINE_NODES and self.feet_per_space / n >= _FINEST_FEET
        )
        self._nodes_per_space = next(fine_enough, 1)
        pitch = self.size / self._nodes_per_space
        self.lattice = Lattice((scene.width, scene.height), pitch, (pitch / 2, pitch / 2))

    def _nodes_across(self, size: float) -> int:
        """As in Foundry, only the centre of a one-space token has to clear the walls."""
        return 1 + max(0, round((size - 1) * self._nodes_per_space))

    def footprint(self, place: Place) -> Footprint:
        columns, rows = self._nodes_across(place.width), self._nodes_across(place.height)
        q, r = self.lattice.locate(*self.centre(place))
        anchor = math.floor(q - columns / 2 + 1), math.floor(r - rows / 2 + 1)
        return Footprint(anchor, rectangle(columns, rows))

    def cores(self, place: Place, shape: Shape) -> list[Shape]:
        margin = self._nodes_per_space // 2
        if margin == 0 or len(shape) == 1:
            return corner_rectangles(shape)
        q, r = shape[-1]
        left, top = min(margin, q // 2), min(margin, r // 2)
        return [rectangle(max(1, q + 1 - 2 * margin), max(1, r + 1 - 2 * margin), left, top)]

    def snap(self, place: Place) -> Place:
        return self.centred(place, self.centre(place), place.elevation)

    def points_covered(self, place: Place) -> list[Point]:
        x, y = self.centre(place)
        dx, dy = (max(0, size - 1) * self.size / 2 for size in (place.width, place.height))
        return [(x - dx, y), (x + dx, y), (x, y - dy), (x, y + dy)]

    def is_inside(self, place: Place, box: Box) -> bool:
        (width, height), (left, top, right, bottom) = self.extent(place), box
        return left <= place.x <= right - width and top <= place.y <= bottom - height

    def gap(self, a: Place, b: Place) -> float:
        """Pixels between two tokens' edges, below 0 if they overlap. A long token has rounded ends."""
        half = self.size / 2
        radii = (min(a.width, a.height) + min(b.width, b.height)) * half
        width, height = (a.width + b.width) * half, (a.height + b.height) * half
        across = abs(a.x - b.x + (a.width - b.width) * half) - (width - radii)
        down = abs(a.y - b.y + (a.height - b.height) * half) - (height - radii)
        return math.hypot(max(0, across), max(0, down)) - radii

    def _headroom(self, a: Place, b: Place) -> float:
        """Feet from the top of the lower token to the foot of the higher."""
        lower, upper = (a, b) if a.elevation < b.elevation else (b, a)
        rise = (upper.elevation - lower.elevation) * self.feet_per_unit
        return rise - min(lower.width, lower.height) * self.feet_per_space

    def layers_apart(self, a: Place, b: Place) -> int:
        return max(0, math.floor(self._headroom(a, b) / self.feet_per_space + EPSILON) + 1)

    def distance(self, a: Place, b: Place) -> float:
        feet = math.hypot(max(0, self.gap(a, b)) * self._feet_per_pixel, max(0, self._headroom(a, b)))
        return (math.floor(feet / ADJACENT + EPSILON) + 1) * ADJACENT

    def overlaps(self, a: Place, b: Place) -> bool:
        return self.gap(a, b) < -EPSILON and self.layers_apart(a, b) == 0

    def reach_in_pixels(self, reach: float) -> float:
        return max(1, (reach + EPSILON) // ADJACENT) * ADJACENT / self._feet_per_pixel

    def striking_height(self, mover: Place, target: Place, reach: float) -> float:
        too_far = self._headroom(mover, target) - max(0, reach - ADJACENT)
        return self._towards(mover, target, max(0, math.ceil(too_far / self.feet_per_space - EPSILON)))

    def anchors_overlapping(self, mover: Place, shape: Sequence[Run], other: Place) -> list[Run]:
        lattice, per_space = self.lattice, self._nodes_per_space / 2
        radii = (min(mover.width, mover.height) + min(other.width, other.height)) * per_space
        width, height = (mover.width + other.width) * per_space, (mover.height + other.height) * per_space
        q, r = lattice.locate(*self.centre(other))
        q, r = q - (self._nodes_across(mover.width) - 1) / 2, r - (self._nodes_across(mover.height) - 1) / 2
        runs = []
        for row in range(math.floor(r - height + EPSILON) + 1, math.ceil(r + height - EPSILON)):
            into_curve = max(0, abs(row - r) - (height - radii))
            half = width - radii + math.sqrt(radii * radii - into_curve * into_curve) - EPSILON
            runs.append(lattice.run(row, q - half, q + half))
        return runs

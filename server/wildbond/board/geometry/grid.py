"""What squares, hexes and gridless maps have in common: footprints, and distance (T4)."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from wildbond.board.geometry.lattice import EPSILON, Box, Cell, Lattice, Point, Run, anchors_covering, runs_of
from wildbond.board.geometry.units import feet_per_unit
from wildbond_protocol.scene import Place, Scene

ADJACENT = 5.0
EQUIDISTANT, EXACT, APPROXIMATE, RECTILINEAR, ALTERNATING_1, ALTERNATING_2, ILLEGAL = range(7)

Shape = tuple[Cell, ...]
"""Cells as offsets from an anchor, which is the first of them in the lattice's order."""


class Footprint(NamedTuple):
    anchor: Cell
    shape: Shape

    def cells(self) -> list[Cell]:
        return [(self.anchor[0] + q, self.anchor[1] + r) for q, r in self.shape]


def whole_spaces(size: float) -> int:
    return 1 if size <= 1 else math.ceil(size - EPSILON)


def measure(diagonals: int, *spaces: int) -> float:
    """The length in spaces of a move along three axes, under one of Foundry's diagonal rules."""
    if diagonals == EQUIDISTANT:
        return max(spaces)
    least, middle, most = sorted(spaces)
    if diagonals == EXACT:
        return most + (math.sqrt(2) - 1) * middle + (math.sqrt(3) - math.sqrt(2)) * least
    if diagonals in (RECTILINEAR, ILLEGAL):
        return most + middle + least
    extra = middle / 2 + least / 4
    if diagonals == APPROXIMATE:
        return most + extra
    return most + math.floor(extra + (0.5 if diagonals == ALTERNATING_2 else 0))


class Grid(ABC):
    """A token is as tall as it is narrow, and stands on its elevation."""

    lattice: Lattice
    is_drawn = True

    def __init__(self, scene: Scene):
        self.size = scene.grid.size
        self.units_per_space = scene.grid.distance
        self.feet_per_unit = feet_per_unit(scene)
        self.feet_per_space = scene.grid.distance * self.feet_per_unit
        self.diagonals: int = scene.grid.diagonals

    @abstractmethod
    def footprint(self, place: Place) -> Footprint:
        """The cells that a token occupies, or would once snapped."""

    @abstractmethod
    def cores(self, place: Place, shape: Shape) -> list[Shape]:
        """Each part of a footprint that the token can squeeze into."""

    @abstractmethod
    def spaces_apart(self, a: Place, b: Place) -> tuple[int, int]:
        """The steps between two tokens' nearest spaces, along two axes."""

    @abstractmethod
    def place_at(self, column: int, row: int, size: float, elevation: float) -> Place:
        """A token whose top-left space is the one given."""

    @abstractmethod
    def space_of(self, place: Place) -> tuple[int, int]:
        """The column and row of a token's top-left space."""

    def extent(self, place: Place) -> Point:
        return place.width * self.size, place.height * self.size

    def centre(self, place: Place) -> Point:
        width, height = self.extent(place)
        return place.x + width / 2, place.y + height / 2

    def centred(self, like: Place, point: Point, elevation: float) -> Place:
        """The token `like` with its centre on a point, to the nearest pixel."""
        width, height = self.extent(like)
        x, y = math.floor(point[0] - width / 2 + 0.5), math.floor(point[1] - height / 2 + 0.5)
        return Place(x, y, like.width, like.height, elevation, like.level)

    def middle(self, shape: Shape) -> Point:
        """From a shape's anchor to the middle of the box around it, in pixels."""
        if shape == ((0, 0),):
            return 0.0, 0.0
        xs, ys = zip(*(self.lattice.vector(q, r) for q, r in shape), strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    def standing_on(self, like: Place, footprint: Footprint) -> Place:
        (x, y), (dx, dy) = self.lattice.point(*footprint.anchor), self.middle(footprint.shape)
        return self.with_spaces(self.centred(like, (x + dx, y + dy), like.elevation), like, footprint)

    def with_spaces(self, place: Place, like: Place, footprint: Footprint) -> Place:
        """`place`, listing its spaces if `like` did and this grid needs them."""
        return place

    def snap(self, place: Place) -> Place:
        return self.standing_on(place, self.footprint(place))

    def snap_like(self, place: Place, like: Place) -> Place:
        """`place` snapped, with the footprint of `like`: a large token on hexes keeps its way round."""
        return self.snap(place)

    def contains(self, place: Place) -> bool:
        """Whether all of a token's spaces are on the canvas."""
        return all(self.lattice.contains(*cell) for cell in self.footprint(place).cells())

    def is_inside(self, place: Place, box: Box) -> bool:
        left, top, right, bottom = box
        return all(left < x < right and top < y < bottom for x, y in self.points_covered(place))

    def points_covered(self, place: Place) -> list[Point]:
        """The centres of the spaces that a token occupies."""
        return [self.lattice.point(*cell) for cell in self.footprint(place).cells()]

    def anchors_overlapping(self, mover: Place, shape: Sequence[Run], other: Place) -> list[Run]:
        """The nodes at which a mover of that shape would share ground with another token."""
        lattice, footprint = self.lattice, self.footprint(other)
        if len(footprint.shape) == 1:
            q, r = footprint.anchor
            return anchors_covering((lattice.run(r, q, q),), shape)
        nodes = [lattice.node(q, r) for q, r in footprint.cells() if lattice.contains(q, r)]
        return anchors_covering(runs_of(nodes), shape)

    def layers_apart(self, a: Place, b: Place) -> int:
        if a.elevation == b.elevation:
            return 0
        lower, upper = (a, b) if a.elevation < b.elevation else (b, a)
        top = self._layer(lower) + whole_spaces(min(lower.width, lower.height)) - 1
        return max(0, self._layer(upper) - top)

    def _layer(self, place: Place) -> int:
        return math.floor(place.elevation / self.units_per_space + EPSILON)

    def distance(self, a: Place, b: Place) -> float:
        return self._feet(*self.spaces_apart(a, b), self.layers_apart(a, b))

    def _feet(self, across: int, down: int, up: int) -> float:
        most = max(across, down, up)
        # Rounding drops the error of converting metres, and is far finer than any comparison's EPSILON.
        if most <= 1:
            return min(ADJACENT, round(most * self.feet_per_space, 9))
        return round(measure(self.diagonals, across, down, up) * self.feet_per_space, 9)

    def overlaps(self, a: Place, b: Place) -> bool:
        return self.spaces_apart(a, b) == (0, 0) and self.layers_apart(a, b) == 0

    def reach_in_pixels(self, reach: float) -> float:
        """The most that can lie between the edges of two tokens that are within reach, along one axis."""
        return max(0, math.floor((reach + EPSILON) / self.feet_per_space) - 1) * self.size

    def striking_height(self, mover: Place, target: Place, reach: float) -> float:
        """The elevation nearest the mover's own from which it reaches the target from the next space."""
        apart = self.layers_apart(mover, target)
        in_reach = bisect_right(range(apart + 1), reach + EPSILON, key=lambda up: self._feet(1, 0, up))
        return self._towards(mover, target, max(0, apart - max(1, in_reach - 1)))

    def _towards(self, mover: Place, target: Place, layers: int) -> float:
        rise = math.copysign(layers * self.units_per_space, target.elevation - mover.elevation)
        return round(mover.elevation + rise, 6)

"""C7: what a cone, line, sphere, cube or emanation covers.

An area holds a space if it holds the space's centre, and a creature if it holds any of its spaces. It stops
at whatever stops movement. What spreads from a creature is as long as T4 measures, so a target within that
many feet is caught. A sphere is round, and a cube lies square to the map.
"""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from msgspec.structs import replace

from wildbond.board.geometry.grid import ADJACENT, whole_spaces
from wildbond.board.geometry.hexes import POINT_TO_POINT, HexGrid
from wildbond.board.geometry.lattice import Point
from wildbond.board.geometry.layout import Layout, on_one_level
from wildbond_protocol.designs import Area
from wildbond_protocol.scene import Place

Vector = tuple[float, float, float]
"""Pixels: east, south and up."""

# Pixels. Tokens stand on whole ones, so those on hexes are a little off their spaces.
_HAIR = 1.5
_FURTHEST_DRAWN_SPACES = 40
_ROUND_SIDES, _POINTS_PER_SIDE, _HALVINGS = 48, 16, 10
_ONE_SPACE = Place(0, 0)


class _Spot(NamedTuple):
    """The middle of one of a token's spaces. Walls are tried at `foot`, which is on the token's own side."""

    at: Vector
    foot: Point


def is_placed(area: Area, reach: float) -> bool:
    """Whether it is centred on the aim. A cube with no range to speak of lies against its maker instead."""
    return area.shape == "sphere" or (area.shape == "cube" and reach > ADJACENT)


def range_outline(layout: Layout, origin: Place, feet: float) -> list[Point]:
    """The edge of what lies within so many feet by T4, to draw. It takes no notice of walls."""
    grid, centre = layout.grid, layout.grid.centre(origin)
    furthest = 2 * (feet / grid.feet_per_space * grid.size + max(*grid.extent(origin), grid.size))

    def edge(end: Point) -> Point:
        share = 0.0
        for halving in range(1, _HALVINGS + 1):
            space = grid.centred(_ONE_SPACE, _part_way(centre, end, share + 0.5**halving), origin.elevation)
            share += 0.5**halving if layout.within(origin, grid.snap(space), feet) else 0
        return _part_way(centre, end, share)

    return [edge(end) for end in _ring(centre, furthest, _ROUND_SIDES)]


class Zone:
    """An area that the creature at `origin` aims at `aim`, with an ability whose range is `reach`."""

    def __init__(self, layout: Layout, area: Area, origin: Place, aim: Place, reach: float = 0):
        grid = layout.grid
        self._layout, self._area, self._origin, self._aim = layout, area, origin, aim
        self._per_foot = grid.size / grid.feet_per_space
        self._size = area.feet * self._per_foot
        self._is_placed = is_placed(area, reach)
        self._axis: Vector = (0, 0, 0)
        if self._is_placed or area.shape == "emanation":
            middle = aim if self._is_placed else origin
            self._source = _Spot((*grid.centre(middle), self._height(middle)), grid.centre(middle))
            return
        ours, theirs = grid.centre(origin), grid.centre(aim)

        def remoteness(spot: _Spot) -> tuple[float, int]:
            return grid.distance(origin, self._space_at(spot.at)), round(math.dist(spot.at[:2], ours))

        end = min(self._spots(aim), key=remoteness).at
        self._source = min(
            self._spots(origin), key=lambda it: (round(math.dist(it.at, end)), math.dist(it.foot, theirs))
        )
        if (length := math.dist(self._source.at, end)) > _HAIR:
            x, y, z = (offset / length for offset in _between(self._source.at, end))
            self._axis = x, y, z

    def catches(self, place: Place) -> bool:
        """Only a placed area can catch its maker, and only that or an emanation catches its maker's rider."""
        layout, origin = self._layout, self._origin
        if not on_one_level(origin, place):
            return False
        if self._area.shape == "emanation":
            return layout.within(origin, place, self._area.feet) and not layout.is_walled_off(origin, place)
        if self._is_placed and place == self._aim:
            return True
        if not self._is_placed and layout.overlaps(origin, place):
            return False
        if self._area.shape in ("cone", "line") and not layout.within(origin, place, self._area.feet):
            return False
        centre = layout.grid.centre(place)
        return any(
            self._holds(spot.at)
            and self._is_open(spot.foot)
            and not layout.walls.parts(centre, spot.foot, "move", place.level)
            for spot in self._spots(place)
        )

    def outlines(self) -> list[list[Point]]:
        """Polygons to draw: each space that it covers, or on a gridless map its own outline."""
        grid = self._layout.grid
        if not grid.is_drawn:
            return [[self._as_far_as_open(point) for point in self._outline()]]
        extent = self._size + max(grid.extent(self._origin))
        radius = min(extent, _FURTHEST_DRAWN_SPACES * grid.size)
        nodes = (node for run in grid.lattice.box(self._source.foot, radius) for node in range(*run))
        like = Place(0, 0, level=self._origin.level)
        levels = {self._origin.elevation, self._aim.elevation}
        return [
            self._space_round(point)
            for point in (grid.lattice.point(*grid.lattice.cell(node)) for node in nodes)
            if any(self.catches(grid.centred(like, point, elevation)) for elevation in levels)
        ]

    def _height(self, place: Place) -> float:
        return place.elevation * self._layout.grid.feet_per_unit * self._per_foot

    def _space_at(self, point: Vector) -> Place:
        grid = self._layout.grid
        return grid.centred(_ONE_SPACE, point[:2], point[2] / self._per_foot / grid.feet_per_unit)

    def _spots(self, place: Place) -> Iterator[_Spot]:
        grid = self._layout.grid
        centre, is_small = grid.centre(place), max(place.width, place.height) <= 1
        points = grid.points_covered(place) if grid.is_drawn else self._points_within(place)
        for layer, point in product(range(whole_spaces(min(place.width, place.height))), points):
            yield _Spot((*point, self._height(place) + layer * grid.size), centre if is_small else point)

    def _points_within(self, place: Place) -> list[Point]:
        """On a gridless map, points a space apart that lie within a round token."""
        grid = self._layout.grid
        (x, y), sizes = grid.centre(place), (whole_spaces(place.width), whole_spaces(place.height))
        across, down = ([n - (size - 1) / 2 for n in range(size)] for size in sizes)
        return [
            (x + dx * grid.size, y + dy * grid.size)
            for dx, dy in product(across, down)
            if math.hypot(dx / sizes[0], dy / sizes[1]) <= 0.5
        ]

    def _holds(self, point: Vector) -> bool:
        shape, grid, offset = self._area.shape, self._layout.grid, _between(self._source.at, point)
        if shape == "sphere":
            return math.hypot(*offset) <= self._size + _HAIR
        if shape == "cube":
            return all(_is_across(part, self._size) for part in _between(self._cube_middle(), offset))
        along = _dot(offset, self._axis)
        # Off the grid it is enough that the token's edge is in reach, which `catches` has seen to.
        is_too_far = grid.is_drawn and not self._layout.within(
            replace(self._origin, level=None), self._space_at(point), self._area.feet
        )
        if along <= _HAIR or is_too_far:
            return False
        aside, above = (_dot(offset, axis) for axis in self._cross_axes())
        if shape == "cone":
            return math.hypot(aside, above) <= along / 2 + _HAIR
        return all(_is_across(part, self._area.width * self._per_foot) for part in (aside, above))

    def _cross_axes(self) -> tuple[Vector, Vector]:
        x, y, z = self._axis
        flat = math.hypot(x, y)
        if not flat:
            return (1, 0, 0), (0, 1, 0)
        return (-y / flat, x / flat, 0), (-z * x / flat, -z * y / flat, flat)

    def _cube_middle(self) -> Vector:
        """From the source: nothing if it is placed, and otherwise so that a face meets the source's space."""
        longest = max(map(abs, self._axis))
        push = (self._size + self._layout.grid.size) / 2 / longest if longest else 0
        x, y, z = self._axis
        return x * push, y * push, z * push

    def _is_open(self, point: Point) -> bool:
        return not self._layout.walls.blocker(
            self._source.foot, point, "move", self._origin.level, to_token=True
        )

    def _space_round(self, centre: Point) -> list[Point]:
        grid = self._layout.grid
        if isinstance(grid, HexGrid):
            east, south = grid.lattice.vector(1, 0)
            return _ring(centre, grid.size * POINT_TO_POINT / 2, 6, math.atan2(south, east) + math.pi / 6)
        return _ring(centre, grid.size / math.sqrt(2), 4, math.pi / 4)

    def _outline(self) -> list[Point]:
        shape, grid, (x, y) = self._area.shape, self._layout.grid, self._source.foot
        if shape in ("sphere", "emanation"):
            body = 0 if shape == "sphere" else max(grid.extent(self._origin)) / 2
            return _ring((x, y), self._size + body, _ROUND_SIDES)
        length, heading = self._size + grid.size / 2, math.atan2(self._axis[1], self._axis[0])
        if shape == "cone":
            turns = [math.atan(0.5) * (2 * n / _POINTS_PER_SIDE - 1) for n in range(_POINTS_PER_SIDE + 1)]
            return [(x, y), *(_towards((x, y), heading + turn, length) for turn in turns)]
        if shape == "cube":
            dx, dy, _ = self._cube_middle()
            corners = _ring((x + dx, y + dy), self._size / math.sqrt(2), 4, math.pi / 4)
        else:
            half = self._area.width * self._per_foot / 2
            left, right = (_towards((x, y), heading + math.pi / 2, side) for side in (-half, half))
            corners = [left, _towards(left, heading, length), _towards(right, heading, length), right]
        sides = pairwise([*corners, corners[0]])
        return [_part_way(a, b, n / _POINTS_PER_SIDE) for a, b in sides for n in range(_POINTS_PER_SIDE)]

    def _as_far_as_open(self, point: Point) -> Point:
        if self._is_open(point):
            return point
        share = 0.0
        for halving in range(1, _HALVINGS + 1):
            if self._is_open(_part_way(self._source.foot, point, share + 0.5**halving)):
                share += 0.5**halving
        return _part_way(self._source.foot, point, share)


def _between(a: Vector, b: Vector) -> Vector:
    return b[0] - a[0], b[1] - a[1], b[2] - a[2]


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _is_across(offset: float, width: float) -> bool:
    """One edge is in and the other out, so that 10 ft covers two 5 ft spaces and not three."""
    return -width / 2 + _HAIR < offset <= width / 2 + _HAIR


def _part_way(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _towards(start: Point, angle: float, length: float) -> Point:
    return start[0] + length * math.cos(angle), start[1] + length * math.sin(angle)


def _ring(centre: Point, radius: float, sides: int, first: float = 0) -> list[Point]:
    return [_towards(centre, first + math.tau * n / sides, radius) for n in range(sides)]

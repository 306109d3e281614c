"""One way for a mover to travel: its gait, its body, the ground ahead of it, and where it starts."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wildbond.board.geometry.grid import Footprint, Shape
from wildbond.board.geometry.lattice import EPSILON, Point, Run, anchors_covering, holds, runs_of
from wildbond.board.geometry.layout import on_one_level
from wildbond.board.routes.cache import Cache
from wildbond.board.routes.graph import STRAIGHT
from wildbond.board.routes.ground import CLOSED, DIFFICULT, PLAIN, RATES, SQUEEZED_RATES, Gait, Ground, Traits
from wildbond.board.routes.movers import Mover, Obstacle
from wildbond_protocol.scene import Place

Hindrance = Literal["creature", "terrain", "narrow", "door"]

_NUDGES = sorted(product(range(-2, 3), repeat=2), key=lambda nudge: math.hypot(*nudge))[1:]


def _one_towards(pixels: float) -> float:
    return math.copysign(1, pixels) if abs(pixels) > 1 else 0


class Mode(NamedTuple):
    """`feet` is the movement left once it is standing, and `elevation` where it means to end.

    A `far` trip looks beyond those feet. `ignoring` leaves out one hindrance, to learn if it is the cause.
    Only a trip `in_padding` can leave the scene's picture.
    """

    gait: Gait
    feet: float
    standing_up: float
    elevation: float
    far: bool = False
    avoids_danger: bool = False
    ignoring: Hindrance | None = None
    in_padding: bool = False


class Trip:
    def __init__(self, cache: Cache, mover: Mover, mode: Mode, diagonals: int):
        self.layout, self.mover, self.mode = cache.layout, mover, mode
        self.grid = grid = cache.layout.grid
        self.lattice = lattice = grid.lattice
        self.start = mover.place
        self.origin = grid.centre(mover.place)
        self.footprint = grid.footprint(mover.place)
        self.shape = tuple(runs_of([r * lattice.stride + q for q, r in self.footprint.shape]))
        self.forms = self._forms()
        self.middles = [grid.middle(shape) for shape in self.forms]
        no_doors = mode.ignoring == "door"
        self.graph = cache.graph(mover.place.level, self.forms, diagonals, no_doors, mode.in_padding)
        self._form_size = lattice.size * self.graph.lanes_per_form
        self.feet_per_cost = grid.feet_per_space * lattice.pitch / grid.size / (STRAIGHT * PLAIN)
        self.budget = math.floor((mode.feet + EPSILON) / self.feet_per_cost)
        self._corner = self._whole_corner()
        self.is_exact = self._corner is not None
        self.taken: list[Run] = []
        self.unsafe = bytearray(lattice.size if mode.avoids_danger else 0)
        self.off_the_map: list[Run] = []
        self._nearby: list[Place] = []
        self.ground = self._lay_ground(cache)
        self.starts = self._starts()

    def _whole_corner(self) -> tuple[int, int, int] | None:
        """The token's x and y when anchored at cell (0, 0), and the pitch, if they never need rounding."""
        (x, y), (dx, dy) = self.lattice.point(0, 0), self.middles[0]
        (width, height), pitch = self.grid.extent(self.start), self.lattice.pitch
        x, y = x + dx - width / 2, y + dy - height / 2
        is_whole = self.lattice.row_pitch == pitch and x % 1 == y % 1 == pitch % 1 == 0
        return (int(x), int(y), int(pitch)) if is_whole else None

    def _forms(self) -> tuple[Shape, ...]:
        shape = self.footprint.shape
        if self.mode.ignoring == "narrow" and len(shape) > 1:
            return shape, *(
                ((q, r),) for q, r in dict.fromkeys((shape[0], shape[len(shape) // 2], shape[-1]))
            )
        return shape, *self.grid.cores(self.start, shape)

    def _lay_ground(self, cache: Cache) -> Ground:
        mover, mode = self.mover, self.mode
        lowest, highest = sorted((self.start.elevation, mode.elevation))
        traits = Traits(
            mode.gait,
            mover.swim > 0,
            mover.climb > 0,
            mover.needs_terrain_speed,
            mover.ignores_difficult,
            mover.disposition,
            self.start.level,
            lowest,
            highest,
        )
        painted = None if mode.ignoring == "terrain" else cache.ground(traits, self.shape)
        ground = Ground(painted.codes, painted.kinds) if painted else Ground(bytes(self.lattice.size))
        if mode.avoids_danger:
            self._mark_danger(ground, traits)
            self._mark_padding(ground)
        if mode.ignoring != "creature":
            self._mark_creatures(ground)
        return ground

    def _mark_danger(self, ground: Ground, traits: Traits) -> None:
        """It never enters danger, but may cross the danger that it starts in. `unsafe` marks both."""
        here = self.lattice.node(*self.footprint.anchor)
        for region in self.layout.regions.all:
            if region.danger and traits.meets(region):
                runs = anchors_covering(self.layout.regions.runs[region.id], self.shape)
                for start, stop in runs:
                    self.unsafe[start:stop] = b"\x01" * (stop - start)
                if not holds(runs, here):
                    ground.paint(runs, CLOSED)

    def _mark_padding(self, ground: Ground) -> None:
        """It does not run off the map, unless the GM has put it there."""
        here = self.lattice.node(*self.footprint.anchor)
        runs = anchors_covering(self.layout.padding, self.shape)
        if runs and not holds(runs, here):
            self.off_the_map = runs
            ground.paint(runs, CLOSED)

    def _mark_creatures(self, ground: Ground) -> None:
        grid, start = self.grid, self.start
        painted: dict[int, list[Run]] = {}
        for obstacle in self._obstacles_in_range():
            place = obstacle.place
            runs = grid.anchors_overlapping(start, self.shape, place)
            self._nearby.append(place)
            if self._level_with(place, self.mode.elevation):
                self.taken += runs
            # It can always leave a creature whose space it already shares.
            if obstacle.blocks and not grid.overlaps(start, place):
                painted.setdefault(CLOSED, []).extend(runs)
            elif obstacle.difficult:
                painted.setdefault(DIFFICULT, []).extend(runs)
        for code, runs in painted.items():
            ground.paint(runs, code)

    def _obstacles_in_range(self) -> Iterator[Obstacle]:
        start, size = self.start, self.grid.size
        lowest, highest = sorted((start.elevation, self.mode.elevation))
        cheapest_ground = PLAIN if self.layout.regions.all else 1
        spaces = 1.2 * cheapest_ground * self.mode.feet / self.grid.feet_per_space + 3
        radius = math.inf if self.mode.far else (spaces + max(start.width, start.height)) * size
        for obstacle in self.mover.obstacles:
            place = obstacle.place
            around = radius + (place.width + place.height) * size
            if (
                abs(place.x - start.x) <= around
                and abs(place.y - start.y) <= around
                and on_one_level(start, place)
                and self._level_with(place, min(max(place.elevation, lowest), highest))
            ):
                yield obstacle

    def _level_with(self, other: Place, elevation: float) -> bool:
        if other.elevation == elevation:
            return True
        return self.grid.layers_apart(replace(self.start, elevation=elevation), other) == 0

    def _starts(self) -> dict[int, int]:
        """Its own space for free. If a wall is in the way of that, each neighbour for the price of a step."""
        graph, (q, r) = self.graph, self.footprint.anchor
        starts = dict.fromkeys(self._states_at(q, r), 0)
        if starts:
            return starts
        for step in self.lattice.steps:
            price, lane = graph.step_from_rest(step.diagonal)
            for state in self._states_at(q + step.dq, r + step.dr):
                if cost := price * self.rate(self.form(state), state % graph.size):
                    starts[state + lane * graph.size] = cost
        return starts

    def _states_at(self, q: int, r: int) -> list[int]:
        """The states at a cell that the token can slide to from where it really is."""
        if not self.lattice.contains(q, r):
            return []
        graph, node = self.graph, self.lattice.node(q, r)
        forms = (form for form in range(len(self.forms)) if graph.has_room(form, node))
        states = (form * self._form_size + node for form in forms)
        return [state for state in states if self.is_clear(self.origin, self.point(state))]

    def rate(self, form: int, node: int) -> int:
        return (SQUEEZED_RATES if form else RATES)[self.ground.codes[node]]

    def form(self, state: int) -> int:
        return state // self._form_size

    def is_clear(self, start: Point, end: Point) -> bool:
        through_doors = self.mode.ignoring == "door"
        blocker = self.layout.walls.blocker
        return start == end or not blocker(start, end, "move", self.start.level, through_doors=through_doors)

    def point(self, state: int, form: int | None = None) -> Point:
        """Where the token's centre is. While it squeezes, that is the middle of its core."""
        x, y = self.lattice.point(*self.lattice.cell(state % self.graph.size))
        dx, dy = self.middles[self.form(state) if form is None else form]
        return x + dx, y + dy

    def place_at(self, point: Point, elevation: float, form: int = 0) -> Place:
        """The token centred on a point, in whole pixels, and on the point's own side of every wall."""
        wanted = point
        if form:
            # A pixel short of the core's middle, it still snaps back to the footprint that it squeezed from.
            (core_x, core_y), (whole_x, whole_y) = self.middles[form], self.middles[0]
            wanted = point[0] + _one_towards(whole_x - core_x), point[1] + _one_towards(whole_y - core_y)
        place = self.grid.centred(self.start, wanted, elevation)
        centre = self.grid.centre(place)
        if self.is_clear(point, centre):
            return place
        for dx, dy in _NUDGES:
            if self.is_clear(point, (centre[0] + dx, centre[1] + dy)):
                return replace(place, x=place.x + dx, y=place.y + dy)
        return place

    def place(self, state: int, elevation: float) -> Place:
        form = state // self._form_size
        if self._corner and not form:
            (x, y, pitch), (q, r) = self._corner, self.lattice.cell(state % self.graph.size)
            start = self.start
            return Place(x + q * pitch, y + r * pitch, start.width, start.height, elevation, start.level)
        place = self.place_at(self.point(state), elevation, form)
        if form or not self.start.spaces:
            return place
        cell = self.lattice.cell(state % self.graph.size)
        return self.grid.with_spaces(place, self.start, Footprint(cell, self.footprint.shape))

    def progress(self, place: Place, heading: Point) -> float:
        """How many pixels a place is from the start, along a heading."""
        x, y = self.grid.centre(place)
        return round((x - self.origin[0]) * heading[0] + (y - self.origin[1]) * heading[1], 3)

    def can_end_at(self, state: int, elevation: float) -> bool:
        is_clear_of_walls = self.graph.can_stop(self.form(state), state % self.graph.size)
        return is_clear_of_walls and self.is_free(self.place(state, elevation))

    def is_free(self, place: Place) -> bool:
        size = self.grid.size
        return not any(
            self.grid.overlaps(place, other)
            for other in self._nearby
            if abs(place.x - other.x) < (place.width + other.width + 2) * size
            and abs(place.y - other.y) < (place.height + other.height + 2) * size
        )

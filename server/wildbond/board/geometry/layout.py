"""A scene's grid, walls and regions, kept up by its changes, and what a straight line can tell (T4, T5)."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from heapq import nsmallest

from wildbond.board.geometry.grid import ADJACENT, Grid
from wildbond.board.geometry.gridless import Gridless
from wildbond.board.geometry.hexes import HexGrid
from wildbond.board.geometry.lattice import EPSILON, Lattice, Point, Run, holds
from wildbond.board.geometry.lighting import Carried, Lighting
from wildbond.board.geometry.regions import Regions
from wildbond.board.geometry.squares import SquareGrid
from wildbond.board.geometry.walls import Segment, Sense, Walls
from wildbond_protocol.scene import Place, Scene, SceneChange

# Past this many feet, or for a token wider than any creature, only the line between centres is tried.
_MELEE, _WIDEST = 20, 10
_PAIRS_KEPT = 8_192


def on_one_level(a: Place, b: Place) -> bool:
    return a.level == b.level or a.level is None or b.level is None


def _padding(scene: Scene, lattice: Lattice) -> list[Run]:
    """The spaces that lie on the canvas but off the map."""

    def ring(x: float, y: float, width: float, height: float) -> tuple[float, ...]:
        return x, y, x + width, y, x + width, y + height, x, y + height

    canvas = ring(0, 0, scene.width, scene.height)
    return lattice.fill([canvas, ring(*scene.picture)]) if scene.picture else []


class Layout:
    def __init__(self, scene: Scene):
        kind = {0: Gridless, 1: SquareGrid}.get(scene.grid.type, HexGrid)
        self.grid: Grid = kind(scene)
        self.walls = Walls(scene)
        self.regions = Regions(self.grid.lattice, scene.grid.size)
        self.lighting = Lighting(self.grid, self.walls, self.regions)
        self.padding = _padding(scene, self.grid.lattice)
        x, y, width, height = scene.picture or (0, 0, scene.width, scene.height)
        self._map = max(x, 0), max(y, 0), min(x + width, scene.width), min(y + height, scene.height)
        # Each forecast asks again about the same pairs of places.
        self._walls_allow = lru_cache(_PAIRS_KEPT)(self._perceives)
        self._change(SceneChange(scene.id, scene.walls, scene.regions, (), scene.lights, scene.ambience))

    def _change(self, change: SceneChange) -> tuple[list[Segment], list[Segment]]:
        """Returns the walls that went and those that came."""
        self.lighting.check(change)
        touches_regions = change.regions or any(key in self.regions.by_id for key in change.removed)
        outlines = self.regions.outlines_after(change.regions, change.removed) if touches_regions else None
        went, came = self.walls.change(change.walls, change.removed)
        if went or came:
            self._walls_allow.cache_clear()
        if outlines is not None:
            self.regions.change(change.regions, outlines)
        self.lighting.change(change)
        return went, came

    def distance(self, a: Place, b: Place) -> float:
        """T4. Neighbours are at most 5 ft apart, and tokens on different levels infinitely far."""
        return self.grid.distance(a, b) if on_one_level(a, b) else math.inf

    def within(self, a: Place, b: Place, feet: float) -> bool:
        return self.distance(a, b) <= feet + EPSILON

    def overlaps(self, a: Place, b: Place) -> bool:
        return on_one_level(a, b) and self.grid.overlaps(a, b)

    def fits(self, place: Place, occupied: Iterable[Place] = ()) -> bool:
        """Whether a token may be put there: on the map proper, with no wall through it, and on nobody."""
        grid = self.grid
        if not grid.is_inside(place, self._map) or any(self.overlaps(place, other) for other in occupied):
            return False
        points = [grid.centre(place), *grid.points_covered(place)]
        return not self.walls.run_through(points, [s.vector for s in grid.lattice.steps[::2]], place.level)

    def is_in_padding(self, place: Place) -> bool:
        """Whether any of a token's spaces lies off the scene's picture."""
        cells = self.grid.footprint(place).cells() if self.padding else ()
        return any(holds(self.padding, self.grid.lattice.node(*cell)) for cell in cells)

    def is_walled_off(self, a: Place, b: Place) -> bool:
        """Whether a wall that stops movement cuts the straight line from `a` to `b`, at any distance."""
        return not on_one_level(a, b) or not self.can_touch(a, b, math.inf)

    def sees(self, a: Place, b: Place) -> bool:
        """Whether the walls allow it. Conditions and ranges are the caller's, as they are for `hears`."""
        return self._walls_allow(a, b, "sight")

    def sees_by_light(self, a: Place, b: Place, carried: Carried, darkvision: bool, priority: float) -> bool:
        """Whether walls and light allow it. The eye pierces darkness sources below that `priority`."""
        light, eye = self.lighting.with_carried(carried), self.grid.centre(a)
        if light.is_all_lit or not self.sees(a, b):
            return self.sees(a, b)
        return not light.crosses_darkness(eye, eye, a.level, priority) and self._perceives(
            a, b, "sight", lambda start, end: light.shows(start, end, b, darkvision, priority)
        )

    def hears(self, a: Place, b: Place) -> bool:
        return self._walls_allow(a, b, "sound")

    def _perceives(
        self, a: Place, b: Place, sense: Sense, allows: Callable[[Point, Point], bool] | None = None
    ) -> bool:
        """Whether a line is clear from either token's centre to the other's centre or one of its corners."""
        if not on_one_level(a, b):
            return False
        level, blocker = a.level or b.level, self.walls.blocker
        ours, theirs = self.grid.centre(a), self.grid.centre(b)
        wall = blocker(ours, theirs, sense, level, to_token=True)
        if wall is None and (allows is None or allows(ours, theirs)):
            return True
        lines = [(ours, corner, theirs, corner) for corner in self._corners(b)]
        lines += [(corner, theirs, ours, corner) for corner in self._corners(a)]
        for start, end, centre, corner in lines:
            # The wall that cut one line nearly always cuts the next, and is far quicker to try alone.
            if wall and blocker(start, end, sense, level, to_token=True, among=(wall,)):
                continue
            if allows and not allows(start, end):
                continue
            other = blocker(start, end, sense, level, to_token=True)
            if other:
                wall = other
            elif not self.walls.parts(centre, corner, sense, level):
                return True
        return False

    def _corners(self, place: Place) -> list[Point]:
        """Points a quarter of a space in from a token's corners."""
        (x, y), (width, height) = self.grid.centre(place), self.grid.extent(place)
        inset = min(self.grid.size, width, height) / 4
        dx, dy = width / 2 - inset, height / 2 - inset
        return [(x - dx, y - dy), (x + dx, y - dy), (x - dx, y + dy), (x + dx, y + dy)]

    def can_touch(self, a: Place, b: Place, reach: float, through_doors: bool = False) -> bool:
        """Whether `b` is within reach, with no wall between that would stop `a` moving there."""
        if not self.within(a, b, reach):
            return False
        level = a.level or b.level
        ours, theirs, blocker = self.grid.centre(a), self.grid.centre(b), self.walls.blocker
        if not blocker(ours, theirs, "move", level, to_token=True, through_doors=through_doors):
            return True
        if not 1 < max(a.width, a.height, b.width, b.height) <= _WIDEST or not self.within(a, b, _MELEE):
            return False
        return any(
            not blocker(start, end, "move", level, to_token=True, through_doors=through_doors)
            for start, end in self._lines_between_spaces(a, b, reach)
        )

    def _lines_between_spaces(self, a: Place, b: Place, reach: float) -> Iterator[tuple[Point, Point]]:
        """In melee a large token strikes from, and is struck in, any of its nearest spaces in reach."""
        ours, theirs = self.grid.centre(a), self.grid.centre(b)
        one_space = Place(0, 0)
        ends = self._nearest_points(b, theirs, ours)
        for start in self._nearest_points(a, ours, theirs):
            for end in ends:
                spaces = (self.grid.centred(one_space, point, 0) for point in (start, end))
                if self.grid.distance(*spaces) <= max(reach, ADJACENT) + EPSILON:
                    yield start, end

    def _nearest_points(self, place: Place, centre: Point, other: Point) -> list[Point]:
        if max(place.width, place.height) <= 1:
            return [centre]
        points = nsmallest(4, self.grid.points_covered(place), key=lambda point: math.dist(point, other))
        return [point for point in points if not self.walls.parts(centre, point, "move", place.level)]

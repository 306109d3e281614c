"""What every search of a map starts from, kept until the map changes."""

from functools import lru_cache, partial

from wildbond.board.geometry.grid import Shape
from wildbond.board.geometry.lattice import Box
from wildbond.board.geometry.layout import Layout
from wildbond.board.geometry.walls import Segment
from wildbond.board.routes.bits import from_runs
from wildbond.board.routes.graph import Graph
from wildbond.board.routes.ground import paint_regions
from wildbond.board.routes.open_steps import OpenSteps
from wildbond_protocol.scene import Wall

_LEVELS_KEPT = 4
_BOXES_KEPT = 64
# When more walls than this go at once, starting afresh is the quicker way.
_MOST_WALLS_UNDONE = 32


def _meet(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


class Cache:
    def __init__(self, layout: Layout):
        self.layout = layout
        self._steps: dict[str | None, OpenSteps] = {}
        self._canvas = from_runs(layout.grid.lattice.all_runs())
        self._picture = self._canvas & ~from_runs(layout.padding)
        self.graph = lru_cache(8)(self._graph)
        self.ground = lru_cache(8)(partial(paint_regions, layout))
        self._regions = layout.regions.all
        self._boxes: dict[Box, frozenset[Wall]] = {}
        if not layout.walls.has_levels:
            self.open_steps(None)

    def update(self, went: list[Segment], came: list[Segment]) -> None:
        if len(went) > _MOST_WALLS_UNDONE:
            self._steps.clear()
        for steps in self._steps.values():
            steps.change(went, came)
        if went or came:
            self.graph.cache_clear()
            changed = [segment.box(1) for segment in went + came]
            self._boxes = {
                box: walls for box, walls in self._boxes.items() if not any(_meet(box, it) for it in changed)
            }
        if self._regions is not self.layout.regions.all:
            self._regions = self.layout.regions.all
            self.ground.cache_clear()

    def walls_in(self, box: Box) -> frozenset[Wall]:
        """Every wall that enters the box, and some that come near it."""
        if box not in self._boxes:
            if len(self._boxes) >= _BOXES_KEPT:
                del self._boxes[next(iter(self._boxes))]
            self._boxes[box] = frozenset(segment.wall for segment in self.layout.walls.in_box(box))
        return self._boxes[box]

    def open_steps(self, level: str | None) -> OpenSteps:
        level = level if self.layout.walls.has_levels else None
        if level not in self._steps:
            if len(self._steps) >= _LEVELS_KEPT:
                del self._steps[next(iter(self._steps))]
            self._steps[level] = OpenSteps(self.layout.grid.lattice, self.layout.walls, level)
        return self._steps[level]

    def _graph(
        self, level: str | None, forms: tuple[Shape, ...], diagonals: int, no_doors: bool, in_padding: bool
    ) -> Graph:
        within = self._canvas if in_padding else self._picture
        steps = self.open_steps(level).open(within, no_doors)
        return Graph(self.layout.grid.lattice, within, steps, forms, diagonals)

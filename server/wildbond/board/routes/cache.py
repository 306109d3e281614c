"""What every search of a map starts from, kept until the map changes."""

from functools import lru_cache, partial

from wildbond.board.geometry.grid import Shape
from wildbond.board.geometry.layout import Layout
from wildbond.board.geometry.walls import Segment
from wildbond.board.routes.graph import Graph
from wildbond.board.routes.ground import paint_regions
from wildbond.board.routes.open_steps import OpenSteps

_LEVELS_KEPT = 4


class Cache:
    def __init__(self, layout: Layout):
        self.layout = layout
        self._steps: dict[str | None, OpenSteps] = {}
        self.graph = lru_cache(6)(self._graph)
        self.ground = lru_cache(8)(partial(paint_regions, layout))
        if not layout.walls.has_levels:
            self.open_steps(None)

    def update(self, went: list[Segment], came: list[Segment]) -> None:
        for steps in self._steps.values():
            steps.remove(went)
            steps.add(came)
        self.graph.cache_clear()
        self.ground.cache_clear()

    def open_steps(self, level: str | None) -> OpenSteps:
        level = level if self.layout.walls.has_levels else None
        if level not in self._steps:
            if len(self._steps) >= _LEVELS_KEPT:
                del self._steps[next(iter(self._steps))]
            self._steps[level] = OpenSteps(self.layout.grid.lattice, level)
            self._steps[level].add(self.layout.walls.segments.values())
        return self._steps[level]

    def _graph(self, level: str | None, forms: tuple[Shape, ...], diagonals: int, no_doors: bool) -> Graph:
        steps = self.open_steps(level)
        mask = steps.open_but_for_doors if no_doors else steps.open
        return Graph(self.layout.grid.lattice, mask, forms, diagonals)

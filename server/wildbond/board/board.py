"""The board: all that the rules ask of a map."""

import math
from collections.abc import Hashable, Iterable, Sequence

from msgspec.structs import replace

from wildbond.board.geometry import placing
from wildbond.board.geometry.layout import Layout
from wildbond.board.routes import nearby
from wildbond.board.routes.cache import Cache
from wildbond.board.routes.movers import Mover, Route
from wildbond.board.routes.planner import Planner
from wildbond_protocol.scene import Place, Scene, SceneChange


class Board(Layout):
    """Routes and free places, on top of a `Layout`'s distances and senses.

    Lengths are in feet. Raises `BoardError` for a scene whose unit is unknown, or that is too large.
    """

    def __init__(self, scene: Scene):
        super().__init__(scene)
        self._cache = Cache(self)
        self._bare = replace(scene, walls=(), regions=(), lights=())
        self._scene: Scene | None = scene
        self._planner: Planner | None = None
        self.version: Hashable = object()
        """Unlike that of any other board, and new after each change."""
        headings = self.grid.lattice.headings
        self._compass = sorted(headings, key=lambda v: round(math.atan2(v[0], -v[1]), 6) % math.tau)

    def apply(self, change: SceneChange) -> None:
        """A change that would pass a limit raises `BoardError`, and leaves the board as it was."""
        self._cache.update(*self._change(change))
        self._scene = self._planner = None
        self.version = object()

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = replace(
                self._bare, walls=tuple(self.walls.by_id.values()), regions=self.regions.all
            )
            lights = tuple(self.lighting.by_id.values())
            self._scene = replace(self._scene, lights=lights, ambience=self.lighting.ambience)
        return self._scene

    @property
    def has_water(self) -> bool:
        return self.regions.has_water

    @property
    def directions(self) -> int:
        return len(self._compass)

    def _plan(self, mover: Mover) -> Planner:
        if self._planner is None or self._planner.mover != mover:
            self._planner = Planner(self._cache, mover)
        return self._planner

    def approach(self, mover: Mover, target: Place, reach: float, by_sight: bool = False) -> Route:
        """W5, C2: one move, to the first place from which it can touch the target. If it cannot, it stays.

        With `by_sight` it has to see the target instead.
        """
        return self._plan(mover).approach(target, reach, by_sight)

    def chase(self, mover: Mover, target: Place, reach: float) -> Route:
        """W7: a Dash along the shortest route; with none, towards the closest place that it can get to."""
        return self._plan(mover).chase(target, reach)

    def flee(self, mover: Mover, direction: int) -> Route:
        """W8: a Dash that avoids danger. 1 is north (north-east on hex rows), and the rest go clockwise."""
        return self._plan(mover).flee(self._compass[(direction - 1) % self.directions])

    def travel(self, mover: Mover, destination: Place) -> Route:
        """C9: one move, to the destination snapped to the grid. If it cannot, it stays."""
        return self._plan(mover).travel(destination)

    def surroundings(
        self, mover: Mover, targets: Iterable[Place], reach: float, dashing: bool = False
    ) -> Hashable:
        """While this is equal, `approach` gives the same route to each of those targets.

        It leaves out far walls and far creatures, and takes no search. With `dashing`, it holds for a `chase`
        that is not stopped. One that is can depend on the whole map: see `version`.
        """
        return self._bare, nearby.surroundings(self._cache, mover, targets, reach, dashing)

    def furthest(self, mover: Mover, reach: float) -> float:
        """`approach` reaches no target that is more feet away than this."""
        return nearby.furthest(self, mover, reach)

    def snap(self, place: Place) -> Place:
        return self.grid.snap(place)

    def beside(
        self, anchor: Place, width: float, height: float, occupied: Sequence[Place], near: Place | None = None
    ) -> Place | None:
        """The free place nearest the anchor for a token of that size, preferring the side towards `near`."""
        token = Place(anchor.x, anchor.y, width, height, anchor.elevation, anchor.level)
        return placing.beside(self, anchor, token, occupied, near or anchor)

    def under(self, mount: Place, rider: Place, occupied: Sequence[Place] = ()) -> Place | None:
        """The free place from which a mount carries a rider who stays put. `occupied` is everyone else."""
        return placing.under(self, mount, rider, occupied)

    def seat(self, mount: Place, rider: Place) -> Place:
        return placing.seat(self, mount, rider)

    def place_at(self, column: int, row: int, size: float = 1, elevation: float = 0) -> Place:
        return self.grid.place_at(column, row, size, elevation)

    def space_of(self, place: Place) -> tuple[int, int]:
        return self.grid.space_of(place)

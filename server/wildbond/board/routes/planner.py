"""One mover's moves (W5, W7, W8, C9): whether to walk, fly or swim, and why a move falls short."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board.geometry.lattice import EPSILON, Point, holds
from wildbond.board.geometry.layout import on_one_level
from wildbond.board.geometry.walls import ORDINARY_DOOR
from wildbond.board.routes.cache import Cache
from wildbond.board.routes.far import find_way
from wildbond.board.routes.goals import Goal
from wildbond.board.routes.graph import OCTAGONAL
from wildbond.board.routes.ground import Gait, cheapest_multiplier
from wildbond.board.routes.movers import Mover, Route, Stop
from wildbond.board.routes.off_grid import GridlessRouter
from wildbond.board.routes.on_grid import GridRouter
from wildbond.board.routes.trip import Hindrance, Mode, Trip
from wildbond_protocol.scene import Place

_BARELY_WALKS = 5
_SEARCHES_KEPT = 24


class Planner:
    """Searches are kept, so that trying one target after another floods the ground once."""

    def __init__(self, cache: Cache, mover: Mover):
        self._cache, self._layout, self._grid = cache, cache.layout, cache.layout.grid
        self.mover = mover
        self._start = mover.place
        self._routers: dict[Mode, GridRouter] = {}

    def _router(self, mode: Mode) -> GridRouter:
        if mode not in self._routers:
            if len(self._routers) >= _SEARCHES_KEPT:
                self._routers.clear()
            is_drawn = self._grid.is_drawn
            rule = OCTAGONAL if mode.far and not is_drawn else self._grid.diagonals
            trip = Trip(self._cache, self.mover, mode, rule)
            self._routers[mode] = GridRouter(trip) if is_drawn else GridlessRouter(trip)
        return self._routers[mode]

    def _speeds(self) -> list[tuple[Gait, float]]:
        """Its gaits, the one that wins a tie first. Swimming and climbing keep to their own regions."""
        mover, regions = self.mover, self._layout.regions
        speeds: list[tuple[Gait, float]] = [("walk", mover.walk)]
        if mover.swim > mover.walk and regions.has_water:
            speeds.append(("swim", mover.swim))
        elif mover.swim > mover.walk and mover.walk <= _BARELY_WALKS + EPSILON:
            # W13: where no water is marked, it may swim anywhere.
            speeds = [("swim", mover.swim)]
        speeds.insert(0 if self._start.elevation > 0 else 1, ("fly", mover.fly))
        if mover.climb > mover.walk and any(region.climb for region in regions.all):
            speeds.append(("climb", mover.climb))
        return [(gait, speed) for gait, speed in speeds if speed > 0]

    def _modes(self, moves: int, goal: Goal | None = None) -> Iterator[Mode]:
        """A GM's walls stop at the picture's edge, so a way through the padding is as bad as through them."""
        in_padding = any(
            map(self._layout.is_in_padding, (self._start, goal.target) if goal else [self._start])
        )
        for gait, speed in self._speeds():
            standing_up = (speed + EPSILON) // 2 if self.mover.prone else 0
            flies_to = goal.elevation(self._layout, self._start) if goal and gait == "fly" else None
            elevation = self._start.elevation if flies_to is None else flies_to
            yield Mode(gait, moves * speed - standing_up, standing_up, elevation, in_padding=in_padding)

    def _stay(self, stopped: Stop | None) -> Route:
        standing_up = 0 if stopped else next((mode.standing_up for mode in self._modes(1)), 0)
        return Route((self._start,), (), standing_up, stopped=stopped, standing_up=standing_up)

    def approach(self, target: Place, reach: float, by_sight: bool = False) -> Route:
        goal = Goal(target, reach, by_sight)
        return self._stay(None) if goal.is_in_reach(self._layout, self._start) else self._reach(goal)

    def travel(self, destination: Place) -> Route:
        start, grid = self._start, self._grid
        level = destination.level or start.level
        moved = Place(destination.x, destination.y, start.width, start.height, destination.elevation, level)
        end = grid.snap_like(moved, start)
        if end == grid.snap(start):
            return self._stay(None)
        if not grid.contains(end):
            return self._stay("edge")
        if any(self._layout.overlaps(end, obstacle.place) for obstacle in self.mover.obstacles):
            return self._stay("creature")
        return self._reach(Goal(end, None))

    def _reach(self, goal: Goal) -> Route:
        modes = list(self._modes(1, goal))
        if not modes:
            return self._stay("speed")
        modes = [mode for mode in modes if self._is_high_enough(mode, goal)]
        if not modes:
            return self._stay("height")
        modes = [mode for mode in modes if self._is_near_enough(mode, goal)]
        if not modes:
            return self._stay("speed")
        routes = filter(None, (self._router(mode).reach(goal) for mode in modes))
        return min(routes, key=lambda route: route.cost, default=None) or self._stay(self._cause(modes, goal))

    def _is_high_enough(self, mode: Mode, goal: Goal) -> bool:
        target = goal.target
        if not on_one_level(self._start, target):
            return False
        if goal.reach is None:
            return mode.elevation == target.elevation
        start = self._start
        beneath = Place(target.x, target.y, start.width, start.height, mode.elevation)
        return mode.elevation == target.elevation or self._layout.within(beneath, target, goal.reach)

    def _is_near_enough(self, mode: Mode, goal: Goal) -> bool:
        """False only when not even open ground would do, which saves searching for most far targets."""
        grid = self._grid
        cheapest = cheapest_multiplier(self._layout.regions.all, mode.gait)
        # A diagonal step or a diagonal reach can each be a space cheaper than their sum, and T4 rounds.
        slack = 2 * grid.feet_per_space + 5
        furthest = mode.feet / cheapest + (goal.reach or 0) + slack
        return grid.distance(replace(self._start, elevation=mode.elevation), goal.target) <= furthest

    def _cause(self, modes: list[Mode], goal: Goal) -> Stop:
        """Leaves out each hindrance in turn. If none is the cause, it is what cuts the straight line."""
        suspects: dict[Hindrance, object] = {
            "creature": self.mover.obstacles,
            "terrain": self._layout.regions.all,
            "narrow": max(self._start.width, self._start.height) > 1,
            "door": self._layout.walls.has_doors,
        }
        for hindrance, present in suspects.items():
            if present and any(self._router(m._replace(ignoring=hindrance)).reach(goal) for m in modes):
                return hindrance
        return self._wall_between(self._start, self._grid.centre(goal.target)) or "speed"

    def _wall_between(self, place: Place, end: Point) -> Stop | None:
        start, blocker = self._grid.centre(place), self._layout.walls.blocker
        segment = blocker(start, end, "move", place.level)
        if segment and segment.wall.door == ORDINARY_DOOR:
            return "wall" if blocker(start, end, "move", place.level, through_doors=True) else "door"
        return "wall" if segment else None

    def chase(self, target: Place, reach: float) -> Route:
        if self._layout.can_touch(self._start, target, reach):
            return self._stay(None)
        if not on_one_level(self._start, target):
            return self._stay("height")
        goal = Goal(target, reach)
        modes = [mode._replace(far=True) for mode in self._modes(2, goal)]
        if not modes:
            return self._stay("speed")
        dashes = [(dash, mode) for mode in modes if (dash := self._router(mode).dash(goal))]
        if not dashes:
            return self._stay(self._why_no_way(modes[0], self._start, goal))
        dash, mode = min(
            dashes,
            key=lambda pair: (
                0 if pair[0].arrives else 1 + self._grid.distance(pair[0].last, target),
                round(pair[0].left, 2),
                pair[0].route.cost,
            ),
        )
        if dash.arrives:
            return replace(dash.route, stopped="speed" if dash.left > EPSILON else None)
        if not self._is_high_enough(mode, goal):
            return replace(dash.route, stopped="height")
        return replace(dash.route, stopped=self._why_no_way(mode, dash.last, goal))

    def _why_no_way(self, mode: Mode, closest: Place, goal: Goal) -> Stop:
        """What stops it at the closest place. It is a creature only if there is a way without creatures."""
        aim, alone = self._grid.centre(goal.target), mode._replace(ignoring="creature")
        cause = self._obstruction(mode, closest, aim) or self._wall_between(closest, aim)
        if cause not in (None, "creature"):
            return cause
        way = find_way(self._router(alone).trip, goal) if self.mover.obstacles else None
        if way and way.arrives:
            return "creature"
        return self._obstruction(alone, closest, aim) or self._wall_between(closest, aim) or "wall"

    def flee(self, heading: Point) -> Route:
        modes = [mode._replace(avoids_danger=True) for mode in self._modes(2)]
        if not modes:
            return self._stay("speed")
        runs = [(self._router(m).flee(heading) or self._stay("wall"), m) for m in modes]
        route, mode = max(
            runs, key=lambda run: self._router(run[1]).trip.progress(run[0].places[-1], heading)
        )
        if mode.feet + mode.standing_up - route.cost < self._grid.feet_per_space - EPSILON:
            return replace(route, stopped=None)
        x, y = self._grid.centre(route.places[-1])
        ahead = x + heading[0] * self._grid.size * 2, y + heading[1] * self._grid.size * 2
        return replace(route, stopped=self._obstruction(mode, route.places[-1], ahead))

    def _obstruction(self, mode: Mode, place: Place, aim: Point) -> Stop | None:
        """What stands in the way of the one step from a place that heads most nearly for a point."""
        trip, grid, lattice = self._router(mode).trip, self._grid, self._grid.lattice
        x, y = grid.centre(place)
        step = max(
            lattice.steps,
            key=lambda s: (s.vector[0] * (aim[0] - x) + s.vector[1] * (aim[1] - y)) / math.hypot(*s.vector),
        )
        onward = x + step.vector[0], y + step.vector[1]
        if wall := self._wall_between(place, onward):
            return wall
        here = grid.footprint(place)
        ahead = [(q + step.dq, r + step.dr) for q, r in here.cells()]
        if not all(lattice.contains(*cell) for cell in ahead):
            return "edge"
        node = lattice.node(*ahead[0])
        if holds(trip.off_the_map, node):
            return "edge"
        if trip.unsafe and trip.unsafe[node]:
            return "danger"
        if holds(trip.taken, node):
            return "creature"
        if not trip.rate(0, node):
            return "terrain"
        if len(trip.forms) > 1 and not any(trip.graph.has_room(f, node) for f in range(len(trip.forms))):
            return "narrow"
        return None

"""One mover's moves (W5, W7, W8, C9): which gait serves best, and what is to blame when none does."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board.goals import Goal
from wildbond.board.grids import APPROXIMATE
from wildbond.board.lattice import EPSILON, Point, holds
from wildbond.board.layout import Layout, on_one_level
from wildbond.board.movers import Mover, Route, Stop
from wildbond.board.roaming import Roamer
from wildbond.board.stepping import Stepper
from wildbond.board.trip import Gait, Hindrance, Manner, Trip
from wildbond.board.walls import ORDINARY_DOOR
from wildbond_protocol.scene import Place

_SEARCHES_KEPT = 24


class Planner:
    """Searches are kept, so that trying one target after another floods the ground once."""

    def __init__(self, layout: Layout, mover: Mover):
        self._layout = layout
        self._grid = layout.grid
        self.mover = mover
        self._start = mover.place
        self._steppers: dict[Manner, Stepper] = {}

    def _stepper(self, manner: Manner) -> Stepper:
        if manner not in self._steppers:
            if len(self._steppers) >= _SEARCHES_KEPT:
                self._steppers.clear()
            # Diagonals of 1.5 keep a wavefront's frontiers few, and a gridless trail is measured afresh.
            diagonals = APPROXIMATE if manner.far and not self._grid.is_drawn else self._grid.diagonals
            trip = Trip(self._layout, self.mover, manner, diagonals)
            self._steppers[manner] = Stepper(trip) if self._grid.is_drawn else Roamer(trip)
        return self._steppers[manner]

    def _speeds(self) -> list[tuple[Gait, float]]:
        """Its gaits, the one that wins a tie first. Swimming and climbing keep to their own regions."""
        mover, regions = self.mover, self._layout.regions.by_id.values()
        walk = mover.walk
        if not walk and not any(region.water for region in regions):
            # A fish on a map where no water is marked is taken to be in its element.
            walk = mover.swim
        speeds: list[tuple[Gait, float]] = [("walk", walk)]
        speeds.insert(0 if self._start.elevation > 0 else 1, ("fly", mover.fly))
        if mover.swim > walk and any(region.water for region in regions):
            speeds.append(("swim", mover.swim))
        if mover.climb > walk and any(region.climb for region in regions):
            speeds.append(("climb", mover.climb))
        return [(gait, speed) for gait, speed in speeds if speed > 0]

    def _manners(self, moves: int, goal: Goal | None = None) -> Iterator[Manner]:
        for gait, speed in self._speeds():
            standing_up = speed // 2 if self.mover.prone else 0
            flies_to = goal.elevation(self._layout, self._start) if goal and gait == "fly" else None
            elevation = self._start.elevation if flies_to is None else flies_to
            yield Manner(gait, moves * speed - standing_up, standing_up, elevation)

    def _stay(self, stopped: Stop | None) -> Route:
        standing_up = 0 if stopped else next((manner.standing_up for manner in self._manners(1)), 0)
        return Route((self._start,), (), standing_up, stopped=stopped)

    def approach(self, target: Place, reach: float) -> Route:
        if self._layout.can_touch(self._start, target, reach):
            return self._stay(None)
        return self._reach(Goal(target, reach))

    def travel(self, destination: Place) -> Route:
        start, grid = self._start, self._grid
        level = destination.level or start.level
        moved = Place(destination.x, destination.y, start.width, start.height, destination.elevation, level)
        end = grid.snap_like(moved, start)
        if end == grid.snap(start):
            return self._stay(None)
        if not all(grid.lattice.contains(*cell) for cell in grid.footprint(end).cells()):
            return self._stay("edge")
        if any(self._layout.overlaps(end, obstacle.place) for obstacle in self.mover.obstacles):
            return self._stay("creature")
        return self._reach(Goal(end, None))

    def _reach(self, goal: Goal) -> Route:
        manners = list(self._manners(1, goal))
        if not manners:
            return self._stay("speed")
        manners = [manner for manner in manners if self._is_high_enough(manner, goal)]
        if not manners:
            return self._stay("height")
        manners = [manner for manner in manners if self._is_near_enough(manner, goal)]
        if not manners:
            return self._stay("speed")
        routes = filter(None, (self._stepper(manner).reach(goal) for manner in manners))
        return min(routes, key=lambda route: route.cost, default=None) or self._stay(
            self._blame(manners, goal)
        )

    def _is_high_enough(self, manner: Manner, goal: Goal) -> bool:
        target = goal.target
        if not on_one_level(self._start, target):
            return False
        if goal.reach is None:
            return manner.elevation == target.elevation
        start = self._start
        beneath = Place(target.x, target.y, start.width, start.height, manner.elevation)
        return manner.elevation == target.elevation or self._layout.within(beneath, target, goal.reach)

    def _is_near_enough(self, manner: Manner, goal: Goal) -> bool:
        """False only when not even open ground would do, which saves searching for most far targets."""
        grid = self._grid
        regions = self._layout.regions.by_id.values()
        multipliers = [r.fly_cost if manner.gait == "fly" else r.walk_cost for r in regions]
        cheapest = max(0.25, min([1.0, *(m for m in multipliers if m is not None)]) // 0.25 * 0.25)
        # A diagonal step or a diagonal reach can each be a space cheaper than their sum, and T4 rounds.
        slack = 2 * grid.feet_per_space + 5
        furthest = manner.feet / cheapest + (goal.reach or 0) + slack
        return grid.distance(replace(self._start, elevation=manner.elevation), goal.target) <= furthest

    def _blame(self, manners: list[Manner], goal: Goal) -> Stop:
        """The one hindrance without which the move would do; else what cuts the straight line."""
        suspects: dict[Hindrance, object] = {
            "creature": self.mover.obstacles,
            "terrain": self._layout.regions.by_id,
            "narrow": max(self._start.width, self._start.height) > 1,
            "door": self._layout.walls.has_doors,
        }
        for hindrance, present in suspects.items():
            if present and any(self._stepper(m._replace(ignoring=hindrance)).reach(goal) for m in manners):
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
        manners = [manner._replace(far=True) for manner in self._manners(2, goal)]
        if not manners:
            return self._stay("speed")
        dashes = [(dash, manner) for manner in manners if (dash := self._stepper(manner).dash(goal))]
        if not dashes:
            return self._stay(self._obstruction(manners[0], self._start, self._grid.centre(target)) or "wall")
        dash, manner = min(
            dashes,
            key=lambda pair: (
                0 if pair[0].arrives else 1 + self._grid.distance(pair[0].last, target),
                round(pair[0].left, 2),
                pair[0].route.cost,
            ),
        )
        if dash.arrives:
            return replace(dash.route, stopped="speed" if dash.left > EPSILON else None)
        if not self._is_high_enough(manner, goal):
            return replace(dash.route, stopped="height")
        aim = self._grid.centre(target)
        stopped = self._obstruction(manner, dash.last, aim) or self._wall_between(dash.last, aim)
        return replace(dash.route, stopped=stopped or "creature")

    def flee(self, heading: Point) -> Route:
        manners = [manner._replace(avoids_danger=True) for manner in self._manners(2)]
        if not manners:
            return self._stay("speed")
        runs = [(self._stepper(m).bolt(heading) or self._stay("wall"), m) for m in manners]
        route, manner = max(
            runs, key=lambda run: self._stepper(run[1]).trip.progress(run[0].places[-1], heading)
        )
        if manner.feet + manner.standing_up - route.cost < self._grid.feet_per_space - EPSILON:
            return replace(route, stopped=None)
        x, y = self._grid.centre(route.places[-1])
        ahead = x + heading[0] * self._grid.size * 2, y + heading[1] * self._grid.size * 2
        return replace(route, stopped=self._obstruction(manner, route.places[-1], ahead))

    def _obstruction(self, manner: Manner, place: Place, aim: Point) -> Stop | None:
        """What stands in the way of the one step from a place that heads most nearly for a point."""
        trip, grid, lattice = self._stepper(manner).trip, self._grid, self._grid.lattice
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
        if len(trip.forms) > 1 and not any(trip.network.has_room(f, node) for f in range(len(trip.forms))):
            return "narrow"
        return None

"""Moves on a gridless map: a path over the fine lattice, pulled taut like a string and measured afresh."""

import math
from itertools import pairwise

from msgspec.structs import replace

from wildbond.board.geometry.lattice import EPSILON, Point
from wildbond.board.routes.far import find_way
from wildbond.board.routes.goals import Goal
from wildbond.board.routes.graph import STRAIGHT
from wildbond.board.routes.ground import PLAIN
from wildbond.board.routes.movers import Route
from wildbond.board.routes.on_grid import Dash, GridRouter
from wildbond.board.routes.tracing import Path, straightest
from wildbond.board.routes.trip import Trip
from wildbond_protocol.scene import Place

# A path over the lattice is at most about this much longer than the line that it stands for.
_ZIGZAG = 1.12
_LONGEST_PULL = 96
_MOST_POINTS_PULLED = 2_000

Line = list[tuple[float, Point]]
"""The feet spent so far, and the token's centre, at each corner from the start."""


class GridlessRouter(GridRouter):
    def __init__(self, trip: Trip):
        super().__init__(trip)
        self._feet_per_pixel = trip.grid.feet_per_space / trip.grid.size
        self._rise = abs(trip.mode.elevation - trip.start.elevation) * trip.grid.feet_per_unit
        self._is_plain = len(trip.forms) == 1 and trip.ground.kinds == {0}

    def _search_budget(self) -> int:
        return int(self.trip.budget * _ZIGZAG) + 3 * STRAIGHT * PLAIN

    def _leg(self, start: Point, end: Point) -> float:
        """The feet that a straight line costs, or infinity if the mover cannot follow it."""
        trip, lattice = self.trip, self.trip.lattice
        if not trip.is_clear(start, end) or not self._rate_at(end):
            return math.inf
        pixels = math.dist(start, end)
        if self._is_plain:
            return pixels * self._feet_per_pixel
        count = min(math.ceil(2 * pixels / lattice.pitch), 4 * lattice.stride) or 1
        total = 0
        for n in range(count):
            rate = self._rate_at(_between(start, end, (n + 0.5) / count))
            if not rate:
                return math.inf
            total += rate
        return pixels * self._feet_per_pixel * total / (count * PLAIN)

    def _state_at(self, point: Point) -> tuple[int, int] | None:
        """The form and the node of the body with its centre nearest a point, if there is room for it."""
        trip = self.trip
        dx, dy = trip.middles[0]
        q, r = trip.lattice.locate(point[0] - dx, point[1] - dy)
        cell = math.floor(q + 0.5), math.floor(r + 0.5)
        if not trip.lattice.contains(*cell):
            return None
        node = trip.lattice.node(*cell)
        if len(trip.forms) == 1:
            return 0, node
        return next(
            ((form, node) for form in range(len(trip.forms)) if trip.graph.has_room(form, node)), None
        )

    def _rate_at(self, point: Point) -> int:
        state = self._state_at(point)
        return self.trip.rate(*state) if state else 0

    def _can_stop(self, point: Point) -> bool:
        state = self._state_at(point)
        return state is None or self.trip.graph.can_stop(*state)

    def _whole(self, point: Point) -> Point:
        """The nearest centre at which the token's corner is on a whole pixel."""
        return self.trip.grid.centre(self.trip.place_at(point, 0))

    def _pulled(self, path: Path) -> Line:
        """Each corner is skipped if a straight line past it is open and no dearer."""
        trip = self.trip
        points = [trip.origin] + [self._whole(trip.point(state)) for _, state in path]
        rates = [trip.rate(trip.form(state), state % trip.graph.size) or PLAIN for _, state in path]
        line: Line = [(0.0, trip.origin)]
        for (a, b), rate in zip(pairwise(points), rates, strict=True):
            feet = self._leg(a, b)
            by_rate = math.dist(a, b) * self._feet_per_pixel * rate / PLAIN
            line.append((line[-1][0] + (by_rate if feet == math.inf else feet), b))
        if len(line) > _MOST_POINTS_PULLED:
            return line
        return self._tightened(self._skipping(self._skipping(line)))

    def _skipping(self, line: Line) -> Line:
        pulled, start = [line[0]], 0
        while start < len(line) - 1:
            spent, here = line[start]
            end, feet = start + 1, line[start + 1][0] - spent
            for further in range(start + 2, min(len(line), start + _LONGEST_PULL)):
                direct = self._leg(here, line[further][1])
                # Rates are sampled along a line, so two that are as good may differ by a sliver.
                if direct <= (line[further][0] - spent) * 1.001:
                    end, feet = further, direct
                elif further > end + 8:
                    break
            pulled.append((pulled[-1][0] + feet, line[end][1]))
            start = end
        return pulled

    def _tightened(self, line: Line) -> Line:
        """Skipping overshoots each corner, so each slides back along its legs for as long as that pays."""
        points = [point for _, point in line]
        legs = [b[0] - a[0] for a, b in pairwise(line)]
        for n in range(1, len(points) - 1):
            if line[n - 1][0] > _ZIGZAG * self.trip.mode.feet:
                break
            for towards, away in ((n - 1, n + 1), (n + 1, n - 1)):
                for share in (0.5, 0.25, 0.125, 0.0625, 0.03125):
                    corner = _between(points[n], points[towards], share)
                    if not self.trip.is_clear(*(points[away], corner)[:: 1 if away < n else -1]):
                        continue
                    corner = self._whole(corner)
                    into, out = self._leg(points[n - 1], corner), self._leg(corner, points[n + 1])
                    if into + out < legs[n - 1] + legs[n] - EPSILON:
                        points[n], legs[n - 1], legs[n] = corner, into, out
        tightened = [line[0]]
        for feet, point in zip(legs, points[1:], strict=True):
            tightened.append((tightened[-1][0] + feet, point))
        return tightened

    def _straight_to(self, goal: Goal, line: Line) -> Line | None:
        """`line`, carried straight on towards the goal until it is met."""
        trip, grid = self.trip, self.trip.grid
        (spent, here), end = line[-1], grid.centre(goal.target)
        if goal.reach is not None:
            outside, inside = 0.0, 1.0
            for _ in range(24):
                share = (outside + inside) / 2
                place = grid.centred(trip.start, _between(here, end, share), trip.mode.elevation)
                is_within = trip.layout.within(place, goal.target, goal.reach)
                outside, inside = (outside, share) if is_within else (share, inside)
            end = grid.centre(grid.centred(trip.start, _between(here, end, inside), 0))
        feet = self._leg(here, end)
        if (
            feet < math.inf
            and self._can_stop(end)
            and goal.is_met(trip, grid.centred(trip.start, end, trip.mode.elevation))
        ):
            return [*line, (spent + feet, end)]
        return None

    def _direct(self, goal: Goal) -> Line | None:
        """The straight line to the goal, if nothing on the map could make another cheaper."""
        line = self._straight_to(goal, [(0.0, self.trip.origin)])
        if line and line[1][0] <= math.dist(line[0][1], line[1][1]) * self._feet_per_pixel + EPSILON:
            return line
        return None

    def _best_ending(self, line: Line, goal: Goal) -> Line | None:
        """The cheapest of a line that meets the goal, and of leaving it at a corner to go straight."""
        endings = [self._straight_to(goal, line[:n]) for n in range(max(1, len(line) - 3), len(line) + 1)]
        if goal.reach is not None:
            endings.append(line)
        return min(filter(None, endings), key=lambda ending: ending[-1][0], default=None)

    def reach(self, goal: Goal) -> Route | None:
        line = self._direct(goal)
        if line is None and (arrival := self._arrival(goal)):
            line = self._best_ending(self._pulled(straightest(self.flood, *arrival)), goal)
        if line is None or math.hypot(line[-1][0], self._rise) > self.trip.mode.feet + EPSILON:
            return None
        return self._route(line, 1)

    def dash(self, goal: Goal) -> Dash | None:
        trip, arrives, beyond = self.trip, True, 0.0
        line = self._direct(goal)
        if line:
            last = trip.place_at(line[-1][1], trip.mode.elevation)
        elif way := find_way(trip, goal):
            arrives, last = way.arrives, trip.place(way.path[-1][1], trip.mode.elevation)
            ahead = [step for step in way.path if step[0] <= 2 * self._search_budget()]
            line = self._pulled(ahead)
            if len(ahead) < len(way.path):
                beyond = (way.path[-1][0] - 2 * self._search_budget()) * trip.feet_per_cost
            elif arrives:
                line = self._best_ending(line, goal) or line
        else:
            return None
        whole = math.hypot(line[-1][0], self._rise)
        route = self._part(line, min(1, trip.mode.feet / whole) if whole else 1)
        left = beyond + whole - (route.cost - trip.mode.standing_up)
        is_done = not beyond and trip.grid.centre(route.places[-1]) == line[-1][1] and whole <= trip.mode.feet
        return Dash(route, arrives, last, 0 if is_done else left)

    def flee(self, heading: Point) -> Route | None:
        """Straight ahead until something stops it, unless going round gains it a whole space."""
        trip, (x, y) = self.trip, self.trip.origin
        pixels = min(trip.mode.feet / self._feet_per_pixel, trip.lattice.size * trip.lattice.pitch)
        end = x + heading[0] * pixels, y + heading[1] * pixels
        line = self._cut([(0.0, trip.origin), (math.inf, end)], trip.mode.feet)
        straight = self._part(line, 1) if line else None
        if straight is None or not straight.waypoints or self._is_unsafe(straight.places[-1]):
            return super().flee(heading)
        enough = trip.progress(straight.places[-1], heading) + trip.grid.size
        around = super().flee(heading) if enough < pixels else None
        return around if around and trip.progress(around.places[-1], heading) >= enough else straight

    def _is_unsafe(self, place: Place) -> bool:
        lattice, cell = self.trip.lattice, self.trip.grid.footprint(place).anchor
        return lattice.contains(*cell) and self.trip.unsafe[lattice.node(*cell)] == 1

    def route(self, path: Path, layers: int) -> Route:
        line = self._pulled(path)
        return self._part(line, min(1, self.trip.mode.feet / (line[-1][0] or 1)))

    def _part(self, line: Line, share: float) -> Route:
        """As much of a line as ends in a free place, up to a share of its length and of the climb."""
        trip = self.trip
        whole = math.hypot(line[-1][0], self._rise) or 1
        back = self._feet_per_pixel / whole
        while share > 0:
            part = line if share == 1 else self._cut(line, share * line[-1][0])
            if part:
                route = self._route(part, share)
                spent = math.hypot(part[-1][0], share * self._rise)
                is_free = self._can_stop(part[-1][1]) and trip.is_free(route.places[-1])
                if spent <= trip.mode.feet + EPSILON and is_free:
                    return route
            share -= back
            back = min(2 * back, max(trip.lattice.pitch * self._feet_per_pixel / whole / 2, share / 200))
        return self.finished([trip.start], [], 0)

    def _cut(self, line: Line, feet: float) -> Line | None:
        """The start of a line, up to where it has cost about that much."""
        kept = [corner for corner in line if corner[0] <= feet]
        if len(kept) == len(line):
            return line
        (spent, here), (_, onward) = line[len(kept) - 1 : len(kept) + 1]
        short, long = 0.0, 1.0
        is_open = self._is_plain and self._leg(here, onward) < math.inf
        for _ in range(14):
            share = (short + long) / 2
            end = _between(here, onward, share)
            leg = math.dist(here, end) * self._feet_per_pixel if is_open else self._leg(here, end)
            is_short = spent + leg <= feet
            short, long = (share, long) if is_short else (short, share)
        end = self._whole(_between(here, onward, short))
        leg = self._leg(here, end)
        return [*kept, (spent + leg, end)] if leg < math.inf else None

    def _route(self, line: Line, climbed: float) -> Route:
        """`places` has a place at least every space, so that a caller can tell whose reach it crossed."""
        trip, grid = self.trip, self.trip.grid
        start, total = trip.start.elevation, line[-1][0]
        rise = (trip.mode.elevation - start) * climbed
        places, waypoints = [trip.start], []
        for (before, a), (after, b) in pairwise(line):
            count = math.ceil(math.dist(a, b) / grid.size)
            for n in range(1, count + 1):
                elevation = round(start + rise * (before + (after - before) * n / count) / total, 2)
                place = grid.centred(trip.start, _between(a, b, n / count), elevation)
                before_it, centre = grid.centre(places[-1]), grid.centre(place)
                # Rounded to a whole pixel, a place on a line that skims a wall may land on the wall.
                if n == count or (trip.is_clear(before_it, centre) and trip.is_clear(centre, b)):
                    places.append(place)
            waypoints += places[-1:] * (count > 0)
        if rise:
            elevation = trip.mode.elevation if climbed == 1 else round(start + rise, 2)
            end = replace(grid.snap(places[-1]), elevation=elevation)
            places, waypoints = [*(places[:-1] or places), end], [*waypoints[:-1], end]
        return self.finished(places, waypoints, math.hypot(total, self._rise * climbed))


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

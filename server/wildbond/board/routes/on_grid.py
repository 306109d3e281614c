"""Moves that follow the grid, from space to space."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from wildbond.board.geometry.grid import measure
from wildbond.board.geometry.lattice import EPSILON, Point
from wildbond.board.routes.far import find_way
from wildbond.board.routes.flood import UNLIMITED, Flood, Search
from wildbond.board.routes.goals import Goal
from wildbond.board.routes.movers import Route
from wildbond.board.routes.tracing import Path, any_cheapest, straightened, straightest, ways_in
from wildbond.board.routes.trip import Trip
from wildbond.board.routes.waypoints import trace
from wildbond_protocol.scene import Place


class Dash(NamedTuple):
    """The part of a way that one Dash covers. `last` is where the way ends, `left` feet further on."""

    route: Route
    arrives: bool
    last: Place
    left: float


class GridRouter:
    def __init__(self, trip: Trip):
        self.trip = trip
        rise = abs(trip.mode.elevation - trip.start.elevation) / trip.grid.units_per_space
        self._layers = math.ceil(rise - EPSILON)

    @cached_property
    def flood(self) -> Flood:
        trip = self.trip
        return Flood(trip.graph, trip.ground, trip.starts, min(self._search_budget(), UNLIMITED - 1))

    def _search_budget(self) -> int:
        return self.trip.budget

    def _arrival(self, goal: Goal) -> tuple[int, list[int]] | None:
        """The cheapest cost at which the goal is met, and the states that meet it, nearest to it first."""
        trip = self.trip
        aim = trip.grid.centre(goal.target)
        for cost, states in self.flood.arrivals(goal.zone(trip)):
            ends = [state for state in states if goal.is_met_at(trip, state)]
            if ends:
                return cost, sorted(ends, key=lambda end: (round(math.dist(trip.point(end), aim), 3), end))
        return None

    def reach(self, goal: Goal) -> Route | None:
        """The straightest of the cheapest routes to the goal, if one move is enough."""
        arrival = self._arrival(goal)
        if arrival is None:
            return None
        path = straightest(self.flood, *arrival)
        return self.route(path, self._layers) if self._affords(path, len(path), self._layers) else None

    def dash(self, goal: Goal) -> Dash | None:
        """As far along the shortest way as the movement lasts."""
        trip, way = self.trip, find_way(self.trip, goal)
        if way is None:
            return None
        whole = way.path
        count = bisect_right(whole, trip.budget, key=itemgetter(0))
        while self._layers and count and not self._affords(whole, count, min(self._layers, count - 1)):
            count -= 1
        search = way.search or self.flood.settled_to(whole[max(0, count - 1)][0])
        path, layers = self._free_end(search, whole, count)
        route = self.route(straightened(search, path) if path else path, layers)
        spent = path[-1][0] if path else 0
        climb = (self._layers - layers) * trip.grid.feet_per_space
        left = (whole[-1][0] - spent) * trip.feet_per_cost + climb
        return Dash(route, way.arrives, trip.place(whole[-1][1], trip.mode.elevation), left)

    def _free_end(self, search: Search, whole: Path, count: int) -> tuple[Path, int]:
        """The longest start of a way that ends in a free space, and how far it can climb on the way."""
        for length in range(count, 0, -1):
            for path in self._as_far(search, whole, length):
                layers = self._most_layers(path)
                if self.trip.can_end_at(path[-1][1], self._elevation(layers)):
                    return path, layers
        return [], 0

    def _as_far(self, search: Search, whole: Path, length: int) -> Iterator[Path]:
        """The start of a way, and then the others that rejoin it a step later at no extra cost."""
        yield whole[:length]
        if length < len(whole):
            for cost, state, _ in ways_in(search, *whole[length]):
                if cost == whole[length - 1][0]:
                    yield any_cheapest(search, cost, state)

    def _most_layers(self, path: Path) -> int:
        low, high = 0, self._layers
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self._affords(path, len(path), middle) else (low, middle - 1)
        return low

    def flee(self, heading: Point) -> Route | None:
        """To the free place furthest along a heading, and of those the one least aside from it."""
        trip, flood = self.trip, self.flood
        size, unsafe = trip.graph.size, trip.unsafe

        def rank(state: int) -> tuple[int, float, float]:
            x, y = trip.point(state, form=0)
            dx, dy = x - trip.origin[0], y - trip.origin[1]
            ahead, aside = dx * heading[0] + dy * heading[1], dx * heading[1] - dy * heading[0]
            return unsafe[state % size], -round(ahead, 3), round(abs(aside), 3)

        states = [state for state in flood.everything() if flood.best[state] <= trip.budget]
        for state in sorted(states, key=rank):
            if trip.can_end_at(state, trip.start.elevation):
                return self.route(straightest(flood, flood.best[state], [state]), 0)
        return None

    def _climb_feet(self, steps: int, layers: int) -> float:
        """What rising or sinking adds: each layer makes a step diagonal, until the steps run out."""
        grid = self.trip.grid
        return (measure(grid.diagonals, steps, layers, 0) - steps) * grid.feet_per_space if layers else 0

    def _affords(self, path: Path, length: int, layers: int) -> bool:
        feet = path[length - 1][0] * self.trip.feet_per_cost + self._climb_feet(length - 1, layers)
        return feet <= self.trip.mode.feet + EPSILON

    def _elevation(self, layers: int) -> float:
        start, end = self.trip.start.elevation, self.trip.mode.elevation
        if layers >= self._layers:
            return end
        return round(start + math.copysign(layers * self.trip.grid.units_per_space, end - start), 6)

    def route(self, path: Path, layers: int) -> Route:
        trip = self.trip
        if not path:
            return self.finished([trip.start], [], 0)
        cost, steps = path[-1][0], len(path) - 1
        states = [state for _, state in path]
        slides = path[0][0] > 0 or (steps == 0 and layers > 0)
        heights = [self._elevation(layers)] * len(states)
        heights[: min(layers, steps)] = map(self._elevation, range(min(layers, steps)))
        places = list(map(trip.place, states, heights))
        feet = cost * trip.feet_per_cost + self._climb_feet(steps, layers)
        if steps == 0 and not slides and places[0] == trip.start:
            return self.finished([trip.start], [], feet)
        line, waypoints = trace(trip, states, places, 0 if slides or steps == 0 else 1)
        return self.finished([trip.start, *line], waypoints, feet)

    def finished(self, places: list[Place], waypoints: list[Place], feet: float) -> Route:
        mode = self.trip.mode
        gait = mode.gait if waypoints else None
        cost = round(feet + mode.standing_up, 2)
        return Route(
            tuple(places), tuple(waypoints), cost, gait == "fly", None, gait == "swim", mode.standing_up
        )

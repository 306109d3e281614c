"""The line that a token's centre follows along a path on a grid.

A path says only that each space of a body can step. The centre of a large or off-grid token runs between
those steps, where the end of a wall can poke in, so there the line goes round by the spaces themselves.
"""

import math
from heapq import nsmallest
from itertools import chain, pairwise, permutations, product

from wildbond.board.geometry.lattice import Point
from wildbond.board.routes.trip import Trip
from wildbond_protocol.scene import Place


def trace(trip: Trip, states: list[int], places: list[Place], first: int) -> tuple[list[Place], list[Place]]:
    """The places from `first` on, with any detours among them, and the fewest of those that keep the line."""
    centre, corners = trip.grid.centre, _corners(trip, states, places)
    is_simple = len(trip.forms) == 1 and centre(places[0]) == trip.origin
    if is_simple and trip.is_exact:
        return places[first:], [places[n] for n in corners]
    line: list[Place] = []
    waypoints: list[Place] = []
    here, turned = trip.origin, 0
    for n in range(first, len(places)):
        line += [*_detour(trip, here, places[n], states[max(0, n - 1) : n + 1]), places[n]]
        here = centre(places[n])
        if n in corners:
            waypoints += _legs(trip, centre(waypoints[-1]) if waypoints else trip.origin, line[turned:])
            turned = len(line)
    # A token of one space needs a detour only where rounding to a pixel grazes a wall, which is no step.
    return places[first:] if is_simple else line, waypoints


def _corners(trip: Trip, states: list[int], places: list[Place]) -> list[int]:
    """The end, and each step after which it turns, squeezes, spreads out, or starts or stops climbing."""
    size = trip.graph.size
    moves: list[object] = [b % size - a % size for a, b in pairwise(states)]
    if places[0].elevation != places[-1].elevation:
        rises = (round(b.elevation - a.elevation, 6) for a, b in pairwise(places))
        moves = list(zip(moves, rises, strict=True))
    if len(trip.forms) > 1:
        moves = list(zip(moves, pairwise(map(trip.form, states)), strict=True))
    return [n for n in range(1, len(moves)) if moves[n - 1] != moves[n]] + [len(moves)]


def _legs(trip: Trip, here: Point, places: list[Place]) -> list[Place]:
    """The fewest of `places`, the last included, that lead there by clear lines."""
    centre, legs = trip.grid.centre, list[Place]()
    while places:
        furthest = next(
            (n for n in range(len(places) - 1, 0, -1) if trip.is_clear(here, centre(places[n]))), 0
        )
        legs.append(places[furthest])
        here, places = centre(places[furthest]), places[furthest + 1 :]
    return legs


def _detour(trip: Trip, here: Point, place: Place, states: list[int]) -> list[Place]:
    """Nothing if the line of a step is clear. Otherwise the one or two places to go by, nearest first."""
    grid, end = trip.grid, trip.grid.centre(place)
    if trip.is_clear(here, end):
        return []

    def length(*points: Point) -> float:
        return sum(math.dist(a, b) for a, b in pairwise((here, *points, end)))

    spaces = {
        trip.lattice.point(q + dq, r + dr)
        for state in states
        for q, r in [trip.lattice.cell(state % trip.graph.size)]
        for dq, dr in trip.forms[trip.form(state)]
    }
    dx, dy = end[0] - here[0], end[1] - here[1]
    points = nsmallest(12, sorted(spaces), key=length) + [
        (here[0] + dx * along - dy * aside, here[1] + dy * along + dx * aside)
        for aside, along in product((0.05, -0.05, 0.25, -0.25), (0.5, 0, 1))
    ]
    stops = {grid.centre(stop): stop for point in points for stop in [trip.place_at(point, place.elevation)]}
    for way in chain.from_iterable(
        sorted(permutations(stops, n), key=lambda way: length(*way)) for n in (1, 2)
    ):
        if all(trip.is_clear(a, b) for a, b in pairwise((here, *way, end))):
            return [stops[point] for point in way]
    return []

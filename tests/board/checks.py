"""What must hold of each kind of move, judged by the reference."""

import math
from itertools import pairwise

import pytest

from tests.board.reference import is_on, solid_walls, stops
from wildbond.rules.wild.pursuit import choose_quarry


def near(feet):
    return pytest.approx(feet, abs=0.011)


def assert_waypoints_cross_no_wall(scene, middle, route):
    assert all(place.x % 1 == place.y % 1 == 0 for place in route.waypoints)
    assert route.waypoints[-1:] == route.places[1:][-1:]
    for line in (route.places, (route.places[0], *route.waypoints)):
        centres = [middle(place) for place in line]
        for wall in solid_walls(scene, seal=0):
            for n, (start, end) in enumerate(pairwise(centres)):
                leaves_it = (n == 0 or wall[2]) and is_on(*wall[:2], start)
                assert start == end or leaves_it or not stops(wall, start, end), (wall, start, end)


def is_detour(reference, route, n):
    """Whether a large body's centre would cross a wall without that place, or it and its neighbour."""
    if route.places[n].width == 1:
        return False
    centres = [reference.middle(place) for place in route.places]
    gaps = [
        (a, b) for a, b in ((n - 1, n + 1), (n - 2, n + 1), (n - 1, n + 2)) if a >= 0 and b < len(centres)
    ]
    steps = [
        (centres[a], centres[b])
        for a, b in gaps
        if 0 < math.dist(centres[a], centres[b]) < 2.2 * reference.size
    ]
    return any(stops(wall, *step) for step in steps for wall in reference.walls)


def assert_legal(reference, mover, route, budget, avoids_danger=False):
    """Each step is one that the reference allows, and they add up to the route's cost."""
    assert route.places[0] == mover.place
    assert route.cost <= budget + 0.011
    assert_waypoints_cross_no_wall(reference.scene, reference.middle, route)
    if reference.kind > 1 and mover.place.width > 1:
        return  # A squeezed token stands between hexes, so its place does not tell its footprint.
    ways = {(reference.footprint(mover.place), None, 0): 0}
    for n, place in enumerate(route.places[1:], 1):
        spaces = set(reference.footprint(place))
        onwards = [
            (cost + feet, onward)
            for state, cost in ways.items()
            for feet, _, onward in reference.moves(state, mover, avoids_danger)
            if set(onward[0]) == spaces
        ]
        if is_detour(reference, route, n):
            onwards += [(cost, state) for state, cost in ways.items()]
        ways = {state: cost for cost, state in sorted(onwards, key=lambda way: -way[0])}
        assert ways, f"an illegal step to {place}"
    assert near(route.cost) in [cost for state, cost in ways.items() if reference.can_stop(state)]
    assert not route.waypoints or reference.is_free(reference.footprint(route.places[-1]), mover)


def in_reach(board, reference, mover, costs, target, reach):
    """The (cost, length) of each free space from which a one-space mover can touch the target."""
    theirs = reference.footprint(target)
    return [
        best
        for spaces, best in costs.items()
        if reference.distance(spaces, theirs) <= reach
        and reference.is_free(spaces, mover)
        and reference.can_touch(board.place_at(*spaces[0]), target, reach)
    ]


def check_approach(board, reference, mover, reach):
    """Returns how many of the mover's obstacles it could reach."""
    costs = reference.flood(mover, mover.walk)
    reachable = {}
    targets = {f"creature {n}": obstacle.place for n, obstacle in enumerate(mover.obstacles)}
    for name, target in targets.items():
        route, ends = (
            board.approach(mover, target, reach),
            in_reach(board, reference, mover, costs, target, reach),
        )
        assert (route.stopped is None) == bool(ends)
        assert_legal(reference, mover, route, mover.walk)
        if ends:
            reachable[name] = target
            centres = [reference.centre(reference.footprint(place)[0]) for place in route.places]
            length = sum(math.dist(a, b) for a, b in pairwise(centres)) / reference.size
            assert (route.cost, length) == (near(min(ends)[0]), near(min(ends)[1]))
            assert reference.can_touch(route.places[-1], target, reach)
        else:
            assert route.places == (mover.place,)
    ours, pool = reference.footprint(mover.place), reachable or targets
    distances = {name: reference.distance(ours, reference.footprint(place)) for name, place in pool.items()}
    quarry = choose_quarry(board, mover, targets, reach)
    assert set(quarry.tied) == {name for name in pool if distances[name] == min(distances.values())}
    assert quarry.reachable == bool(reachable)
    return len(reachable)


def check_travel(board, reference, mover, destinations):
    """Returns how many of them it could reach."""
    costs, reached = reference.flood(mover, mover.walk), 0
    for destination in destinations:
        spaces, route = reference.footprint(destination), board.travel(mover, destination)
        assert_legal(reference, mover, route, mover.walk)
        is_reachable = spaces in costs and reference.is_free(spaces, mover)
        assert (route.stopped is None) == is_reachable
        if is_reachable:
            reached += 1
            assert route.cost == near(costs[spaces][0])
    return reached


def check_chase(board, reference, mover, costs, target, tireless):
    """`tireless` is the same mover, fast enough to finish any route. Returns whether there is a route."""
    whole, dash = board.chase(tireless, target, 5), board.chase(mover, target, 5)
    assert_legal(reference, tireless, whole, math.inf)
    assert_legal(reference, mover, dash, 2 * mover.walk)
    ends, theirs = in_reach(board, reference, mover, costs, target, 5), reference.footprint(target)
    assert (whole.stopped is None) == bool(ends)
    if ends:
        assert whole.cost == near(min(ends)[0])
    else:
        closest = min(reference.distance(s, theirs) for s in costs if reference.is_free(s, mover))
        assert reference.distance(reference.footprint(whole.places[-1]), theirs) == closest
    if whole.cost <= 2 * mover.walk:
        assert (dash.places[-1], dash.stopped) == (whole.places[-1], whole.stopped)
    else:
        assert dash.stopped is not None
        assert dash.cost == near(
            costs[reference.footprint(dash.places[-1])][0]
        ) or board.scene.grid.diagonals in (4, 5)
    return bool(ends)

"""A* finds a cheapest way only if its guide never overstates a cost, and quickly only if that is close."""

import pytest

from tests.board.scenery import GRIDLESS, GRIDS, grid_name, random_scene, seeded
from wildbond.board import Board, Mover
from wildbond.board.routes import far, guided
from wildbond.board.routes.flood import UNLIMITED, Flood
from wildbond.board.routes.goals import Goal
from wildbond.board.routes.trip import Mode
from wildbond_protocol.scene import Place, Scene


def dash_of(board, mover):
    return board._plan(mover)._router(Mode("walk", 60, 0, 0, far=True)).trip


@pytest.mark.parametrize("size", [1, 2])
def test_w7_with_no_grid_a_star_finds_as_cheap_a_way_as_a_wavefront(size, monkeypatch):
    """The grids are held to the reference search, which has no such map."""
    arrivals = set()
    for seed in range(8):
        chance = seeded("guided", size, seed)
        board = Board(random_scene(chance, GRIDLESS))
        start, target = (Place(chance.uniform(0, 900), chance.uniform(0, 900), n, n) for n in (size, 1))
        trip, found = dash_of(board, Mover(start, 30)), []
        for nodes_per_visit in (1e-9, 1e9):
            monkeypatch.setattr(far, "_NODES_PER_VISIT", nodes_per_visit)
            way = far.find_way(trip, Goal(target, 5))
            found.append(way and (way.arrives, way.path[-1][0]))
        assert found[0] == found[1]
        arrivals.add(bool(way and way.arrives))
    assert True in arrivals


@pytest.mark.parametrize("grid", [*GRIDS, GRIDLESS], ids=grid_name)
def test_the_cost_across_open_ground_is_never_overstated_and_nearly_always_exact(grid):
    board = Board(Scene("scene", 1500, 1500, grid=grid))
    trip = dash_of(board, Mover(board.place_at(6, 7), 30))
    flood, guide = Flood(trip.graph, trip.ground, trip.starts, UNLIMITED), guided.open_ground(trip)
    shortfalls = [flood.best[state] - guide(state) for state in flood.everything()]
    assert min(shortfalls) == 0 and shortfalls.count(0) > 0.95 * len(shortfalls)

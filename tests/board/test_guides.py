"""A* finds a cheapest way only if its guide never overstates a cost, and quickly only if that is close."""

import pytest

from tests.board.scenery import GRIDLESS, GRIDS, grid_name
from wildbond.board import Board, Mover
from wildbond.board.routes import guided
from wildbond.board.routes.flood import UNLIMITED, Flood
from wildbond.board.routes.trip import Mode
from wildbond_protocol.scene import Scene


@pytest.mark.parametrize("grid", [*GRIDS, GRIDLESS], ids=grid_name)
def test_the_cost_across_open_ground_is_never_overstated_and_nearly_always_exact(grid):
    board = Board(Scene("scene", 1500, 1500, grid=grid))
    trip = board._plan(Mover(board.place_at(6, 7), 30))._router(Mode("walk", 60, 0, 0, far=True)).trip
    flood, guide = Flood(trip.graph, trip.ground, trip.starts, UNLIMITED), guided.open_ground(trip)
    shortfalls = [flood.best[state] - guide(state) for state in flood.everything()]
    assert min(shortfalls) == 0 and shortfalls.count(0) > 0.95 * len(shortfalls)

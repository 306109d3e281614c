"""W13: the end of a wall can poke in between a large body's spaces, and a one-way wall can run through it."""

import pytest
from msgspec.structs import replace

from tests.board import checks
from tests.board.scenery import HEX_TYPES, board_of, seeded, wall
from wildbond.board import Mover
from wildbond_protocol.scene import Place

EVERY_GRID = pytest.mark.parametrize("kind", [0, 1, *HEX_TYPES])


@pytest.mark.parametrize("diagonals", range(7))
def test_w13_a_large_beast_runs_clear_of_a_short_fence(diagonals):
    board = board_of(wall(10, 7.125, 10, 8.875), diagonals=diagonals)
    mover = Mover(board.place_at(12, 5, 2), 60)
    for column in range(7, 10):
        for row in range(6, 12):
            route = board.approach(mover, board.place_at(column, row), 5)
            assert route.stopped is None
            checks.assert_waypoints_cross_no_wall(board.scene, board.grid.centre, route)


def short_fences(chance, count):
    for _ in range(count):
        x, y = chance.randrange(16, 72) / 8, chance.randrange(16, 72) / 8
        dx, dy = chance.choice([(0, 1), (1, 0), (1, 1), (chance.random(), -chance.random())])
        length = chance.choice((0.2, 0.5, 0.9, 1.25, 1.75))
        yield wall(x, y, x + dx * length, y + dy * length, dir=chance.choice((0, 0, 0, 1)))


@EVERY_GRID
@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_w13_the_centre_of_a_body_never_crosses_a_short_fence(kind, size):
    moved = 0
    for seed in range(16 if kind else 4):
        chance = seeded("fences", kind, size, seed)
        board = board_of(*short_fences(chance, 7), type=kind, spaces=13)
        start, *ends = (board.place_at(chance.randint(1, 9), chance.randint(1, 9), size) for _ in range(5))
        mover = Mover(replace(start, x=start.x + chance.choice((0, 0, 31, -44))), 50)
        for route in (*(board.travel(mover, end) for end in ends), board.chase(mover, Place(1200, 1200), 5)):
            checks.assert_waypoints_cross_no_wall(board.scene, board.grid.centre, route)
            moved += bool(route.waypoints)
    assert moved > 8


@EVERY_GRID
@pytest.mark.parametrize("size", [2, 3])
def test_w13_no_move_ends_astride_a_one_way_wall(kind, size):
    board, sides = board_of(wall(8.02, 0, 8.02, 40, dir=1), type=kind), set()
    start = board.place_at(2, 6, size)
    for speed in range(10, 60, 5):
        dasher = Mover(start, speed / 2)
        for route in (
            board.chase(dasher, board.place_at(30, 7), 5),
            board.flee(dasher, 3 if kind < 2 else 2),
            board.approach(Mover(start, 90), board.place_at(4 + speed // 5, 7), 5),
        ):
            end = route.places[-1]
            # A body that squeezes up to a wall takes the room of one a size smaller.
            smaller = board.grid.centred(Place(0, 0, size - 1, size - 1), board.grid.centre(end), 0)
            xs = [x for x, _ in board.grid.points_covered(smaller)]
            assert max(xs) < 802 or min(xs) > 802
            assert board.fits(end) or end != board.snap(end) or not kind
            sides.add(xs[0] > 802)
    assert sides == {True, False}


@pytest.mark.parametrize("column", [3, 12])
def test_w13_a_large_token_put_astride_a_one_way_wall_can_leave_to_either_side(column):
    board = board_of(wall(8, 0, 8, 40, dir=1))
    assert board.travel(Mover(board.place_at(7, 5, 2), 30), board.place_at(column, 5, 2)).stopped is None

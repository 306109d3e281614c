"""A caller may keep a short route for as long as the board says that its surroundings are the same."""

from itertools import product

import pytest
from msgspec.structs import replace

from tests.board.scenery import GRIDLESS, GRIDS, board_of, grid_name, random_wall, region, seeded, wall
from wildbond.board import Board, Mover, Obstacle
from wildbond_protocol.scene import Place, Scene, SceneChange


def test_a_far_door_or_creature_leaves_the_surroundings_alone_and_a_near_one_does_not():
    near, far = wall(6, 4, 6, 5, door=1), wall(30, 4, 30, 5, door=1)
    board, mover, targets = board_of(near, far), Mover(Place(300, 400), 30), [Place(900, 400)]
    before, version = board.surroundings(mover, targets, 5), board.version

    def with_creature_at(x):
        return board.surroundings(
            replace(mover, obstacles=(Obstacle(Place(x, 400), True, True),)), targets, 5
        )

    assert with_creature_at(3000) == before != with_creature_at(500)
    board.apply(SceneChange("scene", (replace(far, ds=1),)))
    assert board.surroundings(mover, targets, 5) == before and board.version != version
    for change in ({"walls": (replace(near, ds=1),)}, {"regions": (region(4, 0, 5, 9, difficult=True),)}):
        board.apply(SceneChange("scene", **change))
        assert before != (before := board.surroundings(mover, targets, 5))


@pytest.mark.parametrize("grid", [*GRIDS, GRIDLESS], ids=grid_name)
def test_what_lies_outside_a_dashs_surroundings_never_changes_one_that_arrives(grid):
    arrived = 0
    for seed in range(6):
        chance = seeded("dashing", grid_name(grid), seed)
        walls = tuple(random_wall(chance, grid, 40) for _ in range(120))
        board = Board(Scene("scene", 4000, 4000, grid=grid, walls=walls))
        mover = Mover(board.place_at(4, 4, chance.choice((1, 2))), 15)
        targets = [board.place_at(chance.randrange(12), chance.randrange(12)) for _ in range(6)]
        before = board.surroundings(mover, targets, 5, dashing=True)
        dashes = {target: board.chase(mover, target, 5) for target in targets}
        far = tuple(each.id for each in walls if min(each.c[::2]) > 2700 or min(each.c[1::2]) > 2700)
        board.apply(SceneChange("scene", removed=far))
        assert far and board.surroundings(mover, targets, 5, dashing=True) == before
        for target, dash in dashes.items():
            arrived += not dash.stopped
            assert dash.stopped or board.chase(mover, target, 5) == dash
    assert arrived > 5


@pytest.mark.parametrize("grid", [*GRIDS, GRIDLESS], ids=grid_name)
def test_no_move_reaches_past_the_furthest(grid):
    board, reached = Board(Scene("scene", 3000, 3000, grid=grid)), 0
    for fly, column, row, height in product((0, 30), range(0, 26, 2), (0, 6, 12), (0, 20, 35, 80)):
        mover, target = Mover(board.place_at(0, 0), 30, fly), board.place_at(column, row, 1, height)
        if not board.approach(mover, target, 10).stopped:
            reached += 1
            assert board.distance(mover.place, target) <= board.furthest(mover, 10)
    assert reached > 10


@pytest.mark.parametrize("grid", [*GRIDS, GRIDLESS], ids=grid_name)
def test_what_lies_outside_the_surroundings_never_changes_a_move(grid):
    """Each map is compared with the same one stripped of every wall and creature that can be left out."""
    left_out = moved = 0
    for seed in range(3):
        chance = seeded("surroundings", grid_name(grid), seed)
        walls = tuple(random_wall(chance, grid, 30) for _ in range(45))
        board = Board(Scene("scene", 3000, 3000, grid=grid, walls=walls))
        size, reach = chance.choice((1, 1, 2)), chance.choice((5, 10))
        targets = [board.place_at(chance.randrange(n), chance.randrange(n)) for n in (9, 12, 16, 28) * 3]
        obstacles = tuple(Obstacle(place, chance.random() < 0.5, True) for place in targets)
        mover = Mover(board.place_at(4, 4, size), chance.choice((10, 20, 30)), obstacles=obstacles)

        def routes(mover, board=board, targets=targets, reach=reach):
            return [board.approach(mover, t, reach) for t in targets]

        expected, before = routes(mover), board.surroundings(mover, targets, reach)
        for gone in walls:
            board.apply(SceneChange("scene", removed=(gone.id,)))
            if board.surroundings(mover, targets, reach) == before:
                left_out += 1
            else:
                board.apply(SceneChange("scene", (gone,)))
        for gone in obstacles:
            fewer = replace(mover, obstacles=tuple(o for o in mover.obstacles if o is not gone))
            mover = fewer if board.surroundings(fewer, targets, reach) == before else mover
        assert routes(mover) == expected
        moved += sum(bool(route.waypoints) for route in expected)
    assert left_out > 20 and moved

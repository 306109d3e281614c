"""The same properties on scenes exported from Foundry, when `--scenes` names a folder of them."""

import math
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from tests.board import checks
from tests.board.reference import Reference
from tests.board.scenery import seeded
from wildbond.board import Board, Mover, Obstacle
from wildbond.maps.export import read_scene
from wildbond.maps.svg import draw
from wildbond_protocol.scene import Place


def pytest_generate_tests(metafunc):
    folder = metafunc.config.getoption("--scenes")
    paths = sorted(folder.glob("*.json")) if folder else []
    metafunc.parametrize("path", paths or [None], ids=lambda path: path.stem if path else "none")


@pytest.fixture
def board(scenes_dir, path):
    return Board(read_scene(path))


def places_by_the_walls(board, chance, count, size=1, around=None):
    space = board.grid.size
    x, y = (around.x, around.y) if around else chance.choice(board.scene.walls).c[:2]
    spread = 35 / board.grid.feet_per_space * space if around else 2 * space
    for _ in range(count):
        place = Place(x + chance.uniform(-spread, spread), y + chance.uniform(-spread, spread), size, size)
        yield board.snap(place) if size == 1 else board.place_at(*board.space_of(place), size)


def fights(board, chance, count, size, stands_clear):
    while count:
        start = next(places_by_the_walls(board, chance, 1, size))
        others = dict.fromkeys(filter(stands_clear, places_by_the_walls(board, chance, 6, around=start)))
        others = [place for place in others if not board.overlaps(start, place)]
        if stands_clear(start) and others:
            count -= 1
            yield Mover(start, 30, obstacles=tuple(Obstacle(p, chance.random() < 0.5, True) for p in others))


def test_w5_w7_w13_routes_are_legal_and_cheapest(board, path):
    if board.scene.grid.type == 0:
        pytest.skip("the reference needs a grid")
    # The reference has one edge for all its fights, and these lie on both sides of the picture's.
    board = Board(replace(board.scene, picture=None))
    chance, reference = seeded(path.stem), Reference(board.scene)
    movers = list(fights(board, chance, 12, 1, reference.stands_clear))
    assert sum(checks.check_approach(board, reference, mover, 5) for mover in movers) > 0
    for mover in fights(board, chance, 3, 2, reference.stands_clear):
        checks.check_travel(board, reference, mover, places_by_the_walls(board, chance, 10, 2, mover.place))
    costs = reference.flood(movers[0])
    for other in movers[1:5]:
        checks.check_chase(board, reference, movers[0], costs, other.place, replace(movers[0], walk=9_000))


@pytest.mark.parametrize("size", [1, 2, 3])
def test_w13_no_move_crosses_a_wall_even_from_off_the_grid(board, path, size):
    chance, routes = seeded(path.stem, size), []
    for mover in fights(board, chance, 8, size, lambda _: True):
        mover = replace(mover, place=replace(mover.place, x=mover.place.x + chance.choice((0, 0, 7, -19))))
        target = mover.obstacles[0].place
        approach, direction = board.approach(mover, target, 5), chance.randint(1, board.directions)
        assert approach.stopped or board.can_touch(approach.places[-1], target, 5)
        for route, budget in (
            (approach, 30),
            (board.chase(mover, target, 5), 60),
            (board.flee(mover, direction), 60),
        ):
            checks.assert_waypoints_cross_no_wall(board.scene, board.grid.centre, route)
            assert route.cost <= budget
            assert not route.waypoints or not any(
                board.overlaps(route.places[-1], o.place) for o in mover.obstacles
            )
            routes.append(route)
    assert (
        max(math.dist(*map(board.grid.centre, (r.places[0], r.places[-1]))) for r in routes) > board.grid.size
    )
    picture = ElementTree.fromstring(draw(board, [], [route.places for route in routes]))
    assert len(picture.findall(".//*[@class='route']")) == len(routes)

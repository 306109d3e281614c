"""Routes with no grid, against the exact shortest line round the walls' ends."""

import heapq
import math

import pytest
from msgspec.structs import replace

from tests.board import checks
from tests.board.reference import solid_walls, stops
from tests.board.scenery import GRIDLESS, board_of, random_scene, region, seeded, wall
from wildbond.board import Board, Mover, Obstacle
from wildbond_protocol.scene import Place

PIXELS_PER_FOOT = 20


def middle(place):
    return place.x + place.width * 50, place.y + place.height * 50


def shortest_feet(scene, start, end, berth):
    """Dijkstra over points that clear each wall's end by `berth` pixels. No shortest line turns elsewhere."""
    walls, points = solid_walls(scene, seal=berth), [end]
    for a, b, _ in solid_walls(scene, seal=berth + 0.1):
        across = (b[1] - a[1]) / math.dist(a, b) / 10, (a[0] - b[0]) / math.dist(a, b) / 10
        points += [(x + across[0] * s, y + across[1] * s) for x, y in (a, b) for s in (1, -1)]
    unseen = {p for p in points if berth <= min(p) and max(p) <= scene.width - berth}
    queue = [(0, start)]
    unseen.add(start)
    while queue:
        pixels, here = heapq.heappop(queue)
        if here == end:
            return pixels / PIXELS_PER_FOOT
        if here in unseen:
            unseen.remove(here)
            for point in unseen:
                if not any(stops(w, here, point) for w in walls):
                    heapq.heappush(queue, (pixels + math.dist(here, point), point))
    return math.inf


def test_w13_a_gridless_route_is_never_shorter_than_possible_and_close_to_the_shortest():
    compared = 0
    for seed in range(60):
        chance = seeded("gridless", seed)
        scene = random_scene(chance, GRIDLESS, most_regions=0)
        scene = replace(scene, walls=scene.walls[-12:])
        start, end = (Place(chance.randrange(1100) + 0.0, chance.randrange(1100) + 0.0) for _ in "ab")
        route = Board(scene).travel(Mover(start, 200), end)
        checks.assert_waypoints_cross_no_wall(scene, middle, route)
        least, roomy = (shortest_feet(scene, middle(start), middle(end), berth) for berth in (0, 25))
        if route.stopped is None:
            compared += len(route.waypoints) > 1
            assert route.places[-1] == end
            assert least - 0.01 <= route.cost <= roomy * 1.05 + 0.5
        else:
            assert roomy == math.inf
    assert compared > 15


@pytest.mark.parametrize("size", [0.5, 1, 2, 3])
def test_w5_w7_w8_gridless_moves_are_legal_and_within_budget(size):
    reached = 0
    for seed in range(12):
        chance = seeded("roaming", size, seed)
        scene = random_scene(chance, GRIDLESS)
        board = Board(scene)
        start = Place(chance.uniform(0, 900), chance.uniform(0, 900), size, size)
        others = [Place(chance.uniform(0, 1100), chance.uniform(0, 1100)) for _ in range(4)]
        mover = Mover(
            start, 20, obstacles=tuple(Obstacle(place, chance.random() < 0.5, True) for place in others)
        )
        moves = [(board.flee(mover, chance.randint(1, 8)), 40)]
        for target in others:
            moves += [(board.approach(mover, target, 5), 20), (board.chase(mover, target, 5), 40)]
            for route, _ in moves[-2:]:
                assert route.stopped or board.can_touch(route.places[-1], target, 5)
                reached += route.stopped is None
        for route, budget in moves:
            checks.assert_waypoints_cross_no_wall(scene, middle, route)
            assert route.cost <= budget
            assert not route.waypoints or not any(board.overlaps(route.places[-1], o) for o in others)
    assert reached > 20


def test_w5_in_the_open_it_goes_in_one_straight_line_until_the_gap_is_under_5_ft():
    route = board_of(type=0).approach(Mover(Place(100, 100), 30), Place(700, 550), 5)
    assert len(route.waypoints) == 1 and route.cost == pytest.approx(27.5, abs=0.1)


def test_w7_w8_a_gridless_dash_covers_twice_its_speed():
    board, mover = board_of(type=0), Mover(Place(100, 100), 30)
    for route in (board.chase(mover, Place(3100, 1700), 5), board.flee(mover, 4)):
        assert len(route.waypoints) == 1 and 59.8 < route.cost <= 60


def test_w7_a_gridless_dash_round_a_corner_that_ends_in_reach_has_arrived():
    route = board_of(wall(6, 0, 6, 8), type=0).chase(Mover(Place(300, 500), 30), Place(800, 300), 5)
    assert route.stopped is None and len(route.waypoints) <= 3


def test_w13_gridless_difficult_terrain_doubles_the_part_that_crosses_it():
    board = board_of(region(4, 0, 6, 40, difficult=True), type=0)
    assert board.travel(Mover(Place(200, 500), 40), Place(700, 500)).cost == pytest.approx(35, abs=0.5)


@pytest.mark.parametrize(("size", "stopped"), [(1, None), (2, None), (3, "narrow")])
def test_w13_a_gridless_tunnel_admits_a_beast_one_size_too_big_and_says_why_not_more(size, stopped):
    walls = wall(6, 0, 6, 5), wall(6, 5, 8, 5), wall(6, 5.9, 8, 5.9), wall(6, 5.9, 6, 40)
    board, mover = board_of(*walls, type=0), Mover(Place(200, 400, size, size), 60)
    assert board.approach(mover, Place(1100, 500), 5).stopped == stopped
    assert board.chase(mover, Place(1100, 500), 5).stopped == stopped


def test_w8_a_gridless_beast_keeps_out_of_danger():
    route = board_of(region(9, 0, 10, 40, danger=True), type=0).flee(Mover(Place(500, 500), 30), 3)
    assert route.stopped == "danger" and 850 < middle(route.places[-1])[0] < 900

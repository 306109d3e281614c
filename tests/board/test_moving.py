"""W5, W7, W8, W13 and C9 on squares, case by case."""

import pytest
from msgspec.structs import replace

from tests.board.scenery import HEX_TYPES, board_of, fence, path_of, region, wall
from wildbond.board import Board, Mover, Obstacle
from wildbond_protocol.scene import Place, SceneChange


def at(column, row, size=1, elevation=0):
    return Place(column * 100, row * 100, size, size, elevation)


def corridor(row=5, width=1):
    return wall(0, row, 40, row), wall(0, row + width, 40, row + width)


def doorway(width=1, **door):
    """A wall down x = 6, with a gap from row 5."""
    gap = [wall(6, 5, 6, 5 + width, id="door", **door)] if door else []
    return wall(6, 0, 6, 5), wall(6, 5 + width, 6, 40), *gap


def test_w5_stops_as_soon_as_the_target_is_in_reach():
    board = board_of()
    assert path_of(board, board.approach(Mover(at(2, 2), 30), at(7, 2), 10)) == [
        (2, 2),
        (3, 2),
        (4, 2),
        (5, 2),
    ]


@pytest.mark.parametrize(("column", "cost"), [(5, 5), (4, 0)])
def test_w5_a_large_beast_takes_no_needless_step(column, cost):
    route = board_of().approach(Mover(at(2, 2, 2), 30), at(column, 3), 5)
    assert (route.cost, len(route.waypoints), route.stopped) == (cost, cost // 5, None)


def test_w5_a_large_beast_strikes_through_a_doorway_from_the_space_beside_it():
    board = board_of(*doorway())
    assert board.can_touch(at(4, 5, 2), at(6, 5), 5)
    assert not board.can_touch(at(4, 6, 2), at(6, 7), 5)


def test_w13_an_l_shaped_route_has_its_corner_as_a_waypoint():
    board = board_of(wall(0, 2, 5, 2), wall(5, 2, 5, 9), wall(0, 1, 6, 1), wall(6, 1, 6, 9))
    assert board.travel(Mover(at(2, 1), 30), at(5, 4)).waypoints == (at(5, 1), at(5, 4))


def test_w13_a_route_in_the_open_turns_once_at_most():
    assert len(board_of().travel(Mover(at(2, 2), 60), at(13, 6)).waypoints) == 2


def test_w13_a_step_that_touches_a_walls_end_is_closed_both_ways():
    board = board_of(wall(5, 0, 5, 5))
    for start, end in ((at(4, 4), at(5, 5)), (at(5, 4), at(4, 5))):
        assert board.travel(Mover(start, 30), end).cost == board.travel(Mover(end, 30), start).cost == 10


@pytest.mark.parametrize("kind", [0, 1, *HEX_TYPES])
@pytest.mark.parametrize("hair", [0, 0.007])
def test_w13_nothing_slips_through_a_joint(kind, hair):
    corners = [(5, 2), (8, 5), (8, 8), (2, 8), (2, 5)]
    walls = [
        wall(a[0] + hair, a[1] + hair, *b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    board = board_of(*walls, type=kind)
    for size in (1, 2):
        assert board.chase(Mover(board.place_at(4, 5, size), 500), at(20, 20), 5).stopped == "wall"


def test_w13_a_one_way_wall_lets_only_one_of_two_cross_whatever_their_size():
    board = board_of(wall(8, 0, 8, 40, dir=1))
    for size in (1, 2, 3):
        west, east = at(4, 5, size), at(9, 5, size)
        assert board.travel(Mover(west, 30), east).cost == 25
        assert board.travel(Mover(east, 300), west).stopped == "wall"


def test_w13_doubled_and_zero_length_walls_change_nothing():
    board = board_of(*doorway(door=1), wall(6, 5, 6, 6, id="twin"), wall(4.5, 5.5, 4.5, 5.5))
    mover = Mover(at(3, 5), 30)
    board.apply(SceneChange("scene", removed=("door",)))
    assert board.travel(mover, at(8, 5)).stopped == "wall"
    board.apply(SceneChange("scene", removed=("twin",)))
    assert board.travel(mover, at(8, 5)).waypoints == (at(8, 5),)


def test_w13_a_wall_through_the_centres_of_spaces_is_not_stood_on_but_can_be_left():
    board = board_of(wall(6.5, 0, 6.5, 40))
    assert board.chase(Mover(at(3, 5), 30), at(12, 5), 5).places[-1] == at(5, 5)
    for column in (4, 8):
        assert board.travel(Mover(at(6, 5), 30), at(column, 5)).cost == 10


def test_w13_a_large_token_put_across_a_wall_can_move_off_it():
    route = board_of(wall(6, 0, 6, 40)).travel(Mover(at(5, 5, 2), 30), at(8, 5, 2))
    assert (route.cost, route.places[-1]) == (15, at(8, 5, 2))


def test_w13_an_off_grid_token_stays_on_its_own_side_of_a_wall():
    board = board_of(wall(6.3, 0, 6.3, 40))
    mover = Mover(Place(570, 500), 30)
    assert board.travel(mover, at(3, 5)).stopped is None
    assert board.travel(mover, at(8, 5)).stopped == "wall"


@pytest.mark.parametrize(("door", "stopped"), [(1, "door"), (2, "wall")])
def test_w5_a_closed_door_is_named_as_the_cause_but_a_secret_one_is_not(door, stopped):
    board, mover = board_of(*doorway(door=door)), Mover(at(4, 4), 30)
    assert board.approach(mover, at(8, 2), 5).stopped == stopped
    assert board.chase(Mover(at(4, 5), 30), at(8, 5), 5).stopped == stopped
    board.apply(SceneChange("scene", (replace(board.scene.walls[-1], ds=1),)))
    assert board.approach(mover, at(8, 2), 5).stopped is None


def test_w13_squeezes_through_a_gap_one_size_smaller_as_difficult_terrain():
    board = board_of(*doorway())
    assert board.travel(Mover(at(4, 5, 2), 30), at(6, 5, 2)).cost == 15
    assert board.travel(Mover(at(3, 4, 3), 30), at(6, 4, 3)).stopped == "narrow"
    assert board_of(*doorway(2)).travel(Mover(at(3, 4, 3), 30), at(6, 4, 3)).cost == 25


def test_w13_a_beast_that_ends_its_move_squeezed_cannot_leave_through_the_wall():
    board = board_of(*corridor())
    squeezed = board.flee(Mover(Place(250, 450, 2, 2), 15), 3).places[-1]
    assert board.grid.centre(squeezed) == pytest.approx((650, 550), abs=1)
    assert board.chase(Mover(squeezed, 30), at(6, 12), 5).stopped == "wall"


@pytest.mark.parametrize(
    ("blocks", "difficult", "cost"), [(False, False, 20), (False, True, 25), (True, True, 0)]
)
def test_w13_passes_through_a_creature_at_its_cost_if_it_may(blocks, difficult, cost):
    mover = Mover(at(2, 5), 30, obstacles=(Obstacle(at(4, 5), blocks, difficult),))
    route = board_of(*corridor()).approach(mover, at(7, 5), 5)
    assert (route.cost, route.stopped) == (cost, "creature" if blocks else None)


def test_w13_never_stops_in_another_creatures_space():
    board = board_of(*corridor())
    mover = Mover(at(2, 5), 10, obstacles=(Obstacle(at(6, 5), False, False),))
    assert board.chase(mover, at(20, 5), 5).places[-1] == at(5, 5)
    assert board.flee(mover, 3).places[-1] == at(5, 5)
    assert board.travel(replace(mover, walk=30), at(6, 5)).stopped == "creature"


def test_w7_loses_no_ground_to_a_creature_that_stands_where_the_dash_would_end():
    mover = Mover(at(5, 5), 30, obstacles=(Obstacle(at(17, 5), False, False),))
    route = board_of().chase(mover, at(30, 5), 5)
    assert (route.cost, route.places[-1].x) == (60, 1700)


def test_w7_a_dash_ends_before_a_hostile_that_blocks_the_corridor():
    mover = Mover(at(2, 5), 30, obstacles=(Obstacle(at(6, 5), True, True),))
    route = board_of(*corridor()).chase(mover, at(20, 5), 5)
    assert (route.places[-1], route.stopped) == (at(5, 5), "creature")


def test_w13_a_creature_far_overhead_is_not_in_the_way():
    mover = Mover(at(2, 5), 30, obstacles=(Obstacle(at(4, 5, 1, 20), True, True),))
    assert board_of(*corridor()).travel(mover, at(4, 5)).cost == 10


@pytest.mark.parametrize(
    ("ground", "traits", "cost"),
    [
        ({"difficult": True}, {}, 30),
        ({"difficult": True}, {"ignores_difficult": True}, 20),
        ({"difficult": True, "ignored_by": (-1,)}, {"disposition": -1}, 20),
        ({"difficult": True, "bottom": 10}, {}, 20),
        ({"difficult": True, "levels": ("cellar",)}, {"place": replace(at(2, 5), level="attic")}, 20),
        ({"difficult": True}, {"fly": 30}, 20),
        ({"walk_cost": 3}, {}, 40),
        ({"walk_cost": None}, {}, None),
        ({"walk_cost": None, "fly_cost": 2}, {"fly": 30}, 30),
        ({"water": True}, {}, 30),
        ({"water": True, "difficult": True}, {}, 40),
        ({"water": True}, {"swim": 10}, 20),
        ({"water": True}, {"needs_terrain_speed": True}, None),
        ({"climb": True}, {"needs_terrain_speed": True, "swim": 30}, None),
        ({"climb": True}, {"needs_terrain_speed": True, "climb": 30}, 20),
    ],
)
def test_w13_c9_two_spaces_of_a_region_cost_what_its_ground_says(ground, traits, cost):
    board = board_of(region(4, 0, 6, 40, **ground))
    route = board.travel(replace(Mover(at(2, 5), 40), **traits), at(6, 5))
    assert (route.cost, route.stopped) == ((cost, None) if cost else (0, "terrain"))


def test_w13_difficult_terrain_does_not_stack():
    board = board_of(region(4, 0, 5, 40, difficult=True), region(4, 0, 5, 40, difficult=True), *corridor())
    mover = Mover(at(3, 5), 30, obstacles=(Obstacle(at(4, 5), False, True),))
    assert board.travel(mover, at(5, 5)).cost == 15


def test_w13_a_swimmer_uses_its_swim_speed_in_water_only():
    shark = Mover(at(2, 5), 0, swim=40)
    lake = board_of(region(0, 0, 10, 40, water=True))
    assert lake.travel(shark, at(9, 5)).cost == 35
    assert lake.travel(shark, at(10, 5)).stopped == "terrain"
    assert board_of().travel(shark, at(10, 5)).cost == 40


@pytest.mark.parametrize(("walk", "cost"), [(0, 30), (5, 30), (10, 0)])
def test_w13_with_no_water_marked_a_creature_that_barely_walks_swims(walk, cost):
    board, mover = board_of(region(0, 0, 1, 1, danger=True)), Mover(at(2, 5), walk, swim=30)
    route = board.travel(mover, at(8, 5))
    assert (board.has_water, route.cost, route.swimming) == (False, cost, cost > 0)
    board.apply(SceneChange("scene", regions=(region(20, 20, 30, 30, water=True),)))
    assert board.has_water and board.travel(mover, at(8, 5)).stopped


@pytest.mark.parametrize("kind", [0, 1, *HEX_TYPES])
@pytest.mark.parametrize("size", [1, 2])
def test_w7_a_wall_is_the_cause_however_closely_the_target_stands_behind_it(kind, size):
    board = board_of(wall(8.02, 0, 8.02, 16), type=kind, spaces=16)
    for x in range(760, 900, 35):
        target = Place(x, 530)
        for obstacles in ((), (Obstacle(target, True, True),)):
            mover = Mover(board.place_at(3, 4, size), 30, obstacles=obstacles)
            assert board.approach(mover, target, 5).stopped == board.chase(mover, target, 5).stopped == "wall"


def test_w13_counts_5_10_5_exactly_in_difficult_terrain():
    board = board_of(region(0, 0, 40, 40, difficult=True), diagonals=4)
    assert [board.travel(Mover(at(0, 0), 60), at(n, n)).cost for n in (1, 2, 3, 4)] == [10, 30, 40, 60]


def test_w13_stands_up_first_for_half_its_speed():
    board, mover = board_of(), Mover(at(2, 2), 30, prone=True)
    route = board.approach(mover, at(6, 2), 5)
    assert (route.cost, route.standing_up) == (30, 15)
    assert board.approach(mover, at(7, 2), 5).stopped == "speed"
    assert board.chase(mover, at(30, 2), 5).places[-1] == at(11, 2)


def test_w13_at_speed_0_it_stays_but_still_reaches_a_neighbour():
    board, mover = board_of(), Mover(at(2, 2), 0)
    for route in (board.approach(mover, at(4, 2), 5), board.chase(mover, at(4, 2), 5), board.flee(mover, 1)):
        assert (route.places, route.waypoints, route.stopped) == ((at(2, 2),), (), "speed")
    assert board.approach(mover, at(3, 2), 5).stopped is None


def test_w13_a_flier_flies_only_when_that_gets_it_nearer():
    board, eagle = board_of(), Mover(at(2, 2), 10, fly=80)
    assert not board.approach(eagle, at(4, 2), 5).flying
    assert board.approach(eagle, at(12, 2), 5).flying
    assert board.chase(eagle, at(39, 2), 5).places[-1] == at(34, 2)


@pytest.mark.parametrize("kind", [0, 1, 2])
def test_w13_a_flier_rises_to_its_target_and_swoops_on_it(kind):
    board = board_of(type=kind)
    low, high = board.place_at(2, 2), board.place_at(5, 2, 1, 30)
    for start, target in ((low, high), (high, low)):
        route = board.approach(Mover(start, 10, fly=30), target, 5)
        assert route.flying and route.cost <= 30 and board.can_touch(route.places[-1], target, 5)
    assert board.approach(Mover(low, 30), high, 5).stopped == "height"
    assert board.approach(Mover(low, 0, fly=20), high, 5).stopped == "speed"


@pytest.mark.parametrize("kind", [0, 1])
def test_w7_a_flier_climbs_as_far_as_a_dash_goes_and_a_walker_waits_beneath(kind):
    board, target = board_of(type=kind), at(2, 2, 1, 200)
    climb = board.chase(Mover(at(2, 2), 10, fly=30), target, 5)
    assert (climb.places[-1].elevation, climb.stopped) == (pytest.approx(60, abs=0.1), "speed")
    walk = board.chase(Mover(at(8, 2), 30), target, 5)
    assert walk.stopped == "height" and abs(walk.places[-1].x - 200) < 20


def test_w7_with_no_route_it_goes_to_the_closest_space_that_it_can_get_to():
    route = board_of(*fence(10, 3, 15, 8)).chase(Mover(at(2, 9), 30), at(11, 5), 5)
    assert (route.places[-1], route.stopped) == (at(9, 5), "wall")


def test_w7_follows_the_shortest_route_even_when_that_leads_away():
    route = board_of(wall(6, 0, 6, 30)).chase(Mover(at(5, 5), 30), at(7, 5), 5)
    assert (route.places[-1], route.stopped) == (at(5, 17), "speed")


def test_w8_the_eight_directions_go_clockwise_from_north():
    board = board_of()
    ends = [path_of(board, board.flee(Mover(at(20, 20), 5), direction))[-1] for direction in range(1, 9)]
    assert ends == [(20, 18), (22, 18), (22, 20), (22, 22), (20, 22), (18, 22), (18, 20), (18, 18)]


@pytest.mark.parametrize(
    ("thing", "column", "stopped"),
    [
        (wall(9, 0, 9, 40), 8, "wall"),
        (region(9, 0, 10, 40, danger=True), 8, "danger"),
        (region(9, 0, 10, 40, walk_cost=None), 8, "terrain"),
        (region(9, 4, 10, 7, danger=True), 17, None),
        (region(0, 0, 8, 40, danger=True), 17, None),
    ],
)
def test_w8_goes_round_danger_or_stops_short_and_says_why(thing, column, stopped):
    board = board_of(thing)
    route = board.flee(Mover(at(5, 5), 30), 3)
    assert (path_of(board, route)[-1], route.stopped) == ((column, 5), stopped)


@pytest.mark.parametrize("kind", [0, 1])
def test_w8_c9_nothing_leaves_the_map(kind):
    board = board_of(type=kind)
    route = board.flee(Mover(at(2, 5), 30), 7)
    assert (route.places[-1].y, route.stopped) == (500, "edge")
    assert 0 <= board.grid.centre(route.places[-1])[0] <= 50
    assert board.travel(Mover(at(2, 5), 30), at(-1, 5)).stopped == "edge"


@pytest.mark.parametrize("kind", [0, 1, 2])
def test_w8_it_bolts_into_the_padding_only_if_it_starts_there(kind):
    board = Board(replace(board_of(type=kind).scene, picture=(1000, 1000, 2000, 2000)))
    west = 7 if kind < 2 else 5
    route = board.flee(Mover(board.place_at(13, 20), 30), west)
    assert (1000 <= board.grid.centre(route.places[-1])[0] <= 1100, route.stopped) == (True, "edge")
    assert board.flee(Mover(board.place_at(8, 20), 15), west).stopped is None


def test_c9_the_destination_is_snapped_and_must_be_within_one_move():
    board, mover = board_of(), Mover(at(2, 2, 2), 30)
    assert board.travel(mover, Place(780, 230)).places[-1] == at(8, 2, 2)
    assert board.travel(mover, at(9, 2)).stopped == "speed"
    assert board.travel(mover, at(3, 2, 2, 10)).stopped == "height"
    assert board.travel(replace(mover, fly=30), at(3, 2, 2, 10)).places[-1] == at(3, 2, 2, 10)


@pytest.mark.parametrize("kind", [0, 1, 2])
@pytest.mark.parametrize("size", [1, 2])
def test_w13_no_route_goes_round_a_walls_end_through_the_padding(kind, size):
    board = Board(replace(board_of(wall(15, 10, 15, 30), type=kind).scene, picture=(1000, 1000, 2000, 2000)))
    mover, target = Mover(board.snap(Place(1200, 1100, size, size)), 60), board.snap(Place(1700, 1100))
    assert board.approach(mover, target, 5).stopped == board.chase(mover, target, 5).stopped == "wall"
    assert board.travel(mover, target).stopped == "wall"
    assert not any(map(board.is_in_padding, board.chase(mover, target, 5).places))

    outside = board.snap(Place(1700, 700))
    assert not board.approach(mover, outside, 5).stopped and not board.travel(mover, outside).stopped
    assert not board.approach(
        replace(mover, place=board.snap(Place(1200, 700, size, size))), target, 5
    ).stopped

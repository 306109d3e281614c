"""T4 and T5: distance, units, and what walls let through."""

import math
from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.board.scenery import HEX_TYPES, board_of, fence, seeded, wall
from wildbond.board import Board, BoardError, Mover
from wildbond_protocol.scene import Grid, Place, Scene, SceneChange


@pytest.mark.parametrize(
    ("diagonals", "feet"), list(enumerate([25, 25 + 15 * (math.sqrt(2) - 1), 32.5, 40, 30, 35, 40]))
)
def test_t4_each_diagonal_rule_measures_its_own_way_and_a_diagonal_neighbour_is_adjacent(diagonals, feet):
    board = board_of(diagonals=diagonals)
    at = board.place_at
    assert board.distance(at(0, 0), at(5, 3)) == pytest.approx(feet)
    assert board.distance(at(0, 0), at(1, 1, elevation=5)) == 5


@pytest.mark.parametrize(
    ("size", "elevation", "feet"),
    [(1, 5, 5), (1, 10, 10), (1, 30, 30), (2, 10, 5), (4, 25, 10), (4, -10, 10)],
)
def test_t4_elevation_counts_from_the_top_of_the_lower_token(size, elevation, feet):
    board = board_of()
    assert board.distance(board.place_at(2, 2, size), board.place_at(1, 2, 1, elevation)) == feet


@pytest.mark.parametrize(("gap", "feet"), [(-30, 5), (0, 5), (99, 5), (100, 10), (199, 10), (200, 15)])
def test_t4_gridless_distance_is_the_gap_rounded_down_plus_5_ft(gap, feet):
    board = board_of(type=0)
    assert board.distance(Place(0, 0, 2, 2), Place(200 + gap, 50)) == feet
    assert board.overlaps(Place(0, 0, 2, 2), Place(200 + gap, 50)) == (gap < 0)


def test_t4_tiny_and_off_grid_tokens_count_from_the_space_that_holds_their_centre():
    board = board_of()
    assert board.distance(Place(350, 350, 0.5, 0.5), Place(400, 300, 0.5, 0.5)) == 5
    assert board.distance(Place(340, 300), Place(560, 300)) == 15


@pytest.mark.parametrize(("feet", "two_away"), [(2, 4), (3, 6), (10, 20)])
def test_t4_neighbouring_spaces_of_any_size_are_within_5_ft(feet, two_away):
    board = board_of(distance=feet)
    assert board.within(board.place_at(0, 0), board.place_at(1, 1), 5)
    assert board.distance(board.place_at(0, 0), board.place_at(2, 0)) == two_away


@pytest.mark.parametrize("units", ["m", "M", " mt ", "Mètres", "m."])
def test_t4_30_ft_is_six_spaces_of_a_metre_and_a_half(units):
    board = board_of(distance=1.5, units=units)
    at = board.place_at
    assert board.distance(at(0, 0), at(1, 0, elevation=1.5)) == 5
    assert board.approach(Mover(at(0, 0), 30), at(7, 0), 5).cost == 30
    assert board.approach(Mover(at(0, 0), 30), at(8, 0), 5).stopped == "speed"


def test_t4_an_unknown_unit_is_named_until_the_gm_says_how_long_it_is():
    scene = Scene("scene", 1000, 1000, grid=Grid(distance=1, units="Schritt"))
    with pytest.raises(BoardError) as raised:
        Board(scene)
    assert (raised.value.code, raised.value.args_for_text) == ("units", {"units": "Schritt"})
    assert Board(replace(scene, feet_per_unit=3)).distance(Place(0, 0), Place(400, 0)) == 12


@pytest.mark.parametrize("kind", HEX_TYPES)
@pytest.mark.parametrize("space", [(6, 6), (7, 7), (6, 7), (7, 6)])
def test_t4_a_hex_has_six_neighbours_each_one_step_away_in_odd_and_even_rows(kind, space):
    board = board_of(type=kind)
    here = board.place_at(*space)
    others = [board.place_at(column, row) for column in range(4, 10) for row in range(4, 10)]
    neighbours = [other for other in others if board.distance(here, other) == 5]
    assert len(neighbours) == 6 and board.space_of(here) == space
    for neighbour in neighbours:
        route = board.travel(Mover(here, 5), neighbour)
        assert (route.cost, route.waypoints) == (5, (neighbour,))


def test_t4_on_hexes_foundrys_own_origin_and_footprint_are_believed():
    board = board_of(type=2, origin=(30, 40))
    assert board.grid.centre(board.place_at(0, 0)) == pytest.approx((30, 40), abs=0.5)
    long = replace(board.place_at(5, 5, 2), spaces=((4, 5), (5, 5), (6, 5)))
    assert board.distance(long, board.place_at(3, 5)) == 5
    assert board.flee(Mover(long, 5), 2).places[-1].spaces == ((6, 5), (7, 5), (8, 5))


def test_t4_a_creature_on_another_level_is_never_near_and_its_walls_are_not_in_the_way():
    board = board_of(wall(3, 0, 3, 40, levels=("cellar",)))
    a, b = (replace(board.place_at(column, 2), level="attic") for column in (2, 3))
    below = replace(a, level="cellar")
    assert board.distance(a, below) == math.inf
    assert not (board.sees(a, below) or board.hears(a, below) or board.overlaps(a, below))
    assert board.approach(Mover(a, 30), below, 5).stopped == "height"
    assert board.sees(a, b) and board.travel(Mover(a, 30), b).waypoints == (b,)
    assert board.travel(Mover(below, 30), replace(b, level="cellar")).stopped == "wall"


WEST, EAST = Place(200, 500), Place(800, 500)


@pytest.mark.parametrize(
    ("fields", "sees", "hears", "touches"),
    [
        ({}, False, False, False),
        ({"sight": 0}, True, False, False),
        ({"sound": 0}, False, True, False),
        ({"move": 0}, False, False, True),
        ({"sight": 10, "sound": 10}, True, True, False),
        ({"door": 1, "ds": 0}, False, False, False),
        ({"door": 1, "ds": 1}, True, True, True),
        ({"door": 1, "ds": 2}, False, False, False),
        ({"door": 2, "ds": 0}, False, False, False),
        ({"door": 2, "ds": 1}, True, True, True),
        ({"ds": 1}, False, False, False),
        ({"dir": 1}, True, True, True),
        ({"dir": 2}, False, False, False),
    ],
)
def test_t5_each_kind_of_wall_stops_what_it_should(fields, sees, hears, touches):
    board = board_of(wall(4, 0, 4, 40, **fields))
    assert (board.sees(WEST, EAST), board.hears(WEST, EAST)) == (sees, hears)
    assert board.can_touch(WEST, EAST, 30) == touches


def test_t5_the_second_terrain_wall_blocks_but_a_joint_is_only_one():
    assert not board_of(*fence(4, 1, 6, 9, sight=10)).sees(WEST, EAST)
    assert board_of(wall(4, 0, 5, 5.5, sight=10), wall(5, 5.5, 4, 40, sight=10)).sees(WEST, EAST)


@pytest.mark.parametrize(("kind", "from_near"), [(30, True), (40, False)])
def test_t5_a_threshold_wall_depends_on_how_far_off_the_eye_or_the_noise_is(kind, from_near):
    board = board_of(wall(4, 0, 4, 40, sight=kind, sound=kind, sight_threshold=10, sound_threshold=10))
    assert (board.sees(WEST, EAST), board.sees(EAST, WEST)) == (from_near, not from_near)
    assert board.hears(EAST, WEST) == from_near


def test_t5_part_of_a_creature_is_enough_to_see_but_not_a_part_that_pokes_through_a_wall():
    assert board_of(wall(7.5, 0, 7.5, 5.6)).sees(WEST, EAST)
    assert not board_of(wall(8.4, 0, 8.4, 40)).sees(WEST, EAST)
    assert not board_of(wall(8.4, 0, 8.4, 40)).sees(EAST, WEST)


@pytest.mark.parametrize("gap", [0, 0.01])
def test_t5_nothing_is_seen_through_a_joint(gap):
    board = board_of(wall(5, 0, 5, 5.5 - gap / 2), wall(5, 5.5 + gap / 2, 5, 40))
    assert not board.sees(WEST, EAST)


def test_t5_a_door_that_opens_lets_sight_through_and_the_scene_shows_it():
    door = wall(4, 0, 4, 40, door=1)
    board = board_of(door)
    board.apply(SceneChange("scene", (replace(door, ds=1),)))
    assert board.sees(WEST, EAST) and board.scene.walls[0].ds == 1
    board.apply(SceneChange("scene", (door,)))
    assert not board.sees(WEST, EAST)


@pytest.mark.parametrize("kind", [0, 1, *HEX_TYPES])
def test_t4_w13_a_whole_number_of_spaces_is_exact_at_every_scale_and_grid_size(kind):
    """Speeds and reaches come converted from metres too, so they can be a hair out either way."""
    chance = seeded("scales", kind)
    for _ in range(60):
        units, feet_per_unit = chance.choice(
            (("m", Fraction(10, 3)),) * 4 + (("km", Fraction(10_000, 3)), ("yd", 3))
        )
        length = chance.choice(("0.3", "0.5", "0.75", "1", "1.5", "1.52", "2", "2.5", "3", "4", "7", "10"))
        size, count = chance.choice((20, 50, 64, 70, 73, 100, 140, 256)), chance.randint(2, 9)
        board = board_of(type=kind, size=size, distance=float(length), units=units, spaces=16)
        exact = float(Fraction(length) * feet_per_unit * count)
        feet = exact * chance.choice((1, 1 - 1e-15, 1 + 1e-15))
        start, end, beyond = (
            board.place_at(*(2, 2 + n)[:: 1 if kind > 3 else -1]) for n in (0, count, count + 1)
        )
        route = board.travel(Mover(start, feet), end)
        assert (route.stopped, route.cost) == (None, round(exact, 2))
        assert board.travel(Mover(start, feet), beyond).stopped == "speed"
        if kind:
            assert board.distance(start, end) == pytest.approx(exact, abs=1e-9, rel=1e-15)
            assert board.within(start, end, feet) and not board.within(start, beyond, feet)
            assert (
                board.chase(Mover(start, feet / 2), beyond, 5 if exact > 5 * count else exact / count).cost
                == route.cost
            )
            above = replace(start, elevation=float(length) * count)
            assert board.within(start, above, feet) and not board.within(start, above, exact * 0.999)


@pytest.mark.parametrize("kind", [1, *HEX_TYPES])
def test_t4_bodies_are_as_many_spaces_apart_whatever_the_pixels_in_a_space(kind):
    chance, usual = seeded("pixels", kind), board_of(type=kind, distance=2, units="m")
    for size in (20, 25, 33, 50, 70, 73, 99.5, 137, 256):
        board = board_of(type=kind, size=size, distance=2, units="m")
        for _ in range(40):
            a, b = (
                (chance.randrange(25), chance.randrange(25), chance.choice((0.5, 1, 2, 3, 4))) for _ in "ab"
            )
            expected = usual.distance(usual.place_at(*a), usual.place_at(*b))
            assert board.distance(board.place_at(*a), board.place_at(*b)) == expected

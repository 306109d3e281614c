"""Where summons appear and riders sit."""

import itertools

import pytest
from msgspec.structs import replace

from tests.board.reference import is_on, solid_walls, stops
from tests.board.scenery import HEX_TYPES, board_of, fence, random_scene, seeded, wall
from wildbond.board import Board
from wildbond_protocol.scene import Grid, Place

EVERY_GRID = pytest.mark.parametrize("kind", [0, 1, *HEX_TYPES])


@EVERY_GRID
@pytest.mark.parametrize("size", [0.5, 1, 2, 3])
def test_s7_a_token_appears_next_to_its_caster_at_their_elevation_and_level(kind, size):
    board = board_of(type=kind)
    caster = replace(board.place_at(9, 9, 1, 20), level="attic")
    place = board.beside(caster, size, size, [])
    assert board.distance(caster, place) == 5 and not board.overlaps(caster, place)
    assert (place.elevation, place.level, board.snap(place)) == (20, "attic", place)


def test_s7_of_the_adjacent_spaces_it_takes_the_one_closest_to_where_it_was():
    board = board_of()
    assert board.beside(Place(900, 900), 1, 1, [], near=Place(100, 1700)) == Place(800, 1000)


@EVERY_GRID
def test_s7_a_room_fills_from_the_caster_outwards_and_nobody_appears_through_its_wall(kind):
    board = board_of(*fence(7.1, 7.1, 11.1, 11.1), type=kind)
    taken = [board.snap(Place(800, 800))]
    while place := board.beside(taken[0], 1, 1, taken):
        assert not any(board.overlaps(place, other) for other in taken)
        assert all(710 < c < 1110 for c in board.grid.centre(place))
        taken.append(place)
    distances = [board.distance(taken[0], place) for place in taken]
    assert len(taken) > 8 and distances[1:] == sorted(distances[1:])


def test_s7_a_large_token_appears_neither_across_a_wall_nor_off_the_map():
    assert board_of(*fence(0, 0, 1, 9)).beside(Place(0, 0), 2, 2, []) is None


@EVERY_GRID
@pytest.mark.parametrize("size", [1, 2, 3])
def test_c9_a_rider_sits_on_the_grid_inside_its_mount(kind, size):
    board = board_of(type=kind)
    mount = board.place_at(6, 7, size, 15)
    seat = board.seat(mount, Place(0, 0))
    assert board.overlaps(seat, mount) and board.snap(seat) == seat and seat.elevation == 15


def assert_legal_place(board, anchor, place, occupied):
    """Judged by plain geometry, on the points that the token covers."""
    points, centre = board.grid.points_covered(place), board.grid.centre(place)
    left, top, width, height = board.scene.picture
    assert all(left < x < left + width and top < y < top + height for x, y in points)
    assert not any(board.overlaps(place, other) for other in occupied)
    assert (place.elevation, place.level) == (anchor.elevation, anchor.level)
    home = board.grid.centre(anchor)
    for a, b, _ in solid_walls(board.scene, seal=0):
        lines = [*itertools.combinations((centre, *points), 2), *[(home, centre)] * (not is_on(a, b, home))]
        assert not any(start != end and stops((a, b, 0), start, end) for start, end in lines)


@EVERY_GRID
@pytest.mark.parametrize("size", [0.5, 1, 2, 3, 4])
def test_s7_c9_any_place_that_is_offered_is_on_the_map_free_and_on_the_anchors_side(kind, size):
    offered = 0
    for seed in range(12):
        chance = seeded("placing", kind, size, seed)
        scene = random_scene(chance, Grid(type=kind), spaces=14, most_regions=0)
        board = Board(replace(scene, picture=(200, 200, 1000, 1000)))
        anchor, *others = (
            board.place_at(chance.randint(1, 11), chance.randint(1, 11), chance.choice((1, 1, 2)), 10)
            for _ in range(9)
        )
        anchor = replace(anchor, x=anchor.x + chance.choice((0, 0, 37)))
        for place, occupied in (
            (board.beside(anchor, size, size, others, chance.choice(others)), [anchor, *others]),
            (board.under(Place(0, 0, size, size), anchor, others), others),
        ):
            if place:
                offered += 1
                assert_legal_place(board, anchor, place, occupied)
                assert board.fits(place, occupied) and not board.is_walled_off(anchor, place)
    assert offered


def test_c9_a_rider_gets_off_in_the_top_row_onto_the_map_and_not_its_padding():
    board = Board(replace(board_of().scene, picture=(1000, 1000, 2000, 2000)))
    mount = board.place_at(15, 10, 2)
    assert board.beside(mount, 1, 1, [], near=board.place_at(15, 10)) == board.place_at(14, 10)
    assert board.fits(mount) and not board.fits(board.place_at(15, 9, 2))


@pytest.mark.parametrize("kind", [0, 1])
@pytest.mark.parametrize("direction", [0, 1, 2])
def test_s7_a_large_token_does_not_fit_astride_a_wall_that_faces_either_way(kind, direction):
    board = board_of(wall(8, 0, 8, 40, dir=direction), type=kind)
    assert [board.fits(board.place_at(column, 5, 2)) for column in (6, 7, 8)] == [True, False, True]


def test_c9_a_rider_is_not_snapped_through_the_wall_beside_an_off_grid_mount():
    board, mount = board_of(wall(6.3, 0, 6.3, 40)), Place(570, 500)
    assert board.seat(mount, Place(0, 0)) == mount


def test_s7_a_line_is_cut_by_the_walls_that_stop_movement():
    here, there = Place(200, 500), Place(3000, 500)
    for fields, is_cut in (({}, True), ({"move": 0}, False), ({"sight": 0}, True), ({"dir": 1}, False)):
        assert board_of(wall(8, 0, 8, 40, **fields)).is_walled_off(here, there) == is_cut
    assert board_of().is_walled_off(replace(here, level="attic"), replace(there, level="cellar"))

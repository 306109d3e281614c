"""Where summons appear and riders sit."""

import pytest
from msgspec.structs import replace

from tests.board.scenery import HEX_TYPES, board_of, fence
from wildbond_protocol.scene import Place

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

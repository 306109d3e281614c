"""C7: cones, lines, spheres, cubes and emanations."""

import itertools

import pytest
from msgspec.structs import replace

from tests.board.scenery import (
    GRIDLESS,
    GRIDS,
    HEX_TYPES,
    board_of,
    fence,
    grid_name,
    random_scene,
    seeded,
    wall,
)
from wildbond.board import Board
from wildbond.board.geometry.areas import Zone
from wildbond_protocol.designs import Area
from wildbond_protocol.scene import Grid, Scene

SHAPES = ["cone", "line", "sphere", "cube", "emanation"]
METRIC = [
    Grid(distance=1.5, units="m"),
    Grid(type=2, distance=2, units="m"),
    Grid(type=0, distance=1.5, units="m"),
]
EVERY_GRID = pytest.mark.parametrize("grid", [*GRIDS, GRIDLESS, *METRIC], ids=grid_name)


def covered(board, area, aim, reach=0, size=1):
    """The spaces that it catches, counted from its maker's at (10, 10)."""
    zone = Zone(board, area, board.place_at(10, 10, size), board.place_at(10 + aim[0], 10 + aim[1]), reach)
    around = itertools.product(range(-9, 15), repeat=2)
    return {(x, y) for x, y in around if zone.catches(board.place_at(10 + x, 10 + y))}


def block(left, top, right, bottom):
    return set(itertools.product(range(left, right + 1), range(top, bottom + 1)))


@pytest.mark.parametrize("grid", [{}, {"distance": 1.5, "units": "m"}, {"size": 70}])
@pytest.mark.parametrize(
    ("area", "aim", "reach", "spaces"),
    [
        (Area("cone", 15), (1, 0), 0, {(1, 0)} | block(2, -1, 3, 1)),
        (Area("cone", 15), (0, -7), 0, {(0, -1)} | block(-1, -3, 1, -2)),
        (Area("cone", 15), (1, 1), 0, block(1, 1, 3, 3)),
        (Area("line", 30), (2, 0), 0, block(1, 0, 6, 0)),
        (Area("line", 15, width=10), (2, 0), 0, block(1, 0, 3, 1)),
        (Area("line", 15), (-1, -1), 0, {(-1, -1), (-2, -2), (-3, -3)}),
        (Area("cube", 15), (1, 0), 0, block(1, -1, 3, 1)),
        (Area("cube", 15), (2, 2), 5, block(1, 1, 3, 3)),
        (Area("cube", 10), (6, 0), 60, block(6, 0, 7, 1)),
        (Area("sphere", 10), (6, 0), 60, block(5, -1, 7, 1) | {(4, 0), (8, 0), (6, -2), (6, 2)}),
        (Area("emanation", 10), (0, 0), 0, block(-2, -2, 2, 2)),
    ],
)
def test_c7_the_spaces_of_each_shape_on_squares(grid, area, aim, reach, spaces):
    assert covered(board_of(**grid), area, aim, reach) == spaces


@pytest.mark.parametrize("kind", HEX_TYPES)
def test_c7_on_hexes_a_sphere_and_an_emanation_of_5_ft_are_a_hex_and_its_ring(kind):
    board = board_of(type=kind)
    assert len(covered(board, Area("sphere", 5), (5, 0), 60)) == 7
    assert len(covered(board, Area("emanation", 5), (0, 0))) == 7


def test_c7_a_large_creature_breathes_from_its_space_nearest_the_aim_and_spares_its_rider():
    assert covered(board_of(), Area("line", 10), (4, 1), size=2) == {(2, 1), (3, 1)}


def test_c7_a_large_creature_is_caught_by_any_of_its_spaces():
    board = board_of()
    zone = Zone(board, Area("line", 30), board.place_at(10, 10), board.place_at(11, 10))
    assert [zone.catches(board.place_at(13, row, 3)) for row in (7, 8, 10, 11)] == [False, True, True, False]


def test_c7_a_cone_passes_under_a_flier_unless_it_is_aimed_up():
    board = board_of()
    me, walker, flier = board.place_at(10, 10), board.place_at(12, 10), board.place_at(12, 10, 1, 15)
    for aim in (walker, flier):
        zone = Zone(board, Area("cone", 15), me, aim)
        assert [it for it in (walker, flier) if zone.catches(it)] == [aim]


def test_c7_nothing_is_caught_on_another_level():
    board = board_of()
    me, other = replace(board.place_at(10, 10), level="cellar"), board.place_at(11, 10)
    for shape in SHAPES:
        zone = Zone(board, Area(shape, 15), me, other)
        assert zone.catches(replace(other, level="cellar")) and not zone.catches(
            replace(other, level="attic")
        )


@pytest.mark.parametrize(
    ("fields", "stops"),
    [({}, True), ({"sight": 0}, True), ({"move": 0}, False), ({"door": 1, "ds": 1}, False)],
)
def test_c7_an_area_stops_where_movement_does(fields, stops):
    board = board_of(wall(12, 0, 12, 30, **fields))
    assert covered(board, Area("line", 20), (1, 0)) == block(1, 0, 1 if stops else 4, 0)


def test_c7_a_sphere_spreads_from_its_own_centre():
    board = board_of(wall(15, 10, 15, 11))
    assert (4, 0) not in covered(board, Area("sphere", 10), (5, 0), 60)
    assert (4, 0) in covered(board, Area("sphere", 10), (5, 2), 60) | covered(
        board, Area("sphere", 10), (3, 0), 60
    )


def anywhere(chance, board, spaces=12):
    size, height = chance.choice((0.5, 1, 1, 2, 3, 4)), chance.choice((0, 0, 0, 1, 2))
    place = board.place_at(
        *(chance.randrange(1, spaces - 4) for _ in "xy"), size, height * board.grid.units_per_space
    )
    return place if board.grid.is_drawn else replace(place, x=place.x + chance.randrange(99))


@EVERY_GRID
def test_c7_in_the_open_a_target_within_a_cone_or_lines_length_is_caught_and_none_beyond(grid):
    board, chance = Board(Scene("scene", 1200, 1200, grid=grid)), seeded("aimed", grid)
    for _ in range(60):
        me, target, other = (anywhere(chance, board) for _ in range(3))
        area = Area(chance.choice(("cone", "line")), chance.choice((5, 15, 30)))
        zone = Zone(board, area, me, target)
        assert zone.catches(target) == (
            board.within(me, target, area.feet) and not board.overlaps(me, target)
        )
        assert board.within(me, other, area.feet) or not zone.catches(other)
        assert not zone.catches(me)


@EVERY_GRID
def test_c7_walls_only_ever_spare_and_a_longer_area_only_ever_catches_more(grid):
    chance = seeded("walls", grid)
    scene = random_scene(chance, grid)
    walled, bare, caught = Board(scene), Board(replace(scene, walls=())), 0
    for shape in SHAPES * 12:
        me, aim, other = (anywhere(chance, bare) for _ in range(3))
        if Zone(walled, Area(shape, 15), me, aim, 60).catches(other):
            caught += 1
            assert Zone(bare, Area(shape, 15), me, aim, 60).catches(other)
            assert Zone(walled, Area(shape, 30), me, aim, 60).catches(other)
    assert caught


@pytest.mark.parametrize("kind", [0, 1, *HEX_TYPES])
@pytest.mark.parametrize("shape", SHAPES)
def test_c7_nothing_leaves_a_closed_room_or_is_drawn_outside_it(kind, shape):
    board = board_of(*fence(7.1, 6.1, 13.9, 13.9), type=kind)
    zone = Zone(board, Area(shape, 40), board.place_at(10, 10), board.place_at(11, 10), 60)
    spaces = (board.place_at(x, y) for x, y in itertools.product(range(22), repeat=2))
    inside = [board.grid.centre(place) for place in spaces if zone.catches(place)]
    outlines = zone.outlines()
    drawn = [[sum(axis) / len(ring) for axis in zip(*ring, strict=True)] for ring in outlines]
    assert inside and all(
        710 < x < 1390 and 610 < y < 1390 for x, y in inside + (drawn if kind else outlines[0])
    )
    assert len(outlines) == (len(inside) if kind else 1)

"""Large and absurd scenes are played on, clipped or refused."""

import ast
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import wildbond.board
from tests.benchmarks import dungeons
from tests.board.scenery import board_of, region, wall
from wildbond.board import Board, BoardError, Mover, Obstacle
from wildbond_protocol.scene import Grid, Place, Region, Scene, SceneChange, Wall


def imports_of(folder):
    imported = set()
    for path in (Path(wildbond.board.__file__).parent / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    return imported


def test_geometry_knows_nothing_of_routes():
    ours = {name for name in imports_of("geometry") if name.startswith("wildbond.")}
    assert ours and all(name.startswith("wildbond.board.geometry") for name in ours)


def test_the_board_imports_no_socket_clock_file_or_random():
    imported = imports_of(".")
    ours = {name for name in imported if name.startswith(("wildbond.board", "wildbond_protocol", "msgspec"))}
    pure = {
        "abc",
        "array",
        "bisect",
        "collections",
        "functools",
        "heapq",
        "itertools",
        "math",
        "operator",
        "typing",
    }
    assert {name.split(".")[0] for name in imported - ours} <= pure


def test_600_by_600_spaces_with_20_000_walls_and_500_tokens_are_played_on():
    board = Board(dungeons.dungeon(600, 20_000))
    mover = Mover(
        dungeons.space(0, 0), 30, obstacles=tuple(Obstacle(p, True, True) for p in dungeons.crowd(600, 500))
    )
    route = board.chase(mover, dungeons.vault(600), 5)
    assert (route.cost, route.stopped) == (60, "wall")


def test_w7_a_maze_is_followed_to_its_end():
    route = Board(dungeons.maze(80)).chase(Mover(dungeons.space(0, 0), 20_000), dungeons.space(0, 79), 5)
    assert (route.cost, route.stopped) == ((80 * 80 - 2) * 5, None)


def test_a_wall_a_million_pixels_long_is_clipped_to_the_map_and_still_blocks():
    board = board_of(Wall("long", (-1e6, -999_400, 999_400, 1e6)), Wall("outside", (-1e6, -5, 1e6, -5)))
    assert board.chase(Mover(Place(0, 900), 30), Place(900, 0), 5).stopped == "wall"
    assert not board.sees(Place(-1e6, 2_000), Place(1e6, 2_000))


def refusal(make):
    with pytest.raises(BoardError) as raised:
        make()
    assert raised.value.code == "too-large"
    return raised.value.args_for_text["limit"]


def test_past_a_limit_the_refusal_names_it():
    wide = Scene("scene", 60_000, 60_000)
    long_walls = tuple(wall(0, n % 600, 600, n % 600) for n in range(2_000))
    zigzag = Region("zigzag", (tuple(c for n in range(9_000) for c in (n, n % 2 * 60_000)),))
    assert refusal(lambda: Board(Scene("scene", 1e6, 1e6, grid=Grid(size=10)))) == "1,000,000 spaces"
    assert refusal(lambda: Board(replace(wide, walls=long_walls))) == "750,000 spaces of wall"
    assert refusal(lambda: board_of(*(wall(1, 1, 2, 2) for _ in range(1_001)))) == "1,000 walls in one spot"
    assert refusal(lambda: Board(replace(wide, regions=(zigzag,)))) == "250,000 spaces of region outline"


def test_a_change_past_a_limit_leaves_the_board_as_it_was():
    board = board_of(wall(5, 0, 5, 40, id="old"))
    before = board.scene
    change = SceneChange(
        "scene", tuple(wall(1, 1, 2, 2) for _ in range(1_001)), (region(0, 0, 9, 9),), ("old",)
    )
    assert refusal(lambda: board.apply(change)) == "1,000 walls in one spot"
    board.apply(SceneChange("scene"))
    assert board.scene == before and not board.sees(Place(0, 0), Place(900, 0))


pixels = st.one_of(st.integers(-3, 30).map(lambda n: n * 50.0), st.floats(-100, 1_500), st.floats(-1e6, 1e6))
sizes = st.sampled_from([1, 1, 1, 0.01, 0.5, 1.5, 2, 3, 7])
elevations = st.sampled_from([0, 0, 0, 2.5, 10, -1e6, 1e6])
places = st.builds(Place, pixels, pixels, sizes, sizes, elevations, st.sampled_from([None, None, "attic"]))
feet = st.sampled_from([0, 0.1, 5, 30, 30, 100_000])
grids = st.builds(
    Grid,
    type=st.integers(0, 5),
    size=st.sampled_from([100, 100, 73, 99.5, 10_000]),
    distance=st.sampled_from([5, 5, 0.001, 1.5, 100_000]),
    diagonals=st.integers(0, 6),
    origin=st.none() | st.tuples(pixels, pixels),
)
walls = st.builds(
    Wall, st.uuids().map(str), st.tuples(*[pixels] * 4), dir=st.integers(0, 2), door=st.integers(0, 2)
)
costs = st.sampled_from([1, 0, 100, None])
rings = st.lists(st.lists(pixels, max_size=9).map(tuple), max_size=2).map(tuple)
flags = dict.fromkeys(("difficult", "danger", "water"), st.booleans())
regions = st.builds(Region, st.uuids().map(str), rings, walk_cost=costs, fly_cost=costs, **flags)
scenes = st.builds(
    Scene,
    st.just("scene"),
    *[st.sampled_from([1_200, 1_200, 1_037, 0.5, 60])] * 2,
    grid=grids,
    walls=st.lists(walls, max_size=6).map(tuple),
    regions=st.lists(regions, max_size=2).map(tuple),
)
obstacles = st.lists(st.builds(Obstacle, places, st.booleans(), st.booleans()), max_size=3).map(tuple)
movers = st.builds(Mover, places, feet, fly=feet, swim=feet, obstacles=obstacles, prone=st.booleans())


@settings(max_examples=200)
@given(scenes, movers, places, feet, st.integers(1, 6))
def test_any_numbers_that_the_protocol_allows_get_an_answer_within_budget(
    scene, mover, target, reach, direction
):
    board, speed = Board(scene), max(mover.walk, mover.fly, mover.swim)
    approach = board.approach(mover, target, reach)
    assert approach.stopped or board.can_touch(approach.places[-1], target, reach)
    moves = [
        approach,
        board.travel(mover, target),
        board.chase(mover, target, reach),
        board.flee(mover, direction),
    ]
    for route, budget in zip(moves, (speed, speed, 2 * speed, 2 * speed), strict=True):
        assert route.places[0] == mover.place and 0 <= route.cost <= budget + 0.01
    assert board.sees(mover.place, mover.place)
    beside = board.beside(target, mover.place.width, mover.place.height, [mover.place])
    assert beside is None or not board.overlaps(beside, mover.place)

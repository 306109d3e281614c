"""T5: what is lit, by hand and against the slow reference."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.board.light_reference import LightReference
from tests.board.scenery import GRIDLESS, GRIDS, SPACE, grid_name, region, seeded, wall
from wildbond.board import Board, BoardError
from wildbond.maps.export import SceneFileError, read_scene
from wildbond_protocol.scene import MAX_LIGHTS, Ambience, Glow, Light, Place, Scene, SceneChange

NIGHT = Ambience(token_vision=True, darkness=1)
DAY = Ambience(token_vision=True, darkness=0.2, global_light=(0, 0.5))


def lamp(column, row, radius=20, name="lamp", **glow):
    return Light(name, (column + 0.5) * SPACE, (row + 0.5) * SPACE, Glow(radius, **glow))


def gloom(column, row, radius=15, **glow):
    return lamp(column, row, radius, "gloom", negative=True, **glow)


def cave(*lights, ambience=NIGHT, **parts):
    return Board(Scene("cave", 4000, 4000, lights=lights, ambience=ambience, **parts))


def at(column, row, **fields):
    return Place(column * SPACE, row * SPACE, **fields)


def sees(board, target, eye=(0, 10), carried=(), darkvision=False, priority=0, **fields):
    return board.sees_by_light(at(*eye), at(*target, **fields), carried, darkvision, priority)


def test_t5_a_scene_is_lit_without_token_vision_or_while_its_global_light_is_on():
    assert sees(cave(gloom(5, 10), ambience=Ambience()), (10, 10))
    assert sees(cave(ambience=DAY), (10, 10))
    assert not sees(cave(ambience=replace(DAY, darkness=0.6)), (10, 10))
    assert not sees(cave(ambience=Ambience(token_vision=True)), (10, 10))


def test_t5_a_light_has_a_radius_an_angle_a_darkness_range_and_can_be_hidden():
    assert [sees(cave(lamp(10, 10)), (column, 10)) for column in (14, 15)] == [True, False]
    around = [(10, 13), (7, 10), (10, 7), (13, 10)]
    for turns, lit in enumerate(around):
        board = cave(lamp(10, 10, angle=60, rotation=90 * turns))
        assert [spot for spot in around if sees(board, spot)] == [lit]
    assert not sees(cave(lamp(10, 10, darkness=(0, 0.9))), (10, 10))
    assert not sees(cave(replace(lamp(10, 10), hidden=True)), (10, 10))
    assert not sees(cave(replace(lamp(10, 10), levels=("cellar",))), (10, 10), level="attic")


def test_t5_a_carried_light_is_measured_from_the_edge_and_lights_its_bearer():
    giant = ((at(9, 9, width=3, height=3), Glow(20)),)
    assert [sees(cave(), (column, 10), carried=giant) for column in (15, 16)] == [True, False]
    assert sees(cave(), (10, 10), carried=((at(10, 10), Glow(20, angle=0)),))


@pytest.mark.parametrize(
    ("fields", "lit"),
    [
        ({}, False),
        ({"light": 0}, True),
        ({"light": 10}, True),
        ({"door": 1, "ds": 1}, True),
        ({"light": 30, "light_threshold": 10}, True),
        ({"light": 30, "light_threshold": 5}, False),
        ({"light": 40, "light_threshold": 5}, True),
    ],
)
def test_t5_walls_stop_light_by_their_own_setting(fields, lit):
    walls = (wall(9, 0, 9, 40, **fields),)
    assert sees(cave(lamp(10, 10), walls=walls), (7, 10)) == lit
    assert sees(cave(lamp(10, 10, walls=False), walls=walls), (7, 10))


def test_t5_a_region_changes_the_darkness_for_the_global_light_alone():
    def shaded(*shade, lights=(), ambience=DAY, **fields):
        return cave(*lights, ambience=ambience, regions=(region(8, 8, 12, 12, shades=(shade,), **fields),))

    assert [sees(shaded("darken", 0.5), (column, 10)) for column in (11, 12)] == [False, True]
    assert sees(shaded("darken", 0.3), (10, 10))
    assert sees(shaded("override", 1, top=10), (10, 10), elevation=15)
    assert sees(shaded("brighten", 0.6, ambience=replace(DAY, darkness=1)), (10, 10))
    assert sees(shaded("override", 1), (10, 10), darkvision=True)
    assert not sees(shaded("override", 1, lights=[lamp(10, 10, darkness=(0.5, 1))]), (10, 10))


def test_t5_darkvision_does_not_see_into_out_of_or_across_a_darkness_source():
    board = cave(gloom(10, 10), ambience=DAY)
    for eye, target in (((0, 10), (10, 10)), ((10, 10), (0, 10)), ((0, 10), (20, 10))):
        assert not sees(board, target, eye, darkvision=True)
        assert sees(board, target, eye, darkvision=True, priority=100)
    assert sees(board, (10, 20))


def test_t5_darkness_wins_a_tie_with_a_light_and_gives_way_to_a_higher_priority():
    assert not sees(cave(gloom(10, 10), lamp(10, 10, 40)), (4, 10))
    assert sees(cave(gloom(10, 10), lamp(10, 10, 40, priority=1)), (10, 10))
    assert not sees(cave(gloom(10, 10, priority=2), lamp(10, 10, 40, priority=1)), (10, 10))


def test_t5_changes_of_lights_doors_and_daylight_are_followed_and_kept():
    door = wall(9, 0, 9, 40, door=1)
    board = cave(walls=(door,))
    changes = [
        ({"lights": (lamp(10, 10),)}, False),
        ({"walls": (replace(door, ds=1),)}, True),
        ({"lights": (lamp(30, 30),)}, False),
        ({"ambience": DAY}, True),
        ({"lights": (gloom(7, 10),)}, False),
        ({"removed": ("gloom",)}, True),
    ]
    for change, seen in changes:
        board.apply(SceneChange("cave", **change))
        assert sees(board, (7, 10)) == sees(Board(board.scene), (7, 10)) == seen, change


def test_a_light_past_the_limit_is_refused_and_nothing_changes():
    board = cave(*(lamp(1, 1, 0, name=str(n)) for n in range(MAX_LIGHTS)))
    with pytest.raises(BoardError, match="5,000 lights"):
        board.apply(SceneChange("cave", walls=(wall(1, 1, 2, 2),), lights=(lamp(1, 1),)))
    assert (len(board.scene.lights), board.scene.walls) == (MAX_LIGHTS, ())


def test_an_export_gives_its_lights_and_one_from_before_v12_counts_as_lit(tmp_path):
    config = {"dim": 10, "bright": 15, "angle": 90, "negative": True, "priority": 2, "darkness": {"min": 0.5}}
    shade = {"type": "adjustDarknessLevel", "system": {"mode": 2, "modifier": 0.4}}
    export = {
        "width": 1000,
        "height": 1000,
        "grid": {},
        "walls": [{"c": [0, 0, 9, 9], "light": 30, "threshold": {"light": 5}}],
        "lights": [{"_id": "a", "x": 5, "y": 6, "rotation": 30, "walls": False, "config": config}],
        "regions": [{"shapes": [{"type": "polygon", "points": [0, 0, 9, 0, 9, 9]}], "behaviors": [shade]}],
    }

    def read(**more):
        (tmp_path / "scene.json").write_text(json.dumps(export | more), encoding="utf-8")
        return read_scene(tmp_path / "scene.json")

    scene = read(
        environment={"darknessLevel": 0.2, "globalLight": {"enabled": True, "darkness": {"max": 0.5}}}
    )
    assert (scene.ambience, read().ambience) == (DAY, Ambience())
    assert scene.lights == (Light("a", 5, 6, Glow(15, 90, 30, True, 2, False, (0.5, 1))),)
    assert (scene.walls[0].light, scene.walls[0].light_threshold) == (30, 5)
    assert scene.regions[0].shades == (("darken", 0.4),)
    with pytest.raises(SceneFileError, match=r"lights\[0\].config.dim"):
        read(lights=[{"x": 0, "y": 0, "config": {"dim": "far"}}])


def random_glow(chance):
    return Glow(
        radius=chance.uniform(3, 25),
        angle=chance.choice((360, 360, chance.uniform(20, 300))),
        rotation=chance.uniform(0, 360),
        negative=chance.random() < 0.15,
        priority=chance.choice((0, 0, 0, 1, 2)),
        walls=chance.random() < 0.85,
        darkness=chance.choice([(0, 1)] * 4 + [(0.5, 1), (0, 0.5)]),
    )


def random_night(chance, grid, spaces=14):
    def anywhere():
        return chance.uniform(0, spaces), chance.uniform(0, spaces)

    def any_wall():
        (x, y), sight, light = (
            anywhere(),
            chance.choice((0, 10, 20, 20)),
            chance.choice((0, 10, 20, 20, 30, 40)),
        )
        fields = chance.choice([{}] * 4 + [{"dir": 1}, {"dir": 2}, {"door": 1, "ds": 1}])
        ends = (min(max(c + chance.uniform(-6, 6), 0.1), spaces - 0.1) for c in (x, y))
        return wall(x, y, *ends, sight=sight, light=light, light_threshold=10, **fields)

    def any_region():
        left, top = (chance.randrange(spaces - 5) + 0.13 * (grid.type > 1) for _ in "xy")
        shade = chance.choice(("override", "brighten", "darken")), chance.random()
        return region(left, top, left + 6, top + 6, shades=(shade,))

    lights = (
        Light(f"light-{n}", *(c * SPACE for c in anywhere()), random_glow(chance), chance.random() < 0.1)
        for n in range(6)
    )
    return Scene(
        "night",
        spaces * SPACE,
        spaces * SPACE,
        grid=grid,
        walls=tuple(any_wall() for _ in range(8)),
        regions=tuple(any_region() for _ in range(3)),
        lights=tuple(lights),
        ambience=Ambience(True, chance.random(), chance.choice((None, (0, 0.4)))),
    )


def compare(board, carried, pairs, chance):
    """Counts the verdicts. Either is allowed only where a line meets a sliver of a darkness source."""
    reference, verdicts = LightReference(board.scene, carried), Counter()
    for me, other in pairs:
        eyes = chance.choice([(False, 0)] * 4 + [(True, 0), (True, 2)])
        seen = board.sees_by_light(me, other, carried, *eyes)
        if seen == reference.sees(me, other, *eyes, lenient=False):
            verdicts["seen" if seen else "dark" if board.sees(me, other) else "walled"] += 1
        else:
            assert seen == reference.sees(me, other, *eyes, lenient=True), (me, other, eyes)
            verdicts["sliver"] += 1
    return verdicts


@pytest.mark.parametrize("grid", [*GRIDS, GRIDLESS], ids=grid_name)
def test_t5_sight_by_light_agrees_with_the_reference(grid):
    chance, verdicts = seeded("light", grid_name(grid)), Counter()
    for _ in range(8):
        board = Board(random_night(chance, grid))
        places = [
            board.place_at(*chance.choices(range(1, 11), k=2), chance.choice((1, 1, 2))) for _ in range(14)
        ]
        carried = tuple((place, random_glow(chance)) for place in places[:2])
        verdicts += compare(board, carried, [chance.sample(places, 2) for _ in range(20)], chance)
    assert min(verdicts["seen"], verdicts["dark"]) > 15
    assert verdicts["sliver"] <= 3


def pytest_generate_tests(metafunc):
    if "path" in metafunc.fixturenames:
        folder = metafunc.config.getoption("--scenes")
        paths = sorted(folder.glob("*.json")) if folder else []
        metafunc.parametrize("path", paths or [None], ids=lambda path: path.stem if path else "none")


def test_t5_sight_by_light_agrees_with_the_reference_on_a_real_scene_at_night(scenes_dir, path):
    scene, chance = read_scene(path), seeded(path.stem)
    if not scene.lights:
        pytest.skip("the scene has no lights")
    board = Board(replace(scene, ambience=NIGHT))

    def near(light, spaces):
        x, y = (c + chance.uniform(-spaces, spaces) * scene.grid.size for c in (light.x, light.y))
        return Place(
            min(max(x, 0), scene.width - board.grid.size), min(max(y, 0), scene.height - board.grid.size)
        )

    pairs = [(near(light, 3), near(light, 7)) for light in chance.choices(scene.lights, k=60)]
    verdicts = compare(board, (), pairs, chance)
    assert verdicts["sliver"] <= 1
    assert verdicts["seen"] + verdicts["dark"] > 0

"""Reading Foundry's scene exports."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wildbond.board import Board, BoardError, Mover
from wildbond.maps.export import SceneFileError, read_scene
from wildbond.maps.svg import draw

MUD = {"type": "dnd5e.difficultTerrain", "system": {"ignoredDispositions": [-1], "magical": False}}
POND = {"type": "rectangle", "x": 200, "y": 200, "width": 400, "height": 200, "rotation": 0, "hole": False}
EXPORT = {
    "name": "Forêt d'Æther",
    "width": 1_000,
    "height": 800,
    "padding": 0,
    "grid": {"type": 1, "size": 100, "distance": 1.5, "units": "m", "color": "#000000"},
    "walls": [
        {"_id": "a", "c": [0, 0, 100, 0], "door": 1, "ds": 2, "threshold": {"sight": 3, "light": None}},
        {"_id": "a", "c": [5, 5, 9.5, 9], "move": 0, "sight": 30, "levels": ["attic"], "light": 20},
    ],
    "regions": [{"_id": "r", "shapes": [POND], "behaviors": [MUD], "elevation": {"bottom": None, "top": 5}}],
    "tokens": [{"x": 0, "y": 0}],
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("exports") / "scene.json"

    def read(content=None, **changes):
        path.write_bytes(json.dumps(EXPORT | changes).encode() if content is None else content)
        return read_scene(path)

    return read


def test_walls_and_regions_keep_their_fields_and_a_repeated_id_loses_no_wall(read):
    scene = read()
    first, second = Board(scene).scene.walls
    assert (first.door, first.ds, first.sight_threshold) == (1, 2, 3)
    assert (second.c, second.move, second.sight, second.levels) == ((5, 5, 9.5, 9), 0, 30, ("attic",))
    assert [(r.difficult, r.ignored_by, r.top) for r in scene.regions] == [(True, (-1,), 5)]


@pytest.mark.parametrize(
    ("kind", "canvas"), [(0, (1600, 1200)), (1, (1600, 1200)), (2, (1700, 1320)), (4, (1520, 1300))]
)
def test_padding_is_rounded_up_to_whole_spaces(read, kind, canvas):
    scene = read(padding=0.25, grid={"type": kind, "size": 100})
    assert (scene.width, scene.height) == canvas


@pytest.mark.parametrize(
    "shift",
    [{"background": {"offsetX": 100, "offsetY": -30}}, {"shiftX": 100, "shiftY": -30}],
    ids=["v13", "v14"],
)
def test_w8_the_edge_of_the_map_moves_with_the_scenes_shift(read, shift):
    board = Board(read(padding=0.25, walls=[], regions=[], **shift))
    assert board.scene.picture == (200, 230, 1000, 800)
    route = board.flee(Mover(board.place_at(5, 5), 30), 7)
    assert (route.places[-1], route.stopped) == (board.place_at(2, 5), "edge")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_windows_saved_it(read, encoding):
    text = " \r\n" + json.dumps(EXPORT, indent="\t", ensure_ascii=False).replace("\n", "\r\n") + "\r\n\r\n"
    assert read(text.encode(encoding)) == read()


def muddy_spaces(scene):
    board = Board(scene)
    spaces = [(column, row) for row in range(8) for column in range(1, 10)]
    return {
        (c, r)
        for c, r in spaces
        if board.travel(Mover(board.place_at(c - 1, r), 10), board.place_at(c, r)).cost == 10
    }


def box(left, top, right, bottom):
    return {(column, row) for column in range(left, right) for row in range(top, bottom)}


@pytest.mark.parametrize(
    ("shapes", "spaces"),
    [
        ([POND], box(2, 2, 6, 4)),
        ([POND | {"rotation": 90}], box(3, 1, 5, 5)),
        ([POND | {"rotation": 90, "x": 400, "anchorX": 0, "anchorY": 0}], box(2, 2, 4, 6)),
        ([POND, POND | {"x": 400}], box(2, 2, 8, 4)),
        ([POND, POND | {"x": 400, "hole": True}], box(2, 2, 4, 4)),
        ([{"type": "circle", "x": 400, "y": 400, "radius": 100}], box(3, 3, 5, 5)),
        ([{"type": "ellipse", "x": 450, "y": 450, "radiusX": 220, "radiusY": 60}], box(2, 4, 7, 5)),
        ([{"type": "polygon", "points": [100, 100, 320, 100, 100, 320]}], {(1, 1), (2, 1), (1, 2)}),
        ([{"type": "line", "x": 200, "y": 250, "length": 300, "width": 50}], box(2, 2, 5, 3)),
        ([{"type": "cone", "x": 200, "y": 250, "radius": 200, "angle": 80}], {(2, 2), *box(3, 1, 4, 4)}),
        (
            [{"type": "ring", "x": 450, "y": 450, "radius": 120, "innerWidth": 40, "outerWidth": 40}],
            box(3, 3, 6, 6) - {(4, 4)},
        ),
    ],
)
def test_a_region_covers_the_spaces_of_its_shapes_less_its_holes(read, shapes, spaces):
    assert muddy_spaces(read(regions=[{"shapes": shapes, "behaviors": [MUD]}])) == spaces


def test_a_hidden_region_does_nothing_and_a_top_can_be_left_out(read):
    low = {"shapes": [POND], "behaviors": [MUD], "elevation": {"bottom": 0, "top": 10, "topInclusive": False}}
    flat = low | {"elevation": {"bottom": 10, "top": 10, "topInclusive": False}}
    assert [region.top for region in read(regions=[low | {"hidden": True}, low, flat]).regions] == [9.999, 10]


def test_behaviours_and_our_own_marks_are_read_and_other_regions_are_left_out(read):
    cost = {"type": "modifyMovementCost", "system": {"difficulties": {"walk": 3, "fly": None, "burrow": 1}}}
    regions = [
        {"shapes": [POND], "behaviors": [cost, MUD | {"disabled": True}]},
        {"shapes": [POND], "flags": {"wildbond": {"danger": True, "water": True}, "other": 1}},
        {"shapes": [{"type": "emanation"}], "behaviors": [{"type": "teleportToken"}]},
    ]
    scene = read(regions=regions, flags={"wildbond": {"feetPerUnit": 3}})
    costly, marked = scene.regions
    assert (costly.walk_cost, costly.fly_cost, costly.difficult) == (3, None, False)
    assert (marked.danger, marked.water, marked.climb, scene.feet_per_unit) == (True, True, False, 3)


@pytest.mark.parametrize(
    ("content", "changes", "cause"),
    [
        (b"", {}, "not JSON"),
        (b'{"name": "For\xeat"}', {}, "not UTF-8"),
        (b"[" * 100_000, {}, "nested too deeply"),
        (b"[]", {}, "the scene: Expected `object`"),
        (b'{"name": "an actor"}', {}, "missing required field `width`"),
        (None, {"grid": []}, "grid: Expected `object`"),
        (None, {"grid": 100}, "before Foundry v10; import it into Foundry and export it again"),
        (None, {"grid": 100, "walls": [{"c": [0, 0, 1, 1], "move": 1}]}, "before Foundry v10"),
        (None, {"grid": {"size": 0}}, "grid.size: Expected `float` >= 10"),
        (None, {"walls": [{"c": [0, 0, 1, float("nan")]}]}, "walls[0].c[3]: "),
        (None, {"walls": [{"c": [0, 0, 1, 1], "door": 7}]}, "walls[0].door: "),
        (
            None,
            {"regions": [{"shapes": [{"type": "grid"}], "behaviors": [MUD]}]},
            "regions[0].shapes[0].type: ",
        ),
    ],
    ids=range(12),
)
def test_a_bad_file_gets_one_message_with_the_file_the_key_and_the_cause(read, content, changes, cause):
    with pytest.raises(SceneFileError, match=r"scene\.json: ") as raised:
        read(content, **changes)
    assert cause in str(raised.value) and "\n" not in str(raised.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SceneFileError, match=r"gone\.json: cannot be read"):
        read_scene(tmp_path / "gone.json")


def keys_of(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from keys_of(child, (*path, key))


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5)
values = st.recursive(
    scalars | st.just("\ud800"),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


def plays_or_is_refused(read, content):
    try:
        scene = read(content)
        assert draw(Board(scene), [], []).encode().startswith(b"<svg")
    except (SceneFileError, BoardError) as error:
        assert str(error)


@settings(max_examples=300)
@given(st.sampled_from(list(keys_of(EXPORT))), values)
def test_any_value_at_any_key_plays_or_is_refused(read, keys, value):
    export = parent = json.loads(json.dumps(EXPORT))
    for key in keys[:-1]:
        parent = parent[key]
    parent[keys[-1]] = value
    plays_or_is_refused(read, json.dumps(export).encode())


@given(st.integers(0, 700), st.integers(0, 20), st.binary(max_size=6))
def test_damaged_bytes_play_or_are_refused(read, start, length, junk):
    content = json.dumps(EXPORT).encode()
    plays_or_is_refused(read, content[:start] + junk + content[start + length :])

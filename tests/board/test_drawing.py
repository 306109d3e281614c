"""The SVG map and the console sketch."""

from xml.etree import ElementTree

import pytest

from tests.board.scenery import HEX_TYPES, board_of, region, wall
from wildbond.board import Mover
from wildbond.maps.sketch import sketch
from wildbond.maps.svg import draw
from wildbond_protocol.scene import Place

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("kind", [0, 1, *HEX_TYPES])
def test_the_map_shows_each_kind_of_wall_and_region_with_a_legend_and_names_stay_text(kind):
    kinds = [
        {},
        {"door": 1},
        {"door": 1, "ds": 1},
        {"door": 2},
        {"dir": 1},
        {"sight": 0},
        {"sight": 10},
        {"move": 0},
    ]
    walls = [wall(n, 0, n, 1, **fields) for n, fields in enumerate(kinds)]
    board = board_of(*walls, region(1, 6, 3, 8, danger=True), type=kind)
    route = board.travel(Mover(board.place_at(2, 3), 30), board.place_at(6, 3))
    picture = ElementTree.fromstring(
        draw(board, [("<b>Fang</b> &\x1b", route.places[-1], 1)], [route.places, []])
    )
    labels = [text.text for text in picture.iter(f"{SVG}text")]
    drawn = [path.get("class") for path in picture.iter(f"{SVG}path") if path.get("class")]
    assert labels == ["<b>Fang</b> & ", *drawn, "danger"] and len(drawn) == len(kinds)
    (line,) = picture.iter(f"{SVG}polyline")
    end = [float(number) for number in line.get("points").split()[-2:]]
    assert end == pytest.approx(board.grid.centre(route.places[-1]), abs=0.1)


def test_the_sketch_shows_the_route_through_a_gap_in_ascii():
    board = board_of(wall(4, 0, 4, 3), wall(4, 4, 4, 40))
    route = board.approach(Mover(Place(200, 200), 30), Place(500, 200), 5)
    tokens = [
        ("Fang", route.places[-1], 1),
        ("Fox\x1b[2J", Place(500, 200), -1),
        ("Far", Place(3000, 3000), 1),
    ]
    assert sketch(board, tokens, [route.places]).splitlines() == [
        "            #",
        "  .   .   . # .   .   .",
        "            #",
        "  .   o   . # .   O   .",
        "        *   #",
        "  .   .   * * F   .   .",
        "            #",
        "  .   .   . # .   .   .",
        "            #",
        "",
        "F Fang   O Fox [2J   o start   * route   # wall",
    ]


def test_the_sketch_of_a_long_route_fits_a_console():
    board = board_of(wall(-9_000, 5, 9_000, 6), spaces=300)
    route = board.flee(Mover(Place(0, 900), 700), 4)
    lines = sketch(board, [], [route.places]).splitlines()
    assert len(lines) <= 32 and max(map(len, lines)) < 80

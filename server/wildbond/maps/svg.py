"""Draws a board as SVG: its grid, regions and walls, then routes and tokens."""

import math
from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from wildbond.board import Board
from wildbond.board.geometry.hexes import POINT_TO_POINT
from wildbond.board.geometry.lattice import Point
from wildbond.maps.kinds import region_kind, wall_kind
from wildbond_protocol.scene import Place, Region, Wall

_LONGEST_SIDE = 1_400
_LEGEND_ROW = 28
_MARGIN_SPACES = 3
_PAPER, _INK = "#fbf8f1", "#26221c"
_WALLS = {
    "wall": (_INK, ""),
    "terrain wall": ("#4c8c3a", ""),
    "window": ("#2aa5c9", ""),
    "one-way wall": ("#c2571a", ""),
    "ethereal wall": ("#9a8fc4", "1 2"),
    "door": ("#a86a12", ""),
    "secret door": ("#a0269b", ""),
    "open door": ("#a86a12", "1 2"),
}
_REGIONS = {"difficult terrain": "#b99a5b", "water": "#4d9be0", "climb": "#7d7d7d", "danger": "#e04b3a"}
_SIDES = {1: "#1f7a4d", -1: "#b3261e"}
_NEUTRAL = "#8a7a1f"
_ROUTES = ("#1457d9", "#d9147a", "#0a9396", "#7b2fd9")

Box = tuple[float, float, float, float]


def draw(board: Board, tokens: Sequence[tuple[str, Place, int]], routes: Sequence[Sequence[Place]]) -> str:
    """`tokens` are (name, place, disposition). The picture is cropped to what is on the map."""
    places = [place for _, place, _ in tokens] + [place for route in routes for place in route]
    left, top, width, height = box = _crop(board, places)
    scale = min(_LONGEST_SIDE / max(width, height), 60 / board.grid.size)
    pen = max(board.grid.size * 0.07, 1.5 / scale)
    legend = list(_legend(board))
    across, down = max(round(width * scale), 680), round(height * scale)
    total = down + _LEGEND_ROW * math.ceil(len(legend) / 4)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{total}"',
        ' font-family="sans-serif">',
        f"<title>{_text(board.scene.name)}</title>",
        f'<rect width="100%" height="100%" fill="{_PAPER}"/>',
        f'<svg width="{width * scale:.0f}" height="{down}" viewBox="{_numbers(left, top, width, height)}">',
        _grid(board, box, scale),
        *(_region(region, n) for n, region in enumerate(board.scene.regions)),
        *_walls(board.scene.walls, pen),
        *(_route(board, route, _ROUTES[n % len(_ROUTES)], pen) for n, route in enumerate(routes) if route),
        *(_token(board, *token, scale) for token in tokens),
        "</svg>",
        *(
            f'<g transform="translate({10 + n % 4 * 165} {down + n // 4 * _LEGEND_ROW + 14})">{entry}</g>'
            for n, entry in enumerate(legend)
        ),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _text(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return escape("".join(c if c.isprintable() else " " for c in text))


def _numbers(*values: float) -> str:
    return " ".join(f"{value:.1f}".removesuffix(".0") for value in values)


def _crop(board: Board, places: Sequence[Place]) -> Box:
    scene, margin = board.scene, board.grid.size * _MARGIN_SPACES
    coordinates = [c for wall in scene.walls for c in wall.c]
    coordinates += [c for r in scene.regions for ring in r.rings for c in ring[: len(ring) // 2 * 2]]
    for place in places:
        width, height = board.grid.extent(place)
        coordinates += [place.x, place.y, place.x + width, place.y + height]
    xs, ys = coordinates[::2] or [0, scene.width], coordinates[1::2] or [0, scene.height]
    left, top = max(0, min(xs) - margin), max(0, min(ys) - margin)
    right, bottom = min(scene.width, max(xs) + margin), min(scene.height, max(ys) + margin)
    return left, top, max(right - left, margin), max(bottom - top, margin)


def _grid(board: Board, box: Box, scale: float) -> str:
    """One tile of the grid, repeated."""
    size, kind = board.grid.size, board.scene.grid.type
    if kind == 0 or size * scale < 5:
        return ""
    tile, path, (x, y) = (size, size), f"M0 {size}V0H{size}V{size}z", (0.0, 0.0)
    if kind > 1:
        edge = size * POINT_TO_POINT / 2
        outline = [(0, edge), (size / 2, edge / 2), (size, edge), (size, 2 * edge), (size / 2, 2.5 * edge)]
        lines = [[*outline, (0, 2 * edge), (0, edge)], [(size / 2, 0), (size / 2, edge / 2)]]
        lines.append([(size / 2, 2.5 * edge), (size / 2, 3 * edge)])
        order = -1 if kind > 3 else 1
        path = "".join("M" + _numbers(*(c for point in line for c in point[::order])) for line in lines)
        tile = (3 * edge, size) if kind > 3 else (size, 3 * edge)
        x, y = board.grid.lattice.point(0, 0)
    return (
        f'<pattern id="grid" patternUnits="userSpaceOnUse" x="{x}" y="{y}"'
        f' width="{tile[0]}" height="{tile[1]}">'
        f'<path d="{path}" fill="none" stroke="#d9d2c2" stroke-width="{1 / scale:.2f}"/></pattern>'
        f'<rect x="{box[0]}" y="{box[1]}" width="{box[2]}" height="{box[3]}" fill="url(#grid)"/>'
    )


def _region(region: Region, number: int) -> str:
    paths = [f"M{_numbers(*ring[: len(ring) // 2 * 2])}z" for ring in region.rings if len(ring) >= 6]
    paint = f'fill="{_REGIONS[region_kind(region)]}" opacity="0.35"'
    if not region.holes:
        return f'<path d="{"".join(paths)}" fill-rule="evenodd" {paint}/>'
    holes = [is_hole for ring, is_hole in zip(region.rings, region.holes, strict=False) if len(ring) >= 6]
    stencil = "".join(
        f'<path d="{path}" fill-rule="evenodd" fill="{"#000" if is_hole else "#fff"}"/>'
        for path, is_hole in zip(paths, holes, strict=False)
    )
    cover = "".join(f'<path d="{path}"/>' for path in paths)
    return f'<mask id="region-{number}">{stencil}</mask><g mask="url(#region-{number})" {paint}>{cover}</g>'


def _stroke(kind: str, pen: float) -> str:
    colour, dashes = _WALLS[kind]
    pattern = _numbers(*(float(n) * pen for n in dashes.split())) or "none"
    width = pen * (2 if kind in ("door", "secret door") else 1)
    return f'fill="none" stroke="{colour}" stroke-width="{width:.1f}" stroke-dasharray="{pattern}"'


def _walls(walls: Sequence[Wall], pen: float) -> Iterator[str]:
    paths: dict[str, list[str]] = {}
    for wall in walls:
        paths.setdefault(wall_kind(wall), []).append(f"M{_numbers(*wall.c)}{_arrow(wall, pen)}")
    for kind in _WALLS:
        if kind in paths:
            yield f'<path class="{kind}" d="{"".join(paths[kind])}" {_stroke(kind, pen)}/>'


def _arrow(wall: Wall, pen: float) -> str:
    """On a one-way wall, a tick on the side that one can cross to."""
    x0, y0, x1, y1 = wall.c
    length = math.hypot(x1 - x0, y1 - y0)
    if not wall.dir or length < 1:
        return ""
    reach = 4 * pen / length * (1 if wall.dir == 1 else -1)
    return f"M{_numbers((x0 + x1) / 2, (y0 + y1) / 2)}l{_numbers((y1 - y0) * reach, (x0 - x1) * reach)}"


def _circle(centre: Point, radius: float, paint: str) -> str:
    return f'<circle cx="{centre[0]:.1f}" cy="{centre[1]:.1f}" r="{radius:.1f}" {paint}/>'


def _route(board: Board, route: Sequence[Place], colour: str, pen: float) -> str:
    centres = [board.grid.centre(place) for place in route]
    stroke = f'stroke="{colour}" stroke-width="{1.3 * pen:.1f}"'
    points = _numbers(*(c for centre in centres for c in centre))
    return (
        f'<polyline class="route" points="{points}" fill="none" stroke-linejoin="round" {stroke}/>'
        + _circle(centres[0], 2.2 * pen, f'fill="{_PAPER}" {stroke}')
        + _circle(centres[-1], 2.2 * pen, f'fill="{colour}"')
    )


def _token(board: Board, name: str, place: Place, disposition: int, scale: float) -> str:
    (x, y), radius = board.grid.centre(place), min(place.width, place.height) * board.grid.size * 0.42
    colour, font = _SIDES.get(disposition, _NEUTRAL), 13 / scale
    label = f'x="{x:.1f}" y="{y + radius + font:.1f}" font-size="{font:.1f}" text-anchor="middle"'
    return (
        _circle((x, y), radius, f'fill="{colour}" fill-opacity="0.75"')
        + f'<text {label} fill="{_INK}">{_text(name)}</text>'
    )


def _legend(board: Board) -> Iterator[str]:
    walls, regions = set(map(wall_kind, board.scene.walls)), set(map(region_kind, board.scene.regions))
    samples = {kind: f'<path d="M0 0h26" {_stroke(kind, 3)}/>' for kind in _WALLS if kind in walls}
    for kind in filter(regions.__contains__, _REGIONS):
        samples[kind] = f'<rect y="-7" width="26" height="14" fill="{_REGIONS[kind]}" opacity="0.35"/>'
    for kind, sample in samples.items():
        yield f'{sample}<text x="34" y="4" font-size="13" fill="{_INK}">{kind}</text>'

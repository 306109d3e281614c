"""A small map in ASCII, for any console. Spaces are on odd rows and columns, and grid lines on even ones."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from wildbond.board import Board
from wildbond.board.geometry.lattice import Point
from wildbond.maps.kinds import wall_kind
from wildbond_protocol.scene import Place

_MOST_COLUMNS, _MOST_ROWS = 19, 14
_ACROSS, _DOWN = 4, 2
_MARKS = {"door": "+", "secret door": "+", "open door": "'", "window": ":", "ethereal wall": "~"}
_MEANINGS = {"o": "start", "*": "route", "#": "wall", "+": "door", "'": "open door", ":": "window"}
_MEANINGS["~"] = "ethereal wall"


class _Sheet:
    """Characters over a part of the map, coarser than the grid only if that part is too big."""

    def __init__(self, points: Sequence[Point], space: float):
        xs, ys = zip(*points, strict=True)
        self._left, self._top = ((math.floor(min(v) / space) - 1) * space for v in (xs, ys))
        columns, rows = (max(xs) - self._left) / space + 1, (max(ys) - self._top) / space + 1
        coarseness = math.ceil(max(columns / _MOST_COLUMNS, rows / _MOST_ROWS))
        self._space = space * coarseness
        self._columns, self._rows = math.ceil(columns / coarseness), math.ceil(rows / coarseness)
        self.lines = [
            list(("  . " if row % _DOWN else "    ") * self._columns + " ")
            for row in range(self._rows * _DOWN + 1)
        ]

    def _position(self, point: Point) -> Point:
        return (point[0] - self._left) / self._space * _ACROSS, (point[1] - self._top) / self._space * _DOWN

    def mark(self, point: Point, character: str) -> bool:
        column, row = (math.floor(value + 0.5) for value in self._position(point))
        is_on = 0 <= row < len(self.lines) and 0 <= column < len(self.lines[0])
        if is_on:
            self.lines[row][column] = character
        return is_on

    def line(self, start: Point, end: Point, character: str) -> None:
        """Takes a step for each character along the line's longer axis, over the sheet only."""
        (x0, y0), (x1, y1) = self._position(start), self._position(end)
        low, high, most = (
            (x0, x1, len(self.lines[0])) if abs(x1 - x0) > abs(y1 - y0) else (y0, y1, len(self.lines))
        )
        for at in range(max(0, round(min(low, high))), min(most, round(max(low, high)) + 1)):
            share = min(max((at - low) / (high - low), 0), 1) if high != low else 0
            self.mark(
                (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share), character
            )


def sketch(board: Board, tokens: Sequence[tuple[str, Place, int]], routes: Sequence[Sequence[Place]]) -> str:
    """The part of the map round the routes and the tokens near them; with no route, round the tokens."""
    centre = board.grid.centre
    trails = [[centre(place) for place in route] for route in routes if route]
    sheet = _Sheet(
        _in_view(trails, [centre(place) for _, place, _ in tokens], board.grid.size), board.grid.size
    )
    for wall in sorted(board.scene.walls, key=lambda wall: wall.door):
        sheet.line(wall.c[:2], wall.c[2:], _MARKS.get(wall_kind(wall), "#"))
    for trail in trails:
        for start, end in pairwise(trail):
            sheet.mark(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), "*")
            sheet.mark(end, "*")
        sheet.mark(trail[0], "o")
    drawn = {character for line in sheet.lines for character in line}
    legend = [
        f"{letter} {''.join(c if c.isprintable() else ' ' for c in name)}"
        for letter, (name, place, _) in zip(_letters([name for name, _, _ in tokens]), tokens, strict=True)
        if sheet.mark(centre(place), letter)
    ]
    legend += [f"{mark} {meaning}" for mark, meaning in _MEANINGS.items() if mark in drawn]
    picture = "\n".join("".join(line).rstrip() for line in sheet.lines).strip("\n")
    return "\n".join([picture, "", *("   ".join(legend[n : n + 5]) for n in range(0, len(legend), 5))])


def _in_view(trails: list[list[Point]], tokens: list[Point], space: float) -> list[Point]:
    ends = [trail[n] for trail in trails for n in (0, -1)]
    near = [token for token in tokens if not ends or any(math.dist(token, e) < 4.5 * space for e in ends)]
    return [point for trail in trails for point in trail] + near or [(space, space)]


def _letters(names: list[str]) -> Iterator[str]:
    """Each name's initial, or if that is taken or is not ASCII, the next character that will do."""
    taken = set(_MEANINGS)
    for name in names:
        choices = name.upper() + "123456789ABCDEFGHIJKLMNPQRSTUVWXYZ"
        letter = next((c for c in choices if c.isascii() and c.isalnum() and c not in taken), "?")
        taken.add(letter)
        yield letter

"""Square grids."""

import math
from functools import lru_cache

from wildbond.board.geometry.grid import Footprint, Grid, Shape, whole_spaces
from wildbond.board.geometry.lattice import Cell, Lattice
from wildbond_protocol.scene import Place, Scene


@lru_cache(maxsize=64)
def rectangle(columns: int, rows: int, left: int = 0, top: int = 0) -> Shape:
    return tuple((left + q, top + r) for r in range(rows) for q in range(columns))


def corner_rectangles(shape: Shape) -> list[Shape]:
    """The rectangles one cell smaller each way that fit in the corners of a rectangle."""
    columns, rows = shape[-1][0] + 1, shape[-1][1] + 1
    if columns == rows == 1:
        return []
    return [
        rectangle(max(1, columns - 1), max(1, rows - 1), left, top)
        for top in range(min(2, rows))
        for left in range(min(2, columns))
    ]


class SquareGrid(Grid):
    def __init__(self, scene: Scene):
        super().__init__(scene)
        self.lattice = Lattice((scene.width, scene.height), self.size, (self.size / 2, self.size / 2))

    def space_of(self, place: Place) -> Cell:
        if place.width <= 1 and place.height <= 1:
            size = self.size
            return math.floor(place.x / size + place.width / 2), math.floor(place.y / size + place.height / 2)
        return (
            math.floor(place.x / self.size + (place.width - whole_spaces(place.width) + 1) / 2),
            math.floor(place.y / self.size + (place.height - whole_spaces(place.height) + 1) / 2),
        )

    def place_at(self, column: int, row: int, size: float, elevation: float) -> Place:
        return Place(round(column * self.size), round(row * self.size), size, size, elevation)

    def footprint(self, place: Place) -> Footprint:
        shape = rectangle(whole_spaces(place.width), whole_spaces(place.height))
        return Footprint(self.space_of(place), shape)

    def cores(self, place: Place, shape: Shape) -> list[Shape]:
        return corner_rectangles(shape)

    def spaces_apart(self, a: Place, b: Place) -> tuple[int, int]:
        (ax, ay), (bx, by) = self.space_of(a), self.space_of(b)
        if a.width == a.height == b.width == b.height == 1:
            return abs(bx - ax), abs(by - ay)
        across = bx - ax - whole_spaces(a.width) if bx > ax else ax - bx - whole_spaces(b.width)
        down = by - ay - whole_spaces(a.height) if by > ay else ay - by - whole_spaces(b.height)
        return max(0, across + 1), max(0, down + 1)

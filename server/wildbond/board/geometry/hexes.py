"""Hex grids: rows or columns, with the odd or the even ones pushed along by half a space."""

import math
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from wildbond.board.geometry.grid import Footprint, Grid, Shape, whole_spaces
from wildbond.board.geometry.lattice import Cell, Lattice, Point
from wildbond_protocol.scene import Place, Scene

POINT_TO_POINT = 2 / math.sqrt(3)


def _nearest_cells(q: float, r: float, size: int) -> list[Cell]:
    """The 1, 3, 7, 12, ... hexes that a token of that size covers when its centre is at (q, r)."""

    def remoteness(cell: Cell) -> float:
        dq, dr = cell[0] - q, cell[1] - r
        return round(dq * dq + dq * dr + dr * dr, 6)

    around = range(-(size * 2 // 3), size * 2 // 3 + 2)
    cells = [(math.floor(q) + dq, math.floor(r) + dr) for dr in around for dq in around]
    return sorted(cells, key=remoteness)[: math.ceil(3 * size * size / 4)]


def _footprint_of(cells: Iterable[Cell]) -> Footprint:
    ordered = sorted(set(cells), key=lambda cell: cell[::-1])
    q0, r0 = ordered[0]
    return Footprint((q0, r0), tuple((q - q0, r - r0) for q, r in ordered))


@lru_cache(maxsize=1_024)
def _footprint_near_zero(q: float, r: float, size: int) -> Footprint:
    return _footprint_of(_nearest_cells(q, r, size))


def _round_shape(size: int) -> Shape:
    corner = 0 if size % 2 else 1 / 3
    return _footprint_near_zero(corner, corner, size).shape


@lru_cache(maxsize=256)
def _spans(shape: Shape) -> list[tuple[int, int]]:
    """The least and the most of q, of r, and of q + r."""
    return [(min(axis), max(axis)) for axis in zip(*((q, r, q + r) for q, r in shape), strict=True)]


def _steps(a: Cell, b: Cell) -> int:
    dq, dr = a[0] - b[0], a[1] - b[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


class HexGrid(Grid):
    def __init__(self, scene: Scene):
        super().__init__(scene)
        self._columns = scene.grid.type in (4, 5)
        self._even = int(scene.grid.type in (3, 5))
        first = self._even * self.size / 2, self.size * POINT_TO_POINT / 2
        origin = scene.grid.origin or (first[::-1] if self._columns else first)
        self.lattice = Lattice((scene.width, scene.height), self.size, origin, True, self._columns)
        self._footprints = lru_cache(2_048)(self._work_out)

    def _cell(self, column: int, row: int) -> Cell:
        along, r = (row, column) if self._columns else (column, row)
        return along - (r + self._even) // 2, r

    def _space(self, cell: Cell) -> tuple[int, int]:
        q, r = cell
        along = q + (r + self._even) // 2
        return (r, along) if self._columns else (along, r)

    def extent(self, place: Place) -> Point:
        along, across = (place.height, place.width) if self._columns else (place.width, place.height)
        # Rows of hexes interlock, so each after the first adds three quarters of a hex.
        interlocked = across if across < 1 else 0.75 * math.floor(across) + 0.5 * (across % 1) + 0.25
        extent = along * self.size, interlocked * self.size * POINT_TO_POINT
        return extent[::-1] if self._columns else extent

    def footprint(self, place: Place) -> Footprint:
        return self._footprints(place)

    def _work_out(self, place: Place) -> Footprint:
        size = whole_spaces(max(place.width, place.height))
        q, r = self.lattice.locate(*self.centre(place))
        if size == 1:
            return Footprint(_nearest_cells(q, r, 1)[0], ((0, 0),))
        told = [self._cell(*space) for space in place.spaces]
        if told and all(_steps(cell, (round(q), round(r))) <= size + 1 for cell in told):
            return _footprint_of(told)
        # Where in its hex the centre lies decides the shape, and snapped tokens agree on that.
        (dq, dr), shape = _footprint_near_zero(round(q % 1, 2), round(r % 1, 2), size)
        return Footprint((math.floor(q) + dq, math.floor(r) + dr), shape)

    def with_spaces(self, place: Place, like: Place, footprint: Footprint) -> Place:
        if not like.spaces or len(footprint.shape) == 1:
            return place
        return replace(place, spaces=tuple(map(self._space, footprint.cells())))

    def snap_like(self, place: Place, like: Place) -> Place:
        shape = self.footprint(like).shape
        (x, y), (dx, dy) = self.centre(place), self.middle(shape)
        anchor = _nearest_cells(*self.lattice.locate(x - dx, y - dy), 1)[0]
        return self.standing_on(replace(place, spaces=like.spaces), Footprint(anchor, shape))

    def space_of(self, place: Place) -> tuple[int, int]:
        return self._space(self.footprint(place).anchor)

    def place_at(self, column: int, row: int, size: float, elevation: float) -> Place:
        footprint = Footprint(self._cell(column, row), _round_shape(whole_spaces(size)))
        return self.standing_on(Place(0, 0, size, size, elevation), footprint)

    def cores(self, place: Place, shape: Shape) -> list[Shape]:
        if len(shape) == 1:
            return []
        inside = set(shape)
        size = max(1, whole_spaces(min(place.width, place.height)) - 1)
        smaller = _round_shape(size)
        mirrored = _footprint_of((-q, -r) for q, r in smaller).shape
        cores = [
            tuple((q0 + q, r0 + r) for q, r in core)
            for core in dict.fromkeys((smaller, mirrored))
            for q0, r0 in shape
            if all((q0 + q, r0 + r) in inside for q, r in reversed(core))
        ]
        return cores[:6]

    def spaces_apart(self, a: Place, b: Place) -> tuple[int, int]:
        ours, theirs = self.footprint(a), self.footprint(b)
        if len(ours.shape) == len(theirs.shape) == 1:
            return _steps(ours.anchor, theirs.anchor), 0
        # Footprints have no dents, so the widest gap along the three axes is the distance.
        dq, dr = theirs.anchor[0] - ours.anchor[0], theirs.anchor[1] - ours.anchor[1]
        axes = zip((dq, dr, dq + dr), _spans(ours.shape), _spans(theirs.shape), strict=True)
        return max(0, *(max(apart + b[0] - a[1], a[0] - b[1] - apart) for apart, a, b in axes)), 0

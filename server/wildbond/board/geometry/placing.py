"""Where a token goes when it appears beside another, or mounts one.

Every free place that is offered `fits`, and has no wall, however it faces, between it and the other token.
"""

import math
from collections.abc import Iterator, Sequence

from wildbond.board.geometry.grid import Footprint
from wildbond.board.geometry.lattice import Point
from wildbond.board.geometry.layout import Layout
from wildbond_protocol.scene import Place

_FURTHEST_SPACES = 6
_GRIDLESS_BEARINGS = 16


def beside(
    layout: Layout, anchor: Place, token: Place, occupied: Sequence[Place], near: Place
) -> Place | None:
    """The free place nearest the anchor, and then nearest `near`."""
    grid = layout.grid
    home, aim = grid.centre(anchor), grid.centre(near)
    sizes = (max(*grid.extent(anchor), grid.size) + max(*grid.extent(token), grid.size)) / 2
    around = sizes + _FURTHEST_SPACES * grid.size + max(grid.extent(token))
    others = [anchor] + [
        other
        for other in occupied
        if math.dist(grid.centre(other), home) < 1.5 * around + sum(grid.extent(other))
    ]

    def rank(place: Place) -> tuple[float, float, float]:
        centre = grid.centre(place)
        return grid.distance(anchor, place), round(math.dist(centre, aim)), round(math.dist(centre, home))

    # The places next to the anchor are tried first, as one of them nearly always does.
    for spaces in (0, _FURTHEST_SPACES):
        for place in sorted(_around(layout, token, home, sizes, spaces), key=rank):
            if not spaces and grid.is_drawn and max(grid.spaces_apart(anchor, place)) > 1:
                break
            if _is_free(layout, home, place, others):
                return place
    return None


def under(layout: Layout, mount: Place, rider: Place, occupied: Sequence[Place]) -> Place | None:
    """Where a mount stands to carry a rider who stays put."""
    grid, home = layout.grid, layout.grid.centre(rider)
    token = Place(rider.x, rider.y, mount.width, mount.height, rider.elevation, rider.level)
    slack = max(0, max(grid.extent(token)) - max(grid.extent(rider))) / 2
    places = [grid.snap(grid.centred(token, home, token.elevation)), *_around(layout, token, home, slack, 0)]
    places.sort(key=lambda place: round(math.dist(grid.centre(seat(layout, place, rider)), home)))
    return next(
        (p for p in places if layout.overlaps(p, rider) and _is_free(layout, home, p, occupied)), None
    )


def seat(layout: Layout, mount: Place, rider: Place) -> Place:
    """On the mount's middle, snapped; where that falls between spaces, the one up and to the left."""
    grid = layout.grid
    x, y = grid.centre(mount)
    lean = 0.25 if grid.is_drawn else 0
    width, height = grid.extent(rider)
    corner = x - width / 2 - lean, y - height / 2 - lean
    snapped = grid.snap(Place(*corner, rider.width, rider.height, mount.elevation, mount.level))
    # Snapping the rider of a mount that stands off the grid must not take them through a wall.
    is_cut_off = layout.walls.parts((x, y), grid.centre(snapped), "move", mount.level)
    return grid.centred(snapped, (x, y), mount.elevation) if is_cut_off else snapped


def _is_free(layout: Layout, home: Point, place: Place, occupied: Sequence[Place]) -> bool:
    is_cut_off = layout.walls.parts(home, layout.grid.centre(place), "move", place.level)
    return not is_cut_off and layout.fits(place, occupied)


def _around(layout: Layout, token: Place, home: Point, radius: float, spaces: int) -> Iterator[Place]:
    """Places out to that many spaces beyond a radius: all those of a grid, or rings on a gridless map."""
    grid, lattice = layout.grid, layout.grid.lattice
    if grid.is_drawn:
        shape = grid.footprint(grid.snap(token)).shape
        dx, dy = grid.middle(shape)
        for run in lattice.box((home[0] - dx, home[1] - dy), radius + (spaces + 0.99) * grid.size):
            yield from (grid.standing_on(token, Footprint(lattice.cell(node), shape)) for node in range(*run))
        return
    for ring in range(spaces + 1):
        far = radius + ring * grid.size + 1
        for n in range(_GRIDLESS_BEARINGS):
            angle = math.tau * n / _GRIDLESS_BEARINGS
            centre = home[0] + far * math.sin(angle), home[1] - far * math.cos(angle)
            yield grid.centred(token, centre, token.elevation)

"""Where a token goes when it appears beside another, or mounts one."""

import math
from collections.abc import Iterator, Sequence

from wildbond.board.geometry.lattice import Point
from wildbond.board.geometry.layout import Layout
from wildbond_protocol.scene import Place

_FURTHEST_SPACES = 6
_GRIDLESS_BEARINGS = 16


def beside(
    layout: Layout, anchor: Place, token: Place, occupied: Sequence[Place], near: Place
) -> Place | None:
    """The free place nearest the anchor, and then nearest `near`, with no wall between it and the anchor."""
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

    for spaces in (0, _FURTHEST_SPACES):
        places = _on_the_grid if grid.is_drawn else _in_rings
        for place in sorted(places(layout, token, home, sizes, spaces), key=rank):
            if not spaces and grid.distance(anchor, place) > min(5, grid.feet_per_space) and grid.is_drawn:
                break
            if not any(layout.overlaps(place, other) for other in others) and _has_room(layout, home, place):
                return place
    return None


def _on_the_grid(layout: Layout, token: Place, home: Point, sizes: float, spaces: int) -> Iterator[Place]:
    grid, lattice = layout.grid, layout.grid.lattice
    shape = grid.footprint(grid.snap(token)).shape
    dx, dy = grid.middle(shape)
    for run in lattice.box((home[0] - dx, home[1] - dy), sizes + (spaces + 0.99) * grid.size):
        for node in range(*run):
            x, y = lattice.point(*lattice.cell(node))
            yield grid.centred(token, (x + dx, y + dy), token.elevation)


def _in_rings(layout: Layout, token: Place, home: Point, sizes: float, spaces: int) -> Iterator[Place]:
    for ring in range(spaces + 1):
        radius = sizes + ring * layout.grid.size + 1
        for n in range(_GRIDLESS_BEARINGS):
            angle = math.tau * n / _GRIDLESS_BEARINGS
            centre = home[0] + radius * math.sin(angle), home[1] - radius * math.cos(angle)
            yield layout.grid.centred(token, centre, token.elevation)


def _has_room(layout: Layout, home: Point, place: Place) -> bool:
    grid, walls = layout.grid, layout.walls
    centre = grid.centre(place)
    if not grid.contains(place) or walls.blocker(home, centre, "move", place.level):
        return False
    return not any(walls.parts(centre, point, "move", place.level) for point in grid.points_covered(place))


def fits(layout: Layout, place: Place) -> bool:
    """Whether it lies on the map, with no wall through it."""
    return _has_room(layout, layout.grid.points_covered(place)[0], place)


def under(layout: Layout, mount: Place, rider: Place) -> Place | None:
    """Where a mount stands to carry a rider who stays put, with no wall through it."""
    grid, home = layout.grid, layout.grid.centre(rider)
    token = Place(rider.x, rider.y, mount.width, mount.height, rider.elevation, rider.level)
    slack = max(0, max(grid.extent(token)) - max(grid.extent(rider))) / 2
    around = _on_the_grid if grid.is_drawn else _in_rings
    places = [grid.snap(grid.centred(token, home, token.elevation)), *around(layout, token, home, slack, 0)]
    places.sort(key=lambda place: round(math.dist(grid.centre(seat(layout, place, rider)), home)))
    return next((p for p in places if layout.overlaps(p, rider) and _has_room(layout, home, p)), None)


def seat(layout: Layout, mount: Place, rider: Place) -> Place:
    """On the mount's middle, snapped; where that falls between spaces, the one up and to the left."""
    grid = layout.grid
    x, y = grid.centre(mount)
    lean = 0.25 if grid.is_drawn else 0
    width, height = grid.extent(rider)
    corner = x - width / 2 - lean, y - height / 2 - lean
    return grid.snap(Place(*corner, rider.width, rider.height, mount.elevation, mount.level))

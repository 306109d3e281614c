"""All that one move can depend on, so that a caller can tell when an answer that it has kept still holds."""

from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from wildbond.board.geometry.layout import Layout
from wildbond.board.routes.cache import Cache
from wildbond.board.routes.ground import cheapest_multiplier
from wildbond.board.routes.movers import Mover
from wildbond_protocol.scene import Place

# A Dash is two moves. With exact diagonals its search looks half as far again.
_MOVES_SEEN_BY_A_DASH = 3


def _open_feet(layout: Layout, mover: Mover) -> float:
    """How far one move could go if all the ground were the cheapest on the map."""
    regions = layout.regions.all
    cheapest = min(cheapest_multiplier(regions, "walk"), cheapest_multiplier(regions, "fly"))
    return max(mover.walk, mover.fly, mover.swim, mover.climb) / cheapest


def furthest(layout: Layout, mover: Mover, reach: float) -> float:
    """A flier's climb is counted apart, and the rest is slack for diagonals and for T4's rounding."""
    return _open_feet(layout, mover) + mover.fly + reach + 4 * layout.grid.feet_per_space + 10


def surroundings(
    cache: Cache, mover: Mover, targets: Iterable[Place], reach: float, dashing: bool
) -> Hashable:
    """The mover, with only the creatures and walls that lie in a box round it, and all the regions."""
    layout = cache.layout
    grid, start, regions = layout.grid, mover.place, layout.regions.all
    feet = 1.2 * (_MOVES_SEEN_BY_A_DASH if dashing else 1) * _open_feet(layout, mover) + reach + 10
    # A target is looked at when its nearest space is a little out of range, and a wall between is named.
    sizes = max(start.width, start.height) + max((max(t.width, t.height) for t in targets), default=0)
    radius = (feet / grid.feet_per_space + 0.6 * sizes + 4) * grid.size
    x, y = grid.centre(start)

    def is_near(place: Place) -> bool:
        (width, height), left, top = grid.extent(place), x - radius, y - radius
        return left - width <= place.x <= x + radius and top - height <= place.y <= y + radius

    obstacles = tuple(obstacle for obstacle in mover.obstacles if is_near(obstacle.place))
    walls = cache.walls_in((x - radius, y - radius, x + radius, y + radius))
    return replace(mover, obstacles=obstacles), reach, walls, regions

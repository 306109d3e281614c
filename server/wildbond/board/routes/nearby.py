"""All that one move can depend on, so that a caller can tell when an answer that it has kept still holds."""

from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from wildbond.board.geometry.layout import Layout
from wildbond.board.routes.ground import cheapest_multiplier
from wildbond.board.routes.movers import Mover
from wildbond_protocol.scene import Place


def surroundings(layout: Layout, mover: Mover, targets: Iterable[Place], reach: float) -> Hashable:
    """The mover, with only the creatures and walls that lie in a box round it, and all the regions."""
    grid, start, regions = layout.grid, mover.place, layout.regions.all
    cheapest = min(cheapest_multiplier(regions, "walk"), cheapest_multiplier(regions, "fly"))
    feet = 1.2 * max(mover.walk, mover.fly, mover.swim, mover.climb) / cheapest + reach + 10
    # A target is looked at when its nearest space is a little out of range, and a wall between is named.
    sizes = max(start.width, start.height) + max((max(t.width, t.height) for t in targets), default=0)
    radius = (feet / grid.feet_per_space + 0.6 * sizes + 4) * grid.size
    x, y = grid.centre(start)

    def is_near(place: Place) -> bool:
        (width, height), left, top = grid.extent(place), x - radius, y - radius
        return left - width <= place.x <= x + radius and top - height <= place.y <= y + radius

    obstacles = tuple(obstacle for obstacle in mover.obstacles if is_near(obstacle.place))
    walls = frozenset(s.wall for s in layout.walls.in_box((x - radius, y - radius, x + radius, y + radius)))
    return replace(mover, obstacles=obstacles), reach, walls, regions

"""Where a move may end."""

from typing import NamedTuple

from wildbond.board.geometry.lattice import Run
from wildbond.board.geometry.layout import Layout
from wildbond.board.routes.trip import Trip
from wildbond_protocol.scene import Place

# With a longer reach than this, in steps, the mover simply goes nearer than it had to.
_LONGEST_REACH = 64


class Goal(NamedTuple):
    """A place from which `target` is within `reach`; or with no reach, the very place `target`.

    A reach that is `by_sight` needs a clear view, where any other needs an open way.
    """

    target: Place
    reach: float | None
    by_sight: bool = False

    def is_in_reach(self, layout: Layout, place: Place, through_doors: bool = False) -> bool:
        if self.by_sight:
            return layout.within(place, self.target, self.reach or 0) and layout.sees(place, self.target)
        return layout.can_touch(place, self.target, self.reach or 0, through_doors)

    def elevation(self, layout: Layout, start: Place) -> float:
        """The elevation that a flier makes for."""
        if self.reach is None:
            return self.target.elevation
        return layout.grid.striking_height(start, self.target, self.reach)

    def zone(self, trip: Trip) -> list[Run]:
        """The anchor nodes that are worth testing."""
        grid, lattice = trip.grid, trip.lattice
        if self.reach is None:
            q, r = grid.footprint(self.target).anchor
            slack = 0 if grid.is_drawn else 1
            return [lattice.run(row, q - slack, q + slack) for row in range(r - slack, r + slack + 1)]
        sizes = (max(*grid.extent(place), grid.size) for place in (trip.start, self.target))
        gap = min(grid.reach_in_pixels(self.reach), _LONGEST_REACH * lattice.pitch)
        (x, y), (dx, dy) = grid.centre(self.target), trip.middles[0]
        return lattice.box((x - dx, y - dy), sum(sizes) / 2 + gap + 0.99 * lattice.pitch)

    def is_met_at(self, trip: Trip, state: int) -> bool:
        is_clear_of_walls = trip.graph.can_stop(trip.form(state), state % trip.graph.size)
        return is_clear_of_walls and self.is_met(trip, trip.place(state, trip.mode.elevation))

    def is_met(self, trip: Trip, place: Place) -> bool:
        """Whether the mover may end its move at a place of the zone."""
        layout, grid, target = trip.layout, trip.grid, self.target
        if self.reach is not None:
            is_in_reach = self.is_in_reach(layout, place, trip.mode.ignoring == "door")
            return is_in_reach and not layout.overlaps(place, target) and trip.is_free(place)
        if grid.is_drawn:
            return trip.is_free(place)
        return trip.is_clear(grid.centre(place), grid.centre(target)) and trip.is_free(target)

"""What each space costs to enter: regions and other creatures, painted as one byte for each node."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from wildbond.board.geometry.lattice import Run, anchors_covering
from wildbond.board.geometry.layout import Layout
from wildbond.board.geometry.walls import on_level
from wildbond_protocol.scene import Region

Gait = Literal["walk", "fly", "swim", "climb"]

# A byte holds a region's multiplier in quarters (0 when there is none), and two flags.
# STRENUOUS is swimming or climbing without a speed for it.
CLOSED, DIFFICULT, STRENUOUS = 0x3F, 0x40, 0x80
PLAIN = 4
"""The rate of ordinary ground. Rates are in quarters, as Foundry's multipliers are."""


def _rate(code: int) -> int:
    if code & CLOSED == CLOSED:
        return 0
    return (code & CLOSED or PLAIN) * (1 + bool(code & DIFFICULT) + bool(code & STRENUOUS))


RATES = tuple(map(_rate, range(256)))
SQUEEZED_RATES = tuple(_rate(code | DIFFICULT) for code in range(256))


@cache
def _overlay(top: int) -> bytes:
    """Translates each code to what it becomes under `top`: flags add up, and the dearer multiplier wins."""
    return bytes((code | top) & ~CLOSED | max(code & CLOSED, top & CLOSED) for code in range(256))


class Ground:
    """`codes` is the byte at each anchor node; `kinds` holds every value that may be among them."""

    def __init__(self, codes: bytes | bytearray, kinds: Iterable[int] = (0,)):
        self.codes = bytearray(codes)
        self.kinds = set(kinds)

    def paint(self, runs: Iterable[Run], code: int) -> None:
        table, codes = _overlay(code), self.codes
        self.kinds.update([table[kind] for kind in self.kinds])
        for start, stop in runs:
            codes[start:stop] = codes[start:stop].translate(table)


class Traits(NamedTuple):
    """All that decides what the regions cost a mover."""

    gait: Gait
    swims: bool
    climbs: bool
    needs_terrain_speed: bool
    ignores_difficult: bool
    disposition: int
    level: str | None
    lowest: float
    highest: float

    def meets(self, region: Region) -> bool:
        above = region.top is not None and self.lowest > region.top
        below = region.bottom is not None and self.highest < region.bottom
        return not above and not below and on_level(region.levels, self.level)

    def code(self, region: Region) -> int:
        multiplier = region.fly_cost if self.gait == "fly" else region.walk_cost
        if multiplier is None:
            return CLOSED
        code = 0 if multiplier == 1 else min(max(round(multiplier * PLAIN), 1), CLOSED - 1)
        if self.gait == "fly":
            return code
        if region.difficult and not self.ignores_difficult and self.disposition not in region.ignored_by:
            code |= DIFFICULT
        if (region.water and not self.swims) or (region.climb and not self.climbs):
            code |= CLOSED if self.needs_terrain_speed else STRENUOUS
        return code


def cheapest_multiplier(regions: Iterable[Region], gait: Gait) -> float:
    """No step costs less than this share of its price."""
    multipliers = (region.fly_cost if gait == "fly" else region.walk_cost for region in regions)
    return max(0.25, min([1.0, *(m for m in multipliers if m is not None)]) // 0.25 * 0.25)


def paint_regions(layout: Layout, traits: Traits, shape: tuple[Run, ...]) -> Ground:
    """A creature that climbs keeps to the regions marked for it, as does a swimmer if any water is marked."""
    keeps_to_regions = traits.gait == "climb" or (traits.gait == "swim" and layout.regions.has_water)
    outside = CLOSED if keeps_to_regions else 0
    ground = Ground(bytes([outside]) * layout.grid.lattice.size, (0, outside))
    regions, runs = list(filter(traits.meets, layout.regions.all)), layout.regions.runs
    for region in regions:
        if keeps_to_regions and (region.water if traits.gait == "swim" else region.climb):
            for start, stop in anchors_covering(runs[region.id], shape):
                ground.codes[start:stop] = bytes(stop - start)
    for region in regions:
        if code := traits.code(region):
            ground.paint(anchors_covering(runs[region.id], shape), code)
    return ground

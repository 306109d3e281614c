"""What each space costs to enter: regions and other creatures, painted as one byte for each node."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from wildbond.board.lattice import Lattice, Run, anchors_covering
from wildbond.board.limits import MAX_REGION_OUTLINE, require_at_most
from wildbond.board.walls import on_level
from wildbond_protocol.scene import MAX_REGIONS, Region

# A byte holds a region's multiplier in quarters (0 when there is none), and two flags.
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
        if not code:
            return
        table, codes = _overlay(code), self.codes
        self.kinds.update([table[kind] for kind in self.kinds])
        for start, stop in runs:
            codes[start:stop] = codes[start:stop].translate(table)


class Footing(NamedTuple):
    """All that decides what the regions cost a mover."""

    gait: Literal["walk", "fly", "swim", "climb"]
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


class Regions:
    def __init__(self, lattice: Lattice, space: float):
        self._lattice = lattice
        self._space = space
        self.by_id: dict[str, Region] = {}
        self._outlines: dict[str, float] = {}
        self._runs: dict[str, list[Run]] = {}
        self._painted: dict[tuple[Footing, tuple[Run, ...]], Ground] = {}

    def outlines_after(self, regions: Iterable[Region], removed: Iterable[str]) -> dict[str, float]:
        """The work that each region takes once a change is made. Past a limit, it raises."""
        gone = set(removed)
        outlines = {key: outline for key, outline in self._outlines.items() if key not in gone}
        for region in regions:
            outlines[region.id] = sum(map(self._outline, region.rings))
            require_at_most(len(outlines), MAX_REGIONS, "regions")
            require_at_most(sum(outlines.values()), MAX_REGION_OUTLINE, "spaces of region outline")
        return outlines

    def _outline(self, ring: tuple[float, ...]) -> float:
        """Its corners, and the rows that its edges cross."""
        rows = self._lattice.rows
        corners = zip(ring[::2], ring[1::2], strict=False)
        depths = [min(max(self._lattice.locate(x, y)[1], rows.start), rows.stop) for x, y in corners]
        crossed = sum(abs(a - b) for a, b in zip(depths, depths[1:] + depths[:1], strict=True))
        return len(depths) + crossed * self._lattice.pitch / self._space

    def change(self, regions: Iterable[Region], outlines: dict[str, float]) -> None:
        for region in regions:
            self.by_id[region.id] = region
            self._runs[region.id] = self._fill(region)
        for key in self.by_id.keys() - outlines.keys():
            del self.by_id[key], self._runs[key]
        self._outlines = outlines
        self._painted.clear()

    def _fill(self, region: Region) -> list[Run]:
        if not region.holes:
            return self._lattice.fill(region.rings)
        inside = bytearray(self._lattice.size)
        for ring, is_hole in zip(region.rings, region.holes, strict=False):
            for start, stop in self._lattice.fill([ring]):
                inside[start:stop] = bytes([not is_hole]) * (stop - start)
        runs, stop = [], 0
        while (start := inside.find(1, stop)) >= 0:
            stop = inside.find(0, start)
            runs.append((start, stop))
        return runs

    def anchors_in(self, region: Region, shape: list[Run]) -> list[Run]:
        return anchors_covering(self._runs[region.id], shape)

    def ground(self, footing: Footing, shape: list[Run]) -> Ground:
        """A fresh copy, for the caller to paint creatures on."""
        key = footing, tuple(shape)
        if key not in self._painted:
            if len(self._painted) >= 8:
                self._painted.clear()
            self._painted[key] = self._paint(footing, shape)
        return Ground(self._painted[key].codes, self._painted[key].kinds)

    def _paint(self, footing: Footing, shape: list[Run]) -> Ground:
        regions = [region for region in self.by_id.values() if footing.meets(region)]
        ground = Ground(bytes(self._lattice.size))
        if footing.gait in ("swim", "climb"):
            ground = Ground(bytes([CLOSED]) * self._lattice.size, (0, CLOSED))
            for region in regions:
                if region.water if footing.gait == "swim" else region.climb:
                    for start, stop in self.anchors_in(region, shape):
                        ground.codes[start:stop] = bytes(stop - start)
        for region in regions:
            if code := footing.code(region):
                ground.paint(self.anchors_in(region, shape), code)
        return ground

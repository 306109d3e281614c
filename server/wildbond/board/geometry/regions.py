"""Which spaces lie in each of a scene's regions."""

from collections.abc import Iterable

from wildbond.board.geometry.lattice import Lattice, Run
from wildbond.board.geometry.limits import MAX_REGION_OUTLINE, require_at_most
from wildbond_protocol.scene import MAX_REGIONS, Region


class Regions:
    def __init__(self, lattice: Lattice, space: float):
        self._lattice = lattice
        self._space = space
        self.by_id: dict[str, Region] = {}
        self.all: tuple[Region, ...] = ()
        self.has_water = False
        self._outlines: dict[str, float] = {}
        self.runs: dict[str, list[Run]] = {}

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
            self.runs[region.id] = self._fill(region)
        for key in self.by_id.keys() - outlines.keys():
            del self.by_id[key], self.runs[key]
        self._outlines = outlines
        self.all = tuple(self.by_id.values())
        self.has_water = any(region.water for region in self.all)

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

"""What is lit, and where darkness sources stop the eye (T5). docs/light.md says how each is read.

No shape is ever drawn. A source is filed by where it stands, and a point is tested against the few sources
near it, with one straight line each. So a light or a door that changes has nothing to rebuild.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from operator import itemgetter
from typing import NamedTuple

from wildbond.board.geometry.grid import Grid
from wildbond.board.geometry.lattice import EPSILON, Point, Run
from wildbond.board.geometry.limits import require_at_most
from wildbond.board.geometry.regions import Regions
from wildbond.board.geometry.walls import Walls, on_level
from wildbond_protocol.scene import MAX_LIGHTS, Ambience, Glow, Light, Place, Region, SceneChange

Carried = tuple[tuple[Place, Glow], ...]
"""The tokens that give off light or darkness."""

_BUCKET_SPACES = 6
_WIDEST_IN_BUCKETS = 4
# These bound the work for one point or line, however the lights are heaped up.
_MOST_SOURCES, _MOST_SAMPLES, _MOST_REMEMBERED = 32, 64, 10_000
_ONE_SPACE = Place(0, 0)


class Source(NamedTuple):
    """In pixels. Within `core`, its bearer's own space, it shines all round."""

    at: Point
    radius: float
    core: float
    glow: Glow
    levels: tuple[str, ...]


class _Sources:
    """Sources by id, filed under the buckets that they reach. Very wide ones share the bucket None."""

    def __init__(self, space: float):
        self._size = space * _BUCKET_SPACES
        self._buckets: defaultdict[tuple[int, int] | None, dict[str, Source]] = defaultdict(dict)
        self.by_id: dict[str, Source] = {}

    def _reached(self, source: Source) -> list[tuple[int, int] | None]:
        size, radius = self._size, source.radius + 1
        if radius > size * _WIDEST_IN_BUCKETS:
            return [None]
        xs, ys = (range(int((c - radius) // size), int((c + radius) // size) + 1) for c in source.at)
        return [(x, y) for x in xs for y in ys]

    def add(self, key: str, source: Source) -> None:
        self.by_id[key] = source
        for bucket in self._reached(source):
            self._buckets[bucket][key] = source

    def discard(self, key: str) -> None:
        for bucket in self._reached(self.by_id.pop(key)) if key in self.by_id else ():
            del self._buckets[bucket][key]
            if not self._buckets[bucket]:
                del self._buckets[bucket]

    def near(self, point: Point) -> Iterator[Source]:
        for bucket in ((int(point[0] // self._size), int(point[1] // self._size)), None):
            yield from self._buckets.get(bucket, {}).values()


class Lighting:
    """A scene's own lights, kept up by its changes."""

    def __init__(self, grid: Grid, walls: Walls, regions: Regions):
        self.grid, self.walls, self._regions = grid, walls, regions
        self.ambience = Ambience()
        self.by_id: dict[str, Light] = {}
        self.lights = _Sources(grid.size)
        self.darknesses: dict[str, Source] = {}
        self._shaded: dict[str, tuple[Region, list[Run]]] = {}
        self._latest: Illumination | None = None

    def check(self, change: SceneChange) -> None:
        """Raises if the change would pass the limit."""
        if change.lights:
            kept = self.by_id.keys() - set(change.removed)
            require_at_most(len(kept | {light.id for light in change.lights}), MAX_LIGHTS, "lights")

    def change(self, change: SceneChange) -> None:
        """Call it once the walls and regions have changed."""
        self.ambience, self._latest = change.ambience or self.ambience, None
        for key in change.removed:
            self._remove(key)
            self._shaded.pop(key, None)
        for light in change.lights:
            self._remove(light.id)
            self.by_id[light.id] = light
            if light.glow.radius and not light.hidden:
                source = self.source((light.x, light.y), light.glow, light.width, light.levels)
                if light.glow.negative:
                    self.darknesses[light.id] = source
                else:
                    self.lights.add(light.id, source)
        for region in change.regions:
            self._shaded.pop(region.id, None)
            if region.shades:
                self._shaded[region.id] = region, sorted(self._regions.runs[region.id])

    def _remove(self, key: str) -> None:
        self.by_id.pop(key, None)
        self.darknesses.pop(key, None)
        self.lights.discard(key)

    def source(self, at: Point, glow: Glow, width: float, levels: tuple[str, ...]) -> Source:
        """A light that a token carries is measured from the token's edge."""
        radius = glow.radius * self.grid.size / self.grid.units_per_space
        return Source(at, radius + width / 2, width / 2, glow, levels)

    @property
    def has_shaded_regions(self) -> bool:
        return bool(self._shaded)

    def with_carried(self, carried: Carried) -> "Illumination":
        latest = self._latest
        if latest is None or (latest.carried is not carried and latest.carried != carried):
            latest = self._latest = Illumination(self, carried)
        latest.carried = carried
        return latest

    def darkness_level(self, point: Point, like: Place) -> float:
        """The scene's, or that of the brightest region which changes it there."""
        level = self.ambience.darkness
        if not self._shaded:
            return level
        node = self.grid.lattice.node(*self.grid.footprint(self.grid.centred(_ONE_SPACE, point, 0)).anchor)
        found = [
            {"override": by, "brighten": level * (1 - by), "darken": 1 - (1 - level) * (1 - by)}[mode]
            for region, runs in self._shaded.values()
            if _holds(region, runs, node, like)
            for mode, by in region.shades
        ]
        return min(found, default=level)


class Illumination:
    """The scene's lights together with those that tokens carry, at one moment."""

    def __init__(self, lighting: Lighting, carried: Carried):
        self.carried = carried
        self._scene, grid = lighting, lighting.grid
        self._torches = _Sources(grid.size)
        # The forecast asks the same again after each step of a ruling.
        self._remembered: dict[Hashable, bool] = {}
        darknesses = list(lighting.darknesses.values())
        for number, (place, glow) in enumerate(carried):
            levels = (place.level,) if place.level else ()
            source = lighting.source(grid.centre(place), glow, min(grid.extent(place)), levels)
            if glow.radius and glow.negative:
                darknesses.append(source)
            elif glow.radius:
                self._torches.add(str(number), source)
        self._darknesses = [source for source in darknesses if self._is_on(source)]
        daylight = _is_within(lighting.ambience.darkness, lighting.ambience.global_light)
        self.is_all_lit = not lighting.ambience.token_vision or (
            daylight and not self._darknesses and not lighting.has_shaded_regions
        )

    def shows(self, eye: Point, point: Point, target: Place, darkvision: bool, priority: float) -> bool:
        """Whether light lets an eye see a point of the target. It pierces darkness below that `priority`."""
        if self.is_all_lit:
            return True
        line = eye, point, target.level, priority
        if self._darknesses and self._recall(line, lambda: self.crosses_darkness(*line)):
            return False
        spot = point, target.elevation, target.level
        return darkvision or self._recall(spot, lambda: self._is_lit(point, target))

    def _recall(self, key: Hashable, work_out: Callable[[], bool]) -> bool:
        if key not in self._remembered:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = work_out()
        return self._remembered[key]

    def _is_lit(self, point: Point, like: Place) -> bool:
        """At the elevation and level of `like`. Dim light is enough."""
        daylight, level = self._scene.ambience.global_light, like.level
        is_day = daylight is not None and _is_within(self._scene.darkness_level(point, like), daylight)
        return (is_day and not self.crosses_darkness(point, point, level)) or any(
            not self.crosses_darkness(light.at, point, level, light.glow.priority)
            for light in self._lights_on(point, level)
        )

    def crosses_darkness(self, start: Point, end: Point, level: str | None, priority: float = 0) -> bool:
        """Whether a line meets a darkness source of at least that priority. It is tried every half space."""
        met = [
            (math.dist(darkness.at, end), darkness, chord)
            for darkness in self._darknesses
            if (chord := _chord(darkness, start, end))
            and darkness.glow.priority >= priority
            and on_level(darkness.levels, level)
        ]
        met.sort(key=itemgetter(0))
        for _, darkness, (first, last) in met[:_MOST_SOURCES]:
            count = min(_MOST_SAMPLES, math.ceil(2 * math.dist(first, last) / self._scene.grid.size))
            points = (_between(first, last, n / (count or 1)) for n in range(count + 1))
            if any(
                self._covers(darkness, point, level) and not self._is_outshone(darkness, point, level)
                for point in points
            ) and not self._is_outshone(darkness, darkness.at, level):
                return True
        return False

    def _is_outshone(self, darkness: Source, point: Point, level: str | None) -> bool:
        return any(self._lights_on(point, level, darkness.glow.priority + 1))

    def _lights_on(self, point: Point, level: str | None, priority: int = 0) -> Iterator[Source]:
        """The lights of at least that priority which reach a point, darkness sources aside."""
        near = [
            (gap, light)
            for sources in (self._torches, self._scene.lights)
            for light in sources.near(point)
            if light.glow.priority >= priority
            and (gap := math.dist(light.at, point)) <= light.radius + EPSILON
            and on_level(light.levels, level)
            and self._is_on(light)
        ]
        near.sort(key=itemgetter(0))
        return (light for _, light in near[:_MOST_SOURCES] if self._covers(light, point, level))

    def _is_on(self, source: Source) -> bool:
        """Foundry switches a source by the scene's darkness, whatever region it stands in."""
        return _is_within(self._scene.ambience.darkness, source.glow.darkness)

    def _covers(self, source: Source, point: Point, level: str | None) -> bool:
        """Whether its angle and the walls let it reach a point that is within its radius."""
        glow = source.glow
        if glow.angle < 360 and math.dist(source.at, point) > source.core + EPSILON:
            bearing = math.degrees(math.atan2(point[1] - source.at[1], point[0] - source.at[0]))
            # A rotation of 0 faces south, which is a bearing of 90.
            if abs((bearing - glow.rotation + 90) % 360 - 180) > glow.angle / 2 + EPSILON:
                return False
        blocker = self._scene.walls.blocker
        return not (glow.walls and blocker(source.at, point, "light", level, to_token=True))


def _is_within(level: float, span: tuple[float, float] | None) -> bool:
    return span is not None and span[0] - EPSILON <= level <= span[1] + EPSILON


def _holds(region: Region, runs: list[Run], node: int, like: Place) -> bool:
    after = bisect_right(runs, node, key=lambda run: run[0])
    return (
        after > 0
        and node < runs[after - 1][1]
        and (region.bottom is None or region.bottom <= like.elevation)
        and (region.top is None or like.elevation <= region.top)
        and on_level(region.levels, like.level)
    )


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _chord(source: Source, start: Point, end: Point) -> tuple[Point, Point] | None:
    """The ends of the part of a line that is within a source's radius."""
    (x, y), (x0, y0), (x1, y1), radius = source.at, start, end, source.radius + EPSILON
    length, gap = math.dist(start, end), math.dist(start, source.at)
    if gap > length + radius:
        return None
    if not length:
        return start, end
    along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length
    half_squared = radius**2 - gap**2 + along**2
    if half_squared < 0:
        return None
    first, last = max(0, along - math.sqrt(half_squared)), min(length, along + math.sqrt(half_squared))
    return (
        (_between(start, end, first / length), _between(start, end, last / length)) if first <= last else None
    )

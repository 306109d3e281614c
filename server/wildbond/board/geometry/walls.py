"""A scene's walls, filed by where they stand, and the test of a straight line against them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wildbond.board.geometry.lattice import Box, Point
from wildbond.board.geometry.limits import MAX_WALL_LENGTH, MAX_WALLS_IN_ONE_SPOT, require_at_most
from wildbond_protocol.scene import MAX_WALLS, Scene, Wall

Sense = Literal["move", "sight", "sound", "light"]

LIMITED, NORMAL, PROXIMITY = 10, 20, 30
ORDINARY_DOOR, OPEN = 1, 1

# Walls are lengthened by this many pixels at each end, which closes joints that were drawn a hair apart.
SEAL = 1.0
_ON_THE_WALL = 1e-6
_BUCKET_SPACES = 3
_PLAIN = Wall("plain", (0, 0, 0, 0))


class Segment(Struct, frozen=True, gc=False):
    """A wall as it blocks: sealed, and clipped to the canvas. (dx, dy) is its unit direction."""

    x: float
    y: float
    dx: float
    dy: float
    length: float
    wall: Wall

    @property
    def end(self) -> Point:
        return self.x + self.dx * self.length, self.y + self.dy * self.length

    def box(self, margin: float) -> Box:
        (left, right), (top, bottom) = (sorted(ends) for ends in zip((self.x, self.y), self.end, strict=True))
        return left - margin, top - margin, right + margin, bottom + margin


def is_open(wall: Wall) -> bool:
    return wall.door != 0 and wall.ds == OPEN


def on_level(levels: tuple[str, ...], level: str | None) -> bool:
    return not levels or level is None or level in levels


def lets_through(way: int, side: float) -> bool:
    """Whether a one-way wall ignores what comes from that side: above 0 is Foundry's left."""
    return side > 0 if way == 1 else side < 0 if way == 2 else False


def _clip(start: Point, direction: Point, low: float, high: float, canvas: Point) -> tuple[float, float]:
    """The part of start + t * direction, for t from `low` to `high`, that is on the canvas."""
    for at, rate, edge in zip(start, direction, canvas, strict=True):
        if rate:
            enters, leaves = -at / rate, (edge - at) / rate
            low, high = max(low, min(enters, leaves)), min(high, max(enters, leaves))
        elif not 0 <= at <= edge:
            return 0, -1
    return low, high


class Walls:
    def __init__(self, scene: Scene):
        self.by_id: dict[str, Wall] = {}
        self.segments: dict[str, Segment] = {}
        self._canvas = scene.width, scene.height
        self._space = scene.grid.size
        self._pixels_per_unit = scene.grid.size / scene.grid.distance
        self._bucket = self._space * _BUCKET_SPACES
        self._stride = int(scene.height / self._bucket) + 3
        self._buckets: defaultdict[int, list[Segment]] = defaultdict(list)
        self._length = 0.0
        self.has_doors = self.has_levels = False

    def change(self, walls: Iterable[Wall], removed: Iterable[str]) -> tuple[list[Segment], list[Segment]]:
        """Returns the segments that went and those that came. Past a limit, nothing changes."""
        added = {wall.id: wall for wall in walls}
        leaving = self.by_id.keys() & {*removed, *added} if self.by_id else set()
        require_at_most(len(self.by_id) - len(leaving) + len(added), MAX_WALLS, "walls")
        went = [self.segments[key] for key in leaving if key in self.segments]
        came = list(filter(None, map(self._segment, added.values())))
        length = self._length + sum([s.length for s in came]) - sum(s.length for s in went)
        require_at_most(length / self._space, MAX_WALL_LENGTH, "spaces of wall")
        self._refile(went, came)
        self._length = length
        for key in leaving:
            del self.by_id[key]
            self.segments.pop(key, None)
        self.by_id.update(added)
        self.has_doors = self.has_doors or any(s.wall.door == ORDINARY_DOOR for s in came)
        self.has_levels = self.has_levels or any(s.wall.levels for s in came)
        self.segments.update({segment.wall.id: segment for segment in came})
        return went, came

    def _refile(self, went: list[Segment], came: list[Segment]) -> None:
        emptied = Counter(key for s in went for key in self._along(s.x, s.y, *s.end))
        filled: defaultdict[int, list[Segment]] = defaultdict(list)
        for s in came:
            for key in self._along(s.x, s.y, s.x + s.dx * s.length, s.y + s.dy * s.length):
                filled[key].append(s)
        crowds = [len(new) for new in filled.values()]
        crowds += (len(self._buckets[k]) - emptied[k] + len(filled[k]) for k in filled.keys() & self._buckets)
        require_at_most(max(crowds, default=0), MAX_WALLS_IN_ONE_SPOT, "walls in one spot")
        gone = {segment.wall.id for segment in went}
        for key in emptied:
            self._buckets[key] = [s for s in self._buckets[key] if s.wall.id not in gone]
        for key, new in filled.items():
            self._buckets[key] += new

    def _segment(self, wall: Wall) -> Segment | None:
        x0, y0, x1, y1 = wall.c
        length = math.hypot(x1 - x0, y1 - y0)
        if length < _ON_THE_WALL or (wall.door and is_open(wall)):
            return None
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        low, high, (width, height) = -SEAL, length + SEAL, self._canvas
        right, bottom = width - SEAL, height - SEAL
        if not (SEAL < x0 < right and SEAL < x1 < right and SEAL < y0 < bottom and SEAL < y1 < bottom):
            low, high = _clip((x0, y0), (dx, dy), low, high, self._canvas)
        return Segment(x0 + dx * low, y0 + dy * low, dx, dy, high - low, wall) if low < high else None

    def _along(self, x0: float, y0: float, x1: float, y1: float) -> Iterable[int]:
        """The buckets that a line on the canvas touches, column by column from its start."""
        size, slack = self._bucket, 1e-6
        x0, y0, x1, y1 = x0 / size, y0 / size, x1 / size, y1 / size
        left, right = (x0, x1) if x0 < x1 else (x1, x0)
        top, bottom = (y0, y1) if y0 < y1 else (y1, y0)
        first, last = int(left - slack), int(right + slack)
        if first == last or right - left < slack:
            rows = range(
                first * self._stride + int(top - slack), first * self._stride + int(bottom + slack) + 1
            )
            return rows if first == last else [*rows, *(key + self._stride for key in rows)]
        keys: list[int] = []
        slope = (y1 - y0) / (x1 - x0)
        for column in range(first, last + 1) if x0 < x1 else range(last, first - 1, -1):
            top = y0 + ((column if column > left else left) - x0) * slope
            bottom = y0 + ((column + 1 if column + 1 < right else right) - x0) * slope
            if top > bottom:
                top, bottom = bottom, top
            keys += range(
                column * self._stride + int(top - slack), column * self._stride + int(bottom + slack) + 1
            )
        return keys

    def _near(self, start: Point, end: Point) -> Iterable[Segment]:
        (x0, y0), (x1, y1), (width, height) = start, end, self._canvas
        if not (0 <= x0 <= width and 0 <= x1 <= width and 0 <= y0 <= height and 0 <= y1 <= height):
            dx, dy = x1 - x0, y1 - y0
            low, high = _clip(start, (dx, dy), 0, 1, self._canvas)
            if low > high:
                return ()
            start, end = (x0 + dx * low, y0 + dy * low), (x0 + dx * high, y0 + dy * high)
        return chain.from_iterable(filter(None, map(self._buckets.get, self._along(*start, *end))))

    def blocker(
        self,
        start: Point,
        end: Point,
        sense: Sense,
        level: str | None,
        *,
        to_token: bool = False,
        through_doors: bool = False,
        among: Iterable[Segment] | None = None,
    ) -> Segment | None:
        """A wall that stops a line, if any does. Touching a wall counts as crossing it.

        A wall that `start` stands on is ignored; with `to_token`, so is one that `end` stands on.
        """
        (x0, y0), (x1, y1) = start, end
        first_limited: Point | None = None
        for segment in self._near(start, end) if among is None else among:
            x, y, dx, dy, wall = segment.x, segment.y, segment.dx, segment.dy, segment.wall
            side0, side1 = dx * (y0 - y) - dy * (x0 - x), dx * (y1 - y) - dy * (x1 - x)
            if side0 > _ON_THE_WALL:
                if side1 > (-_ON_THE_WALL if to_token else _ON_THE_WALL):
                    continue
            elif side0 < -_ON_THE_WALL:
                if side1 < (_ON_THE_WALL if to_token else -_ON_THE_WALL):
                    continue
            elif to_token or sense != "move" or not _runs_into(segment, start, end, side1):
                continue
            elif wall.move and on_level(wall.levels, level):
                return segment
            else:
                continue
            share = side0 / (side0 - side1)
            hit = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
            if not -_ON_THE_WALL <= dx * (hit[0] - x) + dy * (hit[1] - y) <= segment.length + _ON_THE_WALL:
                continue
            kind = getattr(wall, sense)
            if not kind or lets_through(wall.dir, side0) or not on_level(wall.levels, level):
                continue
            if kind == LIMITED:
                # Two limited walls met at their joint are one crossing.
                if first_limited and math.dist(first_limited, hit) > 3 * SEAL:
                    return segment
                first_limited = first_limited or hit
            elif kind != NORMAL:
                if self._past_threshold(segment, sense, end if sense == "sound" else start):
                    return segment
            elif not (through_doors and wall.door == ORDINARY_DOOR):
                return segment
        return None

    def parts(self, centre: Point, point: Point, sense: Sense, level: str | None) -> bool:
        """Whether any wall, however it faces or lets through, cuts a point of a token off from its centre."""
        for segment in self._near(centre, point):
            wall = segment.wall
            if getattr(wall, sense) and on_level(wall.levels, level):
                plain = replace(segment, wall=_PLAIN)
                if self.blocker(centre, point, "move", level, among=(plain,)):
                    return True
        return False

    def in_box(self, box: Box) -> Iterator[Segment]:
        """Every wall that touches a box, and some that are near it. One may come more than once."""
        left, right = (int(min(max(x, 0), self._canvas[0]) / self._bucket) for x in box[::2])
        top, bottom = (int(min(max(y, 0), self._canvas[1]) / self._bucket) for y in box[1::2])
        for column in range(left * self._stride, (right + 1) * self._stride, self._stride):
            for key in range(column + top, column + bottom + 1):
                yield from self._buckets.get(key, ())

    def run_through(self, points: Sequence[Point], sides: Sequence[Point], level: str | None) -> bool:
        """Whether a wall that stops movement, from either side, touches the outline round some points.

        `sides` are the directions of the outline's sides. A wall misses it only if, seen along one of those
        or along the wall, the two lie apart.
        """

        def are_apart(ends: Sequence[Point], dx: float, dy: float) -> bool:
            ours, theirs = ([dx * y - dy * x for x, y in group] for group in (points, ends))
            return min(ours) > max(theirs) + _ON_THE_WALL or min(theirs) > max(ours) + _ON_THE_WALL

        xs, ys = zip(*points, strict=True)
        return any(
            not any(are_apart(((s.x, s.y), s.end), *side) for side in ((s.dx, s.dy), *sides))
            for s in self.in_box((min(xs), min(ys), max(xs), max(ys)))
            if s.wall.move and on_level(s.wall.levels, level)
        )

    def _past_threshold(self, segment: Segment, sense: Sense, source: Point) -> bool:
        """Whether a proximity or distance wall blocks, given how far from it the eye, noise or light is."""
        x, y, dx, dy, wall = segment.x, segment.y, segment.dx, segment.dy, segment.wall
        threshold = getattr(wall, f"{sense}_threshold")
        if not threshold:
            return True
        along = min(max(dx * (source[0] - x) + dy * (source[1] - y), 0), segment.length)
        is_near: bool = (
            math.dist(source, (x + dx * along, y + dy * along)) < threshold * self._pixels_per_unit
        )
        is_proximity: bool = getattr(wall, sense) == PROXIMITY
        return is_near != is_proximity


def _runs_into(segment: Segment, start: Point, end: Point, end_side: float) -> bool:
    """Whether a line that starts level with a wall, beyond its end, runs into it lengthwise."""
    first, last = (segment.dx * (x - segment.x) + segment.dy * (y - segment.y) for x, y in (start, end))
    return abs(end_side) <= _ON_THE_WALL and (first < 0 <= last or last <= segment.length < first)

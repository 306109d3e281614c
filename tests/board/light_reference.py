"""A slow, obvious account of docs/light.md, which shares no code with the board.

Every source is tried for every point, and every wall for every line.
"""

import math
from functools import cache

from tests.board.reference import Reference, is_inside, side


class LightReference:
    def __init__(self, scene, carried=()):
        self.scene, self.grid, self.space = scene, Reference(scene), scene.grid.size
        self.scale = scene.grid.size / scene.grid.distance
        sources = [((it.x, it.y), it.width / 2, it.glow) for it in scene.lights if not it.hidden]
        sources += [(self.grid.middle(place), min(self.extent(place)) / 2, glow) for place, glow in carried]
        level = scene.ambience.darkness
        on = [it for it in sources if it[2].radius and it[2].darkness[0] <= level <= it[2].darkness[1]]
        self.lights = [source for source in on if not source[2].negative]
        self.darknesses = [source for source in on if source[2].negative]
        self.walls = []
        for wall in scene.walls:
            a, b = wall.c[:2], wall.c[2:]
            if a != b and not (wall.door and wall.ds == 1):
                dx, dy = ((q - p) / math.dist(a, b) for p, q in zip(a, b, strict=True))
                self.walls.append(((a[0] - dx, a[1] - dy), (b[0] + dx, b[1] + dy), wall))
        self.covers = cache(self.covers)

    def extent(self, place):
        x, y = self.grid.middle(place)
        return 2 * (x - place.x), 2 * (y - place.y)

    def is_blocked(self, start, end, sense):
        limited = []
        for a, b, wall in self.walls if start != end else ():
            kind, before, after = getattr(wall, sense), side(a, b, start), side(a, b, end)
            if not kind or before * after >= 0 or min(abs(before), abs(after)) < 1e-6:
                continue
            if side(start, end, a) * side(start, end, b) > 0 or wall.dir == (1 if before > 0 else 2):
                continue
            threshold = getattr(wall, f"{sense}_threshold")
            if kind == 10:
                limited.append(math.dist(start, end) * before / (before - after))
            elif kind == 20 or not threshold or (gap(a, b, start) < threshold * self.scale) == (kind == 40):
                return True
        return bool(limited) and max(limited) - min(limited) > 3

    def covers(self, source, point):
        at, core, glow = source
        distance = math.dist(at, point)
        if distance > glow.radius * self.scale + core:
            return False
        facing = -math.sin(math.radians(glow.rotation)), math.cos(math.radians(glow.rotation))
        ahead = facing[0] * (point[0] - at[0]) + facing[1] * (point[1] - at[1])
        if glow.angle < 360 and distance > core and ahead < distance * math.cos(math.radians(glow.angle / 2)):
            return False
        return not (glow.walls and self.is_blocked(at, point, "light"))

    def is_dark(self, darkness, point):
        stronger = [light for light in self.lights if light[2].priority > darkness[2].priority]
        return self.covers(darkness, point) and not any(
            self.covers(light, spot) for light in stronger for spot in (point, darkness[0])
        )

    def crosses_darkness(self, start, end, priority, lenient):
        """By twentieths of a space. If `lenient`, only a stretch of over half a space, or an end, counts."""
        count = math.ceil(20 * math.dist(start, end) / self.space) or 1
        for darkness in (it for it in self.darknesses if it[2].priority >= priority):
            if self.is_dark(darkness, start) or self.is_dark(darkness, end):
                return True
            # The strict reading also counts a line that only grazes the rim.
            at, core, glow = darkness
            rim = glow.radius * self.scale + core
            stretch = 0
            for n in range(count + 1):
                point = tuple(s + (e - s) * n / count for s, e in zip(start, end, strict=True))
                over = math.dist(at, point) - rim
                if not lenient and 0 < over < self.space / 20:
                    point = tuple(
                        c + (p - c) * (rim - 1e-6) / (rim + over) for c, p in zip(at, point, strict=True)
                    )
                stretch = stretch + 1 if self.is_dark(darkness, point) else 0
                if stretch > (12 if lenient else 0):
                    return True
        return False

    def level_at(self, point):
        base, levels = self.scene.ambience.darkness, []
        centre = self.grid.centre(self.grid.spaces_near(point, 1)[0]) if self.scene.grid.type else point
        for region in self.scene.regions:
            for mode, by in region.shades if is_inside(region, centre) else ():
                levels.append(by if mode == "override" else base * (1 - by) + by * (mode == "darken"))
        return min(levels, default=base)

    def is_lit(self, point, lenient):
        daylight = self.scene.ambience.global_light
        is_day = daylight and daylight[0] <= self.level_at(point) <= daylight[1]
        return (is_day and not self.crosses_darkness(point, point, 0, lenient)) or any(
            self.covers(light, point)
            and not self.crosses_darkness(light[0], point, light[2].priority, lenient)
            for light in self.lights
        )

    def corners(self, place):
        (x, y), (width, height) = self.grid.middle(place), self.extent(place)
        inset = min(self.space, width, height) / 4
        found = [
            (x + i * (width / 2 - inset), y + j * (height / 2 - inset)) for i in (-1, 1) for j in (-1, 1)
        ]
        return [corner for corner in found if not self.is_parted((x, y), corner)]

    def is_parted(self, centre, corner):
        return any(
            wall.sight
            and abs(side(a, b, centre)) > 1e-6
            and side(a, b, centre) * side(a, b, corner) <= 0
            and side(centre, corner, a) * side(centre, corner, b) <= 0
            for a, b, wall in self.walls
        )

    def sees(self, me, other, darkvision, priority, lenient):
        eye, target = self.grid.middle(me), self.grid.middle(other)
        lines = [(eye, point) for point in (target, *self.corners(other))]
        lines += [(corner, target) for corner in self.corners(me)]
        return not self.crosses_darkness(eye, eye, priority, lenient) and any(
            not self.is_blocked(start, end, "sight")
            and (darkvision or self.is_lit(end, lenient))
            and not self.crosses_darkness(start, end, priority, lenient)
            for start, end in lines
        )


def gap(a, b, point):
    beyond = (
        max(math.dist(a, point), math.dist(b, point)) ** 2
        - min(math.dist(a, point), math.dist(b, point)) ** 2
    )
    return (
        min(math.dist(a, point), math.dist(b, point))
        if beyond > math.dist(a, b) ** 2
        else abs(side(a, b, point))
    )

"""A slow, obvious account of T4 and W13 on grids, which shares no code with the board.

A space is its (column, row). Every step is tested against the walls as it is taken, and the search is a
textbook Dijkstra over (footprint, squeezed part, diagonals so far).
"""

import heapq
import itertools
import math
from functools import cache

ROOT_3 = math.sqrt(3)
TINY = 1e-6
DIAGONAL_COSTS = [(1, 1), (math.sqrt(2),) * 2, (1.5, 1.5), (2, 2), (1, 2), (2, 1), (math.inf,) * 2]


def side(a, b, point):
    """How far a point is to Foundry's left of the line from a to b."""
    return ((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])) / math.dist(a, b)


def is_on(a, b, point):
    return (
        abs(side(a, b, point)) < TINY and math.dist(a, point) + math.dist(point, b) < math.dist(a, b) + TINY
    )


def solid_walls(scene, seal=1):
    """(start, end, direction) of each wall that stops movement, made longer by `seal` at each end."""
    walls = []
    for wall in scene.walls:
        a, b = wall.c[:2], wall.c[2:]
        if wall.move and a != b and not (wall.door and wall.ds == 1):
            dx, dy = ((q - p) / math.dist(a, b) * seal for p, q in zip(a, b, strict=True))
            walls.append(((a[0] - dx, a[1] - dy), (b[0] + dx, b[1] + dy), wall.dir))
    return walls


def stops(wall, start, end):
    """Whether a move touches a wall, other than by crossing a one-way wall the way that it allows."""
    a, b, direction = wall
    from_side, to_side = side(a, b, start), side(a, b, end)
    if (direction == 1 and from_side > to_side + TINY) or (direction == 2 and from_side < to_side - TINY):
        return False
    crosses = from_side * to_side < 0 and side(start, end, a) * side(start, end, b) < 0
    return crosses or is_on(a, b, start) or is_on(a, b, end) or is_on(start, end, a) or is_on(start, end, b)


def is_inside(region, point):
    crossings = 0
    for ring in region.rings:
        corners = list(zip(ring[::2], ring[1::2], strict=True))
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
            if (y0 > point[1]) != (y1 > point[1]):
                crossings += point[0] < x0 + (point[1] - y0) * (x1 - x0) / (y1 - y0)
    return crossings % 2 == 1


class Reference:
    def __init__(self, scene):
        self.scene, self.size, self.kind = scene, scene.grid.size, scene.grid.type
        self.feet = scene.grid.distance * (5 / 1.5 if scene.grid.units == "m" else 1)
        self.walls = solid_walls(scene)
        for method in ("neighbours", "is_open", "walls_around", "is_unparted", "footprint", "cores"):
            setattr(self, method, cache(getattr(self, method)))

    def centre(self, space):
        if self.kind == 1:
            return (space[0] + 0.5) * self.size, (space[1] + 0.5) * self.size
        along, across = space if self.kind < 4 else space[::-1]
        pushed = across % 2 == (1 if self.kind in (2, 4) else 0)
        centre = (along + 0.5 * pushed) * self.size, (1.5 * across + 1) * self.size / ROOT_3
        return centre if self.kind < 4 else centre[::-1]

    def spaces_near(self, point, radius):
        column = round(point[0] / self.size / (ROOT_3 / 2 if self.kind > 3 else 1))
        row = round(point[1] / self.size / (ROOT_3 / 2 if self.kind in (2, 3) else 1))
        around = range(-radius - 1, radius + 2)
        spaces = [(column + c, row + r) for c in around for r in around]
        return sorted(spaces, key=lambda space: math.dist(self.centre(space), point))

    def middle(self, place):
        width, height = place.width * self.size, place.height * self.size
        if self.kind in (2, 3):
            height = (0.75 * place.height + 0.25) * self.size * 2 / ROOT_3
        if self.kind in (4, 5):
            width = (0.75 * place.width + 0.25) * self.size * 2 / ROOT_3
        return place.x + width / 2, place.y + height / 2

    def footprint(self, place):
        size = math.ceil(place.width)
        if self.kind > 1:
            return tuple(sorted(self.spaces_near(self.middle(place), size)[: (1, 3, 7, 12)[size - 1]]))
        left, top = (math.floor(v / self.size - size / 2 + 0.5) for v in self.middle(place))
        return tuple((left + c, top + r) for c in range(size) for r in range(size))

    def is_on_map(self, space):
        x, y = self.centre(space)
        return TINY < x < self.scene.width - TINY and TINY < y < self.scene.height - TINY

    def neighbours(self, space):
        """By the step's vector, in hundredths of a space."""
        here, found = self.centre(space), {}
        for other in itertools.product(range(space[0] - 1, space[0] + 2), range(space[1] - 1, space[1] + 2)):
            there = self.centre(other)
            if 0 < math.dist(here, there) < self.size * 1.5:
                found[tuple(round((b - a) / self.size * 100) for a, b in zip(here, there, strict=True))] = (
                    other
                )
        return found

    def walls_around(self, block):
        """Those that could come near a block of 4 x 4 spaces."""
        x, y = self.centre((block[0] * 4 + 2, block[1] * 4 + 2))
        far = 5 * self.size
        return [
            (a, b, direction)
            for a, b, direction in self.walls
            if min(a[0], b[0]) - far < x < max(a[0], b[0]) + far
            and min(a[1], b[1]) - far < y < max(a[1], b[1]) + far
        ]

    def is_open(self, space, onward):
        walls = self.walls_around((space[0] // 4, space[1] // 4))
        return self.is_on_map(onward) and not any(
            stops(w, self.centre(space), self.centre(onward)) for w in walls
        )

    def is_unparted(self, spaces, ways=any):
        pairs = [(a, b) for a in spaces for b in spaces if b in self.neighbours(a).values()]
        return all(ways((self.is_open(a, b), self.is_open(b, a))) for a, b in pairs)

    def cores(self, spaces):
        """The parts one size smaller, as positions in the footprint."""
        count = {1: 0, 4: 1, 9: 4, 16: 9, 3: 1, 7: 3}[len(spaces)]
        widest = {1: 1, 3: 1.1, 4: 1.5, 9: 2.9}.get(count, 0) * self.size
        return [
            part
            for part in itertools.combinations(range(len(spaces)), count)
            if part
            and all(
                math.dist(self.centre(spaces[a]), self.centre(spaces[b])) < widest for a in part for b in part
            )
        ]

    def steps_apart(self, a, b):
        """The steps along each of two axes between two spaces."""
        if self.kind == 1:
            return abs(a[0] - b[0]), abs(a[1] - b[1])
        along, across = (abs(p - q) for p, q in zip(self.centre(a), self.centre(b), strict=True))
        along, across = (along, across) if self.kind < 4 else (across, along)
        rows = round(across / (self.size * ROOT_3 / 2))
        return rows + max(0, round(along / self.size - rows / 2)), 0

    def distance(self, ours, theirs):
        return min(self._feet_apart(a, b) for a in ours for b in theirs)

    def _feet_apart(self, a, b):
        fewer, more = sorted(self.steps_apart(a, b))
        if more <= 1:
            return min(5, more * self.feet)
        diagonals = sum(min(2, DIAGONAL_COSTS[self.scene.grid.diagonals][n % 2]) for n in range(fewer))
        return round((more - fewer + diagonals) * self.feet, 6)

    def rate(self, spaces, mover, squeezed, avoids_danger=False):
        """What entering a footprint multiplies a step's cost by."""
        regions = [r for r in self.scene.regions if any(is_inside(r, self.centre(s)) for s in spaces)]
        creatures = [o for o in mover.obstacles if set(self.footprint(o.place)) & set(spaces)]
        start = set(self.footprint(mover.place))
        if any(o.blocks and not start & set(self.footprint(o.place)) for o in creatures):
            return math.inf
        if any(r.walk_cost is None or (avoids_danger and r.danger) for r in regions):
            return math.inf
        difficult = squeezed or any(r.difficult for r in regions) or any(o.difficult for o in creatures)
        multiplier = max((r.walk_cost for r in regions if r.walk_cost != 1), default=1)
        return multiplier * (1 + difficult + any(r.water for r in regions))

    def is_free(self, spaces, mover):
        return not any(set(self.footprint(o.place)) & set(spaces) for o in mover.obstacles)

    def moves(self, state, mover, avoids_danger=False):
        """(feet, diagonal, next state) for each legal step."""
        spaces, core, diagonals = state
        everything = tuple(range(len(spaces)))
        for vector in self.neighbours(spaces[0]):
            onward = tuple(self.neighbours(space)[vector] for space in spaces)
            if not all(map(self.is_on_map, onward)):
                continue
            fits, is_roomy = self.is_unparted(onward), self.is_unparted(onward, all)
            diagonal = self.kind == 1 and 0 not in vector
            price = DIAGONAL_COSTS[self.scene.grid.diagonals][diagonals] if diagonal else 1
            may_squeeze = not is_roomy and self.is_unparted(spaces, all)
            parts = [core] if core else [everything] * fits + self.cores(spaces) * may_squeeze
            for part in parts:
                is_whole = part == everything or is_roomy
                can_step = all(self.is_open(spaces[n], onward[n]) for n in part)
                if can_step and self.is_unparted(tuple(onward[n] for n in part)):
                    feet = price * self.feet * self.rate(onward, mover, not is_whole, avoids_danger)
                    if feet < math.inf:
                        yield feet, diagonal, (onward, None if is_whole else part, (diagonals + diagonal) % 2)

    def can_stop(self, state):
        """A body may cross a one-way wall, but not stay astride it."""
        spaces, core, _ = state
        return self.is_unparted(tuple(spaces[n] for n in core) if core else spaces, all)

    def flood(self, mover, budget=math.inf, avoids_danger=False):
        """For each footprint within the budget: its least cost, and then the least length by the ruler."""
        tie = itertools.count()
        queue = [(0, 0, next(tie), 0, (self.footprint(mover.place), None, 0))]
        seen, best = set(), {}
        while queue:
            rounded, length, _, cost, state = heapq.heappop(queue)
            if state not in seen:
                seen.add(state)
                if self.can_stop(state):
                    best.setdefault(tuple(sorted(state[0])), (rounded, length))
                for feet, diagonal, onward in self.moves(state, mover, avoids_danger):
                    if onward not in seen and cost + feet <= budget + TINY:
                        longer = round(length + (math.sqrt(2) if diagonal else 1), 9)
                        heapq.heappush(queue, (round(cost + feet, 6), longer, next(tie), cost + feet, onward))
        return best

    def stands_clear(self, place):
        """Whether a token is on the grid with no wall on it, as `flood` takes its start to be."""
        spaces = self.footprint(place)
        on_a_wall = any(
            abs(side(a, b, point)) < 1.5 and math.dist(a, point) + math.dist(point, b) < math.dist(a, b) + 3
            for point in [*map(self.centre, spaces), self.middle(place)]
            for a, b, _ in self.walls
        )
        return all(map(self.is_on_map, spaces)) and self.is_unparted(spaces, all) and not on_a_wall

    def can_touch(self, place, target, reach):
        """For two tokens of one space."""
        if self.distance(self.footprint(place), self.footprint(target)) > reach + TINY:
            return False
        start, end = self.middle(place), self.middle(target)
        return start == end or not any(stops(wall, start, end) for wall in self.walls)

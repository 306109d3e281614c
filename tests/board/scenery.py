"""Scenes for tests, by hand or at random. Walls and regions are given in grid lines."""

import itertools
import random

from wildbond.board import Board, Mover, Obstacle
from wildbond_protocol.scene import Grid, Region, Scene, Wall

SPACE = 100
HEX_TYPES = (2, 3, 4, 5)
GRIDS = [Grid(diagonals=rule) for rule in range(7)] + [Grid(type=kind) for kind in HEX_TYPES]
GRIDLESS = Grid(type=0)

_ids = itertools.count()


def grid_name(grid):
    return f"type{grid.type}-diagonals{grid.diagonals}"


def wall(*line, **fields):
    return Wall(fields.pop("id", f"wall-{next(_ids)}"), tuple(c * SPACE for c in line), **fields)


def fence(left, top, right, bottom, **fields):
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return [wall(*corners[n - 1], *corners[n], **fields) for n in range(4)]


def region(left, top, right, bottom, /, **fields):
    ring = tuple(c * SPACE for c in (left, top, right, top, right, bottom, left, bottom))
    return Region(fields.pop("id", f"region-{next(_ids)}"), (ring,), **fields)


def board_of(*things, spaces=40, **grid):
    walls = tuple(thing for thing in things if isinstance(thing, Wall))
    regions = tuple(thing for thing in things if isinstance(thing, Region))
    side = spaces * grid.get("size", SPACE)
    return Board(Scene("scene", side, side, grid=Grid(**grid), walls=walls, regions=regions))


def path_of(board, route):
    return [board.space_of(place) for place in route.places]


def random_wall(chance, grid, spaces):
    """On grid lines, through the centres of spaces, or anywhere; some are doors, one-way or not solid."""
    style = chance.choice(("lines", "lines", "centres", "anywhere")) if grid.type < 2 else "anywhere"
    if style == "anywhere":
        x, y = chance.uniform(-1, spaces + 1), chance.uniform(-1, spaces + 1)
        dx, dy = chance.uniform(-5, 5), chance.uniform(-5, 5)
    else:
        x, y = (chance.randrange(spaces) + 0.5 * (style == "centres") for _ in "xy")
        length = chance.randrange(6)
        dx, dy = chance.choice(((length, 0), (0, length), (length, 0), (0, -length), (length, -length)))
    fields = chance.choice(
        [{}] * 6 + [{"dir": 1}, {"dir": 2}, {"move": 0}, {"door": 1, "ds": chance.randrange(3)}, {"door": 2}]
    )
    return wall(x, y, x + dx, y + dy, **fields)


def random_region(chance, spaces):
    ring = tuple(chance.uniform(-1, spaces + 1) * SPACE for _ in range(2 * chance.randint(3, 5)))
    kinds = [{"difficult": True}] * 3 + [{"water": True}, {"walk_cost": 1.5}, {"walk_cost": 0.5}]
    return Region(f"region-{next(_ids)}", (ring,), **chance.choice([*kinds, {"walk_cost": None}]))


def random_scene(chance, grid, spaces=12, most_regions=2):
    walls = tuple(random_wall(chance, grid, spaces) for _ in range(chance.randrange(22)))
    if chance.random() < 0.5:
        left, top = (chance.randrange(spaces - 3) + 0.13 * (grid.type > 1) for _ in "xy")
        walls += tuple(fence(left, top, left + 3, top + 3))
    regions = tuple(random_region(chance, spaces) for _ in range(chance.randint(0, most_regions)))
    return Scene("scene", spaces * SPACE, spaces * SPACE, grid=grid, walls=walls, regions=regions)


def random_fight(chance, board, reference, size=1, spaces=12):
    """A mover that stands clear of the walls, and the creatures round it. None if it found no room."""

    def anywhere(size):
        places = (
            board.place_at(chance.randrange(spaces - 1), chance.randrange(spaces - 1), size)
            for _ in range(30)
        )
        return next(filter(reference.stands_clear, places), None)

    start = anywhere(size)
    others = [place for _ in range(5) if (place := anywhere(1))]
    others = [place for place in dict.fromkeys(others) if start and not board.overlaps(start, place)]
    obstacles = tuple(Obstacle(place, chance.random() < 0.5, chance.random() < 0.5) for place in others)
    return Mover(start, chance.choice((10, 15, 25, 30, 40)), obstacles=obstacles) if others else None


def seeded(*words):
    return random.Random(" ".join(map(str, words)))

"""Generated maps for the benchmarks: square grids of 100 pixels and 5 ft a space."""

import random

from msgspec.structs import replace

from wildbond_protocol.scene import Place, Scene, Wall

SPACE = 100


def _scene(name, size, lines):
    walls = (
        Wall(f"wall-{n}", tuple(c * SPACE for c in line), door=door) for n, (line, door) in enumerate(lines)
    )
    return Scene(name, size * SPACE, size * SPACE, name=name, walls=tuple(walls))


def space(column, row, size=1):
    return Place(column * SPACE, row * SPACE, size, size)


def vault(size):
    """The space that `dungeon` walls in, so that there is no route to it."""
    return space(size - 2, size // 2)


def dungeon(size, walls, seed=1, doorway=1):
    """Rooms of 5 x 5 with a doorway in each side. One doorway in eight has a closed door.

    A random choice of those walls is kept, to make up the count. Where they are too few, the rest are
    short walls strewn about the rooms.
    """
    chance = random.Random(seed)
    x, y = size - 2, size // 2
    corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
    sealed = [((*corners[n - 1], *corners[n]), 0) for n in range(4)]
    lines = []
    for across in range(5, size, 5):
        for along in range(0, size - 4, 5):
            for order in (1, -1):
                gap = along + chance.choice((1, 2, 3))
                pieces = [(along, gap, 0), (min(gap + doorway, along + 5), along + 5, 0)]
                pieces += [(gap, min(gap + doorway, along + 5), 1)] * (chance.random() < 1 / 8)
                lines += [((*(across, a)[::order], *(across, b)[::order]), door) for a, b, door in pieces]
    chance.shuffle(lines)
    while len(lines) < walls:
        x, y, order = chance.randrange(3, size - 3), chance.randrange(3, size - 3), chance.choice((1, -1))
        lines.append(((*(x, y)[::order], *(x, y + 1)[::order]), 0))
    return _scene(f"dungeon-{size}", size, sealed + lines[: walls - len(sealed)])


def open_ground(size):
    return _scene(f"open-{size}", size, [])


def with_cell(scene, x, y, side):
    """The scene with a square walled in. Its top-left corner and its side are in pixels."""
    corners = [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]
    cell = tuple(Wall(f"cell-{x}-{n}", (*corners[n - 1], *corners[n])) for n in range(4))
    return replace(scene, walls=scene.walls + cell)


def maze(size):
    """One corridor, a space wide, that winds through every space from the top left to the bottom row."""
    lines = [((1 - row % 2, row, size - row % 2, row), 0) for row in range(1, size)]
    return _scene(f"maze-{size}", size, lines)


def crowd(size, count, seed=1):
    """Places for that many tokens, on different spaces and away from the map's edge."""
    spaces = random.Random(seed).sample(range((size - 6) ** 2), count)
    return [space(3 + n % (size - 6), 3 + n // (size - 6)) for n in spaces]

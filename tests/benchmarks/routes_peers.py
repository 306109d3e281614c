"""The same maps for PyPI's `pathfinding` and for scipy, built before any clock starts."""

import numpy
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from wildbond.board.geometry.layout import Layout
from wildbond.board.routes.bits import from_runs, to_bytes
from wildbond.board.routes.cache import Cache


def open_steps(scene):
    """For each space of a square grid, the spaces that it can step to."""
    layout = Layout(scene)
    lattice = layout.grid.lattice
    bitsets = Cache(layout).open_steps(None).open(from_runs(lattice.all_runs()), through_doors=False)
    masks = [to_bytes(nodes, lattice.size) for nodes in bitsets]
    return {
        (q, r): [(q + step.dq, r + step.dr) for n, step in enumerate(lattice.steps) if masks[n][node]]
        for run in lattice.all_runs()
        for node in range(*run)
        for q, r in [lattice.cell(node)]
    }


class _WalledGrid(Grid):
    """`pathfinding` knows only blocked cells. This drops from its neighbours those that a wall cuts off."""

    def __init__(self, steps):
        width, height = (max(axis) + 1 for axis in zip(*steps, strict=True))
        super().__init__(width=width, height=height)
        self._beside_walls = {space: set(onward) for space, onward in steps.items() if len(onward) < 8}

    def neighbors(self, node, diagonal_movement):
        found, onward = super().neighbors(node, diagonal_movement), self._beside_walls.get((node.x, node.y))
        return found if onward is None else [other for other in found if (other.x, other.y) in onward]


class _ListedGrid(_WalledGrid):
    """Quicker than the library as it comes: each space's neighbours are listed beforehand."""

    def __init__(self, steps):
        super().__init__(steps)
        self._onward = {space: [self.node(*s) for s in onward] for space, onward in steps.items()}

    def neighbors(self, node, diagonal_movement):
        return self._onward[node.x, node.y]


class Pathfinding:
    """Its A* finder. It resets its grid before each search, and that is part of its time."""

    def __init__(self, steps, listed=False):
        self._grid = (_ListedGrid if listed else _WalledGrid)(steps)

    def route(self, start, end):
        finder = AStarFinder(diagonal_movement=DiagonalMovement.always)
        return finder.find_path(self._grid.node(*start), self._grid.node(*end), self._grid)[0]


class Scipy:
    def __init__(self, steps):
        self._spaces = list(steps)
        self._numbers = {space: n for n, space in enumerate(steps)}
        pairs = [(self._numbers[a], self._numbers[b]) for a, onward in steps.items() for b in onward]
        self._graph = csr_matrix((numpy.ones(len(pairs)), tuple(zip(*pairs, strict=True))), (len(steps),) * 2)

    def route(self, start, end):
        first, node = self._numbers[start], self._numbers[end]
        _, previous = dijkstra(self._graph, indices=first, return_predecessors=True)
        path = [node]
        while (node := previous[node]) >= 0:
            path.append(node)
        return [self._spaces[n] for n in reversed(path)] if path[-1] == first else []

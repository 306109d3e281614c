"""Times a far route on the large dungeon. CPython and the browser's Python both run this file."""

import time

from msgspec.structs import replace

from tests.benchmarks import dungeons
from wildbond.board import Board, Mover, Obstacle

BOARD = Board(dungeons.dungeon(200, 10_000))
CROWD = tuple(Obstacle(place, n % 2 == 0, True) for n, place in enumerate(dungeons.crowd(200, 200)))
MOVER = Mover(BOARD.place_at(0, 0), 30, obstacles=CROWD)


def milliseconds():
    # The board keeps its searches for the latest mover, so another is asked about first.
    BOARD.approach(replace(MOVER, walk=0), MOVER.place, 5)
    began = time.perf_counter()
    route = BOARD.chase(MOVER, BOARD.place_at(199, 199), 5)
    taken = time.perf_counter() - began
    assert route.stopped == "speed"
    return taken * 1000

"""Prints the peak memory in MiB of a process that has the server loaded and routes across one map."""

import sys

import msgspec

import wildbond.net.server  # noqa: F401 (its memory is part of the figure)
from tests.benchmarks import dungeons
from wildbond.board import Board, Mover, Obstacle
from wildbond_protocol.scene import Scene


def peak_mib():
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 2**20
    if sys.platform == "linux":
        # getrusage would report the peak of the process that started this one, if that was higher.
        with open("/proc/self/status") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 2**10
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main(kind, size):
    made = dungeons.maze(size) if kind == "maze" else dungeons.dungeon(size, 10_000)
    board = Board(msgspec.json.decode(msgspec.json.encode(made), type=Scene))
    crowd = tuple(Obstacle(place, False, True) for place in dungeons.crowd(size, 200))
    for target in (dungeons.space(size - 1, size - 1), dungeons.vault(size)):
        for width in (1, 2) if kind == "dungeon" else (1,):
            board.chase(Mover(dungeons.space(0, 0, width), 30, obstacles=crowd), target, 5)
    print(peak_mib())


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))

"""Times routes beside other pathfinders: python -m tests.benchmarks.routes [--scenes DIR].

Times are CPU time, the median of repeats that take turns, so a busy machine slows all sides alike. Wildbond's
time is a whole answer to W7, with nothing kept from the call before: the ground, the search, the route.
"""

import argparse
import gc
import math
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections import deque
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tests.benchmarks import dungeons
from tests.benchmarks.routes_peers import Pathfinding, Scipy, open_steps
from wildbond.board import Board, Mover, Obstacle
from wildbond.maps.export import read_scene
from wildbond_protocol.scene import Grid, SceneChange, Wall

LARGE, SMALL = (200, 10_000), (64, 1_000)


def milliseconds(*jobs, repeats=9):
    """The median time of each job. A quick one is run many times over, as Windows' clock is coarse."""

    def timed(job, count):
        gc.collect()
        began = time.process_time()
        for _ in range(count):
            job()
        return (time.process_time() - began) / count * 1_000

    gc.freeze()
    counts = [math.ceil(30 / max(timed(job, 2), 0.05)) for job in jobs]
    rounds = [[timed(job, count) for job, count in zip(jobs, counts, strict=True)] for _ in range(repeats)]
    gc.unfreeze()
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def report(work, measured, ratio, target):
    """`target` is a comparison and a number, such as ">= 15". Returns whether it is met."""
    sign, bound = target.split()
    is_met = ratio >= float(bound) if sign == ">=" else ratio <= float(bound)
    print(f"| {work} | {measured} | {ratio:.3g} | {target} | {'met' if is_met else 'MISSED'} |", flush=True)
    return is_met


def afresh(board, move, mover, target):
    """The board keeps its searches for the latest mover, so another is asked about first."""
    board.approach(replace(mover, walk=0), mover.place, 5)
    return move(mover, target, 5)


def against_peers(name, scene, ends, least, obstacles=(), with_scipy=False):
    board, steps = Board(scene), open_steps(scene)
    peers = [Pathfinding(steps), Pathfinding(steps, listed=True), *([Scipy(steps)] if with_scipy else [])]
    for kind, (start, end) in ends.items():
        mover, target = Mover(board.place_at(*start), 30, obstacles=obstacles), board.place_at(*end)
        jobs = [
            partial(afresh, board, board.chase, mover, target),
            *(partial(p.route, start, end) for p in peers),
        ]
        route, *paths = (job() for job in jobs)
        if any(bool(path) != (route.stopped in (None, "speed")) for path in paths):
            raise AssertionError(f"{name}, {kind}: the pathfinders disagree on whether there is a route")
        ours, theirs, listed, *scipy = milliseconds(*jobs)
        measured = f"{theirs:.3g} / {ours:.3g} ms (with listed neighbours: {listed / ours:.3g} times)"
        yield report(f"{name}, {kind}: `pathfinding` / ours", measured, theirs / ours, least)
        for time_taken in scipy:
            measured = f"{ours:.3g} / {time_taken:.3g} ms"
            yield report(f"{name}, {kind}: ours / scipy", measured, ours / time_taken, "<= 2.5")


def reached_from(steps, start):
    """The spaces that can be reached, nearest first."""
    found, queue = {start: None}, deque([start])
    while queue:
        for space in steps[queue.popleft()]:
            if space not in found:
                found[space] = None
                queue.append(space)
    return list(found)


def real_map(path):
    """Far is end to end of the largest open area; unreachable is its middle, newly walled in."""
    scene = read_scene(path)
    steps, largest = open_steps(scene), []
    unseen = dict.fromkeys(steps)
    while len(unseen) > len(largest):
        area = reached_from(steps, next(iter(unseen)))
        largest = max(largest, area, key=len)
        for space in area:
            unseen.pop(space, None)
    start = next(space for space in reversed(largest) if len(reached_from(steps, space)) > len(largest) / 2)
    area = reached_from(steps, start)
    yield from against_peers(path.stem, scene, {"far": (start, area[-1])}, ">= 4")
    x, y = area[len(area) // 2]
    corners = [
        (c * scene.grid.size, r * scene.grid.size)
        for c, r in ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
    ]
    cell = tuple(Wall(f"cell-{n}", (*corners[n - 1], *corners[n])) for n in range(4))
    ends = {"unreachable": (start, (x, y))}
    yield from against_peers(path.stem, replace(scene, walls=scene.walls + cell), ends, ">= 4")


def crowd_of(size, count):
    return tuple(Obstacle(place, n % 2 == 0, True) for n, place in enumerate(dungeons.crowd(size, count)))


def generated_maps():
    ends = {"far": ((0, 0), (199, 199)), "unreachable": ((0, 0), (198, 100))}
    yield from against_peers(
        "200 x 200 dungeon", dungeons.dungeon(*LARGE), ends, ">= 15", crowd_of(200, 200), True
    )
    yield from against_peers("200 x 200 maze", dungeons.maze(200), {"far": ((0, 0), (0, 199))}, ">= 1")


def door():
    scene = dungeons.dungeon(*LARGE)
    board, closed = Board(scene), next(wall for wall in scene.walls if wall.door)

    def open_and_close():
        board.apply(SceneChange(scene.id, (replace(closed, ds=1),)))
        board.apply(SceneChange(scene.id, (closed,)))

    loading, both = milliseconds(partial(Board, scene), open_and_close)
    yield report("a door, as % of loading", f"{both / 2:.3g} / {loading:.3g} ms", 50 * both / loading, "<= 3")


def mebibytes_held(scene):
    tracemalloc.start()
    board = Board(scene)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del board
    return held / 2**20


def short_route(board, size, crowd):
    """The first move of exactly 30 ft eastward from near the middle of the map."""
    for row in range(size // 2, size):
        mover = Mover(board.place_at(size // 2, row), 30, obstacles=crowd)
        job = partial(afresh, board, board.approach, mover, board.place_at(size // 2 + 7, row))
        if job().cost == 30:
            return job
    raise AssertionError("the dungeon has no such route")


def ten_times_the_map():
    scenes = [dungeons.dungeon(*LARGE), dungeons.dungeon(*SMALL)]
    large, small = milliseconds(*(partial(Board, scene) for scene in scenes))
    yield report("ten times the map: loading", f"{large:.3g} / {small:.3g} ms", large / small, "<= 15")
    large, small = map(mebibytes_held, scenes)
    yield report("ten times the map: memory", f"{large:.3g} / {small:.3g} MiB", large / small, "<= 15")
    large, small = milliseconds(
        short_route(Board(scenes[0]), 200, crowd_of(200, 200)),
        short_route(Board(scenes[1]), 64, crowd_of(64, 20)),
    )
    yield report("ten times the map: a 30-ft route", f"{large:.3g} / {small:.3g} ms", large / small, "<= 4")


def peak_memory():
    for kind, size, most in (("dungeon", 200, 150), ("maze", 600, 500)):
        command = [sys.executable, "-m", "tests.benchmarks.routes_memory", kind, str(size)]
        peak = float(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
        yield report(f"peak memory, {size} x {size} {kind}", f"{peak:.0f} MiB", peak, f"<= {most}")


def other_grids(paths):
    """These have no peer and no target."""
    print("\n| Map | Load, ms | 30 ft, ms | Far, ms | Unreachable, ms |\n|---|---|---|---|---|")
    dungeon = dungeons.dungeon(*LARGE)
    grids = {"squares": Grid(), "5-10-5": Grid(diagonals=4), "exact diagonals": Grid(diagonals=1)}
    grids |= {"hexes": Grid(type=2), "gridless": Grid(type=0)}
    cases = [(f"200 x 200 dungeon, {name}", replace(dungeon, grid=grid), 1) for name, grid in grids.items()]
    cases.append(("200 x 200 dungeon, squares, a Large mover", dungeon, 2))
    for name, scene, size in cases + [(path.stem, read_scene(path), 1) for path in paths]:
        space, across, down = scene.grid.size, scene.width, scene.height
        corners = [(across - 7 * space, down / 2), (across - 3 * space, down / 2)]
        corners += [(x, y + 4 * space) for x, y in reversed(corners)]
        cell = tuple(Wall(f"cell-{n}", (*corners[n - 1], *corners[n])) for n in range(4))
        board = Board(replace(scene, walls=scene.walls + cell))
        here = board.place_at(1, 1, size)
        mover, at = Mover(here, 30), partial(replace, here, width=1, height=1)
        near = board.snap(at(x=here.x + 30 / board.grid.feet_per_space * space))
        far = board.snap(at(x=across - 2 * space, y=down - 2 * space))
        walled_in = board.snap(at(x=across - 5.5 * space, y=down / 2 + 1.5 * space))
        moves = ((board.approach, near), (board.chase, far), (board.chase, walled_in))
        jobs = [partial(afresh, board, move, mover, target) for move, target in moves]
        times = milliseconds(partial(Board, scene), *jobs, repeats=3)
        print(f"| {name} | {' | '.join(f'{t:.3g}' for t in times)} |", flush=True)


def main(argv=None):
    """Returns 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=Path, help="a folder of scenes exported from Foundry")
    folder = parser.parse_args(argv).scenes
    paths = sorted(folder.glob("*.json")) if folder else []
    squares = [path for path in paths if read_scene(path).grid.type == 1]
    print("| Work | Measured | Figure | Target | |\n|---|---|---|---|---|")
    parts = [generated_maps(), *map(real_map, squares), door(), ten_times_the_map(), peak_memory()]
    met = [is_met for part in parts for is_met in part]
    other_grids([path for path in paths if path not in squares])
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

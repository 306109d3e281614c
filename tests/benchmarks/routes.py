"""Times routes beside other pathfinders.

Times are CPU time, the median of repeats that take turns, so a busy machine slows all sides alike. Wildbond's
time is a whole answer to W7, with nothing kept from the call before: the ground, the search, the route.
"""

import gc
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import deque
from functools import partial
from itertools import product
from pathlib import Path

from msgspec.structs import replace

from tests.benchmarks import dungeons
from tests.benchmarks.routes_peers import Pathfinding, Scipy, open_steps
from wildbond.board import Board, Mover, Obstacle
from wildbond.maps.export import read_scene
from wildbond_protocol.scene import Grid, Place, SceneChange

LARGE, SMALL = (200, 10_000), (64, 1_000)
GRIDS = {"squares": Grid(), "5-10-5": Grid(diagonals=4), "exact diagonals": Grid(diagonals=1)}
GRIDS |= {"hexes": Grid(type=2), "gridless": Grid(type=0)}
RAMPAGE = """
title = "One rampage"
steps = [{ do = "rampage", who = "Fang" }]
rolls = { attack = [15], damage = [4] }

[creatures]
Mira = { at = [4, 4] }
Fang = { at = [0, 0], wild = { caregiver = "Mira" } }
"""
TIMED_COMMAND = """
import atexit, time, wildbond.cli
atexit.register(lambda: print(time.process_time()))
wildbond.cli.main()
"""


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
    """`target` is a comparison and a number, such as ">= 15"."""
    sign, bound = target.split()
    is_met = ratio >= float(bound) if sign == ">=" else ratio <= float(bound)
    print(f"| {work} | {measured} | {ratio:.3g} | {target} | {'met' if is_met else 'MISSED'} |", flush=True)


def compare(work, first, second, target):
    report(work, f"{first:.4g} / {second:.4g} ms", first / second, target)


def afresh(board, move, mover, target):
    """The board keeps its searches for the latest mover, so another is asked about first."""
    board.approach(replace(mover, walk=0), mover.place, 5)
    return move(mover, target, 5)


def against_peers(name, scene, ends, least, obstacles=(), listed=False, with_scipy=False):
    board, steps = Board(scene), open_steps(scene)
    peers = [Pathfinding(steps, listed), *([Scipy(steps)] if with_scipy else [])]
    peer = "`pathfinding`, neighbours listed" if listed else "`pathfinding`"
    for kind, (start, end) in ends.items():
        mover, target = Mover(board.place_at(*start), 30, obstacles=obstacles), board.place_at(*end)
        jobs = [
            partial(afresh, board, board.chase, mover, target),
            *(partial(p.route, start, end) for p in peers),
        ]
        route, *paths = (job() for job in jobs)
        if any(bool(path) != (route.stopped in (None, "speed")) for path in paths):
            raise AssertionError(f"{name}, {kind}: the pathfinders disagree on whether there is a route")
        ours, theirs, *scipy = milliseconds(*jobs)
        compare(f"{name}, {kind}: {peer} / ours", theirs, ours, least)
        for time_taken in scipy:
            compare(f"{name}, {kind}: ours / scipy", ours, time_taken, "<= 2.5")
    if with_scipy:
        compare(f"{name}: loading / scipy", *milliseconds(partial(Board, scene), jobs[-1]), "<= 20")


def reached_from(steps, start):
    """The spaces that can be reached, nearest first."""
    found, queue = {start: None}, deque([start])
    while queue:
        for space in steps[queue.popleft()]:
            if space not in found:
                found[space] = None
                queue.append(space)
    return list(found)


def real_map(name, scene):
    """Far is end to end of the largest open area; unreachable is its middle, newly walled in."""
    steps, largest = open_steps(scene), []
    unseen = dict.fromkeys(steps)
    while len(unseen) > len(largest):
        area = reached_from(steps, next(iter(unseen)))
        largest = max(largest, area, key=len)
        for space in area:
            unseen.pop(space, None)
    start = next(space for space in reversed(largest) if len(reached_from(steps, space)) > len(largest) / 2)
    area = reached_from(steps, start)
    against_peers(name, scene, {"far": (start, area[-1])}, ">= 4", listed=True)
    x, y = area[len(area) // 2]
    size = scene.grid.size
    walled = dungeons.with_cell(scene, x * size, y * size, size)
    against_peers(name, walled, {"unreachable": (start, (x, y))}, ">= 4", listed=True)


def crowd_of(size, count):
    return tuple(Obstacle(place, n % 2 == 0, True) for n, place in enumerate(dungeons.crowd(size, count)))


def generated_maps():
    ends = {"far": ((0, 0), (199, 199)), "unreachable": ((0, 0), (198, 100))}
    against_peers(
        "200 x 200 dungeon", dungeons.dungeon(*LARGE), ends, ">= 15", crowd_of(200, 200), with_scipy=True
    )
    against_peers("200 x 200 maze", dungeons.maze(200), {"far": ((0, 0), (0, 199))}, ">= 1")


def door():
    scene = dungeons.dungeon(*LARGE)
    board, closed = Board(scene), next(wall for wall in scene.walls if wall.door)

    def open_and_close():
        board.apply(SceneChange(scene.id, (replace(closed, ds=1),)))
        board.apply(SceneChange(scene.id, (closed,)))

    loading, both = milliseconds(partial(Board, scene), open_and_close)
    report("a door, as % of loading", f"{both / 2:.3g} / {loading:.3g} ms", 50 * both / loading, "<= 3")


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
    compare("ten times the map: loading", large, small, "<= 15")
    large, small = map(mebibytes_held, scenes)
    report("ten times the map: memory", f"{large:.3g} / {small:.3g} MiB", large / small, "<= 15")
    large, small = milliseconds(
        short_route(Board(scenes[0]), 200, crowd_of(200, 200)),
        short_route(Board(scenes[1]), 64, crowd_of(64, 20)),
    )
    compare("ten times the map: a 30-ft route", large, small, "<= 4")


def far_and_sealed(scene, size):
    """Two jobs: a Dash from the map's top left to its bottom right, and one at a cell that is walled in."""
    space, across, down = scene.grid.size, scene.width, scene.height
    board = Board(dungeons.with_cell(scene, across - 7 * space, down / 2, 4 * space))
    mover = Mover(board.place_at(1, 1, size), 30)
    targets = Place(across - 2 * space, down - 2 * space), Place(across - 5.5 * space, down / 2 + 1.5 * space)
    return [partial(afresh, board, board.chase, mover, board.snap(target)) for target in targets]


def bodies_and_grids():
    """Each against a Medium mover on plain squares. A Huge one gets far only with wider doorways."""
    dungeon, wide = dungeons.dungeon(*LARGE), dungeons.dungeon(*LARGE, doorway=3)
    cases = [("a Large mover", dungeon, Grid(), 2), ("a Huge mover", dungeon, Grid(), 3)]
    cases += [("a Huge mover, doorways of 3", wide, Grid(), 3)]
    cases += [(name, dungeon, GRIDS[name], 1) for name in ("exact diagonals", "gridless", "5-10-5", "hexes")]
    for name, scene, grid, size in cases:
        times = milliseconds(
            *far_and_sealed(replace(scene, grid=grid), size), *far_and_sealed(scene, 1), repeats=5
        )
        for kind, ours, plain in zip(("far", "unreachable"), times[:2], times[2:], strict=True):
            compare(f"200 x 200 dungeon, {name}, {kind} / plain squares", ours, plain, "<= 4")


def rampage_and_loading(scene, mover, target):
    """The milliseconds of the first rampage on a new board, and those of loading it."""
    gc.collect()
    began = time.process_time()
    board = Board(scene)
    loaded = time.process_time()
    if not board.approach(mover, target, 5).stopped or not board.chase(mover, target, 5).stopped:
        raise AssertionError("the target is not sealed off")
    return (time.process_time() - loaded) * 1_000, (loaded - began) * 1_000


def sealed_off():
    """The best of three. The target is 10 spaces off, or a map away."""
    maps = dungeons.dungeon(700, 39_990), dungeons.open_ground(1_000), dungeons.maze(700)
    movers = [("squares", 1), ("squares", 2), ("exact diagonals", 1), ("exact diagonals", 2), ("gridless", 1)]
    for scene, (grid, size), is_near in product(maps, movers, (True, False)):
        if scene is maps[-1] and (grid, size) != movers[0]:
            continue
        corner = 360 if is_near else scene.width // dungeons.SPACE - 10
        walled = dungeons.with_cell(scene, *[corner * dungeons.SPACE] * 2, 5 * dungeons.SPACE)
        target, start = dungeons.space(corner + 2, corner + 2), 351 if is_near else 1
        mover = Mover(dungeons.space(start, start, size), 40, obstacles=(Obstacle(target, True, True),))
        runs = [rampage_and_loading(replace(walled, grid=GRIDS[grid]), mover, target) for _ in range(3)]
        work = (
            f"{scene.name}, {grid}, size {size}, sealed off {'near' if is_near else 'far'}: rampage / loading"
        )
        compare(work, *map(min, zip(*runs, strict=True)), "<= 1")


def whole_play():
    """The CPU time of the whole process, as it tells it on leaving."""
    with tempfile.TemporaryDirectory() as folder:
        commands = []
        for name, walls in (("walled", dungeons.dungeon(*LARGE).walls), ("empty", ())):
            export = {"width": 20_000, "height": 20_000, "padding": 0, "grid": {}}
            export["walls"] = [{"c": wall.c, "door": wall.door} for wall in walls]
            Path(folder, f"{name}.json").write_text(json.dumps(export), encoding="utf-8")
            Path(folder, f"{name}.toml").write_text(f'scene = "{name}.json"\n{RAMPAGE}', encoding="utf-8")
            commands.append([sys.executable, "-c", TIMED_COMMAND, "play", str(Path(folder, f"{name}.toml"))])
        runs = [[subprocess.run(c, check=True, capture_output=True) for c in commands] for _ in range(5)]
    walled, empty = (
        statistics.median(float(run.stdout.split()[-1]) for run in each) for each in zip(*runs, strict=True)
    )
    compare("`wildbond play`: 10,000 walls / none", walled * 1_000, empty * 1_000, "<= 2")


def sizes():
    door()
    ten_times_the_map()


def real_maps(folder):
    """Only squares have a peer, and so a target. It knows no padding, so all the canvas is open."""
    for path in sorted(folder.glob("*.json")):
        scene = replace(read_scene(path), picture=None)
        if scene.grid.type == 1:
            real_map(path.stem, scene)
            continue
        loading, far, sealed = milliseconds(partial(Board, scene), *far_and_sealed(scene, 1), repeats=3)
        print(f"{path.stem}: loading {loading:.3g} ms, a far route {far:.3g}, none {sealed:.3g}", flush=True)

"""While one table loads the largest allowed map and rampages on it, another plays on."""

import asyncio
import gc
import math
import statistics
import time

from tests.benchmarks import serving
from tests.benchmarks.routes import compare
from tests.server.fight import record
from wildbond.board import MAX_SPACES
from wildbond_protocol.base import MAX_TOKENS
from wildbond_protocol.scene import MAX_WALLS

SIDE = math.isqrt(MAX_SPACES)
ROUNDS, MOST_TURNS, PAUSE_SECONDS = 3, 1_200, 0.005


async def load(server, world, script):
    player, began = await serving.Player.join(server, world), time.perf_counter()
    for turn in script:
        await player.play(turn)
    return time.perf_counter() - began


async def play_until(is_over, player, turns):
    times = []
    while not is_over(times):
        await asyncio.sleep(PAUSE_SECONDS)
        times.append(await player.time(next(turns)))
    return times


async def measure(server, number, heavy, script):
    """The median and the slowest beside the heavy table, the same for as many events alone, and its time."""
    neighbour, turns = await serving.Player.join(server, f"vale-{number}"), iter(script)
    await neighbour.play(next(turns))
    loading = asyncio.create_task(load(server, f"vast-{number}", heavy))
    beside = await play_until(lambda _: loading.done(), neighbour, turns)
    alone = await play_until(lambda times: len(times) == len(beside), neighbour, turns)
    return statistics.median(beside), statistics.median(alone), max(beside), max(alone), await loading


def main():
    heavy = record(serving.dungeon_table(SIDE, MAX_WALLS, MAX_TOKENS), 1, serving.next_rampage)
    script, rounds = record(serving.crowded_table(10), MOST_TURNS), []
    # Or this process's own collector would be timed.
    gc.freeze()
    for number in range(ROUNDS):
        with serving.wildbond_server() as server:
            rounds.append(asyncio.run(measure(server, number, heavy, script)))
    gc.unfreeze()
    *times, seconds = map(statistics.median, zip(*rounds, strict=True))
    print(f"{SIDE} x {SIDE}, {MAX_WALLS:,} walls, {MAX_TOKENS:,} tokens: load and rampage in {seconds:.1f} s")
    compare("a small table's median event: beside it / alone", *times[:2], "<= 10")
    compare("a small table's slowest event: beside it / alone", *times[2:], "<= 10")

"""While one table loads the largest allowed map and rampages on it, another plays on."""

import asyncio
import math
import time

from tests.benchmarks import serving
from tests.server.fight import record
from wildbond.board import MAX_SPACES
from wildbond_protocol.base import MAX_TOKENS
from wildbond_protocol.scene import MAX_WALLS

SIDE = math.isqrt(MAX_SPACES)
QUIET_TURNS, MOST_TURNS, PAUSE_SECONDS = 100, 1_500, 0.02


async def load(server, script):
    player, began = await serving.Player.join(server, "vast"), time.perf_counter()
    for turn in script:
        await player.play(turn)
    return time.perf_counter() - began


async def measure(server, heavy, opening, turns):
    neighbour = await serving.Player.join(server, "vale")
    await neighbour.play(opening)
    quiet = [await neighbour.time(turn) for turn in turns[:QUIET_TURNS]]
    loading, beside = asyncio.create_task(load(server, heavy)), []
    for turn in turns[QUIET_TURNS:]:
        await asyncio.sleep(PAUSE_SECONDS)
        beside.append(await neighbour.time(turn))
        if loading.done():
            break
    return await loading, quiet, beside


def main():
    heavy = record(serving.dungeon_table(SIDE, MAX_WALLS, MAX_TOKENS), 1, serving.next_rampage)
    opening, *turns = record(serving.crowded_table(10), MOST_TURNS)
    with serving.wildbond_server() as server:
        seconds, quiet, beside = asyncio.run(measure(server, heavy, opening, turns))
    print(f"{SIDE} x {SIDE}, {MAX_WALLS:,} walls, {MAX_TOKENS:,} tokens: load and rampage in {seconds:.1f} s")
    for name, times in (("before", quiet), ("meanwhile", beside)):
        median, _ = serving.median_and_slowest(times)
        print(
            f"  other table, {name}: {len(times)} events, median {median:.1f} ms, slowest {max(times):.0f} ms"
        )

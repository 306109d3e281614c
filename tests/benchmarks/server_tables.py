"""A hundred tables, each with a turn a second and all the frames that follow from it, beside a bare echo."""

import asyncio
import random
import time

from tests.benchmarks import serving
from tests.server.fight import record

TABLES, TOKENS, SECONDS = 100, 10, 20


async def keep_time(player, turns, start):
    """A turn that is sent late, because the last is not over, counts as having waited that long."""
    times = []
    free_at = start
    for second, turn in enumerate(turns):
        await asyncio.sleep(start + second - time.perf_counter())
        times.append(max(0, free_at - start - second) * 1000 + await player.time(turn))
        free_at = time.perf_counter()
    return times


def cpu_seconds(server):
    return sum(serving.process_of(server).cpu_times()[:2])


async def measure(kind, server, opening, turns):
    players = [await kind.join(server, f"world{number}") for number in range(TABLES)]
    for number, player in enumerate(players):
        await player.play(opening)
        # Each table is at its own point in the round, as real ones are.
        for turn in turns[: number % TOKENS]:
            await player.play(turn)
    phases, cpu_before, now = random.Random(1), cpu_seconds(server), time.perf_counter()
    playing = (
        keep_time(player, turns[number % TOKENS :][:SECONDS], now + phases.random())
        for number, player in enumerate(players)
    )
    times = [waited for table in await asyncio.gather(*playing) for waited in table]
    return times, (cpu_seconds(server) - cpu_before) / SECONDS


def main():
    opening, *turns = record(serving.crowded_table(TOKENS), SECONDS + TOKENS)
    print(f"{TABLES} tables of {TOKENS} tokens, each with an event a second for {SECONDS} s")
    for name, kind, start in (
        ("Wildbond:", serving.Player, serving.wildbond_server),
        ("echo:", serving.EchoPlayer, serving.echo_server),
    ):
        with start() as server:
            times, busy = asyncio.run(measure(kind, server, opening, turns))
        median, slowest = serving.median_and_slowest(times)
        answered = f"{len(times)} of {TABLES * SECONDS} answered, {busy:.0%} of a core"
        print(f"  {name:9} median {median:.2f} ms, slowest 1% {slowest:.2f} ms, {answered}")

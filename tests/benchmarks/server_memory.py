"""The server's peak memory while a wolf rampages on the largest maps."""

import asyncio
import threading

from tests.benchmarks import dungeons, serving
from tests.server.fight import record

SAMPLE_SECONDS = 0.002


async def rampage(server, script):
    player = await serving.Player.join(server, "vale")
    for turn in script:
        await player.play(turn)


def peak_mib(script):
    over, sizes = threading.Event(), []
    with serving.wildbond_server() as server:
        process = serving.process_of(server)

        def sample():
            while not over.wait(SAMPLE_SECONDS):
                sizes.append(process.memory_info().rss / serving.MIB)

        sampler = threading.Thread(target=sample)
        sampler.start()
        try:
            asyncio.run(rampage(server, script))
        finally:
            over.set()
            sampler.join()
    return sizes[0], max(sizes)


def main():
    for name, table, target in (
        ("200 x 200 dungeon, 10,000 walls, 200 tokens", serving.dungeon_table(200, 10_000, 200), 150),
        ("600 x 600 maze, end to end", serving.far_table(dungeons.maze(600), (0, 0), (0, 599)), 500),
    ):
        idle, peak = peak_mib(record(table, 3, serving.next_rampage))
        print(f"{name}: {idle:.0f} MiB at the start, {peak:.0f} MiB at the peak", end="; ")
        print(f"target under {target}: {serving.verdict(peak < target)}")

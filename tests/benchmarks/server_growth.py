"""The server's memory over 100,000 events."""

import asyncio

from tests.benchmarks import serving
from tests.server.fight import record

TABLES, TOKENS, TURNS, WARM_UP = 20, 8, 5_000, 500
TARGET_PERCENT = 10


async def play_on(player, turns):
    for turn in turns:
        await player.play(turn)


async def measure(server, opening, turns):
    players = [await serving.Player.join(server, f"world{number}") for number in range(TABLES)]
    sizes = []
    for stretch in ([opening, *turns[:WARM_UP]], turns[WARM_UP:]):
        await asyncio.gather(*(play_on(player, stretch) for player in players))
        sizes.append(serving.resident_mib(server))
    return sizes


def main():
    opening, *turns = record(serving.crowded_table(TOKENS), WARM_UP + TURNS)
    with serving.wildbond_server() as server:
        before, after = asyncio.run(measure(server, opening, turns))
    percent = 100 * (after / before - 1)
    print(f"{TABLES * TURNS:,} events at {TABLES} tables, after {TABLES * WARM_UP:,} to warm up")
    print(f"  {before:.1f} MiB, then {after:.1f} MiB: {percent:+.1f}%", end="; ")
    print(f"target under {TARGET_PERCENT}%: {serving.verdict(percent < TARGET_PERCENT)}")

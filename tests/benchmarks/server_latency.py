"""Turn start with 50 tokens: from the event to the first answer, journal included, beside a bare echo."""

import asyncio

from tests.benchmarks import serving
from tests.server.fight import record

TOKENS, TURNS, WARM_UP = 50, 320, 20
TARGET = 10


async def measure(server, echo, opening, turns):
    players = await serving.Player.join(server, "vale"), await serving.EchoPlayer.join(echo, "vale")
    await players[0].play(opening)
    times = [[await player.time(turn) for player in players] for turn in turns]
    return [serving.median_and_slowest(column) for column in zip(*times[WARM_UP:], strict=True)]


def main():
    opening, *turns = record(serving.crowded_table(TOKENS), TURNS, serving.next_round)
    with serving.wildbond_server() as server, serving.echo_server() as echo:
        ours, bare = asyncio.run(measure(server, echo, opening, turns))
    ratio = ours[0] / bare[0]
    print(f"turn start, {TOKENS} tokens, {len(turns[-1][0].frames[0]) / 1024:.0f} KiB")
    print("  Wildbond: median {:.2f} ms, slowest 1% {:.2f} ms".format(*ours))
    print("  echo:     median {:.2f} ms, slowest 1% {:.2f} ms".format(*bare))
    print(f"  {ratio:.1f} times the echo; target {TARGET}: {serving.verdict(ratio <= TARGET)}")

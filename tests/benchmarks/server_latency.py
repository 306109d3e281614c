"""Turn start with 50 tokens: from the event to the first answer, journal included, beside a bare echo.

The first answer comes before any light is read, so the whole turn is timed too, with its gain and forecast.
"""

import asyncio
import random
import time

from msgspec.structs import replace

from tests.benchmarks import serving
from tests.server.fight import FIELD, record
from wildbond_protocol.scene import Ambience, Glow, Light, Wall

TOKENS, TURNS, WARM_UP = 50, 320, 20
LIGHTS, TORCHES, WALLS = 200, 10, 200
TARGET = 10


async def first_and_whole(player, turn):
    began = time.perf_counter()
    first = await player.time(turn)
    return first, (time.perf_counter() - began) * 1000


async def measure(server, echo, opening, turns):
    players = await serving.Player.join(server, "vale"), await serving.EchoPlayer.join(echo, "vale")
    await players[0].play(opening)
    times = [[ms for player in players for ms in await first_and_whole(player, turn)] for turn in turns]
    return [serving.median_and_slowest(column) for column in zip(*times[WARM_UP:], strict=True)]


def night_table():
    """The same crowd in the dark, among lamps and short walls. One light in twenty is a darkness source."""
    table, chance = serving.crowded_table(TOKENS), random.Random(1)
    spots = [(chance.uniform(0, FIELD.width), chance.uniform(0, FIELD.height)) for _ in range(LIGHTS + WALLS)]
    lights = (Light(f"light-{n}", *spots.pop(), Glow(15, negative=n % 20 == 0)) for n in range(LIGHTS))
    scene = replace(FIELD, lights=tuple(lights), ambience=Ambience(token_vision=True, darkness=1))
    walls = (Wall(f"wall-{n}", (x, y, x + 100, y + 50)) for n, (x, y) in enumerate(spots))
    table.documents.scenes[FIELD.id] = replace(scene, walls=tuple(walls))
    tokens = list(table.documents.tokens.values())
    for token in tokens[:TORCHES]:
        token.light = Glow(40)
    # A foe beside the wolf, so that the gain must ask what is lit.
    tokens[2].place = replace(tokens[1].place, x=tokens[1].place.x + 100)
    return table


def next_round_by_torchlight(table):
    """A torch moves first, so that nothing that was worked out for the last turn still holds."""
    bearer = next(iter(table.documents.tokens.values()))
    bearer.place = replace(bearer.place, x=500 - bearer.place.x)
    serving.next_round(table)


def main():
    report("", serving.crowded_table(TOKENS), serving.next_round)
    report(f", {LIGHTS} lights and {TORCHES} torches", night_table(), next_round_by_torchlight)


def report(setting, table, next_round):
    opening, *turns = record(table, TURNS, next_round)
    with serving.wildbond_server() as server, serving.echo_server() as echo:
        ours, whole, bare, whole_bare = asyncio.run(measure(server, echo, opening, turns))
    ratio = ours[0] / bare[0]
    print(f"turn start, {TOKENS} tokens{setting}, {len(turns[-1][0].frames[0]) / 1024:.0f} KiB")
    print("  Wildbond: median {:.2f} ms, slowest 1% {:.2f} ms".format(*ours))
    print("  echo:     median {:.2f} ms, slowest 1% {:.2f} ms".format(*bare))
    print(f"  {ratio:.1f} times the echo; target {TARGET}: {serving.verdict(ratio <= TARGET)}")
    print(f"  whole turn: median {whole[0]:.2f} ms, {whole[0] / whole_bare[0]:.1f} times the echo")

"""What the server's benchmarks share. Each runs `wildbond serve` in a process of its own, on loopback.

A fight is recorded beforehand and its bytes are played back, so the client costs little, and every answer
can be checked against the recording: nothing is lost, doubled or changed.
"""

import statistics
import sys
import tempfile
import time
from contextlib import contextmanager

import psutil

from tests.benchmarks import dungeons
from tests.server.client import Client, hello
from tests.server.fight import FANG, UNCALMABLE, advance, wolf_table
from tests.server.process import serving, started
from wildbond.net.limits import MIB
from wildbond_protocol.facts import Senses


@contextmanager
def wildbond_server():
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        yield server


def echo_server():
    return started([sys.executable, "-m", "tests.benchmarks.echo"])


def crowded_table(tokens):
    """A wolf with a row of goblins across the field."""
    goblins = [(12 + number % 12 * 2, 2 + number // 12 * 2) for number in range(tokens - 2)]
    return wolf_table(spaces=[(2, 2), (8, 2), *goblins], ferocity=0)


def dungeon_table(size, walls, tokens):
    places = dungeons.crowd(size, tokens)
    spaces = [(place.x // dungeons.SPACE, place.y // dungeons.SPACE) for place in places]
    return _all_hearing(wolf_table(dungeons.dungeon(size, walls), spaces))


def far_table(scene, wolf, prey):
    return _all_hearing(wolf_table(scene, [prey, wolf]))


def _all_hearing(table):
    """The wolf senses every creature, through walls and however far, so that it searches the whole map."""
    table.documents.actors[FANG].senses = Senses(tremorsense=100_000)
    return table


def next_rampage(table):
    table.documents.actors[FANG].ferocity = UNCALMABLE
    next_round(table)


def next_round(table):
    """Straight to the caregiver's next turn, which always calls for a ruling."""
    if combat := table.documents.combat:
        combat.turn = len(combat.rows) - 1
    advance(table)


class Player:
    """Plays recorded turns to the server."""

    @classmethod
    async def join(cls, server, world):
        player = cls()
        player.client = await Client.open(server.url, max_size=None)
        await player.client.send(hello(server.code, world=world))
        await player.client.next_bytes()
        return player

    def expected(self, exchange):
        return exchange.answers

    async def play(self, exchanges):
        for exchange in exchanges:
            await self._finish(exchange, sent=0, heard=[])

    async def time(self, turn):
        """Play a turn, and return the milliseconds from sending its event to the first answer."""
        began = time.perf_counter()
        await self.client.send(turn[0].frames[0])
        first = await self.client.next_bytes()
        waited = time.perf_counter() - began
        await self._finish(turn[0], sent=1, heard=[first])
        await self.play(turn[1:])
        return waited * 1000

    async def _finish(self, exchange, sent, heard):
        await self.client.send(*exchange.frames[sent:])
        expected = self.expected(exchange)
        heard += [await self.client.next_bytes() for _ in expected[len(heard) :]]
        assert heard == expected, "the server's answers differ from the recording"


class EchoPlayer(Player):
    """Plays the same bytes to the echo."""

    def expected(self, exchange):
        return exchange.frames


def median_and_slowest(milliseconds):
    """The median, and the time that the slowest 1% exceed."""
    return statistics.median(milliseconds), statistics.quantiles(milliseconds, n=100, method="inclusive")[-1]


def process_of(server):
    """On Windows, a virtual environment's python.exe only starts the real one."""
    process = psutil.Process(server.process.pid)
    return (process.children() or [process])[0]


def resident_mib(server):
    return process_of(server).memory_info().rss / MIB


def verdict(met):
    return "met" if met else "MISSED"

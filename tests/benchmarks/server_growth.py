"""The server's memory over 100,000 events: each turn of a small fight, and the attacks reported in it."""

import asyncio

from tests.benchmarks import serving
from tests.server.fight import FANG, MIRA, advance, record
from wildbond_protocol.events import Attacked

TABLES, TOKENS, TURNS, WARM_UP = 20, 4, 200, 20
EVENTS_A_TURN = 25
TARGET_PERCENT = 10


def eventful_turn(table):
    advance(table)
    for total in range(1, EVENTS_A_TURN):
        table.report(Attacked(MIRA, total, target=FANG, ac=10))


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
    opening, *turns = record(serving.crowded_table(TOKENS), WARM_UP + TURNS, eventful_turn)
    with serving.wildbond_server() as server:
        before, after = asyncio.run(measure(server, opening, turns))
    percent = 100 * (after / before - 1)
    events = TABLES * EVENTS_A_TURN
    print(f"{events * TURNS:,} events at {TABLES} tables, after {events * WARM_UP:,} to warm up")
    print(f"  {before:.1f} MiB, then {after:.1f} MiB: {percent:+.1f}%", end="; ")
    print(f"target under {TARGET_PERCENT}%: {serving.verdict(percent < TARGET_PERCENT)}")

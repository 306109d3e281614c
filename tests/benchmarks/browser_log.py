"""From Next Turn to the card on a player's screen, with an empty chat log and with a long one.

The stand-in keeps every message in the page, so all chat slows as its log grows. Chromium's profiler says how
much of a turn's time is Wildbond's: that in which any of its scripts is on the stack, in either tab.
"""

import json
from contextlib import ExitStack, contextmanager
from functools import partial

from tests.benchmarks import browser
from tests.benchmarks.routes import compare

CARDS, TURNS = 2_000, 9
NEWEST = "return game.messages.contents.at(-1).toObject();"


def copies_of(message):
    text = json.dumps(message)
    return [json.loads(text.replace(message["_id"], f"oldCard{n:09}")) for n in range(CARDS)]


def our_milliseconds(profile):
    ours = set()
    for node in profile["nodes"]:
        if node["id"] in ours or "/modules/wildbond/" in node["callFrame"]["url"]:
            ours.update((node["id"], *node.get("children", ())))
    samples = zip(profile["samples"], profile["timeDeltas"], strict=True)
    return sum(microseconds for node, microseconds in samples if node in ours) / 1_000


@contextmanager
def profiled(page, times):
    session = page.context.new_cdp_session(page)
    session.send("Profiler.enable")
    session.send("Profiler.start")
    yield
    times.append(our_milliseconds(session.send("Profiler.stop")["profile"]))
    session.detach()


def our_share_of_a_turn(at):
    browser.calm_down(at)
    times = []
    with ExitStack() as stack:
        for client in (at.gm, at.ana):
            stack.enter_context(profiled(client.page, times))
        browser.next_turn(at)
    return sum(times)


def time_a_bare_message(at):
    return browser.time_until_shown(at, "void ChatMessage.create({ content: '<q>Hello</q>' })", "q")


def main():
    with browser.packaged() as (seats, _):
        empty = browser.open_table(seats)
        browser.time_a_turn(empty)
        full = browser.open_table(seats, messages=copies_of(empty.gm.run(NEWEST)))
        assert full.ana.page.locator("#chat .wildbond-card").count() > CARDS
        jobs = (browser.time_a_turn, time_a_bare_message, our_share_of_a_turn)
        times = browser.medians(TURNS, *(partial(job, at) for job in jobs for at in (full, empty)))
    for log, turn, bare in (("an empty log", *times[1:4:2]), (f"{CARDS:,} cards", *times[0:4:2])):
        work = f"Next Turn to the card / a bare message, {log}"
        print(f"| {work} | {turn:.0f} / {bare:.0f} ms | {turn / bare:.3g} |")
    compare(f"Wildbond's own time in a turn: {CARDS:,} cards / an empty log", *times[4:], "<= 1.2")

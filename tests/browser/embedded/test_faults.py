"""The faults that the server is put through, and those that only a worker can have."""

import pytest
from playwright.sync_api import expect

from tests.browser import test_faults as with_server
from tests.browser.embedded.hosting import borrow, rules_worker, state_is, was_told
from tests.browser.playing import HP, fence_in, roll_when_asked, track
from tests.browser.screens import CLIENT, bind_fang, card, set_house_rules, sit_down, sit_down_alone, window

# These two need the proxy. Their counterparts are below.
NEED_THE_PROXY = (
    "proxy",
    "test_a_rampage_a_cast_and_a_save_end_the_same_whatever_the_fault",
    "test_a_link_that_falls_silent_is_replaced_and_the_bite_lands_once",
)
borrow(globals(), with_server, without=NEED_THE_PROXY)
CHECK = "Calm Your Companion"
# These faults start Python again, which is slow, so each takes a few frames. None of those is an event, which
# a busy machine would let go stale.
WITH_A_NEW_PYTHON = {
    "kill": ("request damage", "reply consume"),
    "reload": ("reply move", "reply damage", "reply roll-save"),
    "hand_over": ("request roll-check", "reply damage", "reply place-token"),
}


class Faults(with_server.Faults):
    def kill(self, frame):
        # Trying again also keeps these deaths from counting as one fault that repeats.
        self._server.restart()

    def reload(self, frame):
        frame.client.reload()

    def hand_over(self, frame):
        (other,) = [gm for gm in self._gms if gm is not frame.client]
        state_is(other, "standby")
        frame.client.reload()
        state_is(other, "leading")


@pytest.mark.parametrize("kind", ["drop", "repeat", "delay", "kill", "reload", "hand_over"])
def test_a_rampage_a_cast_and_a_save_end_the_same_whatever_the_fault(table, world, camp, server, kind):
    fence_in(camp)
    gm, ana = sit_down(table, camp, server)
    gms = [gm, table.join(server=server)] if kind == "hand_over" else [gm]

    def choose(frames):
        return [frame for frame in frames if frame in WITH_A_NEW_PYTHON.get(kind, frames)]

    with_server.play_through(world, camp, gm, ana, server, Faults(server, server, gms), kind, choose)


def test_a_worker_that_dies_or_hangs_is_restarted_and_the_bite_lands_once(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=600)
    bind_fang(gm, camp, 9)
    world.dice(d4=3, d20=[2, 15], d6=1)
    track(gm, "Begin Combat")
    expect(window(ana, CHECK)).to_be_visible()

    rules_worker(gm).evaluate("void setTimeout(() => { throw new Error('out of memory'); })")
    was_told(gm, "are being started again")
    rules_worker(gm).evaluate("void setTimeout(() => pyodide.runPython('while True: pass'))")
    roll_when_asked(ana, CHECK, "DC 17")
    # On a slow machine the watchdog is slow too.
    expect(card(gm, "The rampage is over")).to_be_visible(timeout=300_000)
    assert gm.eval("tap.starts") == 3
    assert gm.eval(f"mira.{HP}", mira=camp.mira) == 44 - (1 + 3) - 12 // 2
    assert world.rolled == [(4, 3), (20, 2), (20, 15), (6, 1)]


def test_a_worker_that_keeps_dying_is_reported_and_not_restarted_without_end(table, camp, server):
    table.expect_error("The test killed it")
    gm = sit_down_alone(table, server)
    for _ in range(3):
        state_is(gm, "leading")
        gm.eval("tap.kill()")
    assert gm.eval(f"[{CLIENT}.status().cause, tap.starts]") == ["keeps-stopping", 3]
    was_told(gm, "keep stopping")

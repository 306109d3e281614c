"""Each kind of fault, at the frames that matter in a rampage, a cast and a save, with the shipped module."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.harness.permissions import GAMEMASTER
from tests.browser.playing import (
    CARDS,
    HP,
    cast,
    fence_in,
    roll_when_asked,
    square_of,
    tokens_named,
    track,
    wait_for_hp,
    wait_for_rulings,
)
from tests.browser.proxy import PATIENCE_SECONDS, Proxy
from tests.browser.screens import (
    CLIENT,
    bind_fang,
    button,
    card,
    cards,
    make_wisp,
    set_house_rules,
    sit_down,
    submit,
    tracker_row,
    wait_for_ferocity,
    wait_until_live,
    window,
)

BEFORE_THE_CHECK = ("happened turn-changed", "reply roll-dice", "request roll-check")
AFTER_THE_CHECK = (
    *("reply roll-check", "request move", "reply move", "reply roll-attack", "reply roll-damage"),
    *("request damage", "reply damage", "reply set-ferocity"),
)
IN_A_CAST = ("happened cast", "reply place-token", "reply consume", "reply add-effect", "reply roll-dice")
IN_A_SAVE = ("reply roll-save", "reply remove-token")
DELAY_SECONDS = 0.5


@pytest.fixture
def proxy(server):
    running = Proxy(server)
    yield running
    running.close()


class Faults:
    """Each public method is one way to mishandle a caught frame."""

    def __init__(self, server, proxy, gms):
        self._server, self._proxy, self._gms = server, proxy, gms
        self.repeated = []

    def none(self, frame):
        frame.release()

    def drop(self, frame):
        frame.cut()

    def repeat(self, frame):
        self.repeated.append(frame)
        frame.deliver()
        frame.release()

    def delay(self, frame):
        time.sleep(DELAY_SECONDS)
        frame.release()

    def restart(self, frame):
        self._server.stop()
        frame.cut()
        self._server.start()

    def kill(self, frame):
        self._server.kill()
        frame.cut()
        self._server.start()

    def reload(self, frame):
        self._gms[0].reload()
        frame.cut()

    def hand_over(self, frame):
        leader = self._proxy.leaders[-1]
        (other,) = [gm for gm in self._gms if gm.user["name"] != leader]
        other.wait(f"{CLIENT}.status().state === 'standby'")
        frame.cut()
        other.wait(f"{CLIENT}.status().state === 'leading'")


@pytest.mark.parametrize(
    "kind", ["none", "drop", "repeat", "delay", "restart", "kill", "reload", "hand_over"]
)
def test_a_rampage_a_cast_and_a_save_end_the_same_whatever_the_fault(table, world, camp, server, proxy, kind):
    fence_in(camp)
    second_gm = world.user("Co-GM", role=GAMEMASTER)
    gm, ana = sit_down(table, camp, proxy)
    gms = [gm, table.join(second_gm, server=proxy)] if kind == "hand_over" else [gm]
    # A server is slow to start, and a kill is the harder case: a clean stop takes every third frame.
    every = 3 if kind == "restart" else 1
    play_through(world, camp, gm, ana, proxy, Faults(server, proxy, gms), kind, lambda all_: all_[::every])


def play_through(world, camp, gm, ana, proxy, faults, kind, choose):
    set_house_rules(gm, answer_seconds=600)
    bind_fang(gm, camp, 8)
    make_wisp(gm, camp)

    def suffer(frames, act):
        frames = choose(frames)
        proxy.catch(*frames)
        act()
        for _ in frames:
            getattr(faults, kind)(proxy.caught())

    world.dice(d4=3, d20=[2, 15, 3], d6=1, d8=4)
    suffer(BEFORE_THE_CHECK, lambda: track(gm, "Begin Combat"))
    asked = window(ana, "Calm Your Companion")
    suffer(AFTER_THE_CHECK, button(asked, "Roll").click)
    expect(card(ana, "The rampage is over")).to_be_visible()
    ana.wait(f"{CLIENT}.status().live && {CLIENT}.panelView().creatures.length")
    suffer(IN_A_CAST, lambda: cast(ana, camp.mira, "Wisp", (1, 5)))
    expect(tracker_row(ana, camp.mira_token)).to_contain_text("Wisp: 4 rounds")
    mira = f"[{tokens_named('Wisp')}, mira.effects.size, mira.system.spells.spell1.value, mira.{HP}]"
    assert ana.eval(mira, mira=camp.mira) == [1, 1, 3, 44]
    suffer(("happened damaged",), lambda: ana.eval("mira.applyDamage(5)", mira=camp.mira))
    suffer(IN_A_SAVE, button(window(ana, "Saving Throw"), "Roll").click)
    expect(card(ana, "Wisp is gone")).to_be_visible()
    for frame in faults.repeated:
        frame.deliver()
    submit(ana, {"type": "bring-along", "character": camp.mira.uuid})
    expect(card(ana, "Refused")).to_be_visible()
    wait_for_rulings(ana)

    assert world.rolled == [(4, 3), (20, 2), (20, 15), (6, 1), (8, 4), (20, 3)]
    assert ana.eval(f"near.actor.{HP}", near=camp.near) == 12 - (1 + 3) - 11 // 2
    assert square_of(ana, "Fang") == [8, 3]
    assert ana.eval(mira, mira=camp.mira) == [0, 0, 3, 44 - 5]
    assert ana.eval(f"{CLIENT}.ferocityOf(fang)", fang=camp.fang) == 0
    assert ana.eval(f"{CARDS}.map((card) => card.state)") == ["done"] * 7 + ["refused"]
    assert ana.eval("game.messages.contents.flatMap((message) => message.rolls).length") == 6
    expect(asked).to_have_count(0)


def test_after_an_outage_the_gm_is_shown_what_was_missed_and_no_token_moves(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 5)
    world.dice(d4=[1, 4, 4])
    track(gm, "Begin Combat")
    expect(card(gm, "Ferocity 5 → 6")).to_be_visible()
    wait_for_rulings(gm)
    server.kill()
    for control in ("Next Round", "Next Round", "Next Turn"):
        track(gm, control)
    server.start()

    missed = card(gm, "While Wildbond was away")
    expect(missed).to_contain_text("Fang: a turn's Ferocity, 2 times")
    expect(cards(ana, "While Wildbond was away")).to_have_count(0)
    assert len(world.rolled) == 1
    gm.screenshot("story-missed")
    gm.reload()
    button(window(gm, "Your Choice"), "Apply").click()
    wait_for_ferocity(ana, camp, 14)
    expect(missed.get_by_text("enough for a rampage, but the turn is over")).to_have_count(2)
    assert square_of(ana, "Fang") == [6, 4]


def test_g3_a_rampage_is_undone_after_a_reload_and_a_restart(table, world, camp, server):
    gm = table.join(server=server)
    wait_until_live(gm)
    bind_fang(gm, camp, 9)
    put_back = square_of(gm, "Fang")
    world.dice(d4=3, d20=[2, 15], d6=1)
    track(gm, "Begin Combat")
    expect(card(gm, "The rampage is over")).to_contain_text("Mira takes 10 damage")
    assert square_of(gm, "Fang") != put_back
    gm.reload()
    server.restart()
    gm.wait(f"{CLIENT}.panelView().creatures.length")

    button(card(gm, "The rampage is over"), "Undo").click()
    expect(card(gm, "The rampage is over")).to_contain_text("Undone")
    wait_for_hp(gm, camp.mira, 44)
    wait_for_ferocity(gm, camp, 9)
    assert square_of(gm, "Fang") == put_back


def test_a_question_whose_turn_passed_in_an_outage_goes_to_the_gm(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=600)
    bind_fang(gm, camp, 9)
    world.dice(d4=3, d20=[2, 15], d6=1)
    track(gm, "Begin Combat")
    expect(window(ana, "Calm Your Companion")).to_be_visible()
    server.kill()
    track(gm, "Next Turn")
    server.start()
    asked = window(gm, "Your Choice")
    expect(asked).to_contain_text("The tracker has moved on")
    assert square_of(gm, "Fang") == [6, 4]
    button(asked, "Finish it now").click()
    roll_when_asked(ana, "Calm Your Companion", "DC 17")
    wait_for_hp(ana, camp.mira, 44 - (1 + 3) - 12 // 2)


def test_a_player_who_drops_out_while_asked_is_asked_again_on_return(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=600)
    bind_fang(gm, camp, 9)
    world.dice(d4=3, d20=19)
    track(gm, "Begin Combat")
    expect(window(ana, "Calm Your Companion")).to_be_visible()
    ana.close()
    expect(window(gm, "Calm Your Companion")).to_be_visible()
    ana = table.join(camp.ana)
    expect(card(gm, "Fang's turn")).to_contain_text("Waiting for Ana")
    roll_when_asked(ana, "Calm Your Companion", "DC 17")
    expect(card(gm, "Fang is calmed")).to_be_visible()
    expect(window(gm, "Calm Your Companion")).to_have_count(0)


def test_a_link_that_falls_silent_is_replaced_and_the_bite_lands_once(table, world, camp, proxy):
    gm = table.join(server=proxy)
    wait_until_live(gm)
    bind_fang(gm, camp, 4)
    world.dice(d20=15, d6=1)
    proxy.catch("request damage")
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    held = proxy.caught()
    expect(card(gm, "The rampage is over")).to_be_visible(timeout=PATIENCE_SECONDS * 1000)
    held.release()
    assert proxy.leaders == ["Gamemaster", "Gamemaster"]
    assert gm.eval(f"mira.{HP}", mira=camp.mira) == 44 - (1 + 3) - 4 // 2

"""The answers to the rarer questions, each pressed."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import ATTACK, put, square_of, track, wait_for_hp, wait_for_rulings
from tests.browser.screens import (
    begin_combat,
    bind_fang,
    button,
    card,
    cast_wisp,
    look,
    make_wisp,
    open_panel,
    set_house_rules,
    sit_down,
    sit_down_alone,
    stored,
    submit,
    wait_for_ferocity,
    window,
)


def force_rampage(gm, camp):
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})


def roll_attack(gm, attacker, weapon):
    gm.eval(f"void await {ATTACK}.rollAttack({{}}, {{ configure: false }})", it=attacker, weapon=weapon)


@pytest.mark.parametrize(
    ("answer", "square"), [("Take back everything", [6, 4]), ("Only what has not changed", [4, 7])]
)
def test_g3_an_undo_that_meets_a_later_change_asks(table, world, camp, server, answer, square):
    """It asks about the place alone. Either answer heals the bite's 7, and leaves the later wound."""
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp, 4)
    world.dice(d20=15, d6=2)
    force_rampage(gm, camp)
    rampage = card(gm, "The rampage is over")
    expect(button(rampage, "Undo")).to_be_visible()
    gm.eval("mira.update({'system.attributes.hp.value': 20})", mira=camp.mira)
    x, y = camp.scene.pixels(4, 7)
    gm.eval("token.update({ x, y })", token=camp.fang_token, x=x, y=y)

    asked = window(gm, "Your Choice")
    button(rampage, "Undo").click()
    expect(asked).to_contain_text("Changed since then: Fang's position")
    look(gm, "question-conflict")
    button(asked, "Cancel").click()
    expect(card(gm, "Everything stays as it was")).to_be_visible()
    assert square_of(gm, "Fang") == [4, 7]

    button(rampage, "Undo").click()
    button(asked, answer).click()
    expect(rampage).to_contain_text("Undone")
    wait_for_rulings(gm)
    wait_for_hp(gm, camp.mira, 20 + 7)
    assert square_of(gm, "Fang") == square


def test_w8_the_gm_picks_or_rolls_the_way_that_it_bolts(table, world, camp, server):
    put(camp, camp.mira_token, 10, 4)
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    asked = window(gm, "Your Choice")
    force_rampage(gm, camp)
    expect(asked).to_contain_text("Which way does Fang bolt?")
    look(gm, "question-direction")
    button(asked, "west").click()
    bolt = card(gm, "Fang bolts west")
    expect(bolt).to_contain_text("the map ends")
    wait_for_rulings(gm)
    assert square_of(gm, "Fang") == [0, 4]

    button(bolt, "Undo").click()
    expect(bolt).to_contain_text("Undone")
    wait_for_rulings(gm)
    assert square_of(gm, "Fang") == [6, 4]
    world.dice(d8=1)
    force_rampage(gm, camp)
    button(asked, "Roll a d8").click()
    expect(card(gm, "Fang bolts north")).to_contain_text("the map ends")
    gm.wait("fang._source.y === canvas.dimensions.sceneY", fang=camp.fang_token)


def test_with_no_token_the_gm_counts_the_foes_and_says_that_nobody_is_near(table, world, camp, server):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp, 5)
    gm.eval("void await token.delete()", token=camp.fang_token)
    world.dice(d4=3, d20=2)
    begin_combat(gm, camp)
    asked = window(gm, "Your Choice")
    expect(asked).to_contain_text("How many foes")
    look(gm, "question-count")
    button(asked, "2").click()
    expect(card(gm, "Ferocity 5 → 10")).to_be_visible()
    button(asked, "Nobody").click()
    expect(card(gm, "The rampage is over")).not_to_contain_text("Attack")


def test_a_turn_that_the_tracker_left_behind_is_the_gms_to_drop(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=600)
    bind_fang(gm, camp, 9)
    world.dice(d4=3)
    begin_combat(gm, camp)
    expect(window(ana, "Calm Your Companion")).to_be_visible()
    track(gm, "Next Turn")
    expect(button(card(gm, "Fang's turn"), "Drop it")).to_be_visible()
    expect(button(ana.page, "Drop it")).to_have_count(0)
    button(card(gm, "Fang's turn"), "Drop it").click()
    wait_for_rulings(gm)
    wait_for_ferocity(ana, camp, 12)
    expect(ana.page.locator(".wildbond-window")).to_have_count(0)
    assert square_of(gm, "Fang") == [6, 4]


def test_t7_a_card_asks_whether_an_attack_hit_and_whether_to_strike_back(table, world, camp, server):
    gm = sit_down_alone(table, server)
    notes = {"hits": "A spark", "is-hit": "A flare"}
    effects = [
        {"trigger": trigger, "effect": {"target": "character", "outcome": "reminder", "text": words}}
        for trigger, words in notes.items()
    ]
    make_wisp(gm, camp, effects=effects)
    cast_wisp(gm)
    log = gm.page.locator(".message-content")
    world.dice(d20=[18] * 4)
    for answer in ("Miss", "Hit"):
        roll_attack(gm, camp.mira, "Sabre")
        button(log, answer).click()
        wait_for_rulings(gm)
    gm.target(camp.mira_token)
    for answer in ("Miss", "Act now"):
        roll_attack(gm, camp.near, "Cleaver")
        button(log, answer).click()
        wait_for_rulings(gm)
    for words in notes.values():
        expect(log.filter(has_text=f"to rule on: {words}")).to_have_count(1)
    expect(gm.page.locator(".wildbond-window")).to_have_count(0)


def test_t8_a_player_brings_their_summon_along_to_another_scene(table, world, camp, server):
    cave = world.scene(name="Cave")
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    cast_wisp(ana)
    left = stored(ana, "active-summon")["left"]
    gm.run(
        """await cave.createEmbeddedDocuments("Token", [token.toObject()]);
        await token.delete();
        await cave.activate();""",
        cave=cave,
        token=camp.mira_token,
    )
    wisp = open_panel(ana).get_by_role("region", name="Wisp")
    button(wisp, "Bring along").click()
    ana.wait("cave.tokens.getName('Wisp') && !old.tokens.getName('Wisp')", cave=cave, old=camp.scene)
    expect(wisp).not_to_contain_text("On another scene")
    assert stored(ana, "active-summon")["left"] == left

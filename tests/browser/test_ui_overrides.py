"""G3: each of the GM's buttons on a rampage's card, pressed."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import CARDS, wait_for_hp
from tests.browser.screens import (
    CLIENT,
    begin_combat,
    bind_fang,
    button,
    card,
    cards,
    look,
    set_house_rules,
    sit_down_alone,
    submit,
    wait_until_live,
    window,
)


@pytest.fixture
def gm(table, camp, server):
    client = sit_down_alone(table, server)
    bind_fang(client, camp, 9)
    return client


@pytest.fixture
def rampage(world, camp, gm):
    """The card of a turn in which the check fails, and Fang bites Mira for 5 and 6 from Ferocity."""
    world.dice(d4=3, d20=[2, 15], d6=2)
    begin_combat(gm, camp)
    turn = card(gm, "The rampage is over")
    expect(button(turn, "Undo")).to_be_visible()
    turn.get_by_text("More").click()
    return turn


@pytest.mark.parametrize(
    ("label", "typed", "dice", "outcome", "hit_points"),
    [
        ("Undo", None, {}, "Undone", 44),
        ("Calm it", None, {}, "The GM calms Fang", 44),
        ("Re-roll the d4", None, {"d4": 1}, "Ferocity 9 → 10", 34),
        ("Re-roll the check", None, {"d20": 19}, "Fang is calmed", 44),
        ("Type the check", "17", {}, "Fang is calmed", 44),
        ("Count the check as passed", None, {}, "(DC 17) as passed", 44),
        ("Skip the move", None, {}, "The move is skipped", 44),
        ("Re-roll the attack", None, {"d20": 2}, "Attack 7: it misses", 44),
        ("Type the attack", "12", {}, "Attack 12: it misses", 44),
        ("Count as a miss", None, {}, "counts the attack on Mira as a miss", 44),
        ("Re-roll the damage", None, {"d6": 6}, "Mira takes 15 damage", 29),
        ("Type the damage", "1", {}, "Mira takes 7 damage", 37),
    ],
)
def test_g3_a_button_changes_the_ruling(world, camp, gm, rampage, label, typed, dice, outcome, hit_points):
    wait_for_hp(gm, camp.mira, 33)
    world.dice(**dice)
    button(rampage, label).click()
    if typed:
        gm.page.keyboard.type(typed)
        gm.page.keyboard.press("Enter")
    expect(card(gm, outcome)).to_be_visible()
    expect(card(gm, "Under way")).to_have_count(0)
    wait_for_hp(gm, camp.mira, hit_points)


def test_g3_a_passed_check_is_counted_as_failed_and_the_miss_as_a_hit(world, camp, gm):
    world.dice(d4=3, d20=[19, 2], d6=2)
    begin_combat(gm, camp)
    turn = card(gm, "Fang is calmed")
    expect(button(turn, "Undo")).to_be_visible()
    turn.get_by_text("More").click()
    button(turn, "Count the check as failed").click()
    missed = card(gm, "Attack 7: it misses")
    expect(button(missed, "Undo this override")).to_be_visible()
    missed.get_by_text("More").click()
    button(missed, "Count as a hit").click()
    wait_for_hp(gm, camp.mira, 33)


def test_g3_change_target_asks_whom_and_the_override_can_be_undone(camp, gm, rampage):
    gm.eval("door.update({ds: 1})", door=camp.door)
    button(rampage, "Change target").click()
    window(gm, "Your Choice").get_by_role("button", name="Goblin").first.click()
    expect(card(gm, "The GM changed the target")).to_be_visible()
    wait_for_hp(gm, camp.mira, 44)
    button(card(gm, "The GM changed the target"), "Undo this override").click()
    wait_for_hp(gm, camp.mira, 33)


def test_a_rampage_that_asks_first_goes_ahead_on_go(world, camp, gm):
    set_house_rules(gm, automation={"rampage": "ask"})
    world.dice(d4=3, d20=[2, 15], d6=2)
    begin_combat(gm, camp)
    button(card(gm, "Fang would go for Mira"), "Go").click()
    wait_for_hp(gm, camp.mira, 33)
    expect(window(gm, "Your Choice")).to_have_count(0)


def test_a_rampage_that_asks_first_can_be_sent_at_another(world, camp, gm):
    set_house_rules(gm, automation={"rampage": "ask"})
    gm.eval("door.update({ds: 1})", door=camp.door)
    world.dice(d4=3, d20=[2, 15], d6=2)
    begin_combat(gm, camp)
    asked = window(gm, "Your Choice")
    button(asked, "Change target").click()
    asked.get_by_role("button", name="Goblin").first.click()
    button(asked.filter(has_text="Fang would go for Goblin"), "Go").click()
    expect(card(gm, "The rampage is over")).to_contain_text("Fang rampages at Goblin")


def test_the_rarer_buttons_stand_in_one_row_for_each_step(gm, rampage):
    rows = rampage.locator(".wildbond-steps > div")
    assert [row.inner_text().split("\n") for row in rows.all()] == [
        ["Set Ferocity", "Fang does not sense Mira"],
        ["The d4", "Re-roll", "Type"],
        ["The check", "Re-roll", "Type", "Pass"],
        ["Skip the move"],
        ["The attack", "Re-roll", "Type", "Miss", "Advantage", "Disadvantage"],
        ["The damage", "Re-roll", "Type"],
    ]
    button(rampage, "Type the attack").click()
    button(rampage, "Type the damage").scroll_into_view_if_needed()
    look(gm, "card-steps")


def test_a_player_has_none_of_these_buttons_and_cannot_send_what_they_send(table, camp, gm, rampage):
    ana = table.join(camp.ana)
    wait_until_live(ana)
    expect(card(ana, "The rampage is over")).to_be_visible()
    expect(
        ana.page.locator(".wildbond-card :is(button:not(.wildbond-die), .wildbond-overrides)")
    ).to_have_count(0)
    offers = (
        f"[...{CARDS}, ...{CLIENT}.panelView().creatures].flatMap((it) => it.buttons.concat(it.more ?? []))"
    )
    intents = {(it["intent"]["type"], it["intent"].get("action")): it["intent"] for it in gm.eval(offers)}
    kinds = {"undo", "revise", "override-ferocity", "force-rampage", "rule-on-senses"}
    assert {kind for kind, _ in intents} == kinds
    state = f"[mira, fang, token, {CLIENT}.ledger().entries]"
    names = {"mira": camp.mira, "fang": camp.fang, "token": camp.fang_token}
    before = gm.eval(state, **names)
    for intent in intents.values():
        submit(ana, intent)
    expect(cards(gm, "Ana is not allowed")).to_have_count(len(intents))
    assert gm.eval(state, **names) == before

"""G3: each of the GM's buttons on a rampage's card, pressed."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import begin_combat, bind_fang, button, card, set_house_rules, window


@pytest.fixture
def gm(table, camp, server):
    client = table.join(server=server)
    expect(button(client.page, "Wildbond is running")).to_be_visible()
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


def wait_for_hit_points(gm, camp, hit_points):
    gm.wait("mira.system.attributes.hp.value === wanted", mira=camp.mira, wanted=hit_points)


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
    wait_for_hit_points(gm, camp, 33)
    world.dice(**dice)
    button(rampage, label).click()
    if typed:
        gm.page.keyboard.type(typed)
        gm.page.keyboard.press("Enter")
    expect(card(gm, outcome)).to_be_visible()
    expect(card(gm, "Under way")).to_have_count(0)
    wait_for_hit_points(gm, camp, hit_points)


def test_g3_a_check_that_passed_can_be_counted_as_failed(world, camp, gm):
    world.dice(d4=3, d20=[19, 15], d6=2)
    begin_combat(gm, camp)
    turn = card(gm, "Fang is calmed")
    expect(button(turn, "Undo")).to_be_visible()
    turn.get_by_text("More").click()
    button(turn, "Count the check as failed").click()
    wait_for_hit_points(gm, camp, 33)


def test_g3_change_target_asks_whom_and_the_override_can_be_undone(camp, gm, rampage):
    gm.eval("door.update({ds: 1})", door=camp.door)
    button(rampage, "Change target").click()
    button(window(gm, "Your Choice"), "Goblin").first.click()
    expect(card(gm, "The GM changed the target")).to_be_visible()
    wait_for_hit_points(gm, camp, 44)
    button(card(gm, "The GM changed the target"), "Undo this override").click()
    wait_for_hit_points(gm, camp, 33)


def test_a_rampage_that_asks_first_goes_ahead_on_go(world, camp, gm):
    set_house_rules(gm, automation={"rampage": "ask"})
    world.dice(d4=3, d20=[2, 15], d6=2)
    begin_combat(gm, camp)
    button(card(gm, "Fang would go for Mira"), "Go").click()
    wait_for_hit_points(gm, camp, 33)
    expect(window(gm, "Your Choice")).to_have_count(0)

"""The main flows with the keyboard alone, once the focus is on our part of the page."""

from playwright.sync_api import expect

from tests.browser.playing import wait_for_hp
from tests.browser.rows import unfolded
from tests.browser.screens import (
    begin_combat,
    bind_fang,
    button,
    card,
    cast_wisp,
    make_wisp,
    open_panel,
    set_house_rules,
    sit_down_alone,
    stored,
    wait_for_ferocity,
    window,
)

MOST_TABS = 30


def tab_to(client, control):
    for _ in range(MOST_TABS):
        if control.evaluate("(it) => it.matches(':focus')"):
            return
        client.page.keyboard.press("Tab")
    expect(control).to_be_focused()


def press(client, control):
    tab_to(client, control)
    client.page.keyboard.press("Space")


def test_a_gm_binds_a_companion_and_overrules_it_from_the_panel(table, world, camp, server):
    gm = sit_down_alone(table, server)
    keys, panel = gm.page.keyboard, gm.page.locator("#wildbond-panel")
    keys.press("Shift+B")
    expect(panel.locator("form")).to_be_focused()
    press(gm, button(panel, "Set-up"))
    setup = window(gm, "Set-up")
    tab_to(gm, setup.get_by_label("Beast"))
    keys.type("F")
    press(gm, button(setup, "Bind it to a caregiver…"))
    form = window(gm, "Wild Companion")
    tab_to(gm, form.get_by_label("Caregiver", exact=True))
    keys.type("M")
    press(gm, button(form, "Save"))
    assert stored(gm, "wild-design")["caregiver"] == camp.mira.uuid
    expect(button(setup, "Bind it to a caregiver…")).to_be_focused()

    keys.press("Escape")
    expect(button(panel, "Set-up")).to_be_focused()
    expect(setup).to_have_count(0)
    panel.locator("form").focus()
    press(gm, button(panel, "Details of Fang"))
    press(gm, button(panel.get_by_role("region", name="Fang"), "Set Ferocity"))
    keys.type("4\n")
    wait_for_ferocity(gm, camp, 4)
    world.dice(d20=15, d6=2)
    press(gm, button(panel.get_by_role("region", name="Fang"), "Force a rampage"))
    wait_for_hp(gm, camp.mira, 37)


def test_a_cards_buttons_keep_tab_and_space_from_foundry(table, world, camp, server):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    world.dice(d4=[3, 1])
    begin_combat(gm, camp)
    turn = card(gm, "Ferocity 0 → 3")
    expect(button(turn, "Undo")).to_be_visible()
    turn.get_by_text("More").press("Enter")
    press(gm, button(turn, "Re-roll the d4"))
    wait_for_ferocity(gm, camp, 1)
    assert not gm.eval("game.paused")


def test_after_a_click_space_pauses_the_game_and_presses_nothing(table, camp, server):
    gm = sit_down_alone(table, server)
    make_wisp(gm, camp)
    cast_wisp(gm)
    left = stored(gm, "active-summon")["left"]
    wisp = unfolded(open_panel(gm), "Wisp")
    button(wisp, "Add a round").click()
    expect(wisp).to_contain_text(f"{left + 1} rounds")
    gm.page.keyboard.press("Space")
    gm.wait("game.paused")
    assert stored(gm, "active-summon")["left"] == left + 1


def test_space_pauses_the_game_and_does_not_answer_a_question_that_has_just_opened(
    table, world, camp, server
):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp, 9)
    set_house_rules(gm, automation={"rampage": "ask"})
    world.dice(d4=3, d20=[2, 15], d6=2)
    begin_combat(gm, camp)
    asked = window(gm, "Your Choice")
    expect(asked.locator(":focus")).to_have_count(1)
    gm.page.keyboard.press("Space")
    gm.wait("game.paused")
    press(gm, button(asked, "Go"))
    wait_for_hp(gm, camp.mira, 33)

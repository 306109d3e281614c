"""Chat cards and questions: what each user sees, and what each button does."""

import pytest
from playwright.sync_api import expect

from tests.browser.rows import unfolded
from tests.browser.screens import (
    CLIENT,
    DRAWINGS,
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
    unfold,
    wait_for_ferocity,
    wait_until_gone,
    window,
)


@pytest.fixture
def seated(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=600)
    return gm, ana


def start_turn(world, gm, camp, ferocity, **dice):
    bind_fang(gm, camp, ferocity)
    world.dice(d4=3, **dice)
    begin_combat(gm, camp)


def test_a_quiet_turn_is_one_short_card_whose_buttons_only_the_gm_has(world, camp, seated):
    gm, ana = seated
    start_turn(world, gm, camp, 0)
    turn = card(gm, "Fang's turn")
    expect(button(turn, "Undo")).to_be_visible()
    expect(card(ana, "Fang's turn").get_by_role("listitem", include_hidden=True)).to_have_text(
        ["Ferocity 0 → 3 (d4: 3, 0 foes)."]
    )
    expect(
        ana.page.locator(".wildbond-window, .dice-roll, .wildbond-card button:not(.wildbond-die)")
    ).to_have_count(0)
    look(gm, "card-quiet")

    expect(button(turn, "Type the d4")).to_be_hidden()
    turn.get_by_text("More").click()
    button(turn, "Type the d4").click()
    gm.page.keyboard.type("1")
    look(gm, "card-number")
    gm.page.keyboard.press("Enter")
    wait_for_ferocity(ana, camp, 1)
    expect(card(ana, "Overruled")).to_be_visible()


def test_g3_the_gm_sets_ferocity_in_place_and_undoes_it(world, camp, seated):
    gm, ana = seated
    start_turn(world, gm, camp, 0)
    turn = card(gm, "Fang's turn")
    expect(button(turn, "Undo")).to_be_visible()
    button(unfold(turn), "Set Ferocity").click()
    gm.page.keyboard.type("99")
    gm.page.keyboard.press("Escape")
    expect(button(turn, "Set Ferocity")).to_be_focused()
    gm.page.keyboard.press("Enter")
    gm.page.keyboard.type("8")
    button(turn, "Apply").click()
    wait_for_ferocity(ana, camp, 8)

    button(card(gm, "Ferocity 3 → 8"), "Undo").dblclick()
    wait_for_ferocity(ana, camp, 3)
    expect(card(ana, "Undone")).to_contain_text("Ferocity 3 → 8")
    expect(card(gm, "Refused")).to_have_count(0)


def test_w4_the_player_picks_an_ability_and_rolls_from_the_keyboard(world, camp, seated):
    gm, ana = seated
    start_turn(world, gm, camp, 9, d20=19)
    asked = window(ana, "Calm Your Companion")
    expect(asked).to_contain_text("DC 17")
    expect(asked.get_by_label("Ability")).to_have_value("wis")
    expect(asked.locator("form")).to_be_focused()
    expect(card(gm, "Fang's turn")).to_contain_text("Waiting for Ana.")
    expect(gm.page.locator(".wildbond-window")).to_have_count(0)
    expect(card(gm, "Fang's turn").get_by_role("timer")).to_be_in_viewport()
    look(ana, "question-check")
    look(gm, "card-question")

    asked.get_by_label("Ability").select_option(label="Intelligence")
    clock = asked.get_by_role("timer")
    expect(clock).not_to_have_text(clock.inner_text())
    expect(asked.get_by_label("Ability")).to_have_value("int")
    button(asked, "Roll").press("Enter")
    expect(card(ana, "Fang's turn")).to_contain_text("Nature (Intelligence) 22 against DC 17")
    expect(asked).to_have_count(0)


def test_a_macro_calms_a_threatened_rampage(world, camp, seated):
    gm, ana = seated
    start_turn(world, gm, camp, 9)
    expect(window(ana, "Calm Your Companion")).to_be_visible()
    gm.eval("game.modules.get('wildbond').api.calm(fang)", fang=camp.fang)
    expect(card(ana, "The GM calms Fang")).to_be_visible()
    expect(window(ana, "Calm Your Companion")).to_have_count(0)


def test_the_gm_answers_for_a_player_whose_window_then_closes(world, camp, seated):
    gm, ana = seated
    start_turn(world, gm, camp, 9, d20=15, d6=2)
    expect(window(ana, "Calm Your Companion")).to_be_visible()
    button(card(gm, "Fang's turn"), "Decline").click()
    expect(window(ana, "Calm Your Companion")).to_have_count(0)

    expect(card(gm, "The rampage is over")).to_contain_text("That was against AC 13")
    expect(card(ana, "The rampage is over")).not_to_contain_text("against AC")
    stored_html = ana.eval("game.messages.contents.map((message) => message.content).join()")
    assert "The rampage is over" in stored_html
    assert "against AC" not in stored_html
    look(gm, "card-rampage")


def test_a_redrawn_card_keeps_what_is_unfolded_and_half_typed(world, camp, seated):
    gm, ana = seated
    start_turn(world, gm, camp, 9, d20=19)
    turn = card(gm, "Waiting for Ana")
    turn.get_by_text("More").click()
    button(turn, "Type the d4").click()
    gm.page.keyboard.type("0")
    button(window(ana, "Calm Your Companion"), "Roll").click()
    turn = card(gm, "Fang is calmed")
    expect(button(turn, "Undo")).to_be_visible()
    gm.page.keyboard.type("4")
    expect(turn.get_by_role("spinbutton")).to_have_value("04")
    gm.page.keyboard.press("Enter")
    expect(card(gm, "Ferocity 9 → 13")).to_be_visible()


def test_a_closed_question_stays_closed_and_can_be_answered_on_the_card(world, camp, seated):
    gm, ana = seated
    start_turn(world, gm, camp, 9, d20=[2, 19])
    window(ana, "Calm Your Companion").locator("[data-action=close]").click()
    turn = card(ana, "Fang's turn")
    expect(turn.get_by_role("timer")).not_to_have_text(turn.get_by_role("timer").inner_text())
    expect(window(ana, "Calm Your Companion")).to_have_count(0)
    button(turn, "Roll with advantage or a bonus").click()
    button(ana.page, "Advantage").click()
    expect(turn).to_contain_text("Fang is calmed")


def test_calming_it_from_the_panel_withdraws_the_question(world, camp, seated):
    gm, ana = seated
    start_turn(world, gm, camp, 9)
    expect(window(ana, "Calm Your Companion")).to_be_visible()
    panel = open_panel(gm)
    expect(panel.get_by_role("group", name="Waiting for an answer")).to_contain_text("DC 17")
    look(gm, "panel-question")
    button(unfolded(panel, "Fang"), "Calm it").click()
    expect(window(ana, "Calm Your Companion")).to_have_count(0)
    expect(card(ana, "The GM calms Fang")).to_be_visible()


def test_asking_first_draws_the_route_while_the_question_is_open_and_only_on_its_scene(
    table, world, camp, server
):
    elsewhere = world.scene(name="Cave")
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, automation={"rampage": "ask"})
    bind_fang(gm, camp, 4)
    button(unfolded(open_panel(gm), "Fang"), "Force a rampage").click()
    gm.page.locator("#wildbond-panel [data-action=close]").click()
    asked = window(gm, "Your Choice")
    expect(asked).to_contain_text("Fang would go for Mira")
    assert (gm.eval(DRAWINGS), ana.eval(DRAWINGS)) == (1, 0)
    look(gm, "question-sketch")

    gm.eval("scene.view()", scene=elsewhere)
    assert gm.eval(DRAWINGS) == 0
    gm.eval("scene.view()", scene=camp.scene)
    assert gm.eval(DRAWINGS) == 1
    button(asked, "Skip").click()
    gm.wait(f"{DRAWINGS} === 0")


def test_s4_a_save_is_asked_in_a_window_and_the_gm_can_keep_the_summon(world, camp, seated):
    gm, ana = seated
    make_wisp(gm, camp)
    cast_wisp(ana)
    world.dice(d20=2)
    gm.eval("mira.applyDamage(6)", mira=camp.mira)
    asked = window(ana, "Saving Throw")
    expect(asked).to_contain_text("Save against DC 10")
    expect(button(asked, "Decline")).to_have_count(0)
    look(ana, "question-save")
    button(asked, "Roll").click()
    wait_until_gone(gm, "active-summon")
    button(card(gm, "Wisp is gone"), "Keep the summon").click()
    gm.wait(f"{CLIENT}.entriesOf('active-summon').length === 1")


def test_w11_a_death_save_is_asked_in_a_window(world, camp, seated):
    gm, ana = seated
    bind_fang(gm, camp)
    gm.eval("fang.applyDamage(20)", fang=camp.fang)
    expect(card(ana, "Fang drops to 0")).to_be_visible()
    world.dice(d20=12)
    begin_combat(gm, camp)
    button(window(ana, "Death Saving Throw"), "Roll").click()
    expect(card(ana, "Death save: 12")).to_contain_text("1 passed")


def test_a_name_full_of_markup_stays_text_on_every_screen(table, camp, server):
    name = camp.fang["name"] = camp.fang_token["name"] = "<img src=x> [[1d4]] @UUID[Actor.x]{y} &amp;"
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 2, name)
    expect(open_panel(ana)).to_contain_text(name)
    expect(ana.page.locator(".wildbond-badge")).to_contain_text(name)
    expect(ana.page.locator(".wildbond :is(img[src=x], a)")).to_have_count(0)

    bare = table.join(camp.ana, module=False)
    expect(bare.page.locator(".message-content").last).to_contain_text("<img src=x>")
    expect(bare.page.locator(".message-content :is(img, a)")).to_have_count(0)

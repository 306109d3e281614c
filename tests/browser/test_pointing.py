"""Pointing at a place: on every version and level, and when it cannot be done."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.world import TARGETS
from tests.browser.playing import cast, square_of, tokens_named
from tests.browser.screens import (
    button,
    card,
    make_ash,
    make_wisp,
    open_panel,
    sit_down,
    tracker_row,
    wait_for_summon,
    window,
)
from tests.browser.scripted import every_target

SLOTS = "mira.system.spells.spell1.value"
BREAK_POINTING = "canvas.tokens.follow = () => { throw new Error('No preview'); };"


def is_beside_mira(square, width=1):
    column, row = square
    return 3 - width <= column <= 4 and 4 - width <= row <= 5 and square != [3, 4]


@every_target
def test_a_player_points_for_a_summon_whose_actor_they_do_not_own(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    cast(ana, camp.mira, "Wisp", (4, 5))
    wait_for_summon(ana)
    assert square_of(ana, "Wisp") == [4, 5]


@pytest.mark.parametrize("target", TARGETS[1:])
def test_a_player_points_on_an_upper_level(table, camp, server):
    loft = camp.scene.level("Loft", 20, 40)
    camp.mira_token.update(level=loft.id, elevation=20)
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    ana.run("await canvas.draw(canvas.scene, loft);", loft=loft.id)
    cast(ana, camp.mira, "Wisp", (4, 5))
    wait_for_summon(ana)
    wisp = ana.eval("canvas.scene.tokens.getName('Wisp')")
    assert (square_of(ana, "Wisp"), wisp["level"], wisp["elevation"]) == ([4, 5], loft.id, 20)


@pytest.mark.parametrize("target", TARGETS[-1:])
def test_a_player_with_darkvision_sees_nothing_through_the_token_under_the_mouse(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    ana.run("await mira.update({ 'system.attributes.senses.ranges.darkvision': 60 });", mira=camp.mira)
    cast(ana, camp.mira, "Wisp")
    ana.page.wait_for_selector("#board.placing")
    assert ana.eval("canvas.tokens.preview.children.map((token) => Boolean(token.vision))") == [False]


@every_target
def test_windows_get_out_of_the_way_and_come_back_after_a_right_click(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    open_panel(ana)
    button(ana.open_sheet(camp.mira), "Wisp").click()
    button(ana.page, "Cast Spell").click()
    ana.page.wait_for_selector("#board.placing")
    expect(ana.page.locator(".application.minimized")).to_have_count(2)
    ana.screenshot("pointing")
    ana.click_space(4, 5, "right")
    expect(ana.page.locator(".application.minimized")).to_have_count(0)
    assert ana.eval(f"[{SLOTS}, {tokens_named('Wisp')}]", mira=camp.mira) == [4, 0]


@every_target
def test_when_pointing_fails_a_summon_appears_beside_its_caster_at_its_own_size(table, world, camp, server):
    bear = world.actor(creatures.bear())
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp, actor=bear.uuid)
    table.expect_error("No preview")
    ana.run(BREAK_POINTING)
    cast(ana, camp.mira, "Wisp")
    wait_for_summon(ana)
    assert is_beside_mira(square_of(ana, "Wisp"), width=2)
    assert ana.eval("canvas.scene.tokens.getName('Wisp').width") == 2
    assert "so Wisp appears beside Mira" in ana.notifications()[-1]


def test_when_pointing_fails_a_companion_comes_in_beside_and_can_be_commanded(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_ash(gm, camp)
    table.expect_error("No preview")
    ana.run(BREAK_POINTING)
    row = tracker_row(ana, camp.mira_token)
    button(row, "Bring in Action").click()
    button(row, "Command Bonus action").click()
    assert is_beside_mira(square_of(ana, "Ash"))
    assert "so Ash appears beside Mira" in ana.notifications()[-1]

    order = window(ana, "Command Ash")
    button(order, "Only move").click()
    ana.click_space(3, 7)
    expect(card(ana, "Ash moves")).to_be_visible()


def test_a_caster_whose_map_is_not_in_view_is_told_where_the_summon_goes(table, world, camp, server):
    elsewhere = world.scene(name="Elsewhere")
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    ana.run("await elsewhere.view();", elsewhere=elsewhere)
    cast(ana, camp.mira, "Wisp")
    wait_for_summon(ana)
    assert is_beside_mira(square_of(ana, "Wisp"))
    assert "so Wisp appears beside Mira" in ana.notifications()[-1]


@every_target
def test_a_change_of_map_ends_the_pointing_and_spends_nothing(table, world, camp, server):
    elsewhere = world.scene(name="Elsewhere")
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    cast(ana, camp.mira, "Wisp")
    ana.page.wait_for_selector("#board.placing")
    ana.run("await elsewhere.view();", elsewhere=elsewhere)
    expect(ana.page.locator(".notification")).to_have_text(["The map changed, so no place was picked."])
    expect(ana.page.locator("#board.placing")).to_have_count(0)
    assert ana.eval(SLOTS, mira=camp.mira) == 4

"""Every control can be reached under Tidy 5e Sheets and Carousel Combat Tracker."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import cast, square_of
from tests.browser.screens import (
    bind_fang,
    button,
    look,
    make_ash,
    make_wisp,
    sit_down,
    wait_for_ferocity,
    wait_for_summon,
    window,
)

OPEN = "WILDBOND.UI.Hub.open"


@pytest.mark.parametrize("pinned", [[], [OPEN]])
def test_tidys_header_has_one_paw_however_often_it_is_redrawn(table, world, camp, pinned):
    world.modules.append({"id": "tidy5e-sheet", "title": "Tidy 5e Sheets", "active": True, "pinned": pinned})
    ana = table.join(camp.ana)
    sheet = ana.open_sheet(camp.mira)
    ana.run("await mira.sheet.render();", mira=camp.mira)
    paw = sheet.locator(".window-header").get_by_label(ana.eval("game.i18n.localize(key)", key=OPEN))
    expect(sheet).to_contain_class("tidy5e-sheet")
    expect(paw).to_have_count(1)
    paw.click()
    expect(window(ana, "Wildbond:")).to_be_visible()


def test_a_summon_is_cast_from_tidys_sheet(table, world, camp, server):
    world.modules.append({"id": "tidy5e-sheet", "title": "Tidy 5e Sheets", "active": True})
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    cast(ana, camp.mira, "Wisp", (4, 5))
    wait_for_summon(ana)
    assert square_of(ana, "Wisp") == [4, 5]


def test_the_carousel_has_the_light_and_the_controls_of_whoever_is_up(table, world, camp, server):
    world.modules.append({"id": "combat-tracker-dock", "title": "Carousel Combat Tracker", "active": True})
    world.dice(d4=2)
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    make_ash(gm, camp)
    gms, anas = (client.page.locator("#combat-dock") for client in (gm, ana))
    button(gms, "Start").click()
    wait_for_ferocity(gm, camp, 2)
    expect(anas).to_contain_text("Ferocity 2")
    gms.get_by_role("spinbutton").fill("5")
    gm.page.keyboard.press("Enter")
    wait_for_ferocity(gm, camp, 5)
    button(anas, "Bring in Action").click()
    ana.place(3, 5)
    expect(button(anas, "Command Bonus action")).to_be_visible()
    look(gm, "carousel")

    button(gms, "Next").click()
    expect(anas.locator(".wildbond-row")).to_have_count(0)
    anas.locator(".wildbond-link button").click()
    expect(button(ana.page.locator("#wildbond-panel"), "Command Bonus action")).to_be_visible()

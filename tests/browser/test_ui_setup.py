"""First run, the ways into the windows, and our fields in Foundry's own forms."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.world import TARGETS
from tests.browser.screens import button, look, sit_down, stored, window


def paste(setup, link):
    setup.get_by_label("Pairing link").fill(link)
    button(setup, "Connect").click()


def test_a_new_gm_is_led_from_a_pairing_link_to_a_bound_companion(table, camp, server):
    gm = table.join()
    setup = window(gm, "Set-up")
    expect(setup).to_contain_text("Wildbond is not connected")
    expect(setup).to_contain_text("This copy of Wildbond needs the server")
    look(gm, "setup")

    paste(setup, f"  Pairing link:  {server.link} \t")
    expect(setup).to_contain_text("Wildbond is running")
    expect(setup.get_by_label("Pairing link")).to_have_value("")
    assert gm.eval("game.settings.get('wildbond', 'address')") == f"{server.address}/"

    setup.get_by_label("Beast").select_option(label="Fang")
    button(setup, "Bind it to a caregiver…").click()
    form = window(gm, "Wild Companion")
    form.get_by_label("Caregiver", exact=True).select_option(label="Mira")
    button(form, "Save").click()
    expect(setup).to_contain_text("Bound: Fang.")
    assert stored(gm, "wild-design")["caregiver"] == camp.mira.uuid
    look(gm, "setup-done")


def test_each_failure_to_pair_has_its_own_cure(table, camp, server):
    gm = table.join()
    setup = window(gm, "Set-up")
    paste(setup, server.address)
    expect(setup).to_contain_text("That is not a pairing link")
    expect(setup.get_by_label("Pairing link")).to_have_value(server.address)

    paste(setup, f"{server.address}/#AAAA-BBBB")
    expect(setup).to_contain_text("does not accept this pairing code")
    expect(setup).not_to_contain_text("That is not a pairing link")
    look(gm, "setup-wrong-code")

    server.stop()
    paste(setup, server.link)
    expect(setup).to_contain_text("The Wildbond server does not answer")
    button(setup, "Try again").click()
    server.start()
    expect(setup).to_contain_text("Wildbond is running")
    expect(setup.get_by_role("alert")).to_have_count(0)


def test_set_up_warns_when_dnd5e_does_not_track_concentration(table, world, camp):
    world.setting("dnd5e.disableConcentration", True)
    expect(window(table.join(), "Set-up")).to_contain_text("concentration tracking, which is off")


def test_the_light_opens_set_up_for_a_gm_with_no_server_and_otherwise_the_panel(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    expect(window(gm, "Set-up")).to_have_count(0)
    button(gm.page, "Wildbond is running").click()
    expect(gm.page.locator("#wildbond-panel")).to_contain_text("No creatures yet")

    server.stop()
    button(gm.page, "Wildbond is not connected").click()
    expect(window(gm, "Set-up")).to_be_visible()
    expect(button(gm.page, "Carry on in this browser")).to_have_count(0)
    button(ana.page, "Wildbond is not running").click()
    expect(ana.page.locator("#wildbond-panel")).to_be_visible()
    expect(window(ana, "Set-up")).to_have_count(0)
    gm.close()
    expect(button(ana.page, "Wildbond is waiting for the GM")).to_be_visible()


def test_the_settings_open_set_up_and_house_rules_for_the_gm_alone(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    for label, title in [("Open set-up", "Set-up"), ("Edit house rules", "House Rules")]:
        for client in (gm, ana):
            client.eval("void await game.settings.sheet.render({force: true})")
        expect(button(ana.page, label)).to_have_count(0)
        button(gm.page, label).last.click()
        window(gm, title).locator("[data-action=close]").click()


def test_a_key_opens_and_closes_the_panel(table, camp):
    ana = table.join(camp.ana)
    ana.page.keyboard.press("Shift+B")
    expect(ana.page.locator("#wildbond-panel")).to_be_visible()
    ana.page.keyboard.press("Shift+B")
    expect(ana.page.locator("#wildbond-panel")).to_have_count(0)


@pytest.mark.parametrize("target", TARGETS)
def test_an_owner_gets_from_a_sheet_or_a_token_to_the_actors_window(table, camp, target):
    ana = table.join(camp.ana)
    hub = window(ana, "Wildbond: Mira")
    ana.open_hud(camp.mira_token).get_by_label("Companions and summons").click()
    hub.locator("[data-action=close]").click()

    sheet = ana.open_sheet(camp.mira)
    if target.startswith("v14"):
        sheet.locator("[data-action=toggleControls]").click()
        sheet.locator("[data-action=wildbondHub]").click()
    else:
        sheet.locator(".wildbond-open").click()
    expect(button(hub, "New summon")).to_be_visible()
    expect(ana.open_sheet(camp.goblin).locator(".wildbond-open")).to_have_count(0)


@pytest.mark.parametrize("target", TARGETS[:2])
def test_the_gm_marks_a_region_and_gives_a_scene_its_unit(table, camp, server):
    pond = camp.scene.region((1, 1), (3, 3))
    camp.scene.source["grid"]["units"] = "bananas"
    gm = table.join(server=server)
    config = gm.open_sheet(pond)
    config.get_by_label("Water").check()
    config.get_by_label("Danger").check()
    look(gm, "region")
    config.locator("[type=submit]").click()
    marks = gm.wait("pond.flags.wildbond", pond=pond)
    assert marks == {"danger": True, "water": True, "climb": False}
    expect(gm.open_sheet(pond).get_by_label("Water")).to_be_checked()

    config = gm.open_sheet(camp.scene)
    config.get_by_label("Feet in one unit").fill("2.5")
    config.locator("[type=submit]").click()
    assert gm.wait("scene.flags.wildbond", scene=camp.scene) == {"feetPerUnit": 2.5}

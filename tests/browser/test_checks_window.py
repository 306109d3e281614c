"""The window of "Check my setup"."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import sit_down_alone

TITLE = "Check my setup"
RUN_MS = 90_000


def open_settings(client):
    client.page.get_by_role("button", name="Game Settings").click()
    settings = client.page.locator("#settings-config")
    expect(settings).to_be_visible()
    return settings


def start(gm):
    open_settings(gm).get_by_role("button", name=TITLE).click()
    gm.run("await foundry.applications.instances.get('settings-config').close();")
    window = gm.page.locator("#wildbond-checks")
    window.get_by_role("button", name="Run the check").click()
    expect(window.get_by_role("progressbar")).to_be_visible()
    expect(window.get_by_role("button", name="Run it again")).to_be_disabled()
    return window


def test_a_player_has_no_button(table, camp):
    expect(open_settings(table.join(camp.ana)).get_by_role("button", name=TITLE)).to_have_count(0)


def test_a_gm_runs_it_from_the_settings_and_copies_a_report_with_no_pairing_code(table, camp, server):
    gm = sit_down_alone(table, server)
    gm.open_hud(camp.mira_token).wait_for(state="attached")
    window = start(gm)
    gm.screenshot("checks-running")
    expect(window.get_by_role("status")).to_have_text("Everything that was tried works.", timeout=RUN_MS)
    gm.screenshot("checks-passed")

    window.get_by_role("button", name="Copy the report").click()
    report = gm.wait("game.clipboard.text")
    assert "[Passed] Rampage round a wall, and bite" in report
    assert "[Passed] renderTokenHUD" in report
    assert "[Skipped] updateWorldTime" in report
    assert server.code not in report
    expect(window.get_by_label("The report as text")).to_have_value(report)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_what_went_wrong_is_in_view_and_in_words(table, world, camp, server, theme):
    world.setting("dnd5e.disableConcentration", True)
    settings = {"wildbond.code": "AAAA-AAAA-AAAA-AAAA-AAAA"}
    gm = table.join(server=server, settings=settings, theme=theme, without=["PIXI.Graphics.prototype.lineTo"])
    window = start(gm)
    expect(window.get_by_role("status")).to_contain_text("Some checks failed.", timeout=RUN_MS)
    rows = window.get_by_role("listitem")
    expect(rows.filter(has_text="Failed")).to_contain_text(["does not accept this pairing code", "lineTo"])
    expect(rows.filter(has_text="Warning")).to_contain_text("Concentration tracking is switched off")
    expect(rows.filter(has_text="Cast a summon")).to_contain_text("Skipped")
    gm.screenshot(f"checks-failed-{theme}")

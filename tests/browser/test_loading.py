"""Which of the module's scripts each tab asks for."""

from playwright.sync_api import expect

from tests.browser.checking import start_own_fight
from tests.browser.loading import SCRIPTS, kilobytes, scripts_requested
from tests.browser.screens import CLIENT, sit_down_alone

EVERY_TAB = {"main.mjs", "api.mjs", "generated", "core", "foundry", "dnd5e", "client", "ui"}
ON_FIRST_USE = {
    "generated/shapes.mjs",
    "ui/screen.mjs",
    "ui/fields.mjs",
    "dnd5e/rollers.mjs",
    "dnd5e/placement.mjs",
}
# A little over what it takes today. docs/measurements.md has the target, which is lower.
MOST_FILES, MOST_KILOBYTES = 70, 235


def folders_of(scripts):
    return {script.split("/")[0] for script in scripts}


def test_a_players_tab_starts_within_its_budget_and_with_no_window(table, camp, server):
    sit_down_alone(table, server)
    requested = scripts_requested(table.join(camp.ana))
    assert "ui/chat.mjs" in requested and not requested & ON_FIRST_USE
    assert all((SCRIPTS / script).exists() for script in ON_FIRST_USE)
    assert len(requested) <= MOST_FILES and kilobytes(requested) <= MOST_KILOBYTES


def test_a_player_requests_neither_the_leaders_code_nor_the_self_test(table, camp, server):
    gm, ana = sit_down_alone(table, server), table.join(camp.ana)
    requested = scripts_requested(ana)
    start_own_fight(gm, camp)
    ana.run("await game.modules.get('wildbond').api.open();")
    expect(ana.page.locator("#wildbond-panel")).to_contain_text("Fang")
    assert folders_of(requested) == EVERY_TAB


def test_a_gm_requests_the_self_test_only_on_opening_it(table, camp, server):
    gm = sit_down_alone(table, server)
    requested = scripts_requested(gm)
    start_own_fight(gm, camp)
    gm.page.get_by_role("button", name="Game Settings").click()
    opener = gm.page.locator("#settings-config").get_by_role("button", name="Check my setup")
    expect(opener).to_be_visible()
    assert folders_of(requested) == EVERY_TAB | {"leader"}

    opener.click()
    expect(gm.page.locator("#wildbond-checks")).to_be_visible()
    assert folders_of(requested) == EVERY_TAB | {"leader", "selftest"}


def test_a_gm_whose_tab_cannot_load_the_leaders_code_is_told_the_cure(table, camp, server):
    gm = sit_down_alone(table, server)
    table.expect_error("Failed to (load resource|fetch dynamically imported module)")
    with gm.page.route("**/leader/link/outbox.mjs", lambda route: route.abort()):
        gm.reload()
        assert gm.wait(f"{CLIENT}.status().cause") == "not-loaded"
    assert any("Reload this page" in notice for notice in gm.notifications())
    gm.reload().wait(f"{CLIENT}.status().live")

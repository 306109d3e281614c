"""No failure of the module's reaches only the console, whatever set its code going."""

import pytest
from playwright.sync_api import expect

from tests.browser.rows import unfolded
from tests.browser.screens import bind_fang, button, open_panel, sit_down_alone

TOLD = "Something went wrong in Wildbond"
TEXT = "(await import('/modules/wildbond/scripts/foundry/text.mjs'))"


def told(client):
    return client.page.locator(".notification.error", has_text=TOLD)


def test_a_hook_that_throws(table, camp):
    table.expect_error("Cannot destructure")
    ana = table.join(camp.ana)
    ana.run("Hooks.callAll('getSceneControlButtons');")
    expect(told(ana)).to_contain_text("Cannot destructure")


def test_a_button_whose_promise_nobody_awaits(table, camp, server):
    table.expect_error("No <b>ids</b>")
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    panel = unfolded(open_panel(gm), "Fang")
    gm.run("foundry.utils.randomID = () => { throw new Error('No <b>ids</b>'); };")
    button(panel, "Force a rampage").click()
    expect(told(gm)).to_contain_text("No <b>ids</b>")
    gm.screenshot("failure")


@pytest.mark.parametrize("start", ["setTimeout(fail)", "void Promise.resolve().then(fail)"])
def test_a_timer_or_a_promise_and_the_same_fault_is_told_once(table, camp, start):
    table.expect_error("Cannot read properties")
    ana = table.join(camp.ana)
    ana.run(f"const fail = {TEXT}.escapeHtml.bind(null, null); {start}; {start};")
    expect(told(ana)).to_have_count(1)
    assert len(ana.notifications()) == 1


def test_another_modules_failure_is_not_called_ours(table, camp):
    table.expect_error("Theirs|Cannot read properties")
    ana = table.join(camp.ana)
    ana.run(f"""
        const theirs = () => {{ throw new Error("Theirs"); }};
        Hooks.once("theirHook", theirs);
        Hooks.callAll("theirHook");
        setTimeout(theirs);
        setTimeout({TEXT}.escapeHtml.bind(null, null));
    """)
    expect(told(ana)).to_contain_text(["Cannot read properties"])
    assert len(ana.notifications()) == 1

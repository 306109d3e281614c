"""Our parts among the habits of Foundry's own screens."""

from playwright.sync_api import expect

from tests.browser.playing import wait_for_rulings
from tests.browser.screens import begin_combat, bind_fang, button, card, sit_down, sit_down_alone, window

SCROLLED = "document.querySelector('.chat-scroll').scrollTop"


def fill_the_log(gm):
    gm.run("for (let n = 0; n < 15; n++) await ChatMessage.create({ content: `Chatter ${n}` });")


def test_a_card_that_grows_stays_in_view_unless_the_reader_has_scrolled_up(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    for seat in (gm, ana):
        # In Foundry the tracker has a tab of its own, and cannot squeeze the log as it grows.
        seat.page.add_style_tag(content="#combat { flex: none; height: 250px; }")
    bind_fang(gm, camp, 9)
    fill_the_log(gm)
    world.dice(d4=3, d20=[2, 15], d6=2)
    begin_combat(gm, camp)
    expect(card(gm, "Fang's turn").get_by_role("timer")).to_be_in_viewport(ratio=1)
    expect(card(ana, "Fang's turn").get_by_role("timer")).to_be_in_viewport(ratio=1)
    ana.run(f"{SCROLLED} = 50; await new Promise(requestAnimationFrame);")

    # The GM rolls, since Foundry scrolls a user's log for a message of their own.
    button(card(gm, "Fang's turn"), "Roll").click()
    expect(card(ana, "The rampage is over")).to_be_attached()
    wait_for_rulings(gm)
    expect(gm.page.locator(".chat-message").last).to_be_in_viewport(ratio=0.99)
    assert ana.eval(SCROLLED) == 50


def test_the_last_card_grows_with_no_new_message_to_scroll_the_log(table, world, camp, server):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    fill_the_log(gm)
    world.dice(d4=3)
    begin_combat(gm, camp)
    expect(card(gm, "Ferocity 0 → 3").get_by_text("More")).to_be_in_viewport(ratio=1)


def test_the_settings_menu_brings_back_an_open_window_with_what_was_typed(table, server):
    gm = sit_down_alone(table, server)
    gm.page.get_by_label("Game Settings").click()
    opener = button(gm.page.locator("#settings-config"), "Edit house rules")
    opener.click()
    form = gm.page.locator("#wildbond-house-rules")
    form.locator("[name=threshold]").fill("12")
    gm.run("window.first = foundry.applications.instances.get('wildbond-house-rules');")
    opener.dispatch_event("click")
    gm.run("await new Promise(requestAnimationFrame);")
    expect(form.locator("[name=threshold]")).to_have_value("12")
    form.locator("[data-action=close]").click()
    gm.wait("!window.first.rendered")


def test_a_sheets_header_menu_opens_the_hub(table, camp, server):
    gm = sit_down_alone(table, server)
    sheet = gm.open_sheet(camp.fang)
    button(sheet, "Toggle Controls").click()
    sheet.locator("[data-action=wildbondHub]").click()
    expect(window(gm, "Wildbond: Fang")).to_be_visible()

"""The ready-made creatures: picking one and a character is the whole job."""

import pytest
from playwright.sync_api import expect

from tests.browser.gallery import FILES, choose, name_in, open_gallery, pick, stock_compendiums
from tests.browser.harness import axe, creatures
from tests.browser.playing import square_of, tokens_named
from tests.browser.screens import (
    CLIENT,
    button,
    card,
    fill,
    look,
    open_panel,
    sit_down,
    sit_down_alone,
    stored,
    window,
)
from wildbond.install import module

COUNT_CLICKS = """window.clicks = 0;
    document.addEventListener("pointerdown", () => window.clicks++, { capture: true });"""


@pytest.fixture(autouse=True)
def compendiums(world):
    stock_compendiums(world)


def test_from_the_first_run_window_a_companion_is_on_the_map_in_four_clicks(table, world, camp, server):
    world.actor(creatures.caster())
    gm = table.join()
    setup = gm.page.locator("#wildbond-setup")
    fill(setup, {"Pairing link": server.link})
    button(setup, "Connect").click()
    gm.wait(f"{CLIENT}.status().live")

    gm.run(COUNT_CLICKS)
    button(setup, "Ready-made creatures…").click()
    pick(gm, "Old Bramble", "Mira")
    design = stored(gm, "wild-design")
    gm.wait(tokens_named("Old Bramble"))
    assert gm.eval("window.clicks") == 4

    column, row = square_of(gm, "Old Bramble")
    assert max(abs(column - 3), abs(row - 4)) == 1
    assert (design["caregiver"], design["origin"]) == (camp.mira.uuid, None)
    paid = gm.eval(
        "costs.map(({ item, ferocity }) => [fromUuidSync(item).name, ferocity])", costs=design["costs"]
    )
    assert paid == [["Dreadful Glare", 2], ["Trample", 5], ["Deadly Leap", 8]]
    bear = gm.eval("fromUuidSync(uuid)", uuid=design["companion"])
    assert (
        bear["prototypeToken"]["texture"]["src"] == bear["img"] == "systems/dnd5e/tokens/beast/BrownBear.webp"
    )
    assert bear["ownership"][camp.ana.id] == 3
    expect(setup).to_contain_text("Old Bramble")


def test_from_a_closed_panel_a_summon_is_on_the_sheet_in_five_clicks(table, world, camp, server):
    odo = world.actor(creatures.caster())
    gm = sit_down_alone(table, server)
    gm.run(COUNT_CLICKS)
    button(open_panel(gm), "Ready-made creatures…").click()
    pick(gm, "Hush", "Odo")
    gm.wait("odo.items.getName('Hush')", odo=odo)
    assert gm.eval("window.clicks") == 5


def test_a_pick_that_is_made_before_the_rules_run_waits_for_them(table, camp, server):
    gm = sit_down_alone(table, server)
    server.stop()
    gm.wait(f"!{CLIENT}.status().live")
    open_gallery(gm)
    pick(gm, "Sootpaw", "Mira")
    assert "as soon as it is running" in gm.notifications()[-1]
    server.start()
    gm.wait(tokens_named("Sootpaw"))


def test_before_dnd5e_has_its_features_a_creature_opens_with_a_note(table, world, camp, server):
    world.packed = {uuid: it for uuid, it in world.packed.items() if "monsterfeatures24" not in uuid}
    gm = sit_down_alone(table, server)
    open_gallery(gm)
    pick(gm, "Grumble", "Mira")
    form = window(gm, "Wild Companion")
    expect(form.locator(".wildbond-standing p")).to_have_text(
        ["This world does not have Pummel, so it was left out."]
    )
    button(form, "Save").click()
    assert stored(gm, "wild-design")["costs"] == []


def test_the_zip_has_every_ready_made_creature():
    assert {f"creatures/{name}.json" for name in FILES} <= set(module.files())


def test_the_gallery_shows_every_file_fits_a_laptop_and_works_by_keyboard(table, world, camp, server):
    for name in ("Odo", "Brother Anselm of the Nine Lamps and the Long Road", "Pip", "Tamsin"):
        world.actor(creatures.caster(), name=name)
    gm = sit_down_alone(table, server)
    gm.page.set_viewport_size({"width": 1366, "height": 768})
    gallery = open_gallery(gm)
    expect(gallery.locator(".wildbond-shelves strong")).to_have_count(len(FILES))
    assert set(gallery.locator(".wildbond-shelves strong").all_inner_texts()) == set(
        map(name_in, FILES.values())
    )
    expect(button(gallery, "Add it")).to_be_disabled()
    assert gallery.locator(".wildbond-body").evaluate("(it) => it.scrollHeight <= it.clientHeight")

    for key in ("Tab", *["ArrowDown"] * 4, "Tab", "Space"):
        gm.page.keyboard.press(key)
    expect(button(gallery, "Add it")).to_be_enabled()
    look(gm, "gallery")
    axe.check(gm, "#wildbond-gallery")
    gm.page.keyboard.press("Enter")
    design = stored(gm, "summon-design")
    assert (design["name"], design["caster"]) == ("Marsh Lantern", camp.mira.uuid)


def test_a_players_pick_is_a_draft_and_makes_nothing_until_it_is_approved(table, world, camp, server):
    world.actor(creatures.caster())
    gm, ana = sit_down(table, camp, server)
    gallery = open_gallery(ana)
    expect(gallery.locator(".wildbond-party label")).to_have_text(["Mira"])
    choose(gallery, "Grumble")
    button(gallery, "Send to the GM").click()

    draft = card(gm, "Grumble")
    for words in ("It is a copy of Boar.", "Pummel costs 3 to 8 Ferocity."):
        expect(draft).to_contain_text(words)
    for wrong in ("Compendium", "no longer there", "Actor."):
        expect(draft).not_to_contain_text(wrong)
    look(gm, "gallery-draft")
    expect(button(open_panel(ana), "Edit Grumble")).to_be_visible()
    assert gm.eval("game.actors.getName('Grumble')") is None
    button(draft, "Approve").click()
    ana.wait("game.actors.getName('Grumble')?.isOwner")


def test_one_can_be_changed_first_and_one_that_needs_an_answer_opens_its_form(table, camp, server):
    camp.mira_token["disposition"] = 0
    gm = sit_down_alone(table, server)
    open_gallery(gm)
    pick(gm, "Skirl", "Mira")
    form = window(gm, "Commanded Companion")
    expect(form).to_contain_text("choose the side that they are on")
    button(form, "Save").click()
    expect(form.get_by_label("Side", exact=True)).to_be_focused()
    form.locator("[data-action=close]").click()

    open_gallery(gm)
    pick(gm, "Old Bramble", "Mira", "Change it first…")
    form = window(gm, "Wild Companion")
    form.get_by_text("More options").click()
    fill(form, {"Name": "Honey", "Side": "With the party"})
    expect(form).to_contain_text("Trample costs 5 Ferocity")
    look(gm, "gallery-changed")
    button(form, "Save").click()
    assert gm.eval("fromUuidSync(uuid).name", uuid=stored(gm, "wild-design")["companion"]) == "Honey"

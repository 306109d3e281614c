"""Abilities, effects and Ferocity actions in the forms, and the dnd5e items that become them."""

from playwright.sync_api import expect

from tests.browser.forms import drop, edit, newest, save
from tests.browser.gallery import glare
from tests.browser.harness import axe, creatures
from tests.browser.screens import (
    CLIENT,
    bind_fang,
    button,
    entry,
    fill,
    look,
    make_ash,
    open_form,
    sit_down_alone,
    stored,
)


def check(client, name):
    look(client, name)
    axe.check(client, ".wildbond-design form")


def test_c7_a_save_shows_the_fields_that_apply_and_sends_no_others(table, camp, server):
    gm = sit_down_alone(table, server)
    gm.page.set_viewport_size({"width": 1366, "height": 768})
    form = open_form(gm, camp.mira, "New commanded companion", "Commanded Companion")
    fill(form, {"Name": "Ash", "Grows with its handler": True})
    check(gm, "commanded-empty")
    button(form, "Add an ability").click()
    ability = newest(form)
    fill(ability, {"Name": "Spit", "What it does": "Force a saving throw"})
    for absent in ("Damage type", "On a successful save", "It lasts", "Width (feet)", "Uses"):
        expect(ability.get_by_label(absent, exact=True)).to_have_count(0)
    button(form, "Save").click()
    expect(ability.get_by_label("Dice")).to_be_focused()

    fill(ability, {"Area": "Line", "Length (feet)": 30, "Width (feet)": 10, "Dice": "2d6"})
    fill(ability, {"On a successful save": "Half damage", "Condition": "Blinded"})
    expect(ability.get_by_label("Rounds", exact=True)).to_have_value("1")
    fill(ability, {"How often": "Uses per short rest", "Uses": 2})
    check(gm, "commanded-save")
    fill(ability, {"Area": "Sphere", "Range (feet)": 60, "Dice": "", "It lasts": "Until removed"})
    button(form, "Add an ability").click()
    fill(newest(form), {"Name": "Wings", "How often": "Recharges on a d6", "What it does": "Fly"})
    fill(newest(form), {"Speed (feet)": 50})
    form.get_by_text("More options").click()
    fill(form, {"Brought in by": "Red Tonic"})
    save(form)

    design = stored(gm, "commanded-design")
    spit, wings = design["abilities"]
    assert (design["grows"], design["bring_in_item"]) == (True, creatures.id_for("Red Tonic"))
    assert spit["area"] == {"shape": "sphere", "feet": 30, "width": 5}
    assert [spit[name] for name in ("range", "on_save", "condition", "rounds", "uses", "rest")] == [
        60,
        "none",
        "blinded",
        None,
        2,
        "short",
    ]
    assert (wings["speed"], wings["uses"], wings["recharge"]) == (50, None, None)


def test_c7_an_item_that_is_dropped_or_found_by_keyboard_becomes_an_ability(table, world, camp, server):
    packed, own = world.packed_item(glare()), world.add("Item", glare("Hard Glare"))
    gm = sit_down_alone(table, server)
    make_ash(gm, camp)
    form = edit(gm, "commanded-design")
    drop(form, f"{camp.mira.uuid}.Item.{creatures.id_for('Ranger')}")
    gm.wait("ui.notifications.history.some(({ message }) => message.startsWith('Ranger cannot be used'))")
    drop(form, packed.uuid)
    expect(entry(form, "Glare").get_by_label("Describe it")).to_have_value("Its eyes & teeth glow.")

    search = form.get_by_label("Add a feature, weapon or spell")
    search.press_sequentially("gla")
    expect(form.locator(".wildbond-finder button")).to_have_text(
        ["Glare (features)", "Hard Glare (Items tab)"]
    )
    check(gm, "commanded-items")
    for key in ("Tab", "Tab", "Enter"):
        gm.page.keyboard.press(key)
    expect(entry(form, "Hard Glare")).to_be_visible()
    expect(search).to_be_focused()
    expect(search).to_have_value("")
    save(form)

    gm.wait(f"{CLIENT}.designs()[0].abilities.length === 3")
    design = stored(gm, "commanded-design")
    assert [(it["kind"], it["item"]) for it in design["abilities"][1:]] == [
        ("item", packed.uuid),
        ("item", own.uuid),
    ]
    button(entry(edit(gm, "commanded-design"), "Glare"), "Open in dnd5e").click()
    opened = gm.wait(
        "[...foundry.applications.instances.values()].find((it) => it.id.includes('Item'))?.document.uuid"
    )
    assert opened == f"{design['companion']}.Item.{design['abilities'][1]['id']}"


def test_s8_a_spell_on_the_casters_sheet_becomes_a_summons_effect(table, camp, server):
    camp.mira["items"].append(glare())
    gm = sit_down_alone(table, server)
    form = open_form(gm, camp.mira, "New summon", "Summon: Mira")
    fill(form, {"Name": "Wisp"})
    button(form, "Add follow-up").click()
    fill(newest(form), {"Each higher slot adds": "1d6 +* ("})
    expect(newest(form)).to_contain_text("Foundry cannot roll this")
    fill(newest(form), {"Each higher slot adds": "1d6", "Also adds to spells that ask for a save": True})
    form.get_by_label("Add a feature, weapon or spell").fill("glare")
    expect(button(form, "Glare (Mira)")).to_be_visible()
    form.get_by_label("Add a feature, weapon or spell").press("Enter")
    fill(entry(form, "Glare (The caster hits)"), {"When": "The caster is hit"})
    check(gm, "summon-items")
    save(form)
    follow_up, stare = stored(gm, "summon-design")["effects"]
    assert [follow_up["effect"][name] for name in ("upcast", "rounds", "joins_saves")] == ["1d6", None, True]
    assert (stare["trigger"], stare["effect"]["outcome"], stare["effect"]["text"]) == (
        "is-hit",
        "item",
        "Glare",
    )
    assert stare["effect"]["item"] == f"{camp.mira.uuid}.Item.{creatures.id_for('Glare')}"


def test_w12_w15_the_wild_form_checks_growth_and_a_variable_cost(table, world, camp, server):
    packed = world.packed_item(glare())
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    form = edit(gm, "wild-design")
    drop(form, packed.uuid)
    gm.wait("ui.notifications.history.some(({ message }) => message.startsWith('Put Glare on the'))")
    drop(form, f"{camp.fang.uuid}.Item.{creatures.id_for('Howl')}")
    fill(entry(form, "Fang: Howl"), {"Ferocity cost": 4, "Or up to": 3})
    fill(form, {"Grows with its caregiver": True, "Hit points": "2d6"})
    for label in ("Or up to", "Hit points"):
        expect(form.get_by_label(label, exact=True)).to_have_attribute("aria-invalid", "true")
    fill(form, {"Or up to": 9, "Hit points": "7 * @level"})
    expect(form).to_contain_text("It has 35 hit points at level 5")
    expect(form).to_contain_text("Howl costs 4 to 9 Ferocity")
    check(gm, "wild-growth")
    save(form)
    gm.wait("fang.system.attributes.hp.max === 35", fang=camp.fang)
    assert stored(gm, "wild-design")["costs"][0]["most"] == 9

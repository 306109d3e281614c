"""Typed work is never lost: drafts that come back, the GM's review, and checks beside each field."""

from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.screens import (
    CLIENT,
    bind_fang,
    button,
    card,
    cards,
    entry,
    fill,
    look,
    make_ash,
    make_wisp,
    open_form,
    open_hub,
    open_panel,
    sit_down,
    sit_down_alone,
    stored,
    wait_until_gone,
    window,
)
from tests.browser.test_ui_forms import newest

MARKUP = "<b>Too</b> [[/r 1d4]] big"


def problem_at(within, label):
    control = within.page.get_by_label(label, exact=True)
    return within.locator(".form-group, .wildbond-score", has=control).locator(".wildbond-problem")


def edit(client, actor, name, title):
    hub = open_hub(client, actor)
    button(hub, f"Edit {name}").first.click()
    hub.locator("[data-action=close]").dispatch_event("click")
    return window(client, title)


def send_off(form, label="Send to the GM"):
    button(form, label).click()
    expect(form).to_have_count(0)


def test_a_draft_outlasts_the_gms_edit_and_a_newer_one_and_comes_back_with_the_reason(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_ash(gm, camp)
    form = edit(ana, camp.mira, "Ash", "Commanded Companion")
    fill(form, {"Size": "Huge", "Damage type": "Fire"})
    send_off(form)
    expect(card(gm, "Draft: Ash")).to_contain_text("Size: Medium → Huge")

    gms = edit(gm, camp.mira, "Ash", "Commanded Companion")
    fill(gms, {"Size": "Small"})
    send_off(gms, "Save")
    expect(card(gm, "Draft: Ash")).to_contain_text("Size: Small → Huge")

    edit(ana, camp.mira, "Ash", "Commanded Companion")
    expect(form.get_by_label("Size")).to_have_value("huge")
    form.get_by_text("Its story and scores").click()
    fill(form, {"Description": MARKUP})
    send_off(form)
    expect(cards(gm, "Draft: Ash").first).to_contain_text("Outdated: Ana has sent a newer draft.")
    expect(cards(gm, "Draft: Ash").first.get_by_role("button")).to_have_count(0)
    draft = card(gm, "Draft: Ash")
    expect(draft).to_contain_text(f"Description: none → {MARKUP}")
    fill(draft, {"Your reason, if you turn it down": MARKUP})
    look(gm, "draft-card")
    button(draft, "Turn down").click()

    expect(draft).to_contain_text(f"The GM's reason: {MARKUP}")
    expect(draft.get_by_role("button")).to_have_count(0)
    expect(form.locator("blockquote")).to_have_text(MARKUP)
    expect(form.get_by_label("Description")).to_have_value(MARKUP)
    expect(form.get_by_label("Damage type")).to_have_value("fire")
    expect(window(gm, "Commanded Companion")).to_have_count(0)
    look(ana, "draft-returned")
    expect(open_panel(ana)).to_contain_text("Came back")
    fill(form, {"Size": "Large"})
    send_off(form)
    wait_until_gone(ana, "returned-draft")
    button(card(gm, "Draft: Ash"), "Approve").click()
    expect(card(ana, "Draft: Ash")).to_contain_text("The GM approved this draft.")
    assert stored(gm, "commanded-design")["size"] == "lg"


def test_a_draft_from_an_outage_can_be_reopened_and_comes_back_when_it_fails_a_check(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    server.stop()
    ana.wait(f"!{CLIENT}.status().live")
    form = open_form(ana, camp.mira, "New summon", "Summon: Mira")
    fill(form, {"Name": "Wisp"})
    button(form, "Add retaliate").click()
    send_off(form)
    edit(ana, camp.mira, "Wisp", "Summon: Mira")
    expect(form).to_contain_text("goes out as soon as Wildbond is running")
    fill(newest(form), {"When": "The summon arrives", "Dice": "3d4"})
    send_off(form)

    server.start()
    expect(form).to_contain_text("Something in this draft is not allowed")
    expect(problem_at(form, "Affects")).to_contain_text("Only an attack has an attacker and a target")
    expect(form.get_by_label("Dice")).to_have_value("3d4")
    button(form, "Send to the GM").click()
    expect(form.get_by_label("Affects")).to_be_focused()
    look(ana, "draft-refused")

    ana.reload()
    expect(form.get_by_label("Dice")).to_have_value("3d4")
    ana.wait(f"{CLIENT}.status().live")
    button(form, "Discard it…").click()
    send_off(form, "Discard it for good")
    wait_until_gone(gm, "returned-draft")


def test_the_gm_sees_which_spell_a_draft_takes_over_and_both_casting_times(table, world, camp, server):
    spirit = world.actor(creatures.spirit())
    gm, ana = sit_down(table, camp, server)
    gm.eval(
        "mira.createEmbeddedDocuments('Item', [it])", mira=camp.mira, it=creatures.summon_spell(spirit.uuid)
    )
    form = open_form(ana, camp.mira, "New summon", "Summon: Mira")
    fill(form, {"Spell": "Call Spirit"})
    expect(form).to_contain_text("Call Spirit keeps its casting time (an action)")
    button(form, "Add follow-up").click()
    send_off(form)
    review = open_panel(gm).get_by_role("region", name="Call Spirit")
    expect(review).to_contain_text(
        "takes over the spell Call Spirit, whose casting time becomes a bonus action"
    )
    expect(review).to_contain_text("Call Spirit keeps its casting time (an action)")
    look(gm, "draft-adopts")


def test_a_card_whose_draft_is_gone_from_the_world_has_no_buttons(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    form = open_form(ana, camp.mira, "New summon", "Summon: Mira")
    fill(form, {"Name": "Wisp"})
    send_off(form)
    expect(button(card(gm, "Draft: Wisp"), "Approve")).to_be_visible()
    gm.eval("game.settings.set('wildbond', 'ledger', '')")
    expect(card(gm, "Draft: Wisp")).to_contain_text("no longer waiting for a decision")
    expect(card(gm, "Draft: Wisp").get_by_role("button")).to_have_count(0)


def test_a_hidden_field_is_not_sent_but_is_still_there_if_it_is_shown_again(table, camp, server):
    gm = sit_down_alone(table, server)
    form = open_form(gm, camp.mira, "New summon", "Summon: Mira")
    fill(form, {"Name": "Wisp"})
    button(form, "Add retaliate").click()
    fill(form, {"Within (feet)": 10, "Needs an attack roll": True, "Affects": "The caster"})
    fill(form, {"Affects": "The attacker"})
    expect(newest(form).get_by_label("Within (feet)")).to_have_value("10")
    fill(form, {"Affects": "The caster", "Outcome": "A bonus to AC"})
    send_off(form, "Save")
    effect = stored(gm, "summon-design")["effects"][0]["effect"]
    assert [effect[name] for name in ("within", "attack_roll", "formula", "amount")] == [None, False, "", 2]


def test_a_stored_distance_that_counts_is_shown(table, camp, server):
    gm = sit_down_alone(table, server)
    assist = {"target": "character", "outcome": "advantage", "within": 15}
    make_wisp(gm, camp, effects=[{"trigger": "attacks", "effect": assist}])
    form = edit(gm, camp.mira, "Wisp", "Summon: Mira")
    expect(entry(form, "Assist").get_by_label("Within (feet)")).to_have_value("15")
    expect(form.get_by_label("Appears within (feet)")).to_have_value("")


def test_formulas_and_numbers_are_checked_beside_their_fields(table, camp, server):
    gm = sit_down_alone(table, server)
    form = open_form(gm, camp.mira, "New commanded companion", "Commanded Companion")
    form.get_by_text("Its story and scores").click()
    fill(form, {"Name": "Ash", "Description": "Mighty."})
    button(form, "Add an ability").click()
    fill(newest(form), {"Name": "Kick"})
    faults = {
        "1d6 + @abilities.int.modd": "Ash has no number called @abilities.int.modd",
        "1d6 + @abilities.int": "no number called @abilities.int.",
        "1d6 / 0": "divide by zero",
        "6 / (1d4 - 1)": "divide by zero",
        "6 / @abilities.int.mod": "divide by zero",
    }
    for formula, words in faults.items():
        fill(form, {"Dice": formula})
        expect(problem_at(form, "Dice")).to_contain_text(words)
        fill(form, {"Dice": "1d6 + @mod + @abilities.str.mod"})
        expect(problem_at(form, "Dice")).to_have_count(0)
    fill(form, {"What it does": "Something else"})
    fill(form, {"Dice": "1d6 + @mod"})
    expect(problem_at(form, "Dice")).to_contain_text("Mira has no number called @mod")

    fill(form, {"It has scores of its own": True})
    fill(form, {"Strength": 5000})
    expect(problem_at(form, "Strength")).to_have_text("Type a whole number from 1 to 30.")
    button(form, "Save").click()
    expect(form.get_by_label("Dice", exact=True)).to_be_focused()
    look(gm, "form-problems")
    fill(form, {"What it does": "Armor"})
    form.get_by_text("Its story and scores").click()
    expect(form.get_by_label("Strength", exact=True)).to_be_hidden()
    button(form, "Save").click()
    expect(form.get_by_label("Strength", exact=True)).to_be_focused()
    fill(form, {"Strength": 20})
    send_off(form, "Save")
    (armor,) = stored(gm, "commanded-design")["abilities"]
    assert (armor["ac"], armor["formula"], armor["effect"]) == (13, "", None)


def test_w12_a_second_cost_for_one_item_is_refused_in_the_form(table, camp, server):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    form = edit(gm, camp.fang, "Fang", "Wild Companion")
    expect(form.get_by_label("Show its cards to the players")).to_have_count(0)
    for _ in range(2):
        button(form, "Add a Ferocity action").click()
        fill(newest(form), {"Action": "Fang: Bite"})
    expect(problem_at(newest(form), "Action")).to_contain_text("An item can have only one cost")
    button(form, "Save").click()
    expect(newest(form).get_by_label("Action", exact=True)).to_be_focused()
    look(gm, "wild-form-two-costs")
    assert stored(gm, "wild-design")["costs"] == []


def test_an_npcs_companion_can_have_its_cards_shown(table, world, camp, server):
    villain = world.actor(creatures.wolf(), name="Alpha")
    gm = sit_down_alone(table, server)
    form = open_form(gm, camp.fang, "Make this a wild companion", "Wild Companion")
    fill(form, {"Caregiver": "Alpha"})
    form.get_by_text("More options").click()
    fill(form, {"Show its cards to the players": True, "Side": "Against the party"})
    send_off(form, "Save")
    design = stored(gm, "wild-design")
    assert (design["caregiver"], design["shown"]) == (villain.uuid, True)

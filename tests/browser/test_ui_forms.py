"""Each form, filled in as a user would, against the real server."""

from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.screens import (
    CLIENT,
    bind_fang,
    button,
    card,
    entry,
    fill,
    look,
    open_form,
    open_hub,
    open_panel,
    sit_down,
    stored,
    submit,
    wait_until_gone,
    window,
)


def newest(form):
    return form.locator(".wildbond-entry").last


def test_the_wild_form_binds_an_unlinked_token_with_its_traits_and_costs(table, world, camp, server):
    wolf = creatures.wolf()
    wolf["items"].insert(0, creatures.weapon("Spit", 4, "acid", "simpleR", value=30))
    token = camp.scene.token(world.actor(wolf, name="Grey"), 2, 2)
    gm = table.join(server=server)
    form = open_form(gm, token, "Make this a wild companion", "Wild Companion")
    expect(form.get_by_label("Signature attack").locator(":checked")).to_have_text("Bite")

    form.get_by_text("More options").click()
    fill(form, {"Caregiver": "Mira", "Side": "With the party"})
    expect(form).to_contain_text("in Mira's care")
    look(gm, "wild-form")
    form.get_by_text("class features").click()
    fill(form, {"Preset": "Beastheart", "Bonus to each gain": 2, "Ferocity after a rampage": 4})
    fill(form, {"Extra damage to allies": 0, "Extra damage to enemies": 100})
    fill(form, {"Calming always succeeds": True, "The caregiver picks its target": True})
    for number, item in enumerate(["Grey: Bite", "Grey: Howl", "Mira: Sabre"], 1):
        button(form, "Add a Ferocity action").click()
        fill(newest(form), {"Action": item, "Ferocity cost": number, "Caregiver's lowest level": 3})
    button(form, "Remove Grey: Bite").click()
    expect(entry(form, "Grey: Howl").get_by_label("Ferocity cost")).to_have_value("2")
    look(gm, "wild-form-costs")
    button(form, "Save").click()

    design = stored(gm, "wild-design")
    assert (design["from_token"], design["side"]) == (token.uuid, "friendly")
    assert list(design["traits"].values()) == ["beastheart", 2, 4, 0, 100, True, True]
    paid = gm.wait(
        "costs.every(({item}) => fromUuidSync(item)) && costs.map(({item}) => fromUuidSync(item).name)",
        costs=design["costs"],
    )
    assert paid == ["Howl", "Sabre"]
    assert [(cost["ferocity"], cost["level"]) for cost in design["costs"]] == [(2, 3), (3, 3)]


def test_only_the_gm_unbinds_and_only_on_a_second_press(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    button(open_panel(ana), "Edit Fang").click()
    expect(button(window(ana, "Wild Companion"), "Send to the GM")).to_be_visible()
    expect(button(ana.page, "Unbind")).to_have_count(0)

    button(open_hub(gm, camp.fang), "Edit Fang").click()
    button(gm.page, "Unbind").click()
    expect(button(gm.page, "Press again to unbind")).to_be_visible()
    assert stored(gm, "wild-design")
    button(gm.page, "Press again to unbind").click()
    wait_until_gone(gm, "wild-design")


def test_a_player_drafts_a_summon_and_the_gm_approves_it_in_the_panel(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    form = open_form(ana, camp.mira, "New summon", "Summon: Mira")
    fill(form, {"Name": "Wisp", "Tier": "Strong: cast as an action"})
    form.locator("file-picker input").fill("icons/svg/mystery-man.svg")
    expect(form.get_by_label("Its duration counts")).to_have_value("rounds")
    form.get_by_text("More options").click()
    fill(form, {"Its duration counts": "Turns"})
    expect(form).to_contain_text("may be gone before the caster acts again")
    for starter in ("Add follow-up", "Add assist", "Add retaliate", "Invent an effect"):
        button(form, starter).click()
    fill(entry(form, "Retaliate"), {"Damage type": "Fire", "Needs an attack roll": True})
    fill(newest(form), {"When": "The summon arrives", "Affects": "Enemies", "Within (feet)": 10})
    fill(newest(form), {"Outcome": "A condition", "Condition": "Prone"})
    fill(newest(form), {"Saving throw": "Dexterity", "DC": 13})

    fill(entry(form, "Follow-up"), {"Dice": "2d6 +* ("})
    button(form, "Send to the GM").click()
    expect(entry(form, "Follow-up")).to_contain_text("Foundry cannot roll this")
    expect(entry(form, "Follow-up").get_by_label("Dice")).to_be_focused()
    look(ana, "summon-form")
    fill(entry(form, "Follow-up"), {"Dice": "2d6 + 1"})
    button(form, "Send to the GM").click()

    button(open_panel(ana).get_by_role("region").filter(has_text="Awaits the GM"), "Edit Wisp").click()
    expect(entry(form, "Follow-up").get_by_label("Dice")).to_have_value("2d6 + 1")
    expect(form).not_to_contain_text("This fills in")
    look(ana, "summon-form-top")
    button(form, "Remove Follow-up").click()
    expect(entry(form, "Follow-up")).to_have_count(0)
    expect(button(ana.page, "Approve")).to_have_count(0)
    panel = open_panel(gm)
    expect(panel).to_contain_text("Wisp, drafted by Ana")
    look(gm, "panel-draft")
    button(panel.get_by_role("region", name="Wisp"), "Approve").click()
    design = stored(gm, "summon-design")
    assert (design["tier"], design["lasts"], design["img"]) == (
        "strong",
        "turns",
        "icons/svg/mystery-man.svg",
    )
    assert design["range"] == 30
    assert [each["trigger"] for each in design["effects"]] == ["hits", "attacks", "is-hit", "arrives"]
    follow_up, assist, retaliate, invented = (each["effect"] for each in design["effects"])
    assert (follow_up["formula"], assist["outcome"]) == ("2d6 + 1", "advantage")
    assert (retaliate["damage_type"], retaliate["attack_roll"]) == ("fire", True)
    assert [invented[name] for name in ("within", "condition", "save", "dc")] == [10, "prone", "dex", 13]


def test_adopting_a_spell_takes_its_name_and_creature_and_a_dropped_actor_replaces_it(
    table, world, camp, server
):
    spirit = world.actor(creatures.spirit())
    odo = world.actor(creatures.caster(), items=[creatures.summon_spell(spirit.uuid)])
    gm = table.join(server=server)
    form = open_form(gm, odo, "New summon", "Summon: Odo")
    fill(form, {"Spell": "Call Spirit"})
    expect(form.get_by_label("Name")).to_have_value("Call Spirit")
    expect(form.get_by_label("Token")).to_have_value(spirit.uuid)

    dragged = gm.page.evaluate_handle(
        """(uuid) => {
          const data = new DataTransfer();
          data.setData("text/plain", JSON.stringify({ type: "Actor", uuid }));
          return data;
        }""",
        camp.fang.uuid,
    )
    form.dispatch_event("drop", {"dataTransfer": dragged})
    button(form, "Save").click()
    design = stored(gm, "summon-design")
    assert (design["adopted"], design["spell"]) == (True, creatures.id_for("Call Spirit"))
    assert design["actor"] == camp.fang.uuid


def test_c6_c10_the_builder_swaps_scores_and_refuses_an_ability_with_no_slot(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    form = open_form(ana, camp.mira, "New commanded companion", "Commanded Companion")
    form.get_by_text("Its story and scores").click()
    fill(form, {"Name": "Ash", "Size": "Large", "Description": "A grey mare.", "Strength": "16 (Dexterity)"})
    expect(form.get_by_label("Dexterity", exact=True)).to_have_value("str")
    expect(form).to_contain_text("Str 16, Dex 12")
    expect(form).to_contain_text("Hit points 47")
    look(ana, "commanded-form")
    button(form, "Add an ability").click()
    button(form, "Remove New ability").click()

    abilities = [
        {"Name": "Kick", "Dice": "1d8", "Range (feet)": 10, "Describe it": "Both hind hooves."},
        {"Name": "Barding", "What it does": "Armor", "Armor Class": 15},
        {"Name": "Saddle", "What it does": "Carry a rider"},
        {
            "Name": "Nuzzle",
            "What it does": "Something else",
            "Outcome": "Temporary hit points",
            "Dice": "1d4",
        },
    ]
    for answers in abilities:
        button(form, "Add an ability").click()
        fill(newest(form), answers)
    button(form, "Send to the GM").click()
    expect(form.get_by_role("alert")).to_be_focused()
    expect(form.get_by_role("alert")).to_contain_text("It has 4 abilities and room for 3")
    look(ana, "commanded-form-problem")

    fill(form, {"Upgrades spent on it": 1})
    expect(form).to_contain_text("4 of 4 slots used")
    button(form, "Send to the GM").click()
    button(card(gm, "Draft: Ash"), "Approve").click()
    design = stored(gm, "commanded-design")
    assert (design["size"], design["arrangement"][:3]) == ("lg", ["dex", "str", "con"])
    assert [each["kind"] for each in design["abilities"]] == ["attack", "armor", "ride", "invented"]
    assert design["abilities"][3]["effect"]["outcome"] == "temp-hp"
    ana.wait("fromUuidSync(ash)?.system.attributes.ac.value === 15", ash=design["companion"])


def test_a_draft_made_with_the_server_off_waits_for_it(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    server.stop()
    ana.wait(f"!{CLIENT}.status().live")
    button(open_hub(gm, camp.fang), "Edit Fang").click()
    expect(window(gm, "Wild Companion")).to_contain_text("You can still save")
    look(gm, "wild-form-offline")
    window(gm, "Wild Companion").locator("[data-action=close]").click()
    window(gm, "Wildbond: Fang").locator("[data-action=close]").click()
    form = open_form(ana, camp.mira, "New commanded companion", "Commanded Companion")
    expect(form).to_contain_text("You can still save")
    form.get_by_text("Its story and scores").click()
    form.get_by_text("More options").click()
    fill(form, {"Name": "Ash", "Description": "Mighty.", "It has scores of its own": True})
    fill(form, {"Strength": 20, "Spellcasting ability": "Charisma"})
    button(form, "Send to the GM").click()
    expect(form).to_have_count(0)
    assert "picks it up as soon as it is running" in ana.notifications()[-1]

    server.start()
    draft = stored(gm, "draft")["design"]
    assert (draft["own_scores"], draft["spell_ability"]) == ([20, 16, 14, 10, 16, 8], "cha")
    button(open_panel(gm).get_by_role("region", name="Ash"), "Turn down").click()
    wait_until_gone(gm, "draft")


def test_nothing_typed_is_lost_when_the_table_changes(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    form = open_form(ana, camp.mira, "New commanded companion", "Commanded Companion")
    form.get_by_label("Upgrades spent on it").fill("")
    form.get_by_label("Name").press_sequentially("Ah")
    ana.page.keyboard.press("ArrowLeft")

    submit(gm, {"type": "override-ferocity", "companion": camp.fang.uuid, "value": 7})
    expect(ana.page.locator(".wildbond-badge")).to_contain_text("Ferocity 7")
    ana.page.keyboard.type("s")
    expect(form.get_by_label("Name")).to_have_value("Ash")
    expect(form.get_by_label("Upgrades spent on it")).to_have_value("")


def test_house_rules_are_saved_reset_and_kept_from_players(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    expect(open_panel(ana)).to_contain_text("No creatures yet")
    expect(button(ana.page, "House Rules")).to_have_count(0)

    button(open_panel(gm), "House Rules").click()
    form = window(gm, "House Rules")
    look(gm, "house-rules")
    fill(form, {"Rampage threshold": 12, "Skill to calm it": "Survival", "Base DC": 3, "Hearing (feet)": 30})
    fill(form, {"Seconds to answer": 90, "Rampages": "Ask the GM first", "Durations": "Off"})
    for box in form.get_by_role("checkbox").all():
        box.check()
    button(form, "Save").click()
    rules = stored(ana, "house-rules")
    modes = rules.pop("automation")
    assert rules.pop("ignore_light") is True
    assert list(rules.values())[1:] == [30, 12, "sur", 3, True, True, True, True, 90, True, 10, True, True]
    assert {kind: mode for kind, mode in modes.items() if mode != "auto"} == {
        "rampage": "ask",
        "duration": "off",
    }

    button(gm.page, "House Rules").click()
    expect(form.get_by_label("Rampage threshold")).to_have_value("12")
    button(form, "Reset to defaults").click()
    expect(form.get_by_label("Rampage threshold")).to_have_value("10")
    expect(form.get_by_role("checkbox", checked=True)).to_have_count(0)

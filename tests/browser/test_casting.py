"""Paying for a summon or an item: which activity casts, which slot goes, and when nothing may be spent."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.creatures import id_for
from tests.browser.playing import (
    cast,
    oldest_and_newest,
    press_on_sheet,
    square_of,
    tokens_named,
    wait_for_rulings,
)
from tests.browser.screens import (
    CLIENT,
    SUMMON_ID,
    bind_fang,
    button,
    card,
    cards,
    cast_wisp,
    make_wisp,
    sit_down,
    stored,
    submit,
    wait_for_ferocity,
    wait_for_summon,
)

SLOTS = "[1, 2].map((level) => mira.system.spells[`spell${level}`].value)"
SPHERE, RAM, CALL = id_for("Ember Ball"), id_for("save"), id_for("summon")


def slots(client, camp):
    return client.eval(SLOTS, mira=camp.mira)


def ember_ball(world, camp, ram_takes_slot=False):
    """Like dnd5e's Flaming Sphere: a summon and a save, which both take the spell's concentration."""
    spell = creatures.summon_spell(world.actor(creatures.spirit()).uuid, "Ember Ball")
    ram = {"_id": RAM, "type": "save", "sort": -1, "consumption": {"spellSlot": ram_takes_slot}}
    spell["system"]["activities"][RAM] = ram
    camp.mira["items"].append(spell)


def use(client, camp, activity):
    found = "mira.items.get(spell).system.activities.get(activity)"
    client.run(
        f"await {found}.use({{}}, {{ configure: false }});", mira=camp.mira, spell=SPHERE, activity=activity
    )


@oldest_and_newest
def test_upcasting_spends_the_chosen_slot_and_undo_gives_that_one_back(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    press_on_sheet(ana, camp.mira, "Wisp")
    ana.page.get_by_label("Cast at Level").select_option(label="Level 2")
    button(ana.page, "Cast Spell").click()
    ana.place(4, 5)
    expect(card(ana, "Wisp lasts")).to_be_visible()
    assert slots(ana, camp) == [4, 1]
    button(card(gm, "Wisp lasts"), "Undo").click()
    ana.wait(f"String({SLOTS}) === '4,2' && !{tokens_named('Wisp')}", mira=camp.mira)


def test_with_the_lowest_slots_gone_the_dialog_spends_the_next(table, camp, server):
    camp.mira["system"]["spells"]["spell1"]["value"] = 0
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    cast(ana, camp.mira, "Wisp", (4, 5))
    wait_for_summon(ana)
    assert slots(ana, camp) == [0, 1]


def test_with_no_slot_left_the_caster_is_told_why_before_pointing(table, camp, server):
    camp.mira["system"]["spells"] = {"spell1": {"value": 0}, "spell2": {"value": 0}}
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    cast(ana, camp.mira, "Wisp")
    expect(ana.page.locator(".notification")).to_contain_text(["no available level 1 spell slots"])
    assert ana.eval(f"[{tokens_named('Wisp')}, mira.effects.size]", mira=camp.mira) == [0, 0]


def test_a_macro_that_casts_with_no_slot_left_gets_a_card_with_the_reason_and_no_ids(table, camp, server):
    camp.mira["system"]["spells"]["spell1"]["value"] = 0
    gm, _ = sit_down(table, camp, server)
    make_wisp(gm, camp)
    submit(gm, {"type": "cast", "summon": SUMMON_ID})
    expect(card(gm, "no available level 1 spell slots")).not_to_contain_text("Actor.")
    assert gm.eval(tokens_named("Wisp")) == 0


@pytest.mark.parametrize("dialog_is_open", [False, True])
def test_casting_while_the_rules_are_not_running_warns_and_spends_nothing(
    table, camp, server, dialog_is_open
):
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    if dialog_is_open:
        press_on_sheet(ana, camp.mira, "Wisp")
    server.stop()
    ana.wait(f"!{CLIENT}.status().live")
    if dialog_is_open:
        button(ana.page, "Cast Spell").click()
    else:
        press_on_sheet(ana, camp.mira, "Wisp")
    expect(ana.page.locator(".notification")).to_contain_text(["Nothing was spent"])
    assert ana.eval(f"[{SLOTS}, mira.effects.size]", mira=camp.mira) == [[4, 2], 0]

    cast(ana, camp.mira, "Thorn Ward")
    ana.wait(f"String({SLOTS}) === '3,2'", mira=camp.mira)


def test_a_paused_summons_spell_is_dnd5es_to_cast_and_the_caster_is_told(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    submit(gm, {"type": "pause", "paused": True})
    ana.wait(f"{CLIENT}.panelView().paused")
    cast(ana, camp.mira, "Wisp")
    ana.wait(f"String({SLOTS}) === '3,2'", mira=camp.mira)
    assert ["Wisp is paused" in words for words in ana.notifications()] == [True]


@pytest.mark.parametrize("ram_takes_slot", [False, True])
def test_an_adopted_spells_other_activity_neither_casts_nor_ends_it(
    table, world, camp, server, ram_takes_slot
):
    ember_ball(world, camp, ram_takes_slot)
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp, spell=SPHERE, adopted=True)
    use(ana, camp, CALL)
    ana.place(4, 5)
    expect(card(ana, "Wisp lasts")).to_be_visible()
    before = stored(ana, "active-summon")

    use(ana, camp, RAM)
    expect(ana.page.locator(".activation-card")).to_have_count(1)
    assert ana.eval("mira.effects.map(({ id }) => id)", mira=camp.mira) == [before["concentration"]]
    assert (slots(ana, camp), square_of(ana, "Wisp")) == ([3 - ram_takes_slot, 2], [4, 5])


def test_a_cast_with_no_dialog_pays_through_the_activity_that_takes_a_slot(table, world, camp, server):
    ember_ball(world, camp)
    gm, _ = sit_down(table, camp, server)
    make_wisp(gm, camp, spell=SPHERE, adopted=True)
    cast_wisp(gm)
    assert slots(gm, camp) == [3, 2]


@oldest_and_newest
def test_a_compendium_actor_is_imported_once_and_goes_with_its_summon(table, world, camp, server):
    bear = world.packed_actor(creatures.bear())
    gm, ana = sit_down(table, camp, server)
    actors = gm.eval("game.actors.size")
    make_wisp(gm, camp, actor=bear.uuid)
    for casts in (1, 2):
        cast(ana, camp.mira, "Wisp", (3, 7))
        expect(cards(ana, "Wisp lasts")).to_have_count(casts)
        wait_for_rulings(ana)
    wisp = "canvas.scene.tokens.getName('Wisp')"
    assert gm.eval(f"[{wisp}.width, {wisp}.actor.items.map(({{ name }}) => name)]") == [2, ["Bite", "Claw"]]
    assert gm.eval("game.actors.size") == actors + 1

    submit(gm, {"type": "unbind", "design": f"summon-design:{SUMMON_ID}"})
    gm.wait(f"game.actors.size === actors && !{wisp}", actors=actors)


def test_unbinding_keeps_the_gms_own_actor_and_one_that_a_token_still_uses(table, world, camp, server):
    gm, _ = sit_down(table, camp, server)
    make_wisp(gm, camp)
    decoy = {"name": "Decoy", "actorId": SUMMON_ID}
    gm.run("await canvas.scene.createEmbeddedDocuments('Token', [decoy]);", decoy=decoy)
    make_wisp(gm, camp, id=id_for("Other"), spell=id_for("OtherSpell"), actor=camp.fang.uuid)
    gm.wait(f"{CLIENT}.designs().length === 2")
    actors = gm.eval("game.actors.size")
    for summon in (SUMMON_ID, id_for("Other")):
        submit(gm, {"type": "unbind", "design": f"summon-design:{summon}"})
    gm.wait(f"{CLIENT}.designs().length === 0")
    assert gm.eval("game.actors.size") == actors


@pytest.mark.parametrize(
    ("second", "ferocity", "uses", "left"), [("Howl", 4, 1, 1), ("Snarl", 4, 1, 1), ("Howl", 7, 2, 1)]
)
def test_two_quick_uses_go_through_only_as_far_as_ferocity_pays(
    table, camp, server, second, ferocity, uses, left
):
    camp.fang["items"].append(creatures.feat("Snarl"))
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, ferocity)
    costs = [{"item": f"{camp.fang.uuid}.Item.{id_for(name)}", "ferocity": 3} for name in ("Howl", "Snarl")]
    submit(gm, {"type": "propose", "design": stored(gm, "wild-design") | {"costs": costs}})
    expect(cards(gm, "Setting up Fang")).to_have_count(2)
    wait_for_rulings(gm)
    both = "await Promise.all(['Howl', second].map((name) => fang.items.getName(name).use()));"
    ana.run(both, fang=camp.fang, second=second)
    wait_for_ferocity(ana, camp, left)
    expect(ana.page.locator(".activation-card")).to_have_count(uses)
    assert len(ana.notifications()) == 2 - uses

    submit(gm, {"type": "override-ferocity", "companion": camp.fang.uuid, "value": 3})
    ana.wait(f"{CLIENT}.viewOf(fang.uuid).ferocity === 3", fang=camp.fang)
    press_on_sheet(ana, camp.fang, "Howl")
    wait_for_ferocity(ana, camp, 0)

"""Five creatures that a player dreams up, each built in the forms and then played."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import aim, bring_in, command, drop, newest, next_round
from tests.browser.harness import creatures
from tests.browser.playing import attack, cast, put, track, wait_for_hp, wait_for_rulings
from tests.browser.screens import CLIENT, button, card, cards, fill, look, open_form, open_panel, sit_down


@pytest.fixture
def goblins(camp):
    """South of Mira, in a line. The first is beside a companion that is brought in next to her."""
    put(camp, camp.fang_token, 7, 1)
    return [camp.scene.token(camp.goblin, 3, row, name=name) for row, name in ((6, "Snag"), (7, "Grub"))]


def approve(gm, ana, form, name):
    button(form, "Send to the GM").click()
    button(card(gm, f"Draft: {name}"), "Approve").click()
    ana.wait(f"{CLIENT}.panelView().creatures.some((view) => view.name === name)", name=name)


def build(table, camp, server, name, *abilities):
    """Ana builds it and brings it in. Then the fight begins, with her turn."""
    gm, ana = sit_down(table, camp, server)
    form = open_form(ana, camp.mira, "New commanded companion", "Commanded Companion")
    fill(form, {"Name": name})
    for answers in abilities:
        button(form, "Add an ability").click()
        fill(newest(form), answers)
    approve(gm, ana, form, name)
    bring_in(ana, camp, 3, 5)
    track(gm, "Begin Combat")
    wait_for_rulings(gm)
    return gm, ana


def test_c7_a_drake_breathes_on_two_goblins_and_has_to_recharge(table, world, camp, goblins, server):
    breath = {"Name": "Ember Breath", "What it does": "Force a saving throw", "DC": 13, "Area": "Cone"}
    breath |= {"Dice": "2d6", "Damage type": "Fire", "On a successful save": "Half damage"}
    gm, ana = build(table, camp, server, "Cinder", breath | {"How often": "Recharges on a d6"})
    snag, grub = goblins

    world.dice(d6=[4, 4], d20=[2, 19])
    command(ana, camp, "Ember Breath", grub, caught=["Snag", "Grub"])
    wait_for_hp(ana, snag, 12 - 8)
    wait_for_hp(ana, grub, 12 - 4)
    look(ana, "story-drake")

    world.dice(d6=4)
    next_round(gm)
    expect(card(ana, "Ember Breath does not recharge")).to_be_visible()
    order = aim(ana, camp, "Ember Breath")
    expect(order).to_contain_text("has not recharged")
    order.locator("[data-action=close]").click()

    world.dice(d6=[5, 1, 1], d20=[2, 2])
    next_round(gm)
    expect(card(ana, "Ember Breath recharges")).to_be_visible()
    command(ana, camp, "Ember Breath", grub, caught=["Snag", "Grub"])
    wait_for_hp(ana, snag, 2)


def test_c7_a_hawk_harries_one_goblin_and_opens_it_to_its_handler(table, world, camp, goblins, server):
    harry = {"Name": "Harry", "What it does": "Give a foe disadvantage"}
    point = {"Name": "Point the Way", "What it does": "Aid the handler's attack", "Range (feet)": 30}
    wings = {"Name": "Wings", "What it does": "Fly", "Speed (feet)": 60}
    gm, ana = build(table, camp, server, "Skirl", harry, point, wings)
    snag, grub = goblins
    assert gm.eval("game.actors.getName('Skirl').system.attributes.movement.fly") == 60

    def d20s(client, attacker, weapon, target):
        before = len(world.rolled)
        attack(client, attacker, weapon, target)
        wait_for_rulings(client)
        return sum(faces == 20 for faces, _ in world.rolled[before:])

    command(ana, camp, "Harry", snag)
    ana.wait("snag.actor.effects.getName('Disadvantage from Skirl')", snag=snag)
    assert d20s(gm, snag, "Sling", camp.mira_token) == 2
    ana.wait("snag.actor.effects.size === 0", snag=snag)

    next_round(gm)
    command(ana, camp, "Point the Way", grub)
    assert d20s(gm, grub, "Sling", camp.mira_token) == 1
    assert d20s(ana, camp.mira, "Bow", snag) == 1
    assert d20s(ana, camp.mira, "Bow", grub) == 2
    look(ana, "story-hawk")


def test_c5_a_healer_has_three_uses_until_its_handlers_long_rest(table, world, camp, server):
    camp.mira["system"]["attributes"]["hp"]["value"] = 10
    touch = {"Name": "Mending Touch", "What it does": "Heal", "Dice": "1d4 + 2"}
    gm, ana = build(table, camp, server, "Thistle", touch | {"How often": "Uses per long rest", "Uses": 3})
    world.dice(d4=[1, 2, 3])
    for hp in (13, 17, 22):
        command(ana, camp, "Mending Touch", camp.mira_token)
        wait_for_hp(gm, camp.mira, hp)
        next_round(gm)
    order = aim(ana, camp, "Mending Touch")
    expect(order).to_contain_text("no uses left")
    look(ana, "story-healer")

    track(gm, "End Combat")
    gm.eval("mira.shortRest({ dialog: false })", mira=camp.mira)
    gm.wait("Object.keys(mira.flags.wildbond?.stamps ?? {}).length === 0", mira=camp.mira)
    wait_for_rulings(gm)
    expect(order).to_contain_text("0 of 3 left")
    gm.eval("mira.longRest({ dialog: false })", mira=camp.mira)
    expect(order).to_contain_text("3 of 3 left")
    expect(cards(ana, "has its uses back")).to_have_count(1)


def test_s8_a_guardian_spirits_roar_frightens_for_a_round(table, world, camp, goblins, server):
    gm, ana = sit_down(table, camp, server)
    form = open_form(ana, camp.mira, "New summon", "Summon: Mira")
    fill(form, {"Name": "Guardian"})
    button(form, "Invent an effect").click()
    fill(newest(form), {"When": "The summon arrives", "Affects": "Enemies", "Within (feet)": 15})
    fill(newest(form), {"Outcome": "A condition", "Condition": "Frightened", "Saving throw": "Wisdom"})
    approve(gm, ana, form, "Guardian")
    track(gm, "Begin Combat")

    world.dice(d8=6, d20=[2, 19])
    cast(ana, camp.mira, "Guardian", (3, 5))
    afraid = "canvas.scene.tokens.filter((it) => it.actor.statuses.has('frightened')).map((it) => it.name)"
    ana.wait(f"{afraid}.length")
    wait_for_rulings(ana)
    look(ana, "story-guardian")
    for _ in range(2):
        track(gm, "Next Turn")
        wait_for_rulings(gm)
        assert gm.eval(afraid) == ["Snag"]
    track(gm, "Next Turn")
    ana.wait(f"{afraid}.length === 0")
    expect(cards(ana, "wears off for Snag")).to_have_count(1)


def test_w12_a_bear_has_actions_that_cost_2_5_and_8(table, world, camp, server):
    actions = {"Swat": 2, "Bear Hug": 5, "Roar": 8}
    bruin = world.actor(creatures.bear(), items=map(creatures.feat, actions))
    camp.scene.token(bruin, 4, 6)
    gm, ana = sit_down(table, camp, server)
    form = open_form(gm, bruin, "Make this a wild companion", "Wild Companion")
    fill(form, {"Caregiver": "Mira"})
    for name, cost in actions.items():
        drop(form, f"{bruin.uuid}.Item.{creatures.id_for(name)}")
        expect(newest(form)).to_contain_text(f"Bruin: {name}")
        fill(form.get_by_role("group", name=f"Bruin: {name}"), {"Ferocity cost": cost})
    button(form, "Save").click()
    ana.wait(f"{CLIENT}.panelView().creatures.length")

    def ferocity_is(value):
        ana.wait(f"{CLIENT}.panelView().creatures[0].ferocity === wanted", wanted=value)

    world.dice(d4=[4, 3, 4, 4])
    track(gm, "Begin Combat")
    ferocity_is(4)
    panel = open_panel(ana)
    expect(button(panel, "Bear Hug, 5 Ferocity")).to_have_accessible_description(
        "That costs 5 Ferocity, and Bruin has 4."
    )
    next_round(gm)
    ferocity_is(7)
    button(panel, "Bear Hug, 5 Ferocity").click()
    ferocity_is(2)
    button(panel, "Swat, 2 Ferocity").click()
    ferocity_is(0)
    panel.locator("[data-action=close]").click()
    next_round(gm)
    next_round(gm)
    ferocity_is(8)
    look(ana, "story-bear")
    button(ana.page.locator(".message-content").last, "Roar, 8 Ferocity").click()
    ferocity_is(0)

"""Summons' whole story: a GM and two players with default permissions, who summon from one actor."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.world import TARGETS
from tests.browser.playing import (
    apply_last_roll,
    attack,
    cast,
    oldest_and_newest,
    put,
    roll_when_asked,
    square_of,
    tokens_named,
    track,
    wait_for_hp,
    wait_for_rulings,
)
from tests.browser.screens import (
    CLIENT,
    bind_fang,
    button,
    card,
    cards,
    entry,
    fill,
    make_wisp,
    open_form,
    set_house_rules,
    sit_down,
    tracker_row,
    wait_for_ferocity,
    wait_until_live,
    window,
)

SAVE = "Saving Throw"
NATIVE_PROMPT = "[data-action=concentration]"


@pytest.fixture
def party(table, world, camp, server):
    """Ana has drafted Wisp, with the three usual effects. Ben has adopted dnd5e's own summoning spell."""
    spirit, ben = world.actor(creatures.spirit()), world.user("Ben")
    odo = world.actor(creatures.caster(), owner=ben, items=[creatures.summon_spell(spirit.uuid)])
    odo_token = camp.scene.token(odo, 3, 8, elevation=20)
    camp.goblin["system"]["traits"]["dr"] = {"value": ["cold"]}
    put(camp, camp.near, 4, 4)
    gm, ana = sit_down(table, camp, server)
    ben = table.join(ben)
    wait_until_live(ben)
    set_house_rules(gm, answer_seconds=600)

    form = open_form(ana, camp.mira, "New summon", "Summon: Mira")
    fill(form, {"Name": "Wisp"})
    drop_on(ana, form, spirit)
    for starter in ("Add follow-up", "Add assist", "Add retaliate"):
        button(form, starter).click()
    fill(entry(form, "Follow-up"), {"Dice": "1d4", "Damage type": "Fire"})
    fill(entry(form, "Retaliate"), {"Dice": "1d10", "Damage type": "Cold"})
    button(form, "Send to the GM").click()
    approve(gm, ana, "Wisp")
    form = open_form(ben, odo, "New summon", "Summon: Odo")
    fill(form, {"Spell": "Call Spirit"})
    fill(form, {"Name": "Shade"})
    button(form, "Send to the GM").click()
    approve(gm, ben, "Shade")
    return SimpleNamespace(gm=gm, ana=ana, ben=ben, odo=odo, odo_token=odo_token)


def drop_on(client, form, actor):
    dragged = client.page.evaluate_handle(
        "(it) => { const data = new DataTransfer(); data.setData('text/plain', it); return data; }",
        f'{{"type": "Actor", "uuid": "{actor.uuid}"}}',
    )
    form.dispatch_event("drop", {"dataTransfer": dragged})


def approve(gm, player, name):
    button(card(gm, f"Draft: {name}"), "Approve").click()
    player.wait(f"{CLIENT}.panelView().creatures.some((view) => view.name === name)", name=name)


def summon(client, caster, spell, name, place):
    earlier = cards(client, f"{name} lasts").count()
    cast(client, caster, spell, place)
    expect(cards(client, f"{name} lasts")).to_have_count(earlier + 1)
    wait_for_rulings(client)


def expect_gone(client, caster, name, why, others=0):
    """The card says why, once, and the token and the concentration have gone with it."""
    expect(cards(client, f"{name} is gone: {why}")).to_have_count(1)
    wait_for_rulings(client)
    left = client.eval(f"[{tokens_named(name)}, caster.concentration.effects.size]", caster=caster)
    assert left == [0, others]


def hurt(gm, actor, amount):
    gm.eval("actor.applyDamage(amount)", actor=actor, amount=amount)


def edit_hp(gm, actor, **numbers):
    gm.eval("actor.update({ 'system.attributes.hp': numbers })", actor=actor, numbers=numbers)


@oldest_and_newest
def test_two_players_summon_fight_and_keep_their_own_concentration(world, camp, server, party):
    gm, ana, ben = party.gm, party.ana, party.ben
    actors = gm.eval("game.actors.size")
    world.dice(d8=[6, 8])
    summon(ben, party.odo, "Call Spirit", "Shade", (4, 8))
    track(gm, "Begin Combat")
    summon(ana, camp.mira, "Wisp", "Wisp", (3, 5))
    expect(tracker_row(ana, camp.mira_token)).to_contain_text("Wisp: 8 rounds")
    assert gm.eval("[game.actors.size, canvas.scene.tokens.getName('Shade').elevation]") == [actors, 20]

    world.dice(d20=[3, 15], d8=2, d4=2)
    attack(ana, camp.mira, "Sabre", camp.near)
    expect(gm.page.locator(".wildbond-joined")).to_have_text(["Wisp gives advantage.", "Wisp adds 1d4."])
    apply_last_roll(gm)
    wait_for_hp(ana, camp.near, 12 - (2 + 1) - 2)

    track(gm, "Next Turn")
    world.dice(d20=[18, 15], d6=3, d10=6)
    attack(gm, camp.near, "Cleaver", camp.mira_token)
    apply_last_roll(gm)
    expect(card(ana, "Goblin takes 3 of the 6 damage")).to_be_visible()
    roll_when_asked(ana, SAVE, "took 4 damage")
    expect(card(ana, "Concentration on Wisp holds")).to_be_visible()
    wait_for_hp(ana, camp.near, 7 - 3)
    ana.screenshot(f"story-summons-{world.target}")

    world.dice(d20=[12, 13, 1])
    gm.run("for (const missile of [2, 3, 4]) await odo.applyDamage(missile);", odo=party.odo)
    for missile in (2, 3, 4):
        roll_when_asked(ben, SAVE, f"took {missile} damage")
    expect_gone(ben, party.odo, "Shade", "the concentration save failed")
    expect(cards(ben, "Constitution save")).to_have_count(4)
    assert square_of(ana, "Wisp") == [3, 5]
    expect(gm.page.locator(NATIVE_PROMPT)).to_have_count(0)

    server.stop()
    gm.wait(f"!{CLIENT}.status().live")
    hurt(gm, camp.mira, 1)
    expect(ana.page.locator(NATIVE_PROMPT)).to_have_count(1)
    server.start()
    expect(tracker_row(ana, camp.mira_token)).to_contain_text("Wisp: 8 rounds")
    expect(window(ana, SAVE)).to_contain_text("took 1 damage")


@oldest_and_newest
def test_however_a_summon_ends_all_of_it_goes_once(world, camp, party):
    gm, ana, ben = party.gm, party.ana, party.ben

    def summon_wisp(rounds=8):
        gm.eval("mira.update({ 'system.spells.spell1.value': 4 })", mira=camp.mira)
        world.dice(d8=rounds)
        summon(ana, camp.mira, "Wisp", "Wisp", (3, 5))

    summon_wisp()
    summon_wisp()
    assert ana.eval(f"[{tokens_named('Wisp')}, mira.effects.size]", mira=camp.mira) == [1, 1]
    cast(ana, camp.mira, "Thorn Ward")
    expect_gone(ana, camp.mira, "Wisp", "its caster is concentrating on another spell", others=1)

    summon_wisp()
    ana.eval("mira.endConcentration()", mira=camp.mira)
    expect_gone(ana, camp.mira, "Wisp", "concentration was ended")

    summon_wisp()
    gm.eval("canvas.scene.tokens.getName('Wisp').delete()")
    expect_gone(ana, camp.mira, "Wisp", "its token was deleted")

    summon_wisp()
    gm.eval("mira.toggleStatusEffect('paralyzed')", mira=camp.mira)
    expect_gone(ana, camp.mira, "Wisp", "its caster is incapacitated")
    gm.eval("mira.toggleStatusEffect('paralyzed')", mira=camp.mira)

    track(gm, "Begin Combat")
    summon_wisp(rounds=2)
    tracker_row(gm, camp.far).get_by_label("Mark Defeated").click()
    for control in ("Next Round", "Previous Round", "Next Round", "Next Turn"):
        track(gm, control)
    expect(tracker_row(ana, camp.mira_token)).to_contain_text("Wisp: 1 round")
    assert ana.eval(tokens_named("Wisp")) == 1
    track(gm, "Next Round")
    expect_gone(ana, camp.mira, "Wisp", "its time ran out")
    assert {faces for faces, _ in world.rolled} == {8}
    for player in (ana, ben):
        assert player.eval("ui.notifications.history.filter(({ type }) => type !== 'info')") == []

    attack(ana, camp.mira, "Sabre", camp.near)
    expect(ana.page.locator(".wildbond-joined")).to_have_count(0)

    summon(ben, party.odo, "Call Spirit", "Shade", (4, 8))
    gm.eval("odo.delete()", odo=party.odo)
    expect(cards(gm, "Shade is gone: its caster was deleted")).to_have_count(1)
    gm.wait(f"{tokens_named('Shade')} === 0 && !{CLIENT}.entriesOf('active-summon').length")


def test_s4_only_damage_asks_for_a_save_and_a_failed_cast_leaves_nothing(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=600)
    make_wisp(gm, camp)
    track(gm, "Begin Combat")
    gm.run("Hooks.once('preCreateToken', () => false);")
    cast(ana, camp.mira, "Wisp", (3, 5))
    expect(card(ana, "Foundry refused a step")).to_be_visible()
    spent = f"[mira.system.spells.spell1.value, mira.effects.size, {CLIENT}.entriesOf('spent').length]"
    assert gm.eval(spent, mira=camp.mira) == [4, 0, 0]
    summon(ana, camp.mira, "Wisp", "Wisp", (3, 5))

    for numbers in ({"temp": 10}, {"temp": 0}, {"tempmax": 5, "value": 49}, {"tempmax": 0, "value": 44}):
        edit_hp(gm, camp.mira, **numbers)
    world.dice(d20=[19, 19])
    for amount, dc in ((6, 10), (30, 15)):
        edit_hp(gm, camp.mira, temp=10)
        hurt(gm, camp.mira, amount)
        roll_when_asked(ana, SAVE, f"took {amount} damage. Save against DC {dc}")
    expect(cards(ana, "Concentration on Wisp holds")).to_have_count(2)
    expect(cards(ana, "Mira: concentration")).to_have_count(2)


@oldest_and_newest
def test_g3_a_wolf_bites_its_caregiver_who_loses_her_summon_and_one_undo_mends_it(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=600)
    bind_fang(gm, camp, 9)
    make_wisp(gm, camp)
    world.dice(d8=6, d4=3, d20=[2, 15, 1], d6=1)
    summon(ana, camp.mira, "Wisp", "Wisp", (2, 4))
    track(gm, "Begin Combat")
    roll_when_asked(ana, "Calm Your Companion", "DC 17")
    roll_when_asked(ana, SAVE, "took 10 damage")
    expect_gone(ana, camp.mira, "Wisp", "the concentration save failed")
    wait_for_hp(ana, camp.mira, 44 - 10)
    gm.screenshot(f"story-crossing-{world.target}")

    button(card(gm, "The rampage is over"), "Undo").click()
    expect(card(ana, "Wisp is gone")).to_contain_text("Undone")
    wait_for_hp(ana, camp.mira, 44)
    wait_for_ferocity(ana, camp, 9)
    assert (square_of(ana, "Fang"), square_of(ana, "Wisp")) == ([6, 4], [2, 4])
    expect(tracker_row(ana, camp.mira_token)).to_contain_text("Wisp: 6 rounds")
    assert ana.eval("mira.concentration.effects.size", mira=camp.mira) == 1


@pytest.mark.parametrize("target", TARGETS[2:])
def test_a_summon_lands_on_its_casters_level(table, world, camp, server):
    loft = camp.scene.level("Loft", 10, 20)
    camp.mira_token.update(level=loft.id, elevation=10)
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    cast(ana, camp.mira, "Wisp", (3, 5))
    wisp = gm.wait("canvas.scene.tokens.getName('Wisp')")
    assert (wisp["level"], wisp["elevation"]) == (loft.id, 10)

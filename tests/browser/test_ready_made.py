"""Each ready-made creature is picked and then played, with invented stand-ins for dnd5e's compendiums."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import aim, bring_in, command, next_round
from tests.browser.gallery import FILES, name_in, open_gallery, pick, stock_compendiums
from tests.browser.playing import apply_last_roll, attack, cast, put, track, wait_for_hp, wait_for_rulings
from tests.browser.screens import (
    CLIENT,
    button,
    card,
    open_panel,
    set_house_rules,
    sit_down_alone,
    submit,
    tracker_row,
)

VIEW = f"{CLIENT}.panelView().creatures[0]"
#: Its hit points beside a level 5 caregiver, its first gain on a d4 of 2, and what its actions cost.
WILD = {
    "Sootpaw": (35, 2, {}),
    "Old Bramble": (20, 2, {"Dreadful Glare": 2, "Trample": 5, "Deadly Leap": 8}),
    "Grumble": (42, 4, {"Pummel": 3}),
    "Velvet": (31, 3, {}),
}
#: What the chat says once it has come, its caster has hit and been hit, and her next turn has begun.
SUMMONS = {
    "Marsh Lantern": ["Marsh Lantern adds 1d6"],
    "Hush": ["Hush gives advantage", "stares at the nearest hiding place"],
    "Barrow Lion": ["leaves Snag frightened", "radiant"],
    "Dewmother": ["Poison Spray", "healing"],
}
COMMANDED = ("Cinder", "Skirl", "Thistledown", "Saddleback")


@pytest.fixture
def snag(camp):
    put(camp, camp.fang_token, 15, 0)
    return camp.scene.token(camp.goblin, 3, 7, name="Snag")


@pytest.fixture
def start(table, world, camp, snag, server):
    stock_compendiums(world)

    def with_(name):
        gm = sit_down_alone(table, server)
        set_house_rules(gm, answer_seconds=1, reaction_seconds=0)
        open_gallery(gm)
        pick(gm, name, "Mira")
        gm.wait(f"{VIEW}?.name === name", name=name)
        wait_for_rulings(gm)
        assert gm.eval(f"{CLIENT}.panelView().notices") == []
        return gm

    return with_


def test_there_are_four_of_each_kind_and_all_are_played_here():
    for kind, played in (("wild-design", WILD), ("summon-design", SUMMONS), ("commanded-design", COMMANDED)):
        assert {name_in(file) for file in FILES.values() if file["design"]["type"] == kind} == set(played)
        assert len(played) == 4


@pytest.mark.parametrize("name", WILD)
def test_a_wild_one_gains_spends_and_rampages(start, world, camp, name):
    (hp, gain, costs), gm = WILD[name], start(name)
    companion = gm.eval(f"{VIEW}.actor")
    wait_for_hp(gm, companion, hp)
    world.dice(d4=2)
    track(gm, "Begin Combat")
    gm.wait(f"{VIEW}.ferocity === gain", gain=gain)

    panel = open_panel(gm)
    for action, cost in costs.items():
        submit(gm, {"type": "override-ferocity", "companion": companion, "value": 9})
        gm.wait(f"{VIEW}.ferocity === 9")
        panel.get_by_role("button", name=f"{action}, {cost}").click()
        if name == "Grumble":
            button(gm.page, "Spend it").click()
        gm.wait(f"{VIEW}.ferocity === left", left=9 - cost)

    world.dice(d20=19)
    submit(gm, {"type": "force-rampage", "companion": companion})
    expect(card(gm, f"{name} rampages")).to_contain_text("damage")


@pytest.mark.parametrize("name", SUMMONS)
def test_a_summon_is_cast_and_joins_the_fight(start, world, camp, snag, name):
    snag["x"], snag["y"] = camp.scene.pixels(3, 5)
    gm = start(name)
    gm.eval("snag.actor.update({ 'system.attributes.hp': { max: 99, value: 99 } })", snag=snag)
    track(gm, "Begin Combat")
    world.dice(d8=8, d20=[2] if name == "Barrow Lion" else [])
    cast(gm, camp.mira, name, (2, 4))
    gm.wait(f"{VIEW}.present")
    wait_for_rulings(gm)
    world.dice(d20=[18] * 12)
    for attacker, weapon, target in ((camp.mira, "Sabre", snag), (snag, "Cleaver", camp.mira_token)):
        attack(gm, attacker, weapon, target)
        apply_last_roll(gm)
        wait_for_rulings(gm)
    next_round(gm)
    for words in SUMMONS[name]:
        expect(gm.page.locator(".message", has_text=words).first).to_be_attached()
    assert gm.eval(f"{VIEW}.present")


@pytest.fixture
def field(start, camp):
    def bring(name, place=(3, 5)):
        gm = start(name)
        bring_in(gm, camp, *place)
        track(gm, "Begin Combat")
        wait_for_rulings(gm)
        return gm, gm.eval(f"fromUuidSync({VIEW}.actor).system.attributes")

    return bring


def test_cinder_breathes_and_bites(field, world, camp, snag):
    gm, attributes = field("Cinder")
    assert (attributes["ac"]["value"], attributes["prof"]) == (14, 3)
    world.dice(d6=[2, 2, 2, 1], d20=[20, 18], d8=3)
    command(gm, camp, "Ember Breath", snag, caught=["Snag"])
    wait_for_hp(gm, snag, 12 - 3)
    next_round(gm)
    command(gm, camp, "Bite", snag)
    wait_for_hp(gm, snag, 9 - (3 + 1))


def test_skirl_harries_and_aids(field, camp, snag):
    gm, attributes = field("Skirl")
    assert attributes["movement"]["fly"] == 60
    command(gm, camp, "Harry", snag)
    expect(card(gm, "Harry")).to_contain_text("gives Snag disadvantage")
    next_round(gm)
    command(gm, camp, "Point the Way", snag)
    expect(card(gm, "Point the Way")).to_contain_text("gives Mira advantage on their next attack on Snag")


def test_thistledown_heals_encourages_and_uses_its_item(field, world, camp, snag):
    camp.mira["system"]["attributes"]["hp"]["value"] = 10
    gm, _ = field("Thistledown")
    world.dice(d4=[1, 2], d20=2, d6=[3, 3])
    command(gm, camp, "Mending Touch", camp.mira_token)
    wait_for_hp(gm, camp.mira, 15)
    next_round(gm)
    command(gm, camp, "Lucky Thump", camp.mira_token)
    expect(card(gm, "Lucky Thump")).to_contain_text("gives Mira advantage")
    next_round(gm)
    command(gm, camp, "Sacred Flame", snag)
    wait_for_hp(gm, snag, 6)


def test_saddleback_warms_its_friends_and_is_ridden(field, world, camp):
    gm, attributes = field("Saddleback", (3.5, 5.5))
    assert attributes["movement"]["climb"] == 30
    world.dice(d6=5)
    button(aim(gm, camp, "Sun-warmed Flank"), "Command Bonus action").click()
    gm.wait("mira.system.attributes.hp.temp === 5", mira=camp.mira)
    button(tracker_row(gm, camp.mira_token), "Mount").click()
    expect(card(gm, "Mira mounts Saddleback")).to_contain_text("60 ft")

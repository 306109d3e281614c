"""Damage to a caster, and to the summon that shares their hit points."""

import pytest

from tests.rules.cast import FAILS, companion_of, has, owl, summon_of, uncast, wolf_of
from wildbond.sim.headless import acts
from wildbond_protocol.commands import DamagePart


def saves(fight):
    return [int(roll.split()[-1]) for roll in fight.asked if roll.startswith("concentration")]


@pytest.mark.parametrize(("amount", "dc"), [(1, 10), (21, 10), (22, 11), (23, 11), (70, 35)])
def test_s4_the_dc_is_10_or_half_the_damage_with_no_cap(amount, dc):
    assert saves(owl(Mira={"hp": 100}).do("damage", to="Mira", amount=amount)) == [dc]


@pytest.mark.parametrize(("total", "stays"), [(10, True), (9, False)])
def test_s4_a_failure_dispels_it(total, stays):
    has(owl(rolls={"concentration": [total]}).do("damage", to="Mira", amount=5), "Owl", present=stays)


@pytest.mark.parametrize(("amount", "dc"), [(6, 10), (30, 15)])
def test_s4_damage_that_temporary_hit_points_absorb_counts(amount, dc):
    assert saves(owl(Mira={"temp_hp": 10}).do("damage", to="Mira", amount=amount)) == [dc]


def test_s4_the_damage_is_what_is_left_after_resistance():
    assert saves(owl(Mira={"resists": ["fire"]}).do("damage", to="Mira", amount=48, type="fire")) == [12]


@pytest.mark.parametrize(
    ("step", "keys"),
    [
        ("damage", {"to": "Mira", "amount": 0}),
        ("heal", {"to": "Mira", "amount": 5}),
        ("edit", {"who": "Mira", "temp_hp": 0}),
        ("edit", {"who": "Mira", "max_hp": 25}),
        ("damage", {"to": "Goblin", "amount": 5}),
        ("damage", {"to": "Owl", "amount": 0}),
    ],
)
def test_s4_what_is_not_damage_to_the_caster_calls_for_no_save(step, keys):
    assert saves(owl(Mira={"temp_hp": 10}).do(step, **keys)) == []


def test_s4_each_source_has_its_save_however_fast_until_one_fails():
    fight = owl(hold=["concentration"], rolls={"concentration": [20, 1]})
    for _ in range(3):
        fight.do("damage", to="Mira", amount=3)
    fight.answer("concentration").answer("concentration")
    assert (saves(fight), fight.open) == ([10, 10], [])


def test_s4_one_save_covers_everything_that_the_caster_holds():
    fight = uncast(Cat=summon_of("Mira"), Mira={"concentration_limit": 3}, rolls=FAILS)
    fight.do("summon", who="Owl").do("summon", who="Cat").do("concentrate", by="Mira")
    has(fight.do("damage", to="Mira", amount=5), "Mira", concentrating=0)
    assert (saves(fight), fight["Owl"]["present"], fight["Cat"]["present"]) == ([10], False, False)


def test_s4_the_systems_own_prompt_is_suppressed_only_while_there_is_a_summon():
    fight = uncast().do("concentrate", by="Mira").do("damage", to="Mira", amount=5)
    mira = fight.actor("Mira").uuid
    assert (saves(fight), fight.orders[mira].own_saves) == ([], False)
    assert fight.do("summon", who="Owl").orders[mira].own_saves


def test_s4_a_save_still_open_when_the_summon_ends_is_withdrawn():
    fight = owl(hold=["concentration"]).do("damage", to="Mira", amount=5)
    fight.do("delete", who="Mira", what="concentration")
    assert fight.open == []
    has(fight, "Owl", present=False)


def test_s5_dropping_to_0_dispels_it_with_no_roll():
    fight = owl().do("damage", to="Mira", amount=30)
    has(fight, "Owl", present=False)
    assert saves(fight) == []


def test_s5_a_stun_closes_an_open_save():
    fight = (
        owl(hold=["concentration"])
        .do("damage", to="Mira", amount=5)
        .do("condition", to="Mira", add="stunned")
    )
    has(fight, "Owl", present=False)
    assert fight.open == []


def test_s5_the_gm_can_restore_it_and_it_then_stays():
    fight = owl().do("condition", to="Mira", add="paralyzed").do("undo").do("next")
    has(fight, "Owl", present=True, left=3)
    fight.do("condition", to="Mira", remove="paralyzed").do("condition", to="Mira", add="stunned")
    has(fight, "Owl", present=False)


def test_s5_an_incapacitated_caster_cannot_cast():
    assert owl(Mira={"conditions": ["stunned"]}).refused == [2]


def test_s6_damage_to_its_token_goes_to_the_caster_and_calls_for_a_save():
    fight = owl().do("damage", to="Owl", amount=24)
    has(fight, "Mira", hp=6)
    assert saves(fight) == [12]


def test_s6_healing_goes_to_the_caster_too():
    has(owl(Mira={"hp": 10, "max_hp": 30}).do("heal", to="Owl", amount=5), "Mira", hp=15)


def test_s6_it_goes_when_damage_to_it_drops_the_caster():
    has(owl().do("damage", to="Owl", amount=30), "Owl", present=False)


def test_s6_the_table_can_make_it_unharmable():
    fight = owl(rules={"summons_unharmed": True}).do("damage", to="Owl", amount=9)
    has(fight, "Mira", hp=30)
    assert saves(fight) == []


@pytest.mark.parametrize("caught", [["Mira", "Owl"], ["Owl", "Mira"]], ids="-".join)
@pytest.mark.parametrize(
    ("temp", "amount", "hp", "temp_left"), [(0, 8, 22, 0), (10, 8, 30, 2), (0, 20, 10, 0), (5, 22, 13, 0)]
)
def test_s6_one_area_effect_that_catches_both_counts_once(caught, temp, amount, hp, temp_left):
    fight = owl(Mira={"temp_hp": temp}).do("damage", to=caught, amount=amount)
    has(fight, "Mira", hp=hp, temp_hp=temp_left)
    has(fight, "Owl", present=True)
    assert saves(fight) == [max(10, amount // 2)]


@pytest.mark.parametrize("caught", [["Mira", "Owl"], ["Owl", "Mira"]], ids="-".join)
def test_s6_it_counts_once_when_the_save_fails_too(caught):
    has(owl(rolls=FAILS).do("damage", to=caught, amount=8), "Mira", hp=22, concentrating=0)


@pytest.mark.parametrize(
    "caught", [["Owl", "Cat"], ["Owl", "Cat", "Mira"], ["Owl", "Mira", "Cat"]], ids="-".join
)
def test_s6_an_area_effect_that_catches_two_summons_counts_once(caught):
    fight = uncast(Cat=summon_of("Mira"), Mira={"concentration_limit": 2})
    fight.do("summon", who="Owl").do("summon", who="Cat").do("damage", to=caught, amount=8)
    has(fight, "Mira", hp=22)
    assert saves(fight) == [10]


def test_s6_two_area_effects_count_twice():
    fight = owl().do("damage", to=["Owl", "Goblin"], amount=8).do("damage", to=["Mira", "Goblin"], amount=8)
    has(fight, "Mira", hp=14)


def test_s4_a_second_missile_that_drops_the_caster_closes_the_firsts_save():
    fight = owl(hold=["concentration"]).do("damage", to="Mira", amount=5).do("damage", to="Mira", amount=25)
    has(fight, "Owl", present=False)
    assert fight.open == []


def test_s4_damage_from_before_it_was_cast_calls_for_no_save():
    fight = uncast(hold=["concentration"]).do("damage", to="Mira", amount=5).do("summon", who="Owl")
    assert fight.open == []


def test_s4_a_waiting_save_does_not_hold_up_the_casters_commands():
    fight = owl(Golem=companion_of("Mira"), hold=["concentration"]).do("damage", to="Mira", amount=5)
    has(fight.do("bring-in", who="Golem").do("wait", seconds=30), "Golem", present=True)


@pytest.mark.parametrize("caught", [("Mira", "Owl"), ("Owl", "Mira")], ids="-".join)
def test_s6_an_area_effect_applied_to_one_and_then_the_other_counts_the_casters_damage(caught):
    fight = owl(Mira={"temp_hp": 3})
    for name in caught:
        parts = [DamagePart(6 if name == "Mira" else 12)]
        acts.damage(fight.table, fight.actor(name), parts, source="fireball", area=True)
        fight.settle()
    has(fight, "Mira", hp=27, temp_hp=0)
    assert saves(fight) == [10]


def test_s6_damage_to_it_still_reaches_the_caster_when_an_earlier_save_then_fails():
    fight = owl(hold=["concentration"], rolls=FAILS).do("damage", to="Mira", amount=5)
    fight.do("damage", to="Owl", amount=4).answer("concentration")
    has(fight, "Owl", present=False)
    has(fight, "Mira", hp=21)


def test_s6_the_save_for_an_area_effect_goes_by_the_casters_own_damage():
    fight = owl(hold=["concentration"], Mira={"hp": 60})
    for name, amount in (("Owl", 30), ("Mira", 24)):
        acts.damage(fight.table, fight.actor(name), [DamagePart(amount)], source="fireball", area=True)
        fight.settle()
    has(fight.answer("concentration"), "Mira", hp=36)
    assert (saves(fight), fight.open) == ([12], [])


def test_s6_a_rampage_at_the_summon_is_not_lessened_by_the_casters_resistance():
    keys = {"Mira": {"resists": ["piercing"]}, "Fang": wolf_of("Mira", 2, 4, 8)}
    has(owl(**keys, rolls={"calm": [20]}).do("rampage", who="Fang"), "Mira", hp=19)

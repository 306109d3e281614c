"""A wild companion's healing after the fight, and its death saves."""

import pytest

from tests.rules.cast import has, told, wolf


def dropped(*saves, **keys):
    """At 0 hit points with Ferocity 5, on the Goblin's turn."""
    return wolf(3, rolls={"death": saves}, **keys).do("start").do("next").do("damage", to="Fang", amount=30)


def rounds(fight, count):
    return fight.do("next", times=2 * count)


@pytest.mark.parametrize(("hp", "after"), [(10, 15), (28, 30), (30, 30)])
def test_w10_it_regains_its_ferocity_up_to_its_maximum(hp, after):
    has(wolf(3, Fang={"hp": hp, "max_hp": 30}).do("start").do("end"), "Fang", hp=after, ferocity=0)


def test_w10_a_stunned_companion_heals_too():
    fight = wolf(3, Fang={"hp": 10, "max_hp": 30, "conditions": ["stunned"]})
    has(fight.do("start").do("end"), "Fang", hp=13)


def test_w10_a_stable_companion_heals_and_wakes():
    has(rounds(dropped(), 3).do("end"), "Fang", hp=5, ferocity=0, conditions=["prone"])


def test_w10_a_dead_one_does_not_heal():
    has(rounds(dropped(2, 2, 2), 3).do("end"), "Fang", hp=0, ferocity=0)


def test_w10_with_no_ferocity_there_is_no_card():
    assert "fight-over" not in wolf().do("start").do("end").cards[-1].title.key


def test_w11_at_0_it_is_unconscious_and_not_dead_though_an_npc():
    has(dropped(), "Fang", conditions=["prone", "unconscious"], ferocity=5)


@pytest.mark.parametrize(
    ("saves", "count"), [([10], [1, 0]), ([9], [0, 1]), ([1], [0, 2]), ([12, 3, 12, 3], [2, 2])]
)
def test_w11_it_saves_as_the_shared_turn_starts_and_keeps_its_ferocity(saves, count):
    has(rounds(dropped(*saves), len(saves)), "Fang", death_saves=count, ferocity=5)


@pytest.mark.parametrize(("saves", "end"), [([10, 10, 10], "stable"), ([2, 2, 2], "dead"), ([1, 1], "dead")])
def test_w11_it_saves_until_stable_or_dead(saves, end):
    fight = rounds(dropped(*saves), 5)
    assert end in fight["Fang"]["conditions"]
    assert fight.asked.count("death") == len(saves)


def test_w11_a_natural_20_brings_it_back_without_a_gain_that_turn():
    fight = rounds(dropped(5, 20), 2)
    has(fight, "Fang", hp=1, ferocity=5, death_saves=[0, 0], conditions=["prone"])
    has(rounds(fight, 1), "Fang", ferocity=7)


@pytest.mark.parametrize(("amount", "critical", "failures"), [(3, False, 1), (3, True, 2), (0, False, 0)])
def test_w11_damage_at_0_is_a_failed_save(amount, critical, failures):
    fight = dropped().do("damage", to="Fang", amount=amount, critical=critical)
    has(fight, "Fang", death_saves=[0, failures])


def test_w11_damage_makes_a_stable_one_dying_again():
    fight = rounds(dropped(), 3).do("damage", to="Fang", amount=1)
    has(rounds(fight, 1), "Fang", death_saves=[1, 1], conditions=["prone", "unconscious"])


@pytest.mark.parametrize(("temp", "amount", "dies"), [(0, 59, False), (0, 60, True), (5, 64, False)])
def test_w11_massive_damage_kills(temp, amount, dies):
    fight = wolf(Fang={"temp_hp": temp}).do("damage", to="Fang", amount=amount)
    assert ("dead" in fight["Fang"]["conditions"]) == dies


def test_w11_healing_wakes_it_and_closes_an_open_save():
    fight = dropped(hold=["death"]).do("next").do("heal", to="Fang", amount=4)
    has(fight, "Fang", hp=4, conditions=["prone"], death_saves=[0, 0])
    assert fight.open == []


def test_w11_hit_points_edited_to_0_drop_it_too():
    assert told(wolf().do("edit", who="Fang", hp=0)) == ["dying.drops"]


def test_w11_if_the_combat_ends_while_it_is_dying_it_regains_nothing():
    fight = dropped(hold=["death"]).do("next").do("end")
    has(fight, "Fang", hp=0, ferocity=0)
    assert fight.open == []


def test_w11_one_that_is_raised_from_the_dead_wakes_up():
    fight = wolf().do("damage", to="Fang", amount=60).do("edit", who="Fang", hp=5)
    assert "unconscious" not in fight["Fang"]["conditions"]

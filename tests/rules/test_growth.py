"""A companion that opts in keeps up with its character."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import CLAW, golem, has, refusal, told, wolf
from wildbond.rules.common.arithmetic import work_out
from wildbond.sim.headless import system
from wildbond_protocol.designs import Growth
from wildbond_protocol.events import Propose, Unbind
from wildbond_protocol.ledger import entry_key

BEASTLY = Growth(hp="7 + 7 * @level", ac="13 + @prof")


def grow(fight, growth=BEASTLY):
    fight.submit(Propose(replace(fight.design("Fang"), growth=growth)))
    return fight


def growing(level=5, growth=BEASTLY, **keys):
    return grow(wolf(0, **keys).do("edit", who="Mira", level=level), growth)


def numbers(fight, name="Fang"):
    actor = fight.actor(name)
    return actor.vitals.hp, actor.max_hp, actor.ac, system.proficiency(actor)


def test_w15_from_level_5_to_9_it_keeps_up_and_keeps_its_wounds():
    fight = growing().do("damage", to="Fang", amount=10)
    assert numbers(fight) == (32, 42, 16, 3)
    assert numbers(fight.do("edit", who="Mira", level=9)) == (60, 70, 17, 4)
    assert fight.said[-1] == "Fang keeps up with Mira: 70 hit points, AC 17, proficiency +4."


def test_w15_one_that_has_not_opted_in_stays_as_it_is():
    before = numbers(fight := wolf(0))
    assert numbers(fight.do("edit", who="Mira", level=9)) == before
    assert "growth.keeps-up" not in told(fight)


def test_w15_with_no_formulas_it_shares_only_the_proficiency_bonus():
    assert numbers(growing(9, Growth())) == (*numbers(wolf(0))[:3], 4)


def test_w15_a_new_maximum_neither_fells_it_nor_raises_it():
    assert numbers(growing(9).do("damage", to="Fang", amount=60).do("edit", who="Mira", level=1))[:2] == (
        1,
        14,
    )
    assert numbers(growing(5).do("damage", to="Fang", amount=42).do("edit", who="Mira", level=9))[:2] == (
        0,
        70,
    )


def test_w15_turning_it_off_or_unbinding_leaves_the_sheet_as_it_was():
    unbound = growing()
    unbound.submit(Unbind(entry_key(unbound.design("Fang"))))
    assert numbers(grow(growing(), None)) == numbers(unbound) == numbers(wolf(0))


def test_w15_an_effect_that_was_deleted_comes_back_and_heals_nothing():
    fight = growing().do("damage", to="Fang", amount=37)
    system.grow(fight.actor("Fang"), None)
    assert numbers(fight.do("edit", who="Goblin", ac=11)) == (5, 42, 16, 3)


def test_w15_another_form_has_its_own_numbers_and_growth_waits_for_it():
    fight = growing().do("damage", to="Fang", amount=10).do("transform", who="Fang", hp=100)
    hp, max_hp, _, proficiency = numbers(fight.do("edit", who="Mira", level=9))
    assert (hp, max_hp, proficiency) == (100, 100, 2)
    assert numbers(fight.do("revert", who="Fang")) == (60, 70, 17, 4)


@pytest.mark.parametrize(("level", "bonus"), [(4, 0), (5, 1), (9, 1), (10, 3), (15, 5), (20, 5)])
def test_w15_the_beastheart_preset_sets_the_gains_bonus_by_level(level, bonus):
    has(growing(level, traits={"preset": "beastheart"}).do("start"), "Fang", ferocity=2 + bonus)
    has(growing(level).do("start"), "Fang", ferocity=2)


@pytest.mark.parametrize(
    "formula", ["2d6", "@wis", "10 - @level", "1 / (@level - 3)", "9 ** 9 ** 9", "(" * 200]
)
def test_w15_a_formula_that_fails_at_any_level_is_refused(formula):
    fight = growing(growth=Growth(hp=formula))
    assert refusal(fight) in ("growth.bad-formula", "growth.out-of-range")
    assert fight.design("Fang").growth is None


def test_formulas_round_down_and_know_foundrys_functions():
    worked = [work_out(each, {"level": 7}) for each in ("@level / 2", " ceil(@level / 2)", "max(9, -@level)")]
    assert worked == [3, 4, 9]


def test_c11_it_shares_its_handlers_proficiency_bonus():
    fight = golem(CLAW)
    before = numbers(fight.do("edit", who="Mira", level=9), "Golem")
    fight.submit(Propose(replace(fight.design("Golem"), grows=True)))
    assert (before[3], numbers(fight, "Golem")) == (2, (*before[:3], 4))

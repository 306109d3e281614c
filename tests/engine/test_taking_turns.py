"""Rulings on one creature take turns, and none waits for another creature's."""

from tests.headless.fight import Fight
from wildbond_protocol.events import ForceRampage

TWO_WOLVES = """
hold = ["calm"]
[creatures]
Mira = { at = [2, 2] }
Bran = { at = [2, 9] }
Fang = { at = [8, 2], wild = { caregiver = "Mira", ferocity = 9 } }
Claw = { at = [8, 9], wild = { caregiver = "Bran" } }
Goblin = { at = [9, 2], side = "hostile" }
[rolls]
ferocity = [1, 2]
attack = [15, 15]
damage = [4, 4]
"""


def test_an_open_question_does_not_hold_up_another_creatures_turn():
    fight = Fight(TWO_WOLVES).hold("calm", "late").do("start").do("next")
    assert fight.open == ["late"]
    assert fight["Claw"]["ferocity"] == 2


def test_a_second_ruling_on_the_creature_waits_for_the_first():
    fight = Fight(TWO_WOLVES).roll(calm=[30]).do("start").do("damage", to="Fang", amount=0)
    queued = [case for case in fight.link.store.cases.values() if case.state == "queued"]
    assert [type(case.event).__name__ for case in queued] == ["Damaged"]
    fight.answer("calm")
    assert queued[0].state == "done"


def test_a_double_click_on_force_a_rampage_bites_once():
    fight = Fight(TWO_WOLVES.replace("Bran = { at = [2, 9] }", 'Bran = { at = [7, 2], side = "hostile" }'))
    fight.hold("target").do("edit", who="Fang", ferocity=0)
    for _ in range(2):
        fight.submit(ForceRampage(fight.actor("Fang").uuid))
    fight.answer("target", "Goblin")
    assert fight.open == []
    assert fight.asked == ["attack", "damage"]

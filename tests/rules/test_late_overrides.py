"""Overrides that come after something else: another override, later rounds, the combat's end."""

import pytest

from tests.rules.cast import foe, has, offered, owl, press, state, told, wolf
from wildbond_protocol.ledger import ActiveSummon

HURT = {"hp": 10, "max_hp": 30}


@pytest.mark.parametrize("outage", [False, True])
@pytest.mark.parametrize("keys", [{"hold": ["calm"]}, {"rolls": {"calm": [20]}}], ids=["open", "over"])
def test_g3_failing_the_check_after_forcing_the_rampage_leaves_one_bite(keys, outage):
    fight = wolf(**keys).do("start")
    if outage:
        fight.restart_server().reload()
    bitten = state(has(fight.do("rampage", who="Fang"), "Goblin", hp=19))
    assert state(press(fight, fight.cards[0], "Count the check as failed")) == bitten
    assert fight.asked.count("attack") == 1
    assert state(fight.do("undo")) == bitten


def test_g3_changing_the_gain_takes_back_the_rampage_that_was_forced_on_it():
    fight = wolf(0).do("start").do("rampage", who="Fang").do("type", part="ferocity", value=4)
    has(fight, "Fang", ferocity=4, at=[8, 2])
    has(fight, "Goblin", hp=30)


def test_g3_changing_the_gain_shows_that_the_gms_calming_no_longer_stands():
    fight = wolf(hold=["calm"]).do("start").do("calm", who="Fang").do("type", part="ferocity", value=4)
    assert [card.state for card in fight.cards] == ["overruled", "undone", "open"]


def test_g3_a_second_rampage_that_the_gm_forced_outlasts_a_change_to_the_first():
    fight = wolf().do("start").do("rampage", who="Fang").do("type", part="damage", value=1, step=1)
    assert [card.state for card in fight.cards] == ["overruled", "done", "done"]


def test_g3_an_override_cannot_leave_part_of_the_old_ruling_standing():
    fight = wolf(hold=["conflict"]).do("start").do("damage", to="Goblin", amount=4)
    assert offered(fight.do("type", part="damage", value=1)) == ["Take back everything", "Cancel"]
    has(fight.answer("conflict", "undo-all"), "Goblin", hp=20)


def test_g3_changing_an_old_gain_keeps_the_gains_since():
    fight = wolf(0).do("start").do("next", times=4).do("type", part="ferocity", value=4, step=1)
    has(fight, "Fang", ferocity=8)


def test_g3_changing_an_old_death_save_keeps_the_saves_since():
    fight = wolf(rolls={"death": [2, 12]}).do("damage", to="Fang", amount=30).do("start").do("next", times=2)
    has(fight.do("pass", part="death", step=2), "Fang", death_saves=[2, 0])


def test_g3_undoing_the_gms_calming_costs_no_ferocity():
    fight = wolf(Orc=foe(12, 3), hold=["target"]).do("start").do("calm", who="Fang").do("undo")
    has(fight.settle(), "Fang", ferocity=10)


def test_w10_ferocity_that_an_override_leaves_after_the_combat_turns_into_hit_points():
    fight = wolf(Fang=HURT).do("start").do("end").do("pass", part="calm")
    has(fight, "Fang", ferocity=0, hp=20)


@pytest.mark.parametrize(("answer", "at"), [("undo-all", [8, 2]), ("undo-rest", [11, 2])])
def test_g3_undo_asks_before_it_puts_a_token_on_top_of_another(answer, at):
    fight = wolf(hold=["conflict"]).do("start").do("move", who="Mira", to=[8, 2]).do("undo")
    assert "Mira now stands where Fang would go back to." in fight.said
    has(fight.answer("conflict", answer), "Fang", at=at, ferocity=8)


def test_g3_undoing_added_time_does_not_bring_back_a_summon_that_has_left():
    fight = owl().do("add-time", who="Owl", amount=2).do("dismiss", who="Owl").do("undo", step=3)
    assert not any(isinstance(entry, ActiveSummon) for entry in fight.ledger.values())
    assert "undo.entry-changed" not in told(fight)


def test_g3_a_new_duration_for_a_summon_that_has_left_changes_nothing():
    fight = owl().do("dismiss", who="Owl").do("type", part="duration", value=5)
    assert "refused.not-here" in told(fight)
    has(fight, "Owl", present=False)


@pytest.mark.parametrize(("die", "hp"), [(1, 15), (4, 18)])
def test_w10_changing_a_gain_after_the_combat_heals_once_by_the_new_total(die, hp):
    fight = has(wolf(0, Fang=HURT).do("start").do("next", times=4).do("end"), "Fang", hp=16)
    has(fight.do("type", part="ferocity", value=die, step=1), "Fang", ferocity=0, hp=hp)
    has(fight.do("undo"), "Fang", ferocity=0, hp=16)


def test_w10_each_further_change_after_the_combat_still_heals_once():
    fight = wolf(0, Fang=HURT).do("start").do("next", times=2).do("end")
    has(fight.do("type", part="ferocity", value=4, step=1), "Fang", ferocity=0, hp=16)
    has(fight.do("type", part="ferocity", value=3, step=2), "Fang", ferocity=0, hp=17)
    has(fight.do("type", part="ferocity", value=1, step=4), "Fang", ferocity=0, hp=14)
    has(fight.do("type", part="ferocity", value=2, step=6), "Fang", ferocity=0, hp=15)


def test_w11_a_death_save_that_is_changed_after_the_combat_leaves_no_ferocity():
    fight = wolf(rolls={"death": [2]}).do("damage", to="Fang", amount=30).do("start").do("end")
    has(fight.do("pass", part="death", step=2), "Fang", ferocity=0, hp=0, death_saves=[1, 0])


def test_w10_an_earlier_combats_healing_is_not_taken_back():
    fight = wolf(0, Fang=HURT).do("start").do("end").do("start").do("pause").do("end").do("resume")
    has(fight.do("type", part="ferocity", value=4, step=3), "Fang", ferocity=0, hp=16)
    assert [card.state for card in fight.cards[:2]] == ["done", "done"]

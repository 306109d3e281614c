"""Turns, hits and scenes."""

import pytest

from tests.rules.cast import (
    CLAW,
    CRITICAL,
    RETALIATE,
    companion_of,
    foe,
    friend,
    has,
    offered,
    owl,
    press,
    refusal,
    state,
    summon_of,
    told,
    uncast,
    view,
    wolf,
    wolf_of,
)
from wildbond_protocol.events import Attacked, TurnChanged
from wildbond_protocol.ledger import Turn

ON_HIT = {"trigger": "hits", "target": "character", "outcome": "temp-hp"}


def test_t6_stepping_back_and_forward_repeats_nothing():
    fight = wolf(0).do("start").do("next", times=3).do("back", times=3).do("next", times=3)
    has(fight, "Fang", ferocity=4)
    has(fight.do("next"), "Fang", ferocity=6)


def test_t6_a_summons_time_does_not_run_twice_after_a_rewind():
    fight = owl().do("next", times=2).do("back", times=2)
    has(fight, "Owl", left=2)
    has(fight.do("next", times=2), "Owl", left=2)


def test_t6_a_turn_does_not_end_twice_after_a_rewind():
    fight = owl(Owl={"summon": {"tier": "strong"}}).do("next", times=2).do("back", times=2)
    has(fight.do("next", times=2), "Owl", left=2)


def test_t6_joining_and_being_defeated_start_no_turn():
    fight = owl(Fang=wolf_of("Mira", 20, 20), Orc=foe(30, 30, in_combat=False))
    before = state(fight)
    fight.do("join", who="Orc").do("edit", who="Goblin", defeated=True)
    assert state(fight) == before


def test_t6_a_caregiver_moved_down_the_order_gets_no_second_turn_that_round():
    fight = wolf(0, Orc=foe(30, 30)).do("start").do("next")
    combat = fight.documents.combat
    combat.rows, combat.turn = [*combat.rows[1:], combat.rows[0]], 0
    has(fight.settle().do("next", times=2), "Fang", ferocity=2)
    has(fight.do("next", times=3), "Fang", ferocity=4)


def test_t6_a_caregiver_sorted_behind_the_tracker_gets_a_turn_when_it_comes_to_rest_on_them():
    fight = wolf(0, Orc=foe(30, 30))
    fight.do("start").do("next", times=2)
    combat = fight.documents.combat
    mira, goblin, orc = combat.rows
    combat.rows, combat.turn = [goblin, mira, orc], 2
    fight.settle().do("next")
    combat.rows, combat.turn = [orc, mira, goblin], 2
    has(fight.settle(), "Fang", ferocity=2)
    has(fight.do("back", times=2), "Fang", ferocity=4)
    has(fight.do("next").do("back").do("next", times=2), "Fang", ferocity=4)


def test_t6_a_caregiver_who_rolls_to_the_top_as_a_round_opens_gets_their_turn_there():
    fight = wolf(0).do("start")
    combat = fight.documents.combat
    mira, goblin = combat.rows
    combat.rows, combat.turn = [goblin, mira], 1
    has(fight.settle().do("next"), "Fang", ferocity=2)
    combat.rows, combat.turn = [mira, goblin], 0
    has(fight.settle(), "Fang", ferocity=4)
    has(fight.do("next"), "Fang", ferocity=4)
    has(fight.do("next"), "Fang", ferocity=6)


def test_t6_each_companion_goes_by_its_own_caregivers_turn():
    fight = wolf(0, Bran=friend(2, 9), Claw=wolf_of("Bran", 8, 9)).do("start").do("next")
    has(fight, "Claw", ferocity=0)
    has(fight.do("next"), "Claw", ferocity=2)
    has(fight, "Fang", ferocity=2)


@pytest.mark.parametrize(("answer", "ferocity"), [("apply", 6), ("drop", 2)])
def test_t6_turns_played_in_an_outage_are_the_gms_to_apply(answer, ferocity):
    fight = wolf(0, hold=["missed"]).do("start").do("disconnect").do("next", times=5).do("reconnect")
    has(fight, "Fang", ferocity=2)
    has(fight.answer("missed", answer), "Fang", ferocity=ferocity)


def test_t6_a_missed_turn_starts_no_rampage():
    fight = wolf(6).do("start").do("disconnect").do("next", times=3).do("reconnect")
    has(fight, "Fang", ferocity=10, at=[8, 2])
    assert "wild.missed-rampage" in told(fight)


def test_t6_many_missed_turns_are_one_line_and_are_all_applied():
    fight = wolf(0).do("start").do("disconnect").do("next", times=29).do("wait", seconds=60).do("reconnect")
    assert told(fight).count("missed.items") == 1
    has(fight, "Fang", ferocity=30)


@pytest.mark.parametrize(("answer", "hp"), [("apply", 25), ("drop", 20)])
def test_t6_a_combat_that_ended_in_an_outage_is_the_gms_to_apply(answer, hp):
    fight = wolf(3, Fang={"hp": 20, "max_hp": 30}, choices={"missed": [answer]}).do("start")
    has(fight.do("disconnect").do("end").do("wait", seconds=60).do("reconnect", reload=True), "Fang", hp=hp)


@pytest.mark.parametrize(("answer", "stays"), [("apply", False), ("drop", True)])
def test_t6_stale_damage_is_the_gms_to_apply(answer, stays):
    fight = owl(choices={"missed": [answer]}, rolls={"concentration": [1]}).do("disconnect")
    fight.do("damage", to="Mira", amount=5).do("wait", seconds=60).do("reconnect")
    has(fight, "Owl", present=stays)


@pytest.mark.parametrize(
    ("roll", "hits"),
    [(15, True), (14, False), ({"total": 5, "face": 20}, True), ({"total": 30, "face": 1}, False)],
)
def test_t7_an_attack_hits_as_dnd5e_judges_it(roll, hits):
    keys = {"Goblin": {"ac": 15}, "rolls": {"attack": [roll]}}
    has(wolf(**keys).do("start"), "Goblin", hp=19 if hits else 30)
    has(owl(ON_HIT, **keys).do("attack", by="Mira", to="Goblin"), "Mira", temp_hp=4 if hits else 0)


@pytest.mark.parametrize(("answer", "temp"), [("hit", 4), ("miss", 0)])
def test_t7_with_no_target_recorded_the_card_offers_hit_and_miss(answer, temp):
    fight = owl(ON_HIT).do("attack", by="Mira", to="Goblin", targeted=False)
    assert offered(fight) == ["Hit", "Miss"]
    has(fight.answer("hit", answer), "Mira", temp_hp=temp)


def test_t7_an_unanswered_hit_or_miss_lapses_with_the_turn():
    fight = owl(ON_HIT).do("attack", by="Mira", to="Goblin", targeted=False).do("next")
    assert fight.open == []
    has(fight, "Mira", temp_hp=0)


def test_t7_a_bite_and_its_extra_damage_are_one_source():
    fight = wolf(
        20, Mira={"at": [7, 2], "hp": 60}, Owl=friend(6, 2, **summon_of("Mira")), rolls={"damage": [13]}
    )
    assert fight.do("summon", who="Owl").do("start").asked[-2:] == ["damage", "concentration DC 12"]


def test_t7_the_order_is_attack_damage_effects_saves():
    fight = owl(RETALIATE, rolls={"attack": [CRITICAL]}).do("attack", by="Goblin", to="Mira")
    assert fight.asked[1:] == ["attack", "damage", "effect", "concentration DC 10"]


def test_t7_the_order_holds_for_a_rampage_too():
    fight = wolf(Mira={"at": [7, 2]}, Owl=friend(6, 2, **summon_of("Mira", RETALIATE)))
    fight.do("summon", who="Owl").do("start")
    assert fight.asked[-4:] == ["attack", "damage", "effect", "concentration DC 10"]
    has(fight, "Fang", hp=26)


def test_t8_a_wild_companion_on_another_scene_takes_no_part_and_the_gm_is_told_once():
    fight = wolf(Fang={"hp": 10, "max_hp": 30}).do("travel", who="Fang", to=[3, 3])
    fight.do("start").do("next", times=4).do("end")
    has(fight, "Fang", ferocity=8, hp=10)
    assert told(fight) == ["hindered.away"]
    assert fight.cards[0].private


def test_t8_it_takes_part_again_when_it_is_back():
    fight = wolf(0).do("travel", who="Fang", to=[3, 3]).do("start").do("travel", who="Fang", to=[3, 3])
    has(fight.do("next", times=2), "Fang", ferocity=2)


def test_t8_a_companion_on_another_scene_cannot_be_made_to_rampage():
    assert refusal(wolf().do("travel", who="Fang", to=[3, 3]).do("rampage", who="Fang")) == "hindered.away"


def travelled():
    fight = uncast(Golem=companion_of("Mira", CLAW)).do("summon", who="Owl").do("bring-in", who="Golem")
    return fight.do("damage", to="Golem", amount=7).do("travel", who="Mira", to=[20, 20])


def test_t8_one_click_brings_summons_and_commanded_companions_along_with_nothing_reset():
    fight = travelled()
    press(fight, view(fight, "Owl"), "Bring along", user="Mira")
    for name in ("Owl", "Golem"):
        assert fight.token(name).scene == fight.token("Mira").scene
        assert max(abs(axis - 20) for axis in fight[name]["at"]) == 1
    has(fight, "Owl", left=3)
    has(fight, "Golem", hp=23)
    has(fight, "Mira", concentrating=1)
    assert fight.asked == ["duration"]
    assert len(fight.documents.tokens) == 4


def test_t8_bringing_them_along_can_be_undone():
    fight = travelled()
    before = state(fight)
    assert state(fight.do("bring-along", who="Mira").do("undo")) == before


def test_t8_a_companion_left_behind_takes_no_commands():
    assert refusal(travelled().do("command", who="Golem", move_to=[5, 5])) == "elsewhere"


def test_t8_there_must_be_somebody_to_bring():
    assert refusal(owl().do("bring-along", who="Mira")) == "nobody-left-behind"


def test_t6_a_caregiver_who_is_defeated_before_the_combat_starts_still_has_a_first_turn():
    fight = wolf(0, skip_defeated=True, Mira={"defeated": True}).do("disconnect").do("start").do("next")
    has(fight.do("reconnect"), "Fang", ferocity=2)


def test_t6_a_row_that_the_tracker_jumps_over_gets_no_turn():
    fight = wolf(0).do("start").do("next")
    fight.documents.combat.round += 1
    fight.submit(TurnChanged(Turn(fight.documents.combat.id, 2, fight.documents.combat.row)))
    has(fight, "Fang", ferocity=2)


def test_t6_a_combats_end_that_is_reported_twice_is_answered_once():
    fight = wolf(0).do("start").do("end").do("edit", who="Fang", ferocity=5)
    fight.submit(fight.table.events[-1].event)
    has(fight, "Fang", ferocity=5)


def test_t7_total_cover_is_a_miss():
    fight = owl(ON_HIT)
    fight.submit(Attacked(fight.actor("Mira").uuid, 30, fight.actor("Goblin").uuid, ac=None))
    has(fight, "Mira", temp_hp=0)

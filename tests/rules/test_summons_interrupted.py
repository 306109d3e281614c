"""Summons when something comes between: a reaction, another scene, a second cast, a late override."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import (
    FAILS,
    RETALIATE,
    automation,
    companion_of,
    foe,
    friend,
    has,
    owl,
    press,
    summon_of,
    uncast,
)

IN_TURNS = {"summon": {"tier": "strong"}}


def test_s7_a_reaction_leaves_a_waiting_retaliation_waiting():
    fight = owl(RETALIATE, Mira={"items": [{"name": "Shield", "activation": "reaction"}]}).do("next")
    fight.do("attack", by="Goblin", to="Mira", apply=False).do("use", by="Mira", item="Shield")
    has(fight, "Goblin", hp=30)
    assert fight.open == ["landed"]


def test_s7_a_pause_stops_a_waiting_retaliation():
    fight = owl(RETALIATE).do("next").do("attack", by="Goblin", to="Mira", apply=False)
    has(fight.do("pause").do("next"), "Goblin", hp=30)


def test_t8_changing_the_duration_keeps_a_summon_that_was_brought_along():
    fight = owl().do("travel", who="Mira", to=[5, 5]).do("bring-along", who="Mira")
    has(fight.do("type", step=2, part="duration", value=6), "Owl", present=True, left=6)


def test_g3_rolling_an_old_effect_again_leaves_a_summon_that_was_cast_since_alone():
    burst = {"trigger": "turn-end", "target": "enemies", "outcome": "damage"}
    fight = owl(burst, Owl=IN_TURNS, rolls={"duration": [6, 6]}).do("next", times=4)
    has(fight.do("summon", who="Owl").do("reroll", step=3, part="effect"), "Owl", present=True, left=6)


def test_s2_turns_that_were_missed_before_the_cast_do_not_count():
    fight = uncast(Owl=IN_TURNS, rolls={"duration": [8, 2]}, Mira={"in_combat": False}, Orc=foe(9, 9))
    fight.do("start").do("join", who="Mira").do("next", times=2).do("summon", who="Owl").do("next")
    fight.do("disconnect").do("next", times=2).hold("missed").do("reconnect").do("summon", who="Owl")
    has(fight.hold().answer("missed"), "Owl", present=True, left=2)


def test_s4_failing_an_old_save_does_not_dispel_a_summon_that_was_cast_since():
    fight = owl().do("damage", to="Mira", amount=5).do("next", times=2).do("summon", who="Owl")
    has(fight.do("fail", step=3), "Owl", present=True)


def test_s6_a_summon_that_was_kept_through_a_stun_still_falls_with_its_caster():
    fight = has(owl().do("condition", to="Mira", add="stunned").do("undo"), "Owl", present=True)
    has(fight.do("damage", to="Mira", amount=30), "Owl", present=False)


def test_g3_an_effect_that_the_gm_leaves_unanswered_does_not_stop_the_summons_time():
    fight = owl(RETALIATE, rules=automation(effects="ask"), hold=["confirm"]).do("next")
    has(fight.do("attack", by="Goblin", to="Mira").do("next", times=3), "Owl", left=1)


def test_g3_a_summon_that_is_kept_does_not_come_back_into_a_foes_space():
    fight = owl(rolls=FAILS).do("damage", to="Mira", amount=5).do("move", who="Goblin", to=[2, 3])
    has(fight.do("pass", step=3), "Owl", present=True)
    assert fight["Owl"]["at"] != fight["Goblin"]["at"]


def test_s7_two_summons_whose_casters_are_dragged_together_take_two_spaces():
    fight = uncast(Bran=friend(2, 4), Bat=friend(3, 3, **summon_of("Bran")))
    fight.do("summon", who="Owl").do("summon", who="Bat")
    for token in map(fight.token, ("Mira", "Bran")):
        token.place = replace(token.place, x=token.place.x + 1000)
    assert fight.settle()["Owl"]["at"] != fight["Bat"]["at"]


def test_s7_a_summon_keeps_out_of_its_casters_mount():
    fight = uncast(Golem=friend(3, 2, size=2, **companion_of("Mira"))).do("bring-in", who="Golem")
    fight.do("mount", who="Golem").do("summon", who="Owl")
    fight.do("move", who="Mira", to=[8, 8]).do("move", who="Mira", to=[3, 3])
    (x, y), (left, top) = fight["Owl"]["at"], fight["Golem"]["at"]
    assert not (left <= x < left + 2 and top <= y < top + 2)


def test_s8_changing_the_duration_does_not_set_off_the_arrival_again():
    burst = {"trigger": "arrives", "target": "enemies", "outcome": "damage", "within": 20}
    fight = owl(burst, Orc=foe(14, 2)).do("move", who="Mira", to=[13, 4])
    has(fight.do("type", step=2, part="duration", value=6), "Owl", left=6)
    assert (fight["Goblin"]["hp"], fight["Orc"]["hp"]) == (26, 30)


def test_s7_moving_the_caster_leaves_a_waiting_retaliation_waiting():
    sting = {"trigger": "attacked", "target": "other", "outcome": "damage"}
    fight = owl(RETALIATE, sting).do("next").do("attack", by="Goblin", to="Mira", apply=False)
    has(fight.do("move", who="Mira", to=[9, 9]), "Goblin", hp=26)
    assert fight.open == ["landed"]
    assert max(abs(each - 9) for each in fight["Owl"]["at"]) == 1
    has(fight.do("damage", to="Mira", amount=5), "Goblin", hp=22)
    assert fight.open == []


def test_t7_a_caster_who_attacks_with_no_target_and_walks_on_is_still_asked_whether_it_hit():
    mend = {"trigger": "hits", "target": "character", "outcome": "healing"}
    fight = owl(mend, Mira={"hp": 10, "max_hp": 30}).hold("hit")
    fight.do("attack", by="Mira", to="Goblin", targeted=False).do("move", who="Mira", to=[9, 9])
    has(fight.answer("hit", "hit"), "Mira", hp=14)


def test_s7_moving_a_mounted_caster_leaves_a_waiting_retaliation_waiting():
    fight = uncast(RETALIATE, Golem=friend(3, 2, **companion_of("Mira"))).do("bring-in", who="Golem")
    fight.do("mount", who="Golem").do("summon", who="Owl").do("attack", by="Goblin", to="Mira", apply=False)
    has(fight.do("move", who="Mira", to=[9, 9]), "Goblin", hp=30)
    assert (fight.open, fight["Golem"]["at"]) == (["landed"], [9, 9])


@pytest.mark.parametrize("cast_again", [False, True])
def test_s4_damage_that_was_held_back_puts_at_stake_only_the_summon_of_its_time(cast_again):
    fight = owl(rolls=FAILS).do("next", times=2).do("disconnect").do("damage", to="Mira", amount=5)
    fight.table.clock += 60
    fight.hold("missed").do("reconnect")
    if cast_again:
        fight.do("summon", who="Owl")
    has(fight.answer("missed", "apply"), "Owl", present=cast_again)


def test_s5_a_summon_that_is_kept_after_its_caster_has_fallen_goes_on_a_card_of_its_own():
    fight = owl(rolls=FAILS).do("damage", to="Mira", amount=5).do("damage", to="Mira", amount=25)
    has(fight.do("pass", step=3), "Owl", present=False)
    has(press(fight, fight.cards[-1], "Undo").settle(), "Owl", present=True)

"""A rampage's target, its attack and its end."""

import pytest

from tests.rules.cast import (
    CORRIDOR,
    CRITICAL,
    foe,
    friend,
    has,
    intercept,
    offered,
    question,
    summon_of,
    told,
    wall,
    wolf,
    wolf_of,
)
from wildbond_protocol.answers import Done, Failed
from wildbond_protocol.commands import Damage, Move

BARS = wall(10, blocks=["move"])


def tied(**keys):
    return wolf(Mira={"at": [4, 2]}, **keys)


def choosing(**keys):
    """The rampage has begun, and waits for the pick."""
    return wolf(Orc=foe(12, 3), hold=["target", "late"], **keys).do("start")


@pytest.mark.parametrize("side", ["friendly", "hostile", "neutral", "secret"])
def test_w5_it_goes_for_the_nearest_friend_or_foe_and_stops_in_reach(side):
    fight = wolf(Goblin={"side": side}).do("start")
    has(fight, "Fang", at=[11, 2], moved=15)
    has(fight, "Goblin", hp=19)


@pytest.mark.parametrize(("before", "extra"), [(8, 5), (9, 5), (10, 6)])
def test_w5_the_extra_damage_is_half_rounded_down(before, extra):
    has(wolf(before).do("start"), "Goblin", hp=24 - extra)


@pytest.mark.parametrize(("trait", "hp"), [("resists", 25), ("immune_to", 30), ("vulnerable_to", 8)])
def test_w5_the_extra_damage_has_the_attacks_type(trait, hp):
    has(wolf(Goblin={trait: ["piercing"]}).do("start"), "Goblin", hp=hp)


def test_w5_a_critical_hit_does_not_double_the_extra_damage():
    has(wolf(rolls={"attack": [CRITICAL], "damage": [12]}).do("start"), "Goblin", hp=13)


def test_w5_a_longer_reach_stops_it_sooner():
    fight = wolf(Fang={"wild": {"reach": 10}}).do("start")
    has(fight, "Fang", at=[10, 2])
    has(fight, "Goblin", hp=19)


def test_w5_it_does_not_bite_through_bars():
    fight = wolf(Goblin={"at": [9, 2]}, walls=[{"from": [9, 1], "to": [9, 4], "blocks": ["move"]}]).do(
        "start"
    )
    assert fight["Fang"]["moved"] > 0
    has(fight, "Goblin", hp=19)


def test_w5_it_takes_the_nearest_that_it_can_reach_and_the_gm_is_told_why():
    fight = wolf(walls=[BARS]).do("start")
    has(fight, "Mira", hp=19)
    assert "Passed over Goblin: a wall is in the way." in fight.said


def test_w5_the_table_can_have_it_dash_at_the_nearest_instead():
    fight = wolf(walls=[BARS], rules={"dash_at_nearest": True}).do("start")
    assert fight["Fang"]["at"][0] == 9
    assert "attack" not in fight.asked


def test_w5_a_summon_is_a_creature_and_its_caster_takes_the_bite():
    fight = (
        wolf(Mira={"at": [5, 2]}, Owl=friend(6, 2, **summon_of("Mira"))).do("summon", who="Owl").do("start")
    )
    has(fight, "Fang", at=[7, 2])
    has(fight, "Mira", hp=19)
    assert fight.asked[-1] == "concentration DC 10"


def test_w5_a_move_that_foundry_stops_short_ends_in_no_attack(monkeypatch):
    def one_step(documents, move):
        documents.token(move.legs[0].token).place = move.legs[0].places[1]
        return Done()

    intercept(monkeypatch, Move, one_step)
    fight = wolf().do("start")
    has(fight, "Fang", at=[9, 2], ferocity=0)
    assert "attack" not in fight.asked
    assert "Fang moves 15 ft." not in fight.said


def test_w5_the_map_is_read_afresh_after_the_check():
    fight = wolf(hold=["calm"]).do("start").do("move", who="Mira", to=[7, 2]).answer("calm")
    has(fight, "Mira", hp=19)


def test_w5_a_deleted_signature_attack_gets_one_request_for_another():
    fight = wolf().do("delete", who="Fang", what="attack").do("edit", who="Goblin", hp=29)
    assert told(fight) == ["wild.no-attack"]
    assert len(fight.outlook.notices) == 1
    has(fight.do("start"), "Fang", ferocity=0)
    assert "attack" not in fight.asked


def test_w5_the_tracker_stays_where_it_is():
    assert wolf().do("start").documents.combat.turn == 0


@pytest.mark.parametrize("die", range(1, 7))
def test_w6_odd_is_an_ally_and_even_an_enemy(die):
    has(tied(rolls={"tie": [die]}).do("start"), "Mira" if die % 2 else "Goblin", hp=19)


def test_w6_the_die_is_a_d6():
    assert question(tied(hold=["tie"]).do("start")).formula == "1d6"


@pytest.mark.parametrize(("die", "names"), [(1, ["Mira", "Bran"]), (2, ["Goblin", "Monk"])])
def test_w6_the_caregiver_picks_on_that_side_and_a_neutral_counts_as_an_enemy(die, names):
    fight = tied(Bran=friend(8, 6), Monk=foe(12, 3, side="neutral"), rolls={"tie": [die]}, hold=["target"])
    assert offered(fight.do("start")) == names
    assert question(fight).actor == fight.actor("Mira").uuid
    has(fight.answer("target", names[1]), names[1], hp=19)


def test_w6_a_tie_within_one_side_needs_no_die():
    fight = choosing()
    assert (offered(fight), fight.asked) == (["Goblin", "Orc"], ["ferocity", "calm DC 15"])


def test_w6_a_silent_caregiver_does_not_stop_the_rampage():
    has(choosing().do("wait", seconds=30), "Goblin", hp=19)


def test_w6_it_settles_a_tie_for_a_dash_too():
    fight = wolf(Mira={"at": [0, 2]}, Goblin={"at": [16, 2]}, rolls={"tie": [1]}).do("start")
    has(fight, "Fang", at=[1, 2])


@pytest.mark.parametrize("attack", [15, 2])
def test_w9_hit_or_miss_ferocity_is_0(attack):
    has(wolf(rolls={"attack": [attack]}).do("start"), "Fang", ferocity=0)


@pytest.mark.parametrize(("answer", "hp"), [("finish", 19), ("drop", 30)])
def test_w9_when_its_turn_ends_first_the_gm_finishes_or_drops_it(answer, hp):
    fight = choosing().do("next").hold().answer("late", answer)
    has(fight, "Fang", ferocity=0)
    has(fight, "Goblin", hp=hp)


def test_w9_a_rampage_left_open_for_a_round_is_over():
    has(choosing().do("next", times=3), "Fang", ferocity=2, at=[8, 2])


@pytest.mark.parametrize(
    ("step", "keys"),
    [
        ("condition", {"to": "Fang", "add": "stunned"}),
        ("edit", {"who": "Goblin", "hp": 0}),
        ("delete", {"who": "Goblin"}),
    ],
)
def test_w9_a_rampage_that_cannot_go_on_is_over(step, keys):
    fight = choosing().do(step, **keys)
    has(fight.do("wait", seconds=30), "Fang", ferocity=0)
    assert fight.open == []


def test_w9_deleting_its_token_ends_the_rampage():
    fight = choosing().do("delete", who="Fang")
    has(fight, "Fang", ferocity=0)
    assert fight.open == []


def test_w9_a_step_that_foundry_refuses_ends_the_rampage(monkeypatch):
    intercept(monkeypatch, Damage, lambda *_: Failed("refused", "No."))
    fight = wolf().do("start")
    has(fight, "Fang", ferocity=0)
    assert fight.cards[-1].state == "failed"


def test_w9_a_new_server_ends_a_rampage_that_it_knows_nothing_of():
    fight = choosing()
    fight.restart_server(type(fight.link.store)())
    has(fight, "Fang", ferocity=0)


def test_w10_ending_the_combat_cancels_an_open_rampage_and_heals():
    fight = choosing(Fang={"hp": 10, "max_hp": 30}).do("end")
    has(fight, "Fang", hp=20, ferocity=0, at=[8, 2])
    assert fight.open == []


def test_w5_a_target_that_moves_off_before_the_pick_is_followed_or_dashed_at():
    fight = choosing().do("move", who="Orc", to=[30, 3]).answer("target", "Orc")
    has(fight, "Orc", hp=30)
    has(fight, "Fang", ferocity=0, moved=60)


def test_w5_a_door_shut_before_the_pick_is_not_run_through():
    fight = choosing(walls=[wall(10, door="open", name="gate")]).do("door", name="gate", state="closed")
    assert fight.answer("target", "Orc")["Fang"]["at"][0] < 10


def test_w5_two_wolves_that_rampage_at_once_do_not_end_in_one_space():
    fight = wolf(
        walls=CORRIDOR,
        Mira={"at": [2, 9]},
        Claw=wolf_of("Mira", 7, 2, 8, traits={"picks_target": True}),
        traits={"picks_target": True},
        choices={"target": ["Goblin", "Goblin"]},
    )
    assert fight.do("start")["Fang"]["at"] != fight["Claw"]["at"]


def test_w5_two_wolves_that_bite_one_creature_both_wound_it():
    fight = wolf(Claw=wolf_of("Mira", 16, 2, 8)).do("start")
    has(fight, "Goblin", hp=8)
    has(fight.do("undo"), "Goblin", hp=30)


def test_w5_a_bitten_companion_follows_its_own_rules():
    fight = wolf(Claw=wolf_of("Goblin", 10, 2) | {"hp": 5, "max_hp": 30}).do("start")
    has(fight, "Claw", hp=0, conditions=["prone", "unconscious"])


def test_w5_a_bite_on_a_dying_companion_is_critical_and_so_two_failed_death_saves():
    fight = wolf(Claw=wolf_of("Goblin", 10, 2)).do("damage", to="Claw", amount=30).do("start")
    has(fight, "Claw", death_saves=[0, 2])


def test_w6_the_pick_falls_to_the_gm_when_the_caregiver_is_deleted():
    has(choosing().do("delete", who="Mira", what="actor"), "Goblin", hp=19)


def test_w9_a_check_dropped_with_its_turn_leaves_no_question_open():
    fight = wolf(hold=["calm"], choices={"late": ["drop"]}).do("start").do("next")
    has(fight, "Goblin", hp=30)
    assert fight.open == []


@pytest.mark.parametrize("waiting", ["ferocity", "attack", "damage"])
@pytest.mark.parametrize("who", ["Fang", "Goblin"])
def test_w9_deleting_either_party_while_dice_are_out_leaves_no_rampage_behind(waiting, who):
    fight = wolf(hold=[waiting]).do("start").hold().do("delete", who=who, what="actor").do("wait", seconds=30)
    assert (fight.open, [key for key in fight.ledger if key.startswith("rampaging")]) == ([], [])
    assert "open" not in {card.state for card in fight.cards}


def test_w9_a_forced_rampage_is_over_when_it_cannot_go_on():
    fight = wolf(Orc=foe(12, 3), hold=["target"]).do("rampage", who="Fang").do("delete", who="Fang")
    has(fight, "Fang", ferocity=0)


def test_w5_a_second_companion_does_not_bite_the_creature_that_the_first_has_killed():
    fight = wolf(Goblin={"hp": 5}, Claw=wolf_of("Mira", 12, 6, 8), Orc=foe(12, 11), Fang={"at": [10, 0]}).do(
        "start"
    )
    has(fight, "Goblin", hp=0)
    has(fight, "Orc", hp=19)


def test_w5_a_companion_that_another_has_just_felled_does_not_bite_back():
    fight = wolf(Claw={**wolf_of("Mira", 9, 2, 8), "hp": 5}).do("start")
    has(fight, "Claw", hp=0)
    has(fight, "Fang", hp=30)

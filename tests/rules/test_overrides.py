"""The GM's overrides: what is run again, which dice are kept, and undoing them."""

import pytest

from tests.rules.cast import (
    CLAW,
    CRITICAL,
    FAILS,
    RETALIATE,
    SENSELESS,
    buttons,
    foe,
    friend,
    golem,
    has,
    owl,
    press,
    state,
    summon_of,
    wolf,
)
from wildbond_protocol.events import Revise

POISON = {
    "trigger": "arrives",
    "target": "enemies",
    "outcome": "condition",
    "condition": "poisoned",
    "save": "con",
}
FIGHTS = {
    "bite": lambda: wolf(rolls={"ferocity": [2, 4], "attack": [15, 2], "damage": [6, 9]}).do("start"),
    "miss": lambda: wolf(rolls={"attack": [2]}).do("start"),
    "calmed": lambda: wolf(rolls={"calm": [20]}).do("start"),
    "tie": lambda: wolf(Mira={"at": [4, 2]}, rolls={"tie": [2, 1]}).do("start"),
    "bolt": lambda: wolf(Fang=SENSELESS).do("start"),
    "death": lambda: wolf().do("damage", to="Fang", amount=30).do("start"),
    "cast": lambda: owl(POISON, rolls={"duration": [3, 7]}),
    "lost": lambda: owl(rolls=FAILS).do("damage", to="Mira", amount=5),
    "held": lambda: owl().do("damage", to="Mira", amount=5),
    "retaliation": lambda: owl(RETALIATE).do("attack", by="Goblin", to="Mira"),
    "command": lambda: golem(CLAW).do(
        "command", who="Golem", move_to=[5, 2], ability="Claw", target="Goblin"
    ),
    "caregiver": lambda: (
        wolf(Mira={"at": [5, 2]}, Owl=friend(4, 2, **summon_of("Mira", RETALIATE)), rolls=FAILS)
        .do("summon", who="Owl")
        .do("start")
    ),
}
# The fight, the override, the creature to look at, what it shows, and the dice that are rolled anew.
CASES = [
    ("bite", "reroll", {"part": "ferocity"}, "Goblin", {"hp": 18}, ["ferocity"]),
    ("bite", "type", {"part": "ferocity", "value": 1}, "Fang", {"ferocity": 9, "at": [8, 2]}, []),
    ("bite", "reroll", {"part": "calm"}, "Goblin", {"hp": 19}, ["calm DC 15"]),
    ("bite", "type", {"part": "calm", "value": 15}, "Goblin", {"hp": 30}, []),
    ("bite", "pass", {"part": "calm"}, "Fang", {"ferocity": 10, "at": [8, 2]}, []),
    ("bite", "skip", {"part": "rampage"}, "Fang", {"ferocity": 10, "at": [8, 2]}, []),
    ("bite", "retarget", {}, "Mira", {"hp": 19}, []),
    ("bite", "skip", {"part": "move"}, "Goblin", {"hp": 30}, []),
    ("bite", "reroll", {"part": "attack"}, "Goblin", {"hp": 30}, ["attack"]),
    ("bite", "fail", {"part": "attack"}, "Goblin", {"hp": 30}, []),
    ("bite", "reroll", {"part": "damage"}, "Goblin", {"hp": 16}, ["damage"]),
    ("bite", "type", {"part": "damage", "value": 1}, "Goblin", {"hp": 24}, []),
    ("miss", "pass", {"part": "attack"}, "Goblin", {"hp": 19}, ["damage"]),
    ("miss", "type", {"part": "attack", "value": 10}, "Goblin", {"hp": 19}, ["damage"]),
    ("calmed", "fail", {"part": "calm"}, "Goblin", {"hp": 19}, ["attack", "damage"]),
    ("calmed", "rampage", {"who": "Fang"}, "Goblin", {"hp": 19}, ["attack", "damage"]),
    ("calmed", "set-ferocity", {"who": "Fang", "value": 14}, "Fang", {"ferocity": 14}, []),
    ("tie", "reroll", {"part": "tie"}, "Mira", {"hp": 19}, ["tie"]),
    ("bolt", "type", {"part": "direction", "value": 1}, "Fang", {"at": [20, 8]}, []),
    ("death", "fail", {"part": "death"}, "Fang", {"death_saves": [0, 1]}, []),
    ("death", "type", {"part": "death", "value": 20}, "Fang", {"hp": 1}, []),
    ("cast", "reroll", {"part": "duration"}, "Owl", {"left": 7}, ["duration"]),
    ("cast", "pass", {"part": "save"}, "Goblin", {"conditions": []}, []),
    ("cast", "add-time", {"who": "Owl", "amount": 2}, "Owl", {"left": 5}, []),
    ("cast", "add-time", {"who": "Owl", "amount": -3}, "Mira", {"concentrating": 0}, []),
    ("cast", "dismiss", {"who": "Owl"}, "Mira", {"concentrating": 0}, []),
    ("lost", "pass", {"part": "concentration"}, "Owl", {"left": 3, "hp": 25}, []),
    ("lost", "reroll", {"part": "concentration"}, "Owl", {"left": 3}, ["concentration DC 10"]),
    ("held", "fail", {"part": "concentration"}, "Owl", {"present": False}, []),
    ("retaliation", "type", {"part": "effect", "value": 1}, "Goblin", {"hp": 29}, []),
    ("command", "fail", {"part": "attack"}, "Goblin", {"hp": 30}, []),
    ("command", "skip", {"part": "move"}, "Golem", {"at": [3, 2]}, []),
    ("caregiver", "pass", {"part": "calm"}, "Owl", {"left": 3, "hp": 30}, []),
    ("caregiver", "fail", {"part": "attack"}, "Fang", {"hp": 30}, []),
]


@pytest.mark.parametrize(
    ("fight", "step", "keys", "name", "expected", "rolled"),
    CASES,
    ids=["-".join(map(str, (case[0], case[1], *case[2].values()))) for case in CASES],
)
def test_g3_an_override_reruns_what_follows_keeps_the_dice_and_can_be_undone(
    fight, step, keys, name, expected, rolled
):
    fight = FIGHTS[fight]().choose(target=["Mira"])
    before, asked = state(fight), len(fight.asked)
    has(fight.do(step, **keys), name, **expected)
    assert fight.asked[asked:] == rolled
    assert state(fight.do("undo")) == before
    assert fight.open == []


def test_g3_a_new_target_takes_the_bite_off_the_old_one():
    fight = FIGHTS["bite"]().choose(target=["Mira"]).do("retarget")
    has(fight, "Goblin", hp=30)
    has(fight, "Fang", at=[3, 2], ferocity=0)


def test_g3_a_kept_attack_roll_is_judged_against_the_new_targets_ac():
    has(wolf(Mira={"ac": 16}, choices={"target": ["Mira"]}).do("start").do("retarget"), "Mira", hp=30)


def test_g3_a_kept_check_is_judged_against_the_new_dc():
    fight = wolf(rolls={"calm": [15]}).do("start").do("type", part="ferocity", value=3)
    has(fight, "Goblin", hp=19)
    assert fight.asked == ["ferocity", "calm DC 15", "attack", "damage"]


def test_g3_a_critical_hits_damage_is_not_kept_for_a_plain_hit():
    fight = wolf(rolls={"attack": [CRITICAL], "damage": [12]}).do("start").do("type", part="attack", value=12)
    has(fight, "Goblin", hp=19)


def test_g3_a_casters_save_is_kept_when_the_bites_damage_is_changed():
    fight = FIGHTS["caregiver"]().do("type", part="damage", value=1)
    has(fight, "Mira", hp=24)
    has(fight, "Owl", present=False)
    assert fight.asked.count("effect") == 1


def test_g3_overrides_stack_and_are_undone_one_at_a_time():
    fight = FIGHTS["bite"]().choose(target=["Mira"]).do("retarget").do("type", part="damage", value=1)
    has(fight, "Mira", hp=24)
    has(fight.do("undo"), "Mira", hp=19)
    has(fight.do("undo"), "Goblin", hp=19)
    has(fight.do("undo"), "Fang", ferocity=8, at=[8, 2])


def test_g3_an_override_works_after_the_tracker_has_moved_on_and_the_server_restarted():
    fight = has(
        FIGHTS["calmed"]().do("next").restart_server().reload().do("fail", part="calm"), "Goblin", hp=30
    )
    has(press(fight.restart_server(), fight.cards[-1], "Rampage now"), "Goblin", hp=19)


def test_g3_a_button_pressed_twice_overrules_once():
    fight = FIGHTS["calmed"]()
    intent = buttons(fight.cards[0])["Count the check as failed"].intent
    assert [fight.submit(intent).state for _ in range(2)] == ["done", "refused"]
    has(fight, "Goblin", hp=19)


def test_g3_overrides_are_offered_only_where_they_apply():
    quiet = buttons(wolf(0).do("start").cards[0])
    assert sorted(quiet) == ["Force a rampage", "Re-roll the d4", "Set Ferocity", "Type the d4", "Undo"]
    assert "Skip the move" not in buttons(wolf(Goblin={"at": [9, 2]}).do("start").cards[0])


def test_g3_an_override_that_is_not_offered_is_refused():
    fight = wolf(0).do("start")
    assert fight.submit(Revise(fight.cards[0].id, "attack", "pass")).state == "refused"


def test_g3_the_gm_waives_a_save_that_is_waiting():
    fight = owl(hold=["concentration"], rolls=FAILS).do("damage", to="Mira", amount=5).do("pass")
    has(fight, "Owl", present=True)
    assert (fight.open, fight.asked) == ([], ["duration"])


@pytest.mark.parametrize("waiting", ["calm", "target"])
def test_g3_calming_it_closes_the_question_and_keeps_its_ferocity(waiting):
    fight = wolf(Orc=foe(12, 3), hold=[waiting]).do("start").do("calm", who="Fang")
    has(fight, "Fang", ferocity=10, at=[8, 2])
    assert fight.open == []


def test_g3_forcing_a_rampage_while_the_check_waits_bites_once():
    fight = wolf(hold=["calm"]).do("start").do("rampage", who="Fang")
    has(fight, "Goblin", hp=19)
    assert fight.open == []


def test_g3_a_rampage_can_be_forced_outside_combat_but_not_on_a_stunned_companion():
    has(wolf(2).do("rampage", who="Fang"), "Goblin", hp=23)
    assert wolf(Fang={"conditions": ["stunned"]}).do("rampage", who="Fang").refused == [1]


@pytest.mark.parametrize(("part", "value"), [("ferocity", -20), ("damage", -20), ("attack", -20)])
def test_g3_a_negative_result_heals_nobody_and_leaves_no_negative_ferocity(part, value):
    fight = wolf(Goblin={"hp": 20, "max_hp": 30}).do("start").do("type", part=part, value=value)
    assert fight["Goblin"]["hp"] <= 20
    assert fight["Fang"]["ferocity"] >= 0


def test_g3_a_result_can_be_typed_for_a_check_that_is_still_waiting():
    fight = wolf(hold=["calm"]).do("start").do("type", part="calm", value=15)
    has(fight, "Fang", ferocity=10)
    assert fight.open == []


def test_g3_the_gms_target_stays_when_an_earlier_die_is_changed():
    fight = FIGHTS["bite"]().choose(target=["Mira"]).do("retarget").do("type", part="ferocity", value=4)
    has(fight, "Mira", hp=18)
    has(fight, "Goblin", hp=30)


def test_g3_the_caregivers_pick_stays_when_an_earlier_die_is_changed():
    fight = wolf(Orc=foe(12, 3), choices={"target": ["Orc"]}).do("start").do("type", part="ferocity", value=4)
    has(fight, "Orc", hp=18)


def test_g3_a_skipped_move_stays_skipped_when_an_earlier_die_is_changed():
    fight = FIGHTS["bite"]().do("skip", part="move").do("type", part="ferocity", value=4)
    has(fight, "Fang", at=[8, 2])


def test_g3_a_hit_that_the_gm_ruled_stays_when_the_target_is_changed():
    has(FIGHTS["miss"]().do("pass", part="attack").choose(target=["Mira"]).do("retarget"), "Mira", hp=19)


def test_g3_a_bite_that_killed_can_be_given_another_target():
    fight = wolf(Goblin={"hp": 5}, choices={"target": ["Mira"]}).do("start").do("retarget")
    assert (fight["Goblin"]["hp"], fight["Mira"]["hp"]) == (5, 19)


def test_g3_a_duration_changed_rounds_later_counts_the_rounds_gone():
    has(owl().do("next", times=2).do("type", part="duration", value=5).do("next", times=2), "Owl", left=3)


def test_g3_a_save_overruled_after_the_tracker_moved_on_counts_the_rounds_gone():
    fight = FIGHTS["lost"]().do("next", times=2).do("pass", part="concentration")
    has(fight.do("next", times=2), "Owl", left=1)

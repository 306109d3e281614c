"""Asking first, switching off, pausing, and playing with no map."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import (
    ASSIST,
    CLAW,
    FAILS,
    FOLLOW_UP,
    RETALIATE,
    automation,
    foe,
    friend,
    golem,
    has,
    offered,
    owl,
    question,
    state,
    summon_of,
    told,
    view,
    wolf,
    wolf_of,
)

# For each kind of ruling: a fight that calls for it, and what shows that it happened.
RULINGS = {
    "gain": ("ferocity", lambda **k: wolf(0, **k).do("start"), "Fang", "ferocity", 2),
    "rampage": ("rampage", lambda **k: wolf(**k).do("start"), "Goblin", "hp", 19),
    "bolt": (
        "rampage",
        lambda **k: wolf(Fang={"conditions": ["blinded", "deafened"]}, Goblin={"at": [9, 9]}, **k).do(
            "start"
        ),
        "Fang",
        "at",
        [20, 2],
    ),
    "death": (
        "death_saves",
        lambda **k: wolf(**k).do("damage", to="Fang", amount=30).do("start"),
        "Fang",
        "death_saves",
        [1, 0],
    ),
    "end": ("combat_end", lambda **k: wolf(0, **k).do("start").do("end"), "Fang", "ferocity", 0),
    "save": (
        "concentration",
        lambda **k: owl(rolls=FAILS, **k).do("damage", to="Mira", amount=3),
        "Owl",
        "present",
        False,
    ),
    "stun": (
        "concentration",
        lambda **k: owl(**k).do("condition", to="Mira", add="stunned"),
        "Owl",
        "present",
        False,
    ),
    "time": ("duration", lambda **k: owl(**k).do("next", times=6), "Owl", "present", False),
    "effect": (
        "effects",
        lambda **k: owl(RETALIATE, **k).do("attack", by="Goblin", to="Mira"),
        "Goblin",
        "hp",
        26,
    ),
}


@pytest.mark.parametrize("ruling", RULINGS)
@pytest.mark.parametrize("answer", ["go", "skip"])
def test_g3_a_ruling_on_ask_first_waits_for_the_gm(ruling, answer):
    kind, play, name, key, value = RULINGS[ruling]
    fight = play(rules=automation(**{kind: "ask"}), hold=["confirm"])
    assert question(fight).actor is None
    assert fight[name][key] != value
    assert (fight.answer("confirm", answer)[name][key] == value) == (answer == "go")
    assert fight.open == []


@pytest.mark.parametrize("ruling", RULINGS)
def test_g3_a_ruling_that_is_off_does_not_happen(ruling):
    kind, play, name, key, value = RULINGS[ruling]
    assert play()[name][key] == value
    assert play(rules=automation(**{kind: "off"}))[name][key] != value


def test_g3_asking_first_shows_the_route_and_can_change_the_target():
    fight = wolf(rules=automation(rampage="ask"), hold=["confirm"], choices={"target": ["Mira"]}).do("start")
    sketch = question(fight).sketch
    assert offered(fight) == ["Go", "Change target", "Skip"]
    assert (sketch.target, sketch.route[-1].x) == (fight.token("Goblin").uuid, 1100)
    assert question(fight.answer("confirm", "retarget")).sketch.target == fight.token("Mira").uuid
    has(fight.answer("confirm", "go"), "Mira", hp=19)


def test_g3_a_bolt_that_is_asked_first_can_be_given_a_target():
    fight = RULINGS["bolt"][1](
        rules=automation(rampage="ask"), choices={"confirm": ["retarget"], "target": ["Mira"]}
    )
    has(fight, "Mira", hp=19)


def test_g3_the_route_is_planned_afresh_when_the_gm_says_go():
    fight = (
        wolf(rules=automation(rampage="ask"), hold=["confirm"])
        .do("start")
        .do("move", who="Goblin", to=[14, 2])
    )
    has(fight.answer("confirm", "go"), "Goblin", hp=19)


def test_g3_with_the_gain_off_a_number_set_by_hand_still_brings_a_rampage():
    has(wolf(10, rules=automation(ferocity="off")).do("start"), "Goblin", hp=19)


def test_g3_with_concentration_off_the_systems_own_prompt_is_back():
    fight = owl(rules=automation(concentration="off"))
    assert not fight.orders[fight.actor("Mira").uuid].own_saves


def test_g3_with_effects_off_none_joins_a_roll():
    fight = owl(ASSIST, FOLLOW_UP, rules=automation(effects="off")).do("attack", by="Mira", to="Goblin")
    assert fight.asked == ["duration", "attack", "damage"]


def test_g3_house_rules_changed_in_mid_fight_hold_from_then_on():
    fight = wolf(0).do("start").do("set-rules", rules={"threshold": 4}).do("next", times=2)
    assert "calm DC 9" in fight.asked


def all_three():
    fight = golem(CLAW, Fang=wolf_of("Mira", 20, 20), Owl=summon_of("Mira", ASSIST, RETALIATE), rolls=FAILS)
    return fight.do("summon", who="Owl")


def test_g3_one_switch_pauses_everything():
    fight = all_three().do("pause")
    cards, rolls = len(fight.cards), len(fight.asked)
    fight.do("next", times=8).do("damage", to="Mira", amount=3).do("move", who="Golem", to=[9, 9]).do("end")
    assert (len(fight.cards), len(fight.asked), fight.orders, fight.outlook.paused) == (
        cards,
        rolls,
        {},
        True,
    )
    has(fight, "Fang", ferocity=2)


def test_g3_resuming_makes_up_no_gains_though_a_summons_rounds_have_passed():
    fight = all_three().do("pause").do("next", times=3).do("resume")
    has(fight.do("next"), "Fang", ferocity=4)
    has(fight, "Owl", left=1)


def test_g3_one_creature_can_be_paused_while_the_others_run():
    fight = all_three().do("pause", who="Fang").do("next", times=2)
    has(fight, "Fang", ferocity=2)
    has(fight, "Owl", left=2)
    assert [row.name for row in fight.outlook.creatures if row.paused] == ["Fang"]


def test_g3_a_paused_summon_survives_the_save_that_loses_another():
    fight = owl(Cat=summon_of("Mira", tier="strong"), Mira={"concentration_limit": 2}, rolls=FAILS)
    fight.do("summon", who="Cat").do("pause", who="Owl").do("damage", to="Mira", amount=3)
    assert (fight["Owl"]["present"], fight["Cat"]["present"]) == (True, False)


def test_g3_pausing_closes_an_open_check_and_nothing_is_bitten():
    fight = wolf(hold=["calm"]).do("start").do("pause")
    assert fight.open == []
    has(fight, "Fang", ferocity=10, at=[8, 2])
    assert "wild.moot" not in told(fight)


def test_g3_a_pause_can_be_undone():
    assert not wolf().do("pause").do("undo").outlook.paused


def in_unknown_units(fight):
    scenes = fight.documents.scenes
    (scene,) = scenes.values()
    scenes[scene.id] = replace(scene, grid=replace(scene.grid, units="paces"))
    return fight.reload()


@pytest.mark.parametrize("tokens", [False, True])
def test_w2_with_no_map_to_read_the_gm_is_asked_for_the_count_and_the_target(tokens):
    fight = in_unknown_units(wolf(5, hold=["count", "target"], Orc=foe(1, 1, defeated=True), tokens=tokens))
    assert len(fight.outlook.notices) == tokens
    assert question(fight.do("start")).actor is None
    assert offered(fight.answer("count", "3")) == ["Mira", "Goblin", "Nobody"]
    has(fight.answer("target", "Goblin"), "Goblin", hp=19)
    has(fight, "Fang", ferocity=0)


def test_w2_an_unanswered_count_does_not_lose_the_turns_gain():
    has(wolf(0, tokens=False, hold=["count"]).do("start").do("next", times=2), "Fang", ferocity=2)


def test_w7_with_no_tokens_it_may_reach_nobody():
    fight = wolf(tokens=False, choices={"target": ["nobody"]}).do("start")
    has(fight, "Fang", ferocity=0)
    assert "attack" not in fight.asked


def test_w4_with_no_tokens_conditions_still_decide_whether_it_notices_its_caregiver():
    fight = wolf(tokens=False, Fang={"conditions": ["blinded", "deafened"]}).do("start")
    assert "calm.unnoticed" in told(fight)


@pytest.mark.parametrize(("target", "hp"), [("Bran", 24), ("Goblin", 19)])
def test_w14_with_no_tokens_player_characters_are_allies(target, hp):
    keys = {"tokens": False, "Bran": friend(1, 1, kind="character"), "choices": {"target": [target]}}
    has(wolf(8, {"ally_share": 0}, **keys).do("start"), target, hp=hp)


def test_s7_with_no_tokens_a_summon_works_and_leaves_areas_to_the_gm():
    burst = {"trigger": "arrives", "target": "enemies", "outcome": "damage", "within": 10}
    fight = owl(RETALIATE | {"within": 5}, burst, tokens=False).do("attack", by="Goblin", to="Mira")
    has(fight, "Goblin", hp=26)
    assert "effect.by-hand" in told(fight)
    has(fight.do("next", times=6), "Mira", concentrating=0)


def test_c2_with_no_tokens_a_commanded_companion_works():
    fight = golem(CLAW, tokens=False)
    assert [name for _, name in view(fight, "Golem").offers[0].targets] == ["Mira", "Goblin", "Golem"]
    has(fight.do("command", who="Golem", ability="Claw", target="Goblin"), "Goblin", hp=24)
    assert not state(fight.do("damage", to="Golem", amount=33))["Golem"]["present"]


def test_g3_a_rampage_that_waits_for_go_can_be_finished_after_its_turn():
    fight = wolf(rules=automation(rampage="ask"), hold=["confirm"]).do("start").do("next")
    has(fight.answer("confirm", "go"), "Goblin", hp=19)


def test_g3_with_nobody_else_on_the_map_there_is_no_target_to_change_to():
    fight = wolf(
        Mira={"hidden": True}, Goblin=None, rules=automation(rampage="ask"), choices={"confirm": ["retarget"]}
    )
    has(fight.do("start"), "Fang", at=[20, 2], ferocity=0)


def test_w2_a_count_still_open_when_the_combat_ends_brings_no_gain():
    fight = wolf(4, tokens=False, hold=["count"], Fang={"hp": 10, "max_hp": 30}).do("start").do("end")
    has(fight, "Fang", hp=14, ferocity=0)


def test_c9_on_a_map_that_cannot_be_read_a_move_is_refused_with_the_reason():
    fight = in_unknown_units(golem()).do("command", who="Golem", move_to=[4, 4])
    assert told(fight)[-1] == "wild.no-board"


def test_g3_an_unanswered_gain_lapses_when_the_next_turn_comes():
    fight = wolf(0, rules=automation(ferocity="ask"), hold=["confirm"]).do("start").do("next", times=2)
    has(fight.answer("confirm", "go"), "Fang", ferocity=2)
    assert fight.open == []


def test_g3_an_unanswered_gain_lapses_when_it_drops():
    fight = wolf(0, rules=automation(ferocity="ask"), hold=["confirm"]).do("start")
    has(fight.do("damage", to="Fang", amount=30), "Fang", conditions=["prone", "unconscious"])
    assert fight.open == []


def test_g3_an_unanswered_end_of_combat_does_not_hold_up_the_next():
    fight = wolf(0, rules=automation(combat_end="ask"), hold=["confirm"]).do("start").do("end")
    has(fight.do("start"), "Fang", ferocity=4)


def test_t6_asking_first_each_missed_turn_gets_its_own_question():
    fight = wolf(0, rules=automation(ferocity="ask")).do("start").do("disconnect").do("next", times=5)
    has(fight.do("reconnect"), "Fang", ferocity=6)

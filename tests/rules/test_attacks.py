"""T9: advantage, critical hits, failed saves and reactions. And attacks made from the sheet."""

import pytest

from tests.rules.cast import (
    CLAW,
    CRITICAL,
    FOLLOW_UP,
    RETALIATE,
    buttons,
    foe,
    golem,
    has,
    owl,
    press,
    question,
    state,
    told,
    wall,
    wolf,
)
from wildbond.sim.headless import facts
from wildbond_protocol.messages import Request
from wildbond_protocol.questions import RollDamage

ADVANTAGE, NORMAL, DISADVANTAGE = "attack with advantage", "attack", "attack with disadvantage"
SHIELD = {"name": "Shield", "activation": "reaction"}
WIZARD = {"kind": "character", "items": [SHIELD]}
SPIT = {"name": "Spit", "kind": "invented", "effect": FOLLOW_UP | {"attack_roll": True}}


def bite(mine=(), theirs=(), **keys):
    goblin = {"conditions": list(theirs), **keys.pop("Goblin", {})}
    return wolf(Fang={"conditions": list(mine), "at": [11, 2]}, Goblin=goblin, **keys)


def rampage(fight):
    return fight.do("rampage", who="Fang")


def attacks(fight):
    return [roll for roll in fight.asked if roll.startswith("attack")]


def criticals(fight):
    bodies = (frame.body for frame in fight.link.heard if isinstance(frame, Request))
    return [body.critical for body in bodies if isinstance(body, RollDamage)]


@pytest.mark.parametrize(
    ("mine", "theirs", "mode"),
    [
        *(([], [each], ADVANTAGE) for each in ("paralyzed", "petrified", "restrained", "stunned", "blinded")),
        *(([each], [], DISADVANTAGE) for each in ("frightened", "poisoned", "restrained", "blinded")),
        (["invisible"], [], ADVANTAGE),
        (["grappled"], [], DISADVANTAGE),
        ([], ["dodging"], DISADVANTAGE),
        ([], ["dodging", "grappled"], NORMAL),
        ([], ["dodging", "blinded"], ADVANTAGE),
        (["poisoned", "frightened"], ["prone"], NORMAL),
        (["invisible"], ["invisible"], NORMAL),
    ],
)
def test_t9_conditions_decide_the_mode(mine, theirs, mode):
    assert attacks(rampage(bite(mine, theirs))) == [mode]


def test_t9_the_card_gives_each_reason():
    said = rampage(bite(["poisoned"], ["prone"])).said
    assert {
        "Advantage: the target is prone.",
        "Disadvantage: it is poisoned.",
        "They cancel each other out.",
    } <= set(said)


def test_t9_a_grapple_hinders_only_under_the_2024_rules_and_not_against_the_grappler():
    assert attacks(rampage(bite(["grappled"], edition=2014))) == [NORMAL]
    fight = bite(["grappled"])
    fight.actor("Fang").imposed_by = {"grappled": (fight.actor("Goblin").uuid,)}
    assert attacks(rampage(fight)) == [NORMAL]


@pytest.mark.parametrize(("walls", "mode"), [([], DISADVANTAGE), ([wall(5)], NORMAL)])
def test_t9_fear_hinders_while_its_source_is_in_sight(walls, mode):
    fight = bite(["frightened"], walls=walls)
    fight.actor("Fang").imposed_by = {"frightened": (fight.actor("Mira").uuid,)}
    assert attacks(rampage(fight)) == [mode]


@pytest.mark.parametrize(
    ("keys", "mode"),
    [
        ({}, NORMAL),
        ({"Goblin": {"conditions": ["prone"]}}, DISADVANTAGE),
        ({"Orc": foe(3, 3)}, DISADVANTAGE),
        ({"Orc": foe(3, 3, conditions=["stunned"])}, NORMAL),
        ({"Orc": foe(3, 3, conditions=["blinded"])}, NORMAL),
    ],
)
def test_t9_a_shot_suffers_from_a_watchful_foe_beside_it_and_a_prone_target(keys, mode):
    assert attacks(golem(SPIT, **keys).do("command", who="Golem", ability="Spit", target="Goblin")) == [mode]


def test_t9_it_holds_for_commands_and_summons_and_granted_rolls_count_once():
    fight = golem(CLAW, {"name": "Cheer", "kind": "advantage"}, Goblin=foe(4, 2, conditions=["prone"]))
    fight.do("command", who="Golem", ability="Cheer", target="Golem").do("next", times=2)
    fight.do("condition", to="Golem", add="poisoned")
    assert attacks(fight.do("command", who="Golem", ability="Claw", target="Goblin")) == [NORMAL]
    assert "Advantage: Golem." in fight.said
    fight = owl(RETALIATE | {"attack_roll": True}, Goblin={"conditions": ["restrained"]})
    assert attacks(fight.do("attack", by="Goblin", to="Mira")) == [NORMAL, ADVANTAGE]


@pytest.mark.parametrize(
    ("theirs", "goblin", "critical"),
    [
        (["paralyzed"], {}, True),
        (["unconscious"], {}, True),
        ([], {"kind": "character", "hp": 0, "max_hp": 30}, True),
        (["stunned"], {}, False),
    ],
)
def test_t9_a_hit_on_a_defenceless_neighbour_is_critical(theirs, goblin, critical):
    assert criticals(rampage(bite([], theirs, Goblin=goblin))) == [critical]


def test_t9_from_farther_off_it_is_not_and_a_miss_stays_a_miss_until_the_gm_says():
    far = wolf(Fang={"at": [10, 2], "wild": {"reach": 10}}, Goblin={"conditions": ["paralyzed"]})
    assert criticals(rampage(far)) == [False]
    fight = rampage(bite([], ["paralyzed"], rolls={"attack": [2]}))
    assert criticals(fight) == []
    assert criticals(fight.do("damage", to="Mira", amount=1).do("pass", part="attack")) == [True]


def test_t9_the_setting_leaves_it_all_to_dnd5e():
    fight = rampage(bite([], ["paralyzed"], rules={"conditions_by_dnd5e": True}))
    assert (attacks(fight), criticals(fight)) == ([NORMAL], [False])


def test_t9_an_older_tab_is_asked_a_plain_roll_and_its_card_claims_no_more(monkeypatch):
    monkeypatch.setattr(facts, "PROTOCOL_VERSION", 1)
    fight = rampage(bite([], ["prone"], rules={"players_attack": True}))
    assert attacks(fight) == [NORMAL] and "attack.advantage" not in told(fight)


def test_t9_the_gm_changes_the_mode_in_the_present_and_it_holds_through_other_overrides():
    fight = bite(["poisoned"], rolls={"attack": [2, 15, 16]}).do("start")
    assert [label for label in buttons(fight.cards[-1]) if "dvantage" in label] == ["Advantage"]
    has(press(fight, fight.cards[-1], "Advantage"), "Goblin", hp=19)
    fight.do("type", part="ferocity", value=4).do("type", part="damage", value=1)
    assert attacks(fight) == [DISADVANTAGE, ADVANTAGE]
    assert "The GM has it rolled with advantage." in fight.said[-12:]
    assert attacks(fight.do("reroll", part="attack"))[2:] == [ADVANTAGE]


def test_t9_later_a_change_of_mode_is_a_correction_that_offers_the_other_outcome():
    fight = rampage(bite(rolls={"attack": [15, 3]}))
    card = fight.cards[-1]
    press(fight.do("damage", to="Goblin", amount=1), card, "Disadvantage")
    assert attacks(has(fight, "Goblin", hp=19)) == [NORMAL, DISADVANTAGE]
    has(press(fight, fight.cards[-1], "Take the bite back"), "Goblin", hp=29)


def test_t9_an_effects_attack_changes_mode_too():
    fight = golem(SPIT).do("command", who="Golem", ability="Spit", target="Goblin")
    assert attacks(fight.do("mode", to="disadvantage")) == [NORMAL, DISADVANTAGE]


@pytest.mark.parametrize(("ability", "is_rolled"), [("str", False), ("dex", False), ("con", True)])
def test_t9_the_helpless_fail_strength_and_dexterity_saves(ability, is_rolled):
    effect = {"target": "other", "outcome": "condition", "condition": "prone", "save": ability, "dc": 5}
    fight = golem(SPIT | {"effect": effect}, Goblin={"conditions": ["stunned"]}, rolls={"save": [20]})
    fight.do("command", who="Golem", ability="Spit", target="Goblin")
    assert (bool(fight.asked), "prone" in fight["Goblin"]["conditions"]) == (is_rolled, not is_rolled)


@pytest.mark.parametrize("late", [False, True])
def test_t9_the_gm_can_count_such_a_save_as_passed(late):
    effect = {"target": "other", "outcome": "condition", "condition": "prone", "save": "dex"}
    fight = golem(SPIT | {"effect": effect}, Goblin={"conditions": ["stunned"]})
    fight.do("command", who="Golem", ability="Spit", target="Goblin")
    has((fight.do("next") if late else fight).do("pass", part="helpless"), "Goblin", conditions=["stunned"])


def waiting(**keys):
    return bite(Goblin=WIZARD, hold=["react", "reacted"], **keys).do("start")


def test_t9_a_hit_waits_for_a_reaction_and_is_judged_again():
    fight = has(waiting(), "Goblin", hp=30)
    assert fight.answer("react", "react").open == ["reacted"]
    has(fight.do("edit", who="Goblin", ac=16), "Goblin", hp=30)
    assert fight.open == [] and "react.now-misses" in told(fight)
    has(fight, "Fang", ferocity=0)


@pytest.mark.parametrize(("attack", "ac"), [(15, 15), (CRITICAL, 30)])
def test_t9_a_reaction_that_is_not_enough_leaves_the_hit(attack, ac):
    has(waiting(rolls={"attack": [attack]}).do("edit", who="Goblin", ac=ac), "Goblin", hp=19)


def test_t9_silence_takes_the_hit_after_the_tables_own_time():
    fight = waiting(rules={"reaction_seconds": 4})
    has(fight.do("wait", seconds=3), "Goblin", hp=30)
    has(fight.do("wait", seconds=1), "Goblin", hp=19)
    has(waiting().answer("react", "react").do("wait", seconds=30), "Goblin", hp=19)


@pytest.mark.parametrize(
    "keys",
    [
        {"Goblin": {"items": [SHIELD]}},
        {"Goblin": {"kind": "character"}},
        {"Goblin": WIZARD | {"conditions": ["stunned"]}},
        {"Goblin": WIZARD, "rules": {"reaction_seconds": 0}},
        {"Goblin": WIZARD, "rolls": {"attack": [2]}},
    ],
)
def test_t9_nobody_is_asked_who_has_no_player_no_reaction_or_no_need(keys):
    assert rampage(bite(hold=["react"], **keys)).open == []


def test_t9_the_question_outlasts_the_turn_a_reload_and_a_restart_and_holds_up_nobody():
    claw = {"at": [20, 20], "wild": {"caregiver": "Goblin"}}
    fight = has(waiting(Claw=claw).do("next"), "Claw", ferocity=2)
    assert fight.reload().restart_server().open == ["react"]
    has(fight.answer("react", "take"), "Goblin", hp=19)
    assert attacks(fight) == [NORMAL]


def test_w4_for_a_caregiver_with_no_player_the_gm_is_asked():
    assert not question(wolf(hold=["calm"]).do("start")).for_gm
    fight = wolf(Mira={"kind": "npc"}, hold=["calm"]).do("start")
    assert question(fight).for_gm
    has(fight.answer("calm", False), "Goblin", hp=19)


def own_attack(**keys):
    return wolf(rules={"players_attack": True}, hold=["own-attack"], **keys).do("start")


def test_w5_a_player_may_make_the_attack_from_the_sheet_and_the_rampage_ends_with_it():
    fight = has(own_attack(), "Fang", at=[11, 2], ferocity=10)
    assert question(fight).attack.token == fight.token("Goblin").uuid
    has(fight.restart_server().do("attack", by="Fang", to="Goblin"), "Goblin", hp=19)
    assert attacks(has(fight, "Fang", ferocity=0)) == [NORMAL]
    has(fight.do("attack", by="Fang", to="Goblin"), "Goblin", hp=13)


def test_w5_they_can_have_it_rolled_for_them_and_an_unseen_target_is_never_targeted():
    assert state(own_attack().answer("own-attack", "roll-for-me")) == state(wolf().do("start"))
    assert own_attack(Goblin={"conditions": ["invisible"]}).open == []

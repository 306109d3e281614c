"""What summons do by themselves, and the same outcomes as commanded companions' invented abilities."""

import pytest

from tests.rules.cast import (
    ASSIST,
    CLAW,
    FOLLOW_UP,
    RETALIATE,
    companion_of,
    foe,
    friend,
    golem,
    has,
    owl,
    question,
    summon_of,
    told,
    uncast,
    wall,
)

HURT = {"hp": 20, "max_hp": 30}
MISS = {"attack": [2]}
TRIGGERS = ["attacks", "hits", "attacked", "is-hit", "turn-start", "turn-end", "arrives", "leaves"]
POISON = {"outcome": "condition", "condition": "poisoned"}


def effect(trigger, target, outcome, **keys):
    return {"trigger": trigger, "target": target, "outcome": outcome, **keys}


def swing(fight, by="Mira", to="Goblin", **keys):
    """The roll that an attack is made with."""
    earlier = len(fight.asked)
    return fight.do("attack", by=by, to=to, **keys).asked[earlier]


def test_s7_follow_up_adds_to_each_hit_and_not_to_a_miss():
    fight = owl(FOLLOW_UP, rolls={"attack": [15, 2, 15]})
    assert [fight.do("attack", by="Mira", to="Goblin")["Goblin"]["hp"] for _ in range(3)] == [20, 20, 10]


def test_s7_assist_gives_the_caster_advantage_and_nobody_else():
    fight = owl(ASSIST)
    assert [swing(fight), swing(fight)] == ["attack with advantage"] * 2
    assert swing(fight, "Goblin", "Mira") == "attack"


def test_s7_retaliate_strikes_at_each_hit_with_no_roll_and_not_at_a_miss():
    fight = owl(RETALIATE, rolls={"attack": [15, 2, 15]})
    assert [fight.do("attack", by="Goblin", to="Mira")["Goblin"]["hp"] for _ in range(3)] == [26, 26, 22]
    assert fight.asked.count("attack") == 3


def test_s7_damage_that_is_no_attack_brings_no_retaliation():
    assert "effect" not in owl(RETALIATE).do("damage", to="Mira", amount=5).asked


def test_s7_it_strikes_before_the_save_and_at_the_hit_that_drops_the_caster():
    for rolls in ({"concentration": [1]}, {"damage": [30]}):
        fight = owl(RETALIATE, rolls=rolls).do("attack", by="Goblin", to="Mira")
        has(fight, "Goblin", hp=26)
        has(fight, "Owl", present=False)


@pytest.mark.parametrize(("roll", "hp"), [(10, 26), (9, 30)])
def test_s7_it_rolls_to_hit_if_its_description_asks(roll, hp):
    fight = owl(RETALIATE | {"attack_roll": True}, rolls={"attack": [15, roll]})
    has(fight.do("attack", by="Goblin", to="Mira"), "Goblin", hp=hp)


def test_s7_a_retaliation_respects_resistance():
    fight = owl(RETALIATE | {"damage_type": "fire"}, Goblin={"resists": ["fire"]})
    has(fight.do("attack", by="Goblin", to="Mira"), "Goblin", hp=28)


@pytest.mark.parametrize(("answer", "hp"), [("strike", 26), ("miss", 30)])
def test_s7_a_hit_whose_damage_is_never_applied_is_the_gms_to_settle(answer, hp):
    fight = owl(RETALIATE).do("attack", by="Goblin", to="Mira", apply=False)
    has(fight, "Goblin", hp=30)
    has(fight.answer("landed", answer), "Goblin", hp=hp)


def test_s7_two_hits_rolled_before_their_damage_bring_two_retaliations():
    fight = owl(RETALIATE)
    for _ in range(2):
        fight.do("attack", by="Goblin", to="Mira", apply=False)
    has(fight.do("damage", to="Mira", amount=6).do("damage", to="Mira", amount=6), "Goblin", hp=22)


def test_s7_a_hit_that_nobody_settles_is_answered_when_the_turn_ends():
    fight = owl(RETALIATE).do("next").do("attack", by="Goblin", to="Mira", apply=False).do("next")
    has(fight, "Goblin", hp=26)


@pytest.mark.parametrize(("within", "reaches"), [(None, True), (20, True), (15, False)])
def test_s7_an_effect_reaches_as_far_as_it_says_or_anywhere(within, reaches):
    fight = owl(*(kind | {"within": within} for kind in (ASSIST, FOLLOW_UP, RETALIATE)))
    assert swing(fight) == ("attack with advantage" if reaches else "attack")
    has(fight.do("attack", by="Goblin", to="Mira"), "Goblin", hp=16 if reaches else 24)


def test_s7_the_token_stays_beside_the_caster():
    fight = owl().do("move", who="Mira", to=[20, 20], elevation=10)
    assert max(abs(axis - 20) for axis in fight["Owl"]["at"]) == 1
    has(fight, "Owl", elevation=10)


def test_s7_it_follows_the_caster_through_a_wall():
    assert owl(walls=[wall(3)]).do("move", who="Mira", to=[3, 3])["Owl"]["at"][0] >= 3


def test_s7_it_does_not_move_while_it_is_still_beside_them():
    has(owl().do("move", who="Mira", to=[3, 3]), "Owl", at=[2, 3])


@pytest.mark.parametrize(
    "claw", [CLAW, {"name": "Claw", "kind": "invented", "effect": FOLLOW_UP | {"attack_roll": True}}]
)
def test_s7_it_strikes_back_at_a_commanded_companion(claw):
    fight = golem(claw, Goblin={"at": [4, 2]}, Imp=summon_of("Goblin", RETALIATE))
    fight.do("next").do("summon", who="Imp").do("next")
    has(fight.do("command", who="Golem", ability="Claw", target="Goblin"), "Golem", hp=29)


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_s8_each_trigger_fires_at_its_moments_and_no_others(trigger):
    fight = uncast(effect(trigger, "character", "reminder", text="Hoot"), rolls={"attack": [2, 15, 2, 15]})
    story = [
        ("start", {}, []),
        ("summon", {"who": "Owl"}, ["arrives"]),
        ("attack", {"by": "Mira", "to": "Goblin"}, ["attacks"]),
        ("attack", {"by": "Mira", "to": "Goblin"}, ["attacks", "hits"]),
        ("next", {}, ["turn-end"]),
        ("attack", {"by": "Goblin", "to": "Mira"}, ["attacked"]),
        ("attack", {"by": "Goblin", "to": "Mira"}, ["attacked", "is-hit"]),
        ("next", {}, ["turn-start"]),
        ("dismiss", {"who": "Owl"}, ["leaves"]),
        ("next", {}, []),
    ]
    for step, keys, fired in story:
        earlier = told(fight).count("effect.reminder")
        assert told(fight.do(step, **keys)).count("effect.reminder") - earlier == (trigger in fired), step


def by_a_summon(what, **keys):
    """It happens when Mira attacks the Goblin, and misses."""
    rolls = MISS | keys.pop("rolls", {})
    fight = owl(what | {"trigger": "attacks"}, Owl={"at": [3, 2]}, rolls=rolls, **keys)
    return fight.do("attack", by="Mira", to="Goblin")


def by_an_ability(what, **keys):
    fight = golem({"name": "Trick", "kind": "invented", "range": 200, "effect": what}, **keys)
    return fight.do("command", who="Golem", ability="Trick", target="Goblin")


either_way = pytest.mark.parametrize("cause", [by_a_summon, by_an_ability])


@either_way
@pytest.mark.parametrize(
    ("target", "within", "affected"),
    [
        ("character", None, ["Mira"]),
        ("other", None, ["Goblin"]),
        ("other", 10, []),
        ("allies", 10, ["Mira", "Bran"]),
        ("allies", None, ["Mira", "Bran", "Far"]),
        ("enemies", 10, ["Orc"]),
        ("enemies", 15, ["Goblin", "Orc"]),
    ],
)
def test_s8_each_target_is_whom_it_says(cause, target, within, affected):
    others = {
        "Bran": friend(3, 4),
        "Far": friend(30, 30),
        "Orc": foe(4, 2),
        "Monk": foe(4, 3, side="neutral"),
    }
    fight = cause({"target": target, "within": within, "outcome": "temp-hp"}, **others)
    assert [name for name in ("Mira", "Goblin", *others) if fight[name]["temp_hp"]] == affected


@either_way
@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        ({"outcome": "damage", "damage_type": "cold"}, {"hp": 16}),
        ({"outcome": "damage", "damage_type": "fire"}, {"hp": 18}),
        ({"outcome": "healing"}, {"hp": 24}),
        ({"outcome": "temp-hp"}, {"hp": 20, "temp_hp": 4}),
        ({"outcome": "armor", "amount": 2}, {"ac": 12}),
        (POISON, {"conditions": ["poisoned"]}),
        (POISON | {"save": "con", "dc": 13}, {"conditions": ["poisoned"]}),
        (POISON | {"save": "con", "dc": 12}, {"conditions": []}),
    ],
)
def test_s8_each_outcome_does_what_it_says(cause, outcome, expected):
    fight = cause({"target": "other", **outcome}, Goblin=HURT | {"resists": ["fire"]}, rolls={"save": [12]})
    has(fight, "Goblin", **expected)


@either_way
@pytest.mark.parametrize("edge", ["advantage", "disadvantage"])
def test_s8_advantage_and_disadvantage_go_to_the_next_attack_only(cause, edge):
    fight = cause({"target": "other", "outcome": edge})
    assert [swing(fight, "Goblin", "Mira") for _ in range(2)] == [f"attack with {edge}", "attack"]


@either_way
def test_s8_a_reminder_shows_its_text(cause):
    assert cause({"target": "other", "outcome": "reminder", "text": "Fog"}).said[-1].endswith("rule on: Fog")


@either_way
def test_s8_a_save_is_against_the_spell_save_dc_unless_one_is_given(cause):
    fight = cause(POISON | {"target": "other", "save": "wis"}, Mira={"scores": [16] * 6}, hold=["save"])
    assert (question(fight).ability, question(fight).dc) == ("wis", 13)


@either_way
def test_s8_a_timed_ac_bonus_lapses_when_the_characters_next_turn_ends(cause):
    fight = cause({"target": "character", "outcome": "armor", "amount": 2})
    assert [fight.do("next")["Mira"]["ac"] for _ in range(3)] == [12, 12, 10]


def test_s8_an_ac_bonus_given_again_does_not_stack():
    fight = by_a_summon({"target": "character", "outcome": "armor", "amount": 2})
    has(fight.do("attack", by="Mira", to="Goblin"), "Mira", ac=12)


@pytest.mark.parametrize("trigger", ["arrives", "attacked"])
def test_s8_an_ac_bonus_on_arrival_or_against_attacks_lasts_while_the_summon_does(trigger):
    fight = owl(effect(trigger, "character", "armor", amount=2))
    has(fight.do("next", times=5), "Mira", ac=12)
    has(fight.do("next"), "Mira", ac=10)


def test_s8_disadvantage_for_an_attacker_joins_that_very_attack():
    assert (
        swing(owl(effect("attacked", "other", "disadvantage")), "Goblin", "Mira")
        == "attack with disadvantage"
    )


def test_s8_allies_caught_with_their_summon_are_affected_once():
    fight = uncast(
        effect("arrives", "allies", "healing"), Cat=summon_of("Mira"), Mira=HURT | {"concentration_limit": 2}
    )
    has(fight.do("summon", who="Cat").do("summon", who="Owl"), "Mira", hp=24)


def test_s8_a_condition_from_an_effect_breaks_its_victims_concentration():
    stun = effect("arrives", "enemies", "condition", condition="stunned")
    fight = uncast(stun, Imp=summon_of("Goblin")).do("summon", who="Imp").do("summon", who="Owl")
    has(fight, "Imp", present=False)


def test_s8_one_summons_strike_brings_no_retaliation_from_another():
    strike = RETALIATE | {"attack_roll": True}
    fight = uncast(strike, Imp=summon_of("Goblin", strike)).do("summon", who="Imp").do("summon", who="Owl")
    has(fight.do("attack", by="Goblin", to="Mira"), "Mira", hp=24)
    assert fight.asked.count("effect") == 1


@pytest.mark.parametrize("outcome", [{"outcome": "damage"}, {"outcome": "condition", "condition": "stunned"}])
def test_s8_a_summon_that_anothers_effect_dispels_has_no_parting_effect(outcome):
    imp = summon_of("Goblin", effect("leaves", "enemies", "damage"))
    fight = uncast(
        {"trigger": "arrives", "target": "enemies", **outcome}, Imp=imp, rolls={"concentration": [1]}
    )
    fight.do("summon", who="Imp").do("summon", who="Owl")
    has(fight, "Imp", present=False)
    has(fight, "Mira", hp=30)


def test_s8_with_no_target_recorded_the_gm_is_left_to_apply_it():
    fight = owl(effect("attacks", "other", "damage")).do("attack", by="Mira", to="Goblin", targeted=False)
    assert "effect.by-hand" in told(fight)


def test_s8_a_parting_blow_that_hits_the_casters_companion_hurts_it():
    fight = uncast(effect("leaves", "allies", "damage", within=5), Golem=friend(3, 3, **companion_of("Mira")))
    fight.do("bring-in", who="Golem").do("summon", who="Owl").do("dismiss", who="Owl")
    has(fight, "Golem", hp=26)
    assert not any(roll.startswith("concentration") for roll in fight.asked)

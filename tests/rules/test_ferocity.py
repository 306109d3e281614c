"""Ferocity's rise, the check, and spending it."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import foe, friend, has, question, refusal, told, wall, wolf, wolf_of
from wildbond_protocol.events import Propose

HOWL = {"name": "Howl", "activation": "action", "cost": 3}


def test_w1_ferocity_carries_over_and_has_no_maximum():
    has(wolf(500, rolls={"calm": [999, 999]}).do("start").do("next", times=2), "Fang", ferocity=504)


def test_w1_ferocity_never_falls_below_0():
    has(wolf(0, {"gain_bonus": -5}).do("start"), "Fang", ferocity=0)


def test_w1_a_number_edited_by_hand_is_the_new_truth():
    has(wolf(0).do("start").do("edit", who="Fang", ferocity=6).do("next", times=2), "Fang", ferocity=8)


def test_w2_it_gains_on_the_caregivers_turn_and_no_other():
    fight = wolf(0, Mira=None, Bran=friend(2, 9), Fang={"wild": {"caregiver": "Bran"}}).do("start")
    has(fight, "Fang", ferocity=0)
    has(fight.do("next"), "Fang", ferocity=2)


def test_w2_three_goblins_are_three_and_a_bite_hurts_one():
    fight = wolf(5, Goblin={"at": [9, 1]}, Second=foe(9, 2), Third=foe(9, 3)).do("start")
    assert "calm DC 15" in fight.asked
    assert [fight[name]["hp"] for name in ("Goblin", "Second", "Third")] == [19, 30, 30]


def test_w2_tokens_linked_to_one_actor_count_once():
    fight = wolf(0, Goblin={"at": [9, 1]}, Second=foe(9, 2, linked_to="Goblin"), Orc=foe(9, 3))
    has(fight.do("start"), "Fang", ferocity=4)


def test_w2_a_row_of_its_own_does_not_make_it_gain_twice():
    has(wolf(0, Fang={"in_combat": True}).do("start").do("next", times=2), "Fang", ferocity=2)


def test_w2_its_own_row_is_its_turn_when_the_caregiver_is_not_in_the_combat():
    fight = wolf(0, Mira={"in_combat": False}, Fang={"in_combat": True}).do("start")
    has(fight.do("next"), "Fang", ferocity=2)
    has(fight.do("next"), "Fang", ferocity=4)


def test_w2_a_caregiver_who_joins_after_its_row_brings_no_second_gain():
    fight = wolf(0, Mira={"in_combat": False}, Fang={"in_combat": True}).do("start").do("join", who="Mira")
    has(fight.do("next", times=2), "Fang", ferocity=2)


def test_w2_with_neither_in_the_combat_nothing_happens():
    assert wolf(Mira={"in_combat": False}).do("start").do("next", times=2).do("end").cards == []


def test_w2_the_turn_comes_when_the_caregiver_is_down():
    has(wolf(0, Mira={"hp": 0, "max_hp": 30}).do("start"), "Fang", ferocity=2)


def test_w2_the_turn_comes_when_the_caregiver_is_skipped_as_defeated():
    fight = wolf(4, skip_defeated=True).do("start").do("edit", who="Mira", defeated=True)
    has(fight.do("next", times=2), "Fang", ferocity=8)
    has(fight.do("next"), "Goblin", hp=19)


def test_w2_a_quiet_turn_is_one_short_card_and_no_question():
    fight = wolf(4, Goblin={"at": [9, 2]}).do("start")
    assert fight.said == ["Fang's turn", "Ferocity 4 → 7 (d4: 2, 1 foe)."]
    assert fight.open == []


@pytest.mark.parametrize(
    ("rules", "before", "checked"),
    [({}, 7, False), ({}, 8, True), ({"threshold": 6}, 4, True), ({"threshold": 12}, 9, False)],
)
def test_w3_it_may_rampage_from_10_or_the_tables_threshold(rules, before, checked):
    assert (len(wolf(before, rules=rules).do("start").asked) > 1) == checked


def test_w3_it_is_tested_only_as_the_turn_starts():
    fight = wolf(0).do("start").do("edit", who="Fang", ferocity=14).do("next")
    assert fight.asked == ["ferocity"]


def test_w3_an_incapacitated_companion_does_not_rampage():
    assert wolf(15, Fang={"conditions": ["stunned"]}).do("start").asked == []


@pytest.mark.parametrize(
    ("roll", "calmed"),
    [(15, True), (14, False), ({"total": 14, "face": 20}, False), ({"total": 15, "face": 1}, True)],
)
def test_w4_meeting_the_dc_calms_it_and_natural_rolls_are_nothing_special(roll, calmed):
    fight = wolf(rolls={"calm": [roll]}).do("start")
    has(fight, "Fang", ferocity=10 if calmed else 0)
    has(fight, "Goblin", hp=30 if calmed else 19)


def test_w4_the_table_sets_the_skill_and_the_base():
    check = question(wolf(rules={"calm_skill": "sur", "calm_base": 2}, hold=["calm"]).do("start"))
    assert (check.skill, check.dc) == ("sur", 12)


@pytest.mark.parametrize(
    ("scores", "best"),
    [([18, 18, 18, 14, 10, 12], "int"), ([9, 9, 9, 9, 12, 9], "wis"), ([9, 9, 9, 9, 9, 12], "cha")],
)
def test_w4_the_best_of_three_abilities_is_preselected(scores, best):
    fight = wolf(Mira={"scores": scores}, hold=["calm"]).do("start")
    check = question(fight)
    assert (check.actor, check.skill, check.abilities[0]) == (fight.actor("Mira").uuid, "nat", best)
    assert sorted(check.abilities) == ["cha", "int", "wis"]


def test_w4_the_card_names_the_ability_that_the_player_chose():
    assert "Nature (Charisma) 1 against DC 15." in wolf(choices={"calm": ["cha"]}).do("start").said


def test_w4_declining_the_check_is_a_rampage_and_silence_is_not_declining():
    has(wolf(choices={"calm": [False]}, rolls={"calm": [30]}).do("start"), "Goblin", hp=19)
    silent = wolf(hold=["calm"], rolls={"calm": [30]}).do("start").do("wait", seconds=30)
    has(silent, "Fang", ferocity=10)
    assert silent.open == []


def test_w4_the_table_sets_the_time_to_answer():
    fight = wolf(hold=["calm"], rules={"answer_seconds": 90}).do("start").do("wait", seconds=89)
    assert fight.open == ["calm"]
    assert fight.do("wait", seconds=1).open == []


@pytest.mark.parametrize(
    ("keys", "checked"),
    [
        ({"Mira": {"conditions": ["paralyzed"]}}, False),
        ({"Mira": {"conditions": ["invisible"]}}, True),
        ({"Mira": {"conditions": ["hiding"]}}, False),
        ({"Mira": {"conditions": ["blinded", "deafened"]}}, True),
        ({"Fang": {"conditions": ["deafened"]}}, True),
        ({"Fang": {"conditions": ["blinded", "deafened"]}}, False),
        ({"walls": [wall(5, blocks=["sight"])]}, True),
        ({"walls": [wall(5)]}, False),
        ({"walls": [wall(5)], "Fang": {"senses": {"tremorsense": 60}}}, False),
    ],
)
def test_w4_the_caregiver_must_be_able_and_be_seen_or_heard(keys, checked):
    assert ("calm DC 15" in wolf(**keys).do("start").asked) == checked


def test_w4_ferocity_edited_meanwhile_changes_the_dc_or_ends_the_need():
    fight = wolf(hold=["calm"]).do("start").do("edit", who="Fang", ferocity=14)
    assert question(fight).dc == 19
    assert fight.do("set-ferocity", who="Fang", value=3).open == []
    has(fight, "Fang", ferocity=3, at=[8, 2])


def test_w4_a_caregiver_stunned_while_deciding_loses_the_check():
    fight = wolf(hold=["calm"], rolls={"calm": [30]}).do("start").do("condition", to="Mira", add="stunned")
    has(fight, "Goblin", hp=19)


def test_w4_a_companion_whose_caregiver_is_deleted_meanwhile_rampages():
    fight = wolf(hold=["calm"]).do("start").do("delete", who="Mira", what="actor")
    has(fight, "Goblin", hp=19)


@pytest.mark.parametrize("owner", ["Fang", "Mira"])
@pytest.mark.parametrize(("before", "after", "why"), [(5, 2, None), (3, 0, None), (2, 2, "too-little")])
def test_w12_an_item_of_either_is_paid_for_or_refused(owner, before, after, why):
    fight = wolf(before, **{owner: {"items": [HOWL]}}).do("use", by=owner, item="Howl")
    has(fight, "Fang", ferocity=after)
    assert refusal(fight) == why


def test_w12_an_item_with_no_cost_is_free():
    fight = wolf(5, Fang={"items": [HOWL, {"name": "Sniff"}]}).do("use", by="Fang", item="Sniff")
    has(fight, "Fang", ferocity=5)


@pytest.mark.parametrize(("level", "ferocity"), [(4, 5), (5, 2)])
def test_w12_an_item_can_need_a_level(level, ferocity):
    fight = wolf(5, Mira={"level": level}, Fang={"items": [HOWL | {"level": 5}]})
    has(fight.do("use", by="Fang", item="Howl"), "Fang", ferocity=ferocity)


def test_w12_it_is_refused_during_a_rampage():
    fight = wolf(Fang={"items": [HOWL]}, Orc=foe(12, 3), hold=["target"]).do("start")
    assert refusal(fight.do("use", by="Fang", item="Howl")) == "rampaging"
    has(fight.answer("target", "Orc"), "Orc", hp=19)


def test_w12_what_is_spent_while_the_check_waits_is_paid():
    fight = wolf(Mira={"items": [HOWL]}, hold=["calm"], rolls={"calm": [30]}).do("start")
    fight.do("use", by="Mira", item="Howl")
    if fight.open:
        fight.answer("calm")
    has(fight, "Fang", ferocity=7)


def test_w12_the_gm_can_allow_one_use():
    fight = wolf(1, Fang={"items": [HOWL]}).do("use", by="Fang", item="Howl").do("allow")
    has(fight.do("use", by="Fang", item="Howl"), "Fang", ferocity=0)
    assert refusal(fight.do("use", by="Fang", item="Howl")) == "too-little"


def test_w14_a_bonus_joins_the_gain():
    has(wolf(0, {"gain_bonus": 3}).do("start"), "Fang", ferocity=5)


@pytest.mark.parametrize(("left", "ferocity"), [(4, 4), (20, 10)])
def test_w14_some_ferocity_can_be_left_after_a_rampage(left, ferocity):
    has(wolf(8, {"left_after_rampage": left}).do("start"), "Fang", ferocity=ferocity)


@pytest.mark.parametrize(("side", "hp"), [("friendly", 24), ("hostile", 14), ("neutral", 14)])
def test_w14_allies_and_enemies_have_their_own_shares(side, hp):
    has(wolf(8, {"ally_share": 0, "enemy_share": 100}, Goblin={"side": side}).do("start"), "Goblin", hp=hp)


def test_w14_a_check_that_always_succeeds_still_needs_the_caregiver():
    fight = wolf(8, {"always_calmed": True}).do("start")
    assert fight.asked == ["ferocity"]
    has(fight, "Fang", ferocity=10)
    has(fight.do("condition", to="Mira", add="stunned").do("next", times=2), "Fang", ferocity=0)


def test_w14_the_caregiver_can_pick_a_farther_target():
    fight = wolf(8, {"picks_target": True}, Orc=foe(14, 4), choices={"target": ["Orc"]}).do("start")
    has(fight, "Orc", hp=19)
    assert "tie" not in fight.asked


def test_w14_a_beastheart_checks_wisdom_animal_handling():
    fight = wolf(8, {"preset": "beastheart"}, Mira={"scores": [9, 9, 9, 18, 9, 18]}, hold=["calm"]).do(
        "start"
    )
    assert (question(fight).skill, question(fight).abilities) == ("ani", ("wis",))


def test_w14_traits_belong_to_one_companion():
    claw = {"at": [8, 9], "wild": {"caregiver": "Mira"}}
    fight = wolf(0, {"gain_bonus": 3}, Claw=claw).do("start")
    has(fight, "Claw", ferocity=2)
    assert told(fight) == ["wild.gain-bonus", "wild.gain"]


def test_w12_one_item_cannot_spend_two_companions_ferocity():
    fight = wolf(Fang={"items": [HOWL]}, Claw=wolf_of("Mira", 20, 20))
    card = fight.submit(Propose(replace(fight.design("Claw"), costs=fight.design("Fang").costs)))
    assert (card.state, "Fang" in fight.said[-1]) == ("refused", True)

"""A commanded companion's coming and going, its commands and its numbers."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import CLAW, friend, golem, has, intercept, refusal, told, unfielded, wall, wolf_of
from wildbond_protocol.answers import Done
from wildbond_protocol.commands import Build
from wildbond_protocol.events import Propose

MEND = {"name": "Mend", "kind": "heal"}
PLATES = {"name": "Plates", "kind": "armor", "ac": 15}
WINGS = {"name": "Wings", "kind": "fly"}
BITE = {"who": "Golem", "move_to": [5, 2], "ability": "Claw", "target": "Goblin"}


def away_at(hp, **keys):
    fight = unfielded(**keys).do("bring-in", who="Golem").do("damage", to="Golem", amount=33 - hp)
    return fight.do("dismiss", who="Golem") if hp else fight


def proposed(fight, **changes):
    fight.submit(Propose(replace(fight.design("Golem"), **changes)))
    return refusal(fight)


def test_c1_bringing_it_in_takes_the_handlers_action():
    fight = unfielded().do("start").do("bring-in", who="Golem")
    has(fight, "Golem", at=[3, 2], hp=33, max_hp=33, ac=10)
    assert refusal(fight.do("dismiss", who="Golem").do("bring-in", who="Golem")) == "no-action"


def test_c1_it_is_not_brought_in_twice():
    assert refusal(golem().do("bring-in", who="Golem")) == "already-here"


def test_c1_a_large_one_arrives_at_its_size_and_clear_of_its_handler():
    fight = unfielded(Golem={"size": 2, "at": None}).do("bring-in", who="Golem")
    x, y = fight["Golem"]["at"]
    assert fight.token("Golem").place.width == 2
    assert not (x <= 2 <= x + 1 and y <= 2 <= y + 1)


def test_c2_it_can_be_brought_in_and_commanded_in_one_turn_but_once():
    fight = unfielded(CLAW).do("start").do("bring-in", who="Golem").do("command", **BITE)
    has(fight, "Goblin", hp=24)
    assert refusal(fight.do("command", **BITE)) == "no-bonus"
    has(fight.do("next", times=2).do("command", **BITE), "Goblin", hp=18)


def test_c2_it_acts_only_on_the_handlers_turn():
    assert refusal(golem(CLAW).do("next").do("command", **BITE)) == "not-their-turn"


@pytest.mark.parametrize("who", ["Mira", "Golem"])
def test_c2_there_is_no_command_while_either_is_incapacitated(who):
    assert (
        refusal(golem(CLAW).do("condition", to=who, add="stunned").do("command", **BITE)) == "incapacitated"
    )


@pytest.mark.parametrize("step", ["command", "dismiss", "mount"])
def test_c2_it_must_be_in_play(step):
    assert refusal(unfielded().do(step, who="Golem")) == "not-here"


def test_c2_uncommanded_it_neither_moves_nor_reacts():
    fight = golem(CLAW)
    assert refusal(fight.do("move", who="Golem", to=[4, 4])) == "uncommanded-move"
    assert refusal(fight.do("next").do("use", by="Golem", item="Claw")) == "uncommanded-item"
    has(fight, "Golem", at=[3, 2])


def test_c2_the_gms_own_moves_and_moves_outside_combat_are_free():
    fight = golem().do("move", who="Golem", to=[4, 4], gm=True)
    has(fight, "Golem", at=[4, 4])
    has(fight.do("end").do("move", who="Golem", to=[30, 30]), "Golem", at=[30, 30])


def test_c3_it_stays_through_rounds_the_handlers_fall_and_the_fights_end():
    has(golem().do("next", times=20).do("damage", to="Mira", amount=30).do("end"), "Golem", present=True)


def test_c3_dismissing_it_takes_a_bonus_action():
    fight = golem().do("command", who="Golem", move_to=[4, 4])
    assert refusal(fight.do("dismiss", who="Golem")) == "no-bonus"
    has(fight.do("next", times=2).do("dismiss", who="Golem"), "Golem", present=False)


def test_c3_at_0_it_leaves_makes_no_death_saves_and_cannot_return():
    fight = golem().do("damage", to="Golem", amount=33).do("next", times=2)
    has(fight, "Golem", present=False, hp=0, conditions=[])
    assert fight.asked == []
    assert refusal(fight.do("bring-in", who="Golem")) == "no-hit-points"


def test_c3_it_keeps_its_hit_points_while_away():
    has(away_at(12).do("bring-in", who="Golem"), "Golem", hp=12, max_hp=33)


def test_c3_deleting_its_token_takes_it_out_of_play():
    has(golem().do("delete", who="Golem").do("bring-in", who="Golem"), "Golem", present=True)


def test_c3_it_leaves_each_time_that_it_drops():
    fight = away_at(0).do("heal", to="Golem", amount=1).do("bring-in", who="Golem")
    has(fight, "Golem", present=True)
    has(fight.do("damage", to="Golem", amount=1), "Golem", present=False)


@pytest.mark.parametrize(
    ("mira", "hp"),
    [
        ({"hp": 5, "max_hp": 30}, 33),
        ({"spell_ability": "str"}, 29),
        ({"spell_ability": "cha"}, 31),
        ({"hp": 2, "scores": [3] * 6}, 1),
    ],
)
def test_c4_its_pool_is_the_handlers_maximum_and_modifier_and_at_least_1(mira, hp):
    has(unfielded(Mira=mira), "Golem", hp=hp, max_hp=hp)


def test_c4_the_pools_are_separate():
    fight = golem().do("damage", to="Golem", amount=5).do("damage", to="Mira", amount=9)
    assert (fight["Golem"]["hp"], fight["Mira"]["hp"]) == (28, 21)


def test_c4_it_follows_either_number_with_wounds_kept():
    fight = away_at(20).do("level-up", who="Mira", hp=6)
    has(fight, "Golem", hp=26, max_hp=39)
    has(fight.do("edit", who="Mira", scores=[10] * 6), "Golem", hp=23, max_hp=36)


def test_c4_a_level_up_does_not_raise_it_from_0():
    has(away_at(0).do("level-up", who="Mira", hp=6), "Golem", hp=0, max_hp=39)


def test_c4_a_level_up_made_while_the_server_is_off_is_picked_up():
    fight = unfielded().do("disconnect").do("level-up", who="Mira", hp=6).do("wait", seconds=999)
    has(fight.reload(), "Golem", max_hp=39)


def test_c4_for_a_handler_with_no_spellcasting_ability_the_gm_names_one():
    fight = unfielded(Mira={"spell_ability": "none"}, Golem={"commanded": {"spell_ability": "dex"}})
    has(fight, "Golem", max_hp=32)
    assert proposed(fight, spell_ability=None) == "problem.no-spell-ability"


def test_c4_the_gm_is_told_once_when_foundry_loses_the_numbers(monkeypatch):
    fight = unfielded()
    intercept(monkeypatch, Build, lambda *_: Done())
    fight.do("level-up", who="Mira", hp=6).do("damage", to="Goblin", amount=1)
    assert told(fight).count("numbers.not-written") == 1


@pytest.mark.parametrize(
    ("hp", "kind", "after"), [(0, "long", 33), (12, "long", 33), (0, "short", 7), (30, "short", 33)]
)
def test_c5_it_shares_rests_while_away_or_at_0_with_an_unhurt_handler(hp, kind, after):
    has(away_at(hp).do("rest", by="Mira", kind=kind, regained=7), "Golem", hp=after)


def test_c5_it_shares_only_its_own_handlers_rest():
    other = {"commanded": {"handler": "Bran"}}
    has(away_at(12, Bran=friend(9, 9), Other=other).do("rest", by="Bran", kind="long"), "Golem", hp=12)


def test_c5_a_rest_taken_while_the_server_is_off_is_shared_once():
    fight = away_at(12).do("disconnect").do("rest", by="Mira", kind="short", regained=7)
    has(fight.do("wait", seconds=999).reload().reload(), "Golem", hp=19)


@pytest.mark.parametrize(("upgrades", "why"), [(0, "problem.too-many-abilities"), (1, None)])
def test_c6_a_fourth_ability_passive_or_active_needs_an_upgrade(upgrades, why):
    fight = unfielded(CLAW, MEND, PLATES, WINGS, Golem={"commanded": {"upgrades": 1}})
    assert proposed(fight, upgrades=upgrades) == why


def test_c6_slots_may_stay_empty():
    assert proposed(unfielded(), upgrades=2) is None


@pytest.mark.parametrize("ability", ["Claw", "Plates"])
def test_c7_it_does_only_what_an_active_ability_states(ability):
    assert refusal(golem(MEND, PLATES).do("command", **BITE | {"ability": ability})) == "not-stated"


def test_c7_an_ability_needs_its_target():
    assert refusal(golem(CLAW).do("command", who="Golem", ability="Claw")) == "no-target"


@pytest.mark.parametrize(
    ("feet", "walls", "why"), [(15, [], None), (10, [], "out-of-range"), (15, [wall(5)], "out-of-range")]
)
def test_c7_range_is_checked(feet, walls, why):
    fight = golem(CLAW | {"range": feet}, walls=walls)
    assert refusal(fight.do("command", who="Golem", ability="Claw", target="Goblin")) == why


@pytest.mark.parametrize("target", ["Mira", "Golem"])
def test_c7_it_heals(target):
    fight = (
        golem(MEND).do("edit", who=target, hp=10).do("command", who="Golem", ability="Mend", target=target)
    )
    has(fight, target, hp=14)


@pytest.mark.parametrize("edge", ["advantage", "disadvantage"])
@pytest.mark.parametrize(("turns", "holds"), [(0, True), (2, True), (3, False)])
def test_c7_an_edge_goes_to_the_next_attack_and_lapses_when_the_handlers_next_turn_ends(edge, turns, holds):
    fight = golem({"name": "Jeer", "kind": edge}).do("command", who="Golem", ability="Jeer", target="Goblin")
    for _ in range(turns):
        fight.do("next")
    fight.do("attack", by="Goblin", to="Mira").do("attack", by="Goblin", to="Mira")
    assert fight.asked[::2] == [f"attack with {edge}" if holds else "attack", "attack"]


@pytest.mark.parametrize(("seconds", "roll"), [(11, "attack with advantage"), (12, "attack")])
def test_c7_outside_combat_an_edge_lasts_12_seconds(seconds, roll):
    fight = unfielded({"name": "Cheer", "kind": "advantage"}).do("bring-in", who="Golem")
    fight.do("command", who="Golem", ability="Cheer", target="Mira").do("wait", seconds=seconds)
    assert fight.do("attack", by="Mira", to="Goblin").asked[0] == roll


def test_c7_an_invented_ability_with_no_effect_shows_its_description():
    fight = golem({"name": "Dig", "kind": "invented", "description": "It digs a pit."})
    assert fight.do("command", who="Golem", ability="Dig").said[-1].endswith("It digs a pit.")


def test_c8_its_ac_is_10_unless_an_ability_says_otherwise():
    has(unfielded(CLAW, Mira={"ac": 18}), "Golem", ac=10)
    has(unfielded(PLATES), "Golem", ac=15)


def test_c8_an_edit_to_its_sheet_is_put_back():
    has(golem().do("edit", who="Golem", ac=20, speed=90), "Golem", ac=10, speed=30)


def test_c10_its_scores_are_the_handlers_rearranged_and_follow_them():
    fight = unfielded(Golem={"scores": [16, 14, 13, 12, 10, 8]})
    assert fight.actor("Golem").scores == (16, 14, 13, 12, 10, 8)
    assert fight.do("edit", who="Mira", scores=[9, 14, 12, 10, 18, 13]).actor("Golem").scores == (
        18,
        14,
        13,
        12,
        10,
        9,
    )


def test_c10_one_score_cannot_be_used_twice():
    assert proposed(unfielded(), arrangement=("wis",) * 6) == "problem.scores"


def test_c10_other_scores_need_a_description_that_says_so():
    fight = unfielded()
    assert proposed(fight, own_scores=(20,) * 6) == "problem.scores-unstated"
    assert proposed(fight, own_scores=(20,) * 6, description="Forged by giants.") is None
    assert fight.actor("Golem").scores == (20,) * 6


def test_c7_an_edge_is_used_up_by_the_companions_own_attack():
    fight = golem(CLAW, {"name": "Aim", "kind": "advantage"})
    fight.do("command", who="Golem", ability="Aim", target="Golem").do("next", times=2).do("command", **BITE)
    assert fight.asked[0] == "attack with advantage"
    assert not any(orders.rolls for orders in fight.orders.values())


def test_c7_an_edge_does_not_outlast_the_combat():
    fight = golem({"name": "Jeer", "kind": "disadvantage"}).do(
        "command", who="Golem", ability="Jeer", target="Goblin"
    )
    assert fight.do("end").do("attack", by="Goblin", to="Mira").asked[0] == "attack"


def test_c7_its_healing_wakes_a_dying_wild_companion():
    fight = golem(MEND, Fang=wolf_of("Mira", 3, 3)).do("damage", to="Fang", amount=30)
    has(fight.do("command", who="Golem", ability="Mend", target="Fang"), "Fang", hp=4, conditions=["prone"])


def test_c4_a_shrinking_maximum_does_not_fell_it():
    has(away_at(3).do("edit", who="Mira", max_hp=20), "Golem", hp=1, max_hp=23)


def test_c4_a_maximum_that_falls_and_returns_leaves_an_unhurt_one_whole():
    has(golem().do("edit", who="Mira", max_hp=20).do("edit", who="Mira", max_hp=30), "Golem", hp=33)
    has(golem().do("edit", who="Golem", max_hp=50), "Golem", hp=33, max_hp=33)


def test_c1_a_token_that_the_gm_dragged_out_is_the_one_brought_in():
    fight = golem()
    token = fight.token("Golem")
    fight.do("dismiss", who="Golem").documents.tokens[token.uuid] = token
    assert fight.do("bring-in", who="Golem").documents.tokens_of(token.actor) == [token]


def test_c3_one_that_the_system_marked_dead_at_0_comes_back_alive():
    fight = away_at(0).do("condition", to="Golem", add="dead").do("rest", by="Mira", kind="long")
    has(fight.do("bring-in", who="Golem"), "Golem", hp=33, conditions=[], present=True)

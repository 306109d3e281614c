"""Incapacitation, creatures, sides, distance and senses."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import companion_of, foe, friend, has, owl, summon_of, told, wall, wolf
from wildbond_protocol.events import Propose

INCAPACITATING = ["incapacitated", "unconscious", "stunned", "paralyzed", "petrified", "dead"]


def foes_counted(**keys):
    return wolf(0, **keys).do("start")["Fang"]["ferocity"] - 2


def is_found(**keys):
    """Whether a rampage goes for the Goblin, 20 ft off, rather than for Mira, 30 ft off."""
    return wolf(**keys).do("start")["Fang"]["at"][0] > 8


@pytest.mark.parametrize("condition", INCAPACITATING)
def test_t1_these_conditions_incapacitate(condition):
    has(wolf(Fang={"conditions": [condition]}).do("start"), "Fang", ferocity=8)
    has(owl().do("condition", to="Mira", add=condition), "Owl", present=False)


@pytest.mark.parametrize("condition", ["prone", "poisoned", "frightened", "restrained", "blinded"])
def test_t1_other_conditions_do_not(condition):
    has(wolf(0, Fang={"conditions": [condition]}).do("start"), "Fang", ferocity=2)
    has(owl().do("condition", to="Mira", add=condition), "Owl", present=True)


def test_t1_no_hit_points_incapacitates():
    assert "calm DC 15" not in wolf(Mira={"hp": 0, "max_hp": 30}).do("start").asked


@pytest.mark.parametrize(
    ("goblin", "is_creature"),
    [
        ({}, True),
        ({"kind": "character"}, True),
        ({"conditions": ["unconscious"]}, True),
        ({"kind": "character", "hp": 0, "max_hp": 30}, True),
        ({"hp": 0, "max_hp": 30}, False),
        ({"conditions": ["dead"]}, False),
        ({"defeated": True}, False),
        ({"hidden": True}, False),
        ({"kind": "other"}, False),
    ],
)
def test_t2_only_creatures_are_counted_and_attacked(goblin, is_creature):
    assert foes_counted(Goblin={"at": [9, 2], **goblin}) == is_creature
    assert is_found(Goblin=goblin) == is_creature


def test_t2_an_npc_at_0_that_makes_death_saves_is_a_creature():
    fight = wolf(0, Goblin={"at": [9, 2], "hp": 0, "max_hp": 30})
    fight.actor("Goblin").saves_against_death = True
    has(fight.do("start"), "Fang", ferocity=3)


@pytest.mark.parametrize("theirs", ["friendly", "hostile", "neutral", "secret"])
@pytest.mark.parametrize("ours", ["friendly", "hostile"])
def test_t3_a_foe_is_on_the_other_side_from_the_character(ours, theirs):
    is_foe = {ours, theirs} == {"friendly", "hostile"}
    assert foes_counted(Mira={"side": ours}, Goblin={"at": [9, 2], "side": theirs}) == is_foe


def test_t3_a_characters_own_creatures_are_allies_whatever_their_tokens_say():
    golem = friend(9, 2, **companion_of("Mira"))
    fight = wolf(0, Golem=golem, Owl=friend(9, 3, **summon_of("Mira")), Mira={"at": [8, 3]})
    fight.do("bring-in", who="Golem").do("summon", who="Owl")
    for name in ("Golem", "Owl", "Fang"):
        fight.do("edit", who=name, side="hostile")
    has(fight.do("start"), "Fang", ferocity=2)


@pytest.mark.parametrize("disposition", ["neutral", "secret"])
@pytest.mark.parametrize(("named", "foes"), [("friendly", 1), ("hostile", 0)])
def test_t3_the_gm_names_the_side_of_a_character_who_is_on_neither(disposition, named, foes):
    assert foes_counted(Mira={"side": disposition}, Fang={"side": named}, Goblin={"at": [9, 2]}) == foes


def test_t3_such_a_design_is_not_saved_without_a_side():
    fight = wolf(Mira={"side": "neutral"})
    fight.submit(Propose(replace(fight.design("Fang"), side=None)))
    assert told(fight) == ["problem.no-side"]


@pytest.mark.parametrize(
    "rule", ["equidistant", "exact", "approximate", "rectilinear", "alternating", "alternating-2", "illegal"]
)
def test_t4_a_diagonal_neighbour_is_adjacent_under_every_rule(rule):
    assert foes_counted(diagonals=rule, Goblin={"at": [9, 3]}) == 1
    has(wolf(diagonals=rule, Goblin={"at": [9, 3]}).do("start"), "Fang", at=[8, 2])


@pytest.mark.parametrize(
    ("keys", "foes"),
    [
        ({"Goblin": {"at": [10, 2]}}, 0),
        ({"Goblin": {"at": [5, 0], "size": 3}}, 1),
        ({"Goblin": {"at": [10, 4]}, "Fang": {"size": 2}}, 1),
        ({"Goblin": {"at": [9, 2], "elevation": 5}}, 1),
        ({"Goblin": {"at": [9, 2], "elevation": 10}}, 0),
        ({"Goblin": {"at": [9, 2]}, "grid": {"distance": 10}}, 1),
        ({"Goblin": {"at": [9, 2]}, "grid": {"distance": 1.5, "units": "m"}}, 1),
        ({"Goblin": {"at": [10, 2]}, "grid": {"distance": 1.5, "units": "m"}}, 0),
        ({"Goblin": {"at": [10, 2]}, "grid": {"distance": 2.5}}, 1),
        ({"Goblin": {"at": [9, 2]}, "grid": {"type": "gridless"}}, 1),
        ({"Goblin": {"at": [10, 2]}, "grid": {"type": "gridless"}}, 0),
        ({"Goblin": {"at": [9, 2]}, "grid": {"type": "hex-odd-rows"}}, 1),
    ],
)
def test_t4_distance_runs_between_the_nearest_spaces_in_feet(keys, foes):
    assert foes_counted(**keys) == foes


@pytest.mark.parametrize(("rule", "bitten"), [("equidistant", "Orc"), ("rectilinear", "Goblin")])
def test_t4_the_scenes_diagonal_rule_decides_who_is_nearest(rule, bitten):
    has(wolf(diagonals=rule, Orc=foe(11, 5)).do("start"), bitten, hp=19)


def test_t4_thirty_feet_is_six_metric_squares():
    fight = wolf(grid={"distance": 1.5, "units": "m"}, Mira={"at": [0, 2]}, Goblin={"at": [15, 2]})
    has(fight.do("start"), "Fang", at=[14, 2], moved=30)
    has(fight, "Goblin", hp=19)


def test_t4_a_creature_on_another_level_is_not_the_nearest():
    fight = wolf()
    for name, level in (("Mira", "upstairs"), ("Fang", "upstairs"), ("Goblin", "downstairs")):
        fight.token(name).place = replace(fight.token(name).place, level=level)
    has(fight.do("start"), "Mira", hp=19)


def senses(fang=(), goblin=(), blocks=None, elevation=0, hearing=60, **special):
    """The Goblin stands next to Fang, where only being sensed decides whether it counts."""
    return foes_counted(
        Fang={"conditions": list(fang), "senses": special},
        Goblin={"at": [9, 2], "conditions": list(goblin), "elevation": elevation},
        walls=[wall(9, blocks=blocks)] if blocks else [],
        rules={"hearing": hearing},
    )


@pytest.mark.parametrize(
    ("keys", "sensed"),
    [
        ({"fang": ["blinded"]}, True),
        ({"fang": ["deafened"]}, True),
        ({"fang": ["blinded", "deafened"]}, False),
        ({"goblin": ["invisible"]}, True),
        ({"goblin": ["invisible"], "fang": ["deafened"]}, False),
        ({"goblin": ["invisible"], "hearing": 0}, False),
        ({"goblin": ["hiding"]}, False),
        ({"blocks": ["sight"]}, True),
        ({"blocks": ["sound"]}, True),
        ({"blocks": ["sight", "sound"]}, False),
        ({"fang": ["blinded", "deafened"], "blindsight": 5}, True),
        ({"goblin": ["invisible"], "fang": ["deafened"], "truesight": 5}, True),
        ({"blocks": ["move", "sight", "sound"], "blindsight": 30}, False),
        ({"blocks": ["move", "sight", "sound"], "truesight": 30}, False),
        ({"blocks": ["move", "sight", "sound"], "tremorsense": 5}, True),
        ({"fang": ["blinded", "deafened"], "tremorsense": 30, "elevation": 5}, False),
    ],
)
def test_t5_what_a_creature_senses(keys, sensed):
    assert senses(**keys) == sensed


@pytest.mark.parametrize("sense", ["blindsight", "truesight", "tremorsense"])
@pytest.mark.parametrize(("feet", "found"), [(20, True), (15, False)])
def test_t5_special_senses_work_within_their_ranges(sense, feet, found):
    fang = {"conditions": ["deafened"], "senses": {sense: feet}}
    assert is_found(Fang=fang, Goblin={"conditions": ["invisible"]}) == found


@pytest.mark.parametrize(
    ("rules", "column", "heard"),
    [({}, 20, True), ({}, 21, False), ({"hearing": 65}, 21, True), ({"hearing": 55}, 20, False)],
)
def test_t5_hearing_reaches_60_feet_or_what_the_table_says(rules, column, heard):
    fight = wolf(rules=rules, Mira={"at": [column, 2], "conditions": ["invisible"]}).do("start")
    assert ("calm DC 15" in fight.asked) == heard

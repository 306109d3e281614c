"""The headless table does what Foundry and dnd5e would, and a scenario's map is the one that it describes."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import wildbond.sim.headless
from tests.headless.fight import Fight
from wildbond.sim.headless.dice import BadFormula, Dice, Throw
from wildbond.sim.scenario.format import Diagonals, GridType

PEOPLE = {"Mira": {"at": [2, 2]}, "Goblin": {"at": [3, 2], "side": "hostile"}, "Ash": {"at": [4, 2]}}


def fight_of(**keys):
    return Fight({**keys, "creatures": PEOPLE | keys.get("creatures", {})})


def bolting_wolf(goblin_at, **keys):
    """Fang, at [5, 5], rampages. The goblin is nearer than anybody else."""
    creatures = {
        "Mira": {"at": [30, 30]},
        "Goblin": {"at": goblin_at, "side": "hostile"},
        "Fang": {"at": [5, 5], "wild": {"caregiver": "Mira", "ferocity": 20}},
    }
    fight = Fight({"creatures": creatures, "choices": {"calm": [False]}, "rolls": {"attack": [20]}, **keys})
    return fight.do("start")


def test_the_table_imports_none_of_the_rules():
    trees = [
        ast.parse(path.read_bytes()) for path in Path(wildbond.sim.headless.__file__).parent.glob("*.py")
    ]
    imported = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert "wildbond_protocol.commands" in imported
    assert [name for name in imported if name.startswith(("wildbond.rules", "wildbond.engine"))] == []


def test_seeded_dice_do_not_depend_on_the_order_of_other_rolls():
    one, other = Dice(7), Dice(7)
    other.roll("damage", "Claw", "10d100")
    assert one.roll("damage", "Fang", "10d100") == other.roll("damage", "Fang", "10d100")
    assert one.roll("damage", "Fang", "10d100") != Dice(7).roll("damage", "Fang", "10d100")


def test_written_totals_come_first_and_then_seeded_ones():
    dice = Dice(script={"damage": [Throw(99)]})
    assert [dice.roll("damage", "Fang", "3d1 + 4 - d1").total for _ in range(2)] == [99, 6]


def test_a_critical_hit_doubles_the_dice_and_not_the_bonus():
    assert Dice().roll("damage", "Fang", "2d1 + 3", critical=True).total == 7


def test_advantage_takes_the_better_die_and_disadvantage_the_worse():
    faces = [[Dice(seed).d20("attack", "Mira", edge=edge).face for edge in (-1, 0, 1)] for seed in range(20)]
    assert all(worse <= plain <= better for worse, plain, better in faces)
    assert any(worse < better for worse, _, better in faces)


@pytest.mark.parametrize("formula", ["", "1d0", "@mod", "9999d6", "1d6 * 2"])
def test_a_formula_that_is_not_a_sum_is_not_rolled(formula):
    with pytest.raises(BadFormula):
        Dice().roll("effect", "Mira", formula)


@pytest.mark.parametrize(("trait", "hp"), [("resists", 28), ("immune_to", 30), ("vulnerable_to", 14)])
def test_damage_meets_resistances_and_then_temporary_hit_points(trait, hp):
    fight = fight_of(creatures={"Mira": {"at": [2, 2], "temp_hp": 2, trait: ["fire"]}})
    assert fight.do("damage", to="Mira", amount=9, type="fire")["Mira"]["hp"] == hp


@pytest.mark.parametrize(
    ("roll", "hp"), [(10, 25), (9, 30), ({"total": 3, "face": 20}, 25), ({"total": 15, "face": 1}, 30)]
)
def test_an_attack_hits_as_dnd5e_judges_it(roll, hp):
    fight = fight_of(rolls={"attack": [roll], "damage": [5]})
    assert fight.do("attack", by="Mira", to="Goblin")["Goblin"]["hp"] == hp


@pytest.mark.parametrize(("skipping", "turn"), [(False, 1), (True, 2)])
def test_the_tracker_skips_the_defeated_only_when_told_to(skipping, turn):
    fight = fight_of(skip_defeated=skipping).do("start").do("edit", who="Goblin", defeated=True)
    assert fight.do("next").documents.combat.turn == turn


def test_a_round_is_six_seconds_of_world_time_in_both_directions():
    fight = fight_of().do("start").do("next", times=3)
    assert (fight.documents.combat.round, fight.documents.time) == (2, 6)
    assert (fight.do("back").documents.combat.round, fight.documents.time) == (1, 0)


def test_the_turn_stays_with_its_combatant_when_an_earlier_one_is_deleted():
    fight = fight_of().do("start").do("next").do("delete", who="Mira")
    assert fight.documents.combat.row == fight.stage.cast.named("Goblin").id


def test_concentration_stops_at_the_limit():
    fight = fight_of(creatures={"Mira": {"at": [2, 2], "concentration_limit": 2}})
    assert [fight.do("concentrate", by="Mira")["Mira"]["concentrating"] for _ in range(3)] == [1, 2, 2]


def test_a_reload_loses_a_press_but_not_a_wound():
    fight = fight_of(creatures={"Wisp": {"summon": {"caster": "Mira"}}}).do("summon", who="Wisp")
    fight.roll(concentration=[20]).do("disconnect").do("damage", to="Mira", amount=4).do(
        "dismiss", who="Wisp"
    )
    assert fight.reload().asked == ["duration", "concentration DC 10"]
    assert fight["Wisp"]["present"]


def test_with_no_heartbeat_the_standing_orders_are_not_obeyed():
    wisp = {"summon": {"caster": "Mira", "effects": [{"kind": "assist"}]}}
    fight = fight_of(creatures={"Wisp": wisp}, rolls={"attack": [1, 1]}).do("summon", who="Wisp")
    fight.do("attack", by="Mira", to="Goblin").do("disconnect").do("attack", by="Mira", to="Goblin")
    assert fight.asked == ["duration", "attack with advantage", "attack"]


@pytest.mark.parametrize("kind", get_args(GridType))
def test_a_creature_stands_where_the_file_says_on_every_grid(kind):
    fight = bolting_wolf([5, 9], grid={"type": kind})
    assert (fight["Goblin"]["at"], fight["Fang"]["path"][0]) == ([5, 9], [5, 5])
    assert fight["Goblin"]["hp"] < 30


def test_each_diagonal_rule_is_the_one_that_it_is_named_for():
    moved = [bolting_wolf([9, 9], diagonals=rule)["Fang"]["moved"] for rule in get_args(Diagonals)]
    assert moved == [15, 21.21, 22.5, 30, 20, 25, 30]


def test_a_one_way_wall_stops_it_from_one_side_only():
    wall = {"from": [7, 0], "to": [7, 40], "blocks": ["move"]}
    bitten = [
        bolting_wolf([9, 5], walls=[wall | {"one_way": way}])["Goblin"]["hp"] < 30
        for way in ("left", "right")
    ]
    assert sorted(bitten) == [False, True]


@pytest.mark.parametrize(("walls", "senses_it"), [(1, True), (2, False)])
def test_a_limited_wall_blocks_only_with_a_second(walls, senses_it):
    hedge = {"blocks": [], "limited": ["sight", "sound"]}
    hedges = [{"from": [7 + n, 0], "to": [7 + n, 40], **hedge} for n in range(walls)]
    assert (bolting_wolf([9, 5], walls=hedges)["Goblin"]["hp"] < 30) == senses_it

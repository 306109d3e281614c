"""How a rampaging companion moves."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import CORRIDOR, SENSELESS, foe, friend, has, question, region, wall, wolf


@pytest.mark.parametrize(("column", "reached"), [(16, 15), (30, 20)])
def test_w7_it_dashes_up_to_twice_its_speed_and_does_not_attack(column, reached):
    fight = wolf(Mira={"at": [8, 39]}, Goblin={"at": [column, 2]}).do("start")
    has(fight, "Fang", at=[reached, 2], ferocity=0)
    assert "attack" not in fight.asked


def test_w7_with_no_route_it_gets_as_close_as_it_can():
    fight = wolf(Mira={"at": [8, 39]}, Goblin={"at": [20, 2]}, walls=[wall(15, blocks=["move"])]).do("start")
    assert fight["Fang"]["at"][0] == 14


@pytest.mark.parametrize(
    ("die", "to"),
    list(enumerate([[20, 8], [32, 8], [32, 20], [32, 32], [20, 32], [8, 32], [8, 20], [8, 8]], 1)),
)
def test_w8_the_d8_runs_clockwise_from_north_and_it_dashes(die, to):
    has(wolf(Fang=SENSELESS, rolls={"direction": [die]}).do("start"), "Fang", at=to, ferocity=0)


def test_w8_the_gm_may_choose_instead():
    fight = wolf(Fang=SENSELESS, hold=["direction"]).do("start")
    assert question(fight).actor is None
    has(fight.answer("direction", "5"), "Fang", at=[20, 32])
    assert "direction" not in fight.asked


def test_w8_the_die_is_a_d6_on_hexes():
    fight = wolf(Fang=SENSELESS, grid={"type": "hex-odd-rows"}, hold=["direction"]).do("start")
    assert question(fight.answer("direction", "roll")).formula == "1d6"


def test_w8_it_keeps_out_of_danger():
    fight = wolf(Fang=SENSELESS, regions=[region("danger", [25, 0], [26, 40])]).do("start")
    assert fight["Fang"]["at"][0] == 24


@pytest.mark.parametrize("condition", ["grappled", "restrained"])
def test_w13_a_held_companion_stays_put_and_bites_what_it_can(condition):
    has(wolf(Fang={"conditions": [condition]}).do("start"), "Fang", at=[8, 2], ferocity=0)
    has(wolf(Fang={"conditions": [condition]}, Goblin={"at": [9, 2]}).do("start"), "Goblin", hp=19)


@pytest.mark.parametrize(("column", "hp"), [(12, 19), (13, 30)])
def test_w13_standing_up_takes_half_its_speed(column, hp):
    fight = wolf(Fang={"conditions": ["prone"]}, Goblin={"at": [column, 2]}).do("start")
    has(fight, "Fang", conditions=[])
    has(fight, "Goblin", hp=hp)


def test_w13_it_stands_up_even_with_its_target_in_reach():
    has(wolf(Fang={"conditions": ["prone"]}, Goblin={"at": [9, 2]}).do("start"), "Fang", conditions=[])


def test_w13_difficult_terrain_costs_double():
    fight = wolf(regions=[region("difficult", [9, 0], [11, 40])]).do("start")
    has(fight, "Fang", moved=25)


@pytest.mark.parametrize(("door", "bitten"), [("open", "Goblin"), ("closed", "Mira"), ("locked", "Mira")])
def test_w13_it_opens_no_doors(door, bitten):
    has(wolf(walls=[wall(10, door=door)]).do("start"), bitten, hp=19)


@pytest.mark.parametrize(
    ("edition", "blocker", "feet"),
    [
        (2014, {"side": "friendly"}, 20),
        (2024, {"side": "friendly"}, 15),
        (2014, {"side": "neutral"}, 20),
        (2024, {"side": "neutral"}, 20),
        (2014, {}, None),
        (2024, {}, None),
        (2014, {"size": "small"}, None),
        (2014, {"size": 0.5}, 20),
        (2024, {"size": 0.5}, 15),
        (2014, {"conditions": ["stunned"]}, None),
        (2024, {"conditions": ["stunned"]}, 20),
    ],
)
def test_w13_it_passes_others_as_the_edition_allows_and_at_its_cost(edition, blocker, feet):
    keys = {"edition": edition, "walls": CORRIDOR, "Orc": foe(10, 2, **blocker)}
    fight = wolf(8, {"picks_target": True}, choices={"target": ["Goblin"]}, **keys).do("start")
    has(fight, "Fang", at=[11, 2] if feet else [9, 2], moved=feet or 5)


def test_w13_it_never_stops_in_anothers_space():
    keys = {"walls": CORRIDOR, "Bran": friend(11, 2), "choices": {"target": ["Goblin"]}}
    fight = wolf(8, {"picks_target": True}, **keys).do("start")
    assert fight["Fang"]["at"] not in ([11, 2], [12, 2])


def test_w13_the_gms_card_names_each_foe_whose_reach_it_left():
    keys = {
        "Orc": foe(7, 2),
        "Ogre": foe(7, 1),
        "Imp": foe(7, 3, conditions=["stunned"]),
        "Bran": friend(8, 3),
    }
    fight = wolf(8, {"picks_target": True}, choices={"target": ["Goblin"]}, **keys).do("start")
    provoked = [line for line in fight.cards[0].lines if line.key.endswith("provokes")]
    assert [(line.args["name"], line.audience) for line in provoked] == [("Orc", "gm"), ("Ogre", "gm")]


@pytest.mark.parametrize(("fly", "bitten"), [(30, "Goblin"), (0, "Mira")])
def test_w13_a_flier_flies_when_that_gets_it_nearer(fly, bitten):
    has(wolf(Fang={"fly": fly}, Goblin={"elevation": 20}).do("start"), bitten, hp=19)


def test_w13_it_moves_at_its_current_speed():
    fight = wolf(Mira={"at": [8, 39]}).do("edit", who="Fang", speed=5).do("start")
    has(fight, "Fang", at=[10, 2])


def test_w13_moving_keeps_the_tokens_level():
    fight = wolf()
    for name in ("Mira", "Fang", "Goblin"):
        fight.token(name).place = replace(fight.token(name).place, level="upstairs")
    has(fight.do("start"), "Fang", at=[11, 2])
    assert fight.token("Fang").place.level == "upstairs"


def test_w8_a_direction_still_open_when_the_turn_ends_can_be_finished():
    fight = wolf(Fang=SENSELESS, hold=["direction"]).do("start").do("next")
    has(fight.answer("direction", "5"), "Fang", at=[20, 32])

"""A rampage's target, move and attack."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import (
    CRITICAL,
    foe,
    friend,
    has,
    intercept,
    offered,
    question,
    region,
    summon_of,
    told,
    wall,
    wolf,
)
from wildbond_protocol.answers import Done, Failed
from wildbond_protocol.commands import Damage, Move

BARS = wall(10, blocks=["move"])
SENSELESS = {"conditions": ["blinded", "deafened"], "at": [20, 20]}
CORRIDOR = [{"from": [0, y], "to": [40, y]} for y in (2, 3)]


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

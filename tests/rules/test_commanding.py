"""C2: finding its own way, the order of move and ability, aiming, and the rehearsal that is shown first."""

import pytest

from tests.rules.cast import (
    CLAW,
    foe,
    friend,
    golem,
    has,
    players_read,
    refusal,
    region,
    told,
    unfielded,
    view,
    wall,
)
from wildbond.wording import say
from wildbond_protocol.events import Direct
from wildbond_protocol.messages import Rehearse

SPIT = {"name": "Spit", "kind": "attack", "range": 15}
WINGS = {"name": "Wings", "kind": "fly"}
AT_GOBLIN = {"who": "Golem", "ability": "Claw", "target": "Goblin", "approach": True}
AND_AWAY = {"who": "Golem", "ability": "Claw", "target": "Goblin", "move_to": [3, 6], "move_after": True}
GRIDS = ["square", "hex-odd-rows", "hex-even-columns", "gridless"]


def rehearsed(fight, ability=None, target=None, **fields):
    target = target and fight.actor(target).uuid
    order = Direct(fight.actor("Golem").uuid, ability=ability, target=target, **fields)
    (rehearsal,) = fight.link.deliver(Rehearse("rehearsal", order, fight.table.facts()))
    return rehearsal


def listed(rehearsal):
    return [(it.name, it.where and say(it.where), it.in_reach) for it in rehearsal.candidates]


def test_c2_it_goes_round_a_wall_to_its_target():
    fight = golem(CLAW, walls=[{"from": [5, 0], "to": [5, 4]}]).do("command", **AT_GOBLIN)
    has(fight, "Goblin", hp=24)
    assert [4, 4] in fight["Golem"]["path"] or [5, 4] in fight["Golem"]["path"]


def test_c2_one_that_is_in_range_stays_where_it_is():
    has(golem(CLAW | {"range": 15}).do("command", **AT_GOBLIN), "Golem", at=[3, 2], moved=0)


def test_c2_with_a_range_it_goes_only_as_near_as_it_must():
    fight = golem(SPIT, Goblin=foe(10, 2)).do("command", **AT_GOBLIN | {"ability": "Spit"})
    has(has(fight, "Golem", at=[7, 2]), "Goblin", hp=24)


@pytest.mark.parametrize(("ability", "why"), [("Spit", None), ("Claw", "no-approach")])
def test_c2_a_range_passes_through_bars_and_a_claw_does_not(ability, why):
    fight = golem(SPIT, CLAW, Goblin=foe(8, 2), walls=[wall(8, blocks=["move"])])
    assert refusal(fight.do("command", **AT_GOBLIN | {"ability": ability})) == why


def test_c2_with_a_range_it_steps_out_from_behind_a_curtain():
    fight = golem(SPIT, walls=[{"from": [4, 0], "to": [4, 9], "blocks": ["sight"]}])
    has(has(fight.do("command", **AT_GOBLIN | {"ability": "Spit"}), "Golem", moved=5), "Goblin", hp=24)


@pytest.mark.parametrize(
    "keys", [{"Goblin": foe(11, 2)}, {"walls": [wall(5)]}, {"regions": [region("water", [4, 0], [5, 40])]}]
)
def test_c2_a_target_that_it_cannot_get_to_costs_nothing(keys):
    fight = golem(CLAW, **keys).do("command", **AT_GOBLIN)
    assert refusal(fight) == "no-approach"
    has(fight, "Golem", at=[3, 2])
    assert refusal(fight.do("command", who="Golem", move_to=[3, 3])) is None


def test_c2_a_flier_rises_to_its_target():
    fight = golem(CLAW, WINGS, Goblin=foe(6, 2, elevation=15)).do("command", **AT_GOBLIN)
    has(has(fight, "Golem", elevation=10), "Goblin", hp=24)


def test_c2_a_mount_takes_its_rider_to_the_target():
    fight = golem(CLAW).do("mount", who="Golem").do("command", **AT_GOBLIN)
    has(has(fight, "Mira", at=[5, 2]), "Goblin", hp=24)


def test_c2_with_no_ability_it_goes_up_to_the_target():
    has(golem().do("command", who="Golem", target="Goblin", approach=True), "Golem", at=[5, 2])


def test_c2_it_strikes_and_then_moves():
    fight = golem(CLAW, Goblin=foe(4, 2)).do("command", **AND_AWAY)
    has(has(fight, "Goblin", hp=24), "Golem", at=[3, 6])
    assert told(fight).index("commanded.uses") < told(fight).index("move.moves")
    assert "move.provokes" in told(fight)
    has(has(fight.do("undo"), "Goblin", hp=30), "Golem", at=[3, 2])


def test_c2_a_foe_that_it_has_felled_gets_no_attack_as_it_leaves():
    fight = golem(CLAW, Goblin=foe(4, 2, hp=3)).do("command", **AND_AWAY)
    has(fight, "Golem", at=[3, 6])
    assert "move.provokes" not in told(fight)


@pytest.mark.parametrize(
    ("goblin", "move_to", "why"), [([6, 2], [5, 2], "out-of-range"), ([4, 2], [3, 20], "no-route")]
)
def test_c2_both_parts_are_checked_before_it_strikes(goblin, move_to, why):
    fight = golem(CLAW, Goblin=foe(*goblin)).do("command", **AND_AWAY | {"move_to": move_to})
    assert (refusal(fight), fight.asked) == (why, [])


@pytest.mark.parametrize("keys", [{}, {"move_to": [3, 2]}, {"target": "Mira", "approach": True}])
def test_c2_a_command_that_would_do_nothing_is_refused_and_costs_nothing(keys):
    fight = golem(CLAW).do("command", who="Golem", **keys)
    assert refusal(fight) == "does-nothing"
    assert refusal(fight.do("command", **AT_GOBLIN)) is None


def test_c2_standing_up_is_something_to_do():
    has(golem().do("condition", to="Golem", add="prone").do("command", who="Golem"), "Golem", conditions=[])


def test_c2_it_has_no_more_targets_than_its_ability_allows():
    fight = golem(SPIT, Orc=foe(5, 3)).do(
        "command", who="Golem", ability="Spit", target="Goblin", others=["Orc"]
    )
    assert refusal(fight) == "too-many"


@pytest.mark.parametrize("secrecy", [{"hidden": True}, {"conditions": ["invisible"]}])
def test_g5_it_finds_no_way_to_a_creature_that_the_players_cannot_see(secrecy):
    fight = golem(CLAW, Goblin=secrecy)
    rehearsal = rehearsed(fight, "Claw", "Goblin", approach=True)
    assert (rehearsal.diagram.route, rehearsal.diagram.affected) == ((), ())
    assert "Goblin" not in say(rehearsal.refusal)
    has(fight.do("command", **AT_GOBLIN), "Golem", at=[3, 2])
    assert "commands" not in players_read(fight)


@pytest.mark.parametrize("grid", GRIDS)
def test_c2_the_rehearsal_changes_nothing_and_shows_the_route_that_is_then_taken(grid):
    fight = golem(CLAW, grid={"type": grid}, walls=[{"from": [5, 0], "to": [5, 3]}])
    before = fight.table.facts()
    rehearsal = rehearsed(fight, "Claw", "Goblin", approach=True)
    assert (rehearsal.refusal, fight.settle().table.facts()) == (None, before)
    assert rehearsal.diagram.affected == (fight.token("Goblin").uuid,)
    end, place = rehearsal.diagram.route[-1], fight.do("command", **AT_GOBLIN).token("Golem").place
    assert (end.x, end.y) == (place.x, place.y)
    assert say(rehearsal.lines[0]) in "\n".join(fight.said)


def test_c2_the_range_is_drawn_round_where_it_will_stand():
    fight = golem(SPIT, Goblin=foe(10, 2))
    diagram = rehearsed(fight, "Spit", "Goblin", approach=True).diagram
    size, xs = fight.token("Goblin").place.x - fight.token("Mira").place.x, diagram.range[::2]
    left = diagram.route[-1].x - 3 * size / 8
    assert (min(xs), max(xs)) == pytest.approx((left, left + 7 * size / 8), abs=3)


def test_c2_out_of_turn_the_rehearsal_says_so_and_still_draws_the_route():
    rehearsal = rehearsed(golem(CLAW).do("next"), "Claw", "Goblin", approach=True)
    assert (say(rehearsal.refusal), len(rehearsal.diagram.route)) == ("It is not Mira's turn.", 3)


def test_c2_the_rehearsal_of_a_companion_that_is_away_or_unbound_is_a_refusal():
    fight = unfielded(CLAW)
    assert rehearsed(fight, "Claw", "Goblin").refusal.key == "Ruling.refused.not-here"
    (rehearsal,) = fight.link.deliver(Rehearse("rehearsal", Direct("Actor.nobody"), fight.table.facts()))
    assert rehearsal.refusal.key == "Ruling.refused.unbound"


def test_c2_the_candidates_say_where_they_are_and_whether_it_gets_there():
    fight = golem(CLAW, {"name": "Mend", "kind": "heal", "range": 5}, Orc=foe(13, 12))
    assert listed(rehearsed(fight, "Claw", approach=True)) == [
        ("Goblin", "15 ft east", True),
        ("Orc", "50 ft south-east", False),
        ("Mira", "5 ft west", True),
        ("Golem", "itself", True),
    ]
    assert listed(rehearsed(fight, "Mend"))[:2] == [
        ("Mira", "5 ft west", True),
        ("Goblin", "15 ft east", False),
    ]


@pytest.mark.parametrize(
    ("target", "doubtful"), [("Goblin", False), ("Bran", True), ("Golem", True), ("Body", True)]
)
def test_c2_a_blow_at_an_ally_or_a_body_is_doubtful(target, doubtful):
    assert (
        rehearsed(
            golem(CLAW, Bran=friend(3, 3), Body=foe(4, 3, conditions=["dead"])), "Claw", target, approach=True
        ).doubtful
        == doubtful
    )


@pytest.mark.parametrize(
    "keys",
    [
        {"Spy": foe(4, 2, conditions=["invisible"])},
        {"Spy": foe(4, 2, hidden=True)},
        {"Spy": foe(4, 2), "light": "dark", "Goblin": {"light": 5}},
    ],
)
def test_g5_a_rehearsal_is_the_same_with_an_unseen_creature_as_without(keys):
    keys = keys | {"Goblin": foe(8, 2, **keys.get("Goblin", {}))}
    there, gone = golem(CLAW, **keys), golem(CLAW, **keys).do("delete", who="Spy")
    for target in (None, "Goblin"):
        assert rehearsed(there, "Claw", target, approach=True) == rehearsed(
            gone, "Claw", target, approach=True
        )


def spreading(shape, feet, **keys):
    return {"name": "Blast", "kind": "save", "damage": "2d6", "area": {"shape": shape, "feet": feet}, **keys}


def blast(fight, **keys):
    return fight.do("command", who="Golem", ability="Blast", **keys)


def hurt(fight):
    return {name for name, it in fight.result()["creatures"].items() if it["hp"] < it["max_hp"]}


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("shape", ["cone", "line", "sphere", "cube", "emanation"])
def test_c7_an_area_catches_just_those_whom_the_rehearsal_showed(grid, shape):
    crowd = {f"Orc{x}-{y}": foe(x, y) for x in (9, 10, 12) for y in (1, 3, 4)}
    fight = golem(spreading(shape, 15, range=10), grid={"type": grid}, Goblin=foe(9, 2), **crowd)
    shown = rehearsed(fight, "Blast", "Goblin", approach=True)
    ringed = {fight.documents.tokens[token].name for token in shown.diagram.affected}
    assert shown.diagram.area and "Goblin" in ringed
    assert hurt(blast(fight, target="Goblin", approach=True)) == ringed


def test_c7_a_cone_at_a_space_gives_only_a_direction():
    fight = blast(golem(spreading("cone", 15)), aim=[30, 2], approach=True)
    assert (hurt(fight), fight["Golem"]["at"]) == ({"Goblin"}, [3, 2])


@pytest.mark.parametrize(("approach", "why"), [(False, "aim-too-far"), (True, None)])
def test_c7_a_sphere_at_a_space_has_to_be_in_range(approach, why):
    fight = blast(golem(spreading("sphere", 5, range=15)), aim=[7, 2], approach=approach)
    assert (refusal(fight), hurt(fight)) == (why, set() if why else {"Goblin"})


def test_c7_the_rehearsal_names_the_allies_in_an_area_apart():
    fight = golem(spreading("line", 30), Bran=friend(4, 2))
    lines = rehearsed(fight, "Blast", "Goblin").lines
    assert list(map(say, lines)) == ["In the area: Goblin.", "Allies in the area: Bran."]


@pytest.mark.parametrize("lurker", [None, {"hidden": True}, {"conditions": ["invisible"]}])
def test_c2_an_area_on_nobody_known_is_refused_alike_and_keeps_its_use(lurker):
    fight = golem(spreading("cone", 15, uses=1), Spy=lurker and foe(3, 4, **lurker))
    assert refusal(blast(fight, aim=[3, 5])) == "catches-nobody"
    assert hurt(blast(fight, target="Goblin")) == {"Goblin"}


def test_g5_the_gm_alone_hears_of_a_hidden_creature_in_the_area():
    fight = golem(spreading("cone", 15), Spy=foe(5, 2, hidden=True))
    assert "Spy" not in repr(rehearsed(fight, "Blast", "Goblin"))
    assert "area.hidden" in told(blast(fight, target="Goblin"))
    assert "Spy" not in players_read(fight)


def test_c7_an_offer_shows_its_uses_and_why_it_is_greyed():
    fight = golem(spreading("cone", 15, uses=1))
    assert [(offer.uses, offer.refusal) for offer in view(fight, "Golem").offers] == [((1, 1), None)]
    (offer,) = view(blast(fight, target="Goblin"), "Golem").offers
    assert offer.uses == (0, 1) and "Blast" in say(offer.refusal)


def test_c7_with_no_map_the_handler_names_those_in_the_area():
    fight = golem(spreading("cone", 15), Orc=foe(9, 9), tokens=False)
    fight.actor("Orc").name = "Goblin"
    assert listed(rehearsed(fight.settle(), "Blast"))[1:3] == [("Goblin", f"no. {n}", True) for n in (1, 2)]
    assert view(fight, "Golem").offers[0].most == 4
    assert hurt(blast(fight, target="Goblin", others=["Orc"], approach=True)) == {"Goblin", "Orc"}

"""The forecast, the panel's buttons, and what players are never shown."""

from fractions import Fraction
from itertools import product

import pytest

from tests.rules.cast import (
    CLAW,
    RETALIATE,
    automation,
    buttons,
    foe,
    friend,
    golem,
    has,
    offered,
    owl,
    players_read,
    press,
    question,
    unfielded,
    view,
    wall,
    wolf,
)
from wildbond.wording import say
from wildbond_protocol.facts import Bonus

NATURALIST = {"scores": [10, 10, 10, 14, 12, 8], "skills": {"nat": 3, "ani": 1}}
LURKERS = {
    "invisible": {"conditions": ["invisible"]},
    "hiding": {"conditions": ["hiding"]},
    "hidden": {"hidden": True},
    "secret": {"side": "secret"},
}


def rampages(ferocity, d4, total, **keys):
    fight = wolf(ferocity, rolls={"ferocity": [d4], "calm": [total]}, hold=["attack"], **keys)
    return fight.do("start").open == ["attack"]


def played_chance(ferocity, bonus, pick, **keys):
    """Every throw of the d4 and two d20s. Each d4 and face that counts is played as a real turn."""
    played = {
        (d4, face): rampages(ferocity, d4, face + bonus, **keys)
        for d4 in range(1, 5)
        for face in range(1, 21)
    }
    throws = list(product(range(1, 5), range(1, 21), range(1, 21)))
    return Fraction(sum(played[d4, pick(first, second)] for d4, first, second in throws), len(throws))


def first(one, _):
    return one


@pytest.mark.parametrize(
    ("ferocity", "bonus", "pick", "keys"),
    [
        (6, 5, first, {"Mira": NATURALIST, "Goblin": {"at": [9, 2]}}),
        (19, 5, max, {"Mira": NATURALIST | {"advantage_on": ["nat"]}}),
        (
            1,
            2,
            min,
            {
                "Mira": NATURALIST | {"disadvantage_on": ["ani"]},
                "traits": {"preset": "beastheart", "gain_bonus": 1},
                "rules": {"threshold": 4, "calm_base": -2},
            },
        ),
    ],
)
def test_w3_the_forecast_is_the_share_of_all_throws_that_end_in_a_rampage(ferocity, bonus, pick, keys):
    forecast = view(wolf(ferocity, **keys), "Fang").forecast
    assert forecast.chance == pytest.approx(played_chance(ferocity, bonus, pick, **keys))
    assert 0 < forecast.chance < 1
    assert not forecast.approximate


@pytest.mark.parametrize(
    ("ferocity", "keys", "chance"),
    [
        (5, {}, 0),
        (7, {"Mira": {"conditions": ["stunned"]}}, 0.5),
        (7, {"walls": [wall(5)]}, 0.5),
        (20, {"traits": {"always_calmed": True}}, 0),
        (20, {"Fang": {"conditions": ["stunned"]}}, 0),
        (20, {"rules": automation(rampage="off")}, 0),
        (9, {"rules": automation(ferocity="off")}, 0),
    ],
)
def test_w3_the_forecast_knows_when_there_is_no_check_or_no_rampage(ferocity, keys, chance):
    assert view(wolf(ferocity, **keys), "Fang").forecast.chance == chance


def test_w3_a_bonus_with_dice_makes_the_forecast_approximate():
    fight = wolf()
    fight.actor("Mira").skills["nat"] = Bonus(2, approximate=True)
    assert view(fight.settle(), "Fang").forecast.approximate


def test_w5_the_forecast_follows_the_tokens_and_its_route_is_the_one_taken():
    fight = wolf(walls=[{"from": [6, 0], "to": [6, 4], "blocks": ["move"]}])
    assert say(view(fight, "Fang").forecast.prey.text) == "From here it would go for Goblin."
    prey = view(fight.do("move", who="Mira", to=[5, 2]), "Fang").forecast.prey
    assert say(prey.text) == "From here it would go for Mira."
    assert fight.do("start")["Fang"]["path"] == [[p.x / 100, p.y / 100] for p in prey.sketch.route]


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ({"Orc": foe(12, 3)}, "From here it would go for one of these: Goblin, Orc."),
        ({"Fang": {"speed": 5}}, "From here it would Dash toward Goblin."),
        ({"Fang": {"conditions": ["blinded", "deafened"]}}, "It senses nobody, and would bolt."),
        ({"traits": {"picks_target": True}}, "Its caregiver would pick the target."),
    ],
)
def test_w5_the_forecast_says_what_it_would_do(keys, text):
    assert say(view(wolf(**keys), "Fang").forecast.prey.text) == text


@pytest.mark.parametrize("lurker", LURKERS)
def test_t2_no_card_or_forecast_names_a_hidden_creature_to_the_players(lurker):
    fight = wolf(Goblin=LURKERS[lurker], Fang={"senses": {"tremorsense": 60}})
    prey = view(fight, "Fang").forecast.prey
    assert prey.secret or "Goblin" not in say(prey.text)
    assert "Goblin" not in players_read(fight.do("start").do("undo"))
    assert ("Fang rampages at Goblin." in fight.said) == (lurker != "hidden")


@pytest.mark.parametrize("lurker", ["invisible", "secret"])
def test_t2_the_caregivers_pick_does_not_name_one(lurker):
    fight = wolf(Goblin=LURKERS[lurker], Orc=foe(12, 3), hold=["target"]).do("start")
    assert offered(fight) == ["someone unseen", "Orc"]


def test_t2_a_creature_that_is_only_heard_behind_a_wall_is_not_named():
    fight = wolf(walls=[wall(10, blocks=["move", "sight"])], Mira={"at": [8, 30]})
    assert view(fight, "Fang").forecast.prey.secret
    assert "Goblin" not in players_read(fight.do("start"))


@pytest.mark.parametrize("lurker", LURKERS)
def test_t2_a_summons_strike_and_a_commands_targets_do_not_name_one(lurker):
    assert "Goblin" not in players_read(
        owl(RETALIATE, Goblin=LURKERS[lurker]).do("attack", by="Goblin", to="Mira")
    )
    assert "Goblin" not in str(view(golem(CLAW, Goblin=LURKERS[lurker]), "Golem"))


def test_t2_a_commands_targets_leave_out_whoever_is_behind_a_wall():
    (offer,) = view(golem(CLAW, walls=[wall(5)]), "Golem").offers
    assert [name for _, name in offer.targets] == ["Mira", "Golem"]


def test_t2_a_hidden_villains_hidden_wolf_is_not_named():
    fight = wolf(
        Mira={"side": "hostile", "hidden": True, "kind": "npc"}, Fang={"hidden": True}, hold=["calm"]
    )
    fight.do("start").answer("calm").do("damage", to="Fang", amount=30).do("next", times=2).do("end")
    assert not {"Fang", "Mira"} & set(players_read(fight).replace("'", " ").replace(":", " ").split())


def test_t2_a_hidden_casters_summon_does_not_name_them():
    fight = owl(Mira={"side": "hostile", "hidden": True, "kind": "npc"}).do("damage", to="Mira", amount=3)
    assert "Mira" not in players_read(fight)


@pytest.mark.parametrize("secret", [False, True])
def test_w13_what_stopped_it_is_for_the_gm_and_no_door_is_mentioned_to_the_players(secret):
    door = {"door": "closed", "secret": secret, "blocks": ["move"]}
    fight = wolf(walls=[wall(10, **door)], rules={"dash_at_nearest": True}).do("start")
    assert f"It stops there: a {'wall' if secret else 'closed door'} is in the way." in fight.said
    assert "door" not in players_read(fight)
    assert "door" not in players_read(
        golem(walls=[wall(4, **door)]).do("command", who="Golem", move_to=[5, 3])
    )


def test_t7_the_targets_ac_is_for_the_gm_alone():
    fight = wolf(Goblin={"ac": 13}).do("start")
    assert "That was against AC 13." in fight.said
    assert "13" not in players_read(fight)


def prices(fight):
    return {
        label: (say(button.cost), button.refusal and say(button.refusal))
        for label, button in buttons(view(fight, "Golem")).items()
        if button.cost
    }


def test_g1_each_button_shows_its_cost_and_whether_that_is_still_there():
    fight = unfielded(CLAW).do("start")
    assert prices(fight) == {"Bring in": ("Action", None)}
    press(fight, view(fight, "Golem"), "Bring in", user="Mira")
    assert prices(fight) == {"Command": ("Bonus action", None), "Dismiss": ("Bonus action", None)}
    fight.do("command", who="Golem", move_to=[4, 4])
    assert prices(fight)["Dismiss"][1] == "Mira has already used their bonus action this turn."
    assert prices(fight.do("next"))["Command"][1] == "It is not Mira's turn."
    fight.do("next").do("damage", to="Golem", amount=33)
    assert prices(fight)["Bring in"][1] == "Golem needs at least 1 hit point to come back."


def test_g1_the_command_button_knows_that_a_stunned_companion_would_be_refused():
    assert (
        prices(golem().do("condition", to="Golem", add="stunned"))["Command"][1] == "Golem is incapacitated."
    )


def test_c7_command_offers_only_the_stated_active_abilities():
    fight = golem(CLAW, {"name": "Wings", "kind": "fly"}, {"name": "Dig", "kind": "invented"})
    assert [(offer.name, bool(offer.targets)) for offer in view(fight, "Golem").offers] == [
        ("Claw", True),
        ("Dig", False),
    ]


def test_c9_the_mount_button_becomes_dismount():
    fight = golem()
    press(fight, view(fight, "Golem"), "Mount", user="Mira")
    has(press(fight, view(fight, "Golem"), "Dismount", user="Mira"), "Golem", speed=30)
    assert fight.refused == []


def test_s2_the_panel_shows_the_time_left_to_its_owners_with_the_gms_buttons_marked():
    fight = owl(Bran=friend(9, 9, kind="character")).do("next", times=6)
    row = view(fight, "Owl")
    assert (say(row.badge), row.owners) == ("Owl: 1 round", fight.actor("Mira").owners)
    assert [label for label, button in buttons(row).items() if not button.gm_only] == ["Dismiss"]


def test_w4_the_panel_shows_the_dc_that_is_asked():
    fight = wolf(10, hold=["calm"]).do("start")
    assert f"DC {question(fight).dc} " in say(view(fight, "Fang").lines[0])

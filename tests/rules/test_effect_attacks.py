"""Effects that roll to hit, and retaliation against blows that come close together."""

from tests.rules.cast import CRITICAL, FOLLOW_UP, RETALIATE, foe, golem, has, owl
from wildbond_protocol.messages import Request
from wildbond_protocol.questions import RollDice

STRIKE = RETALIATE | {"attack_roll": True}


def dice(fight, purpose):
    bodies = [frame.body for frame in fight.link.heard if isinstance(frame, Request)]
    return [body for body in bodies if isinstance(body, RollDice) and body.purpose == purpose]


def test_s8_an_effects_critical_hit_doubles_its_dice():
    fight = owl(STRIKE, rolls={"attack": [15, CRITICAL, 15, 15]})
    fight.do("attack", by="Goblin", to="Mira").do("attack", by="Goblin", to="Mira")
    assert [roll.critical for roll in dice(fight, "effect")] == [True, False]


def test_c7_disadvantage_reaches_an_invented_attack():
    spit = {"name": "Spit", "kind": "invented", "effect": FOLLOW_UP | {"attack_roll": True}}
    fight = golem(spit, {"name": "Fumble", "kind": "disadvantage"}, Goblin={"at": [4, 2]})
    fight.do("command", who="Golem", ability="Fumble", target="Golem").do("next", times=2)
    fight.do("command", who="Golem", ability="Spit", target="Goblin")
    assert "attack with disadvantage" in fight.asked


def test_s7_it_strikes_at_the_blow_that_drops_the_caster_while_an_earlier_save_waits():
    fight = owl(RETALIATE, Mira={"hp": 10}, hold=["concentration"])
    fight.do("attack", by="Goblin", to="Mira").do("attack", by="Goblin", to="Mira")
    has(fight, "Goblin", hp=22)
    has(fight, "Owl", present=False)


def test_c7_an_invented_area_reaches_as_far_as_its_ability():
    roar = {
        "name": "Roar",
        "kind": "invented",
        "range": 15,
        "effect": {"target": "enemies", "outcome": "damage"},
    }
    fight = golem(roar, Orc=foe(7, 2)).do("command", who="Golem", ability="Roar")
    assert (fight["Goblin"]["hp"], fight["Orc"]["hp"]) == (26, 30)

"""T5: light, stealth and the GM's word, as a fight shows them."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import buttons, foe, golem, has, players_read, press, refusal, told, view, wall, wolf
from wildbond.rules.common.senses import sees, senses
from wildbond.runtime.situation import Situation
from wildbond.sim.headless.facts import read_facts
from wildbond.sim.scenario.words import BadScenario
from wildbond_protocol.events import RuleOnSenses, Undo
from wildbond_protocol.facts import Senses
from wildbond_protocol.ledger import Sensing
from wildbond_protocol.scene import Glow

DEAF = {"conditions": ["deafened"]}
DARKNESS = Glow(15, negative=True)


def perceives(fight, sense=sees, fang=(), goblin=(), vision_5e=None):
    """Whether Fang senses the Goblin, 20 ft off, given statuses that no scenario can."""
    now = Situation(read_facts(fight.documents, 0))
    me, other = (now.figures[fight.token(name).uuid] for name in ("Fang", "Goblin"))
    me = me._replace(token=replace(me.token, senses=vision_5e), actor=replace(me.actor, statuses=fang))
    other = other._replace(actor=replace(other.actor, statuses=goblin))
    return sense(fight.stage.terrain.board, now, me, other)


def rule(fight, verdict, other="Goblin"):
    return fight.submit(RuleOnSenses(fight.token("Fang").uuid, fight.token(other).uuid, verdict))


@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ({}, False),
        ({"Fang": {"senses": {"darkvision": 20}}}, True),
        ({"Fang": {"senses": {"darkvision": 15}}}, False),
        ({"Fang": {"senses": {"blindsight": 20}}}, True),
        ({"Fang": {"senses": {"truesight": 20}}}, True),
        ({"Fang": {"light": 20}}, True),
        ({"Mira": {"light": 50}}, True),
        ({"Mira": {"light": 50, "hidden": True}}, False),
        ({"lights": [{"at": [14, 2]}]}, True),
        ({"lights": [{"at": [14, 2]}], "walls": [wall(14)]}, False),
        ({"lights": [{"at": [14, 2]}], "walls": [wall(14, blocks=["move"])]}, True),
        ({"rules": {"ignore_light": True}}, True),
    ],
)
def test_t5_in_the_dark_it_sees_by_a_light_or_a_sense(keys, seen):
    assert perceives(wolf(light="dark", **keys)) == seen


@pytest.mark.parametrize(
    ("sheet", "keys", "seen"),
    [
        ({"darkvision": 60}, {}, False),
        ({"blindsight": 60}, {}, True),
        ({"truesight": 60}, {}, True),
        ({"darkvision": 60}, {"fang": ("devilsSight",)}, True),
        ({}, {"vision_5e": Senses(devils_sight=120)}, True),
        ({"blindsight": 60}, {"vision_5e": Senses()}, False),
        ({"blindsight": 60}, {"fang": ("echolocation", "deafened")}, False),
        ({}, {"vision_5e": Senses(truesight=60), "fang": ("blinded",)}, False),
    ],
)
def test_t5_what_pierces_a_darkness_source(sheet, keys, seen):
    fight = wolf(light="dark", Fang={"senses": sheet})
    fight.token("Goblin").light = DARKNESS
    assert perceives(fight, **keys) == seen


def test_t5_burning_burrowing_and_the_marks_of_vision_5e():
    night, day = wolf(light="dark", Fang={"senses": {"darkvision": 60}}), wolf()
    assert (perceives(night, goblin=("umbralSight",)), perceives(day, goblin=("umbralSight",))) == (
        False,
        True,
    )
    assert perceives(wolf(light="dark"), goblin=("burning",))
    assert not perceives(day, goblin=("burrowing",))
    assert perceives(day, goblin=("invisible",), vision_5e=Senses(see_invisibility=30))
    assert [perceives(day, senses, goblin=("invisible", *more)) for more in ((), ("inaudible",))] == [
        True,
        False,
    ]


def test_t5_the_forecast_and_the_rampage_follow_a_torch_and_the_gm_is_told_of_the_dark():
    fight = wolf(light="dark", Fang=DEAF, Mira={"light": 10})
    assert view(fight, "Fang").forecast.prey.sketch.target == fight.token("Mira").uuid
    fight.do("start")
    has(fight, "Mira", hp=19)
    assert told(fight).count("senses.too-dark") == 1
    assert "Goblin" not in players_read(fight)
    fight.do("move", who="Mira", to=[13, 2])
    assert view(fight, "Fang").forecast.prey.sketch.target == fight.token("Goblin").uuid


def test_t5_w4_the_gm_is_told_when_the_dark_cost_the_check_and_not_when_a_wall_did():
    assert "senses.too-dark" in told(wolf(light="dark", Fang=DEAF, Goblin=None).do("start"))
    assert "senses.too-dark" not in told(
        wolf(light="dark", Fang=DEAF, Goblin=None, walls=[wall(5)]).do("start")
    )


def test_t5_one_that_is_only_heard_in_the_dark_is_not_named_in_the_players_forecast():
    assert [view(wolf(light=light), "Fang").forecast.prey.secret for light in ("dark", "bright")] == [
        True,
        False,
    ]


@pytest.mark.parametrize("stealth", [{"conditions": ["hiding"]}, {"hidden": True}])
def test_t5_the_card_names_a_lurker_and_its_button_makes_it_sensed_until_undone(stealth):
    fight = wolf(0, Goblin=foe(9, 2, **stealth)).do("start")
    has(fight, "Fang", ferocity=2)
    press(fight, fight.cards[-1], "Fang senses Goblin")
    ruled = fight.cards[-1]
    assert "Goblin" not in players_read(fight)
    assert not perceives(fight, goblin=tuple(stealth.get("conditions", ())))
    fight.do("rampage", who="Fang")
    assert fight["Goblin"]["hp"] < 30
    fight.submit(Undo(ruled.id))
    assert fight.documents.entries(Sensing) == []
    assert view(fight, "Fang").forecast.prey.sketch.target == fight.token("Mira").uuid


@pytest.mark.parametrize(
    ("goblin", "keys", "named"),
    [
        (foe(12, 2), {}, True),
        (foe(20, 2), {}, False),
        (foe(12, 2), {"walls": [wall(10)]}, False),
        (foe(12, 2), {"Fang": {"senses": {"blindsight": 30}}}, False),
    ],
)
def test_t5_a_lurker_is_named_only_if_it_would_have_changed_the_rampage(goblin, keys, named):
    fight = wolf(Goblin={**goblin, "conditions": ["hiding"]}, **keys).do("start")
    assert ("senses.hiding-near" in told(fight)) == named


def test_t5_g3_after_that_button_the_rampage_can_be_sent_at_the_hidden_token():
    fight = wolf(Goblin={"hidden": True}).do("start").choose(target=["Goblin"])
    turn = next(card for card in fight.cards if "Fang senses Goblin" in buttons(card))
    press(press(fight, turn, "Fang senses Goblin"), turn, "Change target")
    assert (fight["Mira"]["hp"], fight["Goblin"]["hp"] < 30) == (30, True)
    assert len(fight.documents.entries(Sensing)) == 1
    assert "Goblin" not in players_read(fight)


def test_t5_a_hidden_token_that_one_creature_senses_stays_hidden_from_the_others():
    fight = wolf(Goblin={"hidden": True})
    rule(fight, "senses")
    now = Situation(read_facts(fight.documents, 0))
    around = {
        name: len(now.creatures_around(now.figures[fight.token(name).uuid])) for name in ("Fang", "Mira")
    }
    assert around == {"Fang": 2, "Mira": 1}


def test_t5_the_gm_can_rule_that_it_does_not_sense_one_until_the_combat_ends():
    fight = wolf(Fang={"senses": {"tremorsense": 60}}).do("start")
    press(
        fight,
        next(c for c in fight.cards if c.more and c.actor == fight.actor("Fang").uuid),
        "Fang does not sense Goblin",
    )
    assert not perceives(fight, senses)
    assert not perceives(fight)
    fight.do("end")
    assert perceives(fight, senses)
    rule(fight, "does-not-sense", "Mira")
    assert [entry.other for entry in fight.documents.entries(Sensing)] == [fight.token("Mira").uuid]


def test_t5_the_panel_asks_for_a_ruling_and_lifts_it():
    fight = wolf().choose(target=["Goblin"], confirm=["does-not-sense"])
    press(fight, view(fight, "Fang"), "Rule on its senses")
    assert not perceives(fight.restart_server(), senses)
    press(fight, view(fight, "Fang"), "Lift the ruling on Goblin")
    assert perceives(fight, senses)
    assert "Rule on its senses" in buttons(view(golem(), "Golem"))


def test_t5_a_player_cannot_rule_and_a_token_that_is_gone_is_refused():
    fight = wolf()
    fang = fight.token("Fang").uuid
    fight.submit(RuleOnSenses(fang, fight.token("Goblin").uuid, "senses"), "Mira")
    assert refusal(fight) == "not-yours"
    fight.submit(RuleOnSenses(fang, "Scene.gone.Token.gone", "senses"))
    assert refusal(fight) == "senses.gone"


def test_a_scenario_refuses_a_light_that_it_cannot_place():
    with pytest.raises(BadScenario, match="off the map"):
        wolf(lights=[{"at": [90, 2]}])
    with pytest.raises(BadScenario, match="starts on the map"):
        golem(Golem={"light": 20})

"""The form's presets: saves, areas, aid, durations and uses."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import (
    CLAW,
    companion_of,
    fight_of,
    foe,
    friend,
    golem,
    has,
    owl,
    press,
    refusal,
    state,
    told,
    unfielded,
    view,
)
from wildbond.wording import say
from wildbond_protocol.events import Propose, Revise, Undo
from wildbond_protocol.messages import Inquiry

CONE = {"shape": "cone", "feet": 20}
BREATH = {"name": "Breath", "kind": "save", "dc": 13, "damage": "3d6", "on_save": "half", "area": CONE}
ROAR = {"name": "Roar", "kind": "save", "save": "wis", "condition": "frightened"}
HARRY = {"name": "Harry", "kind": "aid", "range": 30}
MEND = {"name": "Mend", "kind": "heal", "uses": 2}


def use(fight, ability, target="Goblin"):
    return fight.do("command", who="Golem", ability=ability, target=target)


def icons(fight, name):
    return [(effect.kind, effect.name) for effect in fight.actor(name).effects]


def card_of(fight, key):
    return next(card for card in reversed(fight.cards) if any(key in line.key for line in card.lines))


def breathed(**keys):
    """The Goblin fails and the Orc saves, against 11 damage."""
    rolls = {"effect": [11], "save": [12, 13]}
    return use(golem(BREATH | keys, Orc=foe(5, 2), rolls=rolls), "Breath")


def test_c7_an_area_rolls_its_damage_once_and_asks_each_save():
    fight = breathed()
    assert fight.asked == ["effect", "save DC 13", "save DC 13"]
    assert [fight[name]["hp"] for name in ("Goblin", "Orc", "Mira")] == [19, 25, 30]


def test_c7_a_save_can_prevent_all_the_damage_and_always_prevents_the_condition():
    has(breathed(on_save="none"), "Orc", hp=30)
    fight = breathed(condition="blinded")
    has(fight, "Goblin", conditions=["blinded"])
    has(fight, "Orc", hp=25, conditions=[])


def test_c7_with_no_dc_it_is_the_handlers_spell_save_dc():
    assert use(golem(ROAR), "Roar").asked == ["save DC 13"]


def test_c7_the_gm_alone_is_told_of_a_hidden_creature_in_the_area():
    fight = use(golem(BREATH, Imp=foe(5, 2, hidden=True)), "Breath")
    assert [line.audience for line in fight.cards[-1].lines if "Imp" in say(line)] == ["gm"]
    has(fight, "Imp", hp=30)


def test_s8_the_gm_is_told_of_a_hidden_creature_in_an_effects_range():
    burst = {"trigger": "arrives", "target": "enemies", "outcome": "damage", "within": 10}
    assert "area.hidden" in told(owl(burst, Imp=foe(3, 3, hidden=True)))
    assert "area.hidden" not in told(owl(burst, Imp=foe(9, 3, hidden=True)))


def test_g3_one_undo_takes_back_the_damage_the_condition_and_the_use():
    fight = golem(BREATH | {"condition": "unconscious", "uses": 1}, Orc=foe(5, 2))
    before = state(fight)
    use(fight, "Breath").submit(Undo(fight.cards[-1].id))
    assert state(fight) == before
    assert refusal(use(fight, "Breath")) is None


def test_g3_an_undone_use_comes_back_whatever_was_spent_since():
    fight = use(golem(MEND), "Mend", "Mira")
    first = fight.cards[-1]
    use(fight.do("next", times=2), "Mend", "Mira").submit(Undo(first.id))
    has(fight, "Golem", uses={"Mend": 1})


def test_g3_a_late_number_is_halved_only_for_those_who_saved():
    fight = breathed()
    card = fight.cards[-1]
    fight.do("next").submit(Revise(card.id, "effect", "type", 16))
    assert [fight[name]["hp"] for name in ("Goblin", "Orc")] == [14, 22]


@pytest.mark.parametrize("turns", [0, 1])
def test_g3_a_save_that_is_counted_the_other_way_keeps_the_damage_roll(turns):
    for step, action, name, hp in (("save", "pass", "Goblin", 25), ("save#2", "fail", "Orc", 19)):
        fight = breathed()
        card = fight.cards[-1]
        (fight.do("next") if turns else fight).submit(Revise(card.id, step, action))
        has(fight, name, hp=hp)
        assert fight.asked.count("effect") == 1


def test_c7_aid_shows_on_the_handler_and_lapses_as_other_advantage_does():
    fight = use(golem(HARRY), "Harry")
    assert (icons(fight, "Mira"), icons(fight, "Goblin")) == ([("advantage", "Golem")], [])
    fight.do("attack", by="Goblin", to="Mira").do("next", times=2)
    assert icons(fight, "Mira")
    fight.do("next").do("attack", by="Mira", to="Goblin")
    assert (icons(fight, "Mira"), [roll for roll in fight.asked if "advantage" in roll]) == ([], [])


def test_c7_deleting_an_icon_ends_what_it_shows():
    fight = use(golem(HARRY), "Harry")
    fight.actor("Mira").effects.clear()
    assert fight.settle().do("attack", by="Mira", to="Goblin").asked[0] == "attack"


@pytest.mark.parametrize("rounds", [1, 3])
def test_c7_rounds_end_as_the_handlers_turn_starts(rounds):
    fight = use(golem(ROAR | {"rounds": rounds}), "Roar")
    assert icons(fight, "Goblin") == [("imposed", "Roar")]
    has(fight.do("next", times=2 * rounds - 1), "Goblin", conditions=["frightened"])
    has(fight.do("next"), "Goblin", conditions=[])
    assert fight.said[-1].endswith("Roar wears off for Goblin (frightened).")


def test_c7_a_new_round_does_not_end_it_before_the_handlers_turn():
    cast = {"Goblin": foe(6, 2), "Mira": friend(2, 2), "Golem": friend(3, 2, **companion_of("Mira", ROAR))}
    fight = fight_of(cast).do("bring-in", who="Golem").do("start").do("next")
    has(use(fight, "Roar").do("next"), "Goblin", conditions=["frightened"])
    has(fight.do("next"), "Goblin", conditions=[])


def test_c7_its_end_leaves_the_same_condition_from_elsewhere():
    fight = use(golem(ROAR), "Roar").do("condition", to="Goblin", add="frightened").do("next", times=2)
    has(fight, "Goblin", conditions=["frightened"])


def test_c7_a_second_use_renews_the_time():
    fight = use(use(golem(ROAR | {"rounds": 2}), "Roar").do("next", times=2), "Roar").do("next", times=2)
    assert icons(fight, "Goblin") == [("imposed", "Roar")]


def test_c7_it_ends_on_time_after_the_companion_has_left_and_after_an_outage():
    fight = use(golem(ROAR | {"rounds": 2}), "Roar").do("next", times=2).do("dismiss", who="Golem")
    has(fight.do("disconnect").do("next", times=4).do("reconnect"), "Goblin", conditions=[])


def test_c7_a_minute_or_less_ends_with_the_combat_and_more_goes_by_the_clock():
    has(use(golem(ROAR | {"rounds": 10}), "Roar").do("end"), "Goblin", conditions=[])
    fight = use(golem(ROAR | {"rounds": 20}), "Roar").do("next", times=2).do("end")
    has(fight.do("wait", seconds=113), "Goblin", conditions=["frightened"])
    has(fight.do("wait", seconds=1), "Goblin", conditions=[])


def test_c7_what_was_imposed_before_a_combat_counts_its_rounds():
    fight = use(unfielded(ROAR).do("bring-in", who="Golem"), "Roar").do("start")
    has(fight.do("edit", who="Mira", level=2), "Goblin", conditions=["frightened"])
    has(fight.do("next", times=2), "Goblin", conditions=[])


@pytest.mark.parametrize(
    ("rounds", "kind", "stays"), [(600, "short", 0), (601, "short", 1), (601, "long", 0)]
)
def test_c7_a_rest_takes_its_time(rounds, kind, stays):
    fight = use(unfielded(ROAR | {"rounds": rounds}).do("bring-in", who="Golem"), "Roar")
    has(fight.do("rest", by="Mira", kind=kind), "Goblin", conditions=["frightened"] * stays)


def test_c7_until_removed_is_a_choice():
    fight = use(golem(ROAR | {"rounds": 0}), "Roar").do("next", times=6).do("end")
    has(fight.do("rest", by="Mira", kind="long"), "Goblin", conditions=["frightened"])


def test_g3_undoing_its_end_gives_one_more_round():
    fight = use(golem(ROAR), "Roar").do("next", times=2)
    fight.submit(Undo(card_of(fight, "lasts.over").id))
    has(fight.do("next"), "Goblin", conditions=["frightened"])
    has(fight.do("next"), "Goblin", conditions=[])


def test_c7_an_immune_creature_gets_no_icon():
    fight = use(golem(ROAR, Goblin={"never": ["frightened"]}), "Roar")
    assert (icons(fight, "Goblin"), "attack.immune" in told(fight)) == ([], True)


def test_s5_a_timed_stun_dispels_the_casters_summon():
    stun = {"trigger": "turn-end", "target": "character", "outcome": "condition", "condition": "stunned"}
    has(owl(stun | {"rounds": 1}).do("next"), "Owl", present=False)


def test_c7_with_no_use_left_it_is_refused_and_costs_nothing():
    fight = use(golem(MEND | {"uses": 1}, CLAW, Goblin={"at": [4, 2]}), "Mend", "Mira").do("next", times=2)
    assert view(fight, "Golem").offers[0].refusal
    assert refusal(use(fight, "Mend", "Mira")) == "no-uses"
    assert refusal(use(fight, "Claw")) is None


@pytest.mark.parametrize(
    ("rest", "taken", "left"), [("long", "short", 1), ("long", "long", 2), ("short", "short", 2)]
)
def test_c5_the_handlers_rests_restore_its_uses(rest, taken, left):
    fight = use(golem(MEND | {"rest": rest}), "Mend", "Mira").do("end").do("dismiss", who="Golem")
    has(fight.do("rest", by="Mira", kind=taken), "Golem", uses={"Mend": left})


def test_c5_a_level_up_or_an_edit_restores_no_use():
    fight = use(golem(MEND), "Mend", "Mira").do("edit", who="Mira", max_hp=40)
    design = fight.design("Golem")
    fight.submit(Propose(replace(design, abilities=(replace(design.abilities[0], formula="2d6"),))))
    has(fight, "Golem", max_hp=43, uses={"Mend": 1})


def test_c5_it_recharges_on_a_d6_as_the_handlers_turn_starts():
    fight = golem(BREATH | {"recharge": 5}).roll(recharge=[4, 5]).do("next", times=2)
    assert "recharge" not in fight.asked
    assert refusal(use(use(fight, "Breath").do("next", times=2), "Breath")) == "not-recharged"
    assert refusal(use(fight.do("next", times=2), "Breath")) is None
    assert fight.asked.count("recharge") == 2
    has(fight.do("end").do("rest", by="Mira", kind="short"), "Golem", uses={"Breath": 1})


def test_g3_the_gm_can_undo_a_recharge():
    fight = use(golem(BREATH | {"recharge": 5}).roll(recharge=[6]), "Breath").do("next", times=2)
    has(press(fight, fight.cards[-1], "Undo"), "Golem", uses={"Breath": 0})


def test_c9_an_ability_can_state_its_speed():
    speeds = golem({"name": "Wings", "kind": "fly", "speed": 60}, {"name": "Fins", "kind": "swim"})
    assert (speeds.actor("Golem").speeds.fly, speeds.actor("Golem").speeds.swim) == (60, 30)


def previewed(fight, **changes):
    design = fight.design("Golem")
    design = replace(design, abilities=(replace(design.abilities[0], **changes),))
    return fight.link.deliver(Inquiry("inquiry", design, fight.table.facts()))[0]


def test_c7_the_preview_says_all_that_a_save_does():
    fight = unfielded(BREATH | {"condition": "blinded", "rounds": 10, "recharge": 5, "damage_type": "fire"})
    assert [say(line) for line in previewed(fight).lines[-6:]] == [
        "Dice: 3d6 fire damage.",
        "Area: a 20 ft cone.",
        "It imposes: blinded.",
        "It lasts 1 minute.",
        "A DC 13 Dexterity save halves the damage, and prevents the rest.",
        "Uses: 1. It recharges on 5 or more on a d6.",
    ]


def test_c7_an_ability_that_would_do_nothing_is_not_saved():
    fight = unfielded(BREATH, Orc=friend(9, 9))
    flat = replace(fight.design("Golem").abilities[0].area, feet=0)
    for changes, key in (
        ({"formula": " "}, "save-does-nothing"),
        ({"area": flat}, "no-area"),
        ({"kind": "item"}, "no-item"),
    ):
        assert [line.key for line in previewed(fight, **changes).problems] == [f"Ruling.problem.{key}"]

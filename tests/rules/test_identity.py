"""T2, T8 and G4: what is a creature, who is who, and the GM's being told."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import (
    CLAW,
    buttons,
    fight_of,
    foe,
    friend,
    golem,
    has,
    owl,
    press,
    refusal,
    short,
    summon_of,
    told,
    view,
    wolf,
    wolf_of,
)
from tests.rules.messy import activate, begin, cave, drop, settle
from wildbond.sim.headless import acts, forms, tracker
from wildbond.sim.headless.commands import carry_out
from wildbond.sim.headless.documents import GM, Item
from wildbond_protocol.commands import AddEffect, RemoveEffect
from wildbond_protocol.designs import Cost, WildDesign
from wildbond_protocol.events import Propose
from wildbond_protocol.facts import ActiveEffect
from wildbond_protocol.ledger import ActiveSummon

SECOND, NONE = "Vex, number 2 from the left", "None of them"


@pytest.mark.parametrize(
    ("keys", "counts"),
    [
        ({"thing": "loot"}, False),
        ({"thing": "spell"}, False),
        ({"hp": 0, "max_hp": 0, "kind": "character"}, False),
        ({"creature": False}, False),
        ({"conditions": ["ethereal"]}, False),
        ({"thing": "spell", "creature": True}, True),
        ({"kind": "other", "creature": True}, True),
        ({"hp": 0, "max_hp": 0, "creature": True}, True),
        ({"hidden": True, "creature": True}, False),
    ],
)
def test_t2_what_counts_as_a_foe(keys, counts):
    has(wolf(0, Goblin=foe(9, 2, **keys)).do("start"), "Fang", ferocity=2 + counts)


def test_t2_two_ethereal_creatures_meet_and_the_caregiver_is_out_of_reach():
    ethereal = {"conditions": ["ethereal"]}
    fight = wolf(Fang=ethereal, Goblin=ethereal, Mira=friend(7, 2)).do("start")
    assert not any(asked.startswith("calm") for asked in fight.asked)
    has(has(fight, "Goblin", hp=19), "Mira", hp=30)


def test_t2_a_command_cannot_touch_an_ethereal_foe():
    fight = golem(CLAW, Goblin=foe(4, 2, conditions=["ethereal"]))
    assert refusal(fight.do("command", who="Golem", ability="Claw", target="Goblin")) == "out-of-range"


def test_t8_a_transformed_companion_has_its_forms_speed_and_attack_and_its_own_ferocity():
    fight = wolf().do("transform", who="Fang", hp=9, speed=10, weapon={"damage_type": "fire"})
    has(fight.do("start"), "Fang", moved=15, ferocity=0)
    fight.documents.actor(fight.actor("Goblin").uuid).damage_factors["fire"] = 0
    assert "rampage.at" in told(fight.do("rampage", who="Fang"))
    has(fight, "Goblin", hp=30)
    assert "wild.no-attack" not in told(fight)
    has(fight.do("edit", who="Fang", ferocity=3).do("revert", who="Fang"), "Fang", ferocity=3, hp=30)


def test_t8_a_form_that_runs_out_of_its_own_hit_points_has_not_fallen():
    fight = owl().do("transform", who="Mira", hp=5).do("damage", to="Mira", amount=5).do("revert", who="Mira")
    has(fight, "Owl", present=True)
    fight = wolf().do("transform", who="Fang", hp=5).do("damage", to="Fang", amount=5)
    has(fight, "Fang", conditions=[])
    assert [short(notice.text) for notice in fight.outlook.notices] == ["notice.form-spent"]


def test_t8_a_summon_that_ends_in_another_form_leaves_no_concentration_behind():
    fight = owl().do("transform", who="Mira", hp=20).do("next", times=6)
    has(fight, "Owl", present=False)
    has(fight.do("revert", who="Mira"), "Mira", concentrating=0)


def test_t8_concentration_that_is_ended_by_hand_in_another_form_stays_ended():
    fight = owl().do("transform", who="Mira", hp=20)
    fight.documents.actor(fight.token("Mira").actor).effects.clear()
    has(settle(fight), "Owl", present=False)
    has(fight.do("revert", who="Mira"), "Mira", concentrating=0)


def polymorph(fight, token):
    actor = fight.documents.actor(token.actor)
    forms.transform(fight.table, actor, 5, Item("bite000000000000", "Bite", "attack"))
    settle(fight)


def revert(fight, token):
    """Gives the token that replaces it."""
    before = set(fight.documents.tokens)
    forms.revert(fight.table, fight.documents.actor(token.actor))
    (new,) = fight.documents.tokens.keys() - before
    settle(fight)
    return fight.documents.tokens[new]


def test_t8_an_unlinked_token_reverts_with_the_effects_that_it_has_been_given_and_no_others():
    fight, (token,) = unbound(5)
    old, new, last = (ActiveEffect(name, "armor", amount=1) for name in ("old", "new", "last"))
    carry_out(fight.documents, "1", AddEffect(token.actor, old))
    polymorph(fight, token)
    for command in (RemoveEffect(token.actor, "old"), *(AddEffect(token.actor, it) for it in (new, last))):
        carry_out(fight.documents, "2", command)
    back = fight.documents.actor(revert(fight, token).actor)
    assert back.effects == [new, last]
    carry_out(fight.documents, "3", RemoveEffect(token.actor, "new"))
    assert back.effects == [last]


@pytest.mark.parametrize("caster_leaves", [False, True])
def test_t8_a_summon_goes_on_as_the_token_that_replaces_its_own(caster_leaves):
    fight = owl()
    token = fight.token("Owl")
    if caster_leaves:
        fight.do("end")
        activate(fight, cave(fight))
        drop(fight, "Mira", 2, linked=True)
    for _ in range(2):
        polymorph(fight, token)
        token = revert(fight, token)
        assert [active.token for active in fight.documents.entries(ActiveSummon)] == [token.uuid]
    has(fight, "Mira", concentrating=1).do("dismiss", who="Owl")
    assert token.uuid not in fight.documents.tokens


def test_t8_a_copy_of_a_transformed_summon_does_not_replace_it():
    fight = owl()
    token = fight.token("Owl")
    polymorph(fight, token)
    copy = drop(fight, "Goblin", 9)
    copy.formerly = token.formerly
    fight.documents.actor(copy.actor).before_form = fight.actor("Goblin")
    fight.documents.delete_token(token.uuid)
    has(settle(fight), "Mira", concentrating=0)
    assert copy.uuid in fight.documents.tokens


def test_t8_a_commanded_companions_numbers_come_from_its_handlers_own_form():
    has(golem(CLAW).do("transform", who="Mira", hp=5), "Golem", max_hp=33)


def test_t8_a_transformed_commanded_companion_only_moves_and_a_refusal_costs_nothing():
    fight = golem(CLAW, Goblin=foe(4, 2)).do("transform", who="Golem", hp=5)
    assert refusal(fight.do("command", who="Golem", ability="Claw", target="Goblin")) == "other-form"
    has(fight.do("command", who="Golem", move_to=[3, 5]), "Golem", at=[3, 5])


def villain(**keys):
    """Vex has no token yet."""
    vex = {"token": False, "side": "hostile", "kind": "npc", "slots": 1}
    return fight_of({"Vex": vex, "Worg": wolf_of("Vex", 8, 2), "Mira": friend(20, 20)}, **keys)


def test_t8_a_villains_beast_takes_its_side_and_follows_a_fresh_token_on_any_scene():
    fight = villain()
    assert fight.token("Worg").disposition == -1
    begin(fight, drop(fight, "Vex", 2))
    has(fight.do("end"), "Worg", ferocity=0)
    activate(fight, cave(fight))
    begin(fight, drop(fight, "Vex", 2))
    assert told(fight)[-1] == "hindered.away"
    has(press(fight, fight.cards[-1], "Bring along").do("next"), "Worg", ferocity=2)


def test_t8_where_several_tokens_may_be_the_villain_the_gm_is_asked_once():
    fight = villain()
    fight.stage.played += 1
    tokens = [drop(fight, "Vex", column) for column in (2, 4)]
    settle(fight)
    begin(fight, *tokens)
    has(fight.do("next", times=3), "Worg", ferocity=0)
    assert told(fight) == ["token.which"]
    assert set(buttons(fight.cards[0])) <= set(buttons(view(fight, "Worg")))
    press(fight, fight.cards[0], SECOND)
    has(fight.do("next"), "Worg", ferocity=0)
    has(fight.do("next"), "Worg", ferocity=2)
    fight.documents.delete_token(tokens[1].uuid)
    assert told(settle(fight))[-1] == "token.which"
    count = len(press(fight, fight.cards[-1], NONE).cards)
    assert len(fight.do("next", times=3).cards) == count


def test_g4_a_caster_in_doubt_spends_no_slot():
    fight = villain(Imp=summon_of("Vex"))
    first, _ = (fight.documents.actor(drop(fight, "Vex", column).actor) for column in (2, 4))
    settle(fight).stage.played += 1
    acts.use_item(fight.table, first, first.items[fight.design("Imp").spell], GM)
    assert (refusal(settle(fight)), first.slots, first.effects) == ("token.in-doubt", 1, [])


def test_t8_a_combat_left_running_on_another_scene_has_no_say():
    fight = wolf(0).do("start").do("next")
    old, home = fight.documents.combat, fight.token("Fang").place
    activate(fight, cave(fight))
    mira, fang = drop(fight, "Mira", 2, linked=True), drop(fight, "Fang", 9, linked=True)
    goblin = drop(fight, "Goblin", 12)
    begin(fight, mira, goblin)
    fight.do("edit", who="Fang", ferocity=6)
    tracker.end(fight.table, old)
    has(settle(fight), "Fang", ferocity=6)
    fight.do("rampage", who="Fang")
    assert (fight.token("Fang").place, fight.documents.actor(goblin.actor).vitals.hp) == (home, 21)
    assert fang.place != fight.stage.terrain.place((9, 10), 1)


@pytest.mark.parametrize("elsewhere", [True, False])
def test_t8_a_combat_that_was_left_costs_no_action(elsewhere):
    fight = golem(CLAW).do("dismiss", who="Golem").do("next")
    if elsewhere:
        activate(fight, cave(fight))
        drop(fight, "Mira", 2, linked=True)
    else:
        tracker.end(fight.table, begin(fight, fight.token("Mira")))
    has(settle(fight).do("bring-in", who="Golem"), "Golem", present=True)


def unbound(*columns, **keys):
    """The world actor Wolf has unlinked tokens in these columns."""
    fight = fight_of(
        {"Mira": friend(2, 2, kind="character"), "Wolf": {"token": False, "side": "hostile"}}, **keys
    )
    return fight, [drop(fight, "Wolf", column) for column in columns]


def bind(fight, **fields):
    beast = fight.actor("Wolf")
    design = WildDesign(beast.uuid, fight.actor("Mira").uuid, beast.items["weapon0000000000"].activity)
    return fight.submit(Propose(replace(design, **fields)))


def bound(fight):
    (design,) = fight.documents.entries(WildDesign)
    return design


@pytest.mark.parametrize("mira", [{}, {"token": False}])
def test_t8_binding_a_world_actor_tames_its_only_token(mira):
    fight, (token,) = unbound(5, Mira=mira)
    bind(fight)
    assert (token.actor, token.disposition, bound(fight).companion) == (
        fight.actor("Wolf").uuid,
        1,
        token.actor,
    )


def test_t8_a_beast_whose_actor_others_share_is_bound_as_a_copy_and_the_card_asks_for_its_token():
    fight, tokens = unbound(5, 7)
    stock = fight.actor("Wolf")
    card = bind(fight, costs=(Cost(f"{stock.uuid}.Item.weapon0000000000", 1),))
    design = bound(fight)
    assert (stock.owners, stock.saves_against_death) == ((), False)
    assert design.costs[0].item.startswith(design.companion) and design.companion != stock.uuid
    assert [token.disposition for token in tokens] == [-1, -1]
    press(fight, card, "Wolf, number 2 from the left")
    assert refusal(press(fight, card, "Wolf, number 1 from the left")) == "already-here"
    assert [(token.actor == design.companion, token.disposition) for token in tokens] == [
        (False, -1),
        (True, 1),
    ]


def test_t8_a_token_on_another_scene_is_never_taken_for_the_companion():
    fight, _ = unbound()
    far = drop(fight, "Wolf", 5, scene=cave(fight))
    card = bind(fight)
    assert (far.is_linked, fight.actor("Wolf").owners) == (False, ())
    press(fight, card, "Bring along")
    assert [token.scene for token in fight.documents.tokens_of(bound(fight).companion)] == [
        fight.token("Mira").scene
    ]


def test_t8_what_cannot_be_bound_says_why():
    fight, (token,) = unbound(5)
    fresh = "Actor.Fresh00000000000"
    bind(fight, caregiver=token.actor)
    assert refusal(fight) == "problem.own-caregiver"
    bind(fight, companion=fresh, from_token=token.uuid, caregiver=token.actor)
    assert refusal(fight) == "problem.own-caregiver"
    bind(fight, companion=fresh, from_token=f"{token.uuid}x")
    assert refusal(fight) == "token.gone"
    fight.documents.actor(token.actor).before_form = fight.actor("Wolf")
    bind(fight, companion=fresh, from_token=token.uuid)
    assert refusal(fight) == "token.transformed"


@pytest.mark.parametrize(
    ("step", "keys", "why", "cure"),
    [
        ("pause", {"who": "Fang"}, "hindered.paused", "Resume it"),
        ("damage", {"to": "Fang", "amount": 99}, "hindered.dead", "Bring it back to life"),
        ("travel", {"who": "Fang", "to": [3, 3]}, "hindered.away", "Bring along"),
    ],
)
def test_g4_the_gm_is_told_once_why_not_and_the_button_cures_it(step, keys, why, cure):
    fight = wolf(0).do(step, **keys).do("start").do("next", times=5)
    assert told(fight).count(why) == 1
    assert why in map(short, view(fight, "Fang").lines) and cure in buttons(view(fight, "Fang"))
    has(press(fight, fight.cards[-1], cure).do("next"), "Fang", ferocity=2)


def test_g4_a_hindrance_that_comes_back_is_news_again():
    fight = wolf(0).do("pause", who="Fang").do("start").do("resume", who="Fang").do("next", times=2)
    assert told(fight.do("pause", who="Fang").do("next", times=2)).count("hindered.paused") == 2


def test_g4_a_pause_of_everything_has_its_cure_on_its_card_and_in_the_panel():
    fight = wolf(0).do("pause").do("start").do("next")
    assert "Resume everything" in buttons(view(fight, "Fang"))
    has(press(fight, fight.cards[0], "Resume everything").do("next"), "Fang", ferocity=2)

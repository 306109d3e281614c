"""Drafts, approval, unbinding, and who may ask for what."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import (
    CLAW,
    FOLLOW_UP,
    RETALIATE,
    buttons,
    companion_of,
    foe,
    friend,
    has,
    press,
    state,
    summon_of,
    told,
    unfielded,
    wolf_of,
)
from wildbond.rules.common import drafts
from wildbond.sim.headless.documents import GM
from wildbond.wording import say
from wildbond_protocol import events
from wildbond_protocol.designs import Effect, HouseRules, SummonEffect
from wildbond_protocol.ledger import entry_key
from wildbond_protocol.messages import Inquiry

NAMES = ["Fang", "Owl", "Golem"]


def party(draft=False, **keys):
    roles = {"Fang": wolf_of("Mira", 20, 20), "Owl": summon_of("Mira", FOLLOW_UP), "Golem": {}}
    roles = {name: role | {"draft": draft} for name, role in roles.items()}
    return unfielded(CLAW, **roles | {"Bran": friend(9, 9, kind="character")} | keys)


def in_force(fight, name):
    return fight.ledger.get(entry_key(fight.design(name)))


def propose(fight, name, user="Mira", /, **changes):
    return fight.submit(events.Propose(replace(fight.design(name), **changes)), user)


@pytest.mark.parametrize("name", NAMES)
def test_s8_a_players_draft_takes_effect_only_when_the_gm_approves_it(name):
    fight = party(draft=True)
    assert (fight.outlook.creatures, fight.orders, len(fight.outlook.drafts)) == ((), {}, 3)
    assert in_force(fight.do("approve", who=name), name) == fight.design(name)
    assert (len(fight.outlook.creatures), len(fight.outlook.drafts)) == (1, 2)


@pytest.mark.parametrize("name", NAMES)
def test_s8_a_draft_that_is_turned_down_cannot_be_approved(name):
    fight = party(draft=True).do("reject", who=name).do("approve", who=name)
    assert (in_force(fight, name), fight.refused) == (None, [2])


def test_s8_a_players_change_leaves_the_approved_design_in_force():
    fight = party()
    card = propose(fight, "Owl", tier="strong")
    assert in_force(fight, "Owl").tier == "neutral"
    assert in_force(press(fight, card, "Approve"), "Owl").tier == "strong"


def test_s8_the_gm_approves_only_the_draft_that_they_read():
    fight = party()
    read = propose(fight, "Golem", upgrades=1)
    propose(fight, "Golem", upgrades=9)
    assert told(press(fight, read, "Approve"))[-1] == "refused.draft-changed"


def test_s8_only_so_many_drafts_can_wait(monkeypatch):
    monkeypatch.setattr(drafts, "MAX_DRAFTS", 2)
    fight = party()
    for number in range(3):
        card = propose(fight, "Owl", id=f"{number:016}", spell=f"{number:016}")
    assert (card.state, len(fight.outlook.drafts)) == ("refused", 2)


def test_s8_the_draft_shows_the_gm_all_that_it_would_do():
    stun = {"target": "enemies", "outcome": "condition", "condition": "stunned", "save": "int", "dc": 19}
    fight = party(
        draft=True,
        Owl=summon_of("Mira", RETALIATE | {"damage": "9d9", "within": 35, "attack_roll": True}),
        Golem=companion_of("Mira", {"name": "Glare", "kind": "invented", "range": 95, "effect": stun}),
        Fang=wolf_of("Mira", 20, 20, traits={"gain_bonus": 7}) | {"items": [{"name": "Howl", "cost": 1}]},
    )
    text = " ".join(say(line) for name in NAMES for line in propose(fight, name).lines)
    facts = [
        "9d9",
        "35 ft",
        "attack roll",
        "stunned",
        "Intelligence",
        "DC 19",
        "95 ft",
        "gain: 7",
        "costs 1 Ferocity",
    ]
    assert [fact for fact in facts if fact not in text] == []


def test_c4_the_forms_preview_shows_the_working_and_changes_nothing():
    fight = party(draft=True)
    design = replace(fight.design("Golem"), upgrades=2, name=" ")
    (preview,) = fight.link.deliver(Inquiry("inquiry", design, fight.table.facts()))
    assert "Hit points 33: Mira's 30, +3 for Wisdom." in map(say, preview.lines)
    assert (preview.slots, list(map(say, preview.problems))) == (5, ["It needs a name."])


def with_effect(trigger, target, outcome):
    return {"effects": (SummonEffect(trigger, Effect(target, outcome)),)}


@pytest.mark.parametrize(
    ("name", "changes", "problem"),
    [
        ("Fang", lambda f: {"caregiver": "Actor.nobody"}, "no-character"),
        ("Fang", lambda f: {"companion": "Actor.nobody"}, "no-companion"),
        ("Fang", lambda f: {"companion": f.actor("Mira").uuid}, "own-caregiver"),
        ("Fang", lambda f: {"companion": f.actor("Golem").uuid}, "one-kind"),
        ("Fang", lambda f: {"attack": None}, "no-attack"),
        ("Fang", lambda f: {"attack": "gone.gone"}, "no-attack"),
        ("Owl", lambda f: {"id": "A" * 16}, "spell-taken"),
        ("Owl", lambda f: with_effect("hits", "other", "damage"), "no-formula"),
        ("Owl", lambda f: with_effect("hits", "other", "condition"), "no-condition"),
        ("Owl", lambda f: with_effect("arrives", "other", "advantage"), "no-other-party"),
        ("Golem", lambda f: {"companion": f.actor("Fang").uuid}, "actor-taken"),
        ("Golem", lambda f: {"abilities": f.design("Golem").abilities * 2}, "same-ability"),
        (
            "Golem",
            lambda f: {"abilities": (replace(f.design("Golem").abilities[0], name=""),)},
            "no-ability-name",
        ),
        (
            "Golem",
            lambda f: {"abilities": (replace(f.design("Golem").abilities[0], formula=""),)},
            "no-formula",
        ),
    ],
)
def test_g2_a_design_that_cannot_work_is_refused_with_the_reason(name, changes, problem):
    fight = party()
    before = dict(fight.ledger)
    card = fight.submit(events.Propose(replace(fight.design(name), **changes(fight))))
    assert (card.state, fight.ledger) == ("refused", before)
    assert f"problem.{problem}" in told(fight)


def test_g2_unbinding_puts_a_beast_back_as_it_was():
    fight = party(draft=True, Fang=foe(20, 20, draft=True, wild={"caregiver": "Mira"}))
    fang, token = fight.actor("Fang"), fight.token("Fang")
    fight.do("approve", who="Fang")
    assert (fang.owners, fang.saves_against_death, token.disposition) == (fight.actor("Mira").owners, True, 1)
    fight.do("unbind", who="Fang").do("start")
    assert (fang.owners, fang.saves_against_death, token.disposition, fight.asked) == ((), False, -1, [])


@pytest.mark.parametrize(
    ("name", "step", "keys"),
    [
        ("Golem", "bring-in", {}),
        ("Owl", "dismiss", {}),
        ("Fang", "set-ferocity", {"value": 9}),
        ("Fang", "pause", {}),
        ("Fang", "unbind", {}),
    ],
)
def test_g2_an_unbound_creature_is_no_longer_run(name, step, keys):
    assert told(party().do("unbind", who=name).do(step, who=name, **keys))[-1] == "refused.unbound"


def test_g2_unbinding_takes_a_commanded_companion_off_the_map():
    has(party().do("bring-in", who="Golem").do("unbind", who="Golem"), "Golem", present=False)


def test_g2_a_deleted_companion_is_forgotten_and_one_whose_character_is_deleted_waits():
    fight = party().do("delete", who="Fang", what="actor").do("delete", who="Mira", what="actor")
    assert [name for name in NAMES if in_force(fight, name)] == ["Golem"]
    assert len(fight.outlook.notices) == 1


def test_s8_giving_a_summon_another_spell_dispels_it_and_erases_the_old_one():
    fight = party().do("summon", who="Owl")
    fight.submit(events.Propose(replace(fight.design("Owl"), spell="B" * 16)))
    has(fight, "Owl", present=False)
    assert [item.id for item in fight.actor("Mira").items.values() if item.kind == "spell"] == ["B" * 16]


def in_play():
    fight = party(Fang=wolf_of("Mira", 20, 20, 8), hold=["calm"]).do("bring-in", who="Golem")
    return fight.do("summon", who="Owl").do("start").do("move", who="Golem", to=[4, 4])


def is_turned_away(fight, intent, user):
    before = state(fight), dict(fight.ledger), dict(fight.questions)
    card = fight.submit(intent, user)
    after = state(fight), fight.ledger, fight.questions
    return card and card.state == "refused" and after == before and not buttons(card)


def test_g3_no_player_can_use_an_override():
    fight = in_play()
    propose(fight, "Golem", upgrades=1)
    holders = [*fight.cards, *fight.outlook.creatures, *fight.outlook.drafts]
    intents = [b.intent for holder in holders for b in buttons(holder).values()]
    intents += [events.Pause(True), events.SetHouseRules(HouseRules(threshold=99))]
    intents += [events.Unbind(entry_key(fight.design("Fang"))), events.Revive(fight.actor("Fang").uuid)]
    intents += [events.Identify(fight.actor("Mira").uuid, fight.token("Mira").scene)]
    overrides = [intent for intent in intents if isinstance(intent, events.GmIntent)]
    assert {type(intent) for intent in overrides} == set(events.GmIntent.__args__)
    assert [intent for intent in overrides if not is_turned_away(fight, intent, "Mira")] == []


def test_g2_no_player_acts_for_anothers_character():
    fight = in_play()
    golem, owl, bran = fight.actor("Golem").uuid, fight.design("Owl").id, fight.actor("Bran").uuid
    intents = [
        events.Cast(owl),
        events.EndSummon(owl),
        events.BringIn(golem),
        events.Direct(golem),
        events.Dismiss(golem),
        events.Ride(golem, True),
        events.BringAlong(fight.actor("Mira").uuid),
        events.Propose(fight.design("Owl")),
        events.Propose(replace(fight.design("Golem"), handler=bran)),
    ]
    assert [intent for intent in intents if not is_turned_away(fight, intent, "Bran")] == []
    assert told(fight)[-len(intents) :] == ["refused.not-yours"] * len(intents)


def test_g3_a_players_refused_press_does_not_swallow_the_gms():
    fight = in_play()
    fight.submit(events.ForceRampage(fight.actor("Fang").uuid), "Mira")
    has(fight.do("rampage", who="Fang"), "Fang", ferocity=0)


def test_g2_an_unbound_summon_cannot_be_cast():
    fight = party().do("unbind", who="Owl")
    assert fight.submit(events.Cast(fight.design("Owl").id)).state == "refused"


def test_g2_binding_a_companion_again_keeps_its_ferocity_and_wounds():
    fight = party(Fang=wolf_of("Mira", 20, 20, 7)).do("damage", to="Golem", amount=5)
    for name in NAMES:
        propose(fight, name, GM)
    assert (fight["Fang"]["ferocity"], fight["Golem"]["hp"]) == (7, 28)


def test_w2_a_companion_bound_in_mid_turn_gains_from_the_next():
    fight = party(draft=True).do("start").do("approve", who="Fang")
    has(fight, "Fang", ferocity=0)
    has(fight.do("next", times=3), "Fang", ferocity=2)


def test_w2_one_token_of_several_can_be_made_a_companion():
    fight = party(Pup=foe(30, 30, linked_to="Goblin"))
    token = fight.token("Pup")
    propose(fight, "Fang", GM, companion="Actor.NewWolf000000000", from_token=token.uuid)
    fight.do("start")
    assert (fight.documents.actor(token.actor).ferocity, fight.actor("Goblin").ferocity) == (2, 0)
    assert "Pup" in fight.said[0]


def test_s1_an_adopted_spell_casts_the_summon_and_is_put_back_afterwards():
    fight = party(Mira={"items": [{"name": "Call", "activation": "action"}]})
    spell = list(fight.actor("Mira").items.values())[1]
    propose(fight, "Owl", GM, spell=spell.id, adopted=True, actor=fight.actor("Goblin").uuid)
    has(fight.do("use", by="Mira", item="Call"), "Owl", left=3)
    assert fight.do("unbind", who="Owl").actor("Mira").items[spell.id] == spell


def test_s8_effects_taken_off_a_summon_that_is_here_stop():
    fight = party(Owl=summon_of("Mira", FOLLOW_UP)).do("summon", who="Owl")
    propose(fight, "Owl", GM, effects=())
    has(fight.do("attack", by="Mira", to="Goblin"), "Goblin", hp=24)


def test_g2_a_draft_whose_character_is_deleted_cannot_be_approved():
    fight = party(draft=True).do("delete", who="Mira", what="actor").do("approve", who="Golem")
    assert told(fight)[-1] == "problem.no-character"

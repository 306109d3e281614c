"""dnd5e items as a commanded companion's abilities and as a summon's effects."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import (
    FOLLOW_UP,
    buttons,
    foe,
    friend,
    golem,
    has,
    owl,
    press,
    refusal,
    state,
    told,
    uncast,
)
from wildbond.wording import say
from wildbond_protocol.commands import WriteSpell
from wildbond_protocol.events import Propose, Revise, Unbind, Undo
from wildbond_protocol.ledger import entry_key
from wildbond_protocol.messages import Request
from wildbond_protocol.questions import RollDamage, RollDice

BLAST = {"kind": "save", "dc": 14, "damage": "2d6", "on_save": "half", "area": {"shape": "line", "feet": 30}}
STING = {"kind": "attack", "range": 20, "damage": "1d4", "condition": "poisoned", "rounds": 1}
GLARE = {"kind": "save", "save": "wis", "dc": 12, "condition": "frightened", "rounds": 1}


def with_item(feature, **keys):
    return golem({"name": "Trick", "kind": "item"}, features=[{"name": "Trick", **feature}], **keys)


def use(fight, target="Goblin"):
    return fight.do("command", who="Golem", ability="Trick", target=target)


def copy_on(fight, name):
    return next(item for item in fight.actor(name).items.values() if item.written)


def edit_activity(fight, name, **changes):
    item = copy_on(fight, name)
    item.written = replace(item.written, activities=(replace(item.written.activities[0], **changes),))
    return fight.settle()


def for_the_gm(fight):
    return [say(line) for line in fight.cards[-1].lines if line.audience == "gm"]


def sent(fight, kind):
    return [it.body for it in fight.link.heard if isinstance(it, Request) and isinstance(it.body, kind)]


def test_c7_an_items_area_save_damage_and_uses_are_resolved_and_undone():
    fight = with_item(BLAST | {"uses": 1}, Orc=foe(8, 2), rolls={"effect": [9], "save": [13, 14]})
    before = state(fight)
    assert use(fight).asked == ["effect", "save DC 14", "save DC 14"]
    assert [fight["Goblin"]["hp"], fight["Orc"]["hp"], fight["Golem"]["uses"]] == [21, 26, {"Trick": 0}]
    fight.submit(Undo(fight.cards[-1].id))
    assert state(fight) == before


@pytest.mark.parametrize("spell", [False, True])
def test_c7_what_follows_an_items_hit_ends_on_time(spell):
    fight = use(with_item(STING | {"spell": spell}))
    has(fight, "Goblin", hp=24, conditions=["poisoned"])
    has(fight.do("next", times=2), "Goblin", conditions=[])


def test_g3_a_miss_that_is_counted_as_a_hit_late_brings_the_items_effect():
    fight = use(with_item(STING | {"spell": True}, rolls={"attack": [2]}))
    card = has(fight, "Goblin", conditions=[]).cards[-1]
    fight.do("next").submit(Revise(card.id, "attack", "pass"))
    has(fight, "Goblin", hp=24, conditions=["poisoned"])


def test_c7_an_item_heals_or_gives_temporary_hit_points_to_itself():
    has(use(with_item({"kind": "heal"}, Mira={"hp": 9, "max_hp": 30}), "Mira"), "Mira", hp=13)
    has(use(with_item({"kind": "temp-hp", "affects": "self"}), None), "Golem", temp_hp=4)


def test_c7_an_area_spares_those_whom_the_item_spares():
    fight = use(with_item(BLAST | {"affects": "enemy"}, Bran=friend(5, 2)))
    assert (fight["Bran"]["hp"], fight["Goblin"]["hp"]) == (30, 26)


def test_c7_what_cannot_be_resolved_is_posted_for_the_gm_and_spends_its_use():
    fight = use(with_item({"kind": "summon", "uses": 2}), None)
    assert (list(fight.documents.posted.values()), fight["Golem"]["uses"]) == (["Trick"], {"Trick": 1})


@pytest.mark.parametrize(
    "feature",
    [
        {"kind": "utility", "condition": "unconscious"},
        {"kind": "utility", "condition": "invisible", "area": {"shape": "sphere", "feet": 20}},
        {"kind": "attack", "damage": "1d6", "affects": "self"},
        {"kind": "damage", "damage": "1d6", "description": "When a creature enters, it takes damage."},
    ],
)
def test_c7_data_that_could_well_mislead_is_posted(feature):
    fight = with_item(feature)
    before = state(fight)
    assert (state(use(fight)), len(fight.documents.posted)) == (before, 1)


def test_c7_a_lasting_spell_whose_dice_are_for_later_is_posted():
    later = {"spell": True, "description": "Whenever a creature enters, it takes damage."}
    assert use(edit_activity(with_item(BLAST | later), "Golem", rounds=10)).documents.posted
    assert not use(with_item(BLAST | later)).documents.posted


def test_c7_an_area_that_cannot_be_measured_is_posted():
    fight = edit_activity(with_item(BLAST), "Golem", shape="wall", area=None)
    has(use(fight, None), "Goblin", hp=30)
    assert fight.documents.posted


def test_c7_the_gm_is_quoted_what_the_text_adds_to_the_data():
    plain = "Each creature in the line makes a Dexterity saving throw, and takes half damage on a success."
    assert for_the_gm(use(with_item(BLAST | {"description": plain}))) == []
    fight = use(with_item(BLAST | {"description": f"{plain} It pushes them."}))
    assert for_the_gm(fight) == ["The text of Trick may say more than was applied: “It pushes them.”"]
    assert "Stoß" in for_the_gm(use(with_item(BLAST | {"description": "Ein Stoß wirft das Ziel um."})))[0]


def test_c7_a_condition_that_only_the_text_has_follows_when_it_is_sure_and_is_offered_otherwise():
    text = "The target must succeed on a Strength saving throw or be knocked prone."
    has(use(with_item({"kind": "save", "description": text})), "Goblin", conditions=["prone"])
    fight = use(with_item({"kind": "save", "description": f"If it is wet, {text}"}))
    has(fight, "Goblin", conditions=[])
    has(press(fight, fight.cards[-1], "Apply to Goblin: prone"), "Goblin", conditions=["prone"])


def test_c7_the_texts_time_counts_for_more_than_the_datas():
    text = "Failure: it has the Frightened condition until the start of the beast's next turn."
    fight = use(with_item(GLARE | {"rounds": 10, "description": text}))
    has(fight.do("next", times=2), "Goblin", conditions=[])


def test_c7_of_several_effects_the_gm_picks():
    fight = with_item(GLARE)
    (fear,) = copy_on(fight, "Golem").written.activities[0].effects
    use(edit_activity(fight, "Golem", effects=(fear, replace(fear, conditions=("charmed",)))))
    assert {"Apply to Goblin: frightened", "Apply to Goblin: charmed"} <= set(buttons(fight.cards[-1]))
    has(fight, "Goblin", conditions=[])


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda fight: fight.actor("Golem").items.clear(), "copy-missing"),
        (lambda fight: edit_activity(fight, "Golem", fault="formula"), "item-faulty"),
    ],
)
def test_c7_a_deleted_or_malformed_item_is_named_and_nothing_is_spent(spoil, why):
    fight = with_item(BLAST | {"uses": 1})
    spoil(fight)
    before = state(fight.settle()), dict(fight.ledger)
    assert (refusal(use(fight)), "Trick" in fight.said[-1]) == (why, True)
    assert (state(fight), fight.ledger) == before
    assert ["Trick" in say(notice.text) for notice in fight.outlook.notices] == [True]


def test_c7_a_preset_whose_item_was_changed_is_refused_by_name():
    fight = edit_activity(golem({"name": "Trick", "kind": "attack", "range": 30}), "Golem", kind="utility")
    assert (refusal(use(fight)), "Trick" in fight.said[-1]) == ("item-faulty", True)


def test_c7_an_edit_to_the_copy_counts_and_outlasts_a_save_and_its_source():
    fight = edit_activity(with_item(GLARE), "Golem", dc=17)
    fight.documents.items.clear()
    fight.submit(Propose(fight.design("Golem")))
    assert use(fight).asked == ["save DC 17"]


def spirit(feature, trigger="is-hit", target="other", make=owl, **keys):
    effect = {"trigger": trigger, "target": target, "outcome": "item", "item": "Trick"}
    return make(effect, features=[{"name": "Trick", **feature}], **keys)


def test_s8_an_item_reaches_the_enemies_in_its_own_range():
    fight = spirit(GLARE | {"range": 20}, "arrives", "enemies", Orc=foe(9, 2))
    assert [fight[name]["conditions"] for name in ("Goblin", "Orc", "Mira")] == [["frightened"], [], []]
    has(fight.do("next", times=3), "Goblin", conditions=[])


def test_s8_an_items_area_is_aimed_at_the_attacker():
    fight = spirit(BLAST, Goblin={"at": [6, 3]}, Orc=foe(4, 3)).do("attack", by="Goblin", to="Mira")
    assert (fight["Goblin"]["hp"], fight["Orc"]["hp"]) == (26, 26)


def test_s8_an_items_attack_is_the_casters_spell_attack_and_brings_what_follows_it():
    fight = spirit(STING).do("attack", by="Goblin", to="Mira")
    has(fight, "Goblin", hp=26, conditions=["poisoned"])
    assert [dice.formula for dice in sent(fight, RollDice) if dice.purpose == "attack"] == ["1d20+2"]


def test_s8_an_items_uses_run_out_and_recharge():
    fight = spirit(BLAST | {"recharge": 6}).roll(recharge=[6])
    fight.do("attack", by="Goblin", to="Mira").do("attack", by="Goblin", to="Mira")
    assert (fight["Goblin"]["hp"], "refused.not-recharged" in told(fight)) == (26, True)
    has(fight.do("next", times=2).do("attack", by="Goblin", to="Mira"), "Goblin", hp=22)


def test_s8_a_new_casting_starts_charged():
    fight = (
        spirit(BLAST | {"recharge": 6})
        .do("attack", by="Goblin", to="Mira")
        .do("dismiss", who="Owl")
        .do("end")
    )
    has(fight, "Mira", uses={"Trick": 0})
    has(fight.do("summon", who="Owl"), "Mira", uses={"Trick": 1})


def test_s8_the_caster_cannot_use_the_copy_and_it_goes_with_the_summon():
    fight = spirit(BLAST)
    assert [say(reason) for reason in fight.orders[fight.actor("Mira").uuid].gates.values()] == [
        "Trick belongs to Owl, which uses it by itself."
    ]
    fight.submit(Unbind(entry_key(fight.design("Owl"))))
    assert not any(item.written for item in fight.actor("Mira").items.values())


def test_s8_a_deleted_item_is_named():
    fight = spirit(BLAST)
    del fight.actor("Mira").items[copy_on(fight, "Mira").id]
    fight.settle().do("attack", by="Goblin", to="Mira")
    assert any("The item for Trick is missing" in line for line in fight.said)
    assert ["Trick" in say(notice.text) for notice in fight.outlook.notices] == [True]


def test_s8_effects_scale_with_the_slot():
    burst = {"trigger": "turn-end", "target": "enemies", "outcome": "damage", "upcast": "1d4"}
    fight = (
        uncast(FOLLOW_UP | {"upcast": "1d8"}, burst).do("start").do("summon", who="Owl", upcast=2).do("next")
    )
    assert [order.formula for order in fight.orders[fight.actor("Mira").uuid].rolls] == ["1d6 + 1d8 + 1d8"]
    assert sent(fight, RollDice)[-1].formula == "1d6 + 1d4 + 1d4"
    fight = spirit(BLAST, "arrives", "enemies", make=uncast).do("summon", who="Owl", upcast=3)
    assert [roll.scaling for roll in sent(fight, RollDamage)] == [3]


def test_s8_the_spells_description_says_what_the_summon_does():
    (written,) = sent(uncast(FOLLOW_UP | {"upcast": "1d8"}), WriteSpell)
    assert list(map(say, written.does))[1:] == [
        "When the caster hits: 1d6 force damage to the target.",
        "Each higher slot level adds 1d8.",
    ]

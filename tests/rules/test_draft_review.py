"""S8: typed work is never lost, and the GM sees all that a draft would change."""

import random
from typing import get_args

import msgspec
import pytest
from msgspec import inspect
from msgspec.structs import replace

from tests.rules.cast import buttons, intercept, press, told
from tests.rules.test_drafts import NAMES, in_force, party, propose
from wildbond.rules.common import comparison, drafts
from wildbond.runtime.situation import Situation
from wildbond.sim.headless.documents import GM
from wildbond.wording import say, texts
from wildbond_protocol import events
from wildbond_protocol.answers import Failed
from wildbond_protocol.commands import WriteSpell
from wildbond_protocol.designs import Cost, Design, Effect, Score, SummonEffect
from wildbond_protocol.ledger import Draft, ReturnedDraft, entry_key
from wildbond_protocol.messages import Inquiry


def entries(fight, kind):
    return [entry for entry in fight.ledger.values() if isinstance(entry, kind)]


def reads(fight, card):
    """The card as it stands now."""
    return [say(line) for line in fight.documents.cards[card.id].lines]


def has_buttons(fight, card):
    return bool(buttons(fight.documents.cards[card.id]))


def co_owner(fight):
    return replace(fight.stage.player(fight.stage.cast.named("Mira")), name="Second")


def test_a_draft_that_is_turned_down_goes_back_with_the_reason():
    fight = party()
    card = propose(fight, "Golem", upgrades=9)
    fight.submit(replace(buttons(card)["Turn down"].intent, reason=" Nine is {too} many. "))
    (back,) = entries(fight, ReturnedDraft)
    assert (back.design.upgrades, back.cause, back.reason) == (9, "turned-down", "Nine is {too} many.")
    assert reads(fight, card)[:2] == [
        "The GM turned this draft down.",
        "The GM's reason: Nine is {too} many.",
    ]
    assert not has_buttons(fight, card)
    propose(fight, "Golem", upgrades=1)
    assert (entries(fight, ReturnedDraft), len(entries(fight, Draft))) == ([], 1)


def test_a_draft_written_in_an_outage_that_fails_a_check_goes_back():
    fight = party().do("disconnect")
    propose(fight, "Owl", name=" ", tier="strong")
    (back,) = entries(fight.do("reconnect"), ReturnedDraft)
    assert (back.design.tier, back.cause) == ("strong", "refused")
    assert told(fight)[-2:] == ["problem.no-name", "draft.returned"]


def test_a_draft_that_queues_is_not_judged_on_facts_that_leave_out_its_character():
    fight = party().do("disconnect")
    for name in ("First", "Second"):
        propose(fight, "Owl", "Bran", id="B" * 16, caster=fight.actor("Bran").uuid, name=name)
    assert [draft.design.name for draft in entries(fight.do("reconnect"), Draft)] == ["Second"]
    assert [bool(card.buttons) for card in fight.cards[-2:]] == [False, True]


def test_what_a_gms_form_sent_is_kept_when_it_is_refused_or_foundry_fails(monkeypatch):
    fight = party()
    fight.submit(events.Propose(replace(fight.design("Golem"), name=""), keep=True))
    intercept(monkeypatch, WriteSpell, lambda *_: Failed("refused"))
    fight.submit(events.Propose(replace(fight.design("Owl"), tier="strong"), keep=True))
    assert [back.cause for back in entries(fight, ReturnedDraft)] == ["refused", "failed"]


def test_a_full_queue_returns_a_new_draft_and_still_takes_a_revision(monkeypatch):
    monkeypatch.setattr(drafts, "MAX_DRAFTS", 1)
    monkeypatch.setattr(drafts, "MAX_RETURNED_EACH", 1)
    fight = party()
    states = [propose(fight, name).state for name in ("Golem", "Golem", "Owl", "Fang")]
    assert states == ["done", "done", "refused", "refused"]
    assert [back.cause for back in entries(fight, ReturnedDraft)] == ["no-room"]
    assert told(fight)[-1] == "draft.not-kept"


def test_a_draft_waits_through_the_gms_own_edit_and_is_compared_with_it():
    fight = party()
    card = propose(fight, "Golem", size="lg")
    propose(fight, "Golem", GM, upgrades=2)
    assert reads(fight, card)[-2:] == ["Size: Medium → Large", "Upgrades: 2 → 0"]
    assert in_force(press(fight, fight.documents.cards[card.id], "Approve"), "Golem").size == "lg"
    assert (reads(fight, card)[0], reads(fight, card)[-1]) == (
        "The GM approved this draft.",
        "Upgrades: 2 → 0",
    )
    assert not has_buttons(fight, card)


def test_the_gm_who_saves_a_draft_unchanged_has_approved_it():
    fight = party()
    card = propose(fight, "Golem", size="lg")
    propose(fight, "Golem", GM, size="lg")
    assert (entries(fight, Draft), reads(fight, card)[0]) == ([], "The GM approved this draft.")


def test_an_older_drafts_card_is_outdated_and_cannot_turn_down_the_newer():
    fight = party()
    older = propose(fight, "Golem", upgrades=1)
    propose(fight, "Golem", upgrades=2)
    assert reads(fight, older)[0].startswith("Outdated") and not has_buttons(fight, older)
    assert told(press(fight, older, "Turn down"))[-1] == "refused.draft-changed"
    assert say(fight.cards[-1].title) == "Nothing was done"
    assert [draft.design.upgrades for draft in entries(fight, Draft)] == [2]


def test_only_its_author_discards_a_returned_draft():
    fight = party()
    propose(fight, "Golem", name="")
    discard = events.DiscardDraft(entry_key(fight.design("Golem")))
    fight.submit(discard, "Bran")
    assert len(entries(fight, ReturnedDraft)) == 1
    assert (fight.submit(discard, "Mira"), entries(fight, ReturnedDraft)) == (None, [])


@pytest.mark.parametrize("seed", range(8))
def test_each_players_latest_work_is_approved_waiting_or_returned(seed):
    fight, dice = party(), random.Random(seed)
    design = fight.design("Golem")
    key, latest, approved = entry_key(design), {}, []
    for number in range(1, 16):
        act = dice.choice(["draft", "draft", "faulty", "edit", "approve", "reject", "unbind"])
        if act in ("draft", "faulty"):
            author = dice.choice(["Mira", co_owner(fight)])
            latest[author] = replace(design, upgrades=number, name="Golem" if act == "draft" else "")
            fight.submit(events.Propose(latest[author]), author)
        elif act == "edit":
            fight.submit(events.Propose(replace(design, upgrades=100 + number)))
        else:
            fight.submit(
                {"approve": events.Approve, "reject": events.Reject, "unbind": events.Unbind}[act](key)
            )
        approved.append(fight.ledger.get(key))
        held = [entry.design for entry in entries(fight, Draft | ReturnedDraft)]
        assert [work for work in latest.values() if work not in held + approved] == []
        assert [card.id for card in fight.cards if card.buttons] == [d.id for d in entries(fight, Draft)]


def changed(fight, name, **fields):
    lines = comparison.changes(Situation(fight.table.facts()), replace(fight.design(name), **fields))
    return [say(line) for line in lines[1:]]


def test_changes_are_shown_as_before_and_after():
    fight = party()
    (claw,) = fight.design("Golem").abilities
    assert changed(fight, "Golem", abilities=(replace(claw, damage_type="fire"),), description="Hot.") == [
        "Description: none → Hot.",
        f"Changes the ability “{claw.name}”",
        f"Damage type: {claw.damage_type} damage → fire damage",
    ]


def test_a_wild_companions_attack_and_items_are_named():
    fight = party()
    item, (attack, *_) = f"{fight.actor('Fang').uuid}.Item.howl", fight.actor("Fang").items.values()
    assert changed(fight, "Fang", attack=None, costs=(Cost(item, 3),))[:2] == [
        f"Signature attack: {attack.name} → none",
        f"Adds the cost of “{item}”",
    ]


def test_an_entry_that_is_added_or_removed_leaves_the_others_unmentioned():
    fight = party()
    assist = SummonEffect("attacks", Effect("character", "advantage"))
    assert changed(fight, "Owl", effects=(assist, *fight.design("Owl").effects)) == [
        "Adds the effect “When the caster attacks”",
        "Trigger: When the caster attacks",
        "Affects: its own character",
        "Outcome: advantage",
    ]
    assert changed(fight, "Owl", effects=())[0] == "Removes the effect “When the caster hits”"


def test_taking_over_a_spell_names_it_and_its_new_casting_time():
    fight = party()
    card = propose(fight, "Owl", spell="S" * 16, adopted=True)
    spell = f"{fight.actor('Mira').uuid}.Item.{'S' * 16}"
    said = " ".join(reads(fight, card))
    assert f"takes over the spell {spell}, whose casting time becomes a bonus action" in said
    assert f"Spell: one that Wildbond writes → {spell}" in said


def fields_of(kind):
    """Every field of every struct that a type can hold, with the types that its value can have."""
    members = getattr(kind, "types", None) or [getattr(kind, "item_type", kind)]
    for field in (field for member in members for field in getattr(member, "fields", ())):
        yield field.name, getattr(field.type, "types", [field.type])
        yield from fields_of(field.type)


def test_every_field_and_every_choice_of_a_design_has_its_words():
    wanted = {f"blank-{name}" for name in comparison.BLANKS}
    for name, kinds in fields_of(inspect.type_info(Design)):
        if isinstance(getattr(kinds[0], "item_type", None), inspect.StructType):
            wanted.add(f"entry-{name}")
        elif name != "id" and not isinstance(kinds[0], inspect.StructType):
            wanted.add(f"field-{name}")
        wanted |= {f"{name}-{v}" for v in getattr(kinds[0], "values", ()) if v not in get_args(Score)}
    assert len(wanted) > 80
    assert {term for term in wanted if f"Term.{term}" not in texts()} == set()


def altered(value):
    """Each way of changing one field of it, however deep."""
    if isinstance(value, msgspec.Struct):
        for name in set(value.__struct_fields__) - {"id", "companion"}:
            yield from (replace(value, **{name: other}) for other in altered(getattr(value, name)))
    elif isinstance(value, tuple):
        yield from ((other, *value[1:]) for first in value[:1] for other in altered(first))
    else:
        yield (
            not value if isinstance(value, bool) else value + 1 if isinstance(value, int | float) else "novel"
        )


@pytest.mark.parametrize("name", NAMES)
def test_no_field_can_change_unseen(name):
    fight = party()
    now, variants = Situation(fight.table.facts()), list(altered(fight.design(name)))
    assert len(variants) > 10
    for design in variants:
        assert "Ruling.change.changed" in [line.key for line in comparison.changes(now, design)], design


def previewed(fight, name, **fields):
    design = replace(fight.design(name), **fields)
    return fight.link.deliver(Inquiry("inquiry", design, fight.table.facts()))[0]


def test_w12_one_item_cannot_have_two_costs_and_the_problem_names_its_field():
    costs = (Cost("Actor.a.Item.b", 1), Cost("Actor.a.Item.c", 1), Cost("Actor.a.Item.b", 3))
    (problem,) = previewed(party(), "Fang", costs=costs).problems
    assert (problem.key, problem.args["field"]) == ("Ruling.problem.item-twice", "costs.2.item")


def test_effects_are_described_in_plain_words():
    trip = Effect("other", "condition", condition="prone", save="wis")
    effects = (SummonEffect("hits", replace(trip, save=None)), SummonEffect("is-hit", trip))
    assert [say(line) for line in previewed(party(), "Owl", effects=effects).lines[1:]] == [
        "When the caster hits: it leaves the target prone.",
        "It lasts until somebody removes it.",
        "When the caster is hit: it leaves the attacker prone.",
        "It lasts until somebody removes it.",
        "A save with Wisdom, against the caster's spell save DC, prevents it.",
    ]

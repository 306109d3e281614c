"""What each card says first, what it keeps in view, and that it says all of it in words."""

import re
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.faults import fights
from tests.headless.fight import Fight
from tests.rules.cast import CRITICAL, FAILS, automation, owl, uncast, wolf
from wildbond.engine.headlines import headline
from wildbond.runtime.card import CardDraft
from wildbond.runtime.lines import Secret, line
from wildbond.wording import say, texts
from wildbond_protocol.questions import RollDamage, RollDice

CLAUSE = r"\b[A-Z]\d{1,2}\b"
# A UUID, a document's id, a language key, an unfilled placeholder, or a term that has no words.
NOT_WORDS = re.compile(rf"{CLAUSE}|\b[A-Z]\w+\.[\w-]+|\b(?=\w*[a-z][A-Z\d])\w{{16}}\b|[{{}}_]")


def leads(card):
    return ": ".join(say(each).removesuffix(".") for each in card.look.headline)


def in_view(card):
    return [say(button.label) for button in card.buttons if button.label.key not in card.look.spare]


@pytest.mark.parametrize(
    ("ferocity", "rolls", "said", "tone"),
    [
        (0, {}, "Ferocity 0 → 2", "calm"),
        (4, {}, "Ferocity 4 → 6", "edge"),
        (8, {"calm": [20]}, "Fang is calmed", "calm"),
        (8, {}, "Fang rampages at Goblin: 11 damage", "rampage"),
        (8, {"attack": [2]}, "Fang rampages at Goblin: a miss", "rampage"),
        (8, {"attack": [CRITICAL]}, "Fang rampages at Goblin: a critical hit for 11 damage", "rampage"),
    ],
)
def test_a_wild_turn_leads_with_its_outcome(ferocity, rolls, said, tone):
    card = wolf(ferocity, rolls=rolls).do("start").cards[-1]
    assert (leads(card), card.look.tone, card.look.speaker.name) == (said, tone, "Fang")
    assert card.look.slim == (ferocity < 8)


def test_the_gm_sees_undo_and_the_overrides_that_fit():
    assert in_view(wolf(0).do("start").cards[-1]) == ["Undo"]
    assert in_view(wolf().do("start").cards[-1]) == ["Undo", "Calm it", "Change target"]
    assert in_view(wolf(rules=automation(rampage="ask"), hold=["confirm"]).do("start").cards[-1]) == ["Undo"]


def test_a_summon_speaks_its_card_even_as_it_leaves():
    fight = owl(rolls=FAILS)
    assert (leads(fight.cards[-1]), fight.cards[-1].look.speaker.name) == (
        "Mira summons Owl: 3 rounds",
        "Owl",
    )
    fight.do("dismiss", who="Owl")
    assert leads(fight.cards[-1]) == "Owl is gone: it was dismissed"
    assert fight.cards[-1].look.speaker.name == "Owl"


def test_an_undo_leads_with_what_it_took_back():
    assert leads(wolf(0).do("start").do("undo", step=1).cards[-1]) == "Taken back: Fang's turn"


def test_a_rule_can_name_its_own_deed_and_the_harm_that_follows_is_added():
    draft = CardDraft("ruling")
    draft.lead("move.stands", "good", name="Rook")
    draft.say("harm.takes", name="Goblin", amount=4)
    draft.say("harm.takes", name="Orc", amount=3)
    found = headline(draft.lines, draft.deeds)
    assert ([*map(say, found.said)], found.tone) == (["Rook stands up.", "7 damage in all"], "good")
    assert "Ruling.harm.takes" not in found.told


def test_g5_the_players_headline_names_nobody_who_is_hidden_from_them():
    card = wolf(Goblin={"side": "secret"}).do("start").cards[-1]
    assert leads(card) == "Fang rampages at Goblin: 11 damage"
    assert [*map(say, card.look.players_headline)] == ["Fang rampages at someone unseen.", "11 damage"]


def test_a_sentence_starts_with_a_capital_and_one_point_is_not_points():
    said = line("harm.regains", name=Secret("Assassin"), amount=1)
    assert say(said) == "Someone unseen regains 1 hit point."


def test_another_spell_is_called_by_its_own_name():
    fight = uncast().do("start").do("concentrate", by="Mira")
    mira = fight.actor("Mira")
    mira.effects = [replace(effect, name="Concentrating: Moth") for effect in mira.effects]
    assert "Concentration on Moth ends." in fight.do("summon", who="Owl").said


def test_every_kind_of_die_has_a_name():
    purposes = {each for kind in (RollDice, RollDamage) for each in get_args(kind.__annotations__["purpose"])}
    assert [each for each in purposes if f"Ruling.dice.{each}" not in texts()] == []


def test_no_text_has_a_clause_number():
    assert [key for key, text in texts().items() if re.search(CLAUSE, text)] == []


@pytest.mark.parametrize("seed", range(8))
def test_no_card_of_a_random_fight_shows_an_id_a_key_or_a_placeholder(seed):
    random = Random(seed)
    fight = Fight(fights.setting(random), seed)
    for step in fights.steps(random, fight, 40):
        fights.attempt(fight, step)
    assert len(fight.cards) > 10
    for card in fight.cards:
        labels = [each.label for each in (*card.buttons, *card.more, *card.look.dice)]
        for each in (card.title, *card.lines, *card.look.headline, *labels):
            assert not NOT_WORDS.search(say(each)), say(each)
            assert not say(each)[0].islower() or each in (*card.look.headline[1:], *labels), say(each)
            assert all(f"Term.{term}" in texts() for term in each.terms.values()), each

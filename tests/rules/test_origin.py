"""A wild companion that is copied from another actor, as the ready-made ones and duplicates are."""

from tests.rules.cast import fight_of, friend, short, told
from wildbond_protocol.designs import Cost, Origin, WildDesign
from wildbond_protocol.events import Propose

COPY = f"Actor.{'C' * 16}"


def with_model(**mira):
    return fight_of(
        {"Mira": friend(2, 2, kind="character", **mira), "Wolf": {"token": False, "side": "hostile"}}
    )


def copy(fight, name="Ash", model=None, **fields):
    wolf = fight.actor("Wolf")
    attack, origin = wolf.items["weapon0000000000"].activity, Origin(model or wolf.uuid, name)
    return fight.submit(Propose(WildDesign(COPY, fight.actor("Mira").uuid, attack, origin=origin, **fields)))


def tokens_of_copy(fight):
    return [token for token in fight.documents.tokens.values() if token.actor == COPY]


def test_the_copy_stands_beside_its_caregiver_and_its_model_is_left_alone():
    fight = with_model()
    copy(fight)
    (design,), (token,) = fight.documents.entries(WildDesign), tokens_of_copy(fight)
    assert (design.companion, design.origin, token.name, token.disposition) == (COPY, None, "Ash", 1)
    assert (fight.actor("Wolf").owners, fight.actor("Wolf").saves_against_death) == ((), False)


def test_g5_no_token_gives_a_hidden_caregiver_away():
    fight = with_model(hidden=True)
    copy(fight)
    assert "token.missing" in told(fight)
    assert tokens_of_copy(fight) == []


def test_with_no_map_it_is_made_all_the_same():
    fight = with_model(token=False)
    assert copy(fight).state == "done"
    assert (fight.documents.actors[COPY].name, tokens_of_copy(fight)) == ("Ash", [])


def test_a_blank_name_a_lost_model_and_w12_a_backward_cost_make_nothing():
    fight = with_model()
    backward = (Cost(f"{COPY}.Item.weapon0000000000", 4, most=3),)
    cards = [copy(fight, " "), copy(fight, model="Actor.gone"), copy(fight, costs=backward)]
    assert [short(card.lines[-1]) for card in cards] == [
        "problem.no-name",
        "problem.no-companion",
        "problem.most-too-low",
    ]
    assert COPY not in fight.documents.actors

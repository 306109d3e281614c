"""S7: a player moves their summon within its range."""

import pytest

from tests.rules.cast import foe, has, owl, refusal, wall
from wildbond_protocol.events import MoveSummon
from wildbond_protocol.messages import Sender
from wildbond_protocol.scene import Place


def ranging(**keys):
    return owl(Owl={"summon": {"range": 30}}, **keys)


def drag(fight, *spot):
    return fight.do("move", who="Owl", to=list(spot))


def test_s7_within_its_range_it_goes_where_it_is_put_with_no_card():
    fight = ranging()
    cards = len(fight.cards)
    has(drag(fight, 8, 5), "Owl", at=[8, 5])
    assert len(fight.cards) == cards


@pytest.mark.parametrize(
    ("spot", "keys", "why"),
    [
        ((9, 3), {}, "summon-too-far"),
        ((5, 3), {"walls": [wall(4)]}, "summon-too-far"),
        ((6, 2), {}, "summon-no-room"),
    ],
)
def test_s7_beyond_it_past_a_wall_or_onto_a_creature_it_stays_until_the_gm_allows_it(spot, keys, why):
    fight = has(drag(ranging(**keys), *spot), "Owl", at=[2, 3])
    assert refusal(fight) == why
    has(fight.do("allow"), "Owl", at=list(spot))
    has(fight.do("undo"), "Owl", at=[2, 3])


def test_s7_nobody_else_moves_it():
    fight = ranging()
    fight.submit(MoveSummon(fight.design("Owl").id, Place(400, 400)), Sender("somebody", "Somebody"))
    has(fight, "Owl", at=[2, 3])
    assert refusal(fight) == "not-yours"


def test_s7_one_that_was_sent_off_keeps_its_post_until_its_caster_leaves_it_out_of_range():
    fight = drag(ranging(Goblin=foe(20, 20)), 7, 2)
    has(fight.do("move", who="Mira", to=[1, 2]), "Owl", at=[7, 2])
    x, y = fight.do("move", who="Mira", to=[0, 2])["Owl"]["at"]
    assert max(x, abs(y - 2)) == 1


def test_s7_one_that_stands_beside_its_caster_follows():
    x, y = ranging().do("move", who="Mira", to=[2, 6])["Owl"]["at"]
    assert max(abs(x - 2), abs(y - 6)) == 1


def test_s7_the_gm_moves_it_anywhere_and_one_with_no_range_is_free():
    has(ranging().do("move", who="Owl", to=[30, 30], gm=True), "Owl", at=[30, 30])
    has(owl().do("move", who="Owl", to=[30, 30]), "Owl", at=[30, 30])

"""Creatures that are offered as a choice can be told apart."""

from tests.rules.cast import foe, question, wolf
from wildbond.wording import say


def asked_among_goblins(*spots, **keys):
    goblins = {f"Goblin {n}": foe(*spot, **keys) for n, spot in enumerate(spots)}
    fight = wolf(Goblin=None, **goblins).hold("target")
    for name in goblins:
        fight.token(name).name = "Goblin"
    options = question(fight.settle().do("start")).options
    return [(say(option.label), option.where and say(option.where)) for option in options]


def test_w6_each_goblin_has_its_distance_and_bearing():
    assert asked_among_goblins((11, 2), (8, 5)) == [("Goblin", "15 ft east"), ("Goblin", "15 ft south")]


def test_w6_two_that_lie_the_same_way_are_numbered():
    assert asked_among_goblins((12, 2), (12, 3)) == [("Goblin", f"20 ft east, no. {n}") for n in (1, 2)]


def test_g5_those_that_are_only_heard_are_numbered_and_not_placed():
    found = asked_among_goblins((11, 2), (8, 5), conditions=["invisible"])
    assert [(label.lower(), where) for label, where in found] == [
        ("someone unseen", f"no. {n}") for n in (1, 2)
    ]

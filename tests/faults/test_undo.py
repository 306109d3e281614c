"""G3: in any generated fight, undoing a ruling at once restores the state just before it."""

from random import Random

import pytest

from tests.faults import fights
from tests.faults.state import differences, rules_state
from tests.headless.fight import DirectLink, Fight
from wildbond.wording import tell
from wildbond_protocol.events import Undo
from wildbond_protocol.messages import Request
from wildbond_protocol.questions import Choose


def can_be_undone(card):
    return any(button.intent == Undo(card.id) for button in card.buttons)


class UndoingLink(DirectLink):
    """Undoes some rulings as soon as they are made. The event is over by the time that `settle` is called."""

    def __init__(self, random):
        super().__init__()
        self.random = random
        self.chance = 0
        self.undone = []

    def settle(self, table):
        documents = table.documents
        before, earlier = rules_state(documents), set(documents.cards)
        was_quiet = all(card.state != "open" for card in documents.cards.values())
        super().settle(table)
        new = [card for card in documents.cards.values() if card.id not in earlier and can_be_undone(card)]
        if not (new and was_quiet and self.random.random() < self.chance):
            return
        heard = len(self.heard)
        for root in reversed(dict.fromkeys(card.root for card in new)):
            table.report(Undo(root))
            super().settle(table)
        asked = [frame.body for frame in self.heard[heard:] if isinstance(frame, Request)]
        assert [body for body in asked if isinstance(body, Choose) and body.purpose == "conflict"] == []
        titles = [card.title.key for card in new]
        found = differences(before, rules_state(documents))
        assert not found, "\n".join([*(line for card in new for line in tell(card)), *found])
        assert {documents.cards[card.id].state for card in new} == {"undone"}, titles
        self.undone += titles


def play_with_undos(seed):
    random = Random(seed)
    fight = Fight(fights.setting(random), seed, link=UndoingLink(random))
    fight.link.chance = 0.4
    for step in fights.steps(random, fight, 40):
        fights.attempt(fight, step)
    return fight.link.undone


@pytest.mark.parametrize("seed", range(15))
def test_g3_undoing_a_ruling_at_once_restores_the_state_just_before_it(seed):
    assert play_with_undos(seed)


def test_g3_a_turn_whose_rulings_cross_is_undone_in_the_order_in_which_they_wrote():
    """The summon's time ticks and it gives temporary hit points; then the bite costs Mira the summon."""
    ward = {"trigger": "turn-start", "target": "character", "outcome": "temp-hp"}
    creatures = {
        "Mira": {"at": [2, 2]},
        "Goblin": {"at": [22, 2], "side": "hostile"},
        "Fang": {"at": [3, 2], "wild": {"caregiver": "Mira", "ferocity": 5}},
        "Wisp": {"at": [1, 2], "summon": {"caster": "Mira", "effects": [ward]}},
    }
    rolls = {"duration": [5], "ferocity": [1, 4], "calm": [1], "attack": [15], "concentration": [1]}
    fight = Fight({"creatures": creatures, "rolls": rolls | {"effect": [1, 6]}}).hold("conflict")
    before = rules_state(fight.do("summon", who="Wisp").do("start").do("next").documents)
    assert not fight.do("next")["Wisp"]["present"]
    assert fight.do("undo").open == []
    assert differences(before, rules_state(fight.documents)) == []

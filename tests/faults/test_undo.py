"""G3: in any generated fight, undoing a ruling at once restores the state just before it."""

import re
from random import Random

import pytest

from tests.faults import fights
from tests.faults.state import differences, world_state
from tests.headless.fight import DirectLink, Fight
from wildbond.wording import tell
from wildbond_protocol.events import Undo
from wildbond_protocol.ledger import Noticed, TurnMark


def rules_state(documents):
    """Without the bookkeeping, which follows the event and so is never undone.

    That is the turns handled, what was noticed, the point up to which time is counted (the time left is
    compared), and what was spent or granted for a turn of a combat that is over.
    """
    lines = world_state(documents, (TurnMark, Noticed))
    if documents.combat is None:
        lines = [line for line in lines if not re.search(r'"(turn|granted)": \{', line)]
    return [re.sub(r'"(clock|counted)": (\{.*?\}|[^,]*)', "", line) for line in lines]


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
        for root in reversed(dict.fromkeys(card.root for card in new)):
            table.report(Undo(root))
            super().settle(table)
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


@pytest.mark.parametrize("seed", range(25))
def test_g3_undoing_a_ruling_at_once_restores_the_state_just_before_it(seed):
    assert play_with_undos(seed)

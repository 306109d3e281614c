"""G3: in any generated fight, undoing a ruling at once restores the state just before it."""

from random import Random

import pytest

from tests.faults import fights
from tests.faults.state import differences, world_state
from tests.headless.fight import DirectLink, Fight
from wildbond_protocol.events import Undo
from wildbond_protocol.ledger import Noticed, TurnMark


def undo_button(card):
    return next((b.intent for b in (*card.buttons, *card.more) if isinstance(b.intent, Undo)), None)


class UndoingLink(DirectLink):
    """Undoes some rulings as soon as they are made. The event is over by the time that `settle` is called."""

    def __init__(self, random):
        super().__init__()
        self.random = random
        self.chance = 0
        self.undone = []

    def settle(self, table):
        documents = table.documents
        before, earlier = world_state(documents, (TurnMark, Noticed)), set(documents.cards)
        was_quiet = not table.questions
        super().settle(table)
        new = [card for card in documents.cards.values() if card.id not in earlier and undo_button(card)]
        if not (new and was_quiet and self.random.random() < self.chance):
            return
        ids = {card.id for card in new}
        # A ruling takes those that it caused with it, so only the first of a chain is pressed.
        for card in reversed([card for card in new if card.root == card.id or card.root not in ids]):
            if intent := undo_button(documents.cards[card.id]):
                table.report(intent)
                super().settle(table)
        titles = [card.title.key for card in new]
        assert differences(before, world_state(documents, (TurnMark, Noticed))) == [], titles
        assert {documents.cards[card_id].state for card_id in ids} == {"undone"}, titles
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

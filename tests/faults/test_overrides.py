"""A quick share of G3's properties. `python -m tests.faults --overrides 2000` runs the rest."""

import pytest

from tests.faults import overrides
from wildbond.engine.overrides import history, reversals
from wildbond.rules.common import wounds
from wildbond.runtime.events import PastRoll


# The high seeds meet rare cases: a refused undo, buffs that go and return, a second run of a second run.
@pytest.mark.parametrize("seed", [*range(25), 278, 310, 1077, 1996])
def test_g3_overrides_that_come_late_twice_and_out_of_order_leave_nothing_wrong(seed):
    fight, findings = overrides.play(seed)
    assert findings == []
    assert any(card.title.key.endswith((".undo", ".correction")) for card in fight.cards)


def forgetful(question=None, rolled=None, total=None, *rest):
    """A past roll that is remembered as one lower than it was."""
    return PastRoll(question, rolled, total and total - 1, *rest)


@pytest.mark.parametrize(
    ("module", "name", "broken", "finding"),
    [
        (wounds, "shift_vitals", lambda *_: None, "from what the standing cards state"),
        (reversals, "_removal", lambda *_: [], "the ledger names"),
        (history, "PastRoll", forgetful, "typing the same number"),
    ],
)
def test_the_properties_notice_a_broken_mechanism(monkeypatch, module, name, broken, finding):
    monkeypatch.setattr(module, name, broken)
    assert any(finding in line for seed in range(25) for line in overrides.play(seed)[1])

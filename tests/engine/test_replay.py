"""A journalled ruling comes out the same when it is run again, and a changed rule is caught."""

from pathlib import Path

import msgspec
import pytest

from tests.headless.fight import Fight
from wildbond.engine.record import RulingRecord
from wildbond.engine.replay import differences
from wildbond.rules.wild import temper

SCENARIOS = Path(__file__).parent.parent / "scenarios"


def journal_of(name):
    store = Fight((SCENARIOS / name).read_text(encoding="utf-8"), folder=SCENARIOS).link.store
    cases = msgspec.json.decode(msgspec.json.encode(list(store.cases.values())), type=list[RulingRecord])
    return cases, store.scene_log


@pytest.mark.parametrize("name", sorted(path.name for path in SCENARIOS.glob("*.toml")))
def test_every_ruling_of_a_scenario_replays_the_same(name):
    cases, scenes = journal_of(name)
    assert cases
    assert [difference for case in cases for difference in differences(case, scenes)] == []


def test_a_rule_that_has_changed_is_reported_at_its_step(monkeypatch):
    cases, scenes = journal_of("w5-rampage.toml")
    monkeypatch.setattr(temper, "gain", lambda design, die, foes: die + 1)
    found = [difference for case in cases for difference in differences(case, scenes)]
    assert len(found) == 1
    assert found[0].startswith("step do:set-ferocity was")

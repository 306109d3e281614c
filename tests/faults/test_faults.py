"""A quick share of the fault harness. `python -m tests.faults` runs the rest."""

import pytest

from tests.faults import crossing, harness
from tests.faults.wire import FAULTS

SEEDS = range(3)
STRIDE = 89


@pytest.fixture(scope="module")
def recording():
    return crossing.recording()


def test_the_swept_fight_has_a_bite_a_lost_summon_and_a_command(recording):
    rolled = {line.split()[1] for line in recording.states[-1] if line.startswith("rolled")}
    assert rolled == {"ferocity", "duration", "calm", "attack", "damage", "effect", "concentration"}


@pytest.mark.parametrize("fault", FAULTS)
def test_one_fault_changes_nothing_wherever_it_comes(recording, fault):
    for boundary in range(1 + 15 * FAULTS.index(fault), recording.boundaries, STRIDE):
        outcome = harness.waiting(recording, harness.only_at(boundary, fault))
        assert outcome == ({fault: 1}, []), boundary


@pytest.mark.parametrize("seed", SEEDS)
def test_a_table_that_waits_for_recovery_ends_as_with_no_fault(seed):
    outcome = harness.waiting(harness.record(seed), harness.at_random(seed))
    assert outcome.findings == []
    assert outcome.faults.total() > 10


@pytest.mark.parametrize("seed", SEEDS)
def test_a_table_that_plays_on_sees_nothing_doubled(seed):
    outcome = harness.playing_on(seed)
    assert outcome.findings == []
    assert outcome.faults.total() > 5


@pytest.mark.parametrize("safeguard", harness.SABOTAGE)
def test_the_waiting_harness_fails_without_a_safeguard(recording, safeguard):
    assert any(harness.waiting(recording, harness.at_random(seed), safeguard).findings for seed in range(40))


@pytest.mark.parametrize("safeguard", harness.SABOTAGE)
def test_the_playing_harness_fails_without_a_safeguard(safeguard):
    findings = (line for seed in range(40) for line in harness.playing_on(seed, safeguard).findings)
    assert any("took effect" in line for line in findings)

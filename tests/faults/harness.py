"""Plays a generated fight with faults, and says what went wrong."""

from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.faults import fights
from tests.faults.doubles import Onlooker
from tests.faults.state import differences, fight_state
from tests.faults.wire import FAULTS, FaultyLink
from tests.headless.fight import Fight

STEPS = 30
FAULT_CHANCE = 0.04


class Outcome(NamedTuple):
    faults: Counter
    findings: list[str]


class Recording(NamedTuple):
    """A fight with no fault: its steps, the state after each, and its number of message boundaries."""

    seed: int
    setting: dict
    steps: list[dict]
    states: list[list[str]]
    boundaries: int


def forget_stamps(table, message):
    for actor in table.documents.actors.values():
        actor.applied.clear()


def forget_rolls(table, message):
    table.documents.kept.clear()


SABOTAGE = {"stamps": forget_stamps, "rolls": forget_rolls}


def at_random(seed):
    random = Random(f"faults {seed}")
    return lambda boundary: random.choice(FAULTS) if random.random() < FAULT_CHANCE else None


def only_at(when, fault):
    return lambda boundary: fault if boundary == when else None


@contextmanager
def _fight(setting, seed, plan=lambda boundary: None, sabotage=None):
    with TemporaryDirectory() as folder, closing(FaultyLink(Path(folder), Random(seed), plan)) as link:
        link.before_receiving = SABOTAGE.get(sabotage)
        yield Fight(setting, seed, link=link, problems_allowed=True)


def record(seed, setting=None, given_steps=None):
    random = Random(seed)
    setting = setting or fights.setting(random)
    steps, states = [], []
    with _fight(setting, seed) as fight:
        for step in given_steps or fights.steps(random, fight, STEPS):
            fights.attempt(fight, step)
            steps.append(step)
            states.append(fight_state(fight))
        return Recording(seed, setting, steps, states, fight.link.boundaries)


def _is_made_up(difference, fight):
    """The end of a combat that an outage hid is told on the outage's card, and has none of its own."""
    was_hidden = any(line.key.endswith("missed.end") for card in fight.cards for line in card.lines)
    return was_hidden and difference.startswith("- card") and "title.fight-over" in difference


def waiting(recording, plan, sabotage=None):
    """A table that waits for each recovery must be, after every step, as it was with no fault."""
    with _fight(recording.setting, recording.seed, plan, sabotage) as fight:
        findings = []
        for number, (step, state) in enumerate(zip(recording.steps, recording.states, strict=True), 1):
            fights.attempt(fight, step)
            if found := [it for it in differences(state, fight_state(fight)) if not _is_made_up(it, fight)]:
                findings = [f"after step {number}, {step}:", *found]
                break
        return Outcome(fight.link.faults, [*findings, *_troubles(fight)])


def playing_on(seed, sabotage=None):
    """A table that does not wait must see nothing doubled, and be left with nothing stuck."""
    random, onlooker = Random(seed), Onlooker()
    with _fight(fights.setting(random), seed, sabotage=sabotage) as fight:
        link = fight.link
        onlooker.watch(fight.table)
        link.plan, link.patience = at_random(seed), lambda: random.choice((0, 3, 10, 30, 100))
        for step in fights.steps(random, fight, STEPS, overrides=seed % 3):
            fights.attempt(fight, step)
        link.patience = None
        fight.hold().settle()
        while fight.open:
            fight.answer(fight.open[0])
        stuck = [f"left unfinished: {case.event}" for case in link.store.unfinished()]
        return Outcome(link.faults, [*onlooker.doubled(fight), *stuck, *_troubles(fight)])


def _troubles(fight):
    return [f"{problem.code}: {problem.detail}" for problem in fight.table.problems]

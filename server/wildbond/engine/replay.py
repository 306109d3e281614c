"""Runs a journalled ruling again from its facts and answers, to see whether it comes out the same."""

from collections.abc import Mapping

import msgspec

from wildbond.board import Board
from wildbond.engine.boards import Boards
from wildbond.engine.record import RulingRecord
from wildbond.engine.run import run
from wildbond.runtime.steps import Plan, Recalled, Step
from wildbond_protocol.messages import SceneChanged, SceneSent

SceneLog = Mapping[int, SceneSent | SceneChanged]


def scenes_needed(case: RulingRecord) -> set[tuple[str, int]]:
    recalled = [step.outcome for step in case.steps if isinstance(step.outcome, Recalled)]
    return {(outcome.scene, outcome.version) for outcome in recalled if outcome.scene}


def _board_at(scene: str, version: int, log: SceneLog) -> tuple[Board, int] | None:
    numbers = sorted(number for number in log if number <= version)
    sent = [n for n in numbers if isinstance(message := log[n], SceneSent) and message.scene.id == scene]
    boards = Boards()
    for number in numbers if sent else ():
        message = log[number]
        if number == sent[-1] and isinstance(message, SceneSent):
            boards.load(message.scene, number)
        elif isinstance(message, SceneChanged):
            boards.change(message.change, number)
    return boards.versioned(scene)


class _AsItWas:
    """The surroundings of whichever step the new run is about to take."""

    def __init__(self, old: RulingRecord, new: RulingRecord, log: SceneLog) -> None:
        self._old, self._new = old, new
        self._boards = {needed: _board_at(*needed, log) for needed in scenes_needed(old)}

    def _recalled(self) -> Recalled:
        at = len(self._new.steps)
        outcome = self._old.steps[at].outcome if at < len(self._old.steps) else None
        return outcome if isinstance(outcome, Recalled) else Recalled("null")

    def board(self, scene: str) -> tuple[Board, int] | None:
        return self._boards.get((scene, self._recalled().version))

    def plan_undo(self, ruling: str) -> Plan | None:
        plan: Plan | None = msgspec.json.decode(self._recalled().value, type=Plan | None)
        return plan


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _gist(step: Step) -> object:
    """The step without its facts, as plain values, so that 15 and 15.0 are one number."""
    outcome = step.outcome
    found = msgspec.json.decode(outcome.value) if isinstance(outcome, Recalled) else outcome
    return msgspec.to_builtins([step.key, step.request, found])


def differences(case: RulingRecord, scene_log: SceneLog) -> list[str]:
    """The first step, or else the card, that comes out otherwise. Empty when all is the same."""
    if case.facts is None:
        return []
    given = case.terms.revision.boundary + 1 if case.terms.revision else 0
    again = RulingRecord(
        case.id, case.root, case.event, case.terms, facts=case.facts, steps=case.steps[:given]
    )
    again.card = case.card
    surroundings = _AsItWas(case, again, scene_log)
    while (hearing := run(again, surroundings)).waiting and len(again.steps) < len(case.steps):
        old = case.steps[len(again.steps)]
        again.steps.append(
            msgspec.structs.replace(hearing.waiting.step, outcome=old.outcome, facts=old.facts)
        )
    for old, new in zip(case.steps, again.steps, strict=False):
        if _gist(old) != _gist(new):
            return [f"step {old.key} was {_json(_gist(old))} and is now {_json(_gist(new))}"]
    if len(again.steps) < len(case.steps):
        return [f"it now ends before its step {case.steps[len(again.steps)].key}"]
    # The recorded steps alone draw the card, so that a ruling which the GM halted ends where it did.
    card = run(case, None).card
    if case.state != "open" and card != case.card:
        return [f"its card was {_json(case.card)} and is now {_json(card)}"]
    return []

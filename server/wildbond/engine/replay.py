"""Runs a journalled ruling again from its facts and answers, to see whether it comes out the same."""

from collections.abc import Callable, Mapping

import msgspec

from wildbond.board import Board
from wildbond.engine.boards import Boards
from wildbond.engine.overrides.history import as_one_run
from wildbond.engine.record import IN_PROGRESS, RulingRecord
from wildbond.engine.run import run
from wildbond.runtime.events import Outage
from wildbond.runtime.ruling import Waiting
from wildbond.runtime.steps import Plan, Recalled, Step
from wildbond_protocol.cards import Card
from wildbond_protocol.events import Undo
from wildbond_protocol.messages import SceneChanged, SceneSent

SceneLog = Mapping[int, SceneSent | SceneChanged]


def scenes_needed(record: RulingRecord) -> set[tuple[str, int]]:
    recalled = [step.outcome for step in record.steps if isinstance(step.outcome, Recalled)]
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


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _gist(step: Step) -> object:
    """What the rule decided at this step, as plain values, so that 15 and 15.0 are one number."""
    found = msgspec.json.decode(step.outcome.value) if isinstance(step.outcome, Recalled) else None
    return msgspec.to_builtins([step.request, found])


class _Audit:
    """Compares each recorded step with the one that the rule takes now, in the surroundings of its time."""

    def __init__(self, record: RulingRecord, log: SceneLog) -> None:
        self.found: list[str] = []
        self.reached: set[str] = set()
        self._checks_notes = record.opened > 0
        self._boards = {needed: _board_at(*needed, log) for needed in scenes_needed(record)}
        self._noted = Recalled("null")

    def board(self, scene: str) -> tuple[Board, int] | None:
        return self._boards.get((scene, self._noted.version))

    def plan(self, ruling: str, step: str | None) -> Plan | None:
        plan: Plan | None = msgspec.json.decode(self._noted.value, type=Plan | None)
        return plan

    def marked(self, mark: str) -> str | None:
        return msgspec.json.decode(self._noted.value, type=str)

    def check(self, old: Step, take: Callable[[Step], Step]) -> None:
        self.reached.add(old.id)
        if old.role == "inherited" or not (old.request or self._checks_notes):
            return
        self._noted = old.outcome if isinstance(old.outcome, Recalled) else Recalled("null")
        try:
            new = take(Step(old.id, old.key))
        except Waiting as wait:
            new = wait.step
        if _gist(old) != _gist(new):
            self.found.append(f"step {old.key} was {_json(_gist(old))} and is now {_json(_gist(new))}")


def can_replay(record: RulingRecord) -> bool:
    """The release that wrote journal format 1 handled undo and outages in another way."""
    return record.opened > 0 or not (record.options.late or isinstance(record.event, Undo | Outage))


def _substance(card: Card | None) -> Card | None:
    """Its layout is no part of a ruling, and may change between versions."""
    return card and msgspec.structs.replace(card, look=None)


def differences(record: RulingRecord, scene_log: SceneLog) -> list[str]:
    """The first step, or else the card, that comes out otherwise. Empty when all is the same.

    A ruling in journal format 1 is held only to what it asked of the table.
    """
    if record.facts is None:
        return []
    record = record if record.opened else as_one_run(record)
    audit = _Audit(record, scene_log)
    card, recorded = map(_substance, (run(record, audit, audit.check).card, record.card))
    unreached = [step.key for step in record.steps if step.request and step.id not in audit.reached]
    if audit.found or unreached:
        return audit.found[:1] or [f"it now ends before its step {unreached[0]}"]
    if record.opened and record.state not in IN_PROGRESS and card != recorded:
        return [f"its card was {_json(recorded)} and is now {_json(card)}"]
    return []

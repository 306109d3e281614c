"""The one object that a rule talks to.

A rule is a plain function that reads `ruling.now` and calls `do`, `ask` and `survey`. Each call is a step.
A step that the journal already holds returns its recorded outcome; the first that it does not hold raises
`Waiting`, and the engine runs the rule again from the top once the answer is in. So a rule must do the same
each time, given the same steps, and must never use `finally`. Restart, replay and override all rest on this.
"""

from collections import Counter
from collections.abc import Callable
from typing import Literal, Protocol, TypeVar

import msgspec

from wildbond.board import Board
from wildbond.runtime import kept_dice
from wildbond.runtime.card import CardDraft
from wildbond.runtime.events import AnyEvent
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import (
    OVERRULED,
    Follow,
    Interrupted,
    Outcome,
    Plan,
    Reason,
    Recalled,
    Restate,
    Revision,
    Step,
    derived_id,
)
from wildbond_protocol.answers import Failed
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Command, Record
from wildbond_protocol.facts import Actor, Facts
from wildbond_protocol.ledger import Entry, entry_key
from wildbond_protocol.messages import Sender
from wildbond_protocol.questions import Question

T = TypeVar("T")
Watch = Callable[[Situation], Reason | None]
GivesWay = tuple[type, ...]


class Waiting(Exception):
    """The ruling needs the table's answer to `step`, or where that has no request, for tokens to stand still.

    `unless` says when the facts have overtaken it. It also ends when one of the events that it `gives_way` to
    needs the same creature.
    """

    def __init__(self, step: Step, unless: Watch | None = None, gives_way: GivesWay = ()) -> None:
        self.step = step
        self.unless = unless
        self.gives_way = gives_way


class Refused(Exception):
    """G2. Raised before anything is written."""

    def __init__(self, reason: Line, waivable: bool = False) -> None:
        self.reason = reason
        self.waivable = waivable


class Stopped(Exception):
    """The table could not do what was asked."""

    def __init__(self, failure: Failed) -> None:
        self.failure = failure


class Cancelled(Exception):
    """The GM thought better of an override."""


class Diverged(Exception):
    """The rule no longer takes the steps that the journal holds, as after an update in mid-ruling."""


class Surroundings(Protocol):
    """What lies outside the facts. Whatever a rule learns from it is recorded as a step."""

    def board(self, scene: str) -> tuple[Board, int] | None: ...

    def plan_undo(self, ruling: str) -> Plan | None: ...


class RunOptions(msgspec.Struct, frozen=True, omit_defaults=True):
    """On what terms a ruling runs: who asked, whether the event is old, and what the GM overruled.

    `waived` has the keys of the refusals that the GM read and allowed.
    `dice` are the answers of an overruled ruling and of those that it caused, kept where they still apply.
    """

    sender: Sender | None = None
    stale: bool = False
    by_summon: bool = False
    waived: tuple[str, ...] = ()
    revision: Revision | None = None
    dice: tuple[Step, ...] = ()


class Ruling:
    def __init__(
        self,
        ruling_id: str,
        terms: RunOptions,
        facts: Facts,
        steps: list[Step],
        surroundings: Surroundings | None,
        take_back: Callable[["Ruling", Plan], None],
    ) -> None:
        """New steps are appended to `steps`. With no `surroundings` it only goes over those that it has."""
        self.id = ruling_id
        self.terms = terms
        self.now = Situation(facts)
        self.card = CardDraft(ruling_id)
        self.overriding = False
        self._steps = steps
        self._surroundings = surroundings
        self._take_back = take_back
        self._still: Situation | None = None
        self._taken = 0
        self._keys: Counter[str] = Counter()
        self._role: Literal["own", "take-back"] = "own"

    def actor(self, uuid: str) -> Actor:
        if uuid not in self.now.actors:
            raise Stopped(Failed("gone"))
        return self.now.actors[uuid]

    def require(self, condition: object, reason: Line) -> None:
        """G2: refuse unless it holds, or the GM has allowed it against this very reason."""
        if not condition and not self.is_waived(reason):
            raise Refused(reason, waivable=True)

    def is_waived(self, reason: Line) -> bool:
        return reason.key in self.terms.waived

    def forbid(self, reason: Line | None) -> None:
        """G2: refuse if there is a reason to."""
        if reason:
            self.require(False, reason)

    def next_key(self, key: str) -> str:
        """The key that the next step of this name will have: a second `damage` is `damage#2`."""
        return f"{key}#{self._keys[key] + 1}" if self._keys[key] else key

    def new_id(self, purpose: str) -> str:
        """An id for a document that this ruling makes. An override that inherits the step keeps the id."""
        return self.recall(f"id:{purpose}", str, lambda: derived_id(self.id, self._taken))

    def do(
        self,
        command: Command,
        *,
        lasting: bool = False,
        inverse: Command | None = None,
        unless: Watch | None = None,
    ) -> Outcome | None:
        """Have the table write. `unless` is looked at only when the link comes back with this unanswered."""

        def wait(step: Step) -> Step:
            raise Waiting(
                msgspec.structs.replace(step, request=command, lasting=lasting, inverse=inverse), unless
            )

        return self._step(f"do:{command.__struct_config__.tag}", wait)

    def record(self, *put: Entry, drop: tuple[Entry, ...] = (), lasting: bool = False) -> None:
        """Change the ledger in one write, if that changes anything."""
        entries: dict[str, Entry | None] = {entry_key(entry): None for entry in drop}
        entries.update((entry_key(entry), entry) for entry in put)
        stored = self.now.facts.ledger.entries
        if any(stored.get(key) != entry for key, entry in entries.items()):
            self.do(Record(entries), lasting=lasting)

    def ask(
        self, key: str, question: Question, *, unless: Watch | None = None, gives_way: GivesWay = ()
    ) -> Outcome | None:
        def watch(now: Situation) -> Reason | None:
            if question.actor is not None and question.actor not in now.actors:
                return "moot"
            return unless(now) if unless else None

        def answer(step: Step) -> Step:
            step = msgspec.structs.replace(step, request=question)
            revision = self.terms.revision
            outcome = kept_dice.answer_for(
                revision.order if revision else None, self.terms.dice, step.key, question
            )
            if outcome is None and (reason := watch(self.now)):
                outcome = Interrupted(reason)
            if outcome is None:
                raise Waiting(step, watch, gives_way)
            return msgspec.structs.replace(step, outcome=outcome)

        return self._step(key, answer)

    def await_stillness(self) -> None:
        """Wait out other rulings' moves and blows, so that no plan rests on what is about to change."""

        def wait(step: Step) -> Step:
            raise Waiting(step)

        if self._still is not self.now:
            self._step("stillness", wait)
            self._still = self.now

    def follow(self, event: AnyEvent, *, by_summon: bool = False) -> None:
        """Raise an event. Its ruling runs beside this one, and is undone with it."""
        request = Follow(event, by_summon or self.terms.by_summon)
        self._step("follow", lambda step: msgspec.structs.replace(step, request=request))

    def restate(self, request: Restate) -> None:
        self._step("restate", lambda step: msgspec.structs.replace(step, request=request))

    def recall(self, key: str, kind: type[T], work_out: Callable[[], T]) -> T:
        """Work something out once, and read it from the record on later runs."""
        return self._recalled(key, kind, lambda: Recalled(_as_json(work_out())))

    def survey(self, key: str, scene: str, kind: type[T], look: Callable[[Board], T | None]) -> T | None:
        """Ask the board once, as its doors stand now. None if the scene cannot be read."""

        def measure() -> Recalled:
            found = self._surroundings.board(scene) if self._surroundings else None
            return Recalled(_as_json(look(found[0])), scene, found[1]) if found else Recalled("null")

        return self._recalled(f"survey:{key}", kind, measure)

    def plan_undo(self, ruling_id: str) -> Plan | None:
        around = self._surroundings
        plan: Plan | None = self._recalled(
            "plan", Plan, lambda: Recalled(_as_json(around and around.plan_undo(ruling_id)))
        )
        return plan

    def is_overruled(self, key: str) -> bool:
        """A point at which the GM can later step in, and whether they have."""
        revision, unique = self.terms.revision, self.next_key(key)
        stood = any(step.key == unique and step.outcome == OVERRULED for step in self.terms.dice)
        return self.recall(
            key, bool, lambda: revision is not None and (revision.order.step == unique or stood)
        )

    def _recalled(self, key: str, kind: type[T], work_out: Callable[[], Recalled]) -> T:
        outcome = self._step(key, lambda step: msgspec.structs.replace(step, outcome=work_out()))
        if not isinstance(outcome, Recalled):
            raise Diverged(key)
        value: T = msgspec.json.decode(outcome.value, type=kind | None)
        return value

    def _step(self, key: str, take: Callable[[Step], Step]) -> Outcome | None:
        self._clear_the_way()
        key = f"back:{key}" if self._role == "take-back" else key
        unique = self.next_key(key)
        self._keys[key] += 1
        if self._taken == len(self._steps):
            blank = Step(derived_id(self.id, "step", self._taken), unique, role=self._role)
            if self._surroundings is None:
                raise Waiting(blank)
            self._steps.append(take(blank))
        step = self._pass_step()
        if step.key != unique:
            raise Diverged(f"the journal has {step.key} where the rule takes {unique}")
        if isinstance(step.outcome, Failed):
            raise Stopped(step.outcome)
        return step.outcome

    def _pass_step(self) -> Step:
        step = self._steps[self._taken]
        self._taken += 1
        if step.facts is not None:
            self.now = Situation(step.facts)
        return step

    def _clear_the_way(self) -> None:
        """On reaching the step that the GM changed, read today's facts and take back what came after it."""
        revision = self.terms.revision
        if revision is None or self.overriding or self._taken < revision.boundary:
            return
        self.overriding = True
        self._pass_step()
        self._role = "take-back"
        self._take_back(self, revision.plan)
        self._role = "own"


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()

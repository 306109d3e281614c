"""The one object that a rule talks to.

A rule is a plain function that reads `ruling.now` and calls `do`, `ask` and `survey`. Each call is a step.
A step that the journal already holds returns its recorded outcome; the first that it does not hold raises
`Waiting`, and the engine runs the rule again from the top once the answer is in. So a rule must do the same
each time, given the same steps, and must never take a step in a `finally`.

A rule stops early in two ways. It refuses, before its first write. Or the facts overtake it: one question,
which names the facts in `unless`, or all that is left of it, under a `guard`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from wildbond.board import Board
from wildbond.runtime import kept_dice
from wildbond.runtime.card import CardDraft
from wildbond.runtime.events import AnyEvent, Offer, Stake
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
from wildbond_protocol.cards import Button, Line
from wildbond_protocol.commands import Command, Move, Record
from wildbond_protocol.events import Revise
from wildbond_protocol.facts import Actor, Facts
from wildbond_protocol.ledger import Entry, entry_key
from wildbond_protocol.messages import Sender
from wildbond_protocol.questions import Question, RollAttack, RollDamage, RollDice

T = TypeVar("T")
Watch = Callable[[Situation], Reason | None]
Until = Callable[[AnyEvent], bool]
# A replay is shown each recorded step, and how the rule would take it today.
Audit = Callable[[Step, Callable[[Step], Step]], None]
# The table answers these at once. Every other question waits for a person.
InstantRoll = RollDice | RollAttack | RollDamage


class Waiting(Exception):
    """The ruling needs the table's answer to `step`, or where that has no request, for tokens to stand still.

    The facts can overtake it (`unless`), and so can an event (`until`). While it waits `aside`, other rulings
    on its creature go ahead.
    """

    def __init__(
        self, step: Step, unless: Watch | None = None, until: Until | None = None, aside: bool = False
    ) -> None:
        self.step, self.unless, self.until, self.aside = step, unless, until, aside


class Refused(Exception):
    """G2. Raised before anything is written."""

    def __init__(self, reason: Line, waivable: bool = False) -> None:
        self.reason, self.waivable = reason, waivable


class Stopped(Exception):
    """The table could not do what was asked."""

    def __init__(self, failure: Failed) -> None:
        self.failure = failure


class Cancelled(Exception):
    """The GM thought better of an override."""


class Diverged(Exception):
    """The rule no longer takes the steps that the journal holds, as after an update in mid-ruling."""


class Guard(NamedTuple):
    """When `watch` finds a reason, `decide` raises, or returns the guard under which the ruling goes on."""

    watch: Watch
    decide: Callable[[Reason], "Guard"]


class Surroundings(Protocol):
    """What lies outside the facts. Whatever a rule learns from it is recorded as a step."""

    def board(self, scene: str) -> tuple[Board, int] | None: ...

    def plan(self, ruling: str, step: str | None) -> Plan | None: ...

    def marked(self, mark: str) -> str | None: ...


class RunOptions(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who asked for a ruling, whether it comes `late` (play has moved on since), and what the GM overruled.

    `waived` has the keys of the refusals that the GM read and allowed. `dice` are the answers of an overruled
    ruling and of those that it caused, kept where they still apply. It ends the open rulings in `cuts_short`.
    """

    sender: Sender | None = None
    late: bool = msgspec.field(default=False, name="stale")
    by_summon: bool = False
    waived: tuple[str, ...] = ()
    revision: Revision | None = None
    dice: tuple[Step, ...] = ()
    cuts_short: tuple[str, ...] = ()


class Ruling:
    """`stakes` and `fed` say, by step, what a roll decided and which steps came of it, for corrections."""

    def __init__(
        self,
        ruling_id: str,
        options: RunOptions,
        facts: Facts,
        steps: list[Step],
        surroundings: Surroundings | None,
        take_back: Callable[["Ruling", Plan, Literal["correction", "second-run"]], object],
        audit: Audit | None = None,
    ) -> None:
        """New steps are appended to `steps`. With no `surroundings`, or in an `audit`, none is."""
        self.id = ruling_id
        self.options = options
        self.now = Situation(facts)
        self.card = CardDraft(ruling_id)
        self.guard: Guard | None = None
        self.marks: list[str] = []
        self.stakes: dict[str, Stake] = {}
        self.fed: defaultdict[str, list[Step]] = defaultdict(list)
        self._steps = steps
        self._surroundings = surroundings
        self._take_back = take_back
        self._audit = audit
        self._revision = options.revision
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
        return reason.key in self.options.waived

    def forbid(self, reason: Line | None) -> None:
        """G2: refuse if there is a reason to."""
        if reason:
            self.require(False, reason)

    def next_key(self, key: str) -> str:
        """The key that the next step of this name will have: a second `damage` is `damage#2`."""
        return f"{key}#{self._keys[key] + 1}" if self._keys[key] else key

    def new_id(self, purpose: str) -> str:
        """An id for a document that this ruling makes. A second run that inherits the step keeps the id."""
        return self.recall(f"id:{purpose}", str, lambda: derived_id(self.id, self._taken))

    def do(
        self, command: Command, *, not_undoable: bool = False, inverse: Command | None = None
    ) -> Outcome | None:
        """Have the table write. A guard also stops a move, even one that an outage has held up."""
        guard = self.guard if isinstance(command, Move) else None

        def write(step: Step) -> Step:
            step = replace(step, request=command, not_undoable=not_undoable, inverse=inverse)
            if guard and (reason := guard.watch(self.now)):
                return replace(step, outcome=Interrupted(reason))
            raise Waiting(step, guard.watch if guard else None)

        outcome = self._step(f"do:{command.__struct_config__.tag}", write)
        if isinstance(outcome, Interrupted):
            self._check_guard(gave_way=True)
        return outcome

    def record(self, *put: Entry, drop: tuple[Entry, ...] = (), not_undoable: bool = False) -> None:
        """Change the ledger in one write, if that changes anything."""
        entries: dict[str, Entry | None] = {entry_key(entry): None for entry in drop}
        entries.update((entry_key(entry), entry) for entry in put)
        stored = self.now.facts.ledger.entries
        if any(stored.get(key) != entry for key, entry in entries.items()):
            self.do(Record(entries), not_undoable=not_undoable)

    def ask(
        self, key: str, question: Question, *, unless: Watch | None = None, until: Until | None = None
    ) -> Outcome | None:
        """A question with an `until` holds up no other ruling, and ends at the first event that meets it."""
        guard = None if isinstance(question, InstantRoll) else self.guard

        def watch(now: Situation) -> Reason | None:
            if question.actor is not None and question.actor not in now.actors:
                return "moot"
            return (guard and guard.watch(now)) or (unless(now) if unless else None)

        def answer(step: Step) -> Step:
            step, revision = replace(step, request=question), self.options.revision
            outcome = kept_dice.answer_for(
                revision.order if revision else None, self.options.dice, step.key, question
            )
            if outcome is None and (reason := watch(self.now)):
                outcome = Interrupted(reason)
            if outcome is None:
                raise Waiting(step, watch, until, aside=until is not None)
            return replace(step, outcome=outcome)

        outcome = self._step(key, answer)
        if until:
            self._wait("its-turn", aside=True)
        if guard and isinstance(outcome, Interrupted):
            self._check_guard(gave_way=outcome.reason == "gave-way")
        return outcome

    def as_asked(self, step: str) -> Question | None:
        """A question as the journal holds it, which an override may have changed."""
        found = (each.request for each in self._steps[: self._taken] if each.key == step)
        return next((request for request in found if isinstance(request, Question)), None)

    @contextmanager
    def unguarded(self) -> Iterator[None]:
        """The questions inside are about what has already happened, so they stand when the turn moves on."""
        guard, self.guard = self.guard, None
        try:
            yield
        finally:
            self.guard = guard

    def get_ready(self) -> None:
        """Wait out other rulings' moves and attacks, so that no plan rests on what is about to change."""
        while self._still is not self.now:
            self._wait("stillness")
            self._still = self.now
            self._check_guard()

    def follow(self, event: AnyEvent, *, by_summon: bool = False, late: bool = False) -> None:
        """Raise an event. Its ruling runs beside this one, and is undone with it."""
        request = Follow(event, by_summon or self.options.by_summon, late)
        self._step("follow", lambda step: replace(step, request=request))

    def restate(self, request: Restate) -> None:
        self._step("restate", lambda step: replace(step, request=request))

    def recall(self, key: str, kind: type[T], work_out: Callable[[], T]) -> T:
        """Work something out once, and read it from the record on later runs."""
        value: T = self._note(key, kind, lambda: _noted(work_out()))
        return value

    def survey(self, key: str, scene: str, kind: type[T], look: Callable[[Board], T | None]) -> T | None:
        """Ask the board once, as its doors stand now. None if the scene cannot be read."""

        def measure() -> Recalled:
            found = self._surroundings.board(scene) if self._surroundings else None
            return replace(_noted(look(found[0])), scene=scene, version=found[1]) if found else _noted(None)

        value: T | None = self._note(f"survey:{key}", kind, measure)
        return value

    def is_overruled(self, key: str) -> bool:
        """A point at which the GM can later step in, and whether they have."""
        revision, unique = self.options.revision, self.next_key(key)
        stood = any(step.key == unique and step.outcome == OVERRULED for step in self.options.dice)
        return self.recall(
            key, bool, lambda: revision is not None and (revision.order.step == unique or stood)
        )

    @contextmanager
    def fed_by(self, key: str) -> Iterator[None]:
        """The steps inside come of that roll, so a correction of the roll reaches them and no others."""
        first = self._taken
        try:
            yield
        finally:
            self.fed[key] += self._steps[first : self._taken]

    def offer(self, label: Line, event: AnyEvent, adds_up: bool = False) -> None:
        """Give the GM a button that raises the event, once."""
        if (offer := Offer(event, adds_up)) not in self.stakes.values():
            key = self.next_key("offer")
            self.recall("offer", bool, lambda: False)
            self.stakes[key] = offer
            self.card.buttons.append(Button(label, Revise(self.id, key, "pass")))

    def mark(self, *words: str) -> None:
        """Let later rulings find this one by these words."""
        self.marks.append(derived_id(*words))

    def find(self, *words: str) -> str | None:
        """The id of the latest standing ruling with this mark."""
        around, mark = self._surroundings, derived_id(*words)
        return self.recall("find", str, lambda: (around and around.marked(mark)) or "") or None

    def plan(self, ruling_id: str, step: str | None = None) -> Plan | None:
        """What another ruling changed, or just what came of one of its steps. None if it does not stand."""
        around = self._surroundings
        plan: Plan | None = self._note("plan", Plan, lambda: _noted(around and around.plan(ruling_id, step)))
        return plan

    def take_back(self, plan: Plan) -> None:
        """Reverse the plan as a correction does: no token moves, and nothing newer is removed."""
        self._take_back(self, plan, "correction")

    def _check_guard(self, gave_way: bool = False) -> None:
        guard = self.guard
        reason = guard.watch(self.now) if guard else None
        if gave_way and reason in (None, "turn-over"):
            reason = "gave-way"
        if guard and reason:
            self.guard = None
            self.guard = guard.decide(reason)

    def _wait(self, key: str, aside: bool = False) -> None:
        def wait(step: Step) -> Step:
            raise Waiting(step, aside=aside)

        self._step(key, wait, absent=lambda: None)

    def _note(self, key: str, kind: type[T], work_out: Callable[[], Recalled]) -> Any:
        outcome = self._step(key, lambda step: replace(step, outcome=work_out()), absent=work_out)
        if not isinstance(outcome, Recalled):
            raise Diverged(key)
        return msgspec.json.decode(outcome.value, type=kind | None)

    def _step(
        self, key: str, take: Callable[[Step], Step], absent: Callable[[], Outcome | None] | None = None
    ) -> Outcome | None:
        """Releases differ in the notes that they take. So a recorded note that the rule does not take is
        passed over, and `absent` stands in for one that the record lacks."""
        key = f"back:{key}" if self._role == "take-back" else key
        end = self._revision.boundary if self._revision else len(self._steps)
        at = self._taken
        while at < end and self._steps[at].request is None and self._steps[at].key.partition("#")[0] != key:
            at += 1
        if absent and at < end and self._steps[at].request is not None:
            return absent()
        while self._taken < at:
            self._pass_step()
        if self._revision and at == end:
            self._clear_the_way(self._revision)
            return self._step(key, take, absent)
        unique = self.next_key(key)
        self._keys[key] += 1
        if at == end:
            blank = Step(derived_id(self.id, "step", at), unique, role=self._role)
            if self._surroundings is None or self._audit:
                raise Waiting(blank)
            self._steps.append(take(blank))
        if self._audit:
            self._audit(self._steps[at], take)
        step = self._pass_step()
        if step.key.partition("#")[0] != key:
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

    def _clear_the_way(self, revision: Revision) -> None:
        """On reaching the step that the GM changed, read today's facts and take back what came after it."""
        guard, self.guard, self._revision, self._role = self.guard, None, None, "take-back"
        self._pass_step()
        self._take_back(self, revision.plan, "second-run")
        self.guard, self._role = guard, "own"


def _noted(value: object) -> Recalled:
    return Recalled(msgspec.json.encode(value).decode())

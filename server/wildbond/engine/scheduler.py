"""The rulings in progress in one world, and which of them runs next. Nothing here waits.

A ruling is queued, then open, then closed. It opens when no earlier one holds any of its subjects, and runs
until it needs the table. A reply runs it further, and so does whatever overtakes its question:

- the facts (`unless`), or an event that it was waiting for (`until`);
- for a question that only the GM can answer, any event that shows that play has moved on.

An override does not wait for the rulings that it changes. They go back into the queue behind it. Then it
marks them as undone, or it is cancelled and they go on. A late event never runs by itself: it stays in the
queue until `gather_late_events` puts it before the GM.
"""

import traceback

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.engine import brought
from wildbond.engine.boards import Boards
from wildbond.engine.overrides.history import STANDING, History, Way
from wildbond.engine.record import IN_PROGRESS, RulingRecord, Store
from wildbond.engine.run import RunResult, run
from wildbond.engine.subjects import may_ask, subjects
from wildbond.runtime.events import AnyEvent, Correction, Outage
from wildbond.runtime.kind import KINDS
from wildbond.runtime.ruling import InstantRoll, RunOptions, Waiting
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Follow, Interrupted, Outcome, Plan, Restate, State, derived_id
from wildbond_protocol import events
from wildbond_protocol.answers import Done
from wildbond_protocol.commands import Command, Damage, Move, SetStatus
from wildbond_protocol.facts import Facts
from wildbond_protocol.messages import Problem, Request, ServerMessage, ShowCard, Withdraw
from wildbond_protocol.questions import Choose, Question

Override = events.Undo | events.Revise | events.Allow
# The requests of a move or an attack. Standing up is the start of a move.
_IN_MOTION = Move | SetStatus | InstantRoll | Damage
# The tracker's events look after their own lateness, and the others hold whenever they arrive.
_NEVER_TOO_LATE = (
    events.TurnChanged | events.CombatEnded | events.Rested | events.Propose | events.SetHouseRules
)


class Scheduler:
    def __init__(self, store: Store, boards: Boards) -> None:
        self.now = Situation(Facts())
        self.outbox: list[ServerMessage] = []
        self.failures: list[RulingRecord] = []
        self._store = store
        self._boards = boards
        self._records: dict[str, RulingRecord] = {}
        self._waits: dict[str, Waiting] = {}
        self._history = History(store, self._records)
        self._running: str | None = None

    def __len__(self) -> int:
        return len(self._records)

    def board(self, scene: str) -> tuple[Board, int] | None:
        return self._boards.versioned(scene)

    def plan(self, ruling: str, step: str | None) -> Plan | None:
        return self._history.plan(ruling, step, self.now, self._running)

    def marked(self, mark: str) -> str | None:
        return next((r.id for r in reversed(self._store.marked(mark)) if r.state in STANDING), None)

    def resume(self, unfinished: list[RulingRecord]) -> None:
        """Send again all that the table may have missed, unless the facts have overtaken it."""
        self._records.update((record.id, record) for record in unfinished if record.state in IN_PROGRESS)
        for record in unfinished:
            if card := record.card_now():
                self.outbox.append(ShowCard(card))
            if record.state == "open":
                self._advance(record, resumed=True)

    def admit(self, record: RulingRecord) -> None:
        record.order = record.event if isinstance(record.event, Override) else None
        if isinstance(record.event, events.Propose):
            record.brought = brought.named_by(record.event, self.now.facts)
        self._records[record.id] = record
        self._store.save(record)

    def is_doubled(self, event: AnyEvent) -> bool:
        """A second press of a button, while the first is still being answered, is no reason to bite twice."""
        once = isinstance(event, events.ForceRampage | Override)
        return once and any(event in (record.event, record.order) for record in self._records.values())

    def awaiting(self, request_id: str) -> RulingRecord | None:
        return next((record for record in self._records.values() if record.waiting == request_id), None)

    def answer(self, record: RulingRecord, outcome: Outcome) -> None:
        step = self._waits.pop(record.id).step
        record.steps.append(replace(step, outcome=outcome, facts=self.now.facts, tick=self._store.tick()))
        record.waiting = None
        if isinstance(outcome, Interrupted) and isinstance(step.request, Question):
            self._withdraw(step.id)
        self._advance(record)

    @property
    def is_writing(self) -> bool:
        """While a command is out, the facts may show half of what a ruling does."""
        return any(isinstance(wait.step.request, Command) for wait in self._waits.values())

    def would_queue(self, event: AnyEvent) -> bool:
        wanted = subjects(event, self.now)
        return any(wanted & self._held_by(record) for record in self._records.values())

    def settle(self) -> None:
        """Run whatever can run."""
        while self._interrupt_one() or self._release_one() or self._start_one():
            pass

    def gather_late_events(self) -> None:
        if late := [record for record in self._records.values() if self._is_too_late(record)]:
            for record in late:
                del self._records[record.id]
                self._restate(record, "done")
            outage = derived_id(late[0].id, "outage")
            self.admit(RulingRecord(outage, outage, Outage(tuple(record.event for record in late))))
            self.settle()

    def _may_ask(self, record: RulingRecord) -> bool:
        now = Situation(brought.added_to(self.now.facts, record.brought)) if record.brought else self.now
        return may_ask(record.options.sender, record.event, now)

    def _is_too_late(self, record: RulingRecord) -> bool:
        is_new = record.facts is None and not isinstance(record.event, _NEVER_TOO_LATE)
        return record.options.late and is_new and self._may_ask(record)

    def _subjects(self, record: RulingRecord) -> set[str]:
        return subjects(record.event, self.now).union(record.holds) if self._may_ask(record) else set()

    def _held_by(self, record: RulingRecord) -> set[str]:
        wait = self._waits.get(record.id)
        return set() if (wait and wait.aside) or self._is_too_late(record) else self._subjects(record)

    def _request_of(self, record: RulingRecord) -> object:
        return self._waits[record.id].step.request if record.id in self._waits else None

    def _interrupt_one(self) -> bool:
        for ruling_id, wait in self._waits.items():
            if wait.unless and isinstance(wait.step.request, Question) and (reason := wait.unless(self.now)):
                self.answer(self._records[ruling_id], Interrupted(reason))
                return True
        return False

    def _release_one(self) -> bool:
        """Let the oldest ruling go on that waits for stillness, or for its turn after waiting aside."""
        is_still = not any(isinstance(wait.step.request, _IN_MOTION) for wait in self._waits.values())
        for record in self._records.values():
            if (wait := self._waits.get(record.id)) and wait.step.request is None:
                held = (self._held_by(other) for other in self._records.values() if other.state == "open")
                if self._subjects(record).isdisjoint(set().union(*held)) if wait.aside else is_still:
                    self.answer(record, Done())
                    return True
        return False

    def _start_one(self) -> bool:
        earlier = [record for record in self._records.values() if record.state == "open"]
        suspended = {other for record in self._records.values() for other in record.suspends}
        for record in [record for record in self._records.values() if record.state == "queued"]:
            if record.id not in suspended and not self._is_too_late(record):
                if self._try_to_start(record, earlier):
                    return True
                earlier.append(record)
        return False

    def _try_to_start(self, record: RulingRecord, earlier: list[RulingRecord]) -> bool:
        """Open it, or end a question that stands in its way. False if neither can be done yet."""
        is_new, order = record.facts is None and self._may_ask(record), record.order
        way, old = (self._history.way_of(order, self.now) if order and is_new else None) or (None, None)
        reached = self._history.reach(order, way, old) if order and way and old else []
        if is_new and not order:
            reached = [o for o in earlier if any(k.cuts_short(record.event, o.event) for k in KINDS.values())]
        wanted = self._subjects(record).union(*map(self._subjects, [old, *reached] if old else ()))
        stopped = [other for other in reached if other.id in self._records and other is not record]
        others = [other for other in earlier if other not in stopped]
        ahead = [] if isinstance(record.event, Outage) else [o for o in others if wanted & self._held_by(o)]
        for other in others:
            if (other in ahead and self._gives_way(other, record)) or (
                not ahead and self._was_awaited(other, record)
            ):
                self.answer(other, Interrupted("gave-way"))
                return True
        if way in ("undo", "correction", "second-run"):
            ahead = [other for other in ahead if not self._can_be_passed(other)]
        if ahead or any(isinstance(self._request_of(other), Command) for other in stopped):
            return False
        record.holds = tuple(sorted(wanted))
        self._open(record, stopped, way, old)
        return True

    def _gives_way(self, asking: RulingRecord, to: RulingRecord) -> bool:
        question = self._request_of(asking)
        if not isinstance(question, Choose) or question.actor or question.default or asking.root == to.root:
            return False
        moves_on = (events.Unbind, *(event for kind in KINDS.values() for event in kind.moves_on))
        return isinstance(to.event, moves_on) or (question.purpose == "conflict" and to.order is not None)

    def _was_awaited(self, asking: RulingRecord, record: RulingRecord) -> bool:
        wait = self._waits.get(asking.id)
        if record.ended_a_question or not (wait and wait.until and wait.until(record.event)):
            return False
        record.ended_a_question = True
        self._store.save(record)
        return True

    def _can_be_passed(self, other: RulingRecord) -> bool:
        """The GM's press does not wait for a person's answer, unless that is to another override."""
        question = self._request_of(other)
        if other.state == "queued":
            return other.order is None
        is_override = isinstance(other.event, Correction) or getattr(question, "purpose", "") == "conflict"
        return isinstance(question, Question) and not isinstance(question, InstantRoll) and not is_override

    def _open(
        self, record: RulingRecord, stopped: list[RulingRecord], way: Way | None, old: RulingRecord | None
    ) -> None:
        for other in stopped:
            if wait := self._waits.pop(other.id, None):
                self._withdraw(wait.step.id)
            other.state, other.waiting = "queued", None
            self._store.save(other)
        record.state, resumed = "open", record.facts is not None
        if not resumed:
            record.facts, record.opened = brought.added_to(self.now.facts, record.brought), self._store.tick()
            record.suspends = tuple(other.id for other in stopped)
        if way and old:
            self._history.prepare(record, way, old, self.now)
            if way == "allow":
                self._restate(old, "overruled")
        elif stopped:
            record.cause, record.origin = stopped[0].id, stopped[0].origin or stopped[0].root
            record.options = replace(record.options, cuts_short=record.suspends)
        self._store.save(record)
        self._advance(record, resumed)

    def _withdraw(self, request_id: str) -> None:
        """A request that has not left yet is simply not sent, or the table might roll for it."""
        kept = [frame for frame in self.outbox if not (isinstance(frame, Request) and frame.id == request_id)]
        self.outbox = [*kept, Withdraw(request_id)]

    def _advance(self, record: RulingRecord, resumed: bool = False) -> None:
        known, self._running = len(record.steps), record.id
        result = run(record, self)
        for step in record.steps[known:]:
            if isinstance(follow := step.request, Follow):
                # What a taking back raises is new, so the overruled ruling's dice are not its own.
                dice = () if step.role == "take-back" else record.options.dice
                options = RunOptions(record.options.sender, follow.late, follow.by_summon, dice=dice)
                child = derived_id(step.id)
                self.admit(
                    RulingRecord(child, record.root, follow.event, options, step.id, origin=record.origin)
                )
            elif isinstance(step.request, Restate):
                for other, (_, becomes) in step.request.states.items():
                    if found := self._history.find(other):
                        self._restate(found, becomes)
        if record.waiting and (result.waiting is None or result.waiting.step.id != record.waiting):
            self._withdraw(record.waiting)
        if result.waiting:
            self._wait(record, result, result.waiting, resumed)
        else:
            self._close(record, result)

    def _wait(self, record: RulingRecord, result: RunResult, wait: Waiting, resumed: bool) -> None:
        request = wait.step.request
        self._waits[record.id], record.waiting = wait, wait.step.id
        if resumed and wait.unless and (reason := wait.unless(self.now)):
            self.answer(record, Interrupted(reason))
            return
        # Other commands are over in a moment, and a card written for each would flicker. But a card comes
        # before those of the rulings that it causes.
        is_cause = record.card is None and any(isinstance(step.request, Follow) for step in record.steps)
        if result.card and result.card != record.card and (is_cause or isinstance(request, Question | Move)):
            record.card = result.card
            self.outbox.append(ShowCard(result.card))
        if isinstance(request, Command | Question):
            self.outbox.append(Request(wait.step.id, record.id, request))
        self._store.save(record)

    def _close(self, record: RulingRecord, result: RunResult) -> None:
        del self._records[record.id]
        record.brought = None
        record.waiting, record.card, record.marks = None, result.card, tuple(result.ruling.marks)
        if record.marks:
            held = self._subjects(record)
            record.behind = tuple(
                other.id for other in self._records.values() if held & self._subjects(other)
            )
        for earlier, (lines, buttons) in result.ruling.card.rewrites.items():
            if (found := self._history.find(earlier)) and found.card:
                found.rewritten = replace(found.card, lines=lines, buttons=buttons)
                self._restate(found, found.state)
        self._restate(record, result.state)
        if result.state == "failed":
            self.failures.append(record)
        if result.bug:
            self.outbox.append(Problem("bug", "".join(traceback.format_exception(result.bug, limit=-3))))

    def _restate(self, record: RulingRecord, state: State) -> None:
        if self._records.pop(record.id, None) and record.facts:
            # It ends where it was stopped.
            if wait := self._waits.pop(record.id, None):
                self._withdraw(wait.step.id)
            record.waiting, record.card = None, run(record, None).card
        record.state = "queued" if state in IN_PROGRESS else state
        if record.state == "queued":
            self._records[record.id] = record
        record.shown = record.card is None and record.state != "queued"
        if card := record.card_now():
            self.outbox.append(ShowCard(card))
        self._store.save(record)

"""The rulings in progress at one table.

A case is queued, then open, then closed. It opens when no earlier case shares a subject with it, and runs
until it needs the table; a reply, or facts that overtake its question, run it further. Nothing here waits.
"""

import traceback

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.engine.boards import Boards
from wildbond.engine.dispatch import is_held_back
from wildbond.engine.overrides import history
from wildbond.engine.record import RulingRecord, Store
from wildbond.engine.run import RunResult, run
from wildbond.engine.subjects import may_ask, subjects
from wildbond.runtime.events import AnyEvent, Housekeeping
from wildbond.runtime.ruling import RunOptions, Waiting
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Follow, Interrupted, Outcome, Plan, Restate, State, derived_id
from wildbond_protocol.answers import Done
from wildbond_protocol.commands import Command, Damage, Move, SetStatus
from wildbond_protocol.events import Allow, Calm, ForceRampage, Revise, Undo
from wildbond_protocol.facts import Facts
from wildbond_protocol.messages import Problem, Request, ServerMessage, ShowCard, Withdraw
from wildbond_protocol.questions import Question, RollAttack, RollDamage, RollDice

RULINGS_IN_A_TURN = 40
# The requests of a move or a blow. Standing up is the start of a move.
_ASTIR = Move | SetStatus | RollDice | RollAttack | RollDamage | Damage


def _order_of(case: RulingRecord) -> Revise | None:
    return case.terms.revision.order if case.terms.revision else None


class Scheduler:
    def __init__(self, store: Store, boards: Boards) -> None:
        self.now = Situation(Facts())
        self.outbox: list[ServerMessage] = []
        self.failures: list[RulingRecord] = []
        self._store = store
        self._boards = boards
        self._cases: dict[str, RulingRecord] = {}
        self._waits: dict[str, Waiting] = {}

    def __len__(self) -> int:
        return len(self._cases)

    def board(self, scene: str) -> tuple[Board, int] | None:
        return self._boards.versioned(scene)

    def plan_undo(self, ruling: str) -> Plan | None:
        case = self._find(ruling)
        if case is None or not history.can_undo(case):
            return None
        return history.plan(case, history.own_steps(case), "undone", self.now.facts, self._store.caused_by)

    def resume(self, unfinished: list[RulingRecord]) -> None:
        """Send again all that the table may have missed, unless the facts have overtaken it."""
        self._cases = {case.id: case for case in unfinished if case.state in ("queued", "open")}
        for case in unfinished:
            if card := case.card_now():
                self.outbox.append(ShowCard(card))
            if case.state == "open":
                self._advance(case, resumed=True)

    def admit(self, case: RulingRecord) -> None:
        if isinstance(case.event, Calm | ForceRampage) and case.cause is None:
            case.cause = history.stepped_into(case.event, self._recent(), self.now)
        self._cases[case.id] = case
        self._store.save(case)

    def is_doubled(self, event: AnyEvent) -> bool:
        """A second press of a button, while the first is still being answered, is no reason to bite twice."""
        once = isinstance(event, ForceRampage | Undo | Revise | Allow)
        return once and any(event in (case.event, _order_of(case)) for case in self._cases.values())

    def awaiting(self, request_id: str) -> RulingRecord | None:
        return next((case for case in self._cases.values() if case.waiting == request_id), None)

    def answer(self, case: RulingRecord, outcome: Outcome) -> None:
        step = self._waits.pop(case.id).step
        case.steps.append(replace(step, outcome=outcome, facts=self.now.facts, tick=self._store.tick()))
        case.waiting = None
        if isinstance(outcome, Interrupted) and isinstance(step.request, Question):
            self.outbox.append(Withdraw(step.id))
        if self._is_to_be_halted(case):
            self._halt(case)
        else:
            self._advance(case)

    @property
    def is_writing(self) -> bool:
        """While a command is out, the facts may show half of what a ruling does."""
        return any(isinstance(wait.step.request, Command) for wait in self._waits.values())

    def would_queue(self, event: AnyEvent) -> bool:
        """Whether a ruling on one of the event's subjects is in progress, and would not give way to it."""
        wanted = subjects(event, self.now)
        return any(wanted & self._subjects(c) and not self._gives_way(c, event) for c in self._cases.values())

    def _gives_way(self, case: RulingRecord, event: AnyEvent) -> bool:
        return case.id in self._waits and isinstance(event, self._waits[case.id].gives_way)

    def settle(self) -> None:
        """Run whatever can run."""
        while self._interrupt_one() or self._release_one() or self._start_one():
            pass

    def _interrupt_one(self) -> bool:
        for case_id, wait in self._waits.items():
            if wait.unless and isinstance(wait.step.request, Question) and (reason := wait.unless(self.now)):
                self.answer(self._cases[case_id], Interrupted(reason))
                return True
        return False

    def _release_one(self) -> bool:
        """Let the oldest ruling that waits for stillness go on."""
        waiting = {case_id for case_id, wait in self._waits.items() if wait.step.request is None}
        if not waiting or any(isinstance(wait.step.request, _ASTIR) for wait in self._waits.values()):
            return False
        self.answer(next(case for case in self._cases.values() if case.id in waiting), Done())
        return True

    def _start_one(self) -> bool:
        earlier: list[RulingRecord] = [case for case in self._cases.values() if case.state == "open"]
        for case in [case for case in self._cases.values() if case.state == "queued"]:
            to_halt = self._to_halt(case)
            if stoppable := next((other for other in to_halt if not self._is_mid_write(other)), None):
                self._halt(stoppable)
                return True
            wanted = self._subjects(case)
            ahead = [other for other in earlier if wanted & self._subjects(other)]
            if not ahead and not to_halt:
                self._open(case)
                return True
            for other in ahead:
                if self._gives_way(other, case.event):
                    briefly = isinstance(case.event, Housekeeping)
                    self.answer(other, Interrupted("stood-aside" if briefly else "gave-way"))
                    return True
            earlier.append(case)
        return False

    def _find(self, case_id: str) -> RulingRecord | None:
        return self._cases.get(case_id) or self._store.load(case_id)

    def _recent(self) -> list[RulingRecord]:
        return self._store.latest(RULINGS_IN_A_TURN)

    def _is_mid_write(self, case: RulingRecord) -> bool:
        return case.id in self._waits and isinstance(self._waits[case.id].step.request, Command)

    def _overruled(self, case: RulingRecord) -> list[RulingRecord]:
        """The ruling that a GM's override names, and those of its consequences that go with it."""
        order = case.event
        if not isinstance(order, Undo | Revise | Allow) or not self._is_in_force(case):
            return []
        old = self._find(order.ruling)
        steps = history.reached_by(order, old) if old and old is not case else None
        if old is None or steps is None:
            return []
        family = history.descendants(steps, self._store.caused_by)
        return [old, *(self._cases.get(member.id, member) for member in family)]

    def _is_in_force(self, case: RulingRecord) -> bool:
        terms = case.terms
        return may_ask(terms.sender, case.event, self.now) and not is_held_back(case.event, terms.stale)

    def _subjects(self, case: RulingRecord) -> set[str]:
        if not self._is_in_force(case):
            return set()
        family = [case, *self._overruled(case)]
        return {subject for member in family for subject in subjects(member.event, self.now)}

    def _to_halt(self, case: RulingRecord) -> list[RulingRecord]:
        """The rulings in progress that this one cuts short instead of waiting for."""
        if isinstance(case.event, Calm | ForceRampage) and self._is_in_force(case):
            running = (other for other in self._cases.values() if other.state == "open")
            return [other for other in running if history.is_wild_turn(other, case.event.companion)]
        return [member for member in self._overruled(case) if member.id in self._cases]

    def _is_to_be_halted(self, case: RulingRecord) -> bool:
        queued = [other for other in self._cases.values() if other.state == "queued"]
        return any(case is doomed for other in queued for doomed in self._to_halt(other))

    def _open(self, case: RulingRecord) -> None:
        order = case.event
        old = next(iter(self._overruled(case)), None)
        case.state, case.facts = "open", self.now.facts
        if old and isinstance(order, Revise):
            children = history.with_aftermath(old, self._recent, self.now, self._store.caused_by)
            history.revise(case, old, order, self.now.facts, children)
        elif old and isinstance(order, Allow):
            waived = (*old.terms.waived, run(old, None).refusal)
            case.event, case.terms = old.event, replace(old.terms, waived=waived)
            self._restate(old, "overruled")
        self._advance(case)

    def _halt(self, case: RulingRecord) -> None:
        if wait := self._waits.pop(case.id, None):
            self.outbox.append(Withdraw(wait.step.id))
        self._close(case, run(case, None) if case.state == "open" else RunResult("done", None))

    def _advance(self, case: RulingRecord, resumed: bool = False) -> None:
        known = len(case.steps)
        hearing = run(case, self)
        for step in case.steps[known:]:
            if isinstance(step.request, Follow):
                terms = RunOptions(case.terms.sender, by_summon=step.request.by_summon, dice=case.terms.dice)
                self.admit(
                    RulingRecord(derived_id(step.id), case.root, step.request.event, terms, cause=step.id)
                )
            elif isinstance(step.request, Restate):
                for other, (_, becomes) in step.request.states.items():
                    if found := self._store.load(other):
                        self._restate(found, becomes)
        if case.waiting and (hearing.waiting is None or hearing.waiting.step.id != case.waiting):
            self.outbox.append(Withdraw(case.waiting))
        if hearing.waiting:
            self._wait(case, hearing, hearing.waiting, resumed)
        else:
            self._close(case, hearing)

    def _wait(self, case: RulingRecord, hearing: RunResult, wait: Waiting, resumed: bool) -> None:
        request = wait.step.request
        self._waits[case.id], case.waiting = wait, wait.step.id
        if resumed and wait.unless and (reason := wait.unless(self.now)):
            self.answer(case, Interrupted(reason))
            return
        # Other commands are over in a moment, and a card written for each would flicker. But a card comes
        # before those of the rulings that it causes.
        is_cause = case.card is None and any(isinstance(step.request, Follow) for step in case.steps)
        if hearing.card and hearing.card != case.card and (is_cause or isinstance(request, Question | Move)):
            case.card = hearing.card
            self.outbox.append(ShowCard(hearing.card))
        if isinstance(request, Command | Question):
            self.outbox.append(Request(wait.step.id, case.id, request))
        self._store.save(case)

    def _close(self, case: RulingRecord, hearing: RunResult) -> None:
        del self._cases[case.id]
        case.state, case.waiting, case.card = hearing.state, None, hearing.card
        self._show(case)
        if hearing.state == "failed":
            self.failures.append(case)
        if hearing.bug:
            self.outbox.append(Problem("bug", "".join(traceback.format_exception(hearing.bug, limit=-3))))

    def _restate(self, case: RulingRecord, state: State) -> None:
        case.state = state
        self._show(case)

    def _show(self, case: RulingRecord) -> None:
        case.shown = case.card is None
        if card := case.card_now():
            self.outbox.append(ShowCard(card))
        self._store.save(case)

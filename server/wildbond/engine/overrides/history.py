"""G3 against the journal: which kind of override a press is, and what it must take back.

Rulings form a tree. A ruling's children are those that its steps raised, and the overrides of it. So all that
the table holds because of a ruling is the sum of the changes in its subtree, undone branches included.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from wildbond.engine.overrides.changes import changes_of
from wildbond.engine.overrides.corrections import changes_a_number, possible_totals
from wildbond.engine.overrides.moment import nothing_happened_since
from wildbond.engine.record import IN_PROGRESS, RulingRecord, Store
from wildbond.engine.run import run
from wildbond.engine.subjects import subjects
from wildbond.runtime.events import Correction, Offer, PastRoll, Verdict
from wildbond.runtime.lines import line
from wildbond.runtime.situation import Situation, turn_of
from wildbond.runtime.steps import (
    OVERRULED,
    Change,
    Follow,
    Plan,
    Recalled,
    Restate,
    Revision,
    State,
    Step,
    derived_id,
)
from wildbond_protocol.answers import HpChanged, Rolled
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Command, Damage, Heal
from wildbond_protocol.events import Allow, Revise, Undo
from wildbond_protocol.questions import Question

STANDING = (*IN_PROGRESS, "done", "failed")
Way = Literal["undo", "allow", "offer", "correction", "second-run"]


def as_one_run(record: RulingRecord) -> RulingRecord:
    """The ruling as if its rule had taken these steps at the first try, with no override between."""
    story: list[Step] = []
    unread = None
    for step in record.steps:
        if step.role == "take-back":
            unread = step.facts or unread
        else:
            story.append(replace(step, facts=step.facts or unread) if unread else step)
            unread = None
    return replace(record, steps=story, options=replace(record.options, revision=None))


def _own(record: RulingRecord) -> list[Step]:
    return [step for step in record.steps if step.role != "inherited"]


def _restated(steps: Iterable[Step]) -> Iterator[tuple[str, tuple[State, State]]]:
    for step in steps:
        if isinstance(step.request, Restate):
            yield from step.request.states.items()


def _has_button(record: RulingRecord, order: Undo | Revise | Allow) -> bool:
    pressed = replace(order, value=0) if isinstance(order, Revise) else order
    card = record.card
    return card is not None and any(button.intent == pressed for button in card.buttons + card.more)


def _took_effect(record: RulingRecord) -> bool:
    acted = (
        isinstance(step.request, Command | Follow | Restate) or step.key == "total" for step in record.steps
    )
    return record.state in STANDING and any(acted)


def _lives_on(record: RulingRecord) -> bool:
    """A second run that was overruled in its turn: the run that replaced it builds on what it took back."""
    return record.state == "overruled" and not isinstance(record.order, Undo)


def _is_offer(key: str) -> bool:
    return key.partition("#")[0] == "offer"


def _step_of(record: RulingRecord) -> str | None:
    """The step that it corrects, if it is a correction."""
    return record.event.order.step if isinstance(record.event, Correction) else None


class History:
    def __init__(self, store: Store, in_progress: Mapping[str, RulingRecord]) -> None:
        self._store = store
        self._in_progress = in_progress

    def find(self, ruling_id: str) -> RulingRecord | None:
        return self._in_progress.get(ruling_id) or self._store.load(ruling_id)

    def _children(self, causes: Iterable[str]) -> list[RulingRecord]:
        return [self._in_progress.get(child.id, child) for child in self._store.caused_by(list(causes))]

    def _trees(self, tops: Iterable[RulingRecord]) -> Iterator[RulingRecord]:
        for top in tops:
            yield top
            yield from self._trees(self._children([top.id, *(step.id for step in _own(top))]))

    def _whole_story(self, record: RulingRecord) -> list[RulingRecord]:
        """All that came of the event which began it, overrides included."""
        return list(self._trees([self.find(record.origin or record.root) or record]))

    def way_of(self, order: Undo | Revise | Allow, now: Situation) -> tuple[Way, RulingRecord] | None:
        """How the press is carried out, and on which ruling. None if that no longer allows it."""
        old = self.find(order.ruling)
        if old is None:
            return None
        if isinstance(order, Undo):
            return ("undo", old) if self._can_undo(old) else None
        if isinstance(order, Allow):
            return ("allow", old) if old.state == "refused" and _has_button(old, order) else None
        roll = self._rolls(old).get(order.step, PastRoll()) if old.state in STANDING else None
        is_outcome = roll and isinstance(roll.stake, Verdict) and order.action in ("pass", "fail")
        if roll is None or not (_has_button(old, order) or is_outcome):
            return None
        if isinstance(roll.stake, Offer):
            return ("offer", old) if self._is_on_offer(old, order.step, roll.stake) else None
        if order.action == "type" and (
            order.value == roll.total or order.value not in possible_totals(roll.question)
        ):
            return "correction", old
        is_present = old.state in IN_PROGRESS or nothing_happened_since(
            old, self._whole_story(old), now.facts
        )
        return "second-run" if is_present and _has_button(old, order) else "correction", old

    def _taken_offers(self, record: RulingRecord) -> list[RulingRecord]:
        offers = (step.id for step in record.steps if _is_offer(step.key))
        return [child for child in self._children(offers) if child.state in (*STANDING, "overruled")]

    def _is_on_offer(self, record: RulingRecord, key: str, offer: Offer) -> bool:
        if any(
            child.cause == step.id
            for child in self._taken_offers(record)
            for step in record.steps
            if step.key == key
        ):
            return False
        step = None if offer.adds_up else _step_of(record)
        others = [each for each in self._children([record.cause or ""]) if _step_of(each)] if step else []
        is_outdated = any(
            _step_of(o) == step and o.opened > record.opened and _took_effect(o) for o in others
        )
        return not is_outdated and all(
            child.event != offer.event for o in others for child in self._taken_offers(o)
        )

    def _can_undo(self, record: RulingRecord) -> bool:
        """A ruling with no card, such as the tracker's, is undone for the sake of those that it caused."""
        if record.state not in STANDING or (record.card and not _has_button(record, Undo(record.id))):
            return False
        if not isinstance(record.event, Undo):
            return True
        # One ruling stands at most once: what an undo took back cannot return beside a newer override.
        story, own = self._whole_story(record), {member.id for member in self._trees([record])}
        newer = {member.id for member in story if member.opened > record.opened}
        return not any(
            member.order and (_took_effect(member) or _lives_on(member)) and member.order.ruling not in newer
            for member in story
            if member.id in newer - own
        )

    def reach(self, order: Undo | Revise | Allow, way: Way, old: RulingRecord) -> list[RulingRecord]:
        """The rulings that the override takes back, wholly or in part."""
        if way == "undo":
            return self._undone_with(old)
        if way == "second-run" and isinstance(order, Revise):
            return [old, *self._trees(self._children([old.id, *(s.id for s in _split(old, order.step)[1])]))]
        if way == "correction" and isinstance(order, Revise) and not changes_a_number(order):
            return self._fed_by(old, order.step)[1]
        return []

    def _undone_with(self, record: RulingRecord) -> list[RulingRecord]:
        """A correction builds on the earlier ones of its step, so it goes when they do."""
        step = _step_of(record)
        siblings = self._children([record.cause]) if step and record.cause else []
        return list(
            self._trees([record, *(s for s in siblings if _step_of(s) == step and s.opened > record.opened)])
        )

    def _fed_by(self, record: RulingRecord, key: str) -> tuple[list[Step], list[RulingRecord]]:
        """The steps that came of a roll's outcome, and the rulings that came of those or changed it."""
        steps = run(as_one_run(record), None).ruling.fed[key]
        keys = {step.key for step in steps}
        corrections = [
            child
            for child in self._children([record.id])
            if _step_of(child) in keys
            or (_step_of(child) == key and any(s.key == "restate" for s in child.steps))
        ]
        offered = [
            c for own in self._children([record.id]) if _step_of(own) == key for c in self._taken_offers(own)
        ]
        return steps, list(self._trees([*self._children(step.id for step in steps), *corrections, *offered]))

    def _rolls(self, record: RulingRecord) -> dict[str, PastRoll]:
        """Its rolls and choices as the corrections so far have left them, less those that were taken back."""
        story = as_one_run(record)
        ruling, card = run(story, None).ruling, record.card
        buttons = (*card.buttons, *card.more) if card else ()
        rolls = {button.intent.step: PastRoll() for button in buttons if isinstance(button.intent, Revise)}
        for step in story.steps:
            if step.key in rolls:
                question = step.request if isinstance(step.request, Question) else None
                rolled = step.outcome if isinstance(step.outcome, Rolled) else None
                fed = ((each.request, each.outcome) for each in ruling.fed[step.key])
                hits = tuple(
                    (c, hp) for c, hp in fed if isinstance(c, Damage | Heal) and isinstance(hp, HpChanged)
                )
                rolls[step.key] = PastRoll(
                    question, rolled, rolled.total if rolled else None, ruling.stakes.get(step.key), hits
                )
        for child in self._children([record.id]):
            if not (isinstance(child.event, Correction) and child.state in STANDING):
                continue
            order = child.event.order
            for step in child.steps if order.step in rolls else ():
                roll = rolls[order.step]
                if step.key == "total" and isinstance(step.outcome, Recalled):
                    rolls[order.step] = replace(roll, total=int(step.outcome.value))
                elif step.key == "owed" and isinstance(step.outcome, Recalled):
                    # An offer that was taken has made up what the correction itself could not.
                    owed = {} if self._taken_offers(child) else msgspec.json.decode(step.outcome.value)
                    rolls[order.step] = replace(roll, owed=owed)
                elif step.key == "offer" and isinstance(roll.stake, Verdict) and self._taken_offers(child):
                    rolls[order.step] = replace(roll, stake=replace(roll.stake, passed=False))
                elif step.key == "restate" and isinstance(roll.stake, Verdict):
                    rolls[order.step] = replace(
                        roll, stake=replace(roll.stake, passed=order.action != "fail")
                    )
                    for void in ruling.fed[order.step]:
                        rolls.pop(void.key, None)
        return rolls

    def plan(self, ruling_id: str, key: str | None, now: Situation, asking: str | None = None) -> Plan | None:
        """How to take back a ruling, or what came of one of its rolls. The ruling `asking` is left out."""
        record = self.find(ruling_id)
        if record is None or not (key or self._can_undo(record)):
            return None
        steps, family = self._fed_by(record, key) if key else ([], self._undone_with(record))
        plan = self._plan(record, steps, [member for member in family if member.id != asking], now)
        return replace(plan, is_present=nothing_happened_since(record, self._whole_story(record), now.facts))

    def _plan(
        self, record: RulingRecord, steps: Sequence[Step], family: list[RulingRecord], now: Situation
    ) -> Plan:
        # One that was undone from outside this tree has been reversed already.
        inside = {other for member in family for other, _ in _restated(member.steps)}
        family = [m for m in family if m.state != "refused" and (m.state != "undone" or m.id in inside)]
        parts, ids = [(record, steps), *((m, _own(m)) for m in family)], {member.id for member in family}
        ticked: list[tuple[int, Change]] = []
        for member, chosen in parts:
            behind = (self.find(other) for other in member.behind if other not in ids)
            ticked += changes_of(member, chosen, [b.event for b in behind if b and b.state != "undone"])
        states: dict[str, tuple[State, State]] = {}
        for other, (was, _) in _restated(step for _, chosen in parts for step in chosen):
            if other not in ids and (found := self.find(other)):
                states.setdefault(other, (found.state, was))
        for member in family:
            if member.state != "undone":
                is_old_undo = isinstance(member.event, Undo) and member is not family[0]
                states[member.id] = member.state, "overruled" if is_old_undo else "undone"
        summary, private = self._summary([record, *family])
        facts = record.facts or now.facts
        stood = {token.uuid: token.place for token in facts.tokens}
        strayed = tuple(token.uuid for token in now.facts.tokens if stood.get(token.uuid) != token.place)
        changes = tuple(change for _, change in sorted(ticked, key=lambda pair: pair[0]))
        combats = tuple(combat.id for combat in (self._first_run(record).facts or facts).combats)
        return Plan(summary, private, changes, states, strayed, combats)

    def _first_run(self, record: RulingRecord) -> RulingRecord:
        """The ruling to whose time its changes belong. An offer or a waiver is played when it is pressed."""
        order = (self.find(record.root) or record).order
        is_change = isinstance(order, Undo) or (isinstance(order, Revise) and not _is_offer(order.step))
        changed = self.find(order.ruling) if order and is_change else None
        return self._first_run(changed) if changed else record

    def _summary(
        self, family: Sequence[RulingRecord], returns: bool = False
    ) -> tuple[tuple[Line, ...], bool]:
        first = family[0]
        if isinstance(first.event, Undo) and (target := self.find(first.event.ruling)):
            return self._summary(list(self._trees([target])), not returns)
        card = next((member.card for member in family if member.card), None)
        told = [card.title, *(each for each in card.lines if each.audience == "all")] if card else []
        return (line("undo.redone" if returns else "undo.done"), *told[:2]), card is None or card.private

    def prepare(self, new: RulingRecord, way: Way, old: RulingRecord, now: Situation) -> None:
        """Turn the record of the GM's press into the ruling that carries it out."""
        order = new.order
        new.cause, new.origin = old.id, old.origin or old.root
        if way == "allow":
            then = [turn_of(combat) for combat in old.facts.combats] if old.facts else []
            waived, late = (
                (*old.options.waived, run(old, None).refusal),
                then != [*map(turn_of, now.facts.combats)],
            )
            new.event, new.options = old.event, replace(old.options, waived=waived, late=late)
        elif not isinstance(order, Revise):
            return
        elif way == "second-run":
            self._run_again(new, old, order, now)
        elif isinstance(stake := (rolls := self._rolls(old)).get(order.step, PastRoll()).stake, Offer):
            new.event, new.cause = stake.event, next(step.id for step in old.steps if step.key == order.step)
        elif old.card:
            about = tuple(sorted(subjects(old.event, now)))
            new.event = Correction(order, rolls, old.card.title, old.card.private, about)

    def _run_again(self, new: RulingRecord, old: RulingRecord, order: Revise, now: Situation) -> None:
        """Make `new` a second run of `old`: the same up to the changed step, and live from there."""
        before, after = _split(old, order.step)
        family = [member for member in self.reach(order, "second-run", old)[1:] if member is not new]
        standing = [member for member in family if member.state in STANDING]
        later = [*after, *(step for member in standing for step in as_one_run(member).steps)]
        dice = tuple(
            replace(s, facts=None) for s in later if isinstance(s.request, Question) or s.outcome == OVERRULED
        )
        plan = self._plan(old, after, family, now)
        plan = replace(plan, states=plan.states | {old.id: (old.state, "overruled")}, is_present=True)
        boundary = Step(derived_id(new.id, "boundary"), "boundary", facts=now.facts, role="take-back")
        new.event, new.facts = old.event, old.facts
        new.options = replace(old.options, revision=Revision(order, len(before), plan), dice=dice)
        new.steps += [*(replace(step, role="inherited") for step in before), boundary]


def _split(record: RulingRecord, key: str) -> tuple[list[Step], list[Step]]:
    """The steps before the one with this key, and those from it on. It may still be waiting."""
    story = as_one_run(record).steps
    at = next((index for index, step in enumerate(story) if step.key == key), len(story))
    return story[:at], story[at:]

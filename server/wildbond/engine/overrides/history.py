"""G3 against the journal: what an undo must take back, and the new case that an override becomes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from wildbond.engine.overrides.changes import changes_of, merged
from wildbond.engine.record import RulingRecord
from wildbond.rules.wild.temper import combat_of_pair
from wildbond.runtime.events import FightOver, WildTurnStarted
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import OVERRULED, Change, Plan, Restate, Revision, State, Step, derived_id
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import Allow, Calm, ForceRampage, Revise, Undo
from wildbond_protocol.facts import Facts
from wildbond_protocol.questions import Question

Children = Callable[[Sequence[str]], list[RulingRecord]]

_STANDING = ("queued", "open", "done", "failed")


def _offers(case: RulingRecord, intent: Revise | Allow | ForceRampage) -> bool:
    """An override is possible only while its button is on the card."""
    pressed = replace(intent, value=0) if isinstance(intent, Revise) else intent
    card = case.card
    return (
        card is not None
        and case.state in (*_STANDING, "refused")
        and any(button.intent == pressed for button in card.buttons + card.more)
    )


def can_undo(case: RulingRecord) -> bool:
    """A ruling with no card, such as the tracker's, is undone for the sake of those that it caused."""
    buttons = case.card.buttons if case.card else None
    return case.state in _STANDING and (buttons is None or any(b.intent == Undo(case.id) for b in buttons))


def own_steps(case: RulingRecord) -> list[Step]:
    return [step for step in case.steps if step.role != "inherited"]


def descendants(steps: Sequence[Step], children: Children) -> Iterator[RulingRecord]:
    for child in children([step.id for step in steps]):
        if child.state != "undone":
            yield child
            yield from descendants(own_steps(child), children)


def plan(case: RulingRecord, steps: Sequence[Step], becomes: State, facts: Facts, children: Children) -> Plan:
    changes: list[tuple[int, Change]] = []
    states: dict[str, tuple[State, State]] = {}
    family = [(case, steps), *((child, own_steps(child)) for child in descendants(steps, children))]
    for member, chosen in family:
        changes += changes_of(member.facts or Facts(), member.steps, {step.id for step in chosen})
        for step in chosen:
            if isinstance(step.request, Restate):
                states |= {other: (now, was) for other, (was, now) in step.request.states.items()}
    states |= {member.id: (member.state, "undone") for member, _ in family}
    states[case.id] = (case.state, becomes)
    card = next((member.card for member, _ in family if member.card), None)
    told = [line for line in card.lines if line.audience == "all"] if card else []
    summary = (card.title, *told[:1]) if card else ()
    stood = {token.uuid: token.place for token in (case.facts or facts).tokens}
    strayed = tuple(token.uuid for token in facts.tokens if stood.get(token.uuid) != token.place)
    return Plan(summary, card is None or card.private, merged(changes), states, strayed)


def _story(case: RulingRecord) -> list[Step]:
    """The steps that its rule took, without those of an earlier override's taking back."""
    story: list[Step] = []
    unread: Facts | None = None
    for step in case.steps:
        if step.role == "take-back":
            unread = step.facts or unread
        else:
            story.append(replace(step, facts=step.facts or unread) if unread else step)
            unread = None
    return story


def _split(case: RulingRecord, key: str) -> tuple[list[Step], list[Step]]:
    """The steps before the one with this key, and those from it on. It may still be waiting."""
    story = _story(case)
    at = next((index for index, step in enumerate(story) if step.key == key), len(story))
    # A last, empty step stands for the ruling's end, from which the GM's stepping in follows.
    return story[:at], [*story[at:], Step(case.id, "end")]


def is_wild_turn(case: RulingRecord, companion: str) -> bool:
    return isinstance(case.event, WildTurnStarted | ForceRampage) and case.event.companion == companion


def stepped_into(order: Calm | ForceRampage, recent: Sequence[RulingRecord], now: Situation) -> str | None:
    """The ruling whose outcome this order replaces. Run again, it must take the order back, or bite twice."""
    standing = (case for case in reversed(recent) if case.state in ("open", "done"))
    turn = next((case for case in standing if is_wild_turn(case, order.companion)), None)
    if turn is None or turn.state == "open":
        return turn.id if turn else None
    is_on = isinstance(turn.event, WildTurnStarted) and not now.turn_passed(turn.event.during)
    return turn.id if is_on and _offers(turn, ForceRampage(order.companion)) else None


def with_aftermath(
    old: RulingRecord, recent: Callable[[], list[RulingRecord]], now: Situation, children: Children
) -> Children:
    """Count W10 among a past turn's consequences. Left standing, it would heal for that turn twice."""
    design = now.entry(WildDesign, old.event.companion) if isinstance(old.event, WildTurnStarted) else None
    if design is None or combat_of_pair(now, design):
        return children
    since = takewhile(lambda case: case.id != old.id, reversed(recent()))
    ends = [case for case in since if case.event == FightOver(design.companion) and case.state == "done"]
    own = {case.id for case in descendants(own_steps(old), children)}
    aftermath = [case for case in ends[:1] if case.id not in own]
    return lambda steps: children(steps) + (aftermath if old.id in steps else [])


def reached_by(order: Undo | Revise | Allow, case: RulingRecord) -> list[Step] | None:
    """The steps that an override would take back, or None if the case does not allow it."""
    if isinstance(order, Undo):
        return own_steps(case) if can_undo(case) else None
    if not _offers(case, order):
        return None
    return _split(case, order.step)[1] if isinstance(order, Revise) else []


def revise(new: RulingRecord, old: RulingRecord, order: Revise, facts: Facts, children: Children) -> None:
    """Make `new` a second run of `old`: the same up to the changed step, and live from there."""
    before, after = _split(old, order.step)
    standing = [child for child in descendants(after, children) if child.state != "overruled"]
    later = [*after, *(step for child in standing for step in _story(child))]
    dice = tuple(
        replace(step, facts=None)
        for step in later
        if isinstance(step.request, Question) or step.outcome == OVERRULED
    )
    revision = Revision(order, len(before), plan(old, after, "overruled", facts, children))
    boundary = Step(derived_id(new.id, "boundary"), "boundary", facts=facts, role="take-back")
    new.event, new.cause, new.facts = old.event, old.cause, old.facts
    new.terms = replace(old.terms, revision=revision, dice=dice)
    new.steps += [*(replace(step, role="inherited") for step in before), boundary]

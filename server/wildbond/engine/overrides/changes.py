"""What a ruling changed, read from the facts before and after each of its commands.

The state of anything that a command touches can be written as the command that would bring that state
about. So a change is a pair of commands, undo sends the first of each pair, and something has changed since
if the facts no longer give the second.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from wildbond.rules.common.placing import jump, token_for
from wildbond.runtime.situation import DEATH_SAVES, Situation, details
from wildbond.runtime.steps import Change, Step
from wildbond_protocol.answers import Failed, HpChanged, Paid
from wildbond_protocol.base import MAX_COUNT
from wildbond_protocol.commands import (
    AddEffect,
    Command,
    Consume,
    Damage,
    Heal,
    Move,
    PlaceToken,
    Record,
    Refund,
    RemoveEffect,
    RemoveToken,
    SetFerocity,
    SetStatus,
    SetVitals,
)
from wildbond_protocol.facts import Facts, Vitals


def _parts(command: Command) -> Iterator[Command]:
    """The command, split so that each part touches one thing."""
    match command:
        case Record():
            yield from (Record({key: entry}) for key, entry in command.entries.items())
        case Move():
            yield from (Move((leg,)) for leg in command.legs)
        case SetStatus(status="unconscious", active=True):
            # dnd5e knocks an unconscious creature prone as well.
            yield from (replace(command, status="prone"), command)
        case _:
            yield command


def subject_of(command: Command) -> tuple[str, str, str]:
    """What a part touches: the kind of thing, whose it is, and which."""
    match command:
        case Record():
            return "ledger", "", next(iter(command.entries))
        case Move():
            return "position", command.legs[0].token, ""
        case PlaceToken() | RemoveToken():
            return "token", command.token, ""
        case SetFerocity():
            return "ferocity", command.actor, ""
        case SetVitals() | Damage() | Heal():
            return "hp", command.actor, ""
        case SetStatus():
            return "status", command.actor, command.status
        case AddEffect():
            return "effect", command.actor, command.effect.id
        case RemoveEffect():
            return "effect", command.actor, command.effect
        case Consume() | Refund():
            return "payment", command.actor, ""
    return "", "", ""


def state_of(command: Command, now: Situation) -> Command | None:
    """The command that brings about what `now` shows of the part's subject. None if the subject is gone."""
    kind, owner, which = subject_of(command)
    actor, figure = now.actors.get(owner), now.figures.get(owner)
    if kind == "ledger":
        return Record({which: now.facts.ledger.entries.get(which)})
    if kind == "position":
        return jump(figure.token, figure.place) if figure else None
    if kind == "token":
        if figure is None:
            return RemoveToken(owner)
        design = next((d for d in now.designs() if now.body(d) == figure), None)
        made = token_for(now, design, owner, figure.place) if design else None
        return made or (command if isinstance(command, PlaceToken) else None)
    if actor is None:
        return None
    if kind == "ferocity":
        return SetFerocity(owner, details(actor).ferocity)
    if kind == "hp":
        return SetVitals(owner, actor.vitals)
    if kind == "status":
        return SetStatus(owner, which, which in actor.statuses)
    if kind == "effect":
        effect = next((effect for effect in actor.effects if effect.id == which), None)
        return AddEffect(owner, effect) if effect else RemoveEffect(owner, which)
    return command


def _of_step(step: Step, before: Facts) -> Iterator[Change]:
    command, outcome = step.request, step.outcome
    if step.lasting or not isinstance(command, Command) or isinstance(outcome, Failed):
        return
    if isinstance(command, Damage | Heal) and isinstance(outcome, HpChanged):
        yield Change(SetVitals(command.actor, outcome.before), SetVitals(command.actor, outcome.after))
    elif isinstance(command, Consume) and isinstance(outcome, Paid):
        yield Change(Refund(command.actor, outcome.receipt), command)
    elif step.inverse:
        yield Change(step.inverse, command)
    else:
        for part in _parts(command):
            was, became = state_of(part, Situation(before)), state_of(part, Situation(step.facts or before))
            if was and became:
                yield Change(was, became)


def changes_of(facts: Facts, steps: Iterable[Step], chosen: set[str]) -> Iterator[tuple[int, Change]]:
    """What the chosen steps of one ruling changed, and at which tick. It began with `facts`."""
    for step in steps:
        if step.id in chosen:
            yield from ((step.tick, change) for change in _of_step(step, facts))
        facts = step.facts or facts


def merged(ticked: Iterable[tuple[int, Change]]) -> tuple[Change, ...]:
    """One change for each thing, from its first state to its last."""
    by_subject: dict[tuple[str, str, str], Change] = {}
    for _, change in sorted(ticked, key=lambda pair: pair[0]):
        first = by_subject.get(subject := subject_of(change.after), change)
        before = first.before
        if first is not change and isinstance(change.before, SetVitals):
            before = replace(change.before, vitals=shifted(first, change.before.vitals))
        elif first is not change and isinstance(change.before, SetFerocity):
            before = replace(change.before, value=shifted_ferocity(first, change.before.value))
        by_subject[subject] = Change(before, change.after)
    return tuple(change for change in by_subject.values() if change.before != change.after)


def shifted(change: Change, found: Vitals) -> Vitals:
    """Reverse a change of hit points, keeping the wounds, healing and death saves that came after it."""
    if not (isinstance(change.before, SetVitals) and isinstance(change.after, SetVitals)):
        return found
    before, after = change.before.vitals, change.after.vitals
    hp, temp = found.hp + before.hp - after.hp, found.temp + before.temp - after.temp
    successes = found.successes + before.successes - after.successes
    failures = found.failures + before.failures - after.failures
    return Vitals(max(0, hp), max(0, temp), *(min(max(0, n), DEATH_SAVES) for n in (successes, failures)))


def shifted_ferocity(change: Change, found: int) -> int:
    """Reverse a change of Ferocity, keeping what was gained and spent after it."""
    if not (isinstance(change.before, SetFerocity) and isinstance(change.after, SetFerocity)):
        return found
    return min(max(0, found + change.before.value - change.after.value), MAX_COUNT)

"""What a ruling changed, read from the facts before and after each of its commands.

The state of anything that a command touches can be written as the command that would bring that state
about. So a change is a pair of commands, undo sends the first of each pair, and something has changed since
if the facts no longer give the second.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from wildbond.engine.record import RulingRecord
from wildbond.rules.common.placing import jump, token_for
from wildbond.rules.common.uses import counted_in
from wildbond.runtime.events import AnyEvent
from wildbond.runtime.kind import KINDS, Presence
from wildbond.runtime.situation import Situation, details
from wildbond.runtime.steps import Change, Step
from wildbond_protocol.answers import Failed, HpChanged, Paid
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
    SetHidden,
    SetStatus,
    SetUses,
    SetVitals,
)
from wildbond_protocol.facts import Facts
from wildbond_protocol.ledger import key_of, subject_in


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
        case AddEffect() if "unconscious" in command.effect.conditions:
            yield from (SetStatus(command.actor, "prone", True), command)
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
        case SetHidden():
            return "hidden", command.token, ""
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
        case SetUses():
            return "uses", command.actor, command.uses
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
    if kind == "hidden":
        return SetHidden(owner, figure.token.hidden) if figure else None
    if kind == "token":
        if figure is None:
            return RemoveToken(owner)
        design = next((d for d in now.designs() if now.body(d) == figure), None)
        made = token_for(now, design, owner, figure.place) if design else None
        made = made or (command if isinstance(command, PlaceToken) else None)
        return made and replace(made, hidden=figure.token.hidden)
    if actor is None:
        return None
    if kind == "ferocity":
        return SetFerocity(owner, details(actor).ferocity)
    if kind == "hp":
        return SetVitals(owner, actor.vitals)
    if kind == "status":
        return SetStatus(owner, which, which in actor.statuses)
    if kind == "uses":
        counts = (uses for _, uses in counted_in(details(actor).written) if uses.id == which)
        return next((SetUses(owner, which, uses.spent) for uses in counts), None)
    if kind == "effect":
        effect = next((effect for effect in actor.effects if effect.id == which), None)
        return AddEffect(owner, effect) if effect else RemoveEffect(owner, which)
    return command


def _of_step(step: Step, before: Situation, after: Situation) -> Iterator[Change]:
    command, outcome = step.request, step.outcome
    if step.not_undoable or not isinstance(command, Command) or isinstance(outcome, Failed):
        return
    if isinstance(command, Damage | Heal) and isinstance(outcome, HpChanged):
        yield Change(SetVitals(command.actor, outcome.before), SetVitals(command.actor, outcome.after))
    elif isinstance(command, Consume) and isinstance(outcome, Paid):
        yield Change(Refund(command.actor, outcome.receipt), command)
    elif step.inverse:
        yield Change(step.inverse, command)
    else:
        for part in _parts(command):
            was, became = state_of(part, before), state_of(part, after)
            # Somebody else may have changed the same number while the command was on its way.
            became = part if became and isinstance(part, SetFerocity | SetVitals) else became
            if was and became and was != became:
                yield Change(was, became)


def entry_in(command: Command) -> Any:
    """The ledger entry that a part writes, if any."""
    return next(iter(command.entries.values())) if isinstance(command, Record) else None


def presence_of(key: str) -> tuple[Presence, str] | None:
    """If the ledger key is that of a creature's presence, its kind's `Presence` and its design's key."""
    for kind in KINDS.values():
        if kind.presence and key == key_of(kind.presence.entry, subject_in(key)):
            return kind.presence, key_of(kind.design, subject_in(key))
    return None


def changes_of(
    record: RulingRecord, chosen: Iterable[Step], waiting: Sequence[AnyEvent]
) -> Iterator[tuple[int, Change]]:
    """What the chosen steps changed, and at which tick. `waiting` are the events that queued behind it."""
    now, ids = Situation(record.facts or Facts()), {step.id for step in chosen}
    last_on_map: dict[str, Situation] = {}
    for step in record.steps:
        before, now = now, Situation(step.facts) if step.facts else now
        if isinstance(step.request, RemoveToken):
            last_on_map[step.request.token] = before
        for change in _of_step(step, before, now) if step.id in ids else ():
            entry, found = entry_in(change.before), presence_of(subject_of(change.before)[2])
            if entry and found:
                then = last_on_map.get(entry.token, before)
                change = replace(change, on_return=found[0].on_return(then, entry, waiting))
            yield step.tick, change

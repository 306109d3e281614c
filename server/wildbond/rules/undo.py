"""G3: taking a ruling back.

The state of anything that a command touches can be written as the command that would bring that state
about. So a change is a pair of commands, undo sends the first of each pair, and something has changed since
if the facts no longer give the second.
"""

from collections.abc import Iterable, Iterator
from typing import NoReturn

from msgspec.structs import replace

from wildbond.rules.asking import choose, options
from wildbond.rules.lines import Secret, Term, gm_line, line
from wildbond.rules.placing import jump, token_for
from wildbond.rules.ruling import Cancelled, Refused, Ruling
from wildbond.rules.situation import Situation, details
from wildbond.rules.steps import Change, Plan, Restate, Step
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
    SetStatus,
    SetVitals,
)
from wildbond_protocol.events import Undo
from wildbond_protocol.facts import Facts, Vitals
from wildbond_protocol.ledger import ActiveSummon, Entry
from wildbond_protocol.questions import Choose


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


def _subject(command: Command) -> tuple[str, str, str]:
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


def _state(command: Command, now: Situation) -> Command | None:
    """The command that brings about what `now` shows of the part's subject. None if the subject is gone."""
    kind, owner, which = _subject(command)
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


def _changes_of(step: Step, before: Facts) -> Iterator[Change]:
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
            was, became = _state(part, Situation(before)), _state(part, Situation(step.facts or before))
            if was and became:
                yield Change(was, became)


def changes(facts: Facts, steps: Iterable[Step], chosen: set[str]) -> Iterator[Change]:
    """What the chosen steps of one ruling changed. `facts` are those that the ruling began with."""
    for step in steps:
        if step.id in chosen:
            yield from _changes_of(step, facts)
        facts = step.facts or facts


def merged(all_changes: Iterable[Change]) -> tuple[Change, ...]:
    """One change for each thing, from its first state to its last."""
    by_subject: dict[tuple[str, str, str], Change] = {}
    for change in all_changes:
        first = by_subject.get(subject := _subject(change.after), change)
        before = first.before
        if first is not change and isinstance(change.before, SetVitals):
            before = _shifted(first, change.before.vitals)
        by_subject[subject] = Change(before, change.after)
    return tuple(change for change in by_subject.values() if change.before != change.after)


def _shifted(change: Change, found: Vitals) -> Command:
    """Reverse a change of hit points, keeping the wounds and healing that came after it."""
    if not (isinstance(change.before, SetVitals) and isinstance(change.after, SetVitals)):
        return change.before
    before, after = change.before.vitals, change.after.vitals
    hp, temp = found.hp + before.hp - after.hp, found.temp + before.temp - after.temp
    return replace(change.before, vitals=replace(before, hp=max(0, hp), temp=max(0, temp)))


def _essence(command: Command) -> object:
    """What must be the same for nothing to have changed. A summon that followed its caster has not."""
    if isinstance(command, Record):
        return [
            replace(entry, anchor=None, clock=None) if isinstance(entry, ActiveSummon) else entry
            for entry in command.entries.values()
        ]
    return type(command) if isinstance(command, PlaceToken) else command


def _owner_name(command: Command, now: Situation) -> str | Secret:
    owner = _subject(command)[1]
    return now.figures[owner].name if owner in now.figures else now.name(owner)


def _settle_conflicts(ruling: Ruling, plan: Plan) -> list[Change]:
    """The changes to reverse. Where something has changed since, say what, and let the GM decide."""
    now = ruling.now
    states = [(change, _state(change.after, now)) for change in plan.changes]
    pending = [(change, state) for change, state in states if state and state != change.before]
    moved_on = [change for change, state in pending if _essence(state) != _essence(change.after)]
    if not moved_on:
        return [change for change, _ in pending]
    for change in moved_on:
        kind, _, which = _subject(change.after)
        what = Term(f"changed-{which.partition(':')[0] if kind == 'ledger' else kind}")
        key = "undo.entry-changed" if kind == "ledger" else "undo.changed"
        ruling.report.tell_gm(key, what=what, name=_owner_name(change.after, now))
    question = Choose("conflict", gm_line("undo.ask"), options("undo-all", "undo-rest", "cancel"))
    answer = choose(ruling, question)
    if answer not in ("undo-all", "undo-rest"):
        raise Cancelled
    return [change for change, _ in pending if answer == "undo-all" or change not in moved_on]


def take_back(ruling: Ruling, plan: Plan) -> None:
    entries: dict[str, Entry | None] = {}
    for change in reversed(_settle_conflicts(ruling, plan)):
        command = change.before
        if isinstance(command, Record):
            entries |= command.entries
        elif isinstance(command, SetVitals) and (actor := ruling.now.actors.get(command.actor)):
            shifted = _shifted(change, actor.vitals)
            if isinstance(shifted, SetVitals):
                hp = min(shifted.vitals.hp, max(actor.max_hp, command.vitals.hp))
                ruling.do(replace(shifted, vitals=replace(shifted.vitals, hp=hp)))
        elif _state(command, ruling.now):
            ruling.do(command, inverse=change.after if isinstance(command, Refund) else None)
    # The ledger goes last: it tells whose token a removed one was, should this be undone in its turn.
    if entries:
        ruling.do(Record(entries))
    ruling.restate(Restate(plan.states))


def no_longer_possible(ruling: Ruling, event: object) -> NoReturn:
    ruling.report.private = True
    ruling.report.begin("undo")
    raise Refused(line("undo.unknown"))


def undo(ruling: Ruling, event: Undo) -> None:
    ruling.report.begin("undo")
    plan = ruling.plan_undo(event.ruling) or no_longer_possible(ruling, event)
    ruling.report.private = plan.private
    if plan.title:
        ruling.report.lines.append(plan.title)
    take_back(ruling, plan)
    ruling.report.say("undo.done")

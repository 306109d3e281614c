"""G3: how to put back each thing in a plan that is no number, given the table as it stands today.

A creature's token, concentration, buffs and ledger entry come and go together, so they are one reversal.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from wildbond.engine.overrides.changes import entry_in, presence_of, state_of, subject_of
from wildbond.rules.common import economy
from wildbond.runtime.events import AnyEvent
from wildbond.runtime.kind import bearer_of
from wildbond.runtime.lines import Term, gm_line
from wildbond.runtime.situation import Situation, concentrations, details
from wildbond.runtime.steps import Change, Plan
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import (
    AddEffect,
    Command,
    Move,
    PlaceToken,
    Record,
    RemoveEffect,
    RemoveToken,
    SetUses,
)
from wildbond_protocol.ledger import Buff, Spent, entry_key, key_of

NUMBERS = ("hp", "ferocity")
Subject = tuple[str, str, str]


class Reversal(NamedTuple):
    """`clash` says what has changed since and would be lost. `note` goes on the card."""

    commands: tuple[Command, ...] = ()
    clash: Line | None = None
    note: Line | None = None
    then: AnyEvent | None = None


def reversals(now: Situation, plan: Plan) -> list[Reversal]:
    net: dict[Subject, Change] = {}
    for change in plan.changes:
        if (subject := subject_of(change.after))[0] not in NUMBERS:
            net[subject] = replace(net.get(subject, change), after=change.after)
    keys = [key for _, _, key in net if presence_of(key)]
    found = [_of_creature(now, plan, key, net) for key in keys]
    found += [_of_thing(now, change) for change in reversed(net.values()) if change.before != change.after]
    return list(_within_concentration_limit(now, found))


def _of_thing(now: Situation, change: Change) -> Reversal:
    (kind, owner, which), state = subject_of(change.after), state_of(change.after, now)
    before, after = entry_in(change.before), entry_in(change.after)
    if isinstance(before or after, Spent):
        is_exact = state == change.after and (before is None or now.combat(before.turn.combat))
        return Reversal((Record({which: before if is_exact else economy.given_back(now, before, after)}),))
    was, became = change.before, change.after
    if isinstance(state, SetUses) and isinstance(was, SetUses) and isinstance(became, SetUses):
        return Reversal((replace(state, spent=max(0, state.spent + was.spent - became.spent)),))
    # A buff whose time was renewed is still the same buff, and must go with its effect.
    is_same_buff = isinstance(after, Buff) and before is None
    if kind == "payment" or state == change.after or is_same_buff:
        return Reversal((change.before,))
    if state is None or state == change.before:
        return Reversal()
    if isinstance(change.before, Move):
        clash = gm_line("undo.changed", name=now.figures[owner].name, what=Term("changed-position"))
        return Reversal((change.before,), clash)
    return Reversal(note=gm_line("undo.left", what=Term(f"changed-{which.partition(':')[0] or kind}")))


def _removal(now: Situation, ids: set[str]) -> list[Command]:
    """The commands that remove the tokens, effects and buffs with these ids."""
    effects = ((actor.uuid, effect.id) for actor in now.actors.values() for effect in actor.effects)
    return [
        *(RemoveEffect(actor, effect) for actor, effect in effects if effect in ids),
        *(RemoveToken(token) for token in sorted(ids) if token in now.figures),
        *(Record({entry_key(buff): None}) for buff in now.entries(Buff) if buff.id in ids),
    ]


def _of_creature(now: Situation, plan: Plan, key: str, net: dict[Subject, Change]) -> Reversal:
    """Takes the changes that belong to the creature out of `net`."""
    found = presence_of(key)
    assert found is not None
    presence, design = found[0], now.design(found[1])
    change, ledger = net.pop(("ledger", "", key)), now.facts.ledger.entries
    before, after, here = entry_in(change.before), entry_in(change.after), ledger.get(key)
    known = [*ledger.values(), *(entry_in(side) for c in net.values() for side in (c.before, c.after))]

    def ids(entry: Any, others: Any = ()) -> set[str]:
        return presence.belongings(entry, others) if entry else set()

    def is_same_stay(one: Any, other: Any) -> bool:
        return one is other is None or not ids(one).isdisjoint(ids(other))

    def id_in(subject: Subject) -> str:
        kind, owner, which = subject
        return {"token": owner, "effect": which, "ledger": which.removeprefix(key_of(Buff))}.get(kind, "")

    pairs = [(entry_in(c.before), entry_in(c.after)) for c in plan.changes if subject_of(c.after)[2] == key]
    ever_its_own = set().union(*(ids(entry, known) for pair in pairs for entry in pair))
    own = {subject: net.pop(subject) for subject in list(net) if id_in(subject) in ever_its_own}
    if design is None or bearer_of(design) not in now.actors:
        return Reversal(note=gm_line("undo.unbound") if before and not after else None)
    name, is_as_left = now.creature_name(design), is_same_stay(after, here)
    if is_same_stay(before, after):
        if here is None or not is_as_left:
            return Reversal()
        wanted = _altered_back(pairs, before, after, here)
    elif is_same_stay(before, here):
        return Reversal()
    elif before is None and not is_as_left:
        return Reversal(note=gm_line("undo.newer-stays", name=name))
    else:
        wanted = before
    stays = is_same_stay(wanted, here)
    commands = _removal(now, ids(here) - ids(wanted) if stays else ids(here, ledger.values()))
    for subject, each in own.items():
        if id_in(subject) in ids(wanted, known) and each.before != each.after:
            commands.append(each.before)
    token = getattr(wanted or here, "token", None) or ""
    if not stays and (moved := net.pop(("position", token, ""), None)):
        commands = [_placed_as(command, moved.before) for command in commands]
    commands.append(Record({key: wanted}))
    clash = None if is_as_left or stays else gm_line("undo.changed", name=name, what=Term("changed-presence"))
    if stays:
        return Reversal(tuple(commands))
    note = gm_line("undo.back" if wanted else "undo.gone", name=name)
    return Reversal(tuple(commands), clash, note, change.on_return if wanted else None)


def _placed_as(command: Command, move: Command) -> Command:
    """A token that was moved and then removed comes back where it first stood."""
    if isinstance(command, PlaceToken) and isinstance(move, Move):
        return replace(command, place=move.legs[0].waypoints[-1])
    return command


def _altered_back(pairs: list[tuple[Any, Any]], before: Any, after: Any, here: Any) -> Any:
    """A count, such as the time left, goes back by its difference. What else has changed since stays."""
    fields = {}
    for name, value in asdict(here).items():
        counts = [(getattr(old, name), getattr(new, name)) for old, new in pairs if old and new]
        if type(value) is int and type(getattr(before, name)) is int:
            fields[name] = max(1, value + sum((old or 0) - (new or 0) for old, new in counts))
        elif value == getattr(after, name):
            fields[name] = getattr(before, name)
    return replace(here, **fields)


def _within_concentration_limit(now: Situation, found: list[Reversal]) -> Iterator[Reversal]:
    """S3: a concentration that comes back ends the newest ones, where the caster cannot hold them all."""
    planned = [command for reversal in found for command in reversal.commands]
    back = [c for c in planned if isinstance(c, AddEffect) and c.effect.kind == "concentration"]
    for reversal in found:
        for caster in {c.actor for c in back if c in reversal.commands and c.actor in now.actors}:
            actor, returning = now.actors[caster], {c.effect.id for c in back if c.actor == caster}
            held = [
                e
                for e in concentrations(actor)
                if RemoveEffect(caster, e) not in planned and e not in returning
            ]
            if crowded := set(held[max(0, details(actor).concentration_limit - len(returning)) :]):
                clash = gm_line("undo.changed", name=now.name(caster), what=Term("changed-effect"))
                reversal = reversal._replace(
                    commands=(*reversal.commands, *_ending(now, crowded)), clash=clash
                )
        yield reversal


def _ending(now: Situation, effects: set[str]) -> Iterator[Command]:
    """The commands that end these effects, and any creature that depends on one."""
    ledger, ids = now.facts.ledger.entries, set(effects)
    for key, entry in ledger.items():
        if (found := presence_of(key)) and effects & (own := found[0].belongings(entry, ledger.values())):
            ids |= own
            yield Record({key: None})
    yield from _removal(now, ids)

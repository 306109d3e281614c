"""G3: taking a ruling back."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from msgspec.structs import replace

from wildbond.engine.overrides.changes import shifted, shifted_ferocity, state_of
from wildbond.engine.overrides.conflicts import crowded_out, settle_conflicts, squatter
from wildbond.rules.common.placing import free_place
from wildbond.rules.common.wounds import as_it_stands, has_changed
from wildbond.rules.summons.ending import dispel, end_concentration
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation, details
from wildbond.runtime.steps import Change, Plan, Restate
from wildbond_protocol.commands import (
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
from wildbond_protocol.ledger import ActiveSummon, Entry, Fielded
from wildbond_protocol.scene import Place

OnTheMap = ActiveSummon | Fielded


def _make_room(ruling: Ruling, changes: Sequence[Change], entries: dict[str, Entry | None]) -> None:
    """What has since taken the place of a creature that is put back must go, or there would be two."""
    planned = [change.before for change in changes]
    for key, entry in entries.items():
        newer = ruling.now.facts.ledger.entries.get(key)
        if isinstance(newer, ActiveSummon):
            is_another = newer.concentration != getattr(entry, "concentration", None)
            if is_another and RemoveEffect(newer.caster, newer.concentration) not in planned:
                dispel(ruling, newer.summon, "undone")
        if isinstance(newer := ruling.now.facts.ledger.entries.get(key), OnTheMap):
            token = newer.token
            if token and token != getattr(entry, "token", None) and RemoveToken(token) not in planned:
                ruling.do(RemoveToken(token))
    for effect in crowded_out(ruling.now, changes):
        end_concentration(ruling, effect.actor, [effect.effect], "undone")


def _entries_before(change: Change, now: Situation) -> Iterator[tuple[str, Entry | None]]:
    """A creature that has since been brought to another scene keeps its new token."""
    if not (isinstance(change.before, Record) and isinstance(change.after, Record)):
        return
    for key, entry in change.before.entries.items():
        left, found = change.after.entries[key], now.facts.ledger.entries.get(key)
        if (
            isinstance(entry, OnTheMap)
            and entry.token == getattr(left, "token", "")
            and isinstance(found, OnTheMap)
        ):
            yield key, replace(entry, token=found.token)
        else:
            yield key, entry


def _aside(ruling: Ruling, command: PlaceToken, plan: Plan) -> PlaceToken:
    """A creature that comes back to find its space taken appears beside it."""
    other, now = squatter(ruling, command, plan), ruling.now
    if other is None:
        return command
    place = ruling.survey(
        "aside", other.token.scene, Place, lambda b: free_place(b, now, other, command.place)
    )
    return replace(command, place=place or command.place)


def take_back(ruling: Ruling, plan: Plan) -> None:
    changes = settle_conflicts(ruling, plan)
    entries = dict(pair for change in changes for pair in _entries_before(change, ruling.now))
    _make_room(ruling, changes, entries)
    for change in reversed(changes):
        command = change.before
        if isinstance(command, SetVitals) and (actor := ruling.now.actors.get(command.actor)):
            vitals = shifted(change, actor.vitals)
            ruling.do(
                SetVitals(
                    actor.uuid, replace(vitals, hp=min(vitals.hp, max(actor.max_hp, command.vitals.hp)))
                )
            )
        elif isinstance(command, SetFerocity) and (actor := ruling.now.actors.get(command.actor)):
            ruling.do(SetFerocity(actor.uuid, shifted_ferocity(change, details(actor).ferocity)))
        elif isinstance(command, PlaceToken):
            ruling.do(_aside(ruling, command, plan))
        elif not isinstance(command, Record) and state_of(command, ruling.now):
            ruling.do(command, inverse=change.after if isinstance(command, Refund) else None)
    # The ledger goes last: it tells whose token a removed one was, should this be undone in its turn.
    if entries:
        ruling.do(Record(entries))
    # To be put back exactly as it was is no news, which the rules would answer afresh.
    restored = [c.before for c in changes if isinstance(c.before, SetVitals | SetStatus)]
    actors = {command.actor for command in restored if has_changed(ruling.now, command.actor)}
    actors -= {command.actor for command in restored if state_of(command, ruling.now) != command}
    ruling.record(*(as_it_stands(ruling.now, actor) for actor in sorted(actors)), lasting=True)
    ruling.restate(Restate(plan.states))


def no_longer_possible(ruling: Ruling, event: object) -> NoReturn:
    ruling.card.private = True
    ruling.card.begin("undo")
    raise Refused(line("undo.unknown"))


def undo(ruling: Ruling, event: Undo) -> None:
    ruling.card.begin("undo")
    plan = ruling.plan_undo(event.ruling) or no_longer_possible(ruling, event)
    ruling.card.private = plan.private
    ruling.card.say("undo.done")
    ruling.card.lines += plan.summary
    take_back(ruling, plan)

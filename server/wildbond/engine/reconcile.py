"""Finds the events that nobody reported, by comparing the facts with what the ledger remembers.

This is how a stun, a deleted token or a level-up is noticed, and it works the same after an outage. Each
rule that is raised here must leave the facts so that it is not raised again.
"""

from collections.abc import Callable, Iterator

from wildbond.board import Board
from wildbond.rules.commanded import numbers, riding
from wildbond.rules.common import binding, buffs, turns, wounds
from wildbond.rules.summons import drift
from wildbond.rules.wild import overrides
from wildbond.runtime.events import (
    AnyEvent,
    BoonsLapsed,
    CompanionDrifted,
    NumbersChanged,
    Orphaned,
    SummonDrifted,
    WildDrifted,
)
from wildbond.runtime.situation import Situation, turn_of
from wildbond_protocol.designs import CommandedDesign, Design, SummonDesign, WildDesign
from wildbond_protocol.events import CombatEnded, ConditionChanged, TurnChanged
from wildbond_protocol.ledger import ActiveSummon, Boon, Fielded, TurnMark, entry_key

BoardLookup = Callable[[str], Board | None]


def board_of(boards: BoardLookup, now: Situation, design: Design) -> Board | None:
    body = now.body(design)
    return boards(body.token.scene) if body else None


def unreported_turns(now: Situation) -> Iterator[TurnChanged | CombatEnded]:
    for combat in now.facts.combats:
        if turns.is_new(now, combat, turn_of(combat)):
            yield TurnChanged(turn_of(combat))
    for mark in now.entries(TurnMark):
        if now.combat(mark.turn.combat) is None:
            yield CombatEnded(mark.turn.combat)


def unreported_changes(now: Situation, boards: BoardLookup) -> Iterator[AnyEvent]:
    # Summons go last, so that one which follows its caster finds their mount already there.
    for design in sorted(now.designs(), key=lambda design: isinstance(design, SummonDesign)):
        if binding.is_orphan(now, design):
            yield Orphaned(entry_key(design))
        elif not now.is_paused(design):
            yield from _of_design(now, design, boards)
    for character in dict.fromkeys(boon.character for boon in now.entries(Boon)):
        if buffs.overdue(now, character):
            yield BoonsLapsed(character)


def _of_design(now: Situation, design: Design, boards: BoardLookup) -> Iterator[AnyEvent]:
    actor = design.caster if isinstance(design, SummonDesign) else design.companion
    if wounds.has_changed(now, actor):
        yield ConditionChanged(actor)
    if isinstance(design, WildDesign):
        if overrides.has_drifted(now, design):
            yield WildDrifted(design.companion)
    elif isinstance(design, CommandedDesign):
        fielded = now.entry(Fielded, design.companion)
        if fielded and riding.has_drifted(board_of(boards, now, design), now, design, fielded):
            yield CompanionDrifted(design.companion)
        if numbers.is_outdated(now, design):
            yield NumbersChanged(design.companion, numbers.sheet(now, design))
    elif (active := now.entry(ActiveSummon, design.id)) and drift.has_drifted(now, design, active):
        yield SummonDrifted(design.id)

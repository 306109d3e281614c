"""Finds the events that nobody reported, by comparing the facts with what the ledger remembers.

This is how a stun, a deleted token or a level-up is noticed, and it works the same after an outage. Each
rule that is raised here must leave the facts so that it is not raised again.
"""

from collections.abc import Iterator

from wildbond.rules.common import binding, buffs, growth, hindrances, identity, turns, wounds
from wildbond.rules.common.orders import BoardLookup, board_of
from wildbond.runtime.events import AnyEvent, BuffsLapsed, Orphaned
from wildbond.runtime.kind import KINDS, bearer_of, kind_of
from wildbond.runtime.situation import Situation, turn_of
from wildbond_protocol.events import CombatEnded, ConditionChanged, TurnChanged
from wildbond_protocol.ledger import Buff, TurnMark, entry_key


def unreported_turns(now: Situation) -> Iterator[TurnChanged | CombatEnded]:
    for combat in now.facts.combats:
        if turns.is_new(now, combat, turn_of(combat)) and identity.has_say(now, combat):
            yield TurnChanged(turn_of(combat))
    for mark in now.entries(TurnMark):
        if now.combat(mark.turn.combat) is None:
            yield CombatEnded(mark.turn.combat)


def unreported_changes(now: Situation, boards: BoardLookup) -> Iterator[AnyEvent]:
    for design in sorted(now.designs(), key=lambda design: list(KINDS).index(type(design))):
        if binding.is_orphan(now, design):
            yield Orphaned(entry_key(design))
        elif not now.is_paused(design):
            if wounds.has_changed(now, bearer_of(design)):
                yield ConditionChanged(bearer_of(design))
            yield from kind_of(design).reconcile(now, design, board_of(boards, now, design))
            yield from growth.reconcile(now, design)
    yield from hindrances.doubts(now)
    for character in dict.fromkeys(buff.character for buff in now.entries(Buff)):
        if buffs.overdue(now, character):
            yield BuffsLapsed(character)

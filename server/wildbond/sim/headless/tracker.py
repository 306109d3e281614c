"""Foundry's combat tracker."""

from wildbond.sim.headless.documents import Combatant, CombatDocument
from wildbond.sim.headless.table import Table
from wildbond_protocol.events import CombatEnded, TurnChanged
from wildbond_protocol.ledger import Turn

ROUND_SECONDS = 6


def start(table: Table, rows: list[Combatant]) -> None:
    combat = table.documents.combat = CombatDocument(table.new_id(), rows, table.clock)
    _moved(table, combat)


def next_turn(table: Table, combat: CombatDocument) -> None:
    documents = table.documents
    taking_turns = [
        turn
        for turn, row in enumerate(combat.rows)
        if not (documents.skips_defeated and documents.is_defeated(row))
    ]
    later = [turn for turn in taking_turns if turn > combat.turn]
    if not later:
        combat.round += 1
        documents.time += ROUND_SECONDS
    combat.turn = (later or taking_turns or [0])[0]
    _moved(table, combat)


def previous_turn(table: Table, combat: CombatDocument) -> None:
    """It does not go back beyond the first turn, where Foundry would leave the combat unstarted."""
    if combat.turn > 0:
        combat.turn -= 1
    elif combat.round > 1:
        combat.round, combat.turn = combat.round - 1, max(len(combat.rows) - 1, 0)
        table.documents.time -= ROUND_SECONDS
    else:
        return
    _moved(table, combat)


def end(table: Table, combat: CombatDocument) -> None:
    table.documents.combat = None
    table.report(CombatEnded(combat.id, tuple(dict.fromkeys(row.actor for row in combat.rows))))


def _moved(table: Table, combat: CombatDocument) -> None:
    combat.moved_at = table.clock
    table.report(TurnChanged(Turn(combat.id, combat.round, combat.row)))

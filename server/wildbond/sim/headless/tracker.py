"""Foundry's combat tracker."""

from wildbond.sim.headless.documents import Combatant, CombatDocument
from wildbond.sim.headless.identity import WhoIsWho
from wildbond.sim.headless.table import Table
from wildbond_protocol.events import CombatEnded, TurnChanged
from wildbond_protocol.ledger import Turn

ROUND_SECONDS = 6


def start(table: Table, rows: list[Combatant]) -> None:
    _moved(table, CombatDocument(table.new_id(), rows, table.clock))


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
    documents, who = table.documents, WhoIsWho(table.documents)
    left = [other for other in documents.combats if other is not combat]
    documents.combat, documents.other_combats = next(iter(left), None), left[1:]
    table.report(CombatEnded(combat.id, tuple(dict.fromkeys(who.uuid_of(row.actor) for row in combat.rows))))


def _moved(table: Table, combat: CombatDocument) -> None:
    documents = table.documents
    documents.other_combats = [other for other in documents.combats if other is not combat]
    documents.combat, combat.moved_at, combat.moved_during = combat, table.clock, documents.active_scene
    table.report(TurnChanged(Turn(combat.id, combat.round, combat.row)))

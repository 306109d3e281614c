"""T6: which turns ended and started when the tracker moved, and what an outage hid."""

from collections.abc import Iterator

from wildbond.rules.common import buffs, hindrances, identity
from wildbond.runtime.events import AnyEvent, TurnEnded
from wildbond.runtime.kind import KINDS, TurnEdge, tell_kinds
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.events import CombatEnded, TurnChanged
from wildbond_protocol.facts import Combat, Row
from wildbond_protocol.ledger import Spent, Turn, TurnMark

# An event that is older than this when it arrives is late.
LATE_SECONDS = 30
MAX_MISSED_ROUNDS = 20


def is_new(now: Situation, combat: Combat, turn: Turn) -> bool:
    """A row has one turn in a round, and gets it whenever the tracker comes to rest on it."""
    mark = now.entry(TurnMark, combat.id)
    if turn.round < 1 or all(row.id != turn.row for row in combat.rows):
        return False
    if mark is None:
        return True
    if turn.round != mark.turn.round:
        return turn.round > mark.turn.round
    return turn.row not in mark.done


def _passed(combat: Combat, mark: TurnMark | None, to: Turn) -> Iterator[tuple[Turn, Row]]:
    """The turns that lie between the last one handled and this one."""
    first = max(mark.turn.round, to.round - MAX_MISSED_ROUNDS) if mark else to.round
    marked = next((n for n, row in enumerate(combat.rows) if mark and row.id == mark.turn.row), -1)
    for number in range(first, to.round + 1):
        for place, row in enumerate(combat.rows):
            turn = Turn(combat.id, number, row.id)
            if turn == to:
                return
            if mark is None:
                is_after = number == 1
            else:
                is_after = number > mark.turn.round or (place > marked and row.id not in mark.done)
            if is_after:
                yield turn, row


class _Tracker:
    """Asks each kind what a turn's start or end means to it. `done` is who has had a turn this round."""

    def __init__(self, now: Situation, combat: Combat, mark: TurnMark | None) -> None:
        self._now = now
        self._fighters = {row.actor for row in combat.rows if row.actor}
        self._round = mark.turn.round if mark else 0
        self.done = list(mark.done) if mark else []
        self.started: set[str] = set()

    def _events(self, starts: bool, actor: str | None, turn: Turn, during: Turn) -> list[AnyEvent]:
        edge = TurnEdge(starts, actor, turn, during, self._fighters, self.done)
        return [event for kind in KINDS.values() for event in kind.turn_events(self._now, edge)]

    def start(self, turn: Turn, row: Row, during: Turn) -> list[AnyEvent]:
        if turn.round != self._round:
            self._round, self.done = turn.round, []
        self.done.append(row.id)
        self.started.add(row.id)
        return self._events(True, row.actor, turn, during)

    def end(self, turn: Turn, actor: str | None, during: Turn) -> list[AnyEvent]:
        events = self._events(False, actor, turn, during)
        if actor and buffs.timed(self._now, actor):
            events.append(TurnEnded(actor, turn, True, turn != during))
        return list(dict.fromkeys(events))


def turn_changed(ruling: Ruling, event: TurnChanged) -> None:
    """A late one was found after an outage, in which the turns between may have been played."""
    now, to = ruling.now, event.turn
    combat = now.combat(to.combat)
    if combat is None:
        return
    if not is_new(now, combat, to):
        return
    mark = now.entry(TurnMark, combat.id)
    rows = {row.id: row for row in combat.rows}
    tracker = _Tracker(now, combat, mark)
    late = ruling.options.late
    earlier: list[AnyEvent] = []
    if mark:
        last = rows.get(mark.turn.row or "")
        earlier += tracker.end(mark.turn, last.actor if last else None, mark.turn)
    played_unseen = False
    for turn, row in _passed(combat, mark, to):
        skipped = row.defeated and (combat.skips_defeated or not late)
        if skipped or late:
            played_unseen = played_unseen or not skipped
            earlier += tracker.start(turn, row, to if skipped and not played_unseen else turn)
            earlier += tracker.end(turn, row.actor, to if skipped else turn)
    current = tracker.start(to, rows[to.row or ""], to)
    if mark is None and to.round > 1:
        # The fight was joined in mid-round, so the rows before this one have had their turns.
        tracker.done += list(rows)[: list(rows).index(to.row or "")]
    fighters = tuple(dict.fromkeys(row.actor for row in combat.rows if row.actor))
    others = identity.left_behind(now, combat.id, fighters)
    ruling.record(TurnMark(to, tuple(tracker.done), fighters), *others, not_undoable=True)
    for notice in hindrances.at_turns(now, combat, tracker.started):
        ruling.follow(notice)
    long_ago = late and combat.age > LATE_SECONDS
    for missed in earlier:
        ruling.follow(missed, late=long_ago or played_unseen)
    for started in current:
        ruling.follow(started, late=long_ago)


def turn_ended(ruling: Ruling, event: TurnEnded) -> None:
    buffs.lapse_with_turn(ruling, event)
    tell_kinds(ruling, event)


def combat_ended(ruling: Ruling, event: CombatEnded) -> None:
    now = ruling.now
    mark = now.entry(TurnMark, event.combat)
    if mark is None:
        return
    spent = [entry for entry in now.entries(Spent) if entry.turn.combat == event.combat]
    ruling.record(drop=(mark, *spent), not_undoable=True)
    for kind in KINDS.values():
        for ending in kind.combat_events(
            now, event.combat, set(event.actors or mark.actors) - set(mark.moved_on)
        ):
            ruling.follow(ending, late=ruling.options.late)

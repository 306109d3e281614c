"""T6: which turns ended and started when the tracker moved, and what an outage hid."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.rules.common import buffs
from wildbond.runtime.events import (
    FightOver,
    TurnEnded,
    TurnEvent,
    TurnsMissed,
    TurnStarted,
    WildTurnStarted,
)
from wildbond.runtime.lines import Term, gm_line
from wildbond.runtime.questions import choose, options
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, is_ahead
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import CombatEnded, TurnChanged
from wildbond_protocol.facts import Combat, Row
from wildbond_protocol.ledger import Spent, Turn, TurnMark
from wildbond_protocol.questions import Choose

STALE_SECONDS = 30
MAX_MISSED_ROUNDS = 20


def is_new(now: Situation, combat: Combat, turn: Turn) -> bool:
    mark = now.entry(TurnMark, combat.id)
    if turn.round < 1 or all(row.id != turn.row for row in combat.rows):
        return False
    if mark is None:
        return True
    if turn.round != mark.turn.round:
        return turn.round > mark.turn.round
    return turn.row not in mark.done and is_ahead(combat, turn, of=mark.rewound or mark.turn)


def _note_rewind(ruling: Ruling, combat: Combat, to: Turn) -> None:
    """After the order has changed, a row behind the latest turn may still be owed its own."""
    mark = ruling.now.entry(TurnMark, combat.id)
    if mark is None:
        return
    owed = (Turn(combat.id, mark.turn.round, row.id) for row in combat.rows if row.id not in mark.done)
    if mark.rewound or any(is_ahead(combat, t, of=to) and is_ahead(combat, mark.turn, of=t) for t in owed):
        ruling.record(replace(mark, rewound=to), lasting=True)


def _passed(combat: Combat, mark: TurnMark | None, to: Turn) -> Iterator[tuple[Turn, Row]]:
    """The turns that lie between the last one handled and this one."""
    first = max(mark.turn.round, to.round - MAX_MISSED_ROUNDS) if mark else to.round
    for number in range(first, to.round + 1):
        for row in combat.rows:
            turn = Turn(combat.id, number, row.id)
            if turn == to:
                return
            if mark is None:
                is_after = number == 1
            else:
                had_it = number == mark.turn.round and row.id in mark.done
                is_after = is_ahead(combat, turn, of=mark.turn) and not had_it
            if is_after:
                yield turn, row


class _Tracker:
    """Turns each turn that starts or ends into events, giving a wild companion one turn a round (W2)."""

    def __init__(self, now: Situation, combat: Combat, mark: TurnMark | None) -> None:
        self._now = now
        self._fighters = {row.actor for row in combat.rows if row.actor}
        self._round = mark.turn.round if mark else 0
        self.done = list(mark.done) if mark else []

    def start(self, turn: Turn, row: Row, during: Turn, missed: bool = False) -> Iterator[TurnEvent]:
        if turn.round != self._round:
            self._round, self.done = turn.round, []
        self.done.append(row.id)
        for design in self._now.entries(WildDesign):
            leader = design.caregiver if design.caregiver in self._fighters else design.companion
            if leader == row.actor and design.companion not in self.done and not self._now.is_paused(design):
                self.done.append(design.companion)
                yield WildTurnStarted(design.companion, during, missed)
        if row.actor and any(self._now.summons(row.actor)):
            yield TurnStarted(row.actor, turn, skipped=turn != during)

    def end(self, turn: Turn, actor: str | None, skipped: bool = False) -> Iterator[TurnEvent]:
        now = self._now
        counting = [a.caster for design, a in now.summons() if design.lasts == "turns" and not skipped]
        own = [actor] if actor and (any(now.summons(actor)) or buffs.timed(now, actor)) else []
        for character in dict.fromkeys(counting + own):
            if character in self._fighters:
                yield TurnEnded(character, turn, character == actor, skipped)


def turn_changed(ruling: Ruling, event: TurnChanged) -> None:
    """A stale one was found after an outage, in which the turns between may have been played."""
    now, to = ruling.now, event.turn
    combat = now.combat(to.combat)
    if combat is None:
        return
    if not is_new(now, combat, to):
        _note_rewind(ruling, combat, to)
        return
    mark = now.entry(TurnMark, combat.id)
    rows = {row.id: row for row in combat.rows}
    tracker = _Tracker(now, combat, mark)
    earlier: list[TurnEvent] = []
    if mark:
        last = rows.get(mark.turn.row or "")
        earlier += tracker.end(mark.turn, last.actor if last else None)
    played_unseen = False
    for turn, row in _passed(combat, mark, to):
        skipped = row.defeated and (combat.skips_defeated or not ruling.terms.stale)
        if skipped or ruling.terms.stale:
            played_unseen = played_unseen or not skipped
            earlier += tracker.start(turn, row, to if skipped and not played_unseen else turn, played_unseen)
            earlier += tracker.end(turn, row.actor, skipped)
    current = list(tracker.start(to, rows[to.row or ""], to))
    fighters = tuple(dict.fromkeys(row.actor for row in combat.rows if row.actor))
    ruling.record(TurnMark(to, tuple(tracker.done), fighters), lasting=True)
    if ruling.terms.stale and combat.age > STALE_SECONDS:
        _raise(ruling, missed=earlier + current)
    elif played_unseen:
        _raise(ruling, missed=earlier, live=current)
    else:
        _raise(ruling, live=earlier + current)


def _raise(
    ruling: Ruling, missed: list[TurnEvent] | None = None, live: list[TurnEvent] | None = None
) -> None:
    if missed:
        ruling.follow(TurnsMissed(tuple(missed)))
    for event in live or ():
        ruling.follow(event)


def combat_ended(ruling: Ruling, event: CombatEnded) -> None:
    now = ruling.now
    mark = now.entry(TurnMark, event.combat)
    if mark is None:
        return
    fighters = set(event.actors or mark.actors)
    spent = [entry for entry in now.entries(Spent) if entry.turn.combat == event.combat]
    ruling.record(drop=(mark, *spent), lasting=True)
    events: list[TurnEvent] = [
        FightOver(design.companion)
        for design in now.entries(WildDesign)
        if fighters & {design.companion, design.caregiver} and not now.is_paused(design)
    ]
    if ruling.terms.stale:
        _raise(ruling, missed=events)
    else:
        _raise(ruling, live=events)


def ask_to_apply(ruling: Ruling) -> bool:
    """Nothing stale fires by itself. The card lists what was missed."""
    ruling.card.private = True
    ruling.card.begin("missed")
    apply = choose(ruling, Choose("missed", gm_line("missed.ask"), options("apply", "drop"))) == "apply"
    ruling.card.tell_gm("missed.applied" if apply else "missed.dropped")
    return apply


def turns_missed(ruling: Ruling, event: TurnsMissed) -> None:
    counts = Counter(
        (e.companion if isinstance(e, WildTurnStarted | FightOver) else e.character, e.__struct_config__.tag)
        for e in event.events
    )
    for (actor, kind), count in counts.items():
        key = "missed.item" if count == 1 else "missed.items"
        ruling.card.tell_gm(key, name=ruling.now.name(actor), what=Term(f"event-{kind}"), count=count)
    if ask_to_apply(ruling):
        for missed in event.events:
            ruling.follow(replace(missed, missed=True) if isinstance(missed, TurnEnded) else missed)

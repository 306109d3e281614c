"""G3 for summons: a duration that is changed late, a summon that comes back, and turns that were missed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wildbond.rules.summons import concentration, duration
from wildbond.rules.summons.active import as_it_is_now, summons_of
from wildbond.rules.summons.ending import dispel
from wildbond.rules.summons.triggers import triggered
from wildbond.runtime.events import (
    AnyEvent,
    AttackMade,
    Correction,
    Duration,
    SaveOwed,
    SummonHurt,
    SummonProlonged,
    SummonReturned,
    SummonTriggered,
    TurnEnded,
    TurnStarted,
)
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import INCAPACITATING, Situation, is_ahead
from wildbond_protocol.base import MAX_COUNT
from wildbond_protocol.commands import SetStatus
from wildbond_protocol.designs import SummonDesign, Trigger
from wildbond_protocol.events import Damaged, EndSummon
from wildbond_protocol.ledger import ActiveSummon, LastSeen, Turn


def correct_duration(
    ruling: Ruling, correction: Correction, stake: Duration, was: int, die: int, owed: int
) -> int:
    design = ruling.now.entry(SummonDesign, stake.summon)
    if design is None:
        raise Refused(line("refused.unbound"))
    active, by = as_it_is_now(ruling.now, stake.summon, stake.concentration), die - was + owed
    if active and active.left:
        left = min(active.left + by, MAX_COUNT)
        ruling.record(replace(active, left=max(1, left)))
        ruling.card.say("shift.time", name=design.name, before=active.left, after=max(1, left))
        if left < 1:
            ruling.card.tell_gm("correction.time-up", name=design.name)
            ruling.offer(line("button.end-summon"), EndSummon(design.id))
        return min(0, left - 1)
    ruling.card.say("correction.casting-over", name=design.name)
    if by > 0 and (expiry := ruling.find("time", stake.concentration)):
        ruling.offer(line("button.now-concentration-passed"), SummonProlonged(design.id, expiry, by))
    return by


def prolong(ruling: Ruling, event: SummonProlonged) -> None:
    design, plan = ruling.now.entry(SummonDesign, event.summon), ruling.plan(event.ruling)
    if design is None or plan is None or ruling.now.entry(ActiveSummon, event.summon):
        raise Refused(line("undo.unknown"))
    ruling.card.begin("override", design.name, design.caster)
    ruling.take_back(plan)
    if active := ruling.now.entry(ActiveSummon, event.summon):
        ruling.record(replace(active, left=event.by))


def _owed(
    then: Situation, active: ActiveSummon, waiting: Sequence[AnyEvent]
) -> Iterator[AttackMade | SaveOwed]:
    """The hits and saves that waited behind its end. No save is owed if another summon stayed to make it."""
    caster, area = active.caster, then.last_seen(active.caster).last_blow
    is_last = all(other == active for _, other in summons_of(then, caster))
    events = [each for e in waiting for each in (e.owed if isinstance(e, SummonReturned) else [e])]
    damage = [e.damage if isinstance(e, SaveOwed | SummonHurt) else e for e in events]
    for at, (event, taken) in enumerate(zip(events, damage, strict=True)):
        if isinstance(event, AttackMade) and event.caster == caster and event.only in (None, active.summon):
            landed = event.landed or any(isinstance(later, Damaged) for later in damage[at:])
            yield replace(event, only=active.summon, landed=landed)
        elif is_last and isinstance(taken, Damaged) and then.bearer(taken.actor) == caster:
            # S6: the second half of an area effect calls for no save of its own.
            is_counted = taken.area and area is not None and area.source == taken.source
            yield from [] if is_counted else [SaveOwed(caster, replace(taken, actor=caster, source=None), ())]


def on_return(then: Situation, active: ActiveSummon, waiting: Sequence[AnyEvent]) -> SummonReturned:
    caster, owed = active.caster, _owed(then, active, waiting)
    body = then.figures.get(active.token or "")
    statuses = set(body.actor.statuses if body else ())
    # dnd5e adds "incapacitated" to the conditions that include it.
    implied = {"incapacitated"} if len(statuses & INCAPACITATING) > 1 else set()
    was = LastSeen(caster)
    if caster in then.actors:
        was = replace(was, **concentration.seen(then, caster))
    conditions = tuple(sorted(statuses - implied))
    return SummonReturned(
        active.summon, was, then.latest_turn(caster), then.facts.time, conditions, tuple(owed)
    )


def _turns_since(now: Situation, turn: Turn, caster: str, most: int) -> Iterator[tuple[Turn, bool, bool]]:
    """Each turn from that one to the present one, whether it is the caster's, and whether it is skipped."""
    combat, latest = now.combat(turn.combat), now.latest_turn(caster)
    for number in range(turn.round, min(latest.round, turn.round + most) + 1) if latest else ():
        for row in combat.rows if combat and latest else ():
            each = Turn(turn.combat, number, row.id)
            if (
                combat
                and latest
                and not is_ahead(combat, turn, of=each)
                and not is_ahead(combat, each, of=latest)
            ):
                yield each, row.actor == caster, row.defeated


def _time_away(now: Situation, design: SummonDesign, active: ActiveSummon, left_at: Turn) -> ActiveSummon:
    """Its entry, less the rounds or turns that have passed on the tracker since it left."""
    turns = list(_turns_since(now, left_at, active.caster, (active.left or 0) + 1))
    if design.lasts == "rounds":
        started = [
            turn for turn, is_own, _ in turns if is_own and turn.round > (active.counted or left_at).round
        ]
        started = [turn for turn in started if turn != left_at]
        used, counted = len({turn.round for turn in started}), started[-1] if started else active.counted
        return replace(active, left=(active.left or 0) - used, counted=counted)
    own_only = now.rules.caster_turns_only
    ended = [
        t for t, is_own, skipped in turns[:-1] if not skipped and t != active.counted and is_own >= own_only
    ]
    return replace(active, left=(active.left or 0) - len(ended))


def returned(ruling: Ruling, event: SummonReturned) -> None:
    """It is as if it had stayed: the time has run, and it still falls with its caster."""
    now = ruling.now
    design, active = now.entry(SummonDesign, event.summon), now.entry(ActiveSummon, event.summon)
    if design is None or active is None:
        return
    ruling.card.begin("summon", design.name, design.caster)
    timed = active
    if event.turn and active.left and now.rules.automation.duration != "off":
        in_combat = now.combat(event.turn.combat)
        timed = (
            _time_away(now, design, active, event.turn) if in_combat else replace(active, clock=event.time)
        )
    if concentration.is_worse_than(now, event.caster_was):
        dispel(ruling, design.id, "incapacitated")
    elif timed.left is not None and timed.left < 1:
        dispel(ruling, design.id, "time")
    else:
        ruling.record(timed, not_undoable=True)
        if timed.left != active.left:
            duration.set_time(ruling, design, timed, timed.left or 0, "summon.time-left")
        if duration.clock_is_behind(now, timed):
            duration.follow_clock(ruling, design, timed)
        if not ruling.now.entry(ActiveSummon, design.id):
            return
        for condition in event.conditions if (body := now.body(design)) else ():
            if body and condition not in ruling.actor(body.actor.uuid).statuses:
                ruling.do(SetStatus(body.actor.uuid, condition, True), not_undoable=True)
        at_stake = concentration.held_by(ruling.now, design.caster)
        for owed in event.owed:
            ruling.follow(replace(owed, at_stake=at_stake) if isinstance(owed, SaveOwed) else owed)


def missed_turn(ruling: Ruling, event: TurnStarted | TurnEnded, then: Situation) -> None:
    """A turn that is over counts against the time of the summons that saw it. Their effects are offered."""
    combat = ruling.now.combat(event.turn.combat)
    if isinstance(event, TurnStarted) and ruling.now.turn_passed(event.turn) is None:
        ruling.follow(event)
        return
    for design, was in list(summons_of(ruling.now, event.character)):
        if combat is None or (was.counted and is_ahead(combat, was.counted, of=event.turn)):
            continue
        trigger: Trigger = "turn-start" if isinstance(event, TurnStarted) else "turn-end"
        if isinstance(event, TurnStarted):
            duration.count_round(ruling, design, event)
        elif not event.skipped:
            duration.count_turn(ruling, design, event)
        active = ruling.now.entry(ActiveSummon, design.id)
        if active and active.left != was.left:
            ruling.card.say("shift.time", name=design.name, before=was.left or 0, after=active.left or 0)
        if active and getattr(event, "own", True) and not event.skipped and any(triggered(design, trigger)):
            ruling.offer(line("button.effect-now", name=design.name), SummonTriggered(design.id, trigger))


def missed_damage(ruling: Ruling, event: Damaged, then: Situation) -> None:
    """It puts at stake what the caster held when the outage ended, and nothing that was cast since."""
    if concentration.is_caster(then, event.actor):
        ruling.follow(SaveOwed(event.actor, event, concentration.held_by(then, event.actor)))
    elif isinstance(design := then.bound.get(event.actor), SummonDesign) and event.amount > 0:
        ruling.follow(SummonHurt(design.caster, design.name, event))

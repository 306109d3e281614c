"""S2: a summon's time, by the tracker in combat and by the world's clock outside it."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.rules.common import uses
from wildbond.rules.common.buffs import ROUND_SECONDS
from wildbond.rules.summons.active import summons_of
from wildbond.rules.summons.ending import dispel, here
from wildbond.rules.summons.triggers import fire
from wildbond.runtime.events import TurnEnded, TurnStarted
from wildbond.runtime.kind import TurnEdge
from wildbond.runtime.lines import Term, gm_line, line
from wildbond.runtime.questions import go_ahead
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.base import MAX_COUNT
from wildbond_protocol.cards import Button
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.events import AdjustTime, EndSummon
from wildbond_protocol.ledger import ActiveSummon, Turn


def unit(design: SummonDesign, count: int) -> Term:
    return Term(design.lasts.removesuffix("s") if count == 1 else design.lasts)


def time_buttons(design: SummonDesign) -> tuple[Button, ...]:
    one = unit(design, 1)
    return (
        Button(line("button.more-time", unit=one), AdjustTime(design.id, 1), on_hud=True),
        Button(line("button.less-time", unit=one), AdjustTime(design.id, -1), on_hud=True),
        Button(line("button.end-summon"), EndSummon(design.id), gm_only=False, on_hud=True),
    )


def started(now: Situation, active: ActiveSummon) -> ActiveSummon:
    turn = now.latest_turn(active.caster)
    return replace(active, counted=turn, clock=None if turn else now.facts.time)


def set_time(ruling: Ruling, design: SummonDesign, active: ActiveSummon, left: int, key: str) -> None:
    ruling.record(replace(active, left=left))
    ruling.card.say(key, name=design.name, count=left, unit=unit(design, left))
    ruling.card.more += [replace(button, gm_only=True) for button in time_buttons(design)]


def _use_time(ruling: Ruling, design: SummonDesign, active: ActiveSummon, used: int) -> None:
    """`active` has its new mark. That is not undone, or the same time would run out again at once."""
    mode = ruling.now.rules.automation.duration
    if active.left is None or used <= 0 or mode == "off":
        ruling.record(active, not_undoable=True)
    elif used < active.left:
        ruling.record(replace(active, left=active.left - used))
    else:
        ruling.record(active, not_undoable=True)
        ruling.card.begin("summon", design.name, design.caster)
        if go_ahead(ruling, mode, gm_line("summon.ask-expire", name=design.name)):
            dispel(ruling, design.id, "time")


def _in_this_combat(active: ActiveSummon, turn: Turn) -> Turn | None:
    return active.counted if active.counted and active.counted.combat == turn.combat else None


def turn_events(now: Situation, edge: TurnEdge) -> Iterator[TurnStarted | TurnEnded]:
    skipped, casts = edge.turn != edge.during, edge.actor and any(summons_of(now, edge.actor))
    own = [edge.actor] if edge.actor and casts else []
    if edge.starts:
        yield from (TurnStarted(caster, edge.turn, skipped) for caster in own)
        return
    counting = [
        active.caster for design, active in summons_of(now) if design.lasts == "turns" and not skipped
    ]
    for caster in dict.fromkeys(counting + own):
        if caster in edge.fighters:
            yield TurnEnded(caster, edge.turn, caster == edge.actor, skipped)


def count_round(ruling: Ruling, design: SummonDesign, event: TurnStarted) -> None:
    """Rounds go by the tracker's number, so any that were missed count too."""
    active = ruling.now.entry(ActiveSummon, design.id)
    counted = _in_this_combat(active, event.turn) if active else None
    if active and design.lasts == "rounds" and (counted is None or event.turn.round > counted.round):
        used = event.turn.round - counted.round if counted else 0
        _use_time(ruling, design, replace(active, counted=event.turn, clock=None), used)


def count_turn(ruling: Ruling, design: SummonDesign, event: TurnEnded) -> None:
    active = ruling.now.entry(ActiveSummon, design.id)
    if active and design.lasts == "turns" and (event.own or not ruling.now.rules.caster_turns_only):
        counted = _in_this_combat(active, event.turn)
        if counted is None or (event.turn != counted and event.turn.round >= counted.round):
            # The mark stays behind, so that missed turns count however late the GM applies them.
            _use_time(ruling, design, replace(active, counted=counted or event.turn, clock=None), 1)


def turn_started(ruling: Ruling, event: TurnStarted) -> None:
    for design, _ in list(summons_of(ruling.now, event.character)):
        count_round(ruling, design, event)
        if not event.skipped and ruling.now.entry(ActiveSummon, design.id):
            if any(count.recharge for _, count in uses.spent_of(ruling.now, design.caster, design.id)):
                ruling.card.begin("summon", design.name, design.caster)
                uses.recharge(ruling, design.caster, design.id)
            fire(ruling, design, "turn-start")


def turn_ended(ruling: Ruling, event: TurnEnded) -> None:
    for design, _ in [] if event.skipped else list(summons_of(ruling.now, event.character)):
        if event.own:
            fire(ruling, design, "turn-end")
        count_turn(ruling, design, event)


def clock_is_behind(now: Situation, active: ActiveSummon) -> bool:
    if now.combat_of(active.caster):
        return False
    return active.clock is None or now.facts.time - active.clock >= ROUND_SECONDS


def follow_clock(ruling: Ruling, design: SummonDesign, active: ActiveSummon) -> None:
    time = ruling.now.facts.time
    since = time if active.clock is None else active.clock
    used = int((time - since) // ROUND_SECONDS)
    _use_time(ruling, design, replace(active, counted=None, clock=since + used * ROUND_SECONDS), used)


def adjust_time(ruling: Ruling, event: AdjustTime) -> None:
    design, active = here(ruling, event.summon)
    left = (active.left or 0) + event.value
    if left > 0:
        set_time(ruling, design, active, min(left, MAX_COUNT), "summon.time-left")
    else:
        dispel(ruling, design.id, "time")

"""Which rule answers which event. To add a rule, add its event and one row here."""

from collections.abc import Callable
from typing import Any

from wildbond.engine.overrides import undo
from wildbond.engine.subjects import may_ask, subjects
from wildbond.rules.commanded import command, field, numbers, riding
from wildbond.rules.common import attacks, binding, buffs, general, turns, wounds
from wildbond.rules.summons import casting, concentration, drift, duration, ending, triggers
from wildbond.rules.wild import aftermath, overrides, turn
from wildbond.runtime import events as internal
from wildbond.runtime.events import AnyEvent
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond_protocol import events

RULES: dict[type, Callable[[Ruling, Any], None]] = {
    events.TurnChanged: turns.turn_changed,
    events.CombatEnded: turns.combat_ended,
    internal.TurnsMissed: turns.turns_missed,
    events.Damaged: wounds.damaged,
    events.ConditionChanged: wounds.condition_changed,
    events.Attacked: attacks.attacked,
    internal.BoonsLapsed: buffs.lapsed,
    internal.WildTurnStarted: turn.turn_started,
    internal.FightOver: aftermath.fight_over,
    internal.WildDrifted: overrides.drifted,
    events.OverrideFerocity: overrides.override_ferocity,
    events.Calm: overrides.calm,
    events.ForceRampage: overrides.force_rampage,
    events.Cast: casting.cast,
    events.EndSummon: ending.end_summon,
    events.AdjustTime: duration.adjust_time,
    events.Healed: concentration.summon_healed,
    internal.TurnStarted: duration.turn_started,
    internal.TurnEnded: duration.turn_ended,
    internal.SummonArrived: triggers.arrived,
    internal.Traded: triggers.traded,
    internal.SummonHurt: concentration.summon_hurt,
    internal.SummonDrifted: drift.drifted,
    events.BringIn: field.bring_in,
    events.Dismiss: field.dismiss,
    events.Rested: field.rested,
    events.Direct: command.direct,
    events.Ride: riding.ride,
    internal.CompanionDrifted: riding.drifted,
    internal.NumbersChanged: numbers.numbers_changed,
    events.Propose: binding.propose,
    events.Approve: binding.approve,
    events.Reject: binding.reject,
    events.Unbind: binding.unbind,
    internal.Orphaned: binding.unbind,
    events.Used: general.used,
    events.Attempted: general.attempted,
    events.BringAlong: general.bring_along,
    events.Pause: general.pause,
    events.SetHouseRules: general.set_house_rules,
    events.Undo: undo.undo,
    # The engine turns these two into a new run of the ruling that they name, if it can.
    events.Revise: undo.no_longer_possible,
    events.Allow: undo.no_longer_possible,
}

# The first two deal with their own staleness, and the others hold whenever they arrive.
_NEVER_HELD_BACK = (
    events.TurnChanged,
    events.CombatEnded,
    events.Rested,
    events.Propose,
    events.SetHouseRules,
)


def is_held_back(event: AnyEvent, stale: bool) -> bool:
    """Whether the event is so old that the GM is asked first."""
    return stale and not isinstance(event, _NEVER_HELD_BACK)


def rule_on(ruling: Ruling, event: AnyEvent) -> None:
    if not may_ask(ruling.terms.sender, event, ruling.now):
        raise Refused(line("refused.not-yours", user=ruling.terms.sender.name if ruling.terms.sender else ""))
    if not is_held_back(event, ruling.terms.stale):
        RULES[type(event)](ruling, event)
        return
    named = [getattr(event, "actor", None), *sorted(subjects(event, ruling.now))]
    name = next((ruling.now.name(actor) for actor in named if actor), "")
    kind = event.__struct_config__.tag if isinstance(event, events.Report) else "request"
    ruling.card.tell_gm("missed.item", name=name or Term("the-table"), what=Term(f"event-{kind}"))
    then = ruling.now
    if not turns.ask_to_apply(ruling):
        return
    if isinstance(event, events.Damaged) and concentration.is_outlived(then, ruling.now, event):
        ruling.card.tell_gm("concentration.no-need")
    else:
        ruling.follow(event)

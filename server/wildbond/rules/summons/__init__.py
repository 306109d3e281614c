"""Summons (S)."""

from wildbond.rules.common.attacks import AttackRolled
from wildbond.rules.common.placing import CharacterMoved
from wildbond.rules.summons import (
    active,
    casting,
    concentration,
    corrections,
    design,
    drift,
    duration,
    ending,
    item_effects,
    moving,
    triggers,
    view,
)
from wildbond.runtime import events as internal
from wildbond.runtime.kind import Kind, Presence
from wildbond_protocol import events
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.ledger import ActiveSummon

SUMMONS = Kind(
    design=SummonDesign,
    character=lambda summon: summon.caster,
    actor=lambda _: None,
    subject=lambda summon: summon.caster,
    name=lambda _, summon: summon.name,
    view=view.view,
    describe=design.describe,
    value_in_words=design.value_in_words,
    problems=design.problems,
    notices=item_effects.notices,
    bind=design.bind,
    unbind=design.unbind,
    presence=Presence(
        ActiveSummon,
        design.template,
        active.belongings,
        drift.relocate,
        corrections.on_return,
        moving.is_movable,
    ),
    lives_at_zero=True,
    orders=lambda now, summon, board: (*triggers.orders(now, summon, board), *moving.orders(now, summon)),
    reconcile=drift.reconcile,
    seen=concentration.seen,
    turn_events=duration.turn_events,
    rules={
        AttackRolled: triggers.attack_rolled,
        CharacterMoved: drift.follow_caster,
        internal.TurnStarted: duration.turn_started,
        internal.TurnEnded: duration.turn_ended,
        internal.AttackMade: triggers.attack_made,
        internal.SummonTriggered: triggers.summon_triggered,
        internal.SummonHurt: concentration.summon_hurt,
        internal.SaveOwed: concentration.save_owed,
        internal.ConcentrationLost: concentration.lose,
        internal.SummonDrifted: drift.drifted,
        internal.SummonReturned: corrections.returned,
        internal.SummonProlonged: corrections.prolong,
        events.Damaged: concentration.damaged,
        events.Healed: concentration.summon_healed,
        events.ConditionChanged: concentration.follow_conditions,
        events.Rested: ending.rested,
        events.Cast: casting.cast,
        events.EndSummon: ending.end_summon,
        events.MoveSummon: moving.move,
        events.AdjustTime: duration.adjust_time,
    },
    subjects=ending.subjects,
    moves_on=(internal.TurnStarted, events.Cast, events.EndSummon, events.AdjustTime),
    corrections={internal.Duration: corrections.correct_duration},
    catch_up={
        internal.TurnStarted: corrections.missed_turn,
        internal.TurnEnded: corrections.missed_turn,
        events.Damaged: corrections.missed_damage,
    },
)

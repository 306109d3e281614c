"""Wild companions (W)."""

from wildbond.rules.wild import aftermath, corrections, design, dying, overrides, spending, taming, turn, view
from wildbond.runtime import events as internal
from wildbond.runtime.kind import Kind
from wildbond.runtime.situation import is_at_zero
from wildbond_protocol import events
from wildbond_protocol.designs import WildDesign

WILD = Kind(
    design=WildDesign,
    character=lambda wild: wild.caregiver,
    actor=lambda wild: wild.companion,
    subject=lambda wild: wild.companion,
    name=design.name,
    view=view.view,
    describe=design.describe,
    value_in_words=design.value_in_words,
    problems=design.problems,
    notices=design.notices,
    hindrance=taming.hindrance,
    adopt=taming.adopt,
    bind=taming.bind,
    unbind=design.unbind,
    growth=lambda wild: wild.growth,
    lives_at_zero=True,
    is_secret=design.is_secret,
    orders=spending.orders,
    reconcile=overrides.reconcile,
    seen=lambda now, actor: {"at_zero": is_at_zero(now.actors[actor])},
    turn_events=turn.turn_events,
    combat_events=aftermath.combat_events,
    rules={
        internal.WildTurnStarted: turn.take_turn,
        internal.FightOver: aftermath.fight_over,
        internal.WildDrifted: overrides.drifted,
        internal.DeathSaveMissed: corrections.missed_death_save,
        internal.DeathSaveRuled: dying.ruled,
        internal.HealingChanged: corrections.change_healing,
        events.Damaged: dying.damaged,
        events.ConditionChanged: dying.follow_hit_points,
        events.Used: spending.pay,
        events.OverrideFerocity: overrides.override_ferocity,
        events.Revive: taming.revive,
        events.Calm: overrides.calm,
        events.ForceRampage: overrides.force_rampage,
    },
    subjects=spending.subjects,
    moves_on=(internal.WildTurnStarted, internal.FightOver),
    cuts_short=overrides.cuts_short,
    corrections={internal.Gain: corrections.correct_gain},
    catch_up={
        internal.WildTurnStarted: corrections.missed_turn,
        internal.FightOver: corrections.missed_end,
        events.Damaged: lambda ruling, event, _: dying.damaged(ruling, event),
        events.Used: lambda ruling, event, _: spending.pay(ruling, event),
    },
    take_back=corrections.take_back,
)

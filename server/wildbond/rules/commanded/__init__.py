"""Commanded companions (C)."""

from wildbond.rules.commanded import abilities, command, design, field, numbers, riding, view
from wildbond.runtime import events as internal
from wildbond.runtime.kind import Kind, Presence
from wildbond.runtime.situation import is_at_zero
from wildbond_protocol import events
from wildbond_protocol.designs import CommandedDesign, Growth
from wildbond_protocol.ledger import Fielded

COMMANDED = Kind(
    design=CommandedDesign,
    character=lambda commanded: commanded.handler,
    actor=lambda commanded: commanded.companion,
    subject=lambda commanded: commanded.handler,
    name=lambda _, commanded: commanded.name,
    view=view.view,
    describe=design.describe,
    problems=design.problems,
    notices=design.notices,
    slots=numbers.slots,
    growth=lambda commanded: Growth() if commanded.grows else None,
    bind=field.bind,
    unbind=field.leave,
    presence=Presence(
        entry=Fielded,
        template=lambda commanded: commanded.companion,
        belongings=lambda fielded, _: {fielded.token or fielded.companion},
        relocate=lambda ruling, it, token: riding.take_token(ruling, field.on_field(ruling, it), token),
    ),
    orders=command.orders,
    reconcile=riding.reconcile,
    seen=lambda now, actor: {"at_zero": is_at_zero(now.actors[actor])},
    turn_events=abilities.turn_events,
    rules={
        internal.RechargeDue: abilities.recharge,
        internal.CompanionDrifted: riding.drifted,
        internal.NumbersChanged: numbers.numbers_changed,
        events.ConditionChanged: field.follow_hit_points,
        events.Rested: field.rested,
        events.BringIn: field.bring_in,
        events.Dismiss: field.dismiss,
        events.Direct: command.direct,
        events.Ride: riding.ride,
    },
)

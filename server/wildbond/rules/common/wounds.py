"""Damage and conditions, handed to the rules of whatever the actor is."""

from msgspec.structs import replace

from wildbond.rules.commanded import field
from wildbond.rules.summons import concentration
from wildbond.rules.wild import dying
from wildbond.runtime.events import SummonHurt
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.designs import CommandedDesign, SummonDesign, WildDesign
from wildbond_protocol.events import ConditionChanged, Damaged
from wildbond_protocol.ledger import Noticed


def _companion(now: Situation, actor: str) -> WildDesign | CommandedDesign | None:
    design = now.entry(WildDesign, actor) or now.entry(CommandedDesign, actor)
    return design if design and not now.is_paused(design) else None


def _is_caster(now: Situation, actor: str) -> bool:
    return any(design.caster == actor and not now.is_paused(design) for design in now.entries(SummonDesign))


def as_it_stands(now: Situation, uuid: str) -> Noticed:
    """What the ledger would hold of the actor, had the rules answered all that has happened to it."""
    actor, noticed = now.actors.get(uuid), now.noticed(uuid)
    if actor and _is_caster(now, uuid):
        noticed = concentration.condition_of(now, actor)
    if actor and _companion(now, uuid):
        noticed = replace(noticed, at_zero=actor.vitals.hp <= 0)
    return noticed


def has_changed(now: Situation, uuid: str) -> bool:
    """Whether the actor has dropped, been incapacitated or recovered since the rules last answered that."""
    return as_it_stands(now, uuid) != now.noticed(uuid)


def condition_changed(ruling: Ruling, event: ConditionChanged) -> None:
    if event.actor not in ruling.now.actors:
        return
    design = _companion(ruling.now, event.actor)
    if isinstance(design, WildDesign):
        dying.follow_hit_points(ruling, event.actor)
    elif design:
        field.follow_hit_points(ruling, design)
    if _is_caster(ruling.now, event.actor):
        concentration.follow_conditions(ruling, event.actor)


def damaged(ruling: Ruling, event: Damaged) -> None:
    if event.actor not in ruling.now.actors:
        return
    if active := ruling.now.summon_bodies.get(event.actor):
        if event.amount > 0:
            ruling.follow(SummonHurt(active.caster, ruling.now.figures[active.token or ""].token.name, event))
        return
    if isinstance(_companion(ruling.now, event.actor), WildDesign):
        dying.damaged(ruling, event)
    if _is_caster(ruling.now, event.actor):
        concentration.caster_damaged(ruling, event)
    # S7: a fall that a later blow caused is left to that blow, so that the summon strikes at it first.
    actor = ruling.now.actors.get(event.actor)
    if actor and (actor.vitals.hp > 0 or event.amount >= event.hp_before + event.temp_before):
        condition_changed(ruling, ConditionChanged(event.actor))

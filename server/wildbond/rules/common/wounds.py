"""Damage and conditions, which go to the kinds' rules, and hit points that an override shifts."""

from msgspec.structs import astuple, replace

from wildbond.runtime.kind import bearer_of, kind_of, tell_kinds
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import DEATH_SAVES, Situation
from wildbond_protocol.commands import SetVitals
from wildbond_protocol.events import ConditionChanged, Damaged
from wildbond_protocol.facts import Vitals
from wildbond_protocol.ledger import LastSeen


def as_it_stands(now: Situation, actor: str) -> LastSeen:
    """What the ledger would hold of the actor, had the rules answered all that has happened to it."""
    seen = now.last_seen(actor)
    for design in now.designs():
        if bearer_of(design) == actor and actor in now.actors and not now.is_paused(design):
            seen = replace(seen, **kind_of(design).seen(now, actor))
    return seen


def has_changed(now: Situation, actor: str) -> bool:
    """Whether the actor has dropped, been incapacitated or recovered since the rules last answered that."""
    return as_it_stands(now, actor) != now.last_seen(actor)


def condition_changed(ruling: Ruling, event: ConditionChanged) -> None:
    if event.actor in ruling.now.actors:
        tell_kinds(ruling, event)


def damaged(ruling: Ruling, event: Damaged) -> None:
    if event.actor not in ruling.now.actors:
        return
    tell_kinds(ruling, event)
    # S7: a fall that a later hit caused is left to that hit, so that the summon strikes at it first.
    actor = ruling.now.actors.get(event.actor)
    if actor and (actor.vitals.hp > 0 or event.amount >= event.hp_before + event.temp_before):
        condition_changed(ruling, ConditionChanged(event.actor))


def after_damage(start: Vitals, amount: int) -> Vitals:
    lost = max(0, amount - start.temp)
    return replace(start, hp=max(0, start.hp - lost), temp=max(0, start.temp - amount))


def difference(*pairs: tuple[Vitals, Vitals]) -> Vitals:
    """The sum of each first minus its second."""
    rows = ([a - b for a, b in zip(astuple(first), astuple(second), strict=True)] for first, second in pairs)
    return Vitals(*map(sum, zip(*rows, strict=True)))


def shift_vitals(ruling: Ruling, uuid: str, by: Vitals) -> int:
    """G3: add a difference, keeping whatever came since. Returns the hit points of it that did not fit."""
    actor, name, card = ruling.now.actors.get(uuid), ruling.now.name(uuid), ruling.card
    if actor is None or not any(astuple(by)):
        return 0
    was, temp = actor.vitals, actor.vitals.temp + by.temp
    hp = min(max(0, was.hp + by.hp), max(actor.max_hp, was.hp))
    saves = (was.successes + by.successes, was.failures + by.failures)
    vitals = Vitals(hp, max(0, temp), *(min(max(0, count), DEATH_SAVES) for count in saves))
    if vitals != was:
        ruling.do(SetVitals(uuid, vitals))
    if by.hp:
        key = "shift.hp" if hp == was.hp + by.hp else "shift.hp-limited"
        card.tell_gm(key, name=name, before=was.hp, after=hp, by=f"{by.hp:+}")
    if by.temp:
        key = "shift.temp" if temp >= 0 else "shift.temp-limited"
        card.tell_gm(key, name=name, before=was.temp, after=vitals.temp, by=f"{by.temp:+}")
    if (vitals.successes, vitals.failures) != (was.successes, was.failures):
        card.say("dying.count", successes=vitals.successes, failures=vitals.failures)
    is_better = was.hp == 0 < hp or vitals.failures < was.failures == DEATH_SAVES
    if is_better and "dead" in ruling.actor(uuid).statuses:
        card.tell_gm("shift.still-dead", name=name)
    return was.hp + by.hp - hp


def follow_up(ruling: Ruling, actor: str) -> None:
    """If a shift has felled or raised the actor, have the rules answer that, on a card of its own."""
    if has_changed(ruling.now, actor):
        ruling.follow(ConditionChanged(actor))

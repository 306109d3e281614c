"""T7 and S6: damage and healing, as every kind of creature deals them."""

from collections.abc import Sequence

from wildbond.runtime.kind import bearer_of, character_of
from wildbond.runtime.ruling import Ruling, Stopped
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Outcome
from wildbond_protocol.answers import Failed, HpChanged
from wildbond_protocol.commands import Damage, DamagePart, Heal
from wildbond_protocol.events import ConditionChanged, Damaged


def is_bonded(now: Situation, actor: str) -> bool:
    """Whether what happens to this actor can call for a ruling."""
    return any(actor in (character_of(design), bearer_of(design)) for design in now.designs())


def _hp_changed(outcome: Outcome | None) -> HpChanged:
    if not isinstance(outcome, HpChanged):
        raise Stopped(Failed("error"))
    return outcome


def _bearer(ruling: Ruling, actor: str) -> str:
    bearer = ruling.now.bearer(actor)
    if bearer != actor:
        ruling.card.say("summon.shares", summon=ruling.now.name(actor), caster=ruling.now.name(bearer))
    return bearer


def wound(ruling: Ruling, target: str, parts: Sequence[DamagePart], critical: bool = False) -> Damaged | None:
    """Apply one source of damage, and return the event for it if anything may follow."""
    if ruling.now.bearer(target) != target:
        if ruling.now.rules.summons_unharmed:
            ruling.card.say("summon.unharmed", summon=ruling.now.name(target))
            return None
        # It is not the caster who is hit, so their resistances do not apply.
        parts = [DamagePart(part.amount) for part in parts]
    target = _bearer(ruling, target)
    name = ruling.now.name(target)
    change = _hp_changed(ruling.do(Damage(target, tuple(parts))))
    dealt = sum(part.amount for part in parts)
    ruling.card.say(
        "harm.takes" if change.amount == dealt else "harm.takes-of",
        name=name,
        amount=change.amount,
        dealt=dealt,
    )
    if (over := change.amount - change.before.hp - change.before.temp) > 0:
        ruling.card.tell_gm("harm.over", name=name, amount=over)
    if not is_bonded(ruling.now, target):
        return None
    return Damaged(target, change.amount, change.before.hp, change.before.temp, critical)


def heal(ruling: Ruling, target: str, amount: int, *, temporary: bool = False) -> None:
    target = _bearer(ruling, target)
    name = ruling.now.name(target)
    change = _hp_changed(ruling.do(Heal(target, max(0, amount), temporary)))
    if temporary:
        ruling.card.say("harm.temp", name=name, amount=change.after.temp, before=change.before.temp)
        return
    ruling.card.say("harm.regains", name=name, amount=change.after.hp - change.before.hp)
    if change.before.hp <= 0 < change.after.hp and target in ruling.now.bound:
        ruling.follow(ConditionChanged(target))

"""T7: attacks, damage and healing, as every kind of creature deals them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wildbond.rules.common import buffs
from wildbond.runtime.events import AnyEvent, Strike, Verdict
from wildbond.runtime.kind import bearer_of, character_of, tell_kinds
from wildbond.runtime.questions import offer_other_dice, roll
from wildbond.runtime.ruling import Ruling, Stopped
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Outcome, Ruled
from wildbond_protocol.answers import Failed, HpChanged, Rolled
from wildbond_protocol.commands import Damage, DamagePart, Heal
from wildbond_protocol.events import Attacked, ConditionChanged, Damaged
from wildbond_protocol.questions import RollAttack, RollDamage, RollDice


class Swing(NamedTuple):
    hit: bool
    critical: bool = False
    step: str = ""


class AttackRolled(NamedTuple):
    """Told to the kinds. `hit` is None with no target recorded. It has `landed` once damage is applied."""

    attacker: str
    target: str | None
    hit: bool | None
    landed: bool


def is_hit(total: int, ac: int | None, critical: bool, fumble: bool) -> bool:
    """As dnd5e judges it. No AC is total cover."""
    return critical or (not fumble and ac is not None and total >= ac)


def is_bonded(now: Situation, actor: str) -> bool:
    """Whether what happens to this actor can call for a ruling."""
    return any(actor in (character_of(design), bearer_of(design)) for design in now.designs())


def roll_attack(ruling: Ruling, question: RollAttack | RollDice, target: str, on_hit: AnyEvent) -> Swing:
    """`on_hit` is what a correction raises, should the GM count a miss as a hit late."""
    step, card = ruling.next_key("attack"), ruling.card
    outcome = ruling.ask("attack", question)
    ac, name = ruling.actor(target).ac, ruling.now.name(target)
    if isinstance(outcome, Ruled):
        swing = Swing(outcome.passed, False, step)
        card.say("attack.ruled-hit" if swing.hit else "attack.ruled-miss", target=name)
    elif isinstance(outcome, Rolled):
        critical, fumble = outcome.critical or outcome.face == 20, outcome.fumble or outcome.face == 1
        swing = Swing(is_hit(outcome.total, ac, critical, fumble), critical, step)
        result = "attack.critical" if critical else "attack.hit" if swing.hit else "attack.miss"
        card.say(result, total=outcome.total, target=name)
        if ac is not None:
            card.tell_gm("attack.ac", ac=ac)
    else:
        raise Stopped(Failed("gone"))
    offer_other_dice(ruling, step, "attack")
    card.offer_revision("miss" if swing.hit else "hit", step, "fail" if swing.hit else "pass")
    ruling.stakes[step] = Verdict(
        on_hit.what if isinstance(on_hit, Strike) else "attack", ac, swing.hit, on_pass=on_hit
    )
    return swing


def strike(ruling: Ruling, attack: Strike) -> None:
    """An attack through dnd5e's activity."""
    question = RollAttack(attack.actor, attack.activity, attack.target)
    swing = roll_attack(ruling, question, attack.target, on_hit=attack)
    if swing.hit:
        with ruling.fed_by(swing.step):
            land(ruling, attack, swing.critical)
    else:
        tell_kinds(ruling, AttackRolled(attack.actor, attack.target, hit=False, landed=True))
    buffs.use_up(ruling, attack.actor)


def land(ruling: Ruling, attack: Strike, critical: bool = False) -> None:
    """A hit's damage, and what follows from it. Its `extra` has the attack's type, and is never doubled."""
    ruling.card.begin("attack", ruling.now.name(attack.actor), attack.actor)
    with ruling.fed_by(ruling.next_key("damage")):
        rolled = roll(ruling, "damage", RollDamage("damage", attack.actor, attack.activity, critical))
        first, *rest = rolled.parts or (DamagePart(max(0, rolled.total)),)
        if attack.extra:
            ruling.card.say("attack.extra", rolled=rolled.total, extra=attack.extra)
        parts = replace(first, amount=first.amount + attack.extra), *rest
        damaged = wound(ruling, attack.target, parts, critical)
    tell_kinds(ruling, AttackRolled(attack.actor, attack.target, hit=True, landed=True))
    if damaged:
        ruling.follow(damaged)


def attacked(ruling: Ruling, event: Attacked) -> None:
    hit = is_hit(event.total, event.ac, event.critical, event.fumble) if event.target else None
    tell_kinds(ruling, AttackRolled(event.attacker, event.target, hit, landed=False))
    buffs.use_up(ruling, event.attacker)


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

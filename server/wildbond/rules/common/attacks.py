"""T7: attacks, damage and healing, as every kind of creature deals them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wildbond.rules.common import buffs
from wildbond.runtime.events import Traded
from wildbond.runtime.questions import offer_other_dice, roll
from wildbond.runtime.ruling import Ruling, Stopped
from wildbond.runtime.situation import Situation, character_of
from wildbond.runtime.steps import Outcome, Ruled
from wildbond_protocol.answers import Failed, HpChanged, Rolled
from wildbond_protocol.commands import Damage, DamagePart, Heal
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import Attacked, ConditionChanged, Damaged
from wildbond_protocol.questions import RollAttack, RollDamage, RollDice


class Swing(NamedTuple):
    hit: bool
    critical: bool = False


def is_hit(total: int, ac: int | None, critical: bool, fumble: bool) -> bool:
    """As dnd5e judges it. No AC is total cover."""
    return critical or (not fumble and ac is not None and total >= ac)


def is_bonded(now: Situation, actor: str) -> bool:
    """Whether what happens to this actor can call for a ruling."""
    return any(actor in (character_of(d), getattr(d, "companion", None)) for d in now.designs())


def roll_attack(ruling: Ruling, question: RollAttack | RollDice, target: str) -> Swing:
    step, report = ruling.next_key("attack"), ruling.card
    outcome = ruling.ask("attack", question)
    ac, name = ruling.actor(target).ac, ruling.now.name(target)
    if isinstance(outcome, Ruled):
        swing = Swing(outcome.passed)
        report.say("attack.ruled-hit" if swing.hit else "attack.ruled-miss", target=name)
    elif isinstance(outcome, Rolled):
        critical, fumble = outcome.critical or outcome.face == 20, outcome.fumble or outcome.face == 1
        swing = Swing(is_hit(outcome.total, ac, critical, fumble), critical)
        result = "attack.critical" if critical else "attack.hit" if swing.hit else "attack.miss"
        report.say(result, total=outcome.total, target=name)
        if ac is not None:
            report.tell_gm("attack.ac", ac=ac)
    else:
        raise Stopped(Failed("gone"))
    offer_other_dice(ruling, step, "attack")
    report.offer_revision("miss" if swing.hit else "hit", step, "fail" if swing.hit else "pass")
    return swing


def strike(ruling: Ruling, attacker: str, activity: str, target: str, extra: int = 0) -> None:
    """An attack through dnd5e's activity. `extra` has the attack's type, and is never doubled."""
    swing = roll_attack(ruling, RollAttack(attacker, activity, target), target)
    damaged = None
    if swing.hit:
        rolled = roll(ruling, "damage", RollDamage("damage", attacker, activity, swing.critical))
        first, *rest = rolled.parts or (DamagePart(max(0, rolled.total)),)
        if extra:
            ruling.card.say("attack.extra", rolled=rolled.total, extra=extra)
        damaged = wound(ruling, target, (replace(first, amount=first.amount + extra), *rest), swing.critical)
    attack_made(ruling, attacker, target, swing.hit, landed=True)
    if damaged:
        ruling.follow(damaged)


def attack_made(ruling: Ruling, attacker: str, target: str | None, hit: bool | None, landed: bool) -> None:
    """Tell the summons on both sides, and use up what was granted for this one roll."""
    now = ruling.now
    if any(now.summons(attacker)):
        ruling.follow(Traded(attacker, "attacker", target, hit, landed))
    if target and any(now.summons(target)):
        ruling.follow(Traded(target, "target", attacker, hit, landed))
    buffs.use_up(ruling, attacker)


def attacked(ruling: Ruling, event: Attacked) -> None:
    hit = is_hit(event.total, event.ac, event.critical, event.fumble) if event.target else None
    attack_made(ruling, event.attacker, event.target, hit, landed=False)


def _hp_changed(outcome: Outcome | None) -> HpChanged:
    if not isinstance(outcome, HpChanged):
        raise Stopped(Failed("error"))
    return outcome


def _bearer(ruling: Ruling, actor: str) -> str:
    """S6: a summon's hit points are its caster's."""
    summon = ruling.now.summon_bodies.get(actor)
    if summon:
        ruling.card.say("summon.shares", summon=ruling.now.name(actor), caster=ruling.now.name(summon.caster))
    return summon.caster if summon else actor


def wound(ruling: Ruling, target: str, parts: Sequence[DamagePart], critical: bool = False) -> Damaged | None:
    """Apply one source of damage, and return the event for it if anything may follow."""
    if target in ruling.now.summon_bodies:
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
    if not is_bonded(ruling.now, target):
        return None
    return Damaged(target, change.amount, change.before.hp, change.before.temp, critical)


def heal(ruling: Ruling, target: str, amount: int, *, temporary: bool = False) -> None:
    target = _bearer(ruling, target)
    name = ruling.now.name(target)
    change = _hp_changed(ruling.do(Heal(target, max(0, amount), temporary)))
    if temporary:
        ruling.card.say("harm.temp", name=name, amount=change.after.temp)
        return
    ruling.card.say("harm.regains", name=name, amount=change.after.hp - change.before.hp)
    if change.before.hp <= 0 < change.after.hp and ruling.now.entry(WildDesign, target):
        ruling.follow(ConditionChanged(target))

"""C7 and S8: the one way in which abilities and summons' effects are resolved on their targets."""

from collections.abc import Sequence

from msgspec.structs import replace

from wildbond.rules.common import attacks, buffs, harm, marks, odds, riders, saves
from wildbond.runtime.deeds import Amount, Deed
from wildbond.runtime.events import EffectLanded, Halved, Source, Strike
from wildbond.runtime.kind import tell_kinds
from wildbond.runtime.lines import Term, line
from wildbond.runtime.questions import roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import details
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.questions import RollDamage, RollDice, RollSave

Parts = tuple[DamagePart, ...]


def resolve(
    ruling: Ruling, source: Source, deed: Deed, targets: Sequence[str], critical: bool = False
) -> None:
    """The dice are rolled once for all targets, and once more for those that were hit critically."""
    targets = [target for target in targets if target in ruling.now.actors]
    if not targets:
        ruling.card.say("effect.nobody", source=source.name)
    if deed.attack == "item":
        for target in targets:
            attacks.strike(ruling, _strike(source, deed, target))
        return
    swings = {
        target: _swing(ruling, source, deed, target, target == targets[0])
        if deed.attack
        else attacks.Swing(True, critical)
        for target in targets
    }
    kinds = sorted({swing.critical for swing in swings.values() if swing.hit})
    rolls = {kind: (ruling.next_key("effect"), _roll(ruling, source, deed.amount, kind)) for kind in kinds}
    for target, swing in swings.items():
        if deed.attack and source.attacker:
            tell_kinds(ruling, attacks.AttackRolled(source.attacker, target, swing.hit, landed=True))
            buffs.use_up(ruling, source.attacker, target)
        if swing.hit and target in ruling.now.actors:
            dice, parts = rolls[swing.critical]
            with ruling.fed_by(swing.step):
                _meet(ruling, EffectLanded(source, None, target, swing.critical, deed, parts), dice)


def land(ruling: Ruling, event: EffectLanded, deed: Deed) -> None:
    """The other outcome of an attack or a save, or what the card offered."""
    if event.actor not in ruling.now.actors:
        ruling.card.say("effect.nobody", source=event.source.name)
        return
    dice = ruling.next_key("effect")
    parts = event.parts or _roll(ruling, event.source, deed.amount, event.critical)
    _inflict(ruling, replace(event, parts=parts), deed, dice)


def _strike(source: Source, deed: Deed, target: str) -> Strike:
    return Strike(source.attacker or source.character, deed.activity, target, source=source, deed=deed)


def _swing(ruling: Ruling, source: Source, deed: Deed, target: str, is_first: bool) -> attacks.Swing:
    die = buffs.d20_of(ruling.now, source.attacker) if is_first and source.attacker else "1d20"
    dice = RollDice(
        "attack", source.character, f"{die}{details(ruling.actor(source.character)).spell_attack:+}"
    )
    # A granted roll is used up by the first target, and a summon's effect sets off no other's (S8).
    orders = () if source.attacker is None else ("attacker", "target") if is_first else ("target",)
    attacker = odds.Attacker(ruling.now.design(source.design), None, orders)
    on_hit = EffectLanded(source, None, target, deed=deed)
    return attacks.roll_attack(ruling, dice, attacker, target, on_hit=on_hit)


def _roll(ruling: Ruling, source: Source, amount: Amount | None, critical: bool) -> Parts:
    if amount is None:
        return ()
    if amount.activity:
        question = RollDamage("effect", amount.actor, amount.activity, critical, amount.scaling)
        rolled = roll(ruling, "effect", question)
        parts = rolled.parts or (DamagePart(max(0, rolled.total), amount.damage_type),)
    else:
        rolled = roll(ruling, "effect", RollDice("effect", amount.actor, amount.formula, critical))
        parts = (DamagePart(max(0, rolled.total), amount.damage_type),)
    for part in parts:
        what = Term(part.type if amount.kind == "damage" and part.type else f"outcome-{amount.kind}")
        key = "effect.rolled" if amount.formula else "effect.rolled-item"
        ruling.card.say(key, source=source.name, formula=amount.formula, amount=part.amount, what=what)
    return parts


def _meet(ruling: Ruling, event: EffectLanded, dice: str) -> None:
    """The save, if there is one, and then what comes of it."""
    deed, source, name = event.deed or Deed(), event.source, ruling.now.name(event.actor)
    if deed.save is None:
        _inflict(ruling, event, deed, dice)
        return
    lesser = Deed(
        amount=None if deed.on_save == "none" else deed.amount,
        marks=tuple(mark for mark in deed.marks if mark.despite_save),
    )
    halved = deed.on_save == "half"
    saved = replace(event, deed=lesser, halved=halved) if lesser.amount or lesser.marks else None
    if deed.amount is None and len(deed.marks) == 1 and (conditions := deed.marks[0].conditions):
        prompt = line(
            "effect.ask-save", name=name, source=source.name, condition=Term(conditions[0]), dc=deed.dc
        )
    else:
        prompt = line("rider.ask-save", name=name, item=source.name, ability=Term(deed.save), dc=deed.dc)
    save = saves.make_save(ruling, RollSave(event.actor, prompt, deed.save, deed.dc), event, saved)
    with ruling.fed_by(save.step):
        if save.passed is False:
            _inflict(ruling, event, deed, dice)
            if not (deed.amount or deed.marks):
                ruling.card.say("rider.by-hand", name=name, item=source.name)
        elif save.passed and saved:
            _inflict(ruling, saved, lesser, dice)
        else:
            ruling.card.say("effect.resists", name=name, source=source.name)


def _inflict(ruling: Ruling, event: EffectLanded, deed: Deed, dice: str) -> None:
    source, target, parts = event.source, event.actor, event.parts
    if deed.amount:
        if event.halved:
            stake = ruling.stakes.get(dice)
            halved = (*(stake.actors if isinstance(stake, Halved) else ()), ruling.now.bearer(target))
            ruling.stakes[dice] = Halved(halved)
            parts = tuple(replace(part, amount=part.amount // 2) for part in parts)
            ruling.card.say("effect.half", name=ruling.now.name(target))
        with ruling.fed_by(dice):
            if deed.amount.kind != "damage":
                total = sum(part.amount for part in parts)
                harm.heal(ruling, target, total, temporary=deed.amount.kind == "temp-hp")
            elif damaged := harm.wound(ruling, target, parts, event.critical):
                ruling.follow(damaged, by_summon=source.by_summon)
    if deed.attack:
        riders.follow_hit(ruling, _strike(source, deed, target))
    else:
        marks.leave(ruling, source, deed, target)

"""S8 and C7: a target and an outcome. Summons' effects and invented abilities both run through here."""

from typing import Literal

from wildbond.board import Board
from wildbond.rules.common import attacks, buffs
from wildbond.runtime.lines import Term, line
from wildbond.runtime.questions import d20_test, roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure, Situation, character_of, details
from wildbond_protocol.commands import DamagePart, SetStatus
from wildbond_protocol.designs import CommandedDesign, Effect, SummonDesign
from wildbond_protocol.events import ConditionChanged
from wildbond_protocol.ledger import Boon
from wildbond_protocol.questions import RollDice, RollSave

Source = SummonDesign | CommandedDesign


def in_range(board: Board, now: Situation, origin: Figure, within: float | None) -> list[Figure]:
    around = now.creatures_around(origin)
    return [other for other in around if within is None or board.within(origin.place, other.place, within)]


def _targets(ruling: Ruling, source: Source, effect: Effect, other: str | None) -> list[str] | None:
    """The actors that it affects, or None where only the GM can tell."""
    now = ruling.now
    origin = now.body(source)
    single = {"character": character_of(source), "other": other}.get(effect.target)
    if effect.target == "other" and other is None:
        return None
    if single and (effect.within is None or origin is None):
        return [single]
    if origin is None:
        return None

    def look(board: Board) -> list[str]:
        near = in_range(board, now, origin, effect.within)
        if single:
            return [single] if single in (origin.actor.uuid, *(figure.actor.uuid for figure in near)) else []
        wanted = "ally" if effect.target == "allies" else "enemy"
        relations = now.relations(source, near)
        actors = [figure.actor.uuid for figure in near if relations[figure.token.uuid] == wanted]
        # S6: a summon caught with its caster counts once.
        bearers = [now.summon_bodies[a].caster if a in now.summon_bodies else a for a in actors]
        return list(dict.fromkeys(bearers))

    found = ruling.survey("targets", origin.token.scene, list[str], look)
    return [single] if found is None and single else found


def apply_effect(
    ruling: Ruling, source: Source, effect: Effect, other: str | None = None, *, while_here: bool = False
) -> None:
    """`other` is the other party. `while_here` makes an AC bonus last as long as the summon does."""
    report = ruling.card
    if effect.outcome == "reminder":
        report.say("effect.reminder", source=source.name, text=effect.text)
        return
    found = _targets(ruling, source, effect, other)
    if found is None:
        report.say("effect.by-hand", source=source.name, outcome=Term(f"outcome-{effect.outcome}"))
        return
    targets = [target for target in found if target in ruling.now.actors]
    if not targets:
        report.say("effect.nobody", source=source.name)
    elif effect.outcome in ("damage", "healing", "temp-hp"):
        _change_hit_points(ruling, source, effect, targets)
    else:
        for target in targets:
            if effect.outcome == "condition":
                _impose(ruling, source, effect, target)
            else:
                grant_boon(ruling, source, effect.outcome, target, effect.amount, while_here)


def _amount(ruling: Ruling, source: Source, effect: Effect, critical: bool) -> int:
    dice = RollDice("effect", character_of(source), effect.formula, critical)
    amount = max(0, roll(ruling, "effect", dice).total)
    what = Term(effect.damage_type if effect.outcome == "damage" else f"outcome-{effect.outcome}")
    ruling.card.say("effect.rolled", source=source.name, formula=effect.formula, amount=amount, what=what)
    return amount


def _swing(ruling: Ruling, source: Source, target: str, is_first: bool) -> attacks.Swing:
    character = character_of(source)
    die = (
        buffs.d20_of(ruling.now, source.companion)
        if is_first and isinstance(source, CommandedDesign)
        else "1d20"
    )
    formula = f"{die}{details(ruling.actor(character)).spell_attack:+}"
    return attacks.roll_attack(ruling, RollDice("attack", character, formula), target)


def _change_hit_points(ruling: Ruling, source: Source, effect: Effect, targets: list[str]) -> None:
    is_attack = effect.outcome == "damage" and effect.attack_roll
    swings = {
        t: _swing(ruling, source, t, t == targets[0]) if is_attack else attacks.Swing(True) for t in targets
    }
    kinds = sorted({swing.critical for swing in swings.values() if swing.hit})
    amounts = {critical: _amount(ruling, source, effect, critical) for critical in kinds}
    for target, (hit, critical) in swings.items():
        if is_attack and isinstance(source, CommandedDesign):
            attacks.attack_made(ruling, source.companion, target, hit, landed=True)
        if not hit or target not in ruling.now.actors:
            continue
        if effect.outcome != "damage":
            attacks.heal(ruling, target, amounts[critical], temporary=effect.outcome == "temp-hp")
        elif damaged := attacks.wound(
            ruling, target, [DamagePart(amounts[critical], effect.damage_type)], critical
        ):
            ruling.follow(damaged, by_summon=isinstance(source, SummonDesign))


def _impose(ruling: Ruling, source: Source, effect: Effect, target: str) -> None:
    name, condition = ruling.now.name(target), Term(effect.condition)
    if effect.save:
        dc = details(ruling.actor(character_of(source))).spell_dc if effect.dc is None else effect.dc
        prompt = line("effect.ask-save", name=name, source=source.name, condition=condition, dc=dc)
        verdict = d20_test(ruling, "save", RollSave(target, prompt, effect.save, dc))
        if verdict.roll:
            ruling.card.say(
                "effect.save", name=name, ability=Term(effect.save), total=verdict.roll.total, dc=dc
            )
        if verdict.passed is not False:
            ruling.card.say("effect.resists", name=name, source=source.name)
            return
    ruling.do(SetStatus(target, effect.condition, True))
    ruling.card.say("effect.condition", name=name, source=source.name, condition=condition)
    if attacks.is_bonded(ruling.now, target):
        ruling.follow(ConditionChanged(target), by_summon=isinstance(source, SummonDesign))


def grant_boon(
    ruling: Ruling,
    source: Source,
    kind: Literal["advantage", "disadvantage", "armor"],
    target: str,
    amount: int = 0,
    while_here: bool = False,
) -> None:
    now, character = ruling.now, character_of(source)
    summon = source.id if while_here and kind == "armor" and isinstance(source, SummonDesign) else None
    boon = Boon(
        id=ruling.new_id("boon"),
        actor=target,
        kind=kind,
        source=source.name,
        character=character,
        amount=amount,
        granted=now.latest_turn(character),
        clock=now.facts.time,
        summon=summon,
    )
    buffs.grant(ruling, boon)
    ruling.card.say(f"effect.{kind}", source=source.name, name=now.name(target), amount=f"{amount:+}")

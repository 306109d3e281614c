"""S8 and C7: a target and an outcome. Summons' effects and invented abilities both run through here."""

from typing import Literal

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.common import attacks, buffs, harm, odds, saves
from wildbond.runtime.events import EffectLanded, Source
from wildbond.runtime.kind import tell_kinds
from wildbond.runtime.lines import Term, line
from wildbond.runtime.questions import D20Result, roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure, Situation, details
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.designs import Effect
from wildbond_protocol.ledger import Buff
from wildbond_protocol.questions import RollDice, RollSave


def in_range(board: Board, now: Situation, origin: Figure, within: float | None) -> list[Figure]:
    around = now.creatures_around(origin)
    return [other for other in around if within is None or board.within(origin.place, other.place, within)]


def _targets(ruling: Ruling, source: Source, effect: Effect, other: str | None) -> list[str] | None:
    """The actors that it affects, or None where only the GM can tell."""
    now = ruling.now
    design = now.design(source.design)
    origin = now.body(design) if design else None
    single = {"character": source.character, "other": other}.get(effect.target)
    if effect.target == "other" and other is None:
        return None
    if single and (effect.within is None or origin is None):
        return [single]
    if design is None or origin is None:
        return None

    def look(board: Board) -> list[str]:
        near = in_range(board, now, origin, effect.within)
        if single:
            return [single] if single in (origin.actor.uuid, *(figure.actor.uuid for figure in near)) else []
        near = [figure for figure in near if not board.is_walled_off(origin.place, figure.place)]
        wanted = "ally" if effect.target == "allies" else "enemy"
        relations = now.relations(design, near)
        actors = [figure.actor.uuid for figure in near if relations[figure.token.uuid] == wanted]
        # S6: a summon caught with its caster counts once.
        return list(dict.fromkeys(map(now.bearer, actors)))

    found = ruling.survey("targets", origin.token.scene, list[str], look)
    return [single] if found is None and single else found


def apply_effect(
    ruling: Ruling,
    source: Source,
    effect: Effect,
    other: str | None = None,
    *,
    lasts_with: str | None = None,
    critical: bool = False,
) -> None:
    """`other` is the other party. An AC bonus lasts as long as the summon `lasts_with`, if given."""
    card = ruling.card
    if effect.outcome == "reminder":
        card.say("effect.reminder", source=source.name, text=effect.text)
        return
    found = _targets(ruling, source, effect, other)
    if found is None:
        card.say("effect.by-hand", source=source.name, outcome=Term(f"outcome-{effect.outcome}"))
        return
    targets = [target for target in found if target in ruling.now.actors]
    if not targets:
        card.say("effect.nobody", source=source.name)
    elif effect.outcome in ("damage", "healing", "temp-hp"):
        _change_hit_points(ruling, source, effect, targets, critical)
    else:
        for target in targets:
            if effect.outcome == "condition":
                _impose(ruling, source, effect, target)
            else:
                grant_buff(ruling, source, effect.outcome, target, effect.amount, lasts_with)


def _amount(ruling: Ruling, source: Source, effect: Effect, critical: bool) -> int:
    dice = RollDice("effect", source.character, effect.formula, critical)
    amount = max(0, roll(ruling, "effect", dice).total)
    what = Term(effect.damage_type if effect.outcome == "damage" else f"outcome-{effect.outcome}")
    ruling.card.say("effect.rolled", source=source.name, formula=effect.formula, amount=amount, what=what)
    return amount


def _swing(ruling: Ruling, source: Source, effect: Effect, target: str, is_first: bool) -> attacks.Swing:
    die = buffs.d20_of(ruling.now, source.attacker) if is_first and source.attacker else "1d20"
    dice = RollDice(
        "attack", source.character, f"{die}{details(ruling.actor(source.character)).spell_attack:+}"
    )
    # A granted roll is used up by the first target, and a summon's effect sets off no other's (S8).
    orders = () if source.attacker is None else ("attacker", "target") if is_first else ("target",)
    attacker = odds.Attacker(ruling.now.design(source.design), None, orders)
    return attacks.roll_attack(ruling, dice, attacker, target, on_hit=EffectLanded(source, effect, target))


def _change_hit_points(
    ruling: Ruling, source: Source, effect: Effect, targets: list[str], is_critical: bool
) -> None:
    is_attack = effect.outcome == "damage" and effect.attack_roll
    swings = {
        t: _swing(ruling, source, effect, t, t == targets[0])
        if is_attack
        else attacks.Swing(True, is_critical)
        for t in targets
    }
    kinds = sorted({swing.critical for swing in swings.values() if swing.hit})
    rolls = {
        critical: (ruling.next_key("effect"), _amount(ruling, source, effect, critical)) for critical in kinds
    }
    for target, (hit, critical, attack) in swings.items():
        if is_attack and source.attacker:
            tell_kinds(ruling, attacks.AttackRolled(source.attacker, target, hit, landed=True))
            buffs.use_up(ruling, source.attacker)
        if not hit or target not in ruling.now.actors:
            continue
        dice, amount = rolls[critical]
        with ruling.fed_by(attack), ruling.fed_by(dice):
            if effect.outcome != "damage":
                harm.heal(ruling, target, amount, temporary=effect.outcome == "temp-hp")
            elif damaged := harm.wound(ruling, target, [DamagePart(amount, effect.damage_type)], critical):
                ruling.follow(damaged, by_summon=source.by_summon)


def landed(ruling: Ruling, event: EffectLanded) -> None:
    ruling.card.begin("effect", event.source.name, event.source.character)
    certain = replace(event.effect, target="other", within=None, attack_roll=False, save=None)
    apply_effect(ruling, event.source, certain, event.actor, critical=event.critical)


def _impose(ruling: Ruling, source: Source, effect: Effect, target: str) -> None:
    name, condition = ruling.now.name(target), Term(effect.condition)
    save = D20Result(False)
    if effect.save:
        dc = details(ruling.actor(source.character)).spell_dc if effect.dc is None else effect.dc
        prompt = line("effect.ask-save", name=name, source=source.name, condition=condition, dc=dc)
        question = RollSave(target, prompt, effect.save, dc)
        save = saves.make_save(ruling, question, on_fail=EffectLanded(source, effect, target))
        if save.passed is not False:
            ruling.card.say("effect.resists", name=name, source=source.name)
            return
    with ruling.fed_by(save.step):
        saves.impose(ruling, target, effect.condition, source.name, by_summon=source.by_summon)


def grant_buff(
    ruling: Ruling,
    source: Source,
    kind: Literal["advantage", "disadvantage", "armor"],
    target: str,
    amount: int = 0,
    lasts_with: str | None = None,
) -> None:
    now, character = ruling.now, source.character
    buff = Buff(
        id=ruling.new_id("boon"),
        actor=target,
        kind=kind,
        source=source.name,
        character=character,
        amount=amount,
        granted=now.latest_turn(character),
        clock=now.facts.time,
        summon=lasts_with if kind == "armor" else None,
    )
    buffs.grant(ruling, buff)
    ruling.card.say(f"effect.{kind}", source=source.name, name=now.name(target), amount=f"{amount:+}")

"""A design in words, for its form's preview and for the GM who is asked to approve it."""

from collections.abc import Iterator

from msgspec import structs

from wildbond.rules.commanded import numbers
from wildbond.rules.commanded.command import ACTIVE_KINDS
from wildbond.rules.summons.casting import price
from wildbond.rules.wild.prey import signature_attack
from wildbond.runtime.lines import Term, line
from wildbond.runtime.situation import Situation, character_of
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import CommandedDesign, Design, Effect, SummonDesign, Traits, WildDesign


def describe(now: Situation, design: Design) -> list[Line]:
    if character_of(design) not in now.actors:
        return []
    if isinstance(design, WildDesign):
        return list(_wild(now, design))
    return list(_summon(now, design) if isinstance(design, SummonDesign) else _commanded(now, design))


def _wild(now: Situation, design: WildDesign) -> Iterator[Line]:
    yield line("design.wild", caregiver=now.name(design.caregiver))
    if attack := signature_attack(now, design):
        yield line("design.attack", attack=attack.name)
    usual = structs.asdict(Traits())
    for trait, value in structs.asdict(design.traits).items():
        if value != usual[trait]:
            yield line(f"design.trait.{trait}", value=str(value))
    if design.costs:
        yield line("design.costs", count=len(design.costs))


def _effect(when: str | Term, effect: Effect, character: str) -> Iterator[Line]:
    yield line(
        f"design.outcome.{effect.outcome}",
        when=when,
        target=Term(f"target-{character if effect.target == 'character' else effect.target}"),
        formula=effect.formula,
        type=Term(effect.damage_type),
        amount=f"{effect.amount:+}",
        condition=Term(effect.condition or "outcome-condition"),
        text=effect.text,
    )
    if effect.within is not None:
        yield line("design.within", feet=round(effect.within))
    if effect.outcome == "damage" and effect.attack_roll:
        yield line("design.attack-roll")
    if effect.outcome == "condition" and effect.save:
        dc = Term("spell-dc") if effect.dc is None else effect.dc
        yield line("design.save", ability=Term(effect.save), dc=dc)


def _summon(now: Situation, design: SummonDesign) -> Iterator[Line]:
    yield line(
        "design.summon", caster=now.name(design.caster), price=Term(price(design)), unit=Term(design.lasts)
    )
    for entry in design.effects:
        yield from _effect(Term(f"trigger-{entry.trigger}"), entry.effect, "caster")


def _commanded(now: Situation, design: CommandedDesign) -> Iterator[Line]:
    yield from numbers.working(now, design)
    if design.own_scores:
        yield line("design.own-scores", text=design.description)
    yield line(
        "design.slots", count=len(design.abilities), slots=numbers.slots(design), upgrades=design.upgrades
    )
    for ability in design.abilities:
        key = (
            "design.ability-dice"
            if ability.kind in ("attack", "heal")
            else "design.ability-range"
            if ability.kind in ACTIVE_KINDS
            else "design.ability"
        )
        kind = Term(f"kind-{ability.kind}")
        feet = round(ability.range)
        yield line(
            key, name=ability.name, kind=kind, formula=ability.formula, feet=feet, text=ability.description
        )
        if ability.kind == "invented" and ability.effect:
            yield from _effect(ability.name, ability.effect, "handler")

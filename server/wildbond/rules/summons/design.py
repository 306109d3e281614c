"""A summon's design: its words, its faults, and writing its spell."""

from collections.abc import Iterator

from wildbond.rules.common.designs import describe_effect, effect_problems
from wildbond.rules.summons.casting import price
from wildbond.rules.summons.ending import dispel
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import EraseSpell, WriteSpell
from wildbond_protocol.designs import (
    SummonDesign,
    Trigger,
)

WITH_OTHER_PARTY: tuple[Trigger, ...] = ("attacks", "hits", "attacked", "is-hit")


def template(design: SummonDesign) -> str:
    """The world actor that its tokens come from: the one named, or one made for it."""
    return design.actor if design.actor and design.actor.startswith("Actor.") else f"Actor.{design.id}"


def describe(now: Situation, design: SummonDesign) -> Iterator[Line]:
    yield line(
        "design.summon", caster=now.name(design.caster), price=Term(price(design)), unit=Term(design.lasts)
    )
    for entry in design.effects:
        yield from describe_effect(Term(f"trigger-{entry.trigger}"), entry.effect, "caster")


def problems(now: Situation, design: SummonDesign) -> Iterator[Line]:
    if not design.name.strip():
        yield line("problem.no-name")
    if design.lasts == "turns" and design.tier != "strong":
        yield line("problem.turns-need-strength")
    for other in now.entries(SummonDesign):
        if other.id != design.id and (other.caster, other.spell) == (design.caster, design.spell):
            yield line("problem.spell-taken", name=other.name)
    for entry in design.effects:
        yield from effect_problems(entry.effect, entry.trigger in WITH_OTHER_PARTY)


def bind(ruling: Ruling, design: SummonDesign) -> None:
    old = ruling.now.entry(SummonDesign, design.id)
    if old and (old.caster, old.spell) != (design.caster, design.spell):
        unbind(ruling, old)
    ruling.do(WriteSpell(design, price(design), template(design)))


def unbind(ruling: Ruling, design: SummonDesign) -> None:
    dispel(ruling, design.id, "unbound" if design.caster in ruling.now.actors else "caster-deleted")
    ruling.do(EraseSpell(design))

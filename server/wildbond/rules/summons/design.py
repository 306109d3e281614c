"""A summon's design: its words, its faults, and writing its spell."""

from collections.abc import Iterator

from wildbond.rules.common import items
from wildbond.rules.common.designs import at, describe_effect, effect_problems
from wildbond.rules.summons import item_effects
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
from wildbond_protocol.facts import Facts

# An older tab writes a stock description.
FIRST_PROTOCOL = 2
# The triggers that are attacks, and who is at the other end of each.
OTHER_PARTY: dict[Trigger, str] = {
    "attacks": "target",
    "hits": "target",
    "attacked": "attacker",
    "is-hit": "attacker",
}


def template(design: SummonDesign) -> str:
    """The world actor that its tokens come from: the one named, or one made for it."""
    return design.actor if design.actor and design.actor.startswith("Actor.") else f"Actor.{design.id}"


def describe(now: Situation, design: SummonDesign) -> Iterator[Line]:
    yield line(
        "design.summon", caster=now.name(design.caster), price=Term(price(design)), unit=Term(design.lasts)
    )
    if design.range is not None:
        yield line("design.range", feet=round(design.range))
    if design.adopted:
        spell = Term(f"{design.caster}.Item.{design.spell}")
        yield line("design.adopts", spell=spell, price=Term(price(design)))
    yield from _effects(now, design)


def _effects(now: Situation, design: SummonDesign) -> Iterator[Line]:
    for entry in design.effects:
        other = OTHER_PARTY.get(entry.trigger, "other")
        yield from describe_effect(Term(f"trigger-{entry.trigger}"), entry.effect, "caster", other)
        if entry.effect.outcome == "item" and (item := item_effects.copy_for(now, design, entry.effect)):
            yield from items.describe_item(item, items.use_of(item, design.caster))


def _spell_text(design: SummonDesign) -> Iterator[Line]:
    """Without what a copied item holds, which can change while the description stays."""
    yield line("does.summons", name=design.name, unit=Term(design.lasts))
    if design.range is not None:
        yield line("design.range", feet=round(design.range))
    yield from _effects(Situation(Facts()), design)


def value_in_words(now: Situation, design: SummonDesign, field: str, value: object) -> Term | None:
    if field != "spell":
        return None
    return Term(f"{design.caster}.Item.{value}" if design.adopted else "own-spell")


def problems(now: Situation, design: SummonDesign) -> Iterator[Line]:
    if not design.name.strip():
        yield at("name", line("problem.no-name"))
    if design.lasts == "turns" and design.tier != "strong":
        yield at("tier", line("problem.turns-need-strength"))
    for other in now.entries(SummonDesign):
        if other.id != design.id and (other.caster, other.spell) == (design.caster, design.spell):
            yield at("spell", line("problem.spell-taken", name=other.name))
    for index, entry in enumerate(design.effects):
        yield from effect_problems(f"effects.{index}.effect", entry.effect, entry.trigger in OTHER_PARTY)


def bind(ruling: Ruling, design: SummonDesign) -> None:
    old = ruling.now.entry(SummonDesign, design.id)
    if old and (old.caster, old.spell) != (design.caster, design.spell):
        unbind(ruling, old)
    does = tuple(_spell_text(design)) if ruling.now.facts.protocol >= FIRST_PROTOCOL else ()
    ruling.do(WriteSpell(design, price(design), template(design), does))


def unbind(ruling: Ruling, design: SummonDesign) -> None:
    dispel(ruling, design.id, "unbound" if design.caster in ruling.now.actors else "caster-deleted")
    ruling.do(EraseSpell(design))

"""S8: an effect that is a dnd5e item. Its copy is on the caster's sheet, and has the caster's numbers."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.rules.common import items, uses
from wildbond.rules.common.areas import aiming_range, caught_by
from wildbond.rules.common.effects import targets_of
from wildbond.runtime.events import Source
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import Effect, SummonDesign
from wildbond_protocol.items import ItemFacts
from wildbond_protocol.ledger import entry_key


def copies(now: Situation, design: SummonDesign) -> list[ItemFacts]:
    return [item for item in items.written_on(now, design.caster) if item.summon == design.id]


def copy_for(now: Situation, design: SummonDesign, effect: Effect) -> ItemFacts | None:
    return next((item for item in copies(now, design) if item.source == effect.item), None)


def gates(now: Situation, design: SummonDesign) -> dict[str, Line]:
    """The copies are the summon's, so the caster does not use them from the sheet."""
    return {
        f"{design.caster}.Item.{item.id}": line("refused.summons-item", item=item.name, name=design.name)
        for item in copies(now, design)
    }


def fault(now: Situation, design: SummonDesign, effect: Effect) -> Line | None:
    item, name = copy_for(now, design, effect), now.name(design.caster)
    if item is None:
        return line("refused.copy-missing", name=name, ability=effect.text)
    why = items.fault_in(item)
    return line("refused.item-faulty", name=name, ability=effect.text, why=why) if why else None


def notices(now: Situation, design: SummonDesign) -> Iterator[Line]:
    effects = (entry.effect for entry in design.effects if entry.effect.outcome == "item")
    if not now.actors[design.caster].transformed:
        yield from filter(None, (fault(now, design, effect) for effect in effects))


def use(ruling: Ruling, design: SummonDesign, effect: Effect, other: str | None, upcast: int) -> None:
    now, card = ruling.now, ruling.card
    item, reason = copy_for(now, design, effect), fault(now, design, effect)
    if item is None or reason:
        card.lines += [reason] if reason else []
        return
    found = items.use_of(item, design.caster, own_attack=False, scaling=upcast)
    if reason := uses.run_out(effect.text, found.uses):
        card.lines.append(reason)
        return
    source = Source(entry_key(design), effect.text, design.caster, by_summon=True)
    targets = _targets(ruling, design, source, effect, found, other) if found.deed else None
    if targets == []:
        card.say("effect.nobody", source=effect.text)
        return
    card.say("item.used", name=design.name, item=effect.text)
    found = found._replace(deed=None) if targets is None else found
    items.carry_out(ruling, source, design.caster, item.id, found, targets or ())


def _targets(
    ruling: Ruling, design: SummonDesign, source: Source, effect: Effect, use: items.Use, other: str | None
) -> list[str] | None:
    """An area is aimed at the attacker or the target. Allies and enemies are those in the item's reach."""
    if effect.target in ("allies", "enemies") and effect.within is None:
        effect = replace(effect, within=aiming_range(use.area, use.range) or None)
    named, me = targets_of(ruling, source, effect, other), ruling.now.body(design)
    if named and me and use.area and effect.target == "other":
        return caught_by(ruling, me, use.area, named[0], use.range)
    return named

"""C7: what a commanded companion's ability needs, and what using it does.

The form's quick kinds are presets: each comes to the same `Use` as a dnd5e item does.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wildbond.rules.common import effects, items, uses
from wildbond.rules.common.items import Use
from wildbond.runtime.deeds import Amount, Deed, Mark
from wildbond.runtime.events import RechargeDue, Source
from wildbond.runtime.kind import TurnEdge
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import Ability, Area, CommandedDesign
from wildbond_protocol.items import ItemFacts
from wildbond_protocol.ledger import entry_key

ACTIVE_KINDS = frozenset({"attack", "save", "aid", "advantage", "disadvantage", "heal", "item", "invented"})


class Profile(NamedTuple):
    """How an ability is aimed. `targets` is how many creatures may be named: 1 for an area that is aimed.

    `uses` are those left and the most that it has. One that is `helpful` is meant for allies.
    """

    range: float
    area: Area | None
    targets: int
    uses: tuple[int, int] | None = None
    helpful: bool = False
    recharge: int | None = None
    description: str = ""


def usable(design: CommandedDesign) -> list[Ability]:
    return [ability for ability in design.abilities if ability.kind in ACTIVE_KINDS]


def item_of(now: Situation, design: CommandedDesign, ability: Ability) -> ItemFacts | None:
    """Its item on the companion's sheet, unless that is a copy of another than the ability names."""
    source = ability.item if ability.kind == "item" else None
    written = items.written_on(now, design.companion)
    return next((item for item in written if (item.id, item.source) == (ability.id, source)), None)


def _preset(now: Situation, design: CommandedDesign, ability: Ability) -> Use:
    single = Use(Deed(), ability.range, targets=1)
    match ability.kind:
        case "attack":
            return single._replace(deed=Deed("item", ability.id))
        case "heal":
            heals = Deed(amount=Amount("healing", design.companion, ability.id))
            return single._replace(deed=heals, helpful=True)
        case "aid" | "advantage" | "disadvantage" as kind:
            return single._replace(deed=Deed(marks=(Mark(kind),)), helpful=kind == "advantage")
        case "save":
            damage = Amount("damage", design.companion, ability.id, damage_type=ability.damage_type)
            mark = Mark("imposed", (ability.condition,), rounds=ability.rounds)
            deed = Deed(
                save=ability.save,
                dc=effects.dc_of(now, design.handler, ability.dc),
                on_save=ability.on_save,
                amount=damage if ability.formula.strip() else None,
                marks=(mark,) if ability.condition else (),
            )
            is_aimed = ability.area is None or ability.area.shape != "emanation"
            return Use(deed, ability.range, ability.area, int(is_aimed))
    effect = ability.effect if ability.kind == "invented" else None
    is_aimed = effect is not None and effect.target == "other" and effect.outcome != "reminder"
    helpful = effect is not None and effect.outcome in ("healing", "temp-hp", "advantage", "armor")
    return single._replace(targets=int(is_aimed), helpful=helpful)


def use_of(now: Situation, design: CommandedDesign, ability: Ability) -> Use:
    item = item_of(now, design, ability)
    if ability.kind == "item" and item:
        return items.use_of(item, design.companion)
    return _preset(now, design, ability)._replace(uses=item.uses if item else None)


def profile(now: Situation, design: CommandedDesign, ability: Ability) -> Profile:
    use = use_of(now, design, ability)
    count, recharge = ((uses.left(use.uses), use.uses.most), use.uses.recharge) if use.uses else (None, None)
    return Profile(use.range, use.area, use.targets, count, use.helpful, recharge, ability.description)


def fault(now: Situation, design: CommandedDesign, ability: Ability) -> Line | None:
    """What is wrong with its item, where it needs one."""
    known, item = details(now.actors[design.companion]).items, item_of(now, design, ability)
    has_dice = ability.kind in ("attack", "heal") or (ability.kind == "save" and ability.formula.strip())
    is_missing = known is not None and ability.id not in known
    if ability.kind == "item" and item is None:
        return line("refused.copy-missing", name=design.name, ability=ability.name)
    if is_missing and (has_dice or ability.uses or ability.recharge):
        return line("refused.item-deleted", name=design.name, ability=ability.name)
    if item is None:
        return None
    why = items.fault_in(item)
    if has_dice and not why:
        first = next(iter(item.activities), None)
        fits = first and first.rolls and (first.kind == "attack") == (ability.kind == "attack")
        why = None if fits else Term("fault-changed")
    return line("refused.item-faulty", name=design.name, ability=ability.name, why=why) if why else None


def obstacle(now: Situation, design: CommandedDesign, ability: Ability) -> Line | None:
    """Why it cannot be used now, whoever the target is."""
    return fault(now, design, ability) or uses.run_out(ability.name, use_of(now, design, ability).uses)


def use(ruling: Ruling, design: CommandedDesign, ability: Ability, targets: Sequence[str]) -> None:
    """`targets` are the actors that were named, or that its area has caught."""
    card, companion = ruling.card, design.companion
    # Its item may have gone while it moved.
    if reason := obstacle(ruling.now, design, ability):
        card.lines.append(reason)
        return
    card.say("commanded.uses", name=design.name, ability=ability.name)
    found = use_of(ruling.now, design, ability)
    name = design.name if ability.kind in ("advantage", "disadvantage", "aid") else ability.name
    source = Source(entry_key(design), name, design.handler, companion)
    if ability.kind != "invented":
        on_itself = not (found.targets or found.area)
        items.carry_out(ruling, source, companion, ability.id, found, [companion] if on_itself else targets)
        return
    uses.spend(ruling, companion, found.uses)
    if effect := ability.effect:
        if effect.target in ("allies", "enemies") and effect.within is None:
            effect = replace(effect, within=ability.range)
        effects.apply_effect(ruling, source, effect, next(iter(targets), None))
    else:
        card.say("effect.reminder", source=ability.name, text=ability.description)


def turn_events(now: Situation, edge: TurnEdge) -> Iterator[RechargeDue]:
    for design in now.entries(CommandedDesign) if edge.starts else ():
        waits = any(count.recharge for _, count in uses.spent_of(now, design.companion))
        if design.handler == edge.actor and waits and not now.is_paused(design):
            yield RechargeDue(design.companion, edge.turn)


def recharge(ruling: Ruling, event: RechargeDue) -> None:
    if design := ruling.now.entry(CommandedDesign, event.companion):
        ruling.card.begin("commanded", design.name, design.companion)
        uses.recharge(ruling, design.companion)

"""The items that Wildbond writes or copies for abilities and effects, and their uses."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from wildbond.sim.headless import system
from wildbond.sim.headless.documents import ActorDocument, Documents, Gone, Item
from wildbond_protocol.designs import Ability, SummonDesign
from wildbond_protocol.items import Activity, ItemFacts, Uses


def need(actor: ActorDocument, item: str) -> Item:
    if item not in actor.items:
        raise Gone(item)
    return actor.items[item]


def _change_uses(item: Item, change: Callable[[Uses], Uses]) -> None:
    if item.written and item.written.uses:
        item.written = replace(item.written, uses=change(item.written.uses))


def set_uses(actor: ActorDocument, item: str, spent: int) -> None:
    _change_uses(need(actor, item), lambda uses: replace(uses, spent=spent))


def rest(actor: ActorDocument, long: bool) -> None:
    """dnd5e restores the uses of the actor's own items."""
    periods = ("short", "long") if long else ("short",)
    for item in actor.items.values():
        _change_uses(item, lambda uses: replace(uses, spent=0) if uses.rest in periods else uses)


def for_ability(documents: Documents, actor: ActorDocument, ability: Ability) -> Item | None:
    there = actor.items.get(ability.id)
    if ability.kind == "item":
        is_copied = there and there.written and there.written.source == ability.item
        return there if is_copied else _copy(documents, ability.item, ability.id)
    item = Item(ability.id, ability.name, formula=ability.formula, reach=ability.range)
    activity = None
    if ability.kind == "heal":
        item.kind, item.damage_type = "heal", "healing"
        activity = Activity(item.activity, "heal", rolls="healing")
    elif ability.kind == "attack":
        item.kind, item.damage_type = "attack", ability.damage_type
        item.bonus = max(system.modifier(actor, "str"), system.modifier(actor, "dex"))
        activity = Activity(item.activity, "attack", rolls="damage")
    elif ability.kind == "save" and ability.formula:
        item.damage_type = ability.damage_type
        activity = Activity(item.activity, "damage", rolls="damage")
    spent = there.written.uses.spent if there and there.written and there.written.uses else 0
    uses = Uses(ability.id, ability.uses or 1, spent, ability.rest, ability.recharge)
    is_limited = ability.uses or ability.recharge
    item.written = ItemFacts(
        item.id, item.name, uses=uses if is_limited else None, activities=(activity,) if activity else ()
    )
    return item


def copy_for_summon(documents: Documents, caster: ActorDocument, design: SummonDesign) -> None:
    wanted = {entry.effect.item for entry in design.effects if entry.effect.outcome == "item"}
    for item in list(caster.items.values()):
        if item.written and item.written.summon == design.id:
            if item.written.source not in wanted:
                del caster.items[item.id]
            wanted.discard(item.written.source)
    for source in sorted(filter(None, wanted)):
        if copy := _copy(documents, source, design.id[-8:] + source[-8:], design.id):
            caster.items[copy.id] = copy


def _copy(documents: Documents, source: str | None, new_id: str, summon: str | None = None) -> Item | None:
    original = documents.items.get(source or "")
    if original is None or original.written is None:
        return None
    # Its activities, its uses and its rider all name the item's id.
    data = msgspec.json.encode(original).replace(f'"{original.id}'.encode(), f'"{new_id}'.encode())
    copy = msgspec.json.decode(data, type=Item)
    copy.written = copy.written and replace(copy.written, source=source, summon=summon)
    return copy

"""A scenario's `features`: dnd5e items of the world, as the module would read them."""

from collections.abc import Sequence
from typing import Any

from wildbond.sim.headless.documents import Item
from wildbond.sim.scenario import format
from wildbond.sim.scenario.words import BadScenario, fold
from wildbond_protocol.items import Activity, ItemEffect, ItemFacts, Uses
from wildbond_protocol.riders import Rider

_MELEE, _AT_A_DISTANCE = 5, 60
_USUAL_DC = 10


def range_of(doing: format.Doing, kind: str) -> float:
    usual = _MELEE if kind == "attack" else _AT_A_DISTANCE
    return usual if doing.range is None else doing.range


class Features:
    """`items` are by UUID."""

    def __init__(self, features: Sequence[format.Feature]) -> None:
        items = (_item(feature, f"feature{number:09}") for number, feature in enumerate(features, 1))
        self.items = {f"Item.{item.id}": item for item in items}

    def named(self, name: str, key: str) -> tuple[str, str]:
        """Its UUID and its name."""
        for uuid, item in self.items.items():
            if fold(item.name) == fold(name):
                return uuid, item.name
        raise BadScenario(key, f'there is no feature called "{name}"')


def _item(feature: format.Feature, item_id: str) -> Item:
    kind, conditions = feature.kind, (feature.condition,) if feature.condition else ()
    healing: Any = {"heal": "healing", "temp-hp": "temp-hp"}.get(kind)
    formula = feature.healing if healing else feature.damage or ""
    reach = range_of(feature, kind)
    item = Item(
        item_id, feature.name, formula=formula, bonus=feature.bonus, reach=reach, melee=reach <= _MELEE
    )
    item.damage_type, item.upcast = healing or feature.damage_type, feature.upcast or ""
    if kind == "attack":
        item.kind = "attack"
        item.rider = None if feature.spell else Rider(feature.name, feature.description, conditions)
    uuid = f"Item.{item_id}.ActiveEffect.effect0000000000"
    activity = Activity(
        item.activity,
        "heal" if healing else kind,
        range=reach,
        shape=feature.area.shape if feature.area else "",
        area=feature.area,
        affects=feature.affects,
        count=0 if feature.area else feature.count,
        rolls=healing or ("damage" if formula else None),
        formula=formula,
        save=feature.save if kind == "save" else None,
        dc=_USUAL_DC if feature.dc is None else feature.dc,
        on_save=feature.on_save,
        effects=(ItemEffect(uuid, "", conditions, feature.rounds or None),) if conditions else (),
    )
    uses = Uses(item_id, feature.uses or 1, 0, feature.rest, feature.recharge)
    item.written = ItemFacts(
        item_id,
        feature.name,
        spell=feature.spell,
        text=feature.description,
        uses=uses if feature.uses or feature.recharge else None,
        activities=(activity,),
    )
    return item

"""What users do at the table, as Foundry and dnd5e carry it out and the module reports it."""

from collections.abc import Iterable

from msgspec.structs import replace

from wildbond.sim.headless import system
from wildbond.sim.headless.documents import GM, ActorDocument, Item, TokenDocument
from wildbond.sim.headless.facts import names_in
from wildbond.sim.headless.rolls import joining
from wildbond.sim.headless.table import Table
from wildbond_protocol import events
from wildbond_protocol.answers import Rolled
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.designs import CommandedDesign
from wildbond_protocol.facts import ActiveEffect
from wildbond_protocol.messages import Sender
from wildbond_protocol.scene import Place, Wall
from wildbond_protocol.views import ActorOrders

_NO_ORDERS = ActorOrders()


def player_of(actor: ActorDocument) -> Sender:
    return Sender(user=actor.owners[0], name=actor.owners[0]) if actor.owners else GM


def damage(
    table: Table,
    actor: ActorDocument,
    parts: Iterable[DamagePart],
    critical: bool = False,
    source: str | None = None,
    area: bool = False,
) -> None:
    amount, before = system.after_resistances(actor, parts), actor.vitals
    if not table.orders.get(actor.uuid, _NO_ORDERS).shares_hp:
        system.lose_hp(actor, amount)
    if _is_watched(table, actor):
        event = events.Damaged(actor.uuid, amount, before.hp, before.temp, critical, source, area)
        table.report(event, stamp_on=actor)


def heal(table: Table, actor: ActorDocument, amount: int, temporary: bool = False) -> None:
    if table.orders.get(actor.uuid, _NO_ORDERS).shares_hp and not temporary:
        table.report(events.Healed(actor.uuid, amount))
    else:
        system.heal(actor, amount, temporary)


def roll_attack(table: Table, attacker: ActorDocument, weapon: Item, target: ActorDocument | None) -> Rolled:
    target_uuid = target.uuid if target else None
    roll = table.roller.attack(attacker, weapon, joining(table.orders, attacker.uuid, target_uuid))
    if attacker.uuid in table.orders or target_uuid in table.orders:
        ac = system.armor_class(target) if target else None
        event = events.Attacked(attacker.uuid, roll.total, target_uuid, ac, roll.critical, roll.fumble)
        table.report(event, player_of(attacker))
    return roll


def hits(roll: Rolled, target: ActorDocument) -> bool:
    return roll.critical or (not roll.fumble and roll.total >= system.armor_class(target))


def roll_damage(
    table: Table, attacker: ActorDocument, weapon: Item, target: ActorDocument | None, critical: bool
) -> list[DamagePart]:
    """The weapon's damage, and what the standing orders add to it."""
    orders = joining(table.orders, attacker.uuid, target.uuid if target else None)
    return [
        table.roller.damage("damage", attacker, weapon, critical),
        *(table.roller.damage("effect", attacker, o, critical) for o in orders if o.kind == "damage"),
    ]


def use_item(
    table: Table,
    actor: ActorDocument,
    item: Item,
    user: Sender,
    place: Place | None = None,
    drop: str | None = None,
) -> None:
    """Use an item from the sheet. For a spell, `drop` is the concentration that its caster chooses to end."""
    orders, uuid = table.orders.get(actor.uuid, _NO_ORDERS), actor.item_uuid(item)
    forbidden = orders.no_items is not None and not user.gm
    if (forbidden or uuid in orders.gates) and uuid not in orders.leave:
        table.report(events.Attempted(actor.uuid, uuid, item.name), user)
    elif item.id in orders.spells:
        table.report(events.Cast(orders.spells[item.id], place, drop=drop), user)
    else:
        if item.kind == "spell":
            _concentrate(table, actor, item, drop)
        if actor.uuid in table.orders:
            table.report(events.Used(actor.uuid, uuid, item.name, item.activation), user)


def _concentrate(table: Table, actor: ActorDocument, spell: Item, drop: str | None) -> None:
    held = system.concentrations(actor)
    if drop or (held and len(held) >= actor.concentration_limit):
        system.remove_effect(actor, drop or held[0].id)
    actor.effects.append(ActiveEffect(table.new_id(), "concentration", spell.name, spell.id))


def rest(table: Table, actor: ActorDocument, long: bool, regained: int) -> None:
    if long:
        actor.vitals = replace(actor.vitals, temp=0)
    system.heal(actor, actor.max_hp if long else regained)
    entries = table.documents.ledger.entries.values()
    if own := [e.companion for e in entries if isinstance(e, CommandedDesign) and e.handler == actor.uuid]:
        hit_points = {uuid: other.vitals.hp for uuid, other in table.documents.actors.items() if uuid in own}
        event = events.Rested(actor.uuid, "long" if long else "short", regained, hit_points)
        table.report(event, player_of(actor), stamp_on=actor)


def move(table: Table, token: TokenDocument, place: Place, user: Sender) -> None:
    if table.orders.get(token.actor, _NO_ORDERS).no_moves and not user.gm:
        table.report(events.Attempted(token.actor, destination=place), user)
    else:
        token.place = place


def replace_wall(table: Table, scene_id: str, wall: Wall) -> None:
    scenes = table.documents.scenes
    walls = tuple(wall if other.id == wall.id else other for other in scenes[scene_id].walls)
    scenes[scene_id] = replace(scenes[scene_id], walls=walls)


def delete_scene(table: Table, scene_id: str) -> None:
    documents = table.documents
    for token in [token for token in documents.tokens.values() if token.scene == scene_id]:
        documents.delete_token(token.uuid)
    del documents.scenes[scene_id]


def _is_watched(table: Table, actor: ActorDocument) -> bool:
    """With no orders to hand, as in an outage, the ledger says whose damage the server will want."""
    if table.orders:
        return actor.uuid in table.orders
    return actor.uuid in names_in(table.documents.ledger)

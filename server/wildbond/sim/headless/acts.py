"""What users do at the table, as Foundry and dnd5e carry it out and the module reports it."""

from collections.abc import Iterable

from msgspec.structs import replace

from wildbond.sim.headless import items, system
from wildbond.sim.headless.documents import GM, ActorDocument, Item, TokenDocument, character_of
from wildbond.sim.headless.identity import WhoIsWho
from wildbond.sim.headless.rolls import orders_for_attack
from wildbond.sim.headless.table import Table
from wildbond_protocol import events
from wildbond_protocol.answers import Chosen, Rolled
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.designs import CommandedDesign, Design, SummonDesign
from wildbond_protocol.facts import ActiveEffect
from wildbond_protocol.ledger import ActiveSummon, Buff, Paused
from wildbond_protocol.messages import Sender
from wildbond_protocol.questions import Choose
from wildbond_protocol.scene import Place, Wall
from wildbond_protocol.views import ActorOrders

_NO_ORDERS = ActorOrders()


def _uuid(table: Table, actor: ActorDocument) -> str:
    return WhoIsWho(table.documents).uuid_of(actor.uuid)


def player_of(actor: ActorDocument) -> Sender:
    return Sender(user=actor.owners[0], name=f"{actor.name}'s player") if actor.owners else GM


def damage(
    table: Table,
    actor: ActorDocument,
    parts: Iterable[DamagePart],
    critical: bool = False,
    source: str | None = None,
    area: bool = False,
) -> None:
    amount, before = system.after_resistances(actor, parts), actor.vitals
    orders = _hit_point_orders(table, actor)
    if not (orders and orders.shares_hp):
        system.lose_hp(actor, amount)
    if orders:
        event = events.Damaged(_uuid(table, actor), amount, before.hp, before.temp, critical, source, area)
        table.report(event, store_on=actor)


def heal(table: Table, actor: ActorDocument, amount: int, temporary: bool = False) -> None:
    if (_hit_point_orders(table, actor) or _NO_ORDERS).shares_hp:
        table.report(events.Healed(_uuid(table, actor), amount, temporary), store_on=actor)
    else:
        system.heal(actor, amount, temporary)


def type_hp(table: Table, actor: ActorDocument, hp: int) -> None:
    """A lower number typed on the sheet is damage, which temporary hit points have not absorbed."""
    before, orders = actor.vitals, _hit_point_orders(table, actor)
    if not (orders and orders.shares_hp):
        system.set_hp(actor, hp)
    elif hp > before.hp:
        table.report(events.Healed(_uuid(table, actor), hp - before.hp), store_on=actor)
    if orders and hp < before.hp:
        table.report(
            events.Damaged(_uuid(table, actor), before.hp - hp, before.hp, before.temp), store_on=actor
        )


def roll_attack(table: Table, attacker: ActorDocument, weapon: Item, target: ActorDocument | None) -> Rolled:
    target_uuid = _uuid(table, target) if target else None
    roll = table.roller.attack(
        attacker, weapon, orders_for_attack(table.orders, _uuid(table, attacker), target_uuid)
    )
    if _uuid(table, attacker) in table.orders or target_uuid in table.orders:
        ac = system.armor_class(target) if target else None
        event = events.Attacked(
            _uuid(table, attacker), roll.total, target_uuid, ac, roll.critical, roll.fumble
        )
        table.report(event, player_of(attacker))
    table.tab.extra_damage.pop(attacker.uuid, None)
    for request, asked in table.questions.items():
        if isinstance(asked, Choose) and asked.attack and asked.actor == _uuid(table, attacker):
            table.tab.extra_damage[attacker.uuid] = asked.attack.extra
            table.answer(request, Chosen(asked.options[-1].id))
    return roll


def hits(roll: Rolled, target: ActorDocument) -> bool:
    return roll.critical or (not roll.fumble and roll.total >= system.armor_class(target))


def roll_damage(
    table: Table, attacker: ActorDocument, weapon: Item, target: ActorDocument | None, critical: bool
) -> list[DamagePart]:
    """The weapon's damage, and what the standing orders add to it."""
    orders = orders_for_attack(table.orders, _uuid(table, attacker), _uuid(table, target) if target else None)
    own = table.roller.damage("damage", attacker, weapon, critical)
    return [
        replace(own, amount=own.amount + table.tab.extra_damage.pop(attacker.uuid, 0)),
        *(table.roller.damage("effect", attacker, o, critical) for o in orders if o.kind == "damage"),
    ]


def use_item(
    table: Table,
    actor: ActorDocument,
    item: Item,
    user: Sender,
    place: Place | None = None,
    drop: str | None = None,
    upcast: int = 0,
) -> None:
    """Use an item from the sheet. For a spell, `drop` is the concentration that its caster chooses to end.

    A summon's spell does nothing in an outage, so that it costs nothing.
    """
    orders, uuid = table.orders.get(_uuid(table, actor), _NO_ORDERS), f"{_uuid(table, actor)}.Item.{item.id}"
    forbidden = orders.no_items is not None and not user.gm and uuid not in orders.leave
    if not table.is_live and any(design.spell == item.id for design in table.documents.entries(SummonDesign)):
        return
    if forbidden or uuid in orders.gates:
        table.report(events.Attempted(_uuid(table, actor), uuid, item.name), user)
    elif item.id in orders.spells:
        table.report(events.Cast(orders.spells[item.id], place, str(upcast or ""), drop), user)
    elif item.id in orders.brings:
        table.report(events.BringIn(orders.brings[item.id], place), user)
    else:
        if item.kind == "spell":
            _concentrate(table, actor, item, drop)
        if _uuid(table, actor) in table.orders:
            table.report(events.Used(_uuid(table, actor), uuid, item.name, item.activation), user)


def _concentrate(table: Table, actor: ActorDocument, spell: Item, drop: str | None) -> None:
    held = system.concentrations(actor)
    if drop or (held and len(held) >= actor.concentration_limit):
        system.remove_effect(actor, drop or held[0].id)
    actor.effects.append(ActiveEffect(table.new_id(), "concentration", spell.name, spell.id))


def rest(table: Table, actor: ActorDocument, long: bool, regained: int) -> None:
    if long:
        actor.vitals = replace(actor.vitals, temp=0)
    system.heal(actor, actor.max_hp if long else regained)
    items.rest(actor, long)
    documents = table.documents
    designs = documents.entries(CommandedDesign)
    own = [design.companion for design in designs if design.handler == _uuid(table, actor)]
    waiting = [
        *(active.caster for active in documents.entries(ActiveSummon)),
        *(uuid for buff in documents.entries(Buff) for uuid in (buff.character, buff.actor)),
    ]
    if own or _uuid(table, actor) in waiting:
        who = WhoIsWho(documents)
        hit_points = {uuid: other.vitals.hp for uuid in own if (other := who.actor_for(uuid))}
        event = events.Rested(
            _uuid(table, actor), "long" if long else "short", 0 if long else regained, hit_points
        )
        table.report(event, player_of(actor), store_on=actor)
    for design in designs:
        if long and design.companion == _uuid(table, actor) and design.handler in documents.actors:
            _note_own_rest(actor, documents.actors[design.handler])


def _note_own_rest(companion: ActorDocument, handler: ActorDocument) -> None:
    """A handler's rest that still waits for the server has nothing left to heal."""
    for pending in handler.reports:
        if isinstance(pending.event, events.Rested):
            hit_points = pending.event.hit_points | {companion.uuid: companion.max_hp}
            pending.event = replace(pending.event, hit_points=hit_points)


def move(table: Table, token: TokenDocument, place: Place, user: Sender) -> None:
    uuid = WhoIsWho(table.documents).uuid_of(token.actor)
    orders = _NO_ORDERS if user.gm else table.orders.get(uuid, _NO_ORDERS)
    if orders.no_moves:
        table.report(events.Attempted(uuid, destination=place), user)
    elif orders.moves_as:
        table.report(events.MoveSummon(orders.moves_as, place), user)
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


def _hit_point_orders(table: Table, actor: ActorDocument) -> ActorOrders | None:
    """With no orders to hand, as in an outage, the ledger says whose damage the server will want."""
    if table.orders:
        return table.orders.get(_uuid(table, actor))
    designs = _running_designs(table)
    summons = {design.id for design in designs if isinstance(design, SummonDesign)}
    for active in table.documents.entries(ActiveSummon):
        if active.summon in summons and actor.uuid.startswith(f"{active.token}."):
            return ActorOrders(shares_hp=True)
    is_named = any(_uuid(table, actor) in (character_of(d), getattr(d, "companion", None)) for d in designs)
    return _NO_ORDERS if is_named else None


def _running_designs(table: Table) -> list[Design]:
    paused = {entry.design for entry in table.documents.entries(Paused)}
    entries = table.documents.ledger.entries.items()
    return [entry for key, entry in entries if isinstance(entry, Design) and not paused & {None, key}]

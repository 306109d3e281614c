"""The standing orders, for hooks that cannot wait for the server. They are derived, and never stored."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from wildbond.engine.reconcile import BoardLookup, board_of
from wildbond.rules.common.effects import in_range
from wildbond.rules.summons.triggers import roll_order
from wildbond.rules.wild import spending
from wildbond.runtime.lines import line
from wildbond.runtime.situation import Situation, character_of
from wildbond_protocol.designs import CommandedDesign, SummonDesign
from wildbond_protocol.ledger import Boon, Leave
from wildbond_protocol.messages import Orders
from wildbond_protocol.views import ActorOrders, RollOrder


def _roll_orders(now: Situation, design: SummonDesign, boards: BoardLookup) -> Iterator[RollOrder]:
    body, board = now.body(design), board_of(boards, now, design)
    if now.rules.automation.effects == "off":
        return
    for entry in design.effects:
        order = roll_order(design, entry)
        if order and body and board and entry.effect.within is not None:
            near = in_range(board, now, body, entry.effect.within)
            yield replace(order, others=tuple(dict.fromkeys(figure.actor.uuid for figure in near)))
        elif order:
            yield order


def standing_orders(now: Situation, boards: BoardLookup) -> Orders:
    actors: defaultdict[str, ActorOrders] = defaultdict(ActorOrders)

    def add(actor: str, **fields: Any) -> None:
        actors[actor] = replace(actors[actor], **fields)

    leave = tuple(entry.item for entry in now.entries(Leave))
    for design in now.designs():
        if now.is_paused(design):
            continue
        character = character_of(design)
        add(character)
        if isinstance(design, SummonDesign):
            add(character, spells=actors[character].spells | {design.spell: design.id})
            continue
        add(design.companion)
        in_combat = now.combat_of(character) or now.combat_of(design.companion)
        if isinstance(design, CommandedDesign) and in_combat:
            no_moves = line("refused.uncommanded-move", name=design.name)
            no_items = line("refused.uncommanded-item", name=design.name)
            add(design.companion, no_moves=no_moves, no_items=no_items, leave=leave)
    for summon, _ in now.summons():
        rolls = (*actors[summon.caster].rolls, *_roll_orders(now, summon, boards))
        add(summon.caster, rolls=rolls, own_saves=now.rules.automation.concentration != "off")
        if body := now.body(summon):
            add(body.actor.uuid, shares_hp=True)
    for boon in [] if now.is_paused() else now.entries(Boon):
        if boon.kind != "armor":
            add(boon.actor, rolls=(*actors[boon.actor].rolls, RollOrder(boon.kind, boon.source)))
    for wild, cost in spending.costs(now):
        if cost.item not in leave and (reason := spending.obstacle(now, wild, cost)):
            owner = cost.item.partition(".Item.")[0]
            for actor in (
                [owner] if owner in (wild.companion, wild.caregiver) else [wild.companion, wild.caregiver]
            ):
                add(actor, gates=actors[actor].gates | {cost.item: reason})
    return Orders(dict(actors), now.rules.answer_seconds)

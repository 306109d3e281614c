"""Rulings that belong to no one kind of creature: what a character uses, pauses, house rules and T8."""

from msgspec.structs import replace

from wildbond.rules.common import buffs, economy
from wildbond.rules.common.orders import standing_orders
from wildbond.rules.common.placing import jump, put_on_map
from wildbond.runtime.kind import bearer_of, character_of, kind_of, tell_kinds
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import RemoveToken
from wildbond_protocol.designs import Design
from wildbond_protocol.events import Attempted, BringAlong, Pause, Rested, SetHouseRules, Used
from wildbond_protocol.ledger import AllowedUse, Paused
from wildbond_protocol.scene import Place
from wildbond_protocol.views import ActorOrders

SPACES_BY_SIZE = (0.5, 1, 1, 2, 3, 4)


def used(ruling: Ruling, event: Used) -> None:
    now = ruling.now
    if now.entry(AllowedUse, event.item):
        ruling.record(drop=(AllowedUse(event.item),), not_undoable=True)
    tell_kinds(ruling, event)
    counted = any(kind_of(d).presence and character_of(d) == event.actor for d in now.designs())
    if counted and event.activation in ("action", "bonus"):
        economy.spend(ruling, event.actor, "action" if event.activation == "action" else "bonus")


def rested(ruling: Ruling, event: Rested) -> None:
    tell_kinds(ruling, event)
    buffs.end_with_rest(ruling, event)


def attempted(ruling: Ruling, event: Attempted) -> None:
    """G2 for what a standing order stopped: say why, and let the GM allow it."""
    now, card = ruling.now, ruling.card
    name = now.name(event.actor)
    card.begin("attempt", name, event.actor)
    orders = standing_orders(now).actors.get(event.actor, ActorOrders())
    reason = (orders.gates.get(event.item) or orders.no_items) if event.item else orders.no_moves
    # What is allowed here is the one use or move, whatever stands against it by now.
    ruling.require(ruling.options.waived, reason or line("refused.try-again"))
    figure = now.figure_of(event.actor)
    if event.item:
        ruling.record(AllowedUse(event.item))
        card.say("allowed.item", item=event.name)
    elif event.destination and figure:
        to = event.destination
        ruling.do(
            jump(figure.token, replace(figure.place, x=to.x, y=to.y, elevation=to.elevation, spaces=()))
        )
        card.say("allowed.move", name=name)


def bring_along(ruling: Ruling, event: BringAlong) -> None:
    name = ruling.now.name(event.character)
    ruling.card.begin("bring-along", name, event.character)
    own = [design for design in ruling.now.designs() if character_of(design) == event.character]
    designs = [design for design in own if _is_left_behind(ruling.now, design)]
    if not designs:
        raise Refused(line("refused.nobody-left-behind", name=name))
    for design in designs:
        old, presence = ruling.now.body(design), kind_of(design).presence
        if not _is_left_behind(ruling.now, design):
            continue
        if old and presence:
            token = put_on_map(ruling, design, old.place, wanted=False)
            ruling.do(RemoveToken(old.token.uuid))
            presence.relocate(ruling, design, token)
        else:
            spaces = SPACES_BY_SIZE[ruling.actor(bearer_of(design)).size]
            put_on_map(ruling, design, Place(0, 0, spaces, spaces), wanted=False)
        ruling.card.say("table.brought", name=ruling.now.creature_name(design))


def _is_left_behind(now: Situation, design: Design) -> bool:
    """One that is simply there gets a new token, and keeps those on other scenes."""
    if kind_of(design).presence:
        return now.is_away(design)
    actor = now.actors.get(bearer_of(design))
    is_alive = actor is not None and not now.is_dead(actor)
    return is_alive and now.body(design) is None and now.figure_of(character_of(design)) is not None


def pause(ruling: Ruling, event: Pause) -> None:
    design = ruling.now.design(event.design or "")
    if event.design and design is None:
        raise Refused(line("refused.unbound"))
    ruling.card.private = True
    ruling.card.begin("table")
    entry = Paused(event.design)
    if event.paused:
        ruling.record(entry)
    else:
        ruling.record(drop=(entry,))
    state = "paused" if event.paused else "resumed"
    if design:
        ruling.card.say(f"table.{state}-one", name=ruling.now.creature_name(design))
    else:
        ruling.card.say(f"table.{state}")
        ruling.card.buttons += [Button(line("button.resume-all"), Pause(False))] if event.paused else []


def set_house_rules(ruling: Ruling, event: SetHouseRules) -> None:
    ruling.card.private = True
    ruling.card.begin("table")
    ruling.record(event.rules)
    ruling.card.say("table.house-rules")

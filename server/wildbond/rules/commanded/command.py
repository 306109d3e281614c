"""C2: one command is a move and one stated ability. All is checked before anything moves."""

from collections.abc import Iterator

from wildbond.board import Board
from wildbond.rules.commanded import abilities, aiming, moving
from wildbond.rules.commanded.aiming import Use
from wildbond.rules.commanded.field import begin, on_field
from wildbond.rules.common import economy
from wildbond.rules.common.areas import caught_by
from wildbond.rules.common.guard import while_it_can_act
from wildbond.rules.common.movement import Journey
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import CommandedDesign
from wildbond_protocol.events import Direct
from wildbond_protocol.ledger import AllowedUse
from wildbond_protocol.scene import Place
from wildbond_protocol.views import ActorOrders


def unable(now: Situation, design: CommandedDesign) -> Line | None:
    if now.is_away(design):
        return line("refused.elsewhere", name=design.name)
    is_down = design.companion in now.actors and now.is_incapacitated(now.actors[design.companion])
    return line("refused.incapacitated", name=design.name) if is_down else None


def orders(now: Situation, design: CommandedDesign, board: Board | None) -> Iterator[tuple[str, ActorOrders]]:
    """C2: in combat it does nothing uncommanded, except what the GM has allowed."""
    if design.bring_in_item and now.presence(design) is None:
        yield design.handler, ActorOrders(brings={design.bring_in_item: design.companion})
    if now.combat_of(design.handler) or now.combat_of(design.companion):
        no_moves = line("refused.uncommanded-move", name=design.name)
        no_items = line("refused.uncommanded-item", name=design.name)
        allowed = tuple(entry.item for entry in now.entries(AllowedUse))
        yield design.companion, ActorOrders(no_moves=no_moves, no_items=no_items, leave=allowed)


def require_able(ruling: Ruling, design: CommandedDesign) -> None:
    on_field(ruling, design)
    if (reason := unable(ruling.now, design)) and ruling.now.is_away(design):
        raise Refused(reason)
    ruling.forbid(reason)
    economy.require(ruling, design.handler, "bonus")


def as_it_acts(me: Figure, event: Direct, way: Journey | None) -> Figure:
    """The companion where it will stand as it uses the ability."""
    return aiming.standing_at(me, way.route.places[-1]) if way and not event.move_after else me


def require_effect(
    ruling: Ruling, design: CommandedDesign, event: Direct, use: Use | None, way: Journey | None
) -> None:
    """With no map, a move is the table's to describe."""
    me = ruling.now.body(design)
    if me and use:
        aiming.require_on_target(ruling, design, as_it_acts(me, event, way), use)
    elif me and not event.ability and not (way and (way.route.waypoints or way.route.cost)):
        ruling.forbid(line("refused.does-nothing", name=design.name))


def direct(ruling: Ruling, event: Direct) -> None:
    ruling.get_ready()
    design = begin(ruling, event.companion)
    require_able(ruling, design)
    if use := aiming.stated_use(ruling, design, event):
        aiming.require_ready(ruling, design, use)
    me, turn = ruling.now.body(design), ruling.now.latest_turn(design.handler)
    way = me and moving.planned_way(ruling, design, me, event, use)
    require_effect(ruling, design, event, use, way)

    economy.spend(ruling, design.handler, "bonus")
    ruling.card.say("commanded.commands", handler=ruling.now.name(design.handler), name=design.name)
    later = event.place if way and event.move_after and event.ability else None
    if me and way and not later:
        arrived = False
        with while_it_can_act(ruling, design, turn):
            moving.go(ruling, design, me, way)
            arrived = True
        if not arrived:
            return
        moving.note_ride(ruling, design)
    if use:
        _use(ruling, design, use)
    elif event.ability:
        ruling.card.say("commanded.unstated", name=design.name, ability=event.ability)
    if later:
        with while_it_can_act(ruling, design, turn):
            _move_on(ruling, design, later)
        moving.note_ride(ruling, design)


def _use(ruling: Ruling, design: CommandedDesign, use: Use) -> None:
    """Foundry may have cut the move short, so the range is measured again."""
    me, area = ruling.now.body(design), use.profile.area
    too_far = me and aiming.out_of_range(ruling, design, me.place, use)
    if too_far and not ruling.is_waived(too_far):
        ruling.card.lines.append(too_far)
        return
    caught = caught_by(ruling, me, area, use.aim, use.profile.range) if me and area else None
    named = [aim for aim in use.aims if isinstance(aim, str)]
    abilities.use(ruling, design, use.ability, named if caught is None else caught)
    if area and caught is None and not named:
        ruling.card.tell_gm("area.no-map", ability=use.ability.name)


def _move_on(ruling: Ruling, design: CommandedDesign, place: Place) -> None:
    """The way is found afresh, as the ability may have changed who stands where."""
    ruling.get_ready()
    me = ruling.now.body(design)
    if me is None or ruling.now.is_incapacitated(me.actor):
        ruling.card.say("commanded.cannot-move-on", name=design.name)
        return
    way = moving.way_to(ruling, design, me, place)
    if way.route.stopped:
        ruling.card.lines.append(moving.no_route(design, me, way.route.stopped))
    else:
        moving.go(ruling, design, me, way)

"""C2, C7 and C9: one command is a move and one stated ability. All is checked before anything moves."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.commanded.abilities import needs_target, obstacle, usable, use
from wildbond.rules.commanded.field import begin, on_field
from wildbond.rules.commanded.riding import note_position, rider_of
from wildbond.rules.common import economy
from wildbond.rules.common.guard import while_it_can_act
from wildbond.rules.common.movement import Journey, is_move_skipped, journey, mover_for, travel, why_stopped
from wildbond.rules.common.placing import CharacterMoved
from wildbond.rules.common.senses import ADJACENT
from wildbond.runtime.kind import tell_kinds
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Figure, Situation, share_a_plane
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Leg
from wildbond_protocol.designs import Ability, CommandedDesign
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
    if now.combat_of(design.handler) or now.combat_of(design.companion):
        no_moves = line("refused.uncommanded-move", name=design.name)
        no_items = line("refused.uncommanded-item", name=design.name)
        allowed = tuple(entry.item for entry in now.entries(AllowedUse))
        yield design.companion, ActorOrders(no_moves=no_moves, no_items=no_items, leave=allowed)


def direct(ruling: Ruling, event: Direct) -> None:
    ruling.get_ready()
    design = begin(ruling, event.companion)
    fielded, now = on_field(ruling, design), ruling.now
    if (reason := unable(now, design)) and now.is_away(design):
        raise Refused(reason)
    ruling.forbid(reason)
    economy.require(ruling, design.handler, "bonus")
    ability = next((each for each in usable(design) if event.ability in (each.id, each.name)), None)
    if event.ability:
        ruling.require(ability, line("refused.not-stated", name=design.name, ability=event.ability))
    if ability and ruling.actor(design.companion).transformed:
        raise Refused(line("refused.other-form", name=design.name))
    if ability and (reason := obstacle(now, design, ability)):
        raise Refused(reason)
    target = event.target if ability and needs_target(ability) else None
    if ability and needs_target(ability) and target not in now.actors:
        raise Refused(line("refused.no-target", ability=ability.name))
    me = now.body(design)
    way = _plan(ruling, design, me, event.place) if me and event.place else None
    if me and ability and target:
        stands = way.route.places[-1] if way else me.place
        ruling.require(_in_range(ruling, design, stands, ability, target), _too_far(ruling, ability, target))

    economy.spend(ruling, design.handler, "bonus")
    ruling.card.say("commanded.commands", handler=now.name(design.handler), name=design.name)
    if me and way:
        arrived = False
        with while_it_can_act(ruling, design, now.latest_turn(design.handler)):
            _go(ruling, design, me, way)
            arrived = True
        if not arrived:
            return
        if fielded.ridden_at:
            note_position(ruling, fielded)
            tell_kinds(ruling, CharacterMoved(design.handler))
    if ability:
        _use(ruling, design, ability, target)
    elif event.ability:
        ruling.card.say("commanded.unstated", name=design.name, ability=event.ability)


def _plan(ruling: Ruling, design: CommandedDesign, me: Figure, wanted: Place) -> Journey:
    now = ruling.now
    rider = rider_of(now, design)
    elevation = wanted.elevation if me.actor.speeds.fly else me.place.elevation
    # A map does not say where the ground is. It is taken to be at 0, or wherever the pair has stood.
    handler, fielded = now.figure_of(design.handler) or me, on_field(ruling, design)
    ground = min(0, me.place.elevation, handler.place.elevation, fielded.mounted_at)
    ruling.require(elevation >= ground, line("refused.underground", name=design.name))
    destination = replace(me.place, x=wanted.x, y=wanted.y, elevation=elevation, spaces=())

    def no_route(stop: str) -> Line:
        # A door may be a secret one, and the refusal is public.
        return line("refused.no-route", name=design.name, why=why_stopped(me, stop.replace("door", "wall")))

    def look(board: Board) -> Journey:
        mover = mover_for(now, design, me, rider.token.uuid if rider else None)
        route = board.travel(replace(mover, needs_terrain_speed=True), destination)
        if route.stopped and ruling.is_waived(no_route(route.stopped)):
            there = board.snap(destination)
            return Journey(replace(route, places=(me.place, there), waypoints=(there,), stopped=None))
        return journey(board, now, design, me, route)

    way = ruling.survey("route", me.token.scene, Journey, look)
    if way is None:
        raise Refused(line("wild.no-board"))
    if way.route.stopped:
        ruling.forbid(no_route(way.route.stopped))
    return way


def _in_range(ruling: Ruling, design: CommandedDesign, stands: Place, ability: Ability, target: str) -> bool:
    now = ruling.now
    me, rider = now.body(design), rider_of(now, design)
    if me is None or target == design.companion or (rider and target == design.handler):
        return True
    there = (figure for figure in now.tokens_of(target) if figure.token.scene == me.token.scene)
    places = [figure.place for figure in there if share_a_plane(me.actor, figure.actor)]

    def reaches(board: Board, place: Place) -> bool:
        if ability.range <= ADJACENT:
            return board.can_touch(stands, place, ADJACENT)
        return board.within(stands, place, ability.range) and board.sees(stands, place)

    return (
        ruling.survey("range", me.token.scene, bool, lambda b: any(reaches(b, p) for p in places))
        is not False
    )


def _too_far(ruling: Ruling, ability: Ability, target: str) -> Line:
    return line(
        "refused.out-of-range",
        ability=ability.name,
        target=ruling.now.name(target),
        feet=round(ability.range),
    )


def _go(ruling: Ruling, design: CommandedDesign, me: Figure, way: Journey) -> None:
    if is_move_skipped(ruling, way):
        return
    rider, route = rider_of(ruling.now, design), way.route
    legs: list[Leg] = []
    if rider:

        def look(board: Board) -> tuple[Place, ...]:
            return tuple(board.seat(waypoint, rider.place) for waypoint in route.waypoints)

        seats = ruling.survey("seats", me.token.scene, tuple[Place, ...], look) or ()
        legs.append(Leg(rider.token.uuid, rider.place, seats, (rider.place, *seats), route.cost))
    travel(ruling, me, way, *legs)


def _use(ruling: Ruling, design: CommandedDesign, ability: Ability, target: str | None) -> None:
    card, me = ruling.card, ruling.now.body(design)
    if target and me and not _in_range(ruling, design, me.place, ability, target):
        too_far = _too_far(ruling, ability, target)
        if not ruling.is_waived(too_far):
            card.lines.append(too_far)
            return
    use(ruling, design, ability, [target] if target else [])

"""C2 and C9: a command's one move, to a place or by its own way to the target."""

from msgspec.structs import replace

from wildbond.board import Board, Mover, Route
from wildbond.rules.commanded.aiming import Reach, Use, figures_of, is_with_it
from wildbond.rules.commanded.field import on_field
from wildbond.rules.commanded.riding import note_position, rider_of
from wildbond.rules.common.movement import Journey, is_move_skipped, journey, mover_for, travel, why_stopped
from wildbond.rules.common.placing import CharacterMoved
from wildbond.runtime.kind import tell_kinds
from wildbond.runtime.lines import Secret, line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Leg
from wildbond_protocol.designs import CommandedDesign
from wildbond_protocol.events import Direct
from wildbond_protocol.scene import Place


def _mover(now: Situation, design: CommandedDesign, me: Figure) -> Mover:
    rider = rider_of(now, design)
    return replace(mover_for(now, design, me, rider.token.uuid if rider else None), needs_terrain_speed=True)


def no_route(design: CommandedDesign, me: Figure, stop: str) -> Line:
    # A door may be a secret one, and the refusal is public.
    return line("refused.no-route", name=design.name, why=why_stopped(me, stop.replace("door", "wall")))


def planned_way(
    ruling: Ruling, design: CommandedDesign, me: Figure, event: Direct, use: Use | None
) -> Journey | None:
    """None if it stays where it is."""
    if event.place:
        way = way_to(ruling, design, me, event.place)
        ruling.forbid(no_route(design, me, way.route.stopped) if way.route.stopped else None)
        return way
    if event.approach and not event.move_after:
        is_aimless = use and not (use.aims or use.profile.area)
        return None if is_aimless else _approach(ruling, design, me, use, (use and use.aim) or event.target)
    return (
        way_to(ruling, design, me, me.place) if not event.ability and "prone" in me.actor.statuses else None
    )


def way_to(ruling: Ruling, design: CommandedDesign, me: Figure, wanted: Place) -> Journey:
    now = ruling.now
    elevation = wanted.elevation if me.actor.speeds.fly else me.place.elevation
    # A map does not say where the ground is. It is taken to be at 0, or wherever the pair has stood.
    handler, fielded = now.figure_of(design.handler) or me, on_field(ruling, design)
    ground = min(0, me.place.elevation, handler.place.elevation, fielded.mounted_at)
    ruling.require(elevation >= ground, line("refused.underground", name=design.name))
    destination = replace(me.place, x=wanted.x, y=wanted.y, elevation=elevation, spaces=())

    def look(board: Board) -> Journey:
        route = board.travel(_mover(now, design, me), destination)
        if route.stopped and ruling.is_waived(no_route(design, me, route.stopped)):
            there = board.snap(destination)
            return Journey(replace(route, places=(me.place, there), waypoints=(there,), stopped=None))
        return journey(board, now, design, me, route)

    way = ruling.survey("route", me.token.scene, Journey, look)
    if way is None:
        raise Refused(line("wild.no-board"))
    return way


def route_into_reach(
    board: Board, now: Situation, design: CommandedDesign, me: Figure, places: list[Place], reach: Reach
) -> Route:
    """The cheapest to any of the places."""
    mover = _mover(now, design, me)
    routes = (board.approach(mover, place, reach.feet, reach.by_sight) for place in places)
    return min(routes, key=lambda route: (route.stopped is not None, route.cost))


def _approach(
    ruling: Ruling, design: CommandedDesign, me: Figure, use: Use | None, aim: str | Place | None
) -> Journey | None:
    """G5: it makes for no creature that is hidden from the players, as its route would give that one away."""
    now = ruling.now
    if isinstance(aim, str) and not is_with_it(now, design, aim):
        places = [it.place for it in figures_of(now, me, aim) if not isinstance(it.name, Secret)]
    else:
        places = [aim] if isinstance(aim, Place) and use and not use.spreads else []
    if not places:
        return None

    def look(board: Board) -> Journey:
        route = route_into_reach(board, now, design, me, places, use.reach if use else Reach())
        return journey(board, now, design, me, route)

    way = ruling.survey("approach", me.token.scene, Journey, look)
    if way is None or not way.route.stopped:
        return way
    why = why_stopped(me, way.route.stopped.replace("door", "wall"))
    ruling.forbid(line("refused.no-approach", name=design.name, why=why))
    return None


def go(ruling: Ruling, design: CommandedDesign, me: Figure, way: Journey) -> None:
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


def note_ride(ruling: Ruling, design: CommandedDesign) -> None:
    fielded = ruling.now.presence(design)
    if fielded and fielded.ridden_at:
        note_position(ruling, fielded)
        tell_kinds(ruling, CharacterMoved(design.handler))

"""W13: how a creature moves among others, and what the GM is told of it."""

from itertools import pairwise

from wildbond.board import Board, Mover, Obstacle, Route
from wildbond.rules.lines import Term
from wildbond.rules.ruling import Ruling, Watch
from wildbond.rules.situation import Figure, Relation, Situation
from wildbond_protocol.base import Struct
from wildbond_protocol.commands import Leg, Move, SetStatus
from wildbond_protocol.designs import CommandedDesign, Design
from wildbond_protocol.facts import Speeds

HELD = frozenset({"grappled", "restrained"})
TINY = 0
SIZES_TO_SLIP_PAST = 2


class Journey(Struct, frozen=True):
    """A route, and the tokens of the foes whose reach it leaves."""

    route: Route
    provoked: tuple[str, ...] = ()


def _obstacle(now: Situation, me: Figure, other: Figure, relation: Relation) -> Obstacle:
    modern, tiny = now.facts.edition == 2024, other.actor.size == TINY
    slips_past = abs(me.actor.size - other.actor.size) >= SIZES_TO_SLIP_PAST or (
        modern and (tiny or now.is_incapacitated(other.actor))
    )
    free = modern and (tiny or relation == "ally")
    return Obstacle(other.place, blocks=relation == "enemy" and not slips_past, difficult=not free)


def mover_for(now: Situation, design: Design, me: Figure, rider: str | None = None) -> Mover:
    others = [other for other in now.creatures_around(me) if other.token.uuid != rider]
    relations = now.relations(design, others)
    speeds = me.actor.speeds if HELD.isdisjoint(me.actor.statuses) else Speeds()
    return Mover(
        me.place,
        speeds.walk,
        speeds.fly,
        speeds.swim,
        speeds.climb,
        obstacles=tuple(_obstacle(now, me, other, relations[other.token.uuid]) for other in others),
        disposition=me.token.disposition,
        ignores_difficult=me.actor.ignores_difficult,
        prone="prone" in me.actor.statuses,
        needs_terrain_speed=isinstance(design, CommandedDesign),
    )


def journey(board: Board, now: Situation, design: Design, me: Figure, route: Route) -> Journey:
    others = [other for other in now.creatures_around(me) if not now.is_incapacitated(other.actor)]
    relations = now.relations(design, others)

    def is_left(foe: Figure) -> bool:
        near = [board.can_touch(foe.place, place, foe.actor.reach) for place in route.places]
        return any(before and not after for before, after in pairwise(near))

    foes = [other for other in others if relations[other.token.uuid] == "enemy"]
    return Journey(route, tuple(foe.token.uuid for foe in foes if is_left(foe)))


def travel(ruling: Ruling, me: Figure, way: Journey, *riders: Leg, unless: Watch | None = None) -> None:
    """Stand up if it can, walk the route, and tell the GM what came of it."""
    route, report = way.route, ruling.report
    foes = [ruling.now.figures[foe].name for foe in way.provoked if foe in ruling.now.figures]
    if "prone" in me.actor.statuses and route.cost > 0:
        ruling.do(SetStatus(me.actor.uuid, "prone", False))
        report.say("move.stands", name=me.name)
    if route.waypoints:
        leg = Leg(me.token.uuid, me.place, route.waypoints, route.places, route.cost)
        ruling.do(Move((leg, *riders), "fly" if route.flying else "walk"), unless=unless)
        report.say("move.flies" if route.flying else "move.moves", name=me.name, feet=round(route.cost))
    if route.stopped:
        report.tell_gm("move.stopped", why=Term(f"stop-{route.stopped}"))
    for foe in foes:
        report.tell_gm("move.provokes", name=foe)

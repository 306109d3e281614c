"""W13: how a creature moves among others, and what the GM is told of it."""

from itertools import pairwise
from math import hypot

from wildbond.board import Board, Mover, Obstacle, Route
from wildbond.runtime.lines import Term
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure, Relation, Situation
from wildbond_protocol.base import Struct
from wildbond_protocol.commands import Leg, Move, SetStatus
from wildbond_protocol.designs import Design
from wildbond_protocol.facts import Speeds

HELD = frozenset({"grappled", "restrained"})
TINY = 0
SIZES_TO_SLIP_PAST = 2


class Journey(Struct, frozen=True):
    """A route, and for each foe's token whose reach it leaves, the number of the step that does."""

    route: Route
    provoked: dict[str, int] = {}


def _obstacle(now: Situation, me: Figure, other: Figure, relation: Relation) -> Obstacle:
    modern, tiny = now.facts.edition == 2024, other.actor.size == TINY
    slips_past = abs(me.actor.size - other.actor.size) >= SIZES_TO_SLIP_PAST or (
        modern and (tiny or now.is_incapacitated(other.actor))
    )
    free = modern and (tiny or relation == "ally")
    return Obstacle(other.place, blocks=relation == "enemy" and not slips_past, difficult=not free)


def why_stopped(me: Figure, stop: str) -> Term:
    return Term(f"stop-{stop if HELD.isdisjoint(me.actor.statuses) else 'held'}")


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
    )


def journey(board: Board, now: Situation, design: Design, me: Figure, route: Route) -> Journey:
    others = [other for other in now.creatures_around(me) if not now.is_incapacitated(other.actor)]
    relations = now.relations(design, others)

    def leaving_step(foe: Figure) -> int | None:
        near = [board.can_touch(foe.place, place, foe.actor.reach) for place in route.places]
        return next((step for step, (was, still) in enumerate(pairwise(near), 1) if was and not still), None)

    foes = [other for other in others if relations[other.token.uuid] == "enemy"]
    return Journey(route, {foe.token.uuid: step for foe in foes if (step := leaving_step(foe))})


def _steps_taken(now: Situation, token: str, route: Route) -> int:
    """How far along the route the token stands, as Foundry may have stopped it anywhere."""
    if token not in now.figures:
        return 0
    at = now.figures[token].place
    gaps = [hypot(place.x - at.x, place.y - at.y, place.elevation - at.elevation) for place in route.places]
    return gaps.index(min(gaps))


def travel(ruling: Ruling, me: Figure, way: Journey, *riders: Leg) -> None:
    """Stand up if it can, walk the route, and tell the GM what came of it."""
    route, card = way.route, ruling.card
    foes = {foe: ruling.now.figures[foe].name for foe in way.provoked if foe in ruling.now.figures}
    if "prone" in me.actor.statuses and route.cost > 0:
        ruling.do(SetStatus(me.actor.uuid, "prone", False))
        card.say("move.stands", name=me.name)
    taken, feet = 0, round(route.cost - route.standing_up)
    if route.waypoints:
        leg = Leg(me.token.uuid, me.place, route.waypoints, route.places, route.cost)
        ruling.do(Move((leg, *riders), "fly" if route.flying else "walk"))
        taken = _steps_taken(ruling.now, me.token.uuid, route)
    if route.waypoints and taken < len(route.places) - 1:
        card.say("move.cut-short", name=me.name, feet=feet)
    else:
        if route.waypoints:
            card.say(
                "move.flies" if route.flying else "move.swims" if route.swimming else "move.moves",
                name=me.name,
                feet=feet,
            )
        if route.stopped:
            card.tell_gm("move.stopped", why=why_stopped(me, route.stopped))
    for foe, name in foes.items():
        if way.provoked[foe] <= taken:
            card.tell_gm("move.provokes", name=name)


def is_move_skipped(ruling: Ruling, way: Journey) -> bool:
    """Whether the GM has skipped the move. If not, the card offers that."""
    step = ruling.next_key("move")
    if skipped := ruling.is_overruled("move"):
        ruling.card.say("rampage.move-skipped")
    elif way.route.waypoints:
        ruling.card.offer_revision("skip-move", step, "skip")
    return skipped

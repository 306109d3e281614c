"""C2: what a command would do, worked out by the command's own checks and shown before it is given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.board.geometry.areas import Zone, range_outline
from wildbond.board.geometry.lattice import Point
from wildbond.rules.commanded import aiming, command, moving
from wildbond.rules.commanded.aiming import Reach, Use
from wildbond.rules.commanded.view import targets
from wildbond.rules.common.areas import place_of
from wildbond.rules.common.movement import Journey
from wildbond.rules.common.whereabouts import told_apart, whereabouts
from wildbond.runtime.lines import Secret, line
from wildbond.runtime.ruling import Refused, Ruling, RunOptions
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.cards import Line
from wildbond_protocol.commanding import Candidate, Diagram, Polygon
from wildbond_protocol.designs import CommandedDesign
from wildbond_protocol.events import Direct
from wildbond_protocol.messages import Rehearsal, Rehearse

MAX_CANDIDATES = 24

Boards = Callable[[str], tuple[Board, int] | None]


class _MapsAlone:
    """The surroundings of a ruling that is in no journal."""

    def __init__(self, boards: Boards) -> None:
        self._boards = boards

    def board(self, scene: str) -> tuple[Board, int] | None:
        return self._boards(scene)

    def plan(self, ruling: str, step: str | None) -> None:
        return None

    def marked(self, mark: str) -> None:
        return None


def rehearse(asked: Rehearse, boards: Boards) -> Rehearsal:
    """The checks run in a ruling that is thrown away. The first refusal is kept, and the rest still drawn."""
    ruling, event = (
        Ruling(asked.id, RunOptions(), asked.facts, [], _MapsAlone(boards), lambda *_: None),
        asked.order,
    )
    design = ruling.now.entry(CommandedDesign, event.companion)
    if design is None or not {design.handler, design.companion} <= ruling.now.actors.keys():
        return Rehearsal(ruling.id, refusal=line("refused.unbound"))
    me = ruling.now.body(design)
    board, _ = (me and boards(me.token.scene)) or (None, 0)
    if me and board:
        ruling.now = _as_known(board, ruling.now, design, me, event)
    refusals: list[Line] = []

    @contextmanager
    def noting() -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            refusals.append(refusal.reason)

    use, way, now = None, None, ruling.now
    with noting():
        command.require_able(ruling, design)
    with noting():
        if use := aiming.stated_use(ruling, design, event):
            aiming.require_ready(ruling, design, use)
    with noting():
        way = me and moving.planned_way(ruling, design, me, event, use)
        command.require_effect(ruling, design, event, use, way)
    found = Rehearsal(ruling.id, refusal=next(iter(refusals), None))
    is_open = not (event.target or event.aim)
    if me is None or board is None:
        named = targets(now, design, None)
        wheres = told_apart([line("option.creature", name=name) for _, name in named])
        listed = (Candidate(*each, where=where) for each, where in zip(named, wheres, strict=True))
        return replace(found, candidates=tuple(listed))
    acting = command.as_it_acts(me, event, way)
    affected = _affected(board, now, acting, use)
    doubts = tuple(_doubts(now, design, use, affected))
    return replace(
        found,
        lines=(*_of_move(now, design, event, way), *_of_area(now, design, use, affected), *doubts),
        doubtful=bool(doubts),
        diagram=_diagram(board, now, acting, use, way, affected),
        candidates=_candidates(board, now, design, acting, event, use) if is_open else (),
    )


def _as_known(board: Board, now: Situation, design: CommandedDesign, me: Figure, event: Direct) -> Situation:
    """G5: with no token that the handler cannot know of, so that no route bends round one."""
    seen = {it.token.uuid for it in aiming.in_sight(board, now, design, me)}
    own, named = now.party(design.handler), {event.target, *event.others}

    def is_known(it: Figure) -> bool:
        is_pointed_at = it.actor.uuid in named and not isinstance(it.name, Secret)
        return it.token.uuid in seen or it.actor.uuid in own or is_pointed_at

    unknown = {it.token.uuid for it in now.creatures_around(me) if not is_known(it)}
    # Such a token stays, marked as no creature, as its light and the secrecy of its name still count.
    tokens = (replace(it, creature=False) if it.uuid in unknown else it for it in now.facts.tokens)
    return Situation(replace(now.facts, tokens=tuple(tokens)))


def _affected(board: Board, now: Situation, me: Figure, use: Use | None) -> list[Figure]:
    if use is None or (use.profile.targets and not use.aims):
        return []
    if use.profile.area:
        return aiming.known_catch(board, now, me, use)
    named = (it for aim in use.aims if isinstance(aim, str) for it in aiming.figures_of(now, me, aim))
    return [it for it in named if not isinstance(it.name, Secret)]


def _of_move(now: Situation, design: CommandedDesign, event: Direct, way: Journey | None) -> Iterator[Line]:
    if way is None:
        return
    route, order = way.route, "then" if event.move_after and event.ability else "first"
    if route.standing_up:
        yield line("rehearsal.stands", name=design.name)
    if route.waypoints:
        feet = round(route.cost - route.standing_up)
        yield line(f"rehearsal.moves-{order}", name=design.name, feet=feet)
    for foe in way.provoked:
        yield line("rehearsal.provokes", name=now.figures[foe].name)


def _of_area(
    now: Situation, design: CommandedDesign, use: Use | None, caught: list[Figure]
) -> Iterator[Line]:
    if use and use.profile.area and caught:
        relations = now.relations(design, caught)
        allies = [it for it in caught if relations[it.token.uuid] == "ally"]
        for key, group in (("others", [it for it in caught if it not in allies]), ("allies", allies)):
            if group:
                yield line(f"rehearsal.catches-{key}", names=", ".join(it.token.name for it in group))


def _doubts(
    now: Situation, design: CommandedDesign, use: Use | None, affected: list[Figure]
) -> Iterator[Line]:
    """A click on a friend's token may only have been meant to select it, and one on a body for its space."""
    yield from (line("rehearsal.dead", name=it.name) for it in affected if now.is_dead(it.actor))
    if use and not use.profile.helpful:
        relations = now.relations(design, affected)
        for it in affected:
            if relations[it.token.uuid] == "ally" and it.actor.uuid in use.aims:
                yield line("rehearsal.at-an-ally", name=it.name)


def _flat(points: Sequence[Point]) -> Polygon:
    return tuple(round(value) for point in points for value in point)


def _diagram(
    board: Board, now: Situation, me: Figure, use: Use | None, way: Journey | None, affected: list[Figure]
) -> Diagram:
    route = way.route.places if way and way.route.waypoints else ()
    drawn = Diagram(me.token.scene, route, affected=tuple(it.token.uuid for it in affected))
    if use and use.profile.targets:
        drawn = replace(drawn, range=_flat(range_outline(board, me.place, use.reach.feet)))
    if use and use.profile.area and (use.aims or not use.profile.targets):
        is_secret = isinstance(use.aim, str) and isinstance(now.name(use.aim), Secret)
        if not is_secret and (aim := place_of(board, now, me, use.aim)):
            zone = Zone(board, use.profile.area, me.place, aim, use.profile.range)
            drawn = replace(drawn, area=tuple(map(_flat, zone.outlines())))
    return drawn


def _candidates(
    board: Board, now: Situation, design: CommandedDesign, acting: Figure, event: Direct, use: Use | None
) -> tuple[Candidate, ...]:
    """Those whom the ability is meant for come first."""
    me = now.body(design) or acting
    seen = aiming.in_sight(board, now, design, me)[:MAX_CANDIDATES]
    relations, helps = now.relations(design, seen), bool(use and use.profile.helpful)
    seen.sort(key=lambda it: (relations[it.token.uuid] == "ally") != helps)
    reach = use.reach if use else Reach()

    def is_in_reach(other: Figure) -> bool:
        if aiming.is_with_it(now, design, other.actor.uuid):
            return True
        if event.approach and not event.place:
            return not moving.route_into_reach(board, now, design, me, [other.place], reach).stopped
        return reach.covers(board, acting.place, other.place)

    wheres = whereabouts(board, me, [(it, line("option.creature", name=it.name)) for it in seen])
    others = (
        Candidate(it.actor.uuid, it.token.name, it.token.uuid, where, is_in_reach(it))
        for it, where in zip(seen, wheres, strict=True)
    )
    itself = Candidate(design.companion, design.name, me.token.uuid, line("where.itself"))
    return (*others, itself) if use and not use.spreads else tuple(others)

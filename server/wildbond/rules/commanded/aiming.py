"""C2 and C7: whom a command names, and whether the ability gets to them."""

from typing import NamedTuple

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.board.geometry.areas import is_placed
from wildbond.rules.commanded.abilities import Profile, obstacle, profile, usable
from wildbond.rules.commanded.field import on_field
from wildbond.rules.commanded.riding import rider_of
from wildbond.rules.common.areas import Aim, aiming_range, catch, place_of
from wildbond.rules.common.senses import ADJACENT, sees
from wildbond.runtime.lines import Secret, line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Figure, Situation, share_a_plane
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import Ability, CommandedDesign
from wildbond_protocol.events import Direct
from wildbond_protocol.scene import Place


class Reach(NamedTuple):
    """How near it has to get. One that is `by_sight` needs a clear view, and any other an open way."""

    feet: float = ADJACENT
    by_sight: bool = False

    def covers(self, board: Board, stands: Place, place: Place) -> bool:
        if self.by_sight:
            return board.within(stands, place, self.feet) and board.sees(stands, place)
        return board.can_touch(stands, place, self.feet)


class Use(NamedTuple):
    """An ability as a command aims it: at the actors that it names, or at one place."""

    ability: Ability
    profile: Profile
    aims: tuple[str | Place, ...] = ()

    @property
    def aim(self) -> Aim:
        return next(iter(self.aims), None)

    @property
    def spreads(self) -> bool:
        """Whether it is an area that starts at the companion, so that its aim gives only a direction."""
        return self.profile.area is not None and not is_placed(self.profile.area, self.profile.range)

    @property
    def reach(self) -> Reach:
        feet = max(ADJACENT, aiming_range(self.profile.area, self.profile.range))
        return Reach(feet, by_sight=feet > ADJACENT and not self.spreads)


def in_sight(board: Board, now: Situation, design: CommandedDesign, me: Figure) -> list[Figure]:
    """G5: the others that the handler or the companion can see, nearest first."""
    handler = now.figure_of(design.handler)
    eyes = [me, handler] if handler and not now.is_away(design) else [me]
    around = (other for other in now.creatures_around(me) if not isinstance(other.name, Secret))
    seen = [other for other in around if other in eyes or any(sees(board, now, eye, other) for eye in eyes)]
    return sorted(seen, key=lambda other: board.distance(me.place, other.place))


def stated_use(ruling: Ruling, design: CommandedDesign, event: Direct) -> Use | None:
    """None for a command to move only, or for what the GM has allowed although no ability states it."""
    now = ruling.now
    ability = next((each for each in usable(design) if event.ability in (each.id, each.name)), None)
    if event.ability:
        ruling.require(ability, line("refused.not-stated", name=design.name, ability=event.ability))
    if ability is None:
        return None
    if ruling.actor(design.companion).transformed:
        raise Refused(line("refused.other-form", name=design.name))
    found, me = profile(now, design, ability), now.body(design)
    if not (found.targets or found.area):
        return Use(ability, found)
    if found.area and event.aim and me:
        return Use(ability, found, (_on_the_ground(ruling, design, me, event.aim),))
    named = dict.fromkeys(actor for actor in (event.target, *event.others) if actor in now.actors and actor)
    return Use(ability, found, tuple(named))


def _on_the_ground(ruling: Ruling, design: CommandedDesign, me: Figure, aim: Place) -> Place:
    """A map does not say where the ground is, so a flier aims at the height at which its handler stands."""
    fielded, handler = on_field(ruling, design), ruling.now.figure_of(design.handler) or me
    stands = fielded.mounted_at if fielded.ridden_at else handler.place.elevation
    return Place(aim.x, aim.y, elevation=min(me.place.elevation, stands), level=me.place.level)


def require_ready(ruling: Ruling, design: CommandedDesign, use: Use) -> None:
    if reason := obstacle(ruling.now, design, use.ability):
        raise Refused(reason)
    area, most = use.profile.area, use.profile.targets
    # With no map to lay an area on, the handler names all who are in it.
    if not use.aims and (most or (area and ruling.now.body(design) is None)):
        raise Refused(line("refused.no-target", ability=use.ability.name))
    too_many = line("refused.too-many", ability=use.ability.name, most=most)
    ruling.require(area or len(use.aims) <= most, too_many)


def figures_of(now: Situation, me: Figure, actor: str) -> list[Figure]:
    there = (figure for figure in now.tokens_of(actor) if figure.token.scene == me.token.scene)
    return [figure for figure in there if share_a_plane(me.actor, figure.actor)]


def is_with_it(now: Situation, design: CommandedDesign, aim: Aim) -> bool:
    """It and its rider are in range wherever it goes."""
    return aim == design.companion or (aim == design.handler and rider_of(now, design) is not None)


def out_of_range(ruling: Ruling, design: CommandedDesign, stands: Place, use: Use) -> Line | None:
    now, me = ruling.now, ruling.now.body(design)
    if me is None or use.spreads:
        return None

    def is_in_range(aim: str | Place) -> bool:
        places = [it.place for it in figures_of(now, me, aim)] if isinstance(aim, str) else [aim]

        def look(board: Board) -> bool:
            return any(use.reach.covers(board, stands, place) for place in places)

        return is_with_it(now, design, aim) or ruling.survey("range", me.token.scene, bool, look) is not False

    missed = next((aim for aim in use.aims if not is_in_range(aim)), None)
    name, feet = use.ability.name, round(use.profile.range)
    if isinstance(missed, str):
        return line("refused.out-of-range", ability=name, target=now.name(missed), feet=feet)
    return None if missed is None else line("refused.aim-too-far", ability=name, feet=feet)


def standing_at(me: Figure, place: Place) -> Figure:
    return Figure(replace(me.token, place=place), me.actor)


def known_catch(board: Board, now: Situation, me: Figure, use: Use) -> list[Figure]:
    """G5: those in its area whom the players may know of, so that a refusal gives nobody away."""
    area, aim = use.profile.area, place_of(board, now, me, use.aim)
    inside = catch(board, now, me, area, aim, use.profile.range).creatures if area and aim else []
    return [figure for figure in inside if not isinstance(figure.name, Secret)]


def require_on_target(ruling: Ruling, design: CommandedDesign, me: Figure, use: Use) -> None:
    """`me` is the companion where it will stand."""
    now = ruling.now
    ruling.forbid(out_of_range(ruling, design, me.place, use))
    if use.profile.area:
        catches = ruling.survey("catches", me.token.scene, bool, lambda b: bool(known_catch(b, now, me, use)))
        ruling.require(catches is not False, line("refused.catches-nobody", ability=use.ability.name))

"""Putting tokens on the map, and moving them without a route."""

from wildbond.board import Board
from wildbond.runtime.events import SummonDrifted
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure, Situation, character_of
from wildbond_protocol.commands import Leg, Move, PlaceToken
from wildbond_protocol.designs import CommandedDesign, Design, SummonDesign, WildDesign
from wildbond_protocol.facts import Token
from wildbond_protocol.scene import Place

SPACES_BY_SIZE = {"tiny": 0.5, "sm": 1, "med": 1, "lg": 2, "huge": 3, "grg": 4}


def template_of(design: SummonDesign) -> str:
    """The world actor that a summon's tokens come from: the one named, or one made for it."""
    return design.actor if design.actor and design.actor.startswith("Actor.") else f"Actor.{design.id}"


def token_for(now: Situation, design: Design, token: str, place: Place) -> PlaceToken | None:
    if isinstance(design, WildDesign):
        return None
    linked = isinstance(design, CommandedDesign)
    actor = design.companion if isinstance(design, CommandedDesign) else template_of(design)
    return PlaceToken(token, actor, character_of(design), design.name, place, now.side(design), linked)


def jump(token: Token, place: Place) -> Move:
    return Move((Leg(token.uuid, token.place, (place,)),), "displace")


def call_summons(ruling: Ruling, caster: str) -> None:
    """S7: a ruling that moves a caster has their summons follow, so that its undo takes them back too."""
    for design, _ in list(ruling.now.summons(caster)):
        ruling.follow(SummonDrifted(design.id))


def free_place(
    board: Board, now: Situation, anchor: Figure, like: Place, ignoring: str | None = None
) -> Place | None:
    """The free place beside `anchor` for a token of the size of `like`, and nearest to `like`."""
    occupied = [other.place for other in now.creatures_around(anchor) if other.token.uuid != ignoring]
    return board.beside(anchor.place, like.width, like.height, [anchor.place, *occupied], like)


def put_on_map(
    ruling: Ruling, design: SummonDesign | CommandedDesign, size: Place, wanted: bool
) -> str | None:
    """Place the creature's token, at its character's elevation and level, and return its UUID.

    It goes at `size` if that is `wanted`, free and clear of walls, and otherwise beside the character. With
    no character on a map there is no token.
    """
    now = ruling.now
    character = now.figure_of(character_of(design))
    if character is None:
        return None
    stand = character.place
    x, y = (size.x, size.y) if wanted else (stand.x, stand.y)
    like = Place(x, y, size.width, size.height, stand.elevation, stand.level)

    def find(board: Board) -> Place | None:
        spot = board.snap(like)
        others = [character, *now.creatures_around(character)]
        if wanted and board.fits(spot) and not any(board.overlaps(spot, other.place) for other in others):
            return spot
        return free_place(board, now, character, like)

    scene = character.token.scene
    place = ruling.survey("place", scene, Place, find) or like
    token = f"Scene.{scene}.Token.{ruling.new_id('token')}"
    if command := token_for(now, design, token, place):
        ruling.do(command)
    return token

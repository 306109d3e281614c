"""Putting tokens on the map, and moving them without a route."""

from typing import NamedTuple

from wildbond.board import Board
from wildbond.runtime.kind import character_of, kind_of
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.commands import Leg, Move, PlaceToken
from wildbond_protocol.designs import Design
from wildbond_protocol.facts import Token
from wildbond_protocol.scene import Place


class CharacterMoved(NamedTuple):
    """Told to the kinds by a ruling that moves a character, so that its undo takes their followers back."""

    character: str


def token_for(now: Situation, design: Design, token: str, place: Place) -> PlaceToken | None:
    kind, name = kind_of(design), now.creature_name(design)
    if kind.presence is None:
        return None
    actor, linked = kind.presence.template(design), kind.actor(design) is not None
    return PlaceToken(token, actor, character_of(design), name, place, now.side(design), linked)


def jump(token: Token, place: Place) -> Move:
    return Move((Leg(token.uuid, token.place, (place,)),), "displace")


def free_place(
    board: Board, now: Situation, anchor: Figure, like: Place, ignoring: str | None = None
) -> Place | None:
    """The free place beside `anchor` for a token of the size of `like`, and nearest to `like`."""
    occupied = [other.place for other in now.creatures_around(anchor) if other.token.uuid != ignoring]
    return board.beside(anchor.place, like.width, like.height, [anchor.place, *occupied], like)


def put_on_map(ruling: Ruling, design: Design, size: Place, wanted: bool) -> str | None:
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

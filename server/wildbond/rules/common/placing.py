"""Putting tokens on the map, and moving them without a route."""

from typing import Literal, NamedTuple

from wildbond.board import Board
from wildbond.runtime.kind import character_of, kind_of
from wildbond.runtime.lines import line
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
    own = kind.actor(design)
    actor, linked = kind.presence.template(design) if kind.presence else own, own is not None
    if actor is None:
        return None
    # G5: a token that would give a hidden character away is hidden with them.
    character = now.figure_of(character_of(design))
    hidden = not linked and character is not None and character.token.hidden
    movable = kind.presence is not None and kind.presence.is_movable(design)
    side = now.side(design)
    return PlaceToken(token, actor, character_of(design), name, place, side, linked, hidden, movable)


def jump(token: Token, place: Place) -> Move:
    return Move((Leg(token.uuid, token.place, (place,)),), "displace")


def occupied(now: Situation, anchor: Figure, *ignoring: str | None) -> list[Place]:
    """The places of the other creatures on its scene. Beside a hidden token, other hidden ones count too."""
    hidden = [f for f in now.figures.values() if f.token.hidden and f.token.scene == anchor.token.scene]
    others = [*now.creatures_around(anchor), *(hidden if anchor.token.hidden else ())]
    return [other.place for other in others if other.token.uuid not in (anchor.token.uuid, *ignoring)]


def free_place(
    board: Board, now: Situation, anchor: Figure, like: Place, ignoring: str | None = None
) -> Place | None:
    """The free place beside `anchor` for a token of the size of `like`, and nearest to `like`."""
    return board.beside(
        anchor.place, like.width, like.height, [anchor.place, *occupied(now, anchor, ignoring)], like
    )


def put_on_map(
    ruling: Ruling, design: Design, size: Place, wanted: bool, within: float | None = None
) -> str | None:
    """Place the creature's token, at its character's elevation and level, and return its UUID.

    It goes at `size` if that is `wanted` and free, and otherwise beside the character. A wanted place must be
    `within` so many feet, on the character's side of every wall. With no map there is no token.
    """
    now, name = ruling.now, ruling.now.creature_name(design)
    character = now.figure_of(character_of(design))
    if character is None:
        return None
    stand, scene = character.place, character.token.scene
    x, y = (size.x, size.y) if wanted else (stand.x, stand.y)
    like = Place(x, y, size.width, size.height, stand.elevation, stand.level)

    def is_in_range(board: Board) -> bool:
        spot = board.snap(like)
        return within is None or (board.within(stand, spot, within) and not board.is_walled_off(stand, spot))

    def find(board: Board) -> Place | Literal[False]:
        spot = board.snap(like)
        is_free = wanted and board.fits(spot, [stand, *occupied(now, character)])
        return spot if is_free else free_place(board, now, character, like) or False

    if wanted and within is not None and ruling.survey("in-range", scene, bool, is_in_range) is False:
        ruling.forbid(line("refused.place-too-far", name=name, character=character.name, feet=round(within)))
    place: Place | bool | None = ruling.survey("place", scene, Place | bool, find)  # type: ignore[arg-type]
    ruling.require(place is not False, line("refused.no-room", name=name, character=character.name))
    token = f"Scene.{scene}.Token.{ruling.new_id('token')}"
    if command := token_for(now, design, token, place if isinstance(place, Place) else like):
        ruling.do(command)
    return token

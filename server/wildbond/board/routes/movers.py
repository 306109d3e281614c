"""What a route is asked with, and what comes back."""

from typing import Literal

from msgspec import Struct

from wildbond_protocol.scene import Place

Stop = Literal["speed", "wall", "door", "creature", "narrow", "height", "terrain", "danger", "edge"]


class Obstacle(Struct, frozen=True):
    """Another creature. Nobody ever stops in one; the caller says what passing through it takes."""

    place: Place
    blocks: bool
    difficult: bool


class Mover(Struct, frozen=True):
    """A creature about to move, with its current speeds in feet.

    Water and climbs cost extra without the matching speed; with `needs_terrain_speed` they are closed.
    """

    place: Place
    walk: float
    fly: float = 0
    swim: float = 0
    climb: float = 0
    obstacles: tuple[Obstacle, ...] = ()
    disposition: int = 1
    ignores_difficult: bool = False
    prone: bool = False
    needs_terrain_speed: bool = False


class Route(Struct, frozen=True):
    """`places` is the start, every step, and any detour round a wall's end. `waypoints` are its corners.

    `cost` is the movement spent in feet, `standing_up` included. `stopped` says why it did not get there.
    """

    places: tuple[Place, ...]
    waypoints: tuple[Place, ...]
    cost: float
    flying: bool = False
    stopped: Stop | None = None
    swimming: bool = False
    standing_up: float = 0

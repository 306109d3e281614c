"""What a handler chooses from when commanding a companion, and what they are shown before they do."""

from wildbond_protocol.base import Struct
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import Area
from wildbond_protocol.scene import Place

Polygon = tuple[int, ...]
"""Pixels: x and y in turn."""


class Offer(Struct, frozen=True):
    """An ability that a command may name. `targets` are (actor UUID, name); empty if it needs none.

    Up to `most` of them may be named. One with an `area` may be aimed at a place instead. `uses` are those
    left and those in all. One with a `refusal` can still be tried, so that the GM can allow it.
    """

    id: str
    name: str
    description: str
    range: float
    targets: tuple[tuple[str, str], ...] = ()
    most: int = 1
    area: Area | None = None
    uses: tuple[int, int] | None = None
    refusal: Line | None = None


class Candidate(Struct, frozen=True):
    """A creature that a command may name. `where` tells it from others of its name."""

    actor: str
    name: str
    token: str | None = None
    where: Line | None = None
    in_reach: bool = True


class Diagram(Struct, frozen=True):
    """A command on the map: the route, the edge of its range, its area, and the tokens that it affects."""

    scene: str
    route: tuple[Place, ...] = ()
    range: Polygon = ()
    area: tuple[Polygon, ...] = ()
    affected: tuple[str, ...] = ()

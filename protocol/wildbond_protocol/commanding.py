"""What a handler chooses from when commanding a companion."""

from wildbond_protocol.base import Struct


class Offer(Struct, frozen=True):
    """An ability that a command may name. `targets` are (actor UUID, name); empty if it needs none."""

    id: str
    name: str
    description: str
    range: float
    targets: tuple[tuple[str, str], ...] = ()

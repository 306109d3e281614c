"""What the table says to a command or a question."""

from typing import Annotated, Literal

from msgspec import Meta

from wildbond_protocol.base import Count, Id, Number, Tagged, Text
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.designs import RollMode, Score
from wildbond_protocol.facts import Vitals


class Done(Tagged, frozen=True):
    pass


class HpChanged(Tagged, frozen=True):
    """`amount` is after resistances, and not limited by the hit points that there were."""

    amount: Count
    before: Vitals
    after: Vitals


class Paid(Tagged, frozen=True):
    """`receipt` is the module's own text, handed back in `refund`. `upcast` is the slot's extra levels."""

    receipt: Text = ""
    upcast: Count = 0


class Rolled(Tagged, frozen=True):
    """`face` is the d20 that counted, `ability` the one that a check used, `parts` a damage roll by type.

    `mode` is how dnd5e rolled an attack, with all that it and other modules added.
    """

    total: Number
    face: Count | None = None
    ability: Score | None = None
    critical: bool = False
    fumble: bool = False
    parts: Annotated[tuple[DamagePart, ...], Meta(max_length=50)] = ()
    mode: RollMode | None = None


class Chosen(Tagged, frozen=True):
    option: Id


class Declined(Tagged, frozen=True):
    pass


class Failed(Tagged, frozen=True):
    """Its subject is `gone`, Foundry or dnd5e `refused` it, or the module met an `error`."""

    reason: Literal["gone", "refused", "error"]
    detail: Text = ""


Answer = Done | HpChanged | Paid | Rolled | Chosen | Declined | Failed

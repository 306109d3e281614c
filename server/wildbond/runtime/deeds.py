"""C7 and S8: what an ability or an effect does to each of its targets, whether a form or an item said it."""

from typing import Literal

from wildbond_protocol.base import Struct
from wildbond_protocol.designs import Score
from wildbond_protocol.riders import OnSave


class Amount(Struct, frozen=True):
    """Hit points, as `actor` rolls them: by an `activity`, raised by `scaling` levels, or a `formula`."""

    kind: Literal["damage", "healing", "temp-hp"]
    actor: str
    activity: str = ""
    scaling: int = 0
    formula: str = ""
    damage_type: str = ""


class Mark(Struct, frozen=True):
    """Something that stays on a target. One that is `imposed` is `conditions`, or an item's `effect`.

    That lasts `rounds`, or with none until it is removed. Armor adds `amount`, for as long as its `summon`.
    """

    kind: Literal["imposed", "advantage", "disadvantage", "aid", "armor"]
    conditions: tuple[str, ...] = ()
    effect: str | None = None
    name: str = ""
    rounds: int | None = None
    despite_save: bool = False
    amount: int = 0
    summon: str | None = None


class Deed(Struct, frozen=True):
    """An attack or a save, if any, and what a hit or a failure brings. The GM is `offered` more marks.

    An `attack` is rolled by the `activity` of its user's item, or as its character's spell attack. What else
    that item does on a hit follows either (W5), and a condition that is among `timed` lasts as it says there.
    """

    attack: Literal["item", "spell"] | None = None
    activity: str = ""
    save: Score | None = None
    dc: int = 0
    on_save: OnSave = "none"
    amount: Amount | None = None
    marks: tuple[Mark, ...] = ()
    offered: tuple[Mark, ...] = ()
    timed: tuple[Mark, ...] = ()

"""C7 and S8: what the dnd5e item of an ability or an effect holds. The rules decide what it does."""

from typing import Annotated, Literal

from msgspec import Meta

from wildbond_protocol.base import MAX_EFFECTS, Count, Feet, Id, Name, Number, Struct, Text, Word
from wildbond_protocol.designs import Area, Score
from wildbond_protocol.riders import Conditions, OnSave


class Uses(Struct, frozen=True):
    """The uses of an item, or with an `id` of `<item id>.<activity id>`, of an activity.

    They all come back with `rest` or a longer one, or on a d6 of `recharge` or more as a turn starts.
    """

    id: Id
    most: Count
    spent: Count = 0
    rest: Literal["short", "long"] | None = None
    recharge: Annotated[int, Meta(ge=1, le=6)] | None = None


class ItemEffect(Struct, frozen=True):
    """An active effect that an activity applies. With no `uuid`, it could not be found."""

    uuid: Id | None
    name: Name = ""
    conditions: Conditions = ()
    rounds: Count | None = None
    despite_save: bool = False


class Activity(Struct, frozen=True):
    """`id` is `<item id>.<activity id>`. `kind`, `activation`, `shape` and `affects` are dnd5e's words.

    With no `range` it is used on oneself. A `shape` has an `area` if it is one that the rules can measure.
    It has `count` targets, if it says so, and with `choice` its user picks whom to spare.
    A `follow_up` is a spell's activity that takes no slot.
    `rolls` is what its dice give, and `fault` what dnd5e could not roll.
    """

    id: Id
    kind: Word
    name: Name = ""
    activation: Word = "action"
    follow_up: bool = False
    range: Feet | None = None
    shape: Word = ""
    area: Area | None = None
    affects: Word = ""
    choice: bool = False
    count: Count = 0
    rolls: Literal["damage", "healing", "temp-hp", "other"] | None = None
    formula: Text = ""
    save: Score | None = None
    dc: Number = 10
    on_save: OnSave = "none"
    effects: Annotated[tuple[ItemEffect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    rounds: Count | None = None
    concentration: bool = False
    uses: Uses | None = None
    fault: Literal["formula", "save"] | None = None


class ItemFacts(Struct, frozen=True):
    """An item that Wildbond wrote. A copy names its `source`, and on a caster's sheet, its `summon`.

    Only a copy has its description, as plain `text`. One that is `unreadable` has nothing but its name.
    """

    id: Id
    name: Name
    source: Id | None = None
    summon: Id | None = None
    spell: bool = False
    text: Text = ""
    uses: Uses | None = None
    activities: Annotated[tuple[Activity, ...], Meta(max_length=MAX_EFFECTS)] = ()
    unreadable: bool = False

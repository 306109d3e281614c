"""W5: what an attack's item holds beyond its roll and damage. The rules decide what follows a hit."""

from typing import Annotated, Literal

from msgspec import Meta

from wildbond_protocol.base import MAX_EFFECTS, Id, Name, Number, Struct, Text, Word
from wildbond_protocol.designs import Score

Conditions = Annotated[tuple[Word, ...], Meta(max_length=200)]
OnSave = Literal["none", "half", "full"]


class RiderSave(Struct, frozen=True):
    """A save activity. `damage` is its id if it deals any, and `conditions` are those of its effects."""

    ability: Score
    dc: Number
    damage: Id | None = None
    on_save: OnSave = "none"
    conditions: Conditions = ()


class Rider(Struct, frozen=True):
    """`text` is the item's description as plain text, less the words that state its attack and damage.

    `conditions` are those of the attack's own effects, and `damages` the ids of the item's damage activities.
    """

    name: Name
    text: Text = ""
    conditions: Conditions = ()
    saves: Annotated[tuple[RiderSave, ...], Meta(max_length=MAX_EFFECTS)] = ()
    damages: Annotated[tuple[Id, ...], Meta(max_length=MAX_EFFECTS)] = ()

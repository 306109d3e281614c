"""What the server tells the table to write. Each is safe to repeat, and answered `done` unless it says so.

A command whose actor, token or scene no longer exists is answered `failed` with the reason `gone`, except
that removing nothing succeeds.
"""

from typing import Annotated, Literal

from msgspec import Meta

from wildbond_protocol.base import Count, Struct, Tagged, Word
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import CommandedDesign, SummonDesign, WildDesign
from wildbond_protocol.facts import ActiveEffect, Disposition, Grown, Sheet, Vitals
from wildbond_protocol.ledger import Entry
from wildbond_protocol.scene import Place


class Record(Tagged, frozen=True):
    """Put entries in the ledger, drop the null ones, and set `last_write` to this request's id, at once."""

    entries: dict[str, Entry | None]


class SetFerocity(Tagged, frozen=True):
    actor: str
    value: int


class SetVitals(Tagged, frozen=True):
    """Write these numbers as they are. It is not damage, so nothing prompts for a save."""

    actor: str
    vitals: Vitals


class DamagePart(Struct, frozen=True):
    """An empty `type` bypasses resistances."""

    amount: Count
    type: Word = ""
    properties: Annotated[tuple[Word, ...], Meta(max_length=50)] = ()


class Damage(Tagged, frozen=True):
    """One source of damage, through dnd5e. Answered `hp-changed`.

    The update that applies it also stamps the request's id and the answer on the actor, so that a repeat
    changes nothing and gives the same answer.
    """

    actor: str
    parts: tuple[DamagePart, ...]


class Heal(Tagged, frozen=True):
    """Healing up to the maximum, or temporary hit points. Stamped and answered as `damage` is."""

    actor: str
    amount: int
    temporary: bool = False


class SetStatus(Tagged, frozen=True):
    actor: str
    status: str
    active: bool


class AddEffect(Tagged, frozen=True):
    """Create the effect under its id, unless it is there. Concentration is dnd5e's own, and ends no other."""

    actor: str
    effect: ActiveEffect


class RemoveEffect(Tagged, frozen=True):
    actor: str
    effect: str


class Leg(Struct, frozen=True):
    """One token's move. `start` is where the server saw it, and is not among the `waypoints`.

    For the record, `places` is every step from `start` on and `feet` the movement spent; a jump has none.
    """

    token: str
    start: Place
    waypoints: tuple[Place, ...]
    places: tuple[Place, ...] = ()
    feet: float = 0


class Move(Tagged, frozen=True):
    """Move the tokens together, visiting each waypoint. The route is legal: Foundry is not to constrain it.

    A token already at its last waypoint stays, and one part of the way along goes on from there. `displace`
    jumps. Answered once the tokens have stopped, wherever that is.
    """

    legs: tuple[Leg, ...]
    action: Literal["walk", "fly", "displace"] = "walk"


class PlaceToken(Tagged, frozen=True):
    """Create the token with this UUID from a world actor, unless it is there.

    An unlinked one is a summon: its actor is an NPC that shows the hit points of `character`, whose
    players can see through it, and if it is `movable`, drag it.
    """

    token: str
    actor: str
    character: str
    name: str
    place: Place
    disposition: Disposition
    linked: bool
    hidden: bool = False
    movable: bool = False


class SetHidden(Tagged, frozen=True):
    token: str
    hidden: bool


class RemoveToken(Tagged, frozen=True):
    token: str


class Consume(Tagged, frozen=True):
    """Pay for a spell (an item's id) as `Cast.usage` says. Stamped. Answered `paid`, or `failed`."""

    actor: str
    item: str
    usage: str


class Refund(Tagged, frozen=True):
    """Give back what a `paid` answer lists. Stamped."""

    actor: str
    receipt: str


class SetUses(Tagged, frozen=True):
    """Write how many uses are `spent` of an item (an id), or of `<item id>.<activity id>`."""

    actor: str
    uses: str
    spent: int


class PostItem(Tagged, frozen=True):
    """Whisper an item's (an id's) own chat card to the GMs, once for this request. Nothing is used."""

    actor: str
    item: str


class Tame(Tagged, frozen=True):
    """Give a beast what a wild companion needs, keeping what it had before for `release`.

    That is a linked token, this disposition, the caregiver's owners, death saves and the Ferocity bar. A
    companion that does not exist is made as a copy of `from_token`'s actor, or else of the world actor
    `model`, whose linked tokens it takes over.
    """

    design: WildDesign
    disposition: Disposition
    model: str | None = None


class Grow(Tagged, frozen=True):
    """Lay these numbers over the sheet of the form that the actor has now, or with none, take them off."""

    actor: str
    numbers: Grown | None


class Release(Tagged, frozen=True):
    actor: str


class WriteSpell(Tagged, frozen=True):
    """Write or adopt a summon's concentration spell, and make the world actor `template` if it is missing.

    The spell's description says what the summon `does`. Each item of its effects is copied to the caster,
    unless its copy is there or its source is gone.
    """

    design: SummonDesign
    activation: Literal["action", "bonus"]
    template: str
    does: tuple[Line, ...] = ()


class EraseSpell(Tagged, frozen=True):
    """Delete the spell that `write-spell` wrote, or put an adopted one back as it was.

    The world actor that it made goes too, unless a token still comes from it.
    """

    design: SummonDesign


class Build(Tagged, frozen=True):
    """Create or update a commanded companion's actor: linked, with its handler's owners, these numbers, and
    one item for each ability. That has its uses, and the dnd5e activity that rolls its dice. An ability's own
    `item` is copied, unless its copy is there or its source is gone.

    `hp` is written only together with a new maximum, so that a repeat heals no wound. A new size
    resizes its tokens from their top-left corners.
    """

    design: CommandedDesign
    sheet: Sheet
    hp: int
    disposition: Disposition


Command = (
    Record
    | SetFerocity
    | SetVitals
    | Damage
    | Heal
    | SetStatus
    | AddEffect
    | RemoveEffect
    | Move
    | PlaceToken
    | RemoveToken
    | SetHidden
    | Consume
    | Refund
    | SetUses
    | PostItem
    | Tame
    | Grow
    | Release
    | WriteSpell
    | EraseSpell
    | Build
)

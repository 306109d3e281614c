"""What the rules remember. It lives in one world setting, which only a GM can write.

The server alone makes entries; the module stores them as given. Users' worlds hold this format, so a
change to what is stored raises `LEDGER_FORMAT` and comes with a migration. A new type of entry, or a new
field with a default, needs neither.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from wildbond_protocol.base import MAX_TOKENS, Count, Id, Name, Number, Seconds, Struct, Tagged, Text, Word
from wildbond_protocol.designs import CommandedDesign, Design, HouseRules, SummonDesign, WildDesign
from wildbond_protocol.scene import Elevation, Place

LEDGER_FORMAT = 1
MAX_ENTRIES = 5_000

Ids = Annotated[tuple[Id, ...], Meta(max_length=MAX_TOKENS)]
Key = Annotated[str, Meta(min_length=1, max_length=600)]
ReturnCause = Literal["turned-down", "refused", "no-room", "failed", "replaced", "unbound"]


class Turn(Struct, frozen=True):
    """Where a tracker stands. `row` is a combatant's id."""

    combat: Id
    round: Count
    row: Id | None


class Draft(Tagged, frozen=True):
    """A player's design that waits for the GM. `id` is the ruling's that recorded it."""

    id: Id
    design: Design
    author: Name = ""


class ReturnedDraft(Tagged, frozen=True):
    """A design that did not come into force, kept until its author sends it again or discards it.

    `id` is the ruling's that returned it, `author` a user's name, and `reason` the GM's own words.
    """

    id: Id
    design: Design
    author: Name
    cause: ReturnCause
    reason: Text = ""


class TurnMark(Tagged, frozen=True):
    """T6: the latest turn handled, who has had a turn this round (rows, wild companions), who fights.

    Those who have `moved_on` have since fought in another combat, so this one has no say over them (T8).
    Only release 1.0.0 wrote `rewound`.
    """

    turn: Turn
    done: Ids = ()
    actors: Ids = ()
    rewound: Turn | None = None
    moved_on: Ids = ()


class Rampaging(Tagged, frozen=True):
    companion: Id


class AreaDamage(Struct, frozen=True):
    """S6: an area effect's damage, already counted, and what the caster had before it."""

    source: Id
    amount: Count
    hp_before: Number
    temp_before: Count
    through_summon: bool


class ActiveSummon(Tagged, frozen=True):
    """A summon that is here. `left` is in its design's rounds or turns, and null until it is rolled.

    In combat, `counted` is the turn from which the next rounds or turns count. Outside, `clock` is the world
    time that `left` accounts for. `anchor` is where the caster stood when the token was last put beside them,
    and `hidden` whether they were hidden when the token last followed that. `upcast` is the number of levels
    by which its slot was above its spell.
    """

    summon: Id
    caster: Id
    concentration: Id
    token: Id | None = None
    left: Count | None = None
    counted: Turn | None = None
    clock: Seconds | None = None
    anchor: Place | None = None
    hidden: bool = False
    upcast: Count | None = None


class Fielded(Tagged, frozen=True):
    """A commanded companion that is on the field. `ridden_at` is where it stands while it is ridden.

    `mounted_at` is the elevation at which its rider last got on.
    """

    companion: Id
    token: Id | None = None
    ridden_at: Place | None = None
    mounted_at: Elevation = 0


class Spent(Tagged, frozen=True):
    """G1: what a character has used in one turn."""

    actor: Id
    turn: Turn
    action: bool = False
    bonus: bool = False


class Buff(Tagged, frozen=True, tag="boon"):
    """Advantage or disadvantage on the next attack roll (`against` one actor, if given), or an AC bonus.

    It lapses when the next turn of `character` after `granted` ends, or with `summon` when that leaves.
    Outside combat it goes by `clock`, the world time at which it was granted. What is `imposed`, which is
    `conditions` or an item's effect of this `name`, lasts `rounds` instead, or with none until it is removed.
    An AC bonus, and any that is `shown`, has an active effect with this `id`.
    """

    id: Id
    actor: Id
    kind: Literal["advantage", "disadvantage", "armor", "imposed"]
    source: Name
    character: Id
    amount: Number = 0
    granted: Turn | None = None
    clock: Seconds = 0
    summon: Id | None = None
    against: Id | None = None
    rounds: Count | None = None
    name: Name = ""
    conditions: Annotated[tuple[Word, ...], Meta(max_length=200)] = ()
    shown: bool = False


class LastSeen(Tagged, frozen=True, tag="noticed"):
    """What the rules have already answered about an actor, so that an undone ruling is not made again.

    `max_hp` is the maximum that a commanded companion was last given, whatever its sheet says now. `told`
    says that the GM knows of the hindrance `told_about` (G4); for a summon's, `actor` is the design's id.
    """

    actor: Id
    incapacitated: bool = False
    at_zero: bool = False
    told: bool = field(default=False, name="told_away")
    told_no_attack: bool = False
    last_blow: AreaDamage | None = None
    max_hp: Count | None = None
    fallen: bool = False
    told_about: Name = ""


class Paused(Tagged, frozen=True):
    """Nothing is automatic for the design with this key, or with none, for anybody."""

    design: Key | None = None


class AllowedUse(Tagged, frozen=True, tag="leave"):
    """G2: the GM allows one use of an item that would be refused."""

    item: Id


class ChosenToken(Tagged, frozen=True):
    """T8: which of a scene's unlinked tokens the GM says is this character. With no `token`, none is."""

    actor: Id
    scene: Id
    token: Id | None = None


class Sensing(Tagged, frozen=True):
    """T5: the GM's word on whether one token's creature senses another's. It lapses with its `combat`."""

    observer: Id
    other: Id
    senses: bool
    combat: Id | None = None


Entry = (
    HouseRules
    | WildDesign
    | SummonDesign
    | CommandedDesign
    | Draft
    | ReturnedDraft
    | TurnMark
    | Rampaging
    | ActiveSummon
    | Fielded
    | Spent
    | Buff
    | LastSeen
    | Paused
    | AllowedUse
    | ChosenToken
    | Sensing
)


class Ledger(Struct, frozen=True):
    """`last_write` is the id of the latest `record` command: it tells the server of a restored backup.

    `lineage` is empty until the world finds that another with its id is using the same server.
    """

    format: Literal[1] = 1
    lineage: Word = ""
    last_write: Word = ""
    entries: Annotated[dict[Key, Entry], Meta(max_length=MAX_ENTRIES)] = {}


def key_of(kind: type[Tagged], subject: str = "") -> str:
    """An entry's key: its type, a colon and its subject, as in `wild-design:Actor.abc`."""
    return f"{kind.__struct_config__.tag}:{subject}"


def subject_in(key: str) -> str:
    return key.partition(":")[2]


def returned_subject(design: str, author: str) -> str:
    """Each user can have one returned draft of a design."""
    return f"{design}:{author}"


def entry_key(entry: Entry) -> str:
    match entry:
        case WildDesign() | CommandedDesign() | Rampaging() | Fielded():
            subject = entry.companion
        case Spent() | LastSeen():
            subject = entry.actor
        case ActiveSummon():
            subject = entry.summon
        case Draft():
            subject = entry_key(entry.design)
        case ReturnedDraft():
            subject = returned_subject(entry_key(entry.design), entry.author)
        case TurnMark():
            subject = entry.turn.combat
        case Paused():
            subject = entry.design or ""
        case AllowedUse():
            subject = entry.item
        case ChosenToken():
            subject = f"{entry.actor}:{entry.scene}"
        case Sensing():
            subject = f"{entry.observer} {entry.other}"
        case HouseRules():
            subject = ""
        case _:
            subject = entry.id
    return key_of(type(entry), subject)

"""The table as Foundry holds it, read afresh for every message. Lengths are in feet.

A character goes by one UUID, the one in its bond, whatever form it has taken and whichever token plays it
(T8). The table translates, in the facts and in every other message.
"""

from typing import Annotated, Literal

from msgspec import Meta

from wildbond_protocol.base import MAX_TOKENS, Count, Feet, Id, Name, Number, Seconds, Struct, Word
from wildbond_protocol.designs import Score, Scores
from wildbond_protocol.items import ItemFacts
from wildbond_protocol.ledger import Ledger
from wildbond_protocol.riders import Conditions, Rider
from wildbond_protocol.scene import Glow, Place

MAX_SCENES = 16
MAX_REACTIONS = 8

Disposition = Literal[-2, -1, 0, 1]


class Speeds(Struct, frozen=True):
    walk: Feet = 0
    fly: Feet = 0
    swim: Feet = 0
    climb: Feet = 0


class Senses(Struct, frozen=True):
    blindsight: Feet = 0
    truesight: Feet = 0
    tremorsense: Feet = 0
    darkvision: Feet = 0
    devils_sight: Feet = 0
    see_invisibility: Feet = 0


class Vitals(Struct, frozen=True):
    """Hit points, temporary ones, and the death-save counters."""

    hp: Number
    temp: Count = 0
    successes: Count = 0
    failures: Count = 0


class ActiveEffect(Struct, frozen=True):
    """Concentration on the actor's `item` (the id of any spell), or one of ours, named for its source.

    Ours show as icons on the token. One that is `imposed` holds `conditions`, and copies the effect whose
    UUID is in `item`, if there is one. Its `origin` is the actor that imposed it.
    """

    id: Id
    kind: Literal["concentration", "armor", "advantage", "disadvantage", "imposed"]
    name: Name = ""
    item: Id | None = None
    amount: Number = 0
    conditions: Conditions = ()
    origin: Id | None = None


class Attack(Struct, frozen=True):
    """An attack activity. `id` is `<item id>.<activity id>`. With no melee form, `reach` is its range."""

    id: Id
    name: Name
    melee: bool = True
    reach: Feet = 5


class Bonus(Struct, frozen=True):
    """A part of a d20 test. `edge` is 1 for advantage, -1 for disadvantage. Dice count as their mean."""

    flat: Number = 0
    edge: Literal[-1, 0, 1] = 0
    approximate: bool = False


class Sheet(Struct, frozen=True):
    """A commanded companion's stored numbers, before any effect or condition."""

    scores: Scores
    max_hp: Count
    ac: Count
    speeds: Speeds


class Grown(Struct, frozen=True):
    """W15 and C11: the numbers that lie over a companion's sheet. Null leaves one as the sheet has it."""

    proficiency: Number
    max_hp: Count | None = None
    ac: Count | None = None


class Details(Struct, frozen=True):
    """Sent for each actor that the ledger's designs and drafts, or the message itself, name.

    `token` is where it stands: on the scene of its latest combat that was not left running; else on the one
    that it acted on, that one of its players is viewing, the active one, or the one that the GM is viewing. A
    companion is looked for on its character's scene first. With no `token`, `candidates` are the unlinked
    tokens there that may be it. `unlinked` counts its world actor's unlinked tokens on all scenes, and
    `disposition` is what a new token of it gets.

    `level`, `scores`, the spell numbers, `sheet` and `own_max_hp` are those of its own form. `owners` are
    user ids. A skill check adds `checks[ability]` (the modifier included) to `skills[skill]` (without it).
    `riders` go by the id of the attack, for a wild companion and for the copies among the `written` items,
    which are those of abilities and of summons' effects.
    """

    token: Id | None = None
    owners: Annotated[tuple[Id, ...], Meta(max_length=200)] = ()
    ferocity: Count = 0
    level: Count = 0
    proficiency: Number = 2
    grown: Grown | None = None
    # Its form has changed only its looks.
    disguised: bool = False
    scores: Scores = (10, 10, 10, 10, 10, 10)
    spell_ability: Score | None = None
    spell_dc: Number = 10
    spell_attack: Number = 0
    concentration_limit: Count = 1
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=500)] = ()
    skills: Annotated[dict[Word, Bonus], Meta(max_length=100)] = {}
    checks: dict[Score, Bonus] = {}
    riders: Annotated[dict[Id, Rider], Meta(max_length=500)] = {}
    sheet: Sheet | None = None
    # The ids of the items of an actor that has a `sheet`.
    items: Annotated[tuple[Id, ...], Meta(max_length=500)] | None = None
    candidates: Annotated[tuple[Id, ...], Meta(max_length=MAX_TOKENS)] = ()
    unlinked: Count = 0
    disposition: Disposition = 1
    own_max_hp: Count | None = None
    written: Annotated[tuple[ItemFacts, ...], Meta(max_length=500)] = ()


class Actor(Struct, frozen=True):
    """`size` runs from 0 (Tiny) to 5 (Gargantuan). `effects` are oldest first.

    `max_hp` and `speeds` are the live ones, and `reach` is that of its longest melee attack. A `transformed`
    one has the body of another form, and `spare_hp` to return to if that form has hit points of its own.
    `thing` says that dnd5e or a loot module made it as an object (T2).

    `reactions` names those that it could use, while one of its players is online. `imposed_by` gives the
    actors that frighten or grapple it, where its effects name them all (T9).
    """

    uuid: Id
    name: Name
    kind: Literal["character", "npc", "other"]
    vitals: Vitals
    max_hp: Count
    ac: Number | None = 10
    size: Literal[0, 1, 2, 3, 4, 5] = 2
    saves_against_death: bool = False
    statuses: Annotated[tuple[Word, ...], Meta(max_length=200)] = ()
    reach: Feet = 5
    speeds: Speeds = Speeds()
    senses: Senses = Senses()
    ignores_difficult: bool = False
    effects: Annotated[tuple[ActiveEffect, ...], Meta(max_length=200)] = ()
    details: Details | None = None
    transformed: bool = False
    spare_hp: Count = 0
    thing: Literal["loot", "spell"] | None = None
    reactions: Annotated[tuple[Name, ...], Meta(max_length=MAX_REACTIONS)] = ()
    immunities: Conditions = ()
    imposed_by: dict[Literal["frightened", "grappled"], Annotated[tuple[Id, ...], Meta(max_length=200)]] = {}


class Token(Struct, frozen=True):
    """`uuid` is `Scene.<scene>.Token.<id>`. Tokens with no actor are left out.

    `creature` is the GM's mark, which says that it is a creature or that it is none (T2). `light` is what it
    carries. `senses` are those that Vision 5e gives it, in the scene's units; they replace its actor's.
    It `replaces` the tokens that it was before dnd5e made it anew, on leaving another form (T8).
    """

    uuid: Id
    scene: Id
    actor: Id
    name: Name
    place: Place
    disposition: Disposition = 1
    hidden: bool = False
    creature: bool | None = None
    light: Glow | None = None
    senses: Senses | None = None
    replaces: Annotated[tuple[Id, ...], Meta(max_length=MAX_TOKENS)] = ()


class Row(Struct, frozen=True):
    """A combatant."""

    id: Id
    actor: Id | None = None
    token: Id | None = None
    defeated: bool = False
    hidden: bool = False


class Combat(Struct, frozen=True):
    """A started combat, its rows in turn order. `age` is the seconds since its tracker last moved.

    One that was `left_running` is on a scene that is no longer played.
    """

    id: Id
    round: Count
    row: Id | None
    rows: Annotated[tuple[Row, ...], Meta(max_length=MAX_TOKENS)]
    skips_defeated: bool = False
    age: Seconds = 0
    left_running: bool = False


class Facts(Struct, frozen=True):
    """The scenes in play are those on which an actor with `Details` stands, or has candidates.

    `tokens` holds every token on them (past the limit, those nearest to such actors), and wherever they are,
    the tokens that the ledger names and those of its wild companions. `actors` holds the actors of those
    tokens, of the combats' rows, and all that the ledger or the message names. Whatever no longer exists is
    left out. `time` is the world's, in seconds. `protocol` is that of the tab which read them: the rules
    count on nothing that it cannot do.
    """

    ledger: Ledger = Ledger()
    edition: Literal[2014, 2024] = 2024
    time: Seconds = 0
    actors: Annotated[tuple[Actor, ...], Meta(max_length=2 * MAX_TOKENS)] = ()
    tokens: Annotated[tuple[Token, ...], Meta(max_length=MAX_TOKENS)] = ()
    combats: Annotated[tuple[Combat, ...], Meta(max_length=100)] = ()
    protocol: Count = 1

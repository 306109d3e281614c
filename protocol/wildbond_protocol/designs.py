"""What users write in the forms: the three kinds of creature, and the table's house rules.

Actors and tokens are named by their Foundry UUIDs. An id that Wildbond picks is a Foundry document id.
"""

from typing import Annotated, Literal

from msgspec import Meta

from wildbond_protocol.base import MAX_EFFECTS, Feet, Formula, Id, Name, Struct, Tagged, Text, Word

Score = Literal["str", "dex", "con", "int", "wis", "cha"]
Side = Literal["friendly", "hostile"]
Small = Annotated[int, Meta(ge=0, le=1_000)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
Scores = Annotated[tuple[Small, ...], Meta(min_length=6, max_length=6)]
DocumentId = Annotated[str, Meta(pattern="^[A-Za-z0-9]{16}$")]
ImagePath = Annotated[str, Meta(max_length=2_000)]

Trigger = Literal["attacks", "hits", "attacked", "is-hit", "turn-start", "turn-end", "arrives", "leaves"]
Target = Literal["character", "other", "allies", "enemies"]
Outcome = Literal[
    "damage", "healing", "temp-hp", "advantage", "disadvantage", "armor", "condition", "reminder", "item"
]
AbilityKind = Literal[
    "attack",
    "save",
    "aid",
    "advantage",
    "disadvantage",
    "heal",
    "item",
    "ride",
    "armor",
    "fly",
    "swim",
    "climb",
    "invented",
]
Rounds = Annotated[int, Meta(ge=1, le=100_000)]
Recharge = Annotated[int, Meta(ge=2, le=6)]
Mode = Literal["auto", "ask", "off"]
RollMode = Literal["advantage", "normal", "disadvantage"]


class Cost(Struct, frozen=True):
    """W12: what using an item (a UUID) costs, and the caregiver's lowest level for it.

    With `most`, its user chooses a cost from `ferocity` up to that.
    """

    item: Id
    ferocity: Small
    level: Small = 0
    most: Small | None = None


class Growth(Struct, frozen=True):
    """W15: it shares its caregiver's proficiency bonus. `hp` and `ac` are formulas of `@level` and `@prof`.

    An empty formula leaves that number to its sheet.
    """

    hp: Formula = ""
    ac: Formula = ""


class Area(Struct, frozen=True):
    """`feet` is a cone's or line's length, a sphere's or emanation's radius, or a cube's side."""

    shape: Literal["cone", "line", "sphere", "cube", "emanation"]
    feet: Feet
    width: Feet = 5


class Traits(Struct, frozen=True):
    """W14. The shares are the percentage of Ferocity that a rampage's hit adds."""

    preset: Literal["standard", "beastheart"] = "standard"
    gain_bonus: Modifier = 0
    left_after_rampage: Small = 0
    ally_share: Small = 50
    enemy_share: Small = 50
    always_calmed: bool = False
    picks_target: bool = False


class Origin(Struct, frozen=True):
    """What a new wild companion is copied from: `actor`, in a compendium or the world, with `items` added.

    All are UUIDs. An added item keeps its id. With no `img` it keeps the actor's picture.
    """

    actor: Id
    name: Name
    img: ImagePath = ""
    items: Annotated[tuple[Id, ...], Meta(max_length=MAX_EFFECTS)] = ()


class WildDesign(Tagged, frozen=True):
    """A wild companion. `attack` is an `Attack.id`. `side` is for a neutral or secret character (T3).

    `companion` is a world actor. To bind an unlinked token, the form gives it as `from_token` with a new
    UUID in `companion`, and `tame` makes that actor. An NPC's companion has its cards whispered to the GM,
    unless it is `shown`.
    """

    companion: Id
    caregiver: Id
    attack: Id | None = None
    from_token: Id | None = None
    side: Side | None = None
    traits: Traits = Traits()
    costs: Annotated[tuple[Cost, ...], Meta(max_length=200)] = ()
    shown: bool = False
    growth: Growth | None = None
    origin: Origin | None = None


class Effect(Struct, frozen=True):
    """S8 and C7: a target and an outcome. No `within` reaches anywhere.

    Damage, healing and temporary hit points use `formula`; armor adds `amount`; a condition allows a `save`
    against `dc`, by default the character's spell save DC; a reminder shows `text`. A condition lasts
    `rounds`, or with none until it is removed. A summon adds `upcast` to `formula` for each level by which
    its slot is above its spell. A follow-up that `joins_saves` also adds to spells that ask a save (S7).

    A summon's effect can be an `item`: the UUID of a dnd5e item, whose name is in `text`.
    """

    target: Target
    outcome: Outcome
    within: Feet | None = None
    formula: Formula = ""
    damage_type: Word = "force"
    attack_roll: bool = False
    amount: Modifier = 0
    condition: Word = ""
    save: Score | None = None
    dc: Small | None = None
    text: Text = ""
    rounds: Rounds | None = None
    upcast: Formula = ""
    item: Id | None = None
    joins_saves: bool = False


class SummonEffect(Struct, frozen=True):
    """S7: follow-up is hits/other/damage; assist, attacks/character/advantage; retaliate,
    is-hit/other/damage."""

    trigger: Trigger
    effect: Effect


class SummonDesign(Tagged, frozen=True):
    """A summon. `spell` is an item's id on the caster: a new one, or with `adopted` one that is there.

    Its token comes from `actor`, in the world or a compendium, or with none from `img`. It is placed
    within `range` of the caster and on their side of any wall, or with none, anywhere.
    """

    id: DocumentId
    caster: Id
    name: Name
    spell: DocumentId
    adopted: bool = False
    actor: Id | None = None
    img: ImagePath = ""
    tier: Literal["neutral", "strong"] = "neutral"
    lasts: Literal["rounds", "turns"] = "rounds"
    side: Side | None = None
    effects: Annotated[tuple[SummonEffect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    range: Feet | None = None


class Ability(Struct, frozen=True):
    """C7. `id` is also its item's id. Attack and heal use `formula`, armor `ac`, an invented one `effect`.

    A save is against `dc`, by default the handler's spell save DC. Failing it deals `formula` and imposes
    `condition` for `rounds`, or with none until it is removed. It catches all in its `area`, if it has one.

    Its `uses` come back with the handler's `rest`, or on a d6 of `recharge` or more. Fly, swim and climb give
    `speed`, or with none its walking speed. An `item` is the UUID of a dnd5e item, which is copied to the
    companion and says all of this itself.
    """

    id: DocumentId
    name: Name
    kind: AbilityKind
    description: Text = ""
    range: Feet = 5
    formula: Formula = ""
    damage_type: Word = "bludgeoning"
    ac: Small = 10
    effect: Effect | None = None
    save: Score = "dex"
    dc: Small | None = None
    on_save: Literal["none", "half"] = "none"
    condition: Word = ""
    rounds: Rounds | None = None
    area: Area | None = None
    uses: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    rest: Literal["short", "long"] = "long"
    recharge: Recharge | None = None
    speed: Feet | None = None
    item: Id | None = None


class CommandedDesign(Tagged, frozen=True):
    """A commanded companion. `companion` is the UUID that its actor has, or will have.

    `arrangement` names the handler's score that goes to each of its own, Strength to Charisma. `own_scores`
    replaces them where its `description` says so (C10). `spell_ability` is for a handler with none (C4).
    One that `grows` shares the handler's proficiency bonus (C11). Using `bring_in_item`, the id of an item
    of the handler's, brings it in.
    """

    companion: Id
    handler: Id
    name: Name
    img: ImagePath = ""
    description: Text = ""
    size: Literal["tiny", "sm", "med", "lg", "huge", "grg"] = "med"
    arrangement: Annotated[tuple[Score, ...], Meta(min_length=6, max_length=6)] = (
        "str",
        "dex",
        "con",
        "int",
        "wis",
        "cha",
    )
    own_scores: Scores | None = None
    spell_ability: Score | None = None
    side: Side | None = None
    upgrades: Small = 0
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MAX_EFFECTS)] = ()
    grows: bool = False
    bring_in_item: DocumentId | None = None


Design = WildDesign | SummonDesign | CommandedDesign


class Automation(Struct, frozen=True):
    """For each kind of ruling: automatic, ask the GM first, or off."""

    ferocity: Mode = "auto"
    rampage: Mode = "auto"
    death_saves: Mode = "auto"
    combat_end: Mode = "auto"
    concentration: Mode = "auto"
    duration: Mode = "auto"
    effects: Mode = "auto"


class HouseRules(Tagged, frozen=True):
    """Every Setting of the rules. `answer_seconds` is how long a player has, not counting pauses.

    `reaction_seconds` is how long a hit waits for its target's player. With 0 it does not.
    """

    hearing: Feet = 60
    threshold: Small = 10
    calm_skill: Word = "nat"
    calm_base: Modifier = 5
    dash_at_nearest: bool = False
    caster_turns_only: bool = False
    summons_unharmed: bool = False
    riding_needs_ability: bool = False
    answer_seconds: Annotated[int, Meta(ge=1, le=3_600)] = 30
    automation: Automation = Automation()
    ignore_light: bool = False
    conditions_by_dnd5e: bool = False
    reaction_seconds: Annotated[int, Meta(ge=0, le=3_600)] = 10
    gm_rolls: bool = False
    players_attack: bool = False

"""What a scenario file may hold, apart from its steps. docs/scenarios.md describes each key."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from wildbond.sim.scenario.words import (
    Amount,
    Choice,
    ChoicePurpose,
    Condition,
    DamageType,
    Distance,
    Face,
    Formula,
    Height,
    Purpose,
    Side,
    Skill,
    Spot,
    Total,
    Who,
)
from wildbond_protocol import designs
from wildbond_protocol.base import MAX_EFFECTS, MAX_TOKENS, Struct, Text, Word
from wildbond_protocol.designs import HouseRules, Modifier, Score, Scores, Small, Traits
from wildbond_protocol.facts import Senses
from wildbond_protocol.scene import MAX_LIGHTS, MAX_REGIONS, MAX_WALLS

MAX_BYTES = 2_000_000
MAX_CREATURES = MAX_TOKENS // 2
MAX_ROLES = 40
MAX_STEPS = 2_000
MAX_SPACES = 1_000

GridLine = Annotated[float, Meta(ge=0, le=MAX_SPACES)]
Span = Annotated[int, Meta(ge=1, le=MAX_SPACES)]
Barred = Literal["move", "sight", "sound"]
DoorState = Literal["closed", "open", "locked"]
# Both are in the order of Foundry's numbers.
GridType = Literal[
    "gridless", "square", "hex-odd-rows", "hex-even-rows", "hex-odd-columns", "hex-even-columns"
]
Diagonals = Literal[
    "equidistant", "exact", "approximate", "rectilinear", "alternating", "alternating-2", "illegal"
]


class Grid(Struct, frozen=True):
    type: GridType = "square"
    columns: Span = 40
    rows: Span = 40
    distance: Annotated[float, Meta(ge=0.1, le=1_000)] = 5
    units: Word = "ft"
    feet_per_unit: Annotated[float, Meta(ge=0.001, le=100_000)] | None = None


class Between(Struct, frozen=True):
    start: tuple[GridLine, GridLine] = field(name="from")
    end: tuple[GridLine, GridLine] = field(name="to")


class Wall(Between, frozen=True):
    blocks: tuple[Barred, ...] = ("move", "sight", "sound")
    limited: tuple[Literal["sight", "sound"], ...] = ()
    one_way: Literal["left", "right"] | None = None
    door: DoorState | None = None
    secret: bool = False
    name: Who | None = None


class Region(Between, frozen=True):
    kind: Literal["difficult", "danger", "water", "climb"]


class Lamp(Struct, frozen=True):
    at: Spot
    radius: Distance = 20


class Wild(Struct, frozen=True):
    caregiver: Who
    ferocity: Amount = 0
    reach: Distance = 5
    traits: Traits = Traits()


class Effect(Struct, frozen=True):
    """S7's `kind`, or the parts of S8. An ability's has no `trigger`."""

    kind: Literal["follow-up", "assist", "retaliate"] | None = None
    trigger: designs.Trigger | None = None
    target: designs.Target | None = None
    outcome: designs.Outcome | None = None
    within: Distance | None = None
    damage: Formula | None = None
    formula: Formula = "1d6"
    damage_type: DamageType = "force"
    attack_roll: bool = False
    amount: Modifier = 0
    condition: Condition | None = None
    save: Score | None = None
    dc: Small | None = None
    text: Text = ""
    rounds: designs.Rounds | None = None
    upcast: Formula | None = None
    item: Who | None = None


class Summon(Struct, frozen=True):
    caster: Who
    tier: Literal["neutral", "strong"] = "neutral"
    lasts: Literal["rounds", "turns"] | None = None
    range: Distance | None = None
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()


class Doing(Struct, frozen=True, kw_only=True):
    """What an ability and a feature both say. With 0 `rounds`, a condition lasts until it is removed."""

    name: Who
    description: Text = ""
    range: Distance | None = None
    damage: Formula | None = None
    damage_type: DamageType = "bludgeoning"
    healing: Formula = "1d6"
    save: Score = "dex"
    dc: Small | None = None
    on_save: Literal["none", "half"] = "none"
    condition: Condition | None = None
    rounds: Annotated[int, Meta(ge=0, le=100_000)] = 1
    area: designs.Area | None = None
    uses: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    rest: Literal["short", "long"] = "long"
    recharge: designs.Recharge | None = None


class Ability(Doing, frozen=True, kw_only=True):
    kind: designs.AbilityKind
    ac: Small = 10
    effect: Effect | None = None
    speed: Distance | None = None
    item: Who | None = None


class Feature(Doing, frozen=True, kw_only=True):
    """A dnd5e item of the world, with one activity, for an ability or a summon's effect to name."""

    kind: Literal["attack", "save", "damage", "heal", "temp-hp", "utility", "summon"]
    bonus: Modifier = 4
    affects: Literal["creature", "ally", "enemy", "self"] = "creature"
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    upcast: Formula | None = None
    spell: bool = False


class Commanded(Struct, frozen=True):
    handler: Who
    upgrades: Small = 0
    description: Text = ""
    spell_ability: Score | None = None
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MAX_EFFECTS)] = ()


class Item(Struct, frozen=True):
    """Something on a sheet. With a `cost`, it spends the Ferocity of its owner, or of their companion."""

    name: Who
    activation: Literal["action", "bonus", "reaction", "special"] = "action"
    cost: Small | None = None
    level: Small = 0


class Rider(Struct, frozen=True):
    save: Score | None = None
    dc: Small = 10
    condition: Condition | None = None
    damage: Formula | None = None
    damage_type: DamageType = "poison"
    on_save: Literal["none", "half"] = "none"
    text: Text = ""


class Weapon(Struct, frozen=True):
    bonus: Modifier = 4
    damage: Formula = "1d6 + 2"
    damage_type: DamageType = "piercing"
    rider: Rider | None = None


class Creature(Struct, frozen=True):
    at: Spot | None = None
    token: bool = True
    side: Side | None = None
    size: Annotated[float, Meta(ge=0.5, le=4)] | Literal["small"] = 1
    elevation: Height = 0
    hp: Amount = 30
    max_hp: Amount | None = None
    temp_hp: Amount = 0
    ac: Small = 10
    speed: Distance = 30
    fly: Distance = 0
    swim: Distance = 0
    climb: Distance = 0
    ignores_difficult: bool = False
    conditions: tuple[Condition, ...] = ()
    hidden: bool = False
    defeated: bool = False
    in_combat: bool | None = None
    kind: Literal["character", "npc", "other"] | None = None
    thing: Literal["loot", "spell"] | None = None
    creature: bool | None = None
    linked_to: Who | None = None
    level: Small = 1
    scores: Scores | None = None
    spell_ability: Literal[Score, "none"] = "wis"
    concentration_limit: Small = 1
    slots: Small | None = None
    senses: Senses = Senses()
    light: Distance = 0
    skills: dict[Skill, Modifier] = {}
    advantage_on: tuple[Skill, ...] = ()
    disadvantage_on: tuple[Skill, ...] = ()
    resists: tuple[DamageType, ...] = ()
    immune_to: tuple[DamageType, ...] = ()
    never: tuple[Condition, ...] = ()
    vulnerable_to: tuple[DamageType, ...] = ()
    weapon: Weapon = Weapon()
    items: Annotated[tuple[Item, ...], Meta(max_length=50)] = ()
    draft: bool = False
    wild: Wild | None = None
    summon: Summon | None = None
    commanded: Commanded | None = None


class D20(Struct, frozen=True):
    total: Total
    face: Face


class Rolls(Struct, frozen=True):
    ferocity: tuple[Amount, ...] = ()
    calm: tuple[Total | D20, ...] = ()
    tie: tuple[Amount, ...] = ()
    direction: tuple[Annotated[int, Meta(ge=1, le=8)], ...] = ()
    attack: tuple[Total | D20, ...] = ()
    damage: tuple[Amount, ...] = ()
    death: tuple[Face, ...] = ()
    duration: tuple[Amount, ...] = ()
    concentration: tuple[Total | D20, ...] = ()
    effect: tuple[Amount, ...] = ()
    save: tuple[Total | D20, ...] = ()
    recharge: tuple[Annotated[int, Meta(ge=1, le=6)], ...] = ()


class ExpectedCreature(Struct, frozen=True):
    present: bool | UnsetType = UNSET
    at: tuple[int, int] | UnsetType = UNSET
    elevation: Height | UnsetType = UNSET
    hp: int | UnsetType = UNSET
    max_hp: int | UnsetType = UNSET
    temp_hp: int | UnsetType = UNSET
    ac: int | UnsetType = UNSET
    speed: Distance | UnsetType = UNSET
    conditions: tuple[Condition, ...] | UnsetType = UNSET
    ferocity: int | UnsetType = UNSET
    left: int | UnsetType = UNSET
    death_saves: tuple[int, int] | UnsetType = UNSET
    concentrating: int | UnsetType = UNSET
    slots: int | UnsetType = UNSET
    uses: dict[str, int] | UnsetType = UNSET
    moved: Distance | UnsetType = UNSET
    path: tuple[tuple[int, int], ...] | UnsetType = UNSET


class ExpectedCard(Struct, frozen=True):
    """Some card must have all of this, and none of the lines in `without`."""

    step: int | None = None
    title: str | None = None
    state: Literal["open", "done", "refused", "failed", "undone", "overruled"] | None = None
    lines: tuple[str, ...] = ()
    without: tuple[str, ...] = ()


class Expect(Struct, frozen=True):
    asked: tuple[str, ...] | None = None
    refused: tuple[int, ...] | None = None
    open: tuple[Purpose, ...] | None = None
    cards: tuple[ExpectedCard, ...] = ()
    creatures: dict[str, ExpectedCreature] = {}


class Setting(Struct, frozen=True):
    """All of a scenario but its steps."""

    format: Literal[1] = 1
    title: Text = ""
    edition: Literal[2014, 2024] = 2024
    rules: HouseRules | None = None
    skip_defeated: bool = False
    tokens: bool = True
    scene: Annotated[str, Meta(min_length=1, max_length=1_000)] | None = None
    grid: Grid | None = None
    diagonals: Diagonals = "equidistant"
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_WALLS)] = ()
    regions: Annotated[tuple[Region, ...], Meta(max_length=MAX_REGIONS)] = ()
    light: Literal["bright", "dark"] | None = None
    lights: Annotated[tuple[Lamp, ...], Meta(max_length=MAX_LIGHTS)] = ()
    features: Annotated[tuple[Feature, ...], Meta(max_length=200)] = ()
    creatures: Annotated[dict[str, Creature], Meta(max_length=MAX_CREATURES)] = {}
    rolls: Rolls = Rolls()
    choices: dict[ChoicePurpose, tuple[Choice, ...]] = {}
    hold: tuple[Purpose, ...] = ()
    expect: Expect = Expect()

"""Events that the server raises itself, so that each creature gets a ruling of its own.

The journal stores them under their tags. Those that ignore unknown fields had more in journal format 1.
"""

from typing import Literal

from wildbond.runtime.deeds import Deed, Mark
from wildbond_protocol.answers import HpChanged, Rolled
from wildbond_protocol.base import Struct, Tagged
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Damage, DamagePart, Heal
from wildbond_protocol.designs import Effect, Score, Trigger
from wildbond_protocol.events import Damaged, Event, Revise
from wildbond_protocol.facts import Grown, Sheet
from wildbond_protocol.ledger import LastSeen, Turn
from wildbond_protocol.questions import Question
from wildbond_protocol.riders import OnSave


class TurnStarted(Tagged, frozen=True):
    """The character's own turn."""

    character: str
    turn: Turn
    skipped: bool = False


class TurnEnded(Tagged, frozen=True, forbid_unknown_fields=False):
    """Anybody's turn, as it concerns this character."""

    character: str
    turn: Turn
    own: bool
    skipped: bool = False


class Outage(Tagged, frozen=True, tag="turns-missed"):
    """All that happened while the rules were not running, for the GM to apply or drop."""

    events: tuple["AnyEvent", ...]


class BuffsLapsed(Tagged, frozen=True, tag="boons-lapsed"):
    character: str


class Orphaned(Tagged, frozen=True):
    """The actor that a design is stored for was deleted."""

    design: str


class Hindered(Tagged, frozen=True):
    """G4: something keeps this design's creature from its ruling, or no longer does."""

    design: str


class TokenInDoubt(Tagged, frozen=True):
    """T8: several tokens may be this character, or no longer."""

    character: str


class Source(Struct, frozen=True):
    """Whose effect it is. `attacker` is the creature's own actor, if that makes the attack rolls."""

    design: str
    name: str
    character: str
    attacker: str | None = None
    by_summon: bool = False


class Strike(Tagged, frozen=True):
    """An attack with an item. As an event, it is one that the GM has counted as a hit afterwards.

    An ability's or an effect's has its `source` and its `deed`.
    """

    actor: str
    activity: str
    target: str
    extra: int = 0
    what: Literal["attack", "bite"] = "attack"
    critical: bool = False
    source: Source | None = None
    deed: Deed | None = None


class Consequence(Struct, frozen=True):
    """W5: conditions, and the `damage` of an activity, unless the target makes the `save`."""

    conditions: tuple[str, ...] = ()
    damage: str | None = None
    save: Score | None = None
    dc: int = 0
    on_save: OnSave = "none"
    halved: bool = False


class RiderApplied(Tagged, frozen=True):
    """The GM has something follow a hit with `item`: what its card offered, or a save's other outcome."""

    actor: str
    target: str
    item: str
    consequence: Consequence
    source: Source | None = None
    timed: tuple[Mark, ...] = ()


class EffectLanded(Tagged, frozen=True):
    """The GM has counted an effect's attack as a hit, or given its save the other outcome, afterwards.

    `parts` are the dice, where those were rolled already. Release 1.0.0 wrote the `effect` for the `deed`.
    """

    source: Source
    effect: Effect | None
    actor: str
    critical: bool = False
    deed: Deed | None = None
    parts: tuple[DamagePart, ...] = ()
    halved: bool = False


class RechargeDue(Tagged, frozen=True):
    """The handler's turn has started, and an ability of this companion waits to recharge."""

    companion: str
    turn: Turn


class WildTurnStarted(Tagged, frozen=True, forbid_unknown_fields=False):
    """`during` is where the tracker stands, which for a skipped caregiver is on a later row."""

    companion: str
    during: Turn


class FightOver(Tagged, frozen=True):
    companion: str
    combat: str = ""


class HealingChanged(Tagged, frozen=True):
    """The GM has W10's healing follow a turn that was changed after its combat had ended."""

    companion: str
    by: int


class DeathSaveMissed(Tagged, frozen=True):
    companion: str
    round: int


class DeathSaveRuled(Tagged, frozen=True):
    companion: str
    passed: bool


class WildDrifted(Tagged, frozen=True):
    """A wild companion has lost its signature attack, or is marked as rampaging with no ruling open."""

    companion: str


class AttackMade(Tagged, frozen=True, tag="traded", forbid_unknown_fields=False):
    """A caster made an attack or was its target. `hit` is null where no target was recorded.

    It has `landed` once its damage is applied. With `only`, just that summon answers it.
    """

    caster: str
    role: Literal["attacker", "target"]
    other: str | None
    hit: bool | None
    landed: bool
    only: str | None = None


class SummonTriggered(Tagged, frozen=True, tag="summon-arrived"):
    """Arrival is a ruling apart from the cast, so that a new duration does not set its effects off again."""

    summon: str
    trigger: Trigger = "arrives"


class SummonHurt(Tagged, frozen=True):
    """Damage to a summon's token. It reaches the caster even if the summon is gone by its turn (S6)."""

    caster: str
    name: str
    damage: Damaged


class SaveOwed(Tagged, frozen=True):
    """Earlier damage whose save was never asked. Only the concentrations `at_stake` can be lost to it."""

    caster: str
    damage: Damaged
    at_stake: tuple[str, ...]


class ConcentrationLost(Tagged, frozen=True):
    caster: str
    at_stake: tuple[str, ...]


class SummonReturned(Tagged, frozen=True):
    """An override brought a summon back. The rest says how things stood when it left."""

    summon: str
    caster_was: LastSeen
    turn: Turn | None
    time: float
    conditions: tuple[str, ...]
    owed: tuple[AttackMade | SaveOwed, ...]


class SummonProlonged(Tagged, frozen=True):
    """The GM lengthened a summon's duration after its time ran out in `ruling`, and wants it back."""

    summon: str
    ruling: str
    by: int


class SummonDrifted(Tagged, frozen=True):
    """Something that the summon depends on has changed: its token, concentration, caster or the time."""

    summon: str


class CompanionDrifted(Tagged, frozen=True):
    """A commanded companion's token was deleted, or it and its rider have come apart."""

    companion: str


class Outgrown(Tagged, frozen=True):
    companion: str
    numbers: Grown | None


class NumbersChanged(Tagged, frozen=True):
    companion: str
    sheet: Sheet


class Gain(Tagged, frozen=True):
    """A stake: the die gave Ferocity, on top of `before`, with `foes` adjacent. 1.0.0 kept no `bonus`."""

    companion: str
    before: int
    foes: int
    combat: str
    bonus: int | None = None


class Duration(Tagged, frozen=True):
    """A stake: the die gave the time of the summon that hangs on this concentration."""

    summon: str
    concentration: str


class Verdict(Tagged, frozen=True):
    """A stake: the roll passed or failed against `dc`, and these events would follow either outcome.

    Where `on_fail` is `only_offered`, the GM gets a button for it instead.
    """

    what: str
    dc: int | None
    passed: bool
    on_pass: "AnyEvent | None" = None
    on_fail: "AnyEvent | None" = None
    only_offered: bool = False


class Offer(Tagged, frozen=True):
    """A stake: no roll, but a button that raises this event once.

    Of the offers that corrections make for one roll, only the newest can be taken, and only one of them,
    unless each is a difference that `adds_up` with the others.
    """

    event: "AnyEvent"
    adds_up: bool = False


class Halved(Tagged, frozen=True):
    """A stake: a save let only half of the roll through, to these `actors`, or with none to all."""

    actors: tuple[str, ...] = ()


Stake = Gain | Duration | Verdict | Offer | Halved


class PastRoll(Struct, frozen=True):
    """A step of an earlier ruling. `rolled` is as it fell; `total` and the stake, as they were corrected.

    `hits` are the damage and healing that came of it. `owed` is, for each actor, how much of the difference
    the last correction could not make, as a number had met its floor or its maximum.
    """

    question: Question | None = None
    rolled: Rolled | None = None
    total: int | None = None
    stake: Stake | None = None
    hits: tuple[tuple[Damage | Heal, HpChanged], ...] = ()
    owed: dict[str, int] = {}


class Correction(Tagged, frozen=True):
    """G3: an override that comes after play has moved on. `rolls` are the old ruling's, by step."""

    order: Revise
    rolls: dict[str, PastRoll]
    title: Line
    private: bool
    subjects: tuple[str, ...]


AnyEvent = (
    Event
    | TurnStarted
    | TurnEnded
    | Outage
    | BuffsLapsed
    | Orphaned
    | Hindered
    | TokenInDoubt
    | Strike
    | RiderApplied
    | EffectLanded
    | RechargeDue
    | Correction
    | WildTurnStarted
    | FightOver
    | HealingChanged
    | DeathSaveMissed
    | DeathSaveRuled
    | WildDrifted
    | AttackMade
    | SummonTriggered
    | SummonHurt
    | SaveOwed
    | ConcentrationLost
    | SummonReturned
    | SummonProlonged
    | SummonDrifted
    | CompanionDrifted
    | NumbersChanged
    | Outgrown
)

"""Events that the rules raise themselves, so that each creature gets a ruling of its own."""

from typing import Literal

from wildbond_protocol.base import Tagged
from wildbond_protocol.events import Damaged, Event
from wildbond_protocol.facts import Sheet
from wildbond_protocol.ledger import Turn


class WildTurnStarted(Tagged, frozen=True):
    """`during` is where the tracker stands, which for a skipped caregiver is on a later row."""

    companion: str
    during: Turn
    missed: bool = False


class TurnStarted(Tagged, frozen=True):
    """The character's own turn."""

    character: str
    turn: Turn
    skipped: bool = False


class TurnEnded(Tagged, frozen=True):
    """Anybody's turn, as it concerns this character."""

    character: str
    turn: Turn
    own: bool
    skipped: bool = False
    missed: bool = False


class FightOver(Tagged, frozen=True):
    companion: str


TurnEvent = WildTurnStarted | TurnStarted | TurnEnded | FightOver


class TurnsMissed(Tagged, frozen=True):
    """What an outage hid, for the GM to apply or drop."""

    events: tuple[TurnEvent, ...]


class Traded(Tagged, frozen=True):
    """A caster made an attack or was its target. `hit` is null where no target was recorded.

    It is `resumed` after standing aside, when only the hit is left to settle.
    """

    caster: str
    role: Literal["attacker", "target"]
    other: str | None
    hit: bool | None
    landed: bool
    resumed: bool = False


class SummonArrived(Tagged, frozen=True):
    """Apart from the cast, so that a new duration does not set its effects off again."""

    summon: str


class SummonHurt(Tagged, frozen=True):
    """Damage to a summon's token. It reaches the caster even if the summon is gone by its turn (S6)."""

    caster: str
    name: str
    damage: Damaged


class SummonDrifted(Tagged, frozen=True):
    """Something that the summon stands on has changed: its token, concentration, caster or the time."""

    summon: str


class CompanionDrifted(Tagged, frozen=True):
    """A commanded companion's token was deleted, or it and its rider have come apart."""

    companion: str


class NumbersChanged(Tagged, frozen=True):
    companion: str
    sheet: Sheet


class WildDrifted(Tagged, frozen=True):
    """A wild companion has lost its signature attack, or is marked as rampaging with no ruling open."""

    companion: str


class BoonsLapsed(Tagged, frozen=True):
    character: str


class Orphaned(Tagged, frozen=True):
    """The actor that a design is stored for was deleted."""

    design: str


# These only keep tokens and numbers in step, so they are no sign that play has moved on.
Housekeeping = SummonDrifted | CompanionDrifted | NumbersChanged

AnyEvent = (
    Event
    | TurnEvent
    | TurnsMissed
    | Traded
    | SummonArrived
    | SummonHurt
    | SummonDrifted
    | CompanionDrifted
    | NumbersChanged
    | WildDrifted
    | BoonsLapsed
    | Orphaned
)

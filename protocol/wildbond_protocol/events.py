"""What calls for a ruling: things that happened (past tense), and things that a user asks for (verbs).

The module reports nothing that Wildbond's own commands and rolls did: the server follows those up itself.
"""

from typing import Annotated, Literal

from msgspec import Meta

from wildbond_protocol.base import MAX_TOKENS, Count, Id, Number, Tagged, Text, Word
from wildbond_protocol.designs import Design, HouseRules
from wildbond_protocol.ledger import Ids, Key, Turn
from wildbond_protocol.scene import Place


class TurnChanged(Tagged, frozen=True):
    """The tracker moved, in either direction. The server works out which turns ended and started (T6).

    It is sent only while connected: after an outage the server finds the gap in the facts.
    """

    turn: Turn


class CombatEnded(Tagged, frozen=True):
    """A started combat was deleted. `actors` had rows in it."""

    combat: Id
    actors: Ids = ()


class Damaged(Tagged, frozen=True):
    """One source of damage to an actor that has orders: after resistances, before temporary hit points.

    It is sent even when the amount is 0, and for an actor at 0 hit points. `source` is the damage roll's
    chat message, and `area` says that it came from an area effect.
    """

    actor: Id
    amount: Count
    hp_before: Number
    temp_before: Count = 0
    critical: bool = False
    source: Id | None = None
    area: bool = False


class Healed(Tagged, frozen=True):
    """Healing, or `temporary` hit points, that an actor with the order `shares_hp` did not take."""

    actor: Id
    amount: Count
    temporary: bool = False


class ConditionChanged(Tagged, frozen=True):
    """An actor's conditions or hit points changed. Optional: the server also sees it in `changed`."""

    actor: Id


class Attacked(Tagged, frozen=True):
    """One attack roll by or at an actor that has orders. `ac` is the recorded one: null is total cover.

    A roll with several targets is sent for each.
    """

    attacker: Id
    total: Number
    target: Id | None = None
    ac: Number | None = None
    critical: bool = False
    fumble: bool = False


class Used(Tagged, frozen=True):
    """An actor that has orders used an item (a UUID) from its sheet. `activation` is dnd5e's word.

    `ferocity` is the cost that its user chose, where that is variable (W12).
    """

    actor: Id
    item: Id
    name: Text = ""
    activation: Word = ""
    ferocity: Count | None = None


class Attempted(Tagged, frozen=True):
    """A standing order stopped the use of an `item`, or a move to `destination`."""

    actor: Id
    item: Id | None = None
    name: Text = ""
    destination: Place | None = None


class Rested(Tagged, frozen=True):
    """A handler, or a caster whose summon is here, finished a rest.

    `regained` is what their Hit Dice have rolled since the last one, however little they needed.
    `hit_points` are what each of their companions had at that moment.
    """

    actor: Id
    kind: Literal["short", "long"]
    regained: Count = 0
    hit_points: Annotated[dict[Id, Number], Meta(max_length=MAX_TOKENS)] = {}


class Propose(Tagged, frozen=True):
    """Save a design: at once for a GM, as a draft for a player.

    One that cannot be saved goes back to its author as a `returned-draft`. A GM's does so only with `keep`.
    """

    design: Design
    keep: bool = False


class DiscardDraft(Tagged, frozen=True):
    """Forget the sender's own `returned-draft` of this design."""

    design: Key


class Approve(Tagged, frozen=True):
    """`draft` is the id of the draft that the GM read, so that a later one is not approved unseen."""

    design: Key
    draft: Id | None = None


class Reject(Tagged, frozen=True):
    """Send a draft back to its author. `draft` is as in `approve`."""

    design: Key
    draft: Id | None = None
    reason: Text = ""


class Unbind(Tagged, frozen=True):
    design: Key


class Cast(Tagged, frozen=True):
    """Cast a summon, nothing paid yet. `usage` is the module's own text, handed back in `consume`.

    With no `place` it appears beside the caster. `drop` is the concentration that the player chose to end.
    """

    summon: Id
    place: Place | None = None
    usage: Text = ""
    drop: Id | None = None


class EndSummon(Tagged, frozen=True):
    summon: Id


class MoveSummon(Tagged, frozen=True):
    summon: Id
    place: Place


class BringIn(Tagged, frozen=True):
    """With a `usage`, as in `cast`, the handler's item that brings it in is paid for."""

    companion: Id
    place: Place | None = None
    usage: Text = ""


class Direct(Tagged, frozen=True):
    """Command a companion: move to `place`, then use `ability` (its id or name) on `target` (an actor).

    With `move_after` the ability comes first. With `approach` and no place, it finds its own way to the
    target. `others` are further targets, and an area may have an `aim` in place of any.
    """

    companion: Id
    place: Place | None = None
    ability: Id | None = None
    target: Id | None = None
    approach: bool = False
    move_after: bool = False
    others: Ids = ()
    aim: Place | None = None


class Dismiss(Tagged, frozen=True):
    companion: Id


class Ride(Tagged, frozen=True):
    companion: Id
    mounted: bool


class BringAlong(Tagged, frozen=True):
    """T8: bring a character's creatures to the character's scene."""

    character: Id


class OverrideFerocity(Tagged, frozen=True):
    companion: Id
    value: Count


class Calm(Tagged, frozen=True):
    """Stop a rampage that is threatened or under way. The companion keeps its Ferocity."""

    companion: Id


class ForceRampage(Tagged, frozen=True):
    companion: Id


SenseVerdict = Literal["senses", "does-not-sense", "by-the-map"]


class RuleOnSenses(Tagged, frozen=True):
    """T5: whether one token's creature senses another's. The GM is asked for what is left out."""

    observer: Id
    other: Id | None = None
    verdict: SenseVerdict | None = None


class AdjustTime(Tagged, frozen=True):
    """Add rounds or turns to a summon, or take them away."""

    summon: Id
    value: Number


class Identify(Tagged, frozen=True):
    """T8: say which of a scene's unlinked tokens is this character or wild companion, or that none is."""

    actor: Id
    scene: Id
    token: Id | None = None


class Revive(Tagged, frozen=True):
    """Bring a dead wild companion back to life."""

    companion: Id


class Undo(Tagged, frozen=True):
    ruling: Id


class Revise(Tagged, frozen=True):
    """Change one step of a ruling and run what follows again. `value` goes with `type`."""

    ruling: Id
    step: Key
    action: Literal[
        "reroll", "type", "pass", "fail", "retarget", "skip", "advantage", "normal", "disadvantage"
    ]
    value: Number = 0


class Allow(Tagged, frozen=True):
    """G2: do what a ruling refused."""

    ruling: Id


class SetHouseRules(Tagged, frozen=True):
    rules: HouseRules


class Pause(Tagged, frozen=True):
    """Pause or resume one design's creature, or with none, everything."""

    paused: bool
    design: Key | None = None


Report = (
    TurnChanged | CombatEnded | Damaged | Healed | ConditionChanged | Attacked | Used | Attempted | Rested
)
PlayerIntent = (
    Propose | DiscardDraft | Cast | EndSummon | MoveSummon | BringIn | Direct | Dismiss | Ride | BringAlong
)
GmIntent = (
    Approve
    | Reject
    | Unbind
    | OverrideFerocity
    | Calm
    | ForceRampage
    | RuleOnSenses
    | AdjustTime
    | Undo
    | Revise
    | Allow
    | SetHouseRules
    | Pause
    | Identify
    | Revive
)
Intent = PlayerIntent | GmIntent
Event = Report | Intent

"""What the server works out from the facts for every client to hold: standing orders, and the panel.

The leading tab relays both. Clients obey the orders only while they hear its heartbeat.
"""

from typing import Literal

from wildbond_protocol.base import Struct
from wildbond_protocol.cards import Button, Line
from wildbond_protocol.commanding import Offer
from wildbond_protocol.designs import Design
from wildbond_protocol.questions import Sketch


class RollOrder(Struct, frozen=True):
    """Something that joins the attacks which the actor makes, or those of which it is the `target`.

    `others` limits it to attacks whose other party is one of these actors. Damage joins the attack's damage
    roll, and with `saves`, that of a spell which asks a save. `source` names the creature that gives it.
    """

    kind: Literal["advantage", "disadvantage", "damage"]
    source: str
    role: Literal["attacker", "target"] = "attacker"
    others: tuple[str, ...] | None = None
    formula: str = ""
    damage_type: str = ""
    saves: bool = False


class ActorOrders(Struct, frozen=True):
    """Any actor with orders has its damage, attacks and uses reported.

    `own_saves` suppresses dnd5e's concentration prompt. With `shares_hp`, damage and healing are reported
    and not applied. `no_moves` stops players moving it and `no_items` using any item but those in `leave`;
    `gates` stops anyone using an item, by UUID. Each holds the reason, and the attempt is reported.
    `spells` maps an item's id to the summon that using it casts, and `brings` to the companion that using it
    brings in. A player's move of its token is sent as `move-summon` for the summon in `moves_as`.
    """

    own_saves: bool = False
    shares_hp: bool = False
    no_moves: Line | None = None
    no_items: Line | None = None
    leave: tuple[str, ...] = ()
    gates: dict[str, Line] = {}
    spells: dict[str, str] = {}
    rolls: tuple[RollOrder, ...] = ()
    brings: dict[str, str] = {}
    moves_as: str | None = None


class Prey(Struct, frozen=True):
    """Whom a companion would go for. A `secret` one is not relayed to players."""

    text: Line
    sketch: Sketch | None = None
    secret: bool = False


class Forecast(Struct, frozen=True):
    """The chance, from 0 to 1, of a rampage on the next turn."""

    chance: float
    approximate: bool = False
    prey: Prey | None = None


class Action(Struct, frozen=True):
    """W12: an `item` of the actor `user` that costs Ferocity. With `most`, up to that much may be spent.

    One with a `refusal` can still be tried, so that the GM can allow it.
    """

    item: str
    user: str
    cost: int
    most: int | None = None
    refusal: Line | None = None


class CreatureView(Struct, frozen=True):
    """One row of the panel, for the GM and its `owners`. The first of its `lines` is its state in brief.

    `badge` goes beside its character in the tracker, and `mark` on its token. What the map shows of a
    `secret` one is for the GM alone (G5). `troubles` and `cures` are those of its lines and buttons that say
    why it cannot act, and mend that (G4).
    """

    key: str
    kind: Literal["wild", "summon", "commanded"]
    name: str
    character: str
    owners: tuple[str, ...]
    actor: str | None = None
    token: str | None = None
    present: bool = False
    paused: bool = False
    flies: bool = False
    secret: bool = False
    ferocity: int | None = None
    rampaging: bool = False
    hit_points: tuple[int, int] | None = None
    badge: Line | None = None
    mark: Line | None = None
    lines: tuple[Line, ...] = ()
    forecast: Forecast | None = None
    actions: tuple[Action, ...] = ()
    offers: tuple[Offer, ...] = ()
    buttons: tuple[Button, ...] = ()
    troubles: tuple[Line, ...] = ()
    cures: tuple[Button, ...] = ()


class DraftView(Struct, frozen=True):
    key: str
    design: Design
    owners: tuple[str, ...]
    lines: tuple[Line, ...]
    buttons: tuple[Button, ...]


class Notice(Struct, frozen=True):
    """Something for the GM to mend, in a `scene`'s configuration or a `design`'s form."""

    text: Line
    scene: str | None = None
    design: str | None = None

"""What a world holds: everything here survives a reload, and is in a backup."""

from typing import Literal, TypeVar

import msgspec

from wildbond_protocol.answers import Answer
from wildbond_protocol.cards import Card
from wildbond_protocol.designs import CommandedDesign, Design, Score, SummonDesign, WildDesign
from wildbond_protocol.events import Event
from wildbond_protocol.facts import ActiveEffect, Bonus, Disposition, Grown, Senses, Speeds, Vitals
from wildbond_protocol.items import ItemFacts
from wildbond_protocol.ledger import Ledger
from wildbond_protocol.messages import Sender
from wildbond_protocol.riders import Rider
from wildbond_protocol.scene import Glow, Place, Scene

T = TypeVar("T")
Size = Literal[0, 1, 2, 3, 4, 5]

GM = Sender(user="gm", name="GM", gm=True)
SCORES: tuple[Score, ...] = ("str", "dex", "con", "int", "wis", "cha")


class Gone(Exception):
    """A document that was named no longer exists."""


class Item(msgspec.Struct):
    """An item with one activity. `activation` is dnd5e's word for what using it takes.

    One that Wildbond wrote or can copy is `written`, as the module would read it.
    """

    id: str
    name: str
    kind: Literal["attack", "heal", "spell", "feature"] = "feature"
    activation: str = "action"
    formula: str = ""
    damage_type: str = ""
    bonus: int = 0
    reach: float = 5
    melee: bool = True
    before_adoption: "Item | None" = None
    rider: Rider | None = None
    rider_damage: "Item | None" = None
    written: ItemFacts | None = None
    upcast: str = ""

    @property
    def activity(self) -> str:
        return f"{self.id}.activity00000000"


class PendingEvent(msgspec.Struct):
    """An event that waits for the server. `at` is the table's clock when it happened."""

    id: str
    event: Event
    sender: Sender
    at: float


class BeforeTaming(msgspec.Struct):
    """What a beast had before it was made a companion."""

    owners: tuple[str, ...]
    saves_against_death: bool
    dispositions: dict[str, Disposition]
    disposition: Disposition = 1


class ActorDocument(msgspec.Struct):
    """`applied` holds the answers to commands, by request id. `reports` wait for the server.

    `slots` is None for a caster who never runs out. A linked actor's other form names its `original`, and an
    unlinked one's holds what it was `before_form`. `disposition` is what a new token of it gets.
    """

    uuid: str
    name: str
    vitals: Vitals
    max_hp: int
    kind: Literal["character", "npc", "other"] = "npc"
    ac: int = 10
    size: Size = 2
    level: int = 1
    scores: tuple[int, ...] = (10,) * 6
    speeds: Speeds = Speeds(walk=30)
    senses: Senses = Senses()
    ignores_difficult: bool = False
    spell_ability: Score | None = None
    concentration_limit: int = 1
    slots: int | None = None
    skills: dict[str, Bonus] = {}
    damage_factors: dict[str, float] = {}
    conditions: list[str] = []
    immunities: tuple[str, ...] = ()
    imposed_by: dict[Literal["frightened", "grappled"], tuple[str, ...]] = {}
    effects: list[ActiveEffect] = []
    items: dict[str, Item] = {}
    owners: tuple[str, ...] = ()
    saves_against_death: bool = False
    ferocity: int = 0
    built: bool = False
    grown: Grown | None = None
    before_growth: Grown | None = None
    before_taming: BeforeTaming | None = None
    applied: dict[str, Answer] = {}
    reports: list[PendingEvent] = []
    disposition: Disposition = 1
    thing: Literal["loot", "spell"] | None = None
    original: str | None = None
    before_form: "ActorDocument | None" = None


class TokenDocument(msgspec.Struct):
    """`creature` is the GM's mark. `formerly` are the UUIDs that it had when it took another form."""

    uuid: str
    actor: str
    name: str
    place: Place
    disposition: Disposition = 1
    hidden: bool = False
    creature: bool | None = None
    formerly: tuple[str, ...] = ()
    light: Glow | None = None

    @property
    def is_linked(self) -> bool:
        return not self.actor.startswith(f"{self.uuid}.")

    @property
    def scene(self) -> str:
        return scene_of(self.uuid)


class Combatant(msgspec.Struct):
    id: str
    actor: str
    token: str | None = None
    defeated: bool = False


class CombatDocument(msgspec.Struct):
    """A started combat. `turn` counts `rows` from 0, and `moved_at` is on the table's clock.

    `moved_during` is the scene that was active when its tracker last moved.
    """

    id: str
    rows: list[Combatant]
    moved_at: float
    round: int = 1
    turn: int = 0
    moved_during: str | None = None

    @property
    def row(self) -> str | None:
        return self.rows[self.turn].id if self.rows else None

    def remove(self, leaving: list[Combatant]) -> None:
        """The turn stays with its combatant, or passes to the next that is left."""
        turn = sum(row not in leaving for row in self.rows[: self.turn])
        self.rows = [row for row in self.rows if row not in leaving]
        if leaving and turn == len(self.rows):
            self.round += 1
            turn = 0
        self.turn = turn


class Documents(msgspec.Struct):
    """`kept` is the first answer to each question, by request id. `time` is the world's, in seconds.

    `combat` is the one whose tracker moved last, and `other_combats` were never ended. `items` are the
    world's own, by UUID, and `posted` the names of those whose cards were posted, by request id.
    """

    edition: Literal[2014, 2024] = 2024
    skips_defeated: bool = False
    game_paused: bool = False
    time: float = 0
    active_scene: str | None = None
    scenes: dict[str, Scene] = {}
    actors: dict[str, ActorDocument] = {}
    tokens: dict[str, TokenDocument] = {}
    combat: CombatDocument | None = None
    other_combats: list[CombatDocument] = []
    ledger: Ledger = Ledger()
    cards: dict[str, Card] = {}
    kept: dict[str, Answer] = {}
    items: dict[str, Item] = {}
    posted: dict[str, str] = {}

    @property
    def combats(self) -> list[CombatDocument]:
        """The one that moved last comes first."""
        return [self.combat, *self.other_combats] if self.combat else self.other_combats

    def own_form(self, actor: ActorDocument) -> ActorDocument:
        return actor.before_form or self.actors.get(actor.original or "") or actor

    def entries(self, kind: type[T]) -> list[T]:
        return [entry for entry in self.ledger.entries.values() if isinstance(entry, kind)]

    def actor(self, uuid: str) -> ActorDocument:
        if uuid not in self.actors:
            raise Gone(uuid)
        return self.actors[uuid]

    def token(self, uuid: str) -> TokenDocument:
        if uuid not in self.tokens:
            raise Gone(uuid)
        return self.tokens[uuid]

    def tokens_of(self, actor: str) -> list[TokenDocument]:
        return [token for token in self.tokens.values() if token.actor == actor]

    def is_defeated(self, row: Combatant) -> bool:
        actor = self.actors.get(row.actor)
        return row.defeated or (actor is not None and "dead" in actor.conditions)

    def delete_token(self, uuid: str) -> None:
        """Its rows in the tracker go with it, and so does its actor if it is unlinked."""
        token = self.tokens.pop(uuid, None)
        if token and token.actor.startswith(f"{uuid}."):
            self.actors.pop(token.actor, None)
        for combat in self.combats:
            combat.remove([row for row in combat.rows if row.token == uuid])

    def repoint(self, uuid: str, token: TokenDocument) -> None:
        """Put a token in the place of the one with this UUID, in the trackers too."""
        self.tokens[token.uuid] = token
        for row in (row for combat in self.combats for row in combat.rows if row.token == uuid):
            row.token, row.actor = token.uuid, token.actor


def character_of(design: Design) -> str:
    match design:
        case WildDesign():
            return design.caregiver
        case SummonDesign():
            return design.caster
        case CommandedDesign():
            return design.handler


def scene_of(token: str) -> str:
    return token.split(".")[1]


def unlinked_actor(token: str, base_actor: str) -> str:
    """The UUID of the actor that an unlinked token holds."""
    return f"{token}.{base_actor}"

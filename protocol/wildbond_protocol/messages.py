"""The frames on the websocket, one JSON object each.

A tab says `hello` and gets a `role`. The one that leads sends the scenes in play and then `sync`; the server
answers with whatever was left open. Facts are read as a frame is sent, never earlier, and each scene in play
is sent before the first facts that need it.
"""

from typing import Literal

import msgspec

from wildbond_protocol.answers import Answer
from wildbond_protocol.base import Count, Id, Name, Seconds, Struct, Tagged, Word
from wildbond_protocol.cards import Card, Line
from wildbond_protocol.commanding import Candidate, Diagram
from wildbond_protocol.commands import Command
from wildbond_protocol.designs import Design
from wildbond_protocol.events import Direct, Event
from wildbond_protocol.facts import Facts
from wildbond_protocol.questions import Question
from wildbond_protocol.scene import Scene, SceneChange
from wildbond_protocol.views import ActorOrders, CreatureView, DraftView, Notice


class Hello(Tagged, frozen=True, forbid_unknown_fields=False):
    """The first frame. Any version can read it. `world` and `lineage` together name the table."""

    protocol: Count
    version: Word
    code: Name
    world: Id
    tab: Id
    lineage: Word = ""
    title: Name = ""
    user: Name = ""


class SceneSent(Tagged, frozen=True):
    """A whole scene: once for each lead, and again when its grid, size or units change."""

    scene: Scene


class SceneChanged(Tagged, frozen=True):
    change: SceneChange


class SceneDropped(Tagged, frozen=True):
    """The scene is no longer in play."""

    scene: Id


class Sync(Tagged, frozen=True):
    """The facts, on taking the lead. Events that wait to be sent follow it, and then a `changed`."""

    facts: Facts


class Changed(Tagged, frozen=True):
    """The facts, shortly after any of them changed, by anyone's hand or ours. `id` is new each time."""

    id: Id
    facts: Facts


class Sender(Struct, frozen=True):
    """The user behind an event, as Foundry names them, never as a payload does."""

    user: Id
    name: Name = ""
    gm: bool = False


class Happened(Tagged, frozen=True):
    """An event, `age` seconds after it happened. It is sent again under its `id` until it is `received`."""

    id: Id
    event: Event
    sender: Sender
    facts: Facts
    age: Seconds = 0


class Reply(Tagged, frozen=True):
    """The answer to the request with this `id`. A late or second one is ignored."""

    id: Id
    answer: Answer
    facts: Facts


class Shown(Tagged, frozen=True):
    """A card that is not `open` is in the chat log. Until then it is sent again on each `sync`."""

    id: Id


class Inquiry(Tagged, frozen=True):
    """A form wants a design's `preview`. Nothing changes."""

    id: Id
    design: Design
    facts: Facts


class Rehearse(Tagged, frozen=True):
    """A handler wants the `rehearsal` of a command that they may give. Nothing changes."""

    id: Id
    order: Direct
    facts: Facts


class Role(Tagged, frozen=True):
    """Sent on pairing, and whenever it changes. A tab that does not lead sends nothing."""

    lead: bool
    version: str


class Beat(Tagged, frozen=True):
    """Sent to every paired tab each `BEAT_SECONDS`. The one that leads passes it on to the other clients."""


class Received(Tagged, frozen=True):
    """The event is in the journal."""

    id: str


class Request(Tagged, frozen=True):
    """A command or a question of a ruling. One that is open is sent again on each `sync`."""

    id: str
    ruling: str
    body: Command | Question


class Withdraw(Tagged, frozen=True):
    """The question needs no answer any more."""

    id: str


class ShowCard(Tagged, frozen=True):
    """Write the card, before any request that follows it."""

    card: Card


class Orders(Tagged, frozen=True):
    """All the standing orders, by actor. They replace the ones before."""

    actors: dict[str, ActorOrders]
    answer_seconds: int


class Outlook(Tagged, frozen=True):
    """All that the panel, the tracker and the token HUD show. It replaces the one before."""

    creatures: tuple[CreatureView, ...] = ()
    drafts: tuple[DraftView, ...] = ()
    notices: tuple[Notice, ...] = ()
    paused: bool = False


class Preview(Tagged, frozen=True):
    """A design's numbers with their working, and why it cannot be saved. `slots` counts its abilities'."""

    id: str
    lines: tuple[Line, ...] = ()
    problems: tuple[Line, ...] = ()
    slots: int = 0


class Rehearsal(Tagged, frozen=True):
    """What a command would do, or why it would be refused, as far as its handler can know (G5).

    One that names neither a target nor an aim gets the `candidates`, nearest first. A `doubtful` one may be
    a slip of the hand, such as a bite at an ally, and is given only on a second press.
    """

    id: str
    lines: tuple[Line, ...] = ()
    refusal: Line | None = None
    diagram: Diagram | None = None
    candidates: tuple[Candidate, ...] = ()
    doubtful: bool = False


class Problem(Tagged, frozen=True):
    """Something that the GM should know, with `detail` in English. The first four close the connection.

    `about` is the id of the frame that was refused, where it could be read: sending it again will not help.
    """

    code: Literal[
        "unpaired", "update-module", "update-server", "busy", "malformed", "limit", "journal", "bug"
    ]
    detail: str = ""
    about: str | None = None


BEAT_SECONDS = 2

TableMessage = (
    SceneSent | SceneChanged | SceneDropped | Sync | Changed | Happened | Reply | Shown | Inquiry | Rehearse
)
ClientMessage = Hello | TableMessage
ServerMessage = (
    Role | Beat | Received | Request | Withdraw | ShowCard | Orders | Outlook | Preview | Rehearsal | Problem
)

encode = msgspec.json.Encoder().encode
decode_client_message = msgspec.json.Decoder(ClientMessage).decode
decode_server_message = msgspec.json.Decoder(ServerMessage).decode

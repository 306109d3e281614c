"""What users read and press. The server sends the working; the language file supplies the words."""

from typing import Literal

from wildbond_protocol.base import Struct
from wildbond_protocol.events import Intent

Tone = Literal["plain", "calm", "edge", "rampage", "good", "harm"]


class Line(Struct, frozen=True):
    """The text at `WILDBOND.<key>`. `args` fill its placeholders as plain text, and are never markup.

    `terms` fill placeholders too, each with the text at `WILDBOND.Term.<value>`, or else the value itself.
    The module shows a value that is a document's UUID as that document's name.
    """

    key: str
    args: dict[str, str | int] = {}
    terms: dict[str, str] = {}
    audience: Literal["all", "gm", "players"] = "all"


class Button(Struct, frozen=True):
    """Pressing it sends `intent`. `needs` says what the module collects and puts in the intent first.

    `number` sets `value`; `place` sets `place`, pointed at on the map; `command` sets `ability`, `target`
    and `place`. A button with a `refusal` can still be pressed, so that the GM can allow it.
    """

    label: Line
    intent: Intent
    needs: Literal["number", "place", "command"] | None = None
    gm_only: bool = True
    on_hud: bool = False
    cost: Line | None = None
    refusal: Line | None = None


class Speaker(Struct, frozen=True):
    """The creature whose name and portrait head a card."""

    name: str
    actor: str


class Meter(Struct, frozen=True):
    """A companion's Ferocity when its ruling began and ended. A turn's card has the `combat` and `round`."""

    before: int
    value: int
    threshold: int
    combat: str | None = None
    round: int = 0


class Throw(Struct, frozen=True):
    """A roll that has counted, by the id of its request."""

    id: str
    label: Line
    total: int


class Look(Struct, frozen=True):
    """How a card is laid out. A `headline` is a deed and then any result; with none, the title leads.

    The players read `players_headline` where they have one of their own. `folded` has the keys of the lines
    that fold away, and `spare` those of the buttons' labels that join `more`. A `slim` card is one line.
    """

    speaker: Speaker | None = None
    headline: tuple[Line, ...] = ()
    players_headline: tuple[Line, ...] | None = None
    tone: Tone = "plain"
    slim: bool = False
    folded: tuple[str, ...] = ()
    spare: tuple[str, ...] = ()
    meter: Meter | None = None
    dice: tuple[Throw, ...] = ()


class Card(Struct, frozen=True):
    """One ruling's chat card. `id` is the ruling's and the chat message's; a later one replaces it.

    `more` holds the rarer overrides, folded away. `root` is the ruling that began the chain which this one
    is part of. A `private` card is whispered to the GMs. Version 1.0.0 made no `look`.
    """

    id: str
    root: str
    title: Line
    state: Literal["open", "done", "refused", "failed", "undone", "overruled"]
    actor: str | None = None
    private: bool = False
    lines: tuple[Line, ...] = ()
    buttons: tuple[Button, ...] = ()
    more: tuple[Button, ...] = ()
    look: Look | None = None

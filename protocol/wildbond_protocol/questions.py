"""What the server asks the table: rolls and choices. A question asked again keeps its first answer.

A roll is kept on its card under its request's id. Checks and saves go to the actor's player, and the GM can
answer for them. They are rolled unasked when no player is online or the time to answer runs out. The
other rolls need no click, and are made in the browser of the actor's player where there is one.
"""

from typing import Literal

from wildbond_protocol.base import Struct, Tagged
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import RollMode, Score
from wildbond_protocol.scene import Place


class RollDice(Tagged, frozen=True):
    """Plain dice with the actor's roll data, rolled at once.

    With `critical`, twice as many of each die are rolled. An attack's `mode` is already in its formula.
    """

    purpose: Literal["ferocity", "tie", "direction", "duration", "effect", "attack", "recharge"]
    actor: str
    formula: str
    critical: bool = False
    mode: RollMode | None = None


class RollCheck(Tagged, frozen=True):
    """W4. The first of `abilities` is preselected. It may be `declined`, but never by silence.

    One that is `for_gm` waits for the GM as it would for a player.
    """

    actor: str
    prompt: Line
    skill: str
    abilities: tuple[Score, ...]
    dc: int
    for_gm: bool = False


class RollSave(Tagged, frozen=True):
    """A saving throw, or dnd5e's concentration roll. It changes nothing by itself."""

    actor: str
    prompt: Line
    ability: Score | Literal["concentration"]
    dc: int


class RollDeathSave(Tagged, frozen=True):
    """dnd5e's death save, with its own write to the counters stopped."""

    actor: str
    prompt: Line


class RollAttack(Tagged, frozen=True):
    """The attack roll of an activity, in its melee form, at a target (an actor), rolled at once.

    `activity` is `<item id>.<activity id>`, or an item's id for its first. Standing orders join it as they
    join any roll. `advantage` and `disadvantage` join whatever else gives them, and `mode`, the GM's word,
    replaces it all.
    """

    actor: str
    activity: str
    target: str
    advantage: bool = False
    disadvantage: bool = False
    mode: RollMode | None = None


class RollDamage(Tagged, frozen=True):
    """An activity's damage or healing, rolled at once and not applied. Its card offers no *Apply*.

    `scaling` is the number of levels by which it is cast above its own.
    """

    purpose: Literal["damage", "effect"]
    actor: str
    activity: str
    critical: bool = False
    scaling: int = 0


class Sketch(Struct, frozen=True):
    """A route and its target (a token), to draw on the canvas."""

    scene: str
    route: tuple[Place, ...]
    target: str | None = None


class Option(Struct, frozen=True):
    """Where the choice is a creature, `id` is its token's UUID, or its actor's if it has no token.

    `where` then tells it from others of its name.
    """

    id: str
    label: Line
    where: Line | None = None


class OwnAttack(Struct, frozen=True):
    """An attack that a user makes from the sheet. `token` is targeted for them, and `extra` joins its damage.

    Rolling it answers the question with its last option.
    """

    activity: str
    token: str | None
    extra: int


class Choose(Tagged, frozen=True):
    """A choice for the player of `actor`, or with none, for the GM. Answered `chosen`.

    `default` is taken when the time runs out; with none it waits. A `quiet` one is offered on the card and
    opens no window. The first option is the one that lets the rules go on as they would by themselves.
    `seconds` replaces the usual time to answer.
    """

    purpose: Literal[
        "target",
        "direction",
        "count",
        "confirm",
        "late",
        "missed",
        "hit",
        "landed",
        "conflict",
        "react",
        "reacted",
        "own-attack",
    ]
    prompt: Line
    options: tuple[Option, ...]
    actor: str | None = None
    default: str | None = None
    quiet: bool = False
    sketch: Sketch | None = None
    seconds: int | None = None
    attack: OwnAttack | None = None


Question = RollDice | RollCheck | RollSave | RollDeathSave | RollAttack | RollDamage | Choose

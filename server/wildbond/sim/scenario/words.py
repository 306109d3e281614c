"""The bounded values that a scenario file is made of, and its one error."""

import unicodedata
from typing import Annotated, Literal

from msgspec import Meta

from wildbond.sim.headless.dice import FORMULA

Who = Annotated[str, Meta(min_length=1, max_length=100)]
Amount = Annotated[int, Meta(ge=0, le=10_000)]
Total = Annotated[int, Meta(ge=-100, le=10_000)]
Face = Annotated[int, Meta(ge=1, le=20)]
Height = Annotated[float, Meta(ge=-10_000, le=10_000)]
Distance = Annotated[float, Meta(ge=0, le=10_000)]
Formula = Annotated[str, Meta(pattern=FORMULA, max_length=200)]
Index = Annotated[int, Meta(ge=0, le=10_000)]
Spot = tuple[Index, Index]
Choice = bool | int | str

Side = Literal["friendly", "hostile", "neutral", "secret"]
Condition = Literal[
    "bleeding", "blinded", "burning", "burrowing", "charmed", "cursed", "dead", "deafened", "dehydration",
    "diseased", "dodging", "ethereal", "exhaustion", "falling", "flying", "frightened", "grappled", "hiding",
    "hovering", "incapacitated", "invisible", "malnutrition", "marked", "paralyzed", "petrified", "poisoned",
    "prone", "restrained", "silenced", "sleeping", "stable", "stunned", "suffocation", "surprised",
    "transformed", "unconscious",
]  # fmt: skip
DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
]  # fmt: skip
Skill = Literal[
    "acr", "ani", "arc", "ath", "dec", "his", "ins", "inv", "itm", "med", "nat", "per", "prc", "prf", "rel",
    "slt", "ste", "sur",
]  # fmt: skip
RollPurpose = Literal[
    "ferocity", "calm", "tie", "direction", "attack", "damage", "death", "duration", "concentration",
    "effect", "save", "recharge",
]  # fmt: skip
ChoicePurpose = Literal[
    "calm", "target", "direction", "count", "confirm", "late", "missed", "hit", "landed", "conflict",
    "react", "reacted", "own-attack",
]  # fmt: skip
Purpose = Literal[RollPurpose, ChoicePurpose]


class BadScenario(Exception):
    """`key` says where in the file, with lists counted from 1. It is empty for the file as a whole."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}" if key else cause)
        self.key, self.cause = key, cause

    def within(self, parent: str) -> "BadScenario":
        return BadScenario(f"{parent}.{self.key}" if self.key else parent, self.cause)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """The form in which words and names are compared."""
    return tidy(text).lower()

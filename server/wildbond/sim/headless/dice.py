"""The table's dice: totals written down beforehand, then seeded ones."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

from wildbond_protocol.base import MAX_COUNT

_TERM = r"(?:(\d{0,3})d([1-9]\d{0,2})|(\d{1,4}))"
FORMULA = rf"^ *-?{_TERM}(?: *[-+] *-?{_TERM}){{0,9}} *$"
_SIGNED_TERM = re.compile(rf"([-+]*){_TERM}")


class BadFormula(ValueError):
    """The formula is more than sums of dice and numbers, or comes to too much."""


class Throw(NamedTuple):
    """`face` is the d20 that counted, where it is known."""

    total: int
    face: int | None = None


class Dice:
    """A seeded roll depends only on its purpose, its roller and how many such rolls this `moment` has had.

    So the dice stay the same when two creatures' rulings change places, and differ when a roll is doubled.
    """

    def __init__(self, seed: int = 0, script: Mapping[str, Iterable[Throw]] | None = None) -> None:
        self.script = {purpose: deque(throws) for purpose, throws in (script or {}).items()}
        self.moment = 0
        self._seed = seed
        self._thrown: Counter[str] = Counter()

    def d20(self, purpose: str, roller: str, bonus: int = 0, edge: int = 0) -> Throw:
        if self.script.get(purpose):
            return self.script[purpose].popleft()
        random = self._random(purpose, roller)
        faces = random.randint(1, 20), random.randint(1, 20)
        face = {1: max(faces), 0: faces[0], -1: min(faces)}[edge]
        return Throw(face + bonus, face)

    def roll(self, purpose: str, roller: str, formula: str, critical: bool = False) -> Throw:
        if self.script.get(purpose):
            return self.script[purpose].popleft()
        if not re.match(FORMULA, formula):
            raise BadFormula(f'The headless table cannot roll "{formula}".')
        random = self._random(purpose, roller)
        total = 0
        for signs, count, sides, number in _SIGNED_TERM.findall(formula.replace(" ", "")):
            dice = int(count or 1) * (2 if critical else 1) if sides else 0
            value = int(number or 0) + sum(random.randint(1, int(sides)) for _ in range(dice))
            total += -value if signs.count("-") % 2 else value
        if abs(total) > MAX_COUNT:
            raise BadFormula(f'"{formula}" rolled {total:,}, which is past the limit of {MAX_COUNT:,}.')
        return Throw(total)

    def _random(self, purpose: str, roller: str) -> Random:
        key = f"{self._seed}/{self.moment}/{purpose}/{roller}"
        self._thrown[key] += 1
        return Random(f"{key}/{self._thrown[key]}")

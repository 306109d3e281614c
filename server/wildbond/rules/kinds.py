"""The kinds of creature. Where several answer one event, they do so in this order."""

from typing import Any

from wildbond.rules.commanded import COMMANDED
from wildbond.rules.summons import SUMMONS
from wildbond.rules.wild import WILD
from wildbond.runtime.kind import KINDS, Kind


def register(*kinds: Kind[Any]) -> None:
    KINDS.update((kind.design, kind) for kind in kinds)


# Summons go last, so that one which follows its caster finds their mount already there.
register(WILD, COMMANDED, SUMMONS)

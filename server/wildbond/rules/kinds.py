"""The kinds of creature. Where several answer one event, they do so in this order."""

from typing import Any

from wildbond.rules.commanded import COMMANDED
from wildbond.rules.commanded.rehearsal import rehearse
from wildbond.rules.summons import SUMMONS
from wildbond.rules.wild import WILD
from wildbond.runtime.kind import KINDS, Kind

__all__ = ["register", "rehearse"]


def register(*kinds: Kind[Any]) -> None:
    KINDS.update((kind.design, kind) for kind in kinds)


# Summons go last, so that one which follows its caster finds their mount already there.
register(WILD, COMMANDED, SUMMONS)

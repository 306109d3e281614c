"""Telling creatures apart wherever they are offered as a choice."""

import math
from collections import Counter
from collections.abc import Sequence

from wildbond.board import Board
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure
from wildbond_protocol.cards import Line
from wildbond_protocol.questions import Option

BEARINGS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def _where(board: Board, me: Figure, other: Figure) -> Line:
    feet = board.distance(me.place, other.place)
    if math.isinf(feet):
        return line("where.other-level")
    (x, y), (their_x, their_y) = board.grid.centre(me.place), board.grid.centre(other.place)
    if (x, y) == (their_x, their_y):
        return line("where.feet", feet=round(feet))
    eighths = round(math.atan2(their_x - x, y - their_y) / math.tau * len(BEARINGS))
    return line("where.bearing", feet=round(feet), bearing=Term(BEARINGS[eighths % len(BEARINGS)]))


def _numbered(where: Line | None, number: int) -> Line:
    if where is None:
        return line("where.number", number=number)
    numbered = line(f"where.numbered-{where.key.rpartition('.')[2]}", number=number)
    return Line(numbered.key, where.args | numbered.args, where.terms)


def whereabouts(board: Board, me: Figure, others: Sequence[tuple[Figure, Line]]) -> list[Line | None]:
    """For each labelled creature, its distance and bearing, and a number if those leave two alike.

    G5: one whose label keeps its name from the players is not placed either.
    """
    found = [None if label.terms else _where(board, me, figure) for figure, label in others]
    return told_apart([label for _, label in others], found)


def told_apart(labels: Sequence[Line], wheres: Sequence[Line | None] = ()) -> list[Line | None]:
    """With no map, those of one name are only numbered."""
    found = list(wheres or [None] * len(labels))
    looks = [repr(look) for look in zip(labels, found, strict=True)]
    alike, seen = Counter(looks), Counter[str]()
    for index, look in enumerate(looks):
        seen[look] += 1
        if alike[look] > 1:
            found[index] = _numbered(found[index], seen[look])
    return found


def creature_options(ruling: Ruling, me: Figure, others: Sequence[tuple[Figure, Line]]) -> tuple[Option, ...]:
    found = ruling.survey("where", me.token.scene, list[Line | None], lambda b: whereabouts(b, me, others))
    wheres = found or [None] * len(others)
    return tuple(
        Option(figure.token.uuid, label, where) for (figure, label), where in zip(others, wheres, strict=True)
    )
